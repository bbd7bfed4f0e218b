//! A world that holds the state of several small ones [side by side](crate::graph::members), so that one step fills its
//! lanes from them all.

use super::Batchable;
use crate::base::error::Result;
use crate::def::Settings;
use crate::edit::Editable;
use crate::graph::members::Member;
use crate::saving::State;
use crate::saving::transplant::{BODIES, Features, Packable, Plot, Shift, copy, vacate};
use crate::schedule::plan::warm_start;
use crate::step::Clock;

/// The most slots for bodies, shapes and joints of a world that is packed. With more bodies it fills the lanes itself.
const MOST_SLOTS: [usize; 3] = [256, 4096, 512];
/// A pack's clock starts here, ahead of any world's, so that no member's number of a step is shifted below zero.
const FIRST_STEP: u64 = 1 << 63;
/// The least and the greatest distance between the boxes of two members, in metres. Members that stray into each other's
/// cost only time, and so do boxes that are lifted so far that they are coarse.
const PITCH: [f64; 2] = [8.0, 1000.0];

/// What worlds must have in common to get the same bits from one step.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Kind<V> {
    settings: Settings<V>,
    features: [bool; 5],
}

pub(super) type KindOf<W> = Kind<<<W as crate::saving::Saveable>::Store as State>::Vector>;

/// A world's kind, unless it has to step alone.
pub(super) fn kind_of<W: Batchable>(world: &W) -> Option<KindOf<W>> {
    let store = world.store();
    let is_small = sizes(world).into_iter().zip(MOST_SLOTS).all(|(size, most)| size <= most);
    (is_small && store.is_packable() && !world.has_journal())
        .then(|| Kind { settings: store.globals().0, features: store.features().map(|count| count > 0) })
}

fn sizes(world: &impl Batchable) -> [usize; 3] {
    world.store().slots().map(|slots| slots.generations.len())
}

pub(super) struct Pack<W: Batchable> {
    pub world: W,
    pub kind: KindOf<W>,
    /// How many slots of each kind a member has: powers of two.
    strides: [usize; 3],
    pitch: f64,
    /// The store's features when they were last looked at.
    features: Features,
}

