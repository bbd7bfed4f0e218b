//! The state of a world, as columns.
//!
//! Each part is a type of its own, whose methods touch nothing else. What has to change several parts at once is in
//! [`edit`](super::edit), and what only reads several takes a [`Space`].

pub(crate) mod bodies;
pub(crate) mod characters;
pub(crate) mod contacts;
pub(crate) mod joints;
pub(crate) mod load;
pub(crate) mod rows;
pub(crate) mod shapes;

use talux_kernels::d3::body::Foresight;

use crate::base::buffer::{Buffer, Memory};
use crate::base::id::NONE;
use crate::base::mirror::mirror;
use crate::broad::Broad;
use crate::d3::def::Settings;
use crate::d3::geometry::Aabb;
use crate::d3::math::{Pose, Vec3};
use crate::edit::disturb::RESTING_OVERLAP;
use crate::graph::Graph;
use crate::graph::caches::Caches;
use crate::graph::events::Events;
use crate::graph::islands::Walks;
pub(crate) use crate::step::Clock;
use bodies::Bodies;
use characters::Characters;
use contacts::{Contacts, HitDetails};
use joints::Joints;
use shapes::{DETECTS_SENSORS, DYNAMIC, SENSOR, Shapes};

/// The slot of the built-in static body at the origin.
pub(crate) const GROUND: u32 = 0;

pub(crate) struct Store {
    pub memory: Memory,
    pub settings: Settings,
    pub clock: Clock,
    pub graph: Graph,
    pub bodies: Bodies,
    pub shapes: Shapes,
    pub contacts: Contacts,
    pub joints: Joints,
    pub characters: Characters,
    pub broad: Broad<3>,
    /// The seconds for which the awake boxes hold their bodies' paths, or less than zero if they must be fitted again.
    pub boxed_ahead: f32,
    /// A body none of whose manifolds will be kept in the next step, so that a run of edits to it visits its contacts once.
    pub outdated: u32,
    pub events: Events<HitDetails>,
    pub caches: Caches,
    pub walks: Walks,
    /// Scratch for the sleepers that an edit disturbs, with room for every body.
    pub disturbed: Buffer<u32>,
}

mirror!(Store {
    parts: graph, bodies, shapes, contacts, joints, characters, broad, events, walks;
    values: settings, clock, boxed_ahead, outdated, caches;
    scratch: disturbed;
    own: memory;
});

impl Store {
    /// A store that holds nothing, not even the ground.
    pub fn new(memory: &Memory, settings: Settings) -> Self {
        Self {
            memory: memory.clone(),
            settings,
            clock: Clock::default(),
            graph: Graph::new(memory),
            bodies: Bodies::new(memory),
            shapes: Shapes::new(memory),
            contacts: Contacts::new(memory),
            joints: Joints::new(memory),
            characters: Characters::new(memory),
            broad: Broad::new(memory),
            boxed_ahead: -1.0,
            outdated: NONE,
            events: Events::new(memory),
            caches: Caches::default(),
            walks: Walks::new(memory),
            disturbed: Buffer::new(memory),
        }
    }

    /// In a pack, notes where the awake bodies are among the boxes. Their rows and centres must not change before it is used.
    #[inline]
    pub fn lift_centers(&mut self) {
        self.graph.members.lift_centers(&self.bodies.rows.order, &self.bodies.rows.centers);
    }
}

/// The parts of a [`Store`] that say what is where, and what may touch what. It leaves out the contacts' records, so a phase
/// can read this while it writes those.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub settings: &'a Settings,
    pub graph: &'a Graph,
    pub bodies: &'a Bodies,
    pub shapes: &'a Shapes,
    pub joints: &'a Joints,
    pub broad: &'a Broad<3>,
}

/// The [`Space`] of a store, which leaves its other parts free to be changed.
macro_rules! space {
    ($store:expr) => {
        &$crate::d3::store::Space {
            settings: &$store.settings,
            graph: &$store.graph,
            bodies: &$store.bodies,
            shapes: &$store.shapes,
            joints: &$store.joints,
            broad: &$store.broad,
        }
    };
}
pub(crate) use space;

impl Space<'_> {
    /// Whether two shapes, at least one of them awake, would have a contact or an overlap if they touched.
    #[inline(always)]
    pub fn may_touch(&self, [a, b]: [u32; 2]) -> bool {
        let (one, other) = (&self.shapes.cores[a as usize], &self.shapes.cores[b as usize]);
        one.body != other.body
            && self.graph.members.are_together(one.body, other.body)
            && (one.flags | other.flags) & (DYNAMIC | SENSOR) != 0
            && (one.flags & other.flags & SENSOR == 0 || (one.flags | other.flags) & DETECTS_SENSORS != 0)
            && self.shapes.filter(a).accepts(&self.shapes.filter(b))
            && (self.graph.joints.len() == 0 || self.joints_allow([a, b]))
    }

    /// Whether they would push each other.
    #[inline]
    pub fn may_collide(&self, shapes: [u32; 2]) -> bool {
        !self.shapes.is_sensed(shapes) && self.may_touch(shapes)
    }

    #[inline]
    fn joints_allow(&self, shapes: [u32; 2]) -> bool {
        let [a, b] = shapes.map(|shape| self.shapes.body(shape));
        match [a, b].map(|body| self.graph.members.own_slot(body)) {
            _ if self.graph.joints_forbid_contact(a, b) => false,
            _ if self.shapes.is_sensed(shapes) => true,
            [GROUND, _] => !self.houses(shapes[0], b),
            [_, GROUND] => !self.houses(shapes[1], a),
            _ => true,
        }
    }

    /// Whether a body is jointed to the ground inside this shape of it, in which it would jam.
    fn houses(&self, shape: u32, body: u32) -> bool {
        self.graph.joints_of(body).filter(|&(joint, _)| self.joints.info[joint as usize].is_housed).any(
            |(joint, side)| {
                let anchor =
                    self.frame_of(shape).to_local(Vec3::of(self.joints.records[joint as usize].anchors[1 - side]));
                self.shapes.geometry(shape).depth_of(anchor) > RESTING_OVERLAP * self.settings.length_unit
            },
        )
    }

    /// Where the broad phase has a box of the world that `shape` is in.
    #[inline]
    pub fn lifted(&self, shape: u32, bounds: Aabb) -> [[f64; 3]; 2] {
        self.graph.members.lifted(self.shapes.body(shape), bounds)
    }

    /// The pose of a shape's own frame.
    #[inline]
    pub fn frame_of(&self, shape: u32) -> Pose {
        self.shapes.geometry(shape).frame(self.bodies.pose(self.shapes.body(shape)))
    }

    /// How far ahead a step of `dt` seconds looks. Two moves that are each too short for it are within the contact margin.
    pub fn foresight(&self, dt: f32) -> Foresight {
        Foresight {
            dt,
            least: if self.settings.continuous { 0.5 * self.settings.contact_margin() } else { f32::INFINITY },
        }
    }
}
