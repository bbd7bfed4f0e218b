//! Bodies.

use talux_kernels::d2::body::{Frame, Motion, Rest};

use crate::base::error::{Result, check};
use crate::base::limits::{MAX_LENGTH, MAX_POSITION, MAX_SPEED};
use crate::base::slots::Slots;
use crate::d2::def::{BodyDef, check_pose, check_vector};
use crate::d2::edit::lifecycle::create_body;
use crate::d2::math::{Pose, Position, Rotation, Vec2};
use crate::d2::store::bodies::{Bodies, Body, DISPLACED, HOLD};
use crate::d2::store::mass::{Bulk, Mass};
use crate::d2::store::rows::Rows;
use crate::d2::store::{GROUND, Store};
use crate::saving::transplant::{Movable, Shift};
use crate::state::Part;
use crate::state::field::fields;
use crate::state::frame::Tag;
use crate::state::section::require;
use crate::state::slots::Slotted;

/// Nothing stops a body at the edge of the world, but at the greatest speed it takes three centuries to get this far.
const FARTHEST: f64 = 1e6 * MAX_POSITION;
/// A shape's centre, vertices and radius add up to less than this, in metres.
const WIDEST: f32 = 8.0 * MAX_LENGTH;

pub(crate) struct BodyRecord {
    /// Of the centre of mass.
    center: Position,
    rotation: Rotation,
    velocity: Vec2,
    angular_velocity: f32,
    awake: bool,
    /// Seconds for which it has been slow.
    rest_time: f32,
    earlier_velocity: [f32; 2],
    body: Body,
    /// It is always whole.
    steadiness: u8,
}

fields! {
    BodyRecord {
        center, rotation, velocity, angular_velocity, awake, rest_time, body, steadiness added 4,
        earlier_velocity since 2 or [0.0; 2],
    }
    Body {
        traits, force, torque, mass, mass_overridden, bulk, dormant, refined, deep_until, piled_until,
        own_caps since 2 or [0.0; 2], ballast since 2 or 0.0,
    }
    Mass { mass, center, inertia }
    Bulk { low, high, thinnest }
}

impl Movable for BodyRecord {
    fn shift(&mut self, by: &Shift) {
        for until in [&mut self.body.deep_until, &mut self.body.piled_until] {
            *until = until.wrapping_add(by.steps);
        }
    }
}

