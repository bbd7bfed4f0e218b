//! Bodies, one at a time.

use talux::{BodyDef, BodyId, BodyType, Position, Vec2, World};

use crate::args::{Out, index_of};
use crate::pose_format::check_position;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Given, Value, each_option};
use crate::world::{done, read, tlx_world, write, write_any};

/// Moved by nothing.
pub const TLX_STATIC: u32 = 0;
/// Moved by its velocity alone. It pushes dynamic bodies, and nothing pushes it.
pub const TLX_KINEMATIC: u32 = 1;
/// Moved by gravity, forces, contacts and joints.
pub const TLX_DYNAMIC: u32 = 2;

pub(crate) static TYPES: [BodyType; 3] = [BodyType::Static, BodyType::Kinematic, BodyType::Dynamic];

/// Flag. Read only. Whether the handle names a body. Asking is never misuse.
pub const TLX_BODY_EXISTS: u32 = 300;
/// TLX_STATIC, TLX_KINEMATIC or TLX_DYNAMIC, which is the default.
pub const TLX_BODY_TYPE: u32 = 301;
/// Where its origin is. Setting it, or the next two, teleports the body.
pub const TLX_BODY_X: u32 = 302;
/// Where its origin is.
pub const TLX_BODY_Y: u32 = 303;
/// 2D only. How it is turned. It is read from -π to π.
pub const TLX_BODY_ANGLE: u32 = 304;
/// Of its centre of mass.
pub const TLX_BODY_VELOCITY_X: u32 = 305;
/// Of its centre of mass.
pub const TLX_BODY_VELOCITY_Y: u32 = 306;
/// 2D only. In rad/s.
pub const TLX_BODY_ANGULAR_VELOCITY: u32 = 307;
/// Flag: a step moves it. Setting it wakes its island or puts that to sleep. Default: 1.
pub const TLX_BODY_AWAKE: u32 = 308;
/// Flag: it moves, collides and answers queries, and its joints act. Default: 1.
pub const TLX_BODY_ENABLED: u32 = 309;
/// Flag: it is swept against moving bodies too. Every fast body is swept against static ones. Default: 0.
pub const TLX_BODY_BULLET: u32 = 310;
/// Flag: it may fall asleep. Default: 1.
pub const TLX_BODY_CAN_SLEEP: u32 = 311;
/// It may sleep while no point of it is faster than this. Default: 0.05 m/s.
pub const TLX_BODY_SLEEP_SPEED: u32 = 312;
/// Flag: it cannot move along the world's x axis. Default: 0.
pub const TLX_BODY_LOCK_X: u32 = 313;
/// Flag: it cannot move along the world's y axis. Default: 0.
pub const TLX_BODY_LOCK_Y: u32 = 314;
/// Flag: it cannot turn. Default: 0.
pub const TLX_BODY_FIXED_ROTATION: u32 = 315;
/// 2D only. From -128 to 127. In a contact between dynamic bodies, one of higher dominance is not pushed. Default: 0.
pub const TLX_BODY_DOMINANCE: u32 = 316;
/// The rate at which its velocity decays, per second. Default: 0.
pub const TLX_BODY_LINEAR_DAMPING: u32 = 317;
/// The rate at which its angular velocity decays, per second. Default: 0.
pub const TLX_BODY_ANGULAR_DAMPING: u32 = 318;
/// Multiplies gravity for it. Default: 1.
pub const TLX_BODY_GRAVITY_SCALE: u32 = 319;
/// Bits. Any number of your own. No hash depends on it.
pub const TLX_BODY_USER_DATA: u32 = 320;
/// Read only. Its mass, or 0 unless it is dynamic.
pub const TLX_BODY_MASS: u32 = 321;
/// 2D only. Read only. Its rotational inertia about its centre of mass.
pub const TLX_BODY_INERTIA: u32 = 322;
/// Read only. Its centre of mass, in its own frame.
pub const TLX_BODY_LOCAL_CENTER_X: u32 = 323;
/// Read only. Its centre of mass, in its own frame.
pub const TLX_BODY_LOCAL_CENTER_Y: u32 = 324;
/// Read only. Its centre of mass, in the world.
pub const TLX_BODY_CENTER_X: u32 = 325;
/// Read only. Its centre of mass, in the world.
pub const TLX_BODY_CENTER_Y: u32 = 326;
/// Flag. Read only. Whether its mass comes from `tlx_body_set_mass` in place of its shapes.
pub const TLX_BODY_MASS_OVERRIDDEN: u32 = 327;
/// Read only. The sum of the forces for the next step.
pub const TLX_BODY_FORCE_X: u32 = 328;
/// Read only. The sum of the forces for the next step.
pub const TLX_BODY_FORCE_Y: u32 = 329;
/// 2D only. Read only. The sum of the torques for the next step.
pub const TLX_BODY_TORQUE: u32 = 330;

