//! The names under which the parts of a step are timed.

/// A part of the step that is timed on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Putting the awake bodies back in spatial order, which few steps need.
    Sort,
    /// Moving particles, and finding how they push bodies.
    Particles,
    /// Finding the pairs whose boxes overlap.
    Pairs,
    /// Making and checking manifolds.
    Narrow,
    /// Beginning and ending contacts, and listing them by colour.
    Transitions,
    /// The substeps.
    Solve,
    /// Sweeping fast bodies.
    Continuous,
    /// Writing poses and refitting boxes.
    Advance,
    /// Putting islands to sleep.
    Sleep,
    /// Buoyancy and drag in volumes of water.
    Water,
    /// Moving the characters.
    Characters,
}

impl Phase {
    /// Every phase, in the order of a step.
    pub const ALL: &'static [Self] = &[
        Self::Sort,
        Self::Particles,
        Self::Pairs,
        Self::Narrow,
        Self::Transitions,
        Self::Water,
        Self::Solve,
        Self::Continuous,
        Self::Advance,
        Self::Characters,
        Self::Sleep,
    ];

    /// The phase's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sort => "sort",
            Self::Particles => "particles",
            Self::Pairs => "pairs",
            Self::Narrow => "narrow",
            Self::Transitions => "transitions",
            Self::Solve => "solve",
            Self::Continuous => "continuous",
            Self::Advance => "advance",
            Self::Sleep => "sleep",
            Self::Water => "water",
            Self::Characters => "characters",
        }
    }

    /// Its number in a [`Profile`](crate::Profile).
    pub fn index(self) -> usize {
        self as usize
    }
}
