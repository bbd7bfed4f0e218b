//! Particles and jelly. A dead particle's handle is harmless, and never misuse.

use talux::{Aabb, ParticleDef, ParticleId, ParticleMaterial, Pose, Position, Vec2, World};

use crate::args::{Out, Records, output};
use crate::geometry;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Field, Given, Value, each_option};
use crate::world::{done, read, tlx_world, write};

/// Flag. Read only. Whether it is alive. Setting a key of a dead particle does nothing.
pub const TLX_PARTICLE_EXISTS: u32 = 1000;
/// Where its centre is.
pub const TLX_PARTICLE_X: u32 = 1001;
/// See the one before.
pub const TLX_PARTICLE_Y: u32 = 1002;
/// Its velocity. Default: 0.
pub const TLX_PARTICLE_VELOCITY_X: u32 = 1003;
/// See the one before.
pub const TLX_PARTICLE_VELOCITY_Y: u32 = 1004;
/// Fixed at creation. In kg/m². Default: 1.
pub const TLX_PARTICLE_DENSITY: u32 = 1005;
/// Fixed at creation. From 0 for water to 1 for honey. Default: 0.
pub const TLX_PARTICLE_VISCOSITY: u32 = 1006;
/// Fixed at creation. How strongly the surface pulls itself into drops, from 0 to 1. Default: 0.
pub const TLX_PARTICLE_TENSION: u32 = 1007;
/// Fixed at creation. From 0 for a liquid to 1 for sand, which keeps a slope. Default: 0.
pub const TLX_PARTICLE_POWDER: u32 = 1008;
/// Fixed at creation. Coulomb's coefficient on shapes. Default: 0.
pub const TLX_PARTICLE_FRICTION: u32 = 1009;
/// Fixed at creation. The seconds that it has left. Default: infinity.
pub const TLX_PARTICLE_LIFETIME: u32 = 1010;
/// Fixed at creation. From 0.0001 to 1 for jelly, whose particles are tied by springs. Default: 0, which is a fluid.
pub const TLX_PARTICLE_STIFFNESS: u32 = 1011;
/// Bits. Fixed at creation. Any number of your own. No hash depends on it.
pub const TLX_PARTICLE_USER_DATA: u32 = 1012;
/// Read only. Its density times the square of the spacing.
pub const TLX_PARTICLE_MASS: u32 = 1013;
/// Read only. How much denser than at rest it is, as a share.
pub const TLX_PARTICLE_COMPRESSION: u32 = 1014;

fn field(material: &mut ParticleMaterial, key: u32) -> Outcome<&mut dyn Field> {
    Ok(match key {
        TLX_PARTICLE_DENSITY => &mut material.density,
        TLX_PARTICLE_VISCOSITY => &mut material.viscosity,
        TLX_PARTICLE_TENSION => &mut material.tension,
        TLX_PARTICLE_POWDER => &mut material.powder,
        TLX_PARTICLE_FRICTION => &mut material.friction,
        _ => return Err(Failure::key(key)),
    })
}

/// The particles that a list of options describes, and their stiffness if they are jelly.
unsafe fn read_def(options: *const f64, length: u32) -> Outcome<(ParticleDef, Option<f32>)> {
    let (mut def, mut material, mut velocity, mut stiffness) =
        (ParticleDef::water(), ParticleMaterial::default(), Vec2::ZERO, 0.0);
    each_option(options, length, |given| {
        match given.key {
            TLX_PARTICLE_VELOCITY_X => velocity.x = given.real()?,
            TLX_PARTICLE_VELOCITY_Y => velocity.y = given.real()?,
            TLX_PARTICLE_LIFETIME => def = given.limit()?.map_or(def, |seconds| def.lifetime(seconds)),
            TLX_PARTICLE_STIFFNESS => stiffness = given.real()?,
            TLX_PARTICLE_USER_DATA => def = def.user_data(given.bits()?),
            key => field(&mut material, key)?.set(given)?,
        }
        Ok(())
    })?;
    Ok((def.material(material).velocity(velocity), (stiffness != 0.0).then_some(stiffness)))
}

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    let particle = match (key, world.particle(ParticleId::from_bits(handle))) {
        (TLX_PARTICLE_EXISTS, particle) => return Ok(particle.is_some().into()),
        (_, particle) => particle.ok_or(Failure::Gone)?,
    };
    Ok(match key {
        TLX_PARTICLE_X => particle.position().x.into(),
        TLX_PARTICLE_Y => particle.position().y.into(),
        TLX_PARTICLE_VELOCITY_X => particle.velocity().x.into(),
        TLX_PARTICLE_VELOCITY_Y => particle.velocity().y.into(),
        TLX_PARTICLE_LIFETIME => particle.lifetime().unwrap_or(f32::INFINITY).into(),
        TLX_PARTICLE_STIFFNESS => particle.stiffness().unwrap_or(0.0).into(),
        TLX_PARTICLE_USER_DATA => Value::Bits(particle.user_data()),
        TLX_PARTICLE_MASS => particle.mass().into(),
        TLX_PARTICLE_COMPRESSION => particle.compression().into(),
        _ => field(&mut particle.material(), key)?.get(),
    })
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let id = ParticleId::from_bits(handle);
    let (position, velocity) =
        world.particle(id).map(|particle| (particle.position(), particle.velocity())).unwrap_or_default();
    done(match given.key {
        TLX_PARTICLE_X => world.set_particle_position(id, [given.double()?, position.y]),
        TLX_PARTICLE_Y => world.set_particle_position(id, [position.x, given.double()?]),
        TLX_PARTICLE_VELOCITY_X => world.set_particle_velocity(id, [given.real()?, velocity.y]),
        TLX_PARTICLE_VELOCITY_Y => world.set_particle_velocity(id, [velocity.x, given.real()?]),
        _ => return Err(given.unknown()),
    })
}