/// Gives a `BodyDef` an option that both dimensions have, or else does `$other`.
macro_rules! take_common {
    ($def:ident, $given:ident, $other:expr) => {
        match $given.key {
            TLX_BODY_TYPE => {}
            TLX_BODY_AWAKE => $def = $def.asleep(!$given.flag()?),
            TLX_BODY_ENABLED => $def = $def.enabled($given.flag()?),
            TLX_BODY_BULLET => $def = $def.bullet($given.flag()?),
            TLX_BODY_CAN_SLEEP => $def = $def.can_sleep($given.flag()?),
            TLX_BODY_SLEEP_SPEED => $def = $def.sleep_speed($given.real()?),
            TLX_BODY_LOCK_X => $def = $def.lock_x($given.flag()?),
            TLX_BODY_LOCK_Y => $def = $def.lock_y($given.flag()?),
            TLX_BODY_FIXED_ROTATION => $def = $def.fixed_rotation($given.flag()?),
            TLX_BODY_LINEAR_DAMPING => $def = $def.linear_damping($given.real()?),
            TLX_BODY_ANGULAR_DAMPING => $def = $def.angular_damping($given.real()?),
            TLX_BODY_GRAVITY_SCALE => $def = $def.gravity_scale($given.real()?),
            TLX_BODY_USER_DATA => $def = $def.user_data($given.bits()?),
            _ => $other,
        }
    };
}

/// The value of a key that both dimensions have, or else `$other`.
macro_rules! get_common {
    ($body:ident, $key:ident, $other:expr) => {
        match $key {
            TLX_BODY_TYPE => index_of(&TYPES, $body.body_type()).into(),
            TLX_BODY_X => $body.position().x.into(),
            TLX_BODY_Y => $body.position().y.into(),
            TLX_BODY_VELOCITY_X => $body.velocity().x.into(),
            TLX_BODY_VELOCITY_Y => $body.velocity().y.into(),
            TLX_BODY_AWAKE => $body.is_awake().into(),
            TLX_BODY_ENABLED => $body.is_enabled().into(),
            TLX_BODY_BULLET => $body.is_bullet().into(),
            TLX_BODY_CAN_SLEEP => $body.can_sleep().into(),
            TLX_BODY_SLEEP_SPEED => $body.sleep_speed().into(),
            TLX_BODY_LOCK_X => $body.is_x_locked().into(),
            TLX_BODY_LOCK_Y => $body.is_y_locked().into(),
            TLX_BODY_FIXED_ROTATION => $body.is_rotation_fixed().into(),
            TLX_BODY_LINEAR_DAMPING => $body.linear_damping().into(),
            TLX_BODY_ANGULAR_DAMPING => $body.angular_damping().into(),
            TLX_BODY_GRAVITY_SCALE => $body.gravity_scale().into(),
            TLX_BODY_USER_DATA => Value::Bits($body.user_data()),
            TLX_BODY_MASS => $body.mass_data().mass.into(),
            TLX_BODY_LOCAL_CENTER_X => $body.mass_data().center.x.into(),
            TLX_BODY_LOCAL_CENTER_Y => $body.mass_data().center.y.into(),
            TLX_BODY_CENTER_X => $body.center_of_mass().x.into(),
            TLX_BODY_CENTER_Y => $body.center_of_mass().y.into(),
            TLX_BODY_MASS_OVERRIDDEN => $body.is_mass_overridden().into(),
            TLX_BODY_FORCE_X => $body.force().x.into(),
            TLX_BODY_FORCE_Y => $body.force().y.into(),
            _ => $other,
        }
    };
}

/// Sets a key that both dimensions set alike, or else does `$other`.
macro_rules! set_common {
    ($body:ident, $given:ident, $other:expr) => {
        match $given.key {
            TLX_BODY_TYPE => $body.set_body_type($given.choice(&TYPES, "type of $body")?),
            TLX_BODY_AWAKE if $given.flag()? => $body.wake(),
            TLX_BODY_AWAKE => $body.sleep(),
            TLX_BODY_ENABLED => $body.set_enabled($given.flag()?),
            TLX_BODY_BULLET => $body.set_bullet($given.flag()?),
            TLX_BODY_CAN_SLEEP => $body.set_can_sleep($given.flag()?),
            TLX_BODY_SLEEP_SPEED => $body.set_sleep_speed($given.real()?),
            TLX_BODY_LOCK_X => $body.set_lock_x($given.flag()?),
            TLX_BODY_LOCK_Y => $body.set_lock_y($given.flag()?),
            TLX_BODY_FIXED_ROTATION => $body.set_fixed_rotation($given.flag()?),
            TLX_BODY_LINEAR_DAMPING => $body.set_linear_damping($given.real()?),
            TLX_BODY_ANGULAR_DAMPING => $body.set_angular_damping($given.real()?),
            TLX_BODY_GRAVITY_SCALE => $body.set_gravity_scale($given.real()?),
            TLX_BODY_USER_DATA => $body.set_user_data($given.bits()?),
            _ => $other,
        }
    };
}
pub(crate) use {get_common, set_common, take_common};

