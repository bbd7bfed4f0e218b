//! The world's caps on speed, and the bodies that have been set to go faster.
//!
//! A cap limits what forces, impulses and collisions bring a body to. A speed that is set is kept: it becomes that body's
//! own cap, which follows the speed down until the world's is the higher again.

use std::f32::consts::SQRT_2;

use super::bodies::Bodies;
use super::wrench::Wrench;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::d2::def::Settings;
use crate::d2::math::{Vec2, max};

/// A velocity within a body's caps, in the same direction.
#[inline]
pub(crate) fn capped(
    bodies: &Bodies,
    settings: &Settings,
    body: u32,
    Wrench { linear: [x, y], angular }: Wrench,
) -> (Vec2, f32) {
    let [speed, spin] = bodies.info[body as usize].own_caps;
    let (most, square) = (f64::from(max(settings.max_speed, speed)), x * x + y * y);
    let scale = if square > most * most { most / square.sqrt() } else { 1.0 };
    let spin = f64::from(max(settings.max_angular_speed, spin));
    (Vec2::new((x * scale) as f32, (y * scale) as f32), angular.clamp(-spin, spin) as f32)
}

/// Lets a body have the `wanted` velocity, as far as the greatest that is accepted.
#[inline]
pub(crate) fn allow(bodies: &mut Bodies, settings: &Settings, body: u32, wanted: Wrench) {
    let (caps, info) = (caps_for(settings, wanted), &mut bodies.info[body as usize]);
    if caps != [0.0; 2] && info.can_move() {
        if info.own_caps == [0.0; 2] {
            bodies.speeders.push(body);
        }
        info.own_caps = caps;
    }
}

/// The speed and the spin of a velocity, each rounded up, or zero where the world's cap allows it.
#[inline]
fn caps_for(settings: &Settings, Wrench { linear: [x, y], angular }: Wrench) -> [f32; 2] {
    let (cap, square) = (f64::from(settings.max_speed), x * x + y * y);
    let speed = if square > cap * cap { (square.sqrt() as f32).next_up() } else { 0.0 };
    let spin = if angular.abs() > settings.max_angular_speed.into() { angular.abs() as f32 } else { 0.0 };
    [speed.min(SQRT_2 * settings.speed_limit()), spin.min(MAX_SPEED)]
}

fn capped_velocity(bodies: &Bodies, settings: &Settings, body: u32) -> (Vec2, f32) {
    let (linear, angular) = bodies.velocity(body);
    capped(bodies, settings, body, Wrench::new(linear, angular))
}

/// Brings every velocity within its body's caps.
pub(crate) fn cap_velocities(bodies: &mut Bodies, settings: &Settings) {
    for row in 0..bodies.rows.order.awake {
        let (linear, angular) = capped_velocity(bodies, settings, bodies.rows.order.slots[row]);
        let velocity = &mut bodies.rows.velocities[row];
        (velocity.linear, velocity.angular) = (linear.into(), angular);
    }
}

/// Leaves every body with the world's caps.
pub(crate) fn forget_speeders(bodies: &mut Bodies) {
    while let Some(body) = bodies.speeders.pop() {
        bodies.info[body as usize].own_caps = [0.0; 2];
    }
}

/// Takes the memory for [`sparing_speeders`](sparing_speeders).
pub(crate) fn reserve_sparing(bodies: &mut Bodies) -> Result<()> {
    bodies.spared.reserve(bodies.speeders.len())
}

/// Runs `cap`, which applies the world's caps to every body, and then applies their own to those that have them.
pub(crate) fn sparing_speeders<T>(bodies: &mut Bodies, settings: &Settings, cap: impl FnOnce(&mut Bodies) -> T) -> T {
    for index in (0..bodies.speeders.len()).rev() {
        let kept = capped_velocity(bodies, settings, bodies.speeders[index]);
        bodies.spared.push(kept);
    }
    let outcome = cap(bodies);
    if bodies.speeders.is_empty() {
        return outcome;
    }
    let mut speeders = bodies.speeders.take();
    speeders.retain(|&body| {
        let (linear, angular) = bodies.spared.pop().unwrap_or_default();
        let (needed, caps) =
            (caps_for(settings, Wrench::new(linear, angular)), &mut bodies.info[body as usize].own_caps);
        *caps = [caps[0].min(needed[0]), caps[1].min(needed[1])];
        let is_speeding = *caps != [0.0; 2];
        if is_speeding {
            bodies.write_velocity(body, linear, angular);
        }
        is_speeding
    });
    bodies.speeders = speeders;
    outcome
}
