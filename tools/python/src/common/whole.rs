//! A world as a whole: its settings, its lists, and its bodies in bulk.

use talux::{Backend, BodyId, Counters};

use super::engine::{self, Explosion, Pose, Position, Settings, Velocity};
use super::{World, body, character, events, own};
use crate::argument::{Bits, BodyIds, Rows};
use crate::call::{Call, fields, take};
use crate::error::{Error, Result};
use crate::value::{Row, Value, record};

fields! {
    setting, change_setting: Settings {
        gravity, sleep, time_to_sleep, continuous, solver_iterations, relax_iterations, contact_hertz, contact_damping,
        joint_hertz, joint_damping, push_speed, allowed_penetration, gap_share, restitution_threshold, hit_speed,
        persistent_manifolds, manifold_drift, deepest_point_only, max_speed, max_angular_speed,
    }
}

pub(super) fn get(world: &engine::World, name: &str) -> Result<Value> {
    Ok(match name {
        "ground" => world.ground().into(),
        "hash" => world.hash().into(),
        "step_count" => world.steps().into(),
        "workers" => world.workers().into(),
        "backend" => world.backend().name().into(),
        "length_unit" => world.settings().length_unit().into(),
        "counters" => counters(world.counters()),
        "bodies" => ids(world.bodies().map(|body| body.id())),
        "moved_bodies" => ids(world.moved_bodies()),
        "shapes" => world.shapes().map(|shape| shape.id()).collect(),
        "joints" => world.joints().map(|joint| joint.id()).collect(),
        "characters" => world.characters().map(|character| character.id()).collect(),
        "contacts" => world.contacts().map(events::contact).collect(),
        "events" => world.events_with_identities().map(events::event).collect(),
        _ => return setting(&world.settings(), name).map_or_else(|| own::get_world(world, name), Ok),
    })
}

pub(super) fn ids(ids: impl IntoIterator<Item = BodyId>) -> Value {
    Value::Ids(ids.into_iter().map(BodyId::to_bits).collect())
}

fn counters(counters: Counters) -> Value {
    macro_rules! named {
        ($($field:ident),+) => { record![$(record![stringify!($field), counters.$field]),+] };
    }
    named!(bodies, awake_bodies, shapes, joints, characters, contacts, sensor_overlaps, islands, particles, bytes)
}

pub(super) fn call(world: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    let py = call.py;
    if let Some(change) = change_setting(call)? {
        let mut world = world.lock(py)?;
        let settings = change(world.settings());
        return Ok(world.set_settings(settings)?.into());
    }
    match call.name {
        "set_workers" => {
            take!(call: workers: usize);
            world.lock(py)?.set_workers(workers)?;
        }
        "set_backend" => {
            take!(call: backend: Backend);
            world.lock(py)?.set_backend(backend)?;
        }
        "clear" => world.lock(py)?.clear()?,
        "update_contacts" => world.detached(py, |world| Ok(world.update_contacts()?))?,
        "stabilize" => {
            take!(call: dt: f32, substeps: u32);
            world.detached(py, |world| Ok(world.stabilize(dt, substeps)?))?;
        }
        "explode" => {
            take!(call: center: Position, radius: f32, impulse: f32, falloff: f32, mask: Bits);
            world.lock(py)?.explode(Explosion::new(center, radius, impulse).falloff(falloff).mask(mask.0))?;
        }
        "create_body" | "create_bodies" => return body::create(world, call),
        "create_character" => return character::create(world, call),
        "poses" => return read(world, call, engine::World::read_poses),
        "velocities" => return read(world, call, engine::World::read_velocities),
        "set_poses" => write::<Pose>(world, call, engine::World::write_poses)?,
        "set_velocities" => write::<Velocity>(world, call, engine::World::write_velocities)?,
        "apply_forces" => write(world, call, engine::World::apply_forces)?,
        "apply_torques" => write(world, call, engine::World::apply_torques)?,
        "apply_impulses" => write(world, call, engine::World::apply_impulses)?,
        "set_target_poses" => {
            take!(call: dt: f32);
            write(world, call, |world, ids, poses| world.write_target_poses(ids, poses, dt))?;
        }
        "set_motor_speeds" | "set_spring_targets" => drive(world, call)?,
        _ => return own::call_world(world, call),
    }
    Ok(Value::None)
}

fn read<T: Row + Default>(
    world: &World,
    call: &mut Call<'_, '_>,
    read: fn(&engine::World, &[BodyId], &mut [T]) -> talux::Result<usize>,
) -> Result<Value> {
    let BodyIds(ids) = call.next("bodies")?;
    let mut items = vec![T::default(); ids.len()];
    match read(&*world.lock(call.py)?, &ids, &mut items)? {
        0 => Ok(Value::rows(items)),
        _ => Err(talux::Error::StaleId("body").into()),
    }
}

/// The engine would skip a body that is stale or the ground. Here that is an error, and then none is changed.
fn write<T: Row>(
    world: &World,
    call: &mut Call<'_, '_>,
    write: impl FnOnce(&mut engine::World, &[BodyId], &[T]) -> talux::Result<usize>,
) -> Result<()> {
    let (BodyIds(ids), Rows(items)) = (call.next("bodies")?, call.next("values")?);
    let mut world = world.lock(call.py)?;
    if ids.contains(&world.ground()) {
        return Err(Error::invalid("the ground cannot be changed"));
    }
    ids.iter().try_for_each(|&id| world.body(id).map(drop))?;
    write(&mut world, &ids, &items)?;
    Ok(())
}

fn drive(world: &World, call: &mut Call<'_, '_>) -> Result<()> {
    let (joints, Rows(values)): (Vec<_>, _) = (call.next("joints")?, call.next("values")?);
    let mut world = world.lock(call.py)?;
    joints.iter().try_for_each(|&id| world.joint(id).map(drop))?;
    match call.name {
        "set_motor_speeds" => world.write_motor_speeds(&joints, &values)?,
        _ => world.write_spring_targets(&joints, &values)?,
    };
    Ok(())
}
