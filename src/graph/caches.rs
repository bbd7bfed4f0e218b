//! The one place that decides which of a step's caches a change makes stale.
//!
//! Whoever changes the store says what has changed, and never which cache to rebuild. Whoever owns a cache asks whether
//! it is stale, and says when it has rebuilt it.

/// Something that a step keeps for later steps, and can rebuild from the store.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cache {
    /// The pairs of shapes that might begin to touch.
    Candidates = 1,
    /// The awake contacts, listed by group and colour.
    ContactLists = 2,
    /// The awake joints, listed by group, colour and kernel.
    JointLists = 4,
    /// The sets of bodies that joints connect.
    Linkages = 8,
    /// What the settings of their joints and the masses of their bodies make of them.
    Builds = 16,
}

/// Something that has happened to the store.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// A shape's box has moved, come or gone.
    Boxes,
    /// Some pair that was not a candidate may be one now, or the other way round, with the boxes as they were.
    PairRules,
    /// A contact has begun or ended.
    Contacts,
    /// A joint has been made, destroyed, suspended or given another colour.
    Joints,
    /// A joint has gone to another kernel, or between the sweeps and the direct solver.
    JointSolver,
    /// A joint has other settings, or a body another mass or size.
    Tuning,
    /// A body has joined the awake rows or has left them.
    AwakeSet { is_jointed: bool },
    /// The awake rows have been put in another order, or divided into other batches.
    Rows,
    /// The whole state has been replaced.
    Everything,
}

impl Change {
    #[inline]
    fn spoils(self) -> &'static [Cache] {
        use Cache::*;
        match self {
            Self::Boxes | Self::PairRules => &[Candidates],
            Self::Contacts | Self::AwakeSet { is_jointed: false } => &[ContactLists],
            Self::Joints => &[JointLists, Linkages],
            Self::Tuning => &[Builds],
            Self::JointSolver => &[JointLists],
            Self::Rows | Self::AwakeSet { is_jointed: true } => &[ContactLists, JointLists],
            Self::Everything => &[Candidates, ContactLists, JointLists, Linkages, Builds],
        }
    }
}

/// Which caches are stale.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Caches {
    stale: u8,
}

impl Caches {
    #[inline]
    pub fn note(&mut self, change: Change) {
        change.spoils().iter().for_each(|&cache| self.stale |= cache as u8);
    }

    #[inline]
    pub fn is_stale(self, cache: Cache) -> bool {
        self.stale & cache as u8 != 0
    }

    pub fn note_rebuilt(&mut self, cache: Cache) {
        self.stale &= !(cache as u8);
    }
}