impl<W: Batchable> Pack<W> {
    /// An empty pack of so many `seats`, which suits each of these worlds.
    pub fn new<'a>(kind: KindOf<W>, seats: usize, worlds: impl Iterator<Item = &'a W>) -> Result<Self>
    where
        W: 'a,
    {
        let (mut strides, mut height) = ([1; 3], 0.0_f64);
        for world in worlds {
            strides = std::array::from_fn(|slots| strides[slots].max(sizes(world)[slots].next_power_of_two()));
            height = height.max(world.store().heights()[1]);
        }
        let [least, most] = PITCH.map(|metres| metres * f64::from(kind.settings.length_unit));
        let mut world = W::with_settings(kind.settings)?;
        let (store, members) = (world.parts().0, seats + 1);
        store.set_globals(kind.settings, Clock { steps: FIRST_STEP, ..Clock::default() });
        store.parts().graph.members.divide(members, strides[BODIES].ilog2())?;
        for (index, stride) in strides.into_iter().enumerate() {
            let slots = store.slots_mut(index);
            slots.own_bits = stride as u32 - 1;
            slots.generations.extend_to(members * stride, 0)?;
        }
        Ok(Self { world, kind, strides, pitch: (2.0 * height).clamp(least, most), features: Features::default() })
    }

    pub fn has_room_for(&self, world: &W) -> bool {
        sizes(world).into_iter().zip(self.strides).all(|(size, stride)| size <= stride)
    }

    /// Whether a world would start a substep of `h` seconds from its last forces as the pack will.
    pub fn is_in_step_with(&self, world: &W, h: f32) -> bool {
        let start = |world: &W| warm_start(h, world.store().globals().1.last_substep);
        start(world) == start(&self.world)
    }

    /// Leaves an empty pack as a new one is, which is in step with any world whose substeps are not growing fast.
    pub fn forget_last_step(&mut self) {
        let store = self.world.parts().0;
        let (settings, clock) = store.globals();
        store.set_globals(settings, Clock { last_substep: 0.0, ..clock });
    }

    /// The first slots of the world in a seat.
    #[inline]
    pub fn firsts(&self, seat: usize) -> [u32; 3] {
        self.strides.map(|stride| (stride * (seat + 1)) as u32)
    }

    /// All the slots of a seat.
    #[inline]
    pub fn plot(&self, seat: usize) -> Plot {
        let (firsts, ends) = (self.firsts(seat), self.firsts(seat + 1));
        Plot(std::array::from_fn(|kind| firsts[kind]..ends[kind]))
    }

    /// The pack's id for one that the world in a seat gave, or null for a slot that it cannot have.
    #[inline]
    pub fn id_for(&self, seat: usize, kind: usize, id: u64) -> u64 {
        if (id as u32 as usize) < self.strides[kind] { id | u64::from(self.firsts(seat)[kind]) } else { 0 }
    }

    /// Has queries see the world in a seat.
    #[inline]
    pub fn focus(&mut self, seat: usize) {
        self.world.parts().0.parts().graph.members.focus = seat + 1;
    }

    /// The seat in focus, if an edit may have changed its kind since this was last asked.
    #[inline]
    pub fn changed_seat(&mut self) -> Option<usize> {
        let store = self.world.store();
        (std::mem::replace(&mut self.features, store.features()) != self.features)
            .then(|| store.graph().members.focus - 1)
    }

    /// Takes in the state of a world that is about to step. The world keeps its own, which goes out of date.
    pub fn take_in(&mut self, seat: usize, world: &mut W) -> Result<()> {
        let (firsts, source) = (self.firsts(seat), world.parts().0);
        source.parts().events.begin_step();
        let (store, clock) = (self.world.parts().0, source.globals().1);
        let lag = store.globals().1.steps - clock.steps;
        let members = &mut store.parts().graph.members.list;
        let lift = (seat as f64 - 0.5 * members.len() as f64) * self.pitch - source.heights()[0];
        members[seat + 1] = Member {
            lift,
            lag,
            cleared_at: clock.cleared_at,
            since_sleep_check: clock.since_sleep_check,
            is_check_due: false,
        };
        let outcome = copy(source, &Plot::like(source, [0; 3]), store, &Shift { firsts, steps: lag });
        self.features = store.features();
        outcome.or_else(|error| self.vacate(seat).and(Err(error)))
    }

    /// Brings a world up to date from its seat. If this fails, it has to be done again before the world is used.
    pub fn give_back(&self, seat: usize, world: &mut W) -> Result<()> {
        let (source, store, firsts) = (self.world.store(), world.parts().0, self.firsts(seat));
        let Member { lag, cleared_at, since_sleep_check, .. } = source.graph().members.list[seat + 1];
        let ((settings, old), shared) = (store.globals(), source.globals().1);
        let steps = shared.steps - lag;
        let last_substep = if steps == old.steps { old.last_substep } else { shared.last_substep };
        store.set_globals(settings, Clock { steps, last_substep, since_sleep_check, cleared_at });
        store.outdate_caches();
        vacate(store, &Plot::like(store, [0; 3]))?;
        copy(source, &Plot::like(store, firsts), store, &Shift { firsts, steps: lag.wrapping_neg() })
    }

    pub fn vacate(&mut self, seat: usize) -> Result<()> {
        let (plot, store) = (self.plot(seat), self.world.parts().0);
        vacate(store, &plot)?;
        for (kind, range) in plot.0.into_iter().enumerate() {
            store.slots_mut(kind).generations[range.start as usize..range.end as usize].fill(0);
        }
        self.features = store.features();
        Ok(())
    }
}
