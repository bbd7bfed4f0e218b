//! How two shapes' materials make that of their contact.

use crate::base::float::{max, min};

/// How a contact's friction or restitution follows from those of its two shapes.
///
/// If the shapes have different rules, the one that is later in this list applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum CombineRule {
    /// The other shape's rule. If neither has one, friction takes the geometric mean, and restitution the greater.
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
    /// Every rule, in order.
    pub const ALL: &'static [Self] =
        &[Self::Default, Self::Average, Self::GeometricMean, Self::Min, Self::Multiply, Self::Max];

    /// The rule's name in snake case, as a scene file has it.
    pub fn name(self) -> &'static str {
        ["default", "average", "geometric_mean", "min", "multiply", "max"][self as usize]
    }

    #[inline(always)]
    fn apply(self, a: f32, b: f32, by_default: f32) -> f32 {
        if self == Self::Default { by_default } else { self.apply_chosen(a, b) }
    }

    /// Apart from the usual case, so that a contact without a rule pays for one comparison.
    #[cold]
    fn apply_chosen(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Average => 0.5 * (a + b),
            Self::Default | Self::GeometricMean => (a * b).sqrt(),
            Self::Min => min(a, b),
            Self::Multiply => a * b,
            Self::Max => max(a, b),
        }
    }
}

/// The friction of a contact, from each shape's coefficient and rule.
#[inline]
pub(crate) fn combine_friction([(a, one), (b, other)]: [(f32, CombineRule); 2]) -> f32 {
    one.max(other).apply(a, b, (a * b).sqrt())
}

/// The same for restitution. It is never above the greater of the two, which the counts of bouncy shapes rely on.
#[inline]
pub(crate) fn combine_restitution([(a, one), (b, other)]: [(f32, CombineRule); 2]) -> f32 {
    one.max(other).apply(a, b, max(a, b))
}
