//! A scene and its bodies.

use crate::error::Result;
use crate::file::{Choice, Keys, Record, Version};
use crate::{Character, Joint, ParticleSettings, Particles, Shape, Water};

/// A world's settings, bodies and joints, as plain data. Units are metres, kilograms, seconds and radians; y is up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The acceleration of free fall.
    pub gravity: [f32; 2],
    /// The length of a step.
    pub dt: f32,
    /// How many substeps a step has.
    pub substeps: u32,
    /// Whether bodies at rest fall asleep.
    pub sleep: bool,
    /// The bodies, in the order in which they are created.
    pub bodies: Vec<Body>,
    /// The joints, in the order in which they are created.
    pub joints: Vec<Joint>,
    /// The volumes of water, in the order of [`World::waters`](talux::World::waters).
    pub water: Vec<Water>,
    /// The characters, in the order of [`World::characters`](talux::World::characters).
    pub characters: Vec<Character>,
    /// What all particles share.
    pub particle_settings: ParticleSettings,
    /// The particles, in the order in which they are created.
    pub particles: Vec<Particles>,
}

impl Scene {
    /// A scene of these bodies, with the default settings and no joints.
    pub fn new(bodies: impl IntoIterator<Item = Body>) -> Self {
        Self { bodies: bodies.into_iter().collect(), ..Self::default() }
    }

    /// Appends a body and returns its index, by which joints refer to it.
    pub fn add(&mut self, body: Body) -> usize {
        self.bodies.push(body);
        self.bodies.len() - 1
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            gravity: [0.0, -10.0],
            dt: 1.0 / 60.0,
            substeps: 4,
            sleep: true,
            bodies: Vec::new(),
            joints: Vec::new(),
            water: Vec::new(),
            characters: Vec::new(),
            particle_settings: ParticleSettings::default(),
            particles: Vec::new(),
        }
    }
}

impl Record for Scene {
    fn blank() -> Self {
        Self::default()
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        let default = Self::blank();
        keys.optional("version", &mut Some(Version), None)?;
        keys.optional("gravity", &mut self.gravity, default.gravity)?;
        keys.optional("dt", &mut self.dt, default.dt)?;
        keys.optional("substeps", &mut self.substeps, default.substeps)?;
        keys.optional("sleep", &mut self.sleep, default.sleep)?;
        keys.required("bodies", &mut self.bodies)?;
        keys.optional("joints", &mut self.joints, default.joints)?;
        keys.optional("water", &mut self.water, default.water)?;
        keys.optional("characters", &mut self.characters, default.characters)?;
        keys.optional("particle_settings", &mut self.particle_settings, default.particle_settings)?;
        keys.optional("particles", &mut self.particles, default.particles)
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing.
    Static,
    /// Its own velocity, whatever is in the way.
    Kinematic,
    /// Gravity, contacts and joints.
    #[default]
    Dynamic,
}

impl Choice for BodyKind {
    const NAMES: &[(&str, Self)] =
        &[("dynamic", Self::Dynamic), ("static", Self::Static), ("kinematic", Self::Kinematic)];
}

/// A rigid body and its shapes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Shown in reports and errors; joints may refer to it.
    pub name: Option<String>,
    /// What moves the body.
    pub kind: BodyKind,
    /// Where the body's origin is.
    pub position: [f64; 2],
    /// How the body is turned, counter-clockwise.
    pub angle: f32,
    /// The velocity of the centre of mass.
    pub velocity: [f32; 2],
    /// The rate of turning, counter-clockwise.
    pub angular_velocity: f32,
    /// Whether the body is swept against moving bodies as well as static ones.
    pub bullet: bool,
    /// Whether the body starts asleep.
    pub asleep: bool,
    /// Whether the body is kept from turning.
    pub fixed_rotation: bool,
    /// The shapes, in the body's frame.
    pub shapes: Vec<Shape>,
}

impl Body {
    /// A body at rest.
    pub fn new(kind: BodyKind, position: [f64; 2], shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { kind, position, shapes: shapes.into_iter().collect(), ..Self::default() }
    }
}

impl Record for Body {
    fn blank() -> Self {
        Self::default()
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        let default = Self::blank();
        keys.optional("name", &mut self.name, default.name)?;
        keys.choice("type", &mut self.kind, default.kind)?;
        keys.optional("position", &mut self.position, default.position)?;
        keys.optional("angle", &mut self.angle, default.angle)?;
        keys.optional("velocity", &mut self.velocity, default.velocity)?;
        keys.optional("angular_velocity", &mut self.angular_velocity, default.angular_velocity)?;
        keys.optional("bullet", &mut self.bullet, default.bullet)?;
        keys.optional("asleep", &mut self.asleep, default.asleep)?;
        keys.optional("fixed_rotation", &mut self.fixed_rotation, default.fixed_rotation)?;
        keys.optional("shapes", &mut self.shapes, default.shapes)
    }

    fn body_name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}