/// Adds a particle at (`x`, `y`) in `world`, and writes its handle to `*particle`, which may be NULL.
///
/// `options` has `length` items, with the TLX_PARTICLE_ keys other than the position and the stiffness.
///
/// Fails: UNKNOWN, RANGE, INVALID, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_particle_create(
    world: tlx_world,
    x: f64,
    y: f64,
    options: *const f64,
    length: u32,
    particle: *mut u64,
) -> tlx_status {
    write(world, |world| match read_def(options, length)? {
        (def, None) => Out::optional(particle, "particle")?.put(world.create_particle([x, y], def)?.to_bits()),
        (_, Some(_)) => Err(Failure::invalid("only a fill can be jelly")),
    })
}

/// Removes `particle` and its springs from `world`, if it is alive.
///
/// Fails: only as all do. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_particle_destroy(world: tlx_world, particle: u64) -> tlx_status {
    write(world, |world| done(world.destroy_particle(ParticleId::from_bits(particle))))
}

/// Fills `geometry`, of `geometry_length` items, at (`x`, `y`) and `angle` in `world` with particles on a square
/// lattice. Writes their number to `*count`, which may be NULL. They are the last ones of TLX_LIST_PARTICLES.
///
/// `options` has `length` items, with the TLX_PARTICLE_ keys other than the position. A stiffness makes it jelly.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_particles_fill(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    x: f64,
    y: f64,
    angle: f32,
    options: *const f64,
    length: u32,
    count: *mut u32,
) -> tlx_status {
    write(world, |world| {
        let (out, geometry) = (Out::optional(count, "count")?, geometry::read(geometry, geometry_length)?);
        let made = match read_def(options, length)? {
            (def, None) => world.fill_particles(geometry, Pose::new([x, y], angle), def)?,
            (def, Some(stiffness)) => world.fill_jelly(geometry, Pose::new([x, y], angle), def, stiffness)?,
        };
        out.put(made.len() as u32)
    })
}

/// Writes an x and a y of every particle in `world` to `positions`, and to `velocities` unless that is NULL, in the
/// order of TLX_LIST_PARTICLES, with `capacity` and `*total`.
///
/// Fails: only as all do. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_particles_pull(
    world: tlx_world,
    positions: *mut f64,
    velocities: *mut f32,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let out = Records::list(positions.cast::<Position>(), capacity, total)?;
        let room = output(velocities.cast::<Vec2>(), if velocities.is_null() { 0 } else { capacity }, "velocities")?;
        room.iter_mut().zip(world.particle_velocities()).for_each(|(place, &velocity)| place.write(velocity));
        out.fill_list(world.particle_positions().iter().copied())
    })
}

/// Writes the `particles` whose centres are in the box from (`min_x`, `min_y`) to (`max_x`, `max_y`) in `world`, with
/// `capacity` and `*total`.
///
/// Fails: RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_particles_in_box(
    world: tlx_world,
    min_x: f64,
    min_y: f64,
    max_x: f64,
    max_y: f64,
    particles: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let inside = world.particles_in(Aabb::new([min_x, min_y], [max_x, max_y]))?;
        Records::list(particles, capacity, total)?.fill_list(inside.map(|particle| particle.id().to_bits()))
    })
}

/// Removes the particles whose centres are in the box from (`min_x`, `min_y`) to (`max_x`, `max_y`) in `world`. Writes
/// their number to `*count`, which may be NULL.
///
/// Fails: RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_particles_destroy_in_box(
    world: tlx_world,
    min_x: f64,
    min_y: f64,
    max_x: f64,
    max_y: f64,
    count: *mut u32,
) -> tlx_status {
    let region = Aabb::new([min_x, min_y], [max_x, max_y]);
    write(world, |world| Out::optional(count, "count")?.put(world.destroy_particles_in(region)? as u32))
}