/// The type of body among a list of options.
pub(crate) unsafe fn read_type(options: *const f64, length: u32) -> Outcome<BodyType> {
    let mut kind = BodyType::Dynamic;
    each_option(options, length, |given| {
        if given.key == TLX_BODY_TYPE {
            kind = given.choice(&TYPES, "type of body")?;
        }
        Ok(())
    })?;
    Ok(kind)
}

/// The body that a list of options describes.
pub(crate) unsafe fn read_def(options: *const f64, length: u32) -> Outcome<BodyDef> {
    let (mut def, mut position, mut velocity) =
        (BodyDef::new(read_type(options, length)?), Position::ORIGIN, Vec2::ZERO);
    each_option(options, length, |given| {
        take_common!(
            def,
            given,
            match given.key {
                TLX_BODY_X => position.x = given.double()?,
                TLX_BODY_Y => position.y = given.double()?,
                TLX_BODY_ANGLE => def = def.rotation(given.real()?),
                TLX_BODY_VELOCITY_X => velocity.x = given.real()?,
                TLX_BODY_VELOCITY_Y => velocity.y = given.real()?,
                TLX_BODY_ANGULAR_VELOCITY => def = def.angular_velocity(given.real()?),
                TLX_BODY_DOMINANCE => def = def.dominance(given.whole()?),
                _ => return Err(given.unknown()),
            }
        );
        Ok(())
    })?;
    Ok(def.position(position).velocity(velocity))
}

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    if key == TLX_BODY_EXISTS {
        return Ok(world.contains_body(BodyId::from_bits(handle)).into());
    }
    let body = world.body(BodyId::from_bits(handle))?;
    Ok(get_common!(
        body,
        key,
        match key {
            TLX_BODY_ANGLE => body.angle().into(),
            TLX_BODY_ANGULAR_VELOCITY => body.angular_velocity().into(),
            TLX_BODY_DOMINANCE => body.dominance().into(),
            TLX_BODY_INERTIA => body.mass_data().inertia.into(),
            TLX_BODY_TORQUE => body.torque().into(),
            _ => return Err(Failure::key(key)),
        }
    ))
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut body = world.body_mut(BodyId::from_bits(handle))?;
    let (position, velocity) = (body.get().position(), body.get().velocity());
    done(set_common!(
        body,
        given,
        match given.key {
            TLX_BODY_X => body.set_position([given.double()?, position.y]),
            TLX_BODY_Y => body.set_position([position.x, given.double()?]),
            TLX_BODY_ANGLE => body.set_rotation(given.real()?),
            TLX_BODY_VELOCITY_X => body.set_velocity([given.real()?, velocity.y]),
            TLX_BODY_VELOCITY_Y => body.set_velocity([velocity.x, given.real()?]),
            TLX_BODY_ANGULAR_VELOCITY => body.set_angular_velocity(given.real()?),
            TLX_BODY_DOMINANCE => body.set_dominance(given.whole()?),
            _ => return Err(given.unknown()),
        }
    ))
}

/// Adds a body with no shapes to `world`, and writes its handle to `*body`. `options` has `length` items, with
/// TLX_BODY_ keys.
///
/// Fails: UNKNOWN, RANGE, INVALID, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_create(
    world: tlx_world,
    options: *const f64,
    length: u32,
    body: *mut u64,
) -> tlx_status {
    write(world, |world| Out::new(body, "body")?.put(world.create_body(read_def(options, length)?)?.to_bits()))
}

/// Removes `body` from `world` with its shapes, contacts and joints, and wakes what it held up.
///
/// Fails: STALE, and INVALID for the ground. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_destroy(world: tlx_world, body: u64) -> tlx_status {
    write_any!(world, |world| done(world.destroy_body(BodyId::from_bits(body))))
}

/// Writes the velocity of the point of `body` that is at (`x`, `y`) in `world` to `velocity[2]`.
///
/// Fails: STALE, RANGE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_velocity_at(
    world: tlx_world,
    body: u64,
    x: f64,
    y: f64,
    velocity: *mut f32,
) -> tlx_status {
    read(world, |world| {
        let (out, body) = (Out::<[f32; 2]>::new(velocity.cast(), "velocity")?, world.body(BodyId::from_bits(body))?);
        out.put(body.velocity_at(check_position(Position::new(x, y))?).into())
    })
}
