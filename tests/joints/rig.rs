//! A world to hang joints in.

use std::ops::{Deref, DerefMut};

use talux::{BodyDef, BodyId, Filter, Geometry, JointDef, JointId, Position, ShapeDef, Vec2, World};

pub const G: f32 = 10.0;
pub const DT: f32 = 1.0 / 60.0;
/// The ratios of B's mass to A's at which two-body tests run.
pub const RATIOS: [f32; 3] = [1.0, 100.0, 0.01];

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: impl Into<f64>, tolerance: f64) {
    let (found, expected) = (found.into(), expected.into());
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} ± {tolerance}");
}

/// Within a share of the expected value.
#[track_caller]
pub fn assert_close(found: f32, expected: f32, share: f32) {
    assert_near(found, expected, f64::from(share * expected.abs()));
}

pub struct Rig(pub World);

impl Deref for Rig {
    type Target = World;
    fn deref(&self) -> &World {
        &self.0
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0
    }
}

impl Rig {
    /// With gravity, and no sleep to hide a drift.
    pub fn new() -> Self {
        Self(World::builder().sleep(false).build().unwrap())
    }

    pub fn weightless() -> Self {
        Self(World::builder().sleep(false).gravity([0.0, 0.0]).build().unwrap())
    }

    /// A body that collides with nothing.
    pub fn add(&mut self, def: BodyDef, geometry: Geometry, density: f32) -> BodyId {
        let body = self.create_body(def).unwrap();
        self.create_shape(body, ShapeDef::new(geometry).density(density).filter(Filter::default().mask(0))).unwrap();
        body
    }

    /// A unit square, whose inertia is a sixth of its mass.
    pub fn square_of(&mut self, def: BodyDef, mass: f32) -> BodyId {
        self.add(def, Geometry::rectangle(0.5, 0.5).unwrap(), mass)
    }

    pub fn square(&mut self, x: f64, y: f64, mass: f32) -> BodyId {
        self.square_of(at(x, y), mass)
    }

    pub fn join(&mut self, def: JointDef) -> JointId {
        self.create_joint(def).unwrap()
    }

    pub fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.step(DT, 4).unwrap();
        }
    }

    pub fn position(&self, body: BodyId) -> Position {
        self.body(body).unwrap().position()
    }

    pub fn angle(&self, body: BodyId) -> f32 {
        self.body(body).unwrap().angle()
    }

    pub fn velocity(&self, body: BodyId) -> Vec2 {
        self.body(body).unwrap().velocity()
    }

    pub fn spin(&self, body: BodyId) -> f32 {
        self.body(body).unwrap().angular_velocity()
    }

    /// Kinetic energy, and potential energy under `gravity`, of bodies centred on their origins.
    pub fn energy(&self, bodies: &[BodyId], gravity: f32) -> f32 {
        let of = |&body: &BodyId| {
            let (mass, velocity, spin) = (self.body(body).unwrap().mass_data(), self.velocity(body), self.spin(body));
            let kinetic = 0.5 * (mass.mass * velocity.dot(velocity) + mass.inertia * spin * spin);
            kinetic + mass.mass * gravity * self.position(body).y as f32
        };
        bodies.iter().map(of).sum()
    }

    /// The mean time between upward zero crossings of `signal` over some steps.
    pub fn period(&mut self, steps: usize, signal: impl Fn(&Self) -> f32) -> f32 {
        let (mut last, mut crossings) = (signal(self), Vec::new());
        for step in 0..steps {
            self.run(1);
            let now = signal(self);
            if last < 0.0 && now >= 0.0 {
                crossings.push((step as f32 + last / (last - now)) * DT);
            }
            last = now;
        }
        assert!(crossings.len() >= 2, "it does not oscillate");
        (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f32
    }
}

pub fn at(x: f64, y: f64) -> BodyDef {
    BodyDef::dynamic().position([x, y])
}
