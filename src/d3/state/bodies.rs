//! Bodies.

use talux_kernels::d3::body::Rest;

use super::geometry::WIDEST;
use crate::base::error::{Result, check};
use crate::base::limits::{MAX_COEFFICIENT, MAX_FORCE, MAX_POSITION, MAX_SPEED};
use crate::base::slots::Slots;
use crate::d3::def::BodyDef;
use crate::d3::edit::lifecycle::create_body;
use crate::d3::geometry::{Mass, Precise, check_rotation};
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::store::bodies::{Bodies, Body, Bulk};
use crate::d3::store::rows::Rows;
use crate::d3::store::{GROUND, Store};
use crate::def::check_vector;
use crate::saving::transplant::{Movable, Shift};
use crate::state::Part;
use crate::state::field::{Field, Reader, Sink, fields};
use crate::state::frame::Tag;
use crate::state::section::require;
use crate::state::slots::Slotted;

/// Nothing stops a body at the edge of the world, but at the greatest speed it takes three centuries to get this far.
const FARTHEST: f64 = 1e6 * MAX_POSITION;
/// More than the mass or the inertia of any number of the largest and densest shapes, and safe to square.
const HEAVIEST: f64 = 1e60;

pub(crate) struct BodyRecord {
    /// Of the centre of mass.
    center: Position,
    rotation: Rotation,
    velocity: Vec3,
    angular_velocity: Vec3,
    awake: bool,
    rest: Rest,
    body: Body,
    steadiness: f32,
}

fields! {
    BodyRecord { center, rotation, velocity, angular_velocity, awake, rest, body, steadiness added 4 }
    Rest { time, earlier }
    // Its own inverse masses follow from the rest.
    Body { traits, force, torque, mass, mass_overridden, bulk, dormant, ballast, braced; own }
    Mass { mass, center, inertia }
    Bulk { center, radius, thinnest }
}

impl Field for Precise {
    fn write(&self, sink: &mut impl Sink) {
        self.0.write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.field().map(Self)
    }
}

impl Movable for BodyRecord {
    fn shift(&mut self, _: &Shift) {}
}

impl Slotted<Store> for BodyRecord {
    const TAGS: [Tag; 2] = [*b"BODY", *b"body"];
    const PART: Part = Part::Bodies;
    const NOUN: &str = "body";

    fn slots(store: &Store) -> &Slots {
        &store.bodies.slots
    }

    fn slots_mut(store: &mut Store) -> &mut Slots {
        &mut store.bodies.slots
    }

    fn reserve(store: &mut Store) -> Result<()> {
        store.bodies.reserve(1).map(drop)
    }

    fn of(store: &Store, slot: u32) -> Self {
        // What is not named follows from what is, or from the contacts.
        let bodies @ Bodies { info, rows, slots: _, forced: _, ballasted: _, asleep: _, bullets: _ } = &store.bodies;
        let Rows {
            rest,
            steadiness,
            // These are read below.
            centers: _,
            rotations: _,
            velocities: _,
            // These follow.
            order: _,
            has_steadied: _,
            turned: _,
            principals: _,
            masses: _,
            extents: _,
            thresholds: _,
            accelerations: _,
            damping: _,
            // These are scratch between steps.
            inertias: _,
            coasting: _,
            displacements: _,
            spare: _,
        } = rows;
        let (Pose { position: center, rotation }, (velocity, angular_velocity)) =
            (bodies.center_pose(slot), bodies.velocity(slot));
        let (awake, rest, body) = (rows.is_awake(slot), rest[rows.row(slot)], info[slot as usize]);
        let steadiness = steadiness[rows.row(slot)].amount;
        Self { center, rotation, velocity, angular_velocity, awake, rest, body, steadiness }
    }

    fn restore(self, store: &mut Store, slot: u32) -> Result<()> {
        self.check(store.settings.speed_limit())?;
        let Self { center, rotation, velocity, angular_velocity, awake, rest, body, steadiness } = self;
        let mut def = BodyDef::fixed();
        if slot == GROUND {
            let unchanged = body.traits == def.traits && Pose { position: center, rotation } == Pose::default();
            require(unchanged, "the ground has been changed")?;
        } else {
            def.traits = body.traits;
            create_body(store, &def)?;
        }
        let bodies = &mut store.bodies;
        if body.can_move() && !awake {
            bodies.rows.halt(slot);
            bodies.asleep += 1;
        }
        bodies.info[slot as usize] = body;
        bodies.derive(slot, &store.settings);

        let (row, rows) = (bodies.rows.row(slot), &mut bodies.rows);
        rows.centers[row] = [center.x, center.y, center.z, 0.0];
        (rows.rotations[row], rows.turned[row], rows.rest[row]) = (rotation.into(), rotation.into(), rest);
        (rows.velocities[row].linear, rows.velocities[row].angular) = (velocity.into(), angular_velocity.into());
        rows.steadiness[row].amount = steadiness;
        rows.has_steadied |= steadiness > 0.0;
        // This comes after the rotation, which decides what the torque does.
        bodies.set_ballast(slot, body.ballast, store.settings.gravity);
        if (body.force, body.torque) != (Vec3::ZERO, Vec3::ZERO) {
            bodies.forced.try_push(slot)?;
        }
        if body.ballast > 1.0 {
            bodies.ballasted.try_push(slot)?;
        }
        Ok(())
    }
}

impl BodyRecord {
    fn check(&self, speed_limit: f32) -> Result<()> {
        let body = &self.body;
        body.traits.check()?;
        for coordinate in <[f64; 3]>::from(self.center) {
            check("the position", coordinate, -FARTHEST, FARTHEST)?;
        }
        check_rotation(self.rotation)?;
        // A step caps the speed only up to rounding.
        check_vector("the velocity", self.velocity, 2.0 * speed_limit)?;
        check_vector("the angular velocity", self.angular_velocity, 2.0 * MAX_SPEED)?;
        check("the rest time", self.rest.time, 0.0, f32::MAX)?;
        require(body.can_move() || !self.awake, "it is awake, but static or disabled")?;
        let is_still = (self.velocity, self.angular_velocity) == (Vec3::ZERO, Vec3::ZERO);
        require(self.awake || is_still, "it moves, but is not awake")?;
        check_vector("the force", body.force, MAX_FORCE)?;
        check_vector("the torque", body.torque, MAX_FORCE)?;
        check("the ballast", body.ballast, 1.0, f32::MAX)?;
        check("the steadiness", self.steadiness, 0.0, MAX_COEFFICIENT)?;
        if let Some(Bulk { center, radius, thinnest }) = body.bulk {
            check_vector("the sphere around its shapes", center, 2.0 * WIDEST)?;
            check("the sphere around its shapes", radius, 0.0, 8.0 * WIDEST)?;
            check("the thickness of its shapes", thinnest, 0.0, 2.0 * WIDEST)?;
        }
        check_mass(&body.mass)
    }
}

fn check_mass(mass: &Mass) -> Result<()> {
    check("the mass", mass.mass, 0.0, HEAVIEST)?;
    check_vector("the centre of mass", mass.center.rounded(), 2.0 * WIDEST)?;
    mass.inertia.as_flattened().iter().try_for_each(|&part| check("the inertia", part, -HEAVIEST, HEAVIEST).map(drop))
}
