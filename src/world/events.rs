//! What every world offers about its events.

/// Defines the methods. `Event` and `Edit` are those of the dimension that uses it.
macro_rules! event_methods {
    () => {
        /// The [`events`](Self::events), each with the bodies and the user data of what it is about.
        ///
        /// | Event | Identities |
        /// |---|---|
        /// | A contact, a sensor's overlap, a hit or a crush | Its two shapes, in the event's order |
        /// | A joint's break | The joint's bodies A and B |
        /// | A sleep or a wake | The body, and then the default |
        ///
        /// They are known even if the shape or the body has been destroyed, before the step or after it.
        pub fn events_with_identities(&self) -> impl Iterator<Item = (Event, [$crate::Identity; 2])> {
            self.events().zip(self.identities_through(Some))
        }

        /// Those of the events that `pick` gives an entry for.
        pub(super) fn identities_through(
            &self,
            pick: impl Fn(Entry) -> Option<Entry>,
        ) -> impl Iterator<Item = [$crate::Identity; 2]> {
            let (store, events) = (&self.store, &self.store.events);
            let picked = events.entries[..events.published].iter().filter(move |&&entry| pick(entry).is_some());
            picked.map(move |entry| $crate::edit::identities::identify_event(store, &events.departures, entry))
        }

        /// Takes a step of no time, for a game that is paused or an editor: contacts and sensors' overlaps begin and end
        /// as the bodies now stand, and the [`events`](Self::events) are replaced as a step replaces them.
        ///
        /// No pose or velocity changes, applied forces stay, and no timer runs. A sleeper that something has come to touch
        /// wakes. What a character stands on and leans against is found only by a step.
        pub fn update_contacts(&mut self) -> $crate::Result<()> {
            $crate::saving::Saveable::redo(self, Edit::UpdateContacts)
        }
    };
}
pub(crate) use event_methods;
