//! A scene and its bodies.

use crate::error::Result;
use crate::file::{Choice, Keys, Record, Version};
use crate::{Character, Joint, ParticleSettings, Particles, Settings, Shape, Water};

/// A world's settings, bodies and joints, as plain data. Units are metres, kilograms, seconds and radians, unless its
/// settings give a [length unit](Settings::length_unit); y is up.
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
    /// The other settings that it changes.
    pub settings: Settings,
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
            settings: Settings::default(),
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
        keys.optional("settings", &mut self.settings, default.settings)?;
        let unit = self.settings.length_unit.unwrap_or(1.0);
        keys.optional("gravity", &mut self.gravity, default.gravity.map(|part| part * unit))?;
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
#[derive(Clone, Debug, PartialEq)]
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
    /// Whether the body is kept from moving along the world's x axis.
    pub lock_x: bool,
    /// Whether the body is kept from moving along the world's y axis.
    pub lock_y: bool,
    /// Whether the body takes part in the simulation.
    pub enabled: bool,
    /// Whether the body may fall asleep.
    pub can_sleep: bool,
    /// The speed under which it may, if not the engine's default.
    pub sleep_speed: Option<f32>,
    /// In a contact between dynamic bodies, one of higher dominance is not pushed.
    pub dominance: i8,
    /// The rate at which velocity decays, per second.
    pub linear_damping: f32,
    /// The rate at which angular velocity decays, per second.
    pub angular_damping: f32,
    /// Multiplies gravity for this body.
    pub gravity_scale: f32,
    /// The mass, if not that of the shapes.
    pub mass_data: Option<MassData>,
    /// Any number of the user's.
    pub user_data: u64,
    /// The shapes, in the body's frame.
    pub shapes: Vec<Shape>,
}

impl Body {
    /// A body at rest.
    pub fn new(kind: BodyKind, position: [f64; 2], shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { kind, position, shapes: shapes.into_iter().collect(), ..Self::default() }
    }
}

impl Default for Body {
    fn default() -> Self {
        Self {
            name: None,
            kind: BodyKind::default(),
            position: [0.0; 2],
            angle: 0.0,
            velocity: [0.0; 2],
            angular_velocity: 0.0,
            bullet: false,
            asleep: false,
            fixed_rotation: false,
            lock_x: false,
            lock_y: false,
            enabled: true,
            can_sleep: true,
            sleep_speed: None,
            dominance: 0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            mass_data: None,
            user_data: 0,
            shapes: Vec::new(),
        }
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
        keys.optional("lock_x", &mut self.lock_x, default.lock_x)?;
        keys.optional("lock_y", &mut self.lock_y, default.lock_y)?;
        keys.optional("enabled", &mut self.enabled, default.enabled)?;
        keys.optional("can_sleep", &mut self.can_sleep, default.can_sleep)?;
        keys.optional("sleep_speed", &mut self.sleep_speed, default.sleep_speed)?;
        keys.optional("dominance", &mut self.dominance, default.dominance)?;
        keys.optional("linear_damping", &mut self.linear_damping, default.linear_damping)?;
        keys.optional("angular_damping", &mut self.angular_damping, default.angular_damping)?;
        keys.optional("gravity_scale", &mut self.gravity_scale, default.gravity_scale)?;
        keys.optional("mass_data", &mut self.mass_data, default.mass_data)?;
        keys.optional("user_data", &mut self.user_data, default.user_data)?;
        keys.optional("shapes", &mut self.shapes, default.shapes)
    }

    fn body_name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// A body's mass, given in place of that of its shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassData {
    /// In kilograms.
    pub mass: f32,
    /// The centre of mass, in the body's frame.
    pub center: [f32; 2],
    /// The rotational inertia about that centre.
    pub inertia: f32,
}

impl MassData {
    /// Mass data from a mass, a centre of mass, and the inertia about that centre.
    pub fn new(mass: f32, center: [f32; 2], inertia: f32) -> Self {
        Self { mass, center, inertia }
    }
}

impl Record for MassData {
    fn blank() -> Self {
        Self::new(0.0, [0.0; 2], 0.0)
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        keys.required("mass", &mut self.mass)?;
        keys.optional("center", &mut self.center, [0.0; 2])?;
        keys.required("inertia", &mut self.inertia)
    }
}
