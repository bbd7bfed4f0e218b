//! The sections of the settings, the clock and the events.

use std::iter::once;

use super::State;
use crate::base::error::{Result, check};
use crate::base::limits::MAX_TIME_STEP;
use crate::def::Settings;
use crate::graph::events::{Entry, EventKind, Events};
use crate::state::Part;
use crate::state::field::{Field, Reader, Sink, fields, variants};
use crate::state::frame::Tag;
use crate::state::section::{Section, require};
use crate::step::Clock;

/// More steps than a world can take, and few enough that adding to them cannot overflow.
const MAX_STEPS: u64 = 1 << 62;

/// What a world has one of.
pub(crate) struct Globals<V> {
    settings: Settings<V>,
    clock: Clock,
}

/// An event of the last step, or one that an edit has caused since.
pub(crate) struct EventRecord {
    kind: EventKind,
    ids: [u64; 2],
    /// Of a joint that broke, or a body that woke or fell asleep.
    user_data: u64,
    published: bool,
}

/// What a hit event has beside its shapes.
pub(crate) struct HitRecord<Hit>(Hit);

impl<Hit: Field> Field for HitRecord<Hit> {
    fn write(&self, sink: &mut impl Sink) {
        self.0.write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.field().map(Self)
    }
}

fields!(<V> Globals<V> { settings, clock });

fields! {
    Clock { steps, last_substep, since_sleep_check, cleared_at added 4 }
    EventRecord { kind, ids, user_data, published }
}

variants! {
    EventKind {
        0 => Wake,
        1 => ContactEnd,
        2 => SensorEnd,
        3 => ContactBegin,
        4 => SensorBegin,
        5 => Hit,
        6 => JointBreak,
        7 => Sleep,
        8 => Crush,
    }
}

impl<Store: State> Section<Store> for Globals<Store::Vector> {
    const TAG: Tag = *b"WRLD";
    const PART: Part = Part::World;

    fn name(_: u64) -> String {
        "the world".to_owned()
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        let (settings, clock) = store.globals();
        once(Self { settings, clock })
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        let Self { settings, clock } = self;
        settings.check()?;
        require(clock.steps <= MAX_STEPS, "it has taken too many steps")?;
        require(clock.cleared_at <= clock.steps, "it was cleared after its last step")?;
        check("the last substep", clock.last_substep, 0.0, MAX_TIME_STEP)?;
        check("the time since the last check for sleep", clock.since_sleep_check, 0.0, MAX_TIME_STEP)?;
        store.set_globals(settings, clock);
        Ok(())
    }

    fn finish(_: &mut Store, count: u32) -> Result<()> {
        require(count == 1, "it must have one record")
    }
}

impl<Store: State> Section<Store> for EventRecord {
    const TAG: Tag = *b"EVNT";
    const PART: Part = Part::World;

    fn name(place: u64) -> String {
        format!("event {place}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        let Events { entries, published, hits: _, departures: _ } = store.events();
        entries.iter().enumerate().map(move |(place, &Entry { kind, mut ids })| {
            let user_data = if kind.has_user_data() { std::mem::take(&mut ids[1]) } else { 0 };
            Self { kind, ids, user_data, published: place < *published }
        })
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        let (Self { kind, ids: [one, other], user_data, published }, events) = (self, store.parts().events);
        require(!published || events.published == events.len(), "it is published after one that is not")?;
        events.published += usize::from(published);
        events.entries.try_push(Entry { kind, ids: [one, if kind.has_user_data() { user_data } else { other }] })
    }
}

impl<Store: State> Section<Store> for HitRecord<Store::Hit> {
    const TAG: Tag = *b"HITS";
    const PART: Part = Part::World;

    fn name(place: u64) -> String {
        format!("hit {place}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.events().hits.iter().copied().map(Self)
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        store.parts().events.hits.try_push(self.0)
    }

    fn finish(store: &mut Store, count: u32) -> Result<()> {
        let events = store.events().entries.iter().filter(|entry| entry.kind == EventKind::Hit);
        require(events.count() == count as usize, "it must have a record for each hit event")
    }
}
