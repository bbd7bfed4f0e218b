//! The part of a scene that every engine can build.
//!
//! It is a type of its own so that a peer's runner does not depend on Talux, and is not built again when that changes.

use serde::{Deserialize, Serialize};

pub type Point = [f32; 2];

#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    pub gravity: Point,
    pub dt: f32,
    pub substeps: u32,
    pub sleep: bool,
    pub bodies: Vec<Body>,
    pub hinges: Vec<Hinge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: [f64; 2],
    /// The cosine and the sine of the angle.
    pub rotation: [f32; 2],
}

impl Pose {
    /// A pose from an engine that works in 32 bits.
    pub fn new(position: Point, rotation: [f32; 2]) -> Self {
        Self { position: position.map(f64::from), rotation }
    }

    /// The position as such an engine takes it.
    pub fn narrow_position(&self) -> Point {
        self.position.map(|value| value as f32)
    }

    pub fn to_world(&self, local: Point) -> [f64; 2] {
        let ([cos, sin], [x, y]) = (self.rotation.map(f64::from), local.map(f64::from));
        [self.position[0] + (cos * x - sin * y), self.position[1] + (sin * x + cos * y)]
    }

    /// A frame at `point` along the world's axes, as seen from this pose.
    pub fn frame_at(&self, point: [f64; 2]) -> Self {
        let ([cos, sin], [x, y]) = (self.rotation.map(f64::from), [0, 1].map(|i| point[i] - self.position[i]));
        Self { position: [cos * x + sin * y, cos * y - sin * x], rotation: [self.rotation[0], -self.rotation[1]] }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum BodyKind {
    Static,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Body {
    pub kind: BodyKind,
    pub pose: Pose,
    pub velocity: Point,
    pub angular_velocity: f32,
    pub bullet: bool,
    pub asleep: bool,
    pub fixed_rotation: bool,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Shape {
    pub outline: Outline,
    /// The rounding that is added outside the outline.
    pub radius: f32,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub category: u64,
    pub mask: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Outline {
    /// With its radius, a circle.
    Point(Point),
    /// With a radius, a capsule.
    Segment([Point; 2]),
    Box {
        center: Point,
        half_extents: Point,
    },
    /// The corners of a convex polygon, counter-clockwise.
    Polygon(Vec<Point>),
    /// A closed chain, which collides on the right of its direction.
    Loop(Vec<Point>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hinge {
    pub bodies: [usize; 2],
    /// In each body's frame. The hinge's angle is zero when the two coincide.
    pub frames: [Pose; 2],
    /// The speed and the greatest torque.
    pub motor: Option<[f32; 2]>,
    pub limits: Option<[f32; 2]>,
}
