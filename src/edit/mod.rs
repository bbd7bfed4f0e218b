//! The changes that keep several parts of a store consistent, as far as they are the same in every dimension: waking,
//! sleeping, and ending contacts and joints.
//!
//! They reach a dimension's columns through the traits here.

pub(crate) mod contacts;
pub(crate) mod disturb;
pub(crate) mod identities;
pub(crate) mod joints;
pub(crate) mod wake;

use talux_scheduler::Team;

use crate::base::buffer::Buffer;
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::slots::Slots;
use crate::broad::Place;
use crate::graph::Graph;
use crate::graph::caches::Caches;
use crate::graph::events::Events;
use crate::graph::islands::Walks;
use crate::graph::rows::RowOrder;
use crate::graph::transitions::Transition;

/// A dimension's bodies.
pub(crate) trait Bodies {
    fn slots(&self) -> &Slots;
    fn order(&self) -> &RowOrder;
    fn order_mut(&mut self) -> &mut RowOrder;
    /// How many are asleep.
    fn asleep(&self) -> usize;
    /// Whether the body could be awake, and is not.
    fn is_asleep(&self, body: u32) -> bool;
    /// Whether it sleeps without contacts with what it touches, as one that was created asleep does.
    fn is_dormant(&self, body: u32) -> bool;
    fn may_sleep(&self, body: u32) -> bool;
    fn is_still(&self, body: u32) -> bool;
    fn user_data(&self, body: u32) -> u64;
    /// Wakes a body that is asleep, and nothing else.
    fn wake(&mut self, body: u32);
    /// Stops a body that is awake, and nothing else.
    fn put_to_sleep(&mut self, body: u32);
    fn make_dormant(&mut self, body: u32);
    fn restart_sleep_timer(&mut self, body: u32);
}

/// A dimension's shapes.
pub(crate) trait Shapes: Sync {
    fn slots(&self) -> &Slots;
    fn body(&self, shape: u32) -> u32;
    fn place(&self, shape: u32) -> Place;
    fn is_sensor(&self, shape: u32) -> bool;
    fn detects_sensors(&self, shape: u32) -> bool;
    fn user_data(&self, shape: u32) -> u64;
    /// A pair as A and B. B is dynamic if either is.
    fn orient(&self, pair: [u32; 2]) -> [u32; 2];
}

/// The parts that every store has, to change.
pub(crate) struct Parts<'a, S: Editable> {
    pub graph: &'a mut Graph,
    pub bodies: &'a mut S::Bodies,
    pub shapes: &'a S::Shapes,
    pub events: &'a mut Events<S::Hit>,
    pub caches: &'a mut Caches,
    pub walks: &'a mut Walks,
    /// Scratch for the sleepers that an edit disturbs, with room for every body.
    pub disturbed: &'a mut Buffer<u32>,
}

/// A dimension's store.
pub(crate) trait Editable: Sized {
    type Bodies: Bodies;
    type Shapes: Shapes;
    /// What a hit event has beside its shapes.
    type Hit: Copy;

    // These are what `accessors!` defines.
    fn parts(&mut self) -> Parts<'_, Self>;
    fn graph(&self) -> &Graph;
    fn bodies(&self) -> &Self::Bodies;
    fn shapes(&self) -> &Self::Shapes;
    fn walks(&self) -> &Walks;
    fn contact_margin(&self) -> f32;
    fn length_unit(&self) -> f32;

    /// Whether two shapes, at least one of them awake, would have a contact if they touched.
    fn may_touch(&self, pair: [u32; 2]) -> bool;
    /// The distance between two shapes, or less than zero by their overlap. It need be exact only within the margin.
    fn separation(&self, pair: [u32; 2]) -> f32;
    /// Visits every sleeping shape that may be within the contact margin of `shape`.
    fn sleepers_near(&self, shape: u32, visit: impl FnMut(u32));

