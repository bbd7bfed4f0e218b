//! Explosions and wind.

use talux::{Aabb, Explosion, ExplosionOf, Wind};

use crate::status::{Outcome, tlx_status};
use crate::value::each_option;
use crate::world::{done, tlx_world, write};

/// The distance past the radius over which an explosion's impulse fades to nothing. Default: 0.
pub const TLX_EXPLOSION_FALLOFF: u32 = 600;
/// Bits. The categories of shape that feel an explosion. Default: all.
pub const TLX_EXPLOSION_MASK: u32 = 601;

/// The air's density in kg/m². Default: 0.01.
pub const TLX_WIND_DENSITY: u32 = 610;
/// The drag coefficient. Default: 1.
pub const TLX_WIND_DRAG: u32 = 611;
/// The lift coefficient. Default: 0.
pub const TLX_WIND_LIFT: u32 = 612;
/// Bits. The categories of shape that feel a wind. Default: all.
pub const TLX_WIND_MASK: u32 = 613;
/// Flag: it wakes the bodies that it pushes, in place of passing sleepers by. Default: 1.
pub const TLX_WIND_WAKES: u32 = 614;
/// The left of the box in which a shape's centre must be to feel it. Default: the edge of the world.
pub const TLX_WIND_MIN_X: u32 = 615;
/// The bottom of that box.
pub const TLX_WIND_MIN_Y: u32 = 616;
/// The right of that box.
pub const TLX_WIND_MAX_X: u32 = 617;
/// The top of that box.
pub const TLX_WIND_MAX_Y: u32 = 618;

/// Gives an explosion of either dimension a list of options.
pub(crate) unsafe fn read_explosion<P: Copy>(
    mut explosion: ExplosionOf<P>,
    options: *const f64,
    length: u32,
) -> Outcome<ExplosionOf<P>> {
    each_option(options, length, |given| {
        explosion = match given.key {
            TLX_EXPLOSION_FALLOFF => explosion.falloff(given.real()?),
            TLX_EXPLOSION_MASK => explosion.mask(given.bits()?),
            _ => return Err(given.unknown()),
        };
        Ok(())
    })?;
    Ok(explosion)
}

/// Pushes each shape in `world` that is within `radius` of (`x`, `y`) away, with `impulse` for each metre of the width
/// that it shows. `options` has `length` items, with TLX_EXPLOSION_ keys.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_explode(
    world: tlx_world,
    x: f64,
    y: f64,
    radius: f32,
    impulse: f32,
    options: *const f64,
    length: u32,
) -> tlx_status {
    let explosion = Explosion::new([x, y], radius, impulse);
    write(world, |world| done(world.explode(read_explosion(explosion, options, length)?)))
}

/// Adds the forces of air that moves at (`x`, `y`) to `world` for the next step, which is to last `dt` seconds.
/// `options` has `length` items, with TLX_WIND_ keys.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_apply_wind(
    world: tlx_world,
    x: f32,
    y: f32,
    dt: f32,
    options: *const f64,
    length: u32,
) -> tlx_status {
    write(world, |world| {
        let (mut wind, mut edges) =
            (Wind::new([x, y]), [-1.0, -1.0, 1.0, 1.0].map(|side| side * talux::limits::MAX_POSITION));
        each_option(options, length, |given| {
            wind = match given.key {
                TLX_WIND_DENSITY => wind.density(given.real()?),
                TLX_WIND_DRAG => wind.drag(given.real()?),
                TLX_WIND_LIFT => wind.lift(given.real()?),
                TLX_WIND_MASK => wind.mask(given.bits()?),
                TLX_WIND_WAKES => wind.wakes(given.flag()?),
                TLX_WIND_MIN_X..=TLX_WIND_MAX_Y => {
                    edges[(given.key - TLX_WIND_MIN_X) as usize] = given.double()?;
                    wind.region(Aabb::new([edges[0], edges[1]], [edges[2], edges[3]]))
                }
                _ => return Err(given.unknown()),
            };
            Ok(())
        })?;
        done(world.apply_wind(wind, dt))
    })
}