impl Slotted<Store> for BodyRecord {
    const TAGS: [Tag; 2] = [*b"BODY", *b"body"];
    const PART: Part = Part::Bodies;
    const NOUN: &str = "body";
    const UNBOUNDED: &[&str] = &["thinnest"];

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
        // What is not named follows from what is, or from the shapes, contacts and joints.
        let Bodies {
            info,
            rows,
            slots: _,
            quirks: _,
            forced: _,
            speeders: _,
            spared: _,
            refined: _,
            ballasted: _,
            asleep: _,
            special: _,
            kinematic: _,
            bullets: _,
        } = &store.bodies;
        let Rows {
            centers,
            frames,
            velocities,
            rest,
            steadiness,
            order: _,
            has_steadied: _,
            extents: _,
            mobility: _,
            accelerations: _,
            damping: _,
            // These are scratch between steps.
            coasting: _,
            displacements: _,
            spare: _,
        } = rows;
        let row = rows.row(slot);
        let Frame { cos, sin, inverse_mass: _, inverse_inertia: _ } = frames[row];
        let Motion { linear, angular, inverse_mass: _ } = velocities[row];
        let Rest { time, earlier, speed: _ } = rest[row];
        Self {
            center: centers[row].into(),
            rotation: Rotation { cos, sin },
            velocity: linear.into(),
            angular_velocity: angular,
            awake: rows.is_awake(slot),
            rest_time: time,
            earlier_velocity: earlier,
            body: info[slot as usize],
            steadiness: steadiness[row].amount as u8,
        }
    }

    fn restore(self, store: &mut Store, slot: u32) -> Result<()> {
        self.check(store.settings.speed_limit())?;
        let Self { center, rotation, velocity, angular_velocity, awake, rest_time, earlier_velocity, body, steadiness } =
            self;
        if slot == GROUND {
            let unchanged =
                body.traits == BodyDef::fixed().traits && Pose { position: center, rotation } == Pose::default();
            require(unchanged, "the ground has been changed")?;
        } else {
            create_body(store, &BodyDef { traits: body.traits, ..BodyDef::default() })?;
        }
        let bodies = &mut store.bodies;
        if body.can_move() && !awake {
            bodies.rows.halt(slot);
            bodies.asleep += 1;
        }
        bodies.info[slot as usize] = body;
        bodies.derive(slot, &store.settings);
        if [body.force.x, body.force.y, body.torque].map(f32::to_bits) != [0; 3] {
            bodies.forced.try_push(slot)?;
        }
        if body.own_caps != [0.0; 2] {
            bodies.speeders.try_push(slot)?;
        }
        if body.ballast > 0.0 {
            bodies.ballasted.try_push(slot)?;
        }
        if body.refined > 0 {
            bodies.refined.try_push(slot)?;
        }

        let (row, rows) = (bodies.rows.row(slot), &mut bodies.rows);
        rows.centers[row] = center.into();
        rows.frames[row] = Frame { cos: rotation.cos, sin: rotation.sin, ..rows.frames[row] };
        rows.velocities[row] = Motion { linear: velocity.into(), angular: angular_velocity, ..rows.velocities[row] };
        (rows.rest[row].time, rows.rest[row].earlier) = (rest_time, earlier_velocity);
        rows.steadiness[row].amount = steadiness.into();
        rows.has_steadied |= steadiness > 0;
        require(rows.frames[row].inverse_inertia.is_finite(), "it has no inertia")
    }
}

impl BodyRecord {
    fn check(&self, speed_limit: f32) -> Result<()> {
        let Body { traits, mass, bulk, refined, .. } = &self.body;
        traits.check()?;
        check("the position", self.center.x, -FARTHEST, FARTHEST)?;
        check("the position", self.center.y, -FARTHEST, FARTHEST)?;
        check_pose(Pose { rotation: self.rotation, ..Pose::default() })?;
        // A step caps the speed only up to rounding.
        check_vector("the velocity", self.velocity, 2.0 * speed_limit)?;
        check("the angular velocity", self.angular_velocity, -2.0 * MAX_SPEED, 2.0 * MAX_SPEED)?;
        for cap in self.body.own_caps {
            check("its own cap on speed", cap, 0.0, 2.0 * speed_limit)?;
        }
        check("the rest time", self.rest_time, 0.0, f32::MAX)?;
        require(self.body.can_move() || !self.awake, "it is awake, but static or disabled")?;
        require(
            self.awake || (self.velocity, self.angular_velocity) == (Vec2::ZERO, 0.0),
            "it moves, but is not awake",
        )?;
        require(self.body.ballast == 0.0 || self.body.ballast >= 1.0, "its ballast would make it lighter")?;
        require(*refined & !DISPLACED <= HOLD, "it is to be solved directly for too long")?;

        check("the mass", mass.mass, 0.0, f64::MAX)?;
        check("the inertia", mass.inertia, 0.0, f64::MAX)?;
        check_vector("the centre of mass", Vec2::from(mass.center.map(|coordinate| coordinate as f32)), WIDEST)?;
        if *bulk != Bulk::default() {
            check_vector("the box around its shapes", bulk.low, WIDEST)?;
            check("the box around its shapes", bulk.high.x, bulk.low.x, WIDEST)?;
            check("the box around its shapes", bulk.high.y, bulk.low.y, WIDEST)?;
            check("the thickness of its shapes", bulk.thinnest, 0.0, WIDEST)?;
        }
        Ok(())
    }
}
