//! How two shapes' materials make that of their contact.

use serde::{Deserialize, Serialize};

/// A [`talux::CombineRule`] as a file has it. If two shapes have different rules, the later in this list applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CombineRule {
    /// The other shape's rule, or else the geometric mean of frictions and the greater of restitutions.
    #[default]
    Default,
    /// Half their sum.
    Average,
    /// The square root of their product.
    GeometricMean,
    /// The lesser.
    Min,
    /// Their product.
    Multiply,
    /// The greater.
    Max,
}

impl CombineRule {
    pub(crate) fn for_engine(self) -> talux::CombineRule {
        talux::CombineRule::ALL[self as usize]
    }
}
