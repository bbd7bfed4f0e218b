//! Water, particles and wind, which only two dimensions have.

use talux::{Aabb, BodyId, Geometry, ParticleDef, Pose, Position, Vec2, WaterDef, WaterId, Wind};

use super::World;
use crate::argument::{Bits, arguments};
use crate::call::{Call, methods, take, unknown};
use crate::error::Result;
use crate::options::configure;
use crate::value::Value;

arguments! {
    Aabb => |object| <[Position; 2]>::read(object).map(|[lower, upper]| Self::new(lower, upper));
}

pub(super) fn get_world(world: &talux::World, name: &str) -> Result<Value> {
    Ok(match name {
        "waters" => world.waters().map(|water| water.id()).collect(),
        "particle_spacing" => world.particle_settings().spacing.into(),
        "particle_positions" => Value::rows(world.particle_positions().iter().copied()),
        "particle_velocities" => Value::rows(world.particle_velocities().iter().copied()),
        _ => return Err(unknown(name)),
    })
}

pub(super) fn call_world(world: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    let py = call.py;
    Ok(match call.name {
        "create_water" => {
            let def = WaterDef::new(call.next("region")?);
            let options = &mut call.options;
            let def = options.apply(def, "mask", |def, Bits(bits)| def.mask(bits))?;
            let def =
                configure!(def, options, { density: f32, drag: f32, angular_drag: f32, flow: Vec2, user_data: u64 });
            options.finish()?;
            world.lock(py)?.create_water(def)?.into()
        }
        "apply_wind" => {
            take!(call: velocity: Vec2, dt: f32);
            let options = &mut call.options;
            let wind = options.apply(Wind::new(velocity), "mask", |wind, Bits(bits)| wind.mask(bits))?;
            let wind = configure!(wind, options, { density: f32, drag: f32, lift: f32, region: Aabb, wakes: bool });
            options.finish()?;
            world.lock(py)?.apply_wind(wind, dt)?.into()
        }
        "set_particle_spacing" => {
            take!(call: spacing: f32);
            let mut world = world.lock(py)?;
            let settings = world.particle_settings().spacing(spacing);
            world.set_particle_settings(settings)?.into()
        }
        "fill_particles" => fill_particles(world, call)?.into(),
        "destroy_particles" => {
            take!(call: region: Aabb);
            world.lock(py)?.destroy_particles_in(region)?.into()
        }
        name => return Err(unknown(name)),
    })
}

fn fill_particles(world: &World, call: &mut Call<'_, '_>) -> Result<usize> {
    take!(call: geometry: Geometry, pose: Pose);
    let options = &mut call.options;
    let stiffness = options.take("stiffness")?;
    let def = configure!(ParticleDef::water(), options, {
        density: f32,
        viscosity: f32,
        tension: f32,
        powder: f32,
        friction: f32,
        velocity: Vec2,
        lifetime: f32,
    });
    options.finish()?;
    world.detached(call.py, |world| {
        let ids = match stiffness {
            Some(stiffness) => world.fill_jelly(geometry, pose, def, stiffness)?,
            None => world.fill_particles(geometry, pose, def)?,
        };
        Ok(ids.len())
    })
}

/// Reads a property of a volume of water, the one noun that is this dimension's own.
pub(super) fn get(world: &talux::World, _noun: &str, id: u64, name: &str) -> Result<Value> {
    let id = WaterId::from_bits(id);
    if name == "exists" {
        return Ok(world.contains_water(id).into());
    }
    let water = world.water(id)?;
    Ok(match name {
        "region" => Value::rows([water.region().min, water.region().max]),
        "surface" => water.surface().into(),
        "density" => water.density().into(),
        "drag" => water.drag().into(),
        "angular_drag" => water.angular_drag().into(),
        "flow" => water.flow().into(),
        "user_data" => water.user_data().into(),
        _ => return Err(unknown(name)),
    })
}

pub(super) fn call(world: &World, _noun: &str, id: u64, call: &mut Call<'_, '_>) -> Result<Value> {
    let id = WaterId::from_bits(id);
    methods!(call on world.water_mut(id) {
        set_region(region: Aabb);
        set_surface(surface: f64);
        set_density(density: f32);
        set_drag(drag: f32);
        set_angular_drag(angular_drag: f32);
        set_flow(flow: Vec2);
        set_user_data(user_data: u64);
    });
    match call.name {
        "destroy" => Ok(world.lock(call.py)?.destroy_water(id)?.into()),
        "submerged_area" => {
            take!(call: body: BodyId);
            Ok(world.lock(call.py)?.water(id)?.submerged_area(body)?.into())
        }
        name => Err(unknown(name)),
    }
}
