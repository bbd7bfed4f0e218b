//! The part of a three-dimensional scene that every engine can build.

use serde::{Deserialize, Serialize};

pub use crate::scene::BodyKind;

pub type Point = [f32; 3];

#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    pub gravity: Point,
    pub dt: f32,
    pub substeps: u32,
    pub sleep: bool,
    /// Each is listed once, so that an engine can let its shapes share it.
    pub hulls: Vec<Polyhedron>,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: [f64; 3],
    /// A unit quaternion, as `[x, y, z, w]`.
    pub rotation: [f32; 4],
}

impl Pose {
    /// A pose from an engine that works in 32 bits.
    pub fn new(position: Point, rotation: [f32; 4]) -> Self {
        Self { position: position.map(f64::from), rotation }
    }

    /// The position as such an engine takes it.
    pub fn narrow_position(&self) -> Point {
        self.position.map(|value| value as f32)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Body {
    pub kind: BodyKind,
    pub pose: Pose,
    pub velocity: Point,
    pub angular_velocity: Point,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Shape {
    pub form: Form,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub category: u64,
    pub mask: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Form {
    Sphere {
        center: Point,
        radius: f32,
    },
    Capsule {
        ends: [Point; 2],
        radius: f32,
    },
    Box {
        center: Point,
        half_extents: Point,
    },
    /// One of the scene's hulls.
    Hull(usize),
    Mesh(Polyhedron),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Polyhedron {
    pub vertices: Vec<Point>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum JointKind {
    Ball,
    /// It turns about the z axis of its frames.
    Hinge {
        limits: Option<[f32; 2]>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Joint {
    pub kind: JointKind,
    pub bodies: [usize; 2],
    /// In each body's frame. A hinge's angle is zero when the two coincide.
    pub frames: [Pose; 2],
}
