//! The shapes of a scene's bodies.

use serde::{Deserialize, Serialize};

use super::shape_keys::ShapeKeys;
use crate::CombineRule;

/// The outline of a shape, in its body's frame.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "ShapeKeys", into = "ShapeKeys")]
#[non_exhaustive]
pub enum ShapeKind {
    /// A rectangle along the body's axes.
    Box {
        /// Half the width and half the height.
        half_extents: [f32; 2],
        /// Where the middle is.
        center: [f32; 2],
        /// Rounding, added outside.
        radius: f32,
    },
    /// A disc.
    Circle {
        /// Its radius.
        radius: f32,
        /// Where the middle is.
        center: [f32; 2],
    },
    /// Everything within `radius` of a segment.
    Capsule {
        /// One end of the segment.
        a: [f32; 2],
        /// The other end.
        b: [f32; 2],
        /// Half the thickness.
        radius: f32,
    },
    /// A convex polygon.
    Polygon {
        /// Points in any order, of which the polygon is the convex hull.
        points: Vec<[f32; 2]>,
        /// Rounding, added outside.
        radius: f32,
    },
    /// A line that collides on both sides.
    Segment {
        /// One end.
        a: [f32; 2],
        /// The other end.
        b: [f32; 2],
    },
    /// A path that collides on the right of its direction of travel.
    Chain {
        /// The corners of the path.
        points: Vec<[f32; 2]>,
        /// Whether the last point is joined to the first.
        closed: bool,
    },
}

pub(super) const ORIGIN: [f32; 2] = [0.0; 2];

/// An outline with its material and its collision filter.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "ShapeKeys", into = "ShapeKeys")]
#[non_exhaustive]
pub struct Shape {
    /// The outline.
    pub kind: ShapeKind,
    /// Mass per unit of area. A file that gives none means 1, or 0 for a sensor.
    pub density: f32,
    /// The coefficient of friction.
    pub friction: f32,
    /// The coefficient of restitution.
    pub restitution: f32,
    /// How a contact's friction follows from its two shapes'.
    pub friction_combine: CombineRule,
    /// The same for its restitution.
    pub restitution_combine: CombineRule,
    /// The speed at which the surface runs clockwise around the shape.
    pub conveyor_speed: f32,
    /// The torque against rolling, as a share of normal force times radius.
    pub rolling_resistance: f32,
    /// The bits that say what this shape is.
    pub category: u64,
    /// The categories that this shape collides with.
    pub mask: u64,
    /// Shapes that share a positive group always collide, and those that share a negative one never do.
    pub group: i32,
    /// Whether it only reports overlaps.
    pub sensor: bool,
    /// Whether, as a sensor, it reports other sensors too.
    pub detects_sensors: bool,
    /// The one direction, in its body's frame, in which it pushes. A chain cannot have one.
    pub one_way: Option<[f32; 2]>,
}

impl Shape {
    /// An outline with the default material, which collides with everything.
    pub fn new(kind: ShapeKind) -> Self {
        Self {
            kind,
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            friction_combine: CombineRule::Default,
            restitution_combine: CombineRule::Default,
            detects_sensors: false,
            conveyor_speed: 0.0,
            rolling_resistance: 0.0,
            category: 1,
            mask: u64::MAX,
            group: 0,
            sensor: false,
            one_way: None,
        }
    }

    /// A box centred on its body's origin.
    pub fn rectangle(half_width: f32, half_height: f32) -> Self {
        Self::new(ShapeKind::Box { half_extents: [half_width, half_height], center: ORIGIN, radius: 0.0 })
    }

    /// A circle centred on its body's origin.
    pub fn circle(radius: f32) -> Self {
        Self::new(ShapeKind::Circle { radius, center: ORIGIN })
    }

    /// A capsule around the segment from `a` to `b`.
    pub fn capsule(a: [f32; 2], b: [f32; 2], radius: f32) -> Self {
        Self::new(ShapeKind::Capsule { a, b, radius })
    }

    pub(crate) fn usual_density(&self) -> f32 {
        if self.sensor { 0.0 } else { Self::circle(0.0).density }
    }
}
