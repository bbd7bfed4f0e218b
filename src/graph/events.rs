//! What happened, in the order in which it did.

use super::departures::Departures;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::base::sort::SortShort;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EventKind {
    Wake,
    ContactEnd,
    SensorEnd,
    ContactBegin,
    SensorBegin,
    /// Its details are the next of [`Events::hits`].
    Hit,
    JointBreak,
    Sleep,
    Crush,
}

impl EventKind {
    /// Whether it names one body or joint, and has the user data of that in place of a second id.
    pub fn has_user_data(self) -> bool {
        matches!(self, Self::Wake | Self::Sleep | Self::JointBreak)
    }
}

/// A kind and the bits of up to two ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(crate) struct Entry {
    pub kind: EventKind,
    pub ids: [u64; 2],
}

/// The last step's events, followed by those that edits have caused since, which the next step will publish.
pub(crate) struct Events<Hit> {
    pub entries: Buffer<Entry>,
    pub hits: Buffer<Hit>,
    pub published: usize,
    pub departures: Departures,
}

mirror!([Hit: Copy] Events<Hit> {
    parts: entries, hits, departures;
    values: published;
});

impl<Hit: Copy> Events<Hit> {
    pub fn new(memory: &Memory) -> Self {
        Self {
            entries: Buffer::new(memory),
            hits: Buffer::new(memory),
            published: 0,
            departures: Departures::new(memory),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Makes room for `more` events.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.entries.reserve_amply(self.entries.len() + more)
    }

    #[inline]
    pub fn push(&mut self, kind: EventKind, ids: [u64; 2]) {
        self.entries.push(Entry { kind, ids });
    }

    /// Each event, with its details if it is a hit.
    pub fn with_hits(&self) -> impl Iterator<Item = (Entry, Option<Hit>)> {
        let mut hits = self.hits.iter().copied();
        self.entries.iter().map(move |&entry| (entry, (entry.kind == EventKind::Hit).then(|| hits.next()).flatten()))
    }

    /// Drops the events that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(&Entry) -> bool) {
        let mut hit_entries = self.entries.iter().filter(|entry| entry.kind == EventKind::Hit);
        self.hits.retain(|_| hit_entries.next().is_some_and(&keep));
        self.published = self.entries[..self.published].iter().filter(|entry| keep(entry)).count();
        self.entries.retain(keep);
    }

    /// Orders the events from `first` on by kind and id, where they were found by walking a list.
    pub fn sort_from(&mut self, first: usize) {
        self.entries[first..].sort_short();
    }

    /// Forgets what the last step published.
    pub fn begin_step(&mut self) {
        self.entries.drop_front(std::mem::take(&mut self.published));
        self.hits.clear();
        self.departures.begin_step();
    }

    pub fn publish(&mut self) {
        self.published = self.entries.len();
        self.departures.publish();
    }
}
