//! Scopes: the parts of the store that a phase of the step may read, and those that it may write.
//!
//! A phase declares its scope in one place, and is given nothing else. Only the phases that wake bodies, which reaches
//! nearly every part, take the whole store.

/// The type of a part of the store.
macro_rules! part {
    (settings) => { $crate::d2::def::Settings };
    (capacities) => { Option<$crate::d2::def::Capacities> };
    (clock) => { $crate::d2::store::Clock };
    (graph) => { $crate::graph::Graph };
    (bodies) => { $crate::d2::store::bodies::Bodies };
    (shapes) => { $crate::d2::store::shapes::Shapes };
    (contacts) => { $crate::d2::store::contacts::Contacts };
    (joints) => { $crate::d2::store::joints::Joints };
    (waters) => { $crate::d2::store::waters::Waters };
    (broad) => { $crate::broad::Broad<2> };
    (events) => { $crate::graph::events::Events<$crate::d2::store::contacts::HitDetails> };
    (caches) => { $crate::graph::caches::Caches };
    (walks) => { $crate::graph::islands::Walks };
}
pub(crate) use part;

/// Declares a struct that borrows some parts of a store, under the names that they have there.
macro_rules! scope {
    ($(#[$doc:meta])* $name:ident { reads: $($read:ident),*; writes: $($write:ident),*; }) => {
        $(#[$doc])*
        pub(crate) struct $name<'a> {
            $(pub $read: &'a $crate::d2::store::scope::part!($read),)*
            $(pub $write: &'a mut $crate::d2::store::scope::part!($write),)*
        }

        impl<'a> From<&'a mut $crate::d2::store::Store> for $name<'a> {
            #[inline]
            fn from(store: &'a mut $crate::d2::store::Store) -> Self {
                Self { $($read: &store.$read,)* $($write: &mut store.$write,)* }
            }
        }
    };
}
pub(crate) use scope;
