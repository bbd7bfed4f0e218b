//! The world's caps on speed, and the bodies that have been set to go faster.
//!
//! A cap limits what forces, impulses and collisions bring a body to. A speed that is set is kept: it becomes that body's
//! own cap, which follows the speed down until the world's is the higher again.

use std::f32::consts::SQRT_2;

use super::Store;
use super::loads::Wrench;
use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::d2::math::{Vec2, max};

impl Store {
    /// A velocity within a body's caps, in the same direction.
    #[inline]
    pub(super) fn capped(&self, body: u32, Wrench { linear: [x, y], angular }: Wrench) -> (Vec2, f32) {
        let [speed, spin] = self.bodies.info[body as usize].own_caps;
        let (most, square) = (f64::from(max(self.settings.max_speed, speed)), x * x + y * y);
        let scale = if square > most * most { most / square.sqrt() } else { 1.0 };
        let spin = f64::from(max(self.settings.max_angular_speed, spin));
        (Vec2::new((x * scale) as f32, (y * scale) as f32), angular.clamp(-spin, spin) as f32)
    }

    /// Lets a body have the `wanted` velocity, as far as the greatest that is accepted.
    #[inline]
    pub(super) fn allow(&mut self, body: u32, wanted: Wrench) {
        let (caps, info) = (self.caps_for(wanted), &mut self.bodies.info[body as usize]);
        if caps != [0.0; 2] && info.can_move() {
            if info.own_caps == [0.0; 2] {
                self.bodies.speeders.push(body);
            }
            info.own_caps = caps;
        }
    }

    /// The speed and the spin of a velocity, each rounded up, or zero where the world's cap allows it.
    #[inline]
    fn caps_for(&self, Wrench { linear: [x, y], angular }: Wrench) -> [f32; 2] {
        let (cap, square) = (f64::from(self.settings.max_speed), x * x + y * y);
        let speed = if square > cap * cap { (square.sqrt() as f32).next_up() } else { 0.0 };
        let spin = if angular.abs() > self.settings.max_angular_speed.into() { angular.abs() as f32 } else { 0.0 };
        [speed.min(SQRT_2 * self.settings.speed_limit()), spin.min(MAX_SPEED)]
    }

    fn capped_velocity(&self, body: u32) -> (Vec2, f32) {
        let (linear, angular) = self.velocity(body);
        self.capped(body, Wrench::new(linear, angular))
    }

    /// Brings every velocity within its body's caps.
    pub fn cap_velocities(&mut self) {
        for row in 0..self.bodies.rows.awake {
            let (linear, angular) = self.capped_velocity(self.bodies.rows.slots[row]);
            let velocity = &mut self.bodies.rows.velocities[row];
            (velocity.linear, velocity.angular) = (linear.into(), angular);
        }
    }

    /// Leaves every body with the world's caps.
    pub fn forget_speeders(&mut self) {
        while let Some(body) = self.bodies.speeders.pop() {
            self.bodies.info[body as usize].own_caps = [0.0; 2];
        }
    }

    /// Takes the memory for [`sparing_speeders`](Self::sparing_speeders).
    pub fn reserve_sparing(&mut self) -> Result<()> {
        self.bodies.spared.reserve(self.bodies.speeders.len())
    }

    /// Runs `cap`, which applies the world's caps to every body, and then applies their own to those that have them.
    pub fn sparing_speeders<T>(&mut self, cap: impl FnOnce(&mut Self) -> T) -> T {
        let mut speeders = self.bodies.speeders.take();
        for &body in speeders.iter().rev() {
            let kept = self.capped_velocity(body);
            self.bodies.spared.push(kept);
        }
        let outcome = cap(self);
        speeders.retain(|&body| {
            let (linear, angular) = self.bodies.spared.pop().unwrap_or_default();
            let (needed, caps) =
                (self.caps_for(Wrench::new(linear, angular)), &mut self.bodies.info[body as usize].own_caps);
            *caps = [caps[0].min(needed[0]), caps[1].min(needed[1])];
            let is_speeding = *caps != [0.0; 2];
            if is_speeding {
                self.bodies.write_velocity(body, linear, angular);
            }
            is_speeding
        });
        self.bodies.speeders = speeders;
        outcome
    }
}