    /// Puts a shape's box where its body's state and pose say.
    fn place_shape(&mut self, shape: u32);
    /// Makes room for every body to fall asleep.
    fn reserve_sleep(&mut self) -> Result<()>;
    /// Makes room for the records of `total` contacts, of which those with the keys `beginning` are new.
    fn reserve_records(&mut self, total: usize, beginning: &[u64], team: Option<&mut Team<'_>>) -> Result<()>;
    /// Is told of each contact that has begun or ended, with its slot and its colour.
    fn note_transition(&mut self, transition: &Transition);
    /// Wakes what sleeps around a shape and is not a body.
    fn wake_others_around(&mut self, _shape: u32) {}
}

/// Defines the accessors of [`Editable`], for a store whose fields have the names of the [`Parts`].
macro_rules! accessors {
    () => {
        #[inline(always)]
        fn parts(&mut self) -> $crate::edit::Parts<'_, Self> {
            let Self { graph, bodies, shapes, events, caches, walks, disturbed, .. } = self;
            $crate::edit::Parts { graph, bodies, shapes, events, caches, walks, disturbed }
        }

        #[inline(always)]
        fn graph(&self) -> &$crate::graph::Graph {
            &self.graph
        }

        #[inline(always)]
        fn bodies(&self) -> &Self::Bodies {
            &self.bodies
        }

        #[inline(always)]
        fn shapes(&self) -> &Self::Shapes {
            &self.shapes
        }

        #[inline(always)]
        fn walks(&self) -> &$crate::graph::islands::Walks {
            &self.walks
        }

        fn contact_margin(&self) -> f32 {
            self.settings.contact_margin()
        }

        fn length_unit(&self) -> f32 {
            self.settings.length_unit
        }
    };
}
pub(crate) use accessors;

/// Defines all of [`Bodies`], for a type whose fields and columns have the usual names.
macro_rules! body_accessors {
    () => {
        #[inline(always)]
        fn slots(&self) -> &$crate::base::slots::Slots {
            &self.slots
        }

        #[inline(always)]
        fn order(&self) -> &$crate::graph::rows::RowOrder {
            &self.rows.order
        }

        #[inline(always)]
        fn order_mut(&mut self) -> &mut $crate::graph::rows::RowOrder {
            &mut self.rows.order
        }

        #[inline(always)]
        fn asleep(&self) -> usize {
            self.asleep
        }

        #[inline]
        fn is_asleep(&self, body: u32) -> bool {
            self.is_asleep(body)
        }

        fn is_dormant(&self, body: u32) -> bool {
            self.info[body as usize].dormant
        }

        fn may_sleep(&self, body: u32) -> bool {
            self.info[body as usize].traits.can_sleep
        }

        fn is_still(&self, body: u32) -> bool {
            self.velocity(body) == Default::default()
        }

        #[inline]
        fn user_data(&self, body: u32) -> u64 {
            self.info[body as usize].traits.user_data
        }

        fn wake(&mut self, body: u32) {
            self.rows.wake(body);
            (self.asleep, self.info[body as usize].dormant) = (self.asleep - 1, false);
        }

        fn put_to_sleep(&mut self, body: u32) {
            self.rows.halt(body);
            self.asleep += 1;
        }

        fn make_dormant(&mut self, body: u32) {
            self.info[body as usize].dormant = true;
        }

        #[inline(always)]
        fn restart_sleep_timer(&mut self, body: u32) {
            let row = self.rows.row(body);
            self.rows.rest[row].time = 0.0;
        }
    };
}
pub(crate) use body_accessors;

/// Calls `visit` for each shape of a body. It may destroy the shape that it is given.
pub(crate) fn for_each_shape<S: Editable>(store: &mut S, body: u32, mut visit: impl FnMut(&mut S, u32)) {
    let mut shape = store.graph().bodies[body as usize].shapes;
    while shape != NONE {
        let next = store.graph().shapes[shape as usize].siblings[1];
        visit(store, shape);
        shape = next;
    }
}

/// Makes a `change`, and orders the events that it causes by kind and id, since it finds them by walking lists.
#[inline]
pub(crate) fn with_sorted_events<S: Editable>(store: &mut S, change: impl FnOnce(&mut S)) {
    let first = store.parts().events.len();
    change(store);
    store.parts().events.sort_from(first);
}
