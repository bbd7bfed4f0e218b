//! Adding, reading, changing and pushing bodies.

use talux::{BodyId, BodyType};

use super::call::exports;
use super::input::Value;
use super::output::{puts, record};
use super::simulation::Simulation;
use super::values::write_pose;
use crate::own;
use crate::space::engine::{Body, MassData, Pose, Position, Rotation};
use crate::space::{Spin, TURN, Vector, scenes};

/// Its `BodyState` in the table of poses, where zero is a slot without a body.
pub fn state(body: &Body<'_>) -> u8 {
    match body.body_type() {
        _ if !body.is_enabled() => 5,
        BodyType::Static => 1,
        BodyType::Kinematic => 2,
        BodyType::Dynamic if body.is_awake() => 3,
        BodyType::Dynamic => 4,
    }
}

impl Simulation {
    /// Where a body is to be drawn, between the last two steps of the clock.
    pub fn interpolated(&self, body: Body<'_>) -> Pose {
        self.clock.as_ref().map_or_else(|| body.pose(), |(clock, _)| clock.pose(body))
    }
}

puts! {
    (BodyId, Option<&str>): |(id, name), out| record!(out, { id: id, name: name });
    Body<'_>: |body, out| record!(out, {
        type: body.body_type(), velocity: body.velocity(), angularVelocity: body.angular_velocity(),
        centerOfMass: body.center_of_mass(), mass: body.mass_data().mass, awake: body.is_awake(),
        enabled: body.is_enabled(), bullet: body.is_bullet(), canSleep: body.can_sleep(),
        sleepSpeed: body.sleep_speed(), fixedRotation: body.is_rotation_fixed(), lockX: body.is_x_locked(),
        lockY: body.is_y_locked(), linearDamping: body.linear_damping(), angularDamping: body.angular_damping(),
        gravityScale: body.gravity_scale(), userData: body.user_data(),
    }, {
        write_pose(body.pose(), out);
        own::write_body(&body, out);
    });
}

exports! {
    fn ground(sim: &Simulation) -> out {
        out.put(sim.world.ground());
    }

    /// The text is a body, as in a scene file.
    fn add_body(sim: &mut Simulation; text: &str) -> out {
        let body: scenes::Body = text.parse()?;
        let id = body.add_to(&mut sim.world)?;
        sim.describe(&[id], body);
        out.put(id);
    }

    fn add_bodies(sim: &mut Simulation; text: &str, poses: Vec<Pose>) -> out {
        let body: scenes::Body = text.parse()?;
        let ids = body.add_copies(&mut sim.world, &poses)?;
        sim.describe(&ids, body);
        out.list(ids);
    }

    fn remove_body(sim: &mut Simulation; body: BodyId) -> _ {
        sim.world.destroy_body(body)?;
    }

    fn has_body(sim: &Simulation; body: BodyId) -> out {
        out.put(sim.world.contains_body(body));
    }

    fn bodies(sim: &Simulation) -> out {
        out.list(sim.named_bodies());
    }

    fn moved_bodies(sim: &Simulation) -> out {
        out.list(sim.world.moved_bodies());
    }

    fn body(sim: &Simulation; body: BodyId) -> out {
        out.put(sim.world.body(body)?);
    }

    fn mass_data(sim: &Simulation; body: BodyId) -> out {
        let body = sim.world.body(body)?;
        let MassData { mass, center, inertia, .. } = body.mass_data();
        record!(out, { mass: mass, center: center, inertia: inertia });
    }

    fn forces(sim: &Simulation; body: BodyId) -> out {
        let body = sim.world.body(body)?;
        record!(out, { force: body.force(), torque: body.torque() });
    }

    fn interpolated_pose(sim: &Simulation; body: BodyId) -> out {
        out.put(sim.interpolated(sim.world.body(body)?));
    }

    fn velocity_at(sim: &Simulation; body: BodyId, point: Position) -> out {
        out.put(sim.world.body(body)?.velocity_at(point));
    }

    fn to_world(sim: &Simulation; body: BodyId, point: Vector) -> out {
        out.put(sim.world.body(body)?.pose().to_world(point));
    }

    fn to_local(sim: &Simulation; body: BodyId, point: Position) -> out {
        out.put(sim.world.body(body)?.pose().to_local(point));
    }

    fn set_body(sim: &mut Simulation; body: BodyId, change: Value<'_>) -> _ {
        let mut body = sim.world.body_mut(body)?;
        for it in change.entries()? {
            match it.key {
                "type" => body.set_body_type(it.get()?),
                "position" => body.set_position(it.get::<Position>()?),
                TURN => body.set_rotation(it.get::<Rotation>()?),
                "velocity" => body.set_velocity(it.get::<Vector>()?),
                "angularVelocity" => body.set_angular_velocity(it.get::<Spin>()?),
                "awake" if it.get()? => body.wake(),
                "awake" => body.sleep(),
                "enabled" => body.set_enabled(it.get()?),
                "bullet" => body.set_bullet(it.get()?),
                "canSleep" => body.set_can_sleep(it.get()?),
                "sleepSpeed" => body.set_sleep_speed(it.get()?),
                "fixedRotation" => body.set_fixed_rotation(it.get()?),
                "lockX" => body.set_lock_x(it.get()?),
                "lockY" => body.set_lock_y(it.get()?),
                "linearDamping" => body.set_linear_damping(it.get()?),
                "angularDamping" => body.set_angular_damping(it.get()?),
                "gravityScale" => body.set_gravity_scale(it.get()?),
                "massData" => body.set_mass_data(it.get::<Option<MassData>>()?),
                "userData" => body.set_user_data(it.get()?),
                _ => own::set_body(&mut body, it).map(|()| Ok(&mut body))?,
            }?;
        }
    }

    fn set_pose(sim: &mut Simulation; body: BodyId, position: Position, rotation: Rotation) -> _ {
        sim.world.body_mut(body)?.set_pose(Pose { position, rotation })?;
    }

    fn set_target_pose(sim: &mut Simulation; body: BodyId, position: Position, rotation: Rotation, dt: f32) -> _ {
        sim.world.body_mut(body)?.set_target_pose(Pose { position, rotation }, dt)?;
    }

    fn apply_force(sim: &mut Simulation; body: BodyId, force: Vector, point: Option<Position>) -> _ {
        let mut body = sim.world.body_mut(body)?;
        match point {
            Some(point) => body.apply_force_at(force, point),
            None => body.apply_force(force),
        }?;
    }

    fn apply_impulse(sim: &mut Simulation; body: BodyId, impulse: Vector, point: Option<Position>) -> _ {
        let mut body = sim.world.body_mut(body)?;
        match point {
            Some(point) => body.apply_impulse_at(impulse, point),
            None => body.apply_impulse(impulse),
        }?;
    }

    fn apply_torque(sim: &mut Simulation; body: BodyId, torque: Spin) -> _ {
        sim.world.body_mut(body)?.apply_torque(torque)?;
    }

    fn apply_angular_impulse(sim: &mut Simulation; body: BodyId, impulse: Spin) -> _ {
        sim.world.body_mut(body)?.apply_angular_impulse(impulse)?;
    }

    fn clear_forces(sim: &mut Simulation; body: BodyId) -> _ {
        sim.world.body_mut(body)?.clear_forces()?;
    }

    fn clear_contact_cache(sim: &mut Simulation; body: BodyId) -> _ {
        sim.world.body_mut(body)?.clear_contact_cache()?;
    }
}
