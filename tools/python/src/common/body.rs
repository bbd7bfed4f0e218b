//! Bodies.

use talux::{BodyId, BodyType};

use super::engine::{self, BodyDef, Geometry, MassData, Pose, Position, Rotation};
use super::{Turn, Vector, World, events, own, shape, whole};
use crate::argument::Rows;
use crate::call::{Call, methods, take};
use crate::error::{Error, Result};
use crate::options::{Options, configure};
use crate::value::{Value, variant_name};

pub(super) fn get(world: &engine::World, id: BodyId, name: &str) -> Result<Value> {
    if name == "exists" {
        return Ok(world.contains_body(id).into());
    }
    let body = world.body(id)?;
    Ok(match name {
        "pose" => body.pose().into(),
        "position" => body.position().into(),
        "rotation" => body.rotation().into(),
        "center_of_mass" => body.center_of_mass().into(),
        "velocity" => body.velocity().into(),
        "angular_velocity" => body.angular_velocity().into(),
        "force" => body.force().into(),
        "torque" => body.torque().into(),
        "mass" => body.mass_data().mass.into(),
        "mass_data" => body.mass_data().into(),
        "awake" => body.is_awake().into(),
        "body_type" => variant_name(body.body_type()).into(),
        "enabled" => body.is_enabled().into(),
        "bullet" => body.is_bullet().into(),
        "can_sleep" => body.can_sleep().into(),
        "sleep_speed" => body.sleep_speed().into(),
        "lock_x" => body.is_x_locked().into(),
        "lock_y" => body.is_y_locked().into(),
        "fixed_rotation" => body.is_rotation_fixed().into(),
        "linear_damping" => body.linear_damping().into(),
        "angular_damping" => body.angular_damping().into(),
        "gravity_scale" => body.gravity_scale().into(),
        "user_data" => body.user_data().into(),
        "shapes" => {
            // The engine lists the newest first.
            let shapes: Vec<_> = body.shapes().collect();
            shapes.into_iter().rev().collect()
        }
        "joints" => body.joints().collect(),
        "contacts" => body.contacts().map(events::contact).collect(),
        _ => return own::get_body(body, name),
    })
}

pub(super) fn call(world: &World, id: BodyId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.body_mut(id) {
        set_pose(pose: Pose);
        set_position(position: Position);
        set_rotation(rotation: Rotation);
        set_velocity(velocity: Vector);
        set_angular_velocity(angular_velocity: Turn);
        set_target_pose(pose: Pose, dt: f32);
        set_mass_data(mass_data: Option<MassData>);
        set_body_type(kind: BodyType);
        set_enabled(enabled: bool);
        set_bullet(bullet: bool);
        set_can_sleep(can_sleep: bool);
        set_sleep_speed(sleep_speed: f32);
        set_lock_x(lock_x: bool);
        set_lock_y(lock_y: bool);
        set_fixed_rotation(fixed_rotation: bool);
        set_linear_damping(linear_damping: f32);
        set_angular_damping(angular_damping: f32);
        set_gravity_scale(gravity_scale: f32);
        set_user_data(user_data: u64);
        apply_force(force: Vector);
        apply_force_at(force: Vector, point: Position);
        apply_torque(torque: Turn);
        apply_impulse(impulse: Vector);
        apply_impulse_at(impulse: Vector, point: Position);
        apply_angular_impulse(impulse: Turn);
        clear_forces();
        wake();
        sleep();
    });
    let py = call.py;
    Ok(match call.name {
        "destroy" => world.lock(py)?.destroy_body(id)?.into(),
        "create_shape" => {
            take!(call: geometry: Geometry);
            let def = shape::describe(geometry, &mut call.options)?;
            call.options.finish()?;
            world.lock(py)?.create_shape(id, def)?.into()
        }
        "velocity_at" => {
            take!(call: point: Position);
            world.lock(py)?.body(id)?.velocity_at(point).into()
        }
        "to_world" => {
            take!(call: point: Vector);
            world.lock(py)?.body(id)?.pose().to_world(point).into()
        }
        "to_local" => {
            take!(call: point: Position);
            world.lock(py)?.body(id)?.pose().to_local(point).into()
        }
        _ => return own::call_body(world, id, call),
    })
}

/// Makes one body where the keywords say, or one at each of many poses. If anything is refused, none is made.
pub(super) fn create(world: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    take!(call: geometries: Vec<Geometry>);
    let poses = match call.name {
        "create_body" => vec![placement(&mut call.options)?],
        _ => call.next::<Rows<Pose>>("poses")?.0,
    };
    // The body's keywords come first, so that `user_data` is its own.
    let def = describe(&mut call.options)?;
    let (mut shapes, for_shapes) = (Vec::new(), call.options.clone());
    for geometry in geometries {
        call.options = for_shapes.clone();
        shapes.push(shape::describe(geometry, &mut call.options)?);
    }
    call.options.finish()?;
    let mut ids = vec![BodyId::NULL; poses.len()];
    world.lock(call.py)?.create_bodies(def, &shapes, &poses, &mut ids)?;
    Ok(whole::ids(ids))
}

fn placement(options: &mut Options<'_>) -> Result<Pose> {
    match (options.take("pose")?, options.take("position")?, options.take(own::ROTATION_KEYWORD)?) {
        (Some(pose), None, None) => Ok(pose),
        (Some(_), ..) => Err(Error::invalid("give a pose or its parts, but not both")),
        (None, position, rotation) => {
            Ok(Pose { position: position.unwrap_or_default(), rotation: rotation.unwrap_or_default() })
        }
    }
}

fn describe(options: &mut Options<'_>) -> Result<BodyDef> {
    let def = configure!(BodyDef::new(options.take("type")?.unwrap_or_default()), options, {
        velocity: Vector,
        angular_velocity: Turn,
        asleep: bool,
        enabled: bool,
        bullet: bool,
        can_sleep: bool,
        sleep_speed: f32,
        lock_x: bool,
        lock_y: bool,
        fixed_rotation: bool,
        linear_damping: f32,
        angular_damping: f32,
        gravity_scale: f32,
        user_data: u64,
    });
    own::describe_body(def, options)
}
