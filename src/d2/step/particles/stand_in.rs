//! A body's stand-in among the particles, and how a substep moves it.

#![allow(unsafe_code, reason = "moves the stand-ins in stages that have one block")]

use std::array::from_fn;

use talux_kernels::ViewMut;
use talux_kernels::d2::particle::{Carrier, Demand, Obstacle};

use crate::d2::math::Rotation;

/// Along x, along y, and counter-clockwise.
pub(super) type Triple = [f32; 3];

/// What the kernels do not need of a stand-in whose body can move.
#[derive(Clone, Copy)]
pub(super) struct StandIn {
    pub body: u32,
    pub carrier: u32,
    /// The body's pose when the step began, with a fine part of its position as in [`Carrier::place`].
    pub fine: [f32; 2],
    pub rotation: Rotation,
    /// From there.
    pub moved: Triple,
    /// From all but particles.
    pub acceleration: Triple,
    /// The change of each velocity for a unit impulse.
    pub mobility: Triple,
    /// From particles, in this substep.
    pub demand: Demand,
    /// The velocity that particles have given it in this step.
    pub gain: Triple,
    /// The body's velocity before the solve, and its acceleration in it.
    pub solved: [Triple; 2],
    /// Whether any block has been near it in this step.
    pub near: bool,
}

impl StandIn {
    pub fn place(&self, carrier: &mut Carrier) {
        let Rotation { cos, sin } = self.rotation * Rotation::from_angle(self.moved[2]);
        carrier.rotation = [cos, sin];
        (carrier.place[2], carrier.place[3]) = (self.fine[0] + self.moved[0], self.fine[1] + self.moved[1]);
    }
}

/// Moves the stand-ins, in stages of their own.
pub(super) struct Mover<'a> {
    pub carriers: ViewMut<'a, Carrier>,
    pub stand_ins: ViewMut<'a, StandIn>,
    pub owners: &'a [[u32; 2]],
    pub len: usize,
    pub h: f32,
    pub speed_limit: f32,
}

impl<'a> Mover<'a> {
    pub fn is_idle(&self) -> bool {
        self.len == 0
    }

    /// # Safety
    /// Nothing else may touch either until the borrows end.
    unsafe fn all(&self) -> (&'a mut [StandIn], &'a mut [Carrier]) {
        // SAFETY: promised by the caller. Each carrier has an owner.
        unsafe { (self.stand_ins.slice_mut(0..self.len), self.carriers.slice_mut(0..self.owners.len())) }
    }

    fn limited(&self, velocity: Triple) -> Triple {
        velocity.map(|speed| speed.clamp(-self.speed_limit, self.speed_limit))
    }

    /// Adds up what the particles ask of each body, in the order of their blocks, and answers it.
    ///
    /// # Safety
    /// No other thread may touch the carriers or the stand-ins meanwhile.
    pub unsafe fn kick<'o>(&self, obstacles: impl Iterator<Item = &'o Obstacle>) {
        // SAFETY: promised by the caller.
        let (stand_ins, carriers) = unsafe { self.all() };
        for obstacle in obstacles {
            let sum = &mut stand_ins[self.owners[obstacle.carrier as usize][1] as usize].demand;
            sum.impulse = from_fn(|index| sum.impulse[index] + obstacle.demand.impulse[index]);
            sum.added_mass = from_fn(|index| sum.added_mass[index] + obstacle.demand.added_mass[index]);
        }
        for stand_in in stand_ins {
            let (carrier, demand) = (&mut carriers[stand_in.carrier as usize], std::mem::take(&mut stand_in.demand));
            carrier.kick =
                if demand.impulse == [0.0; 3] { [0.0; 3] } else { self.limited(answer(&demand, stand_in.mobility)) };
            carrier.velocity = from_fn(|axis| carrier.velocity[axis] + carrier.kick[axis]);
            stand_in.gain = from_fn(|axis| stand_in.gain[axis] + carrier.kick[axis]);
        }
    }

    /// Moves the stand-ins through this substep, and accelerates them for the next.
    ///
    /// # Safety
    /// No other thread may touch the carriers or the stand-ins meanwhile.
    pub unsafe fn advance(&self) {
        // SAFETY: promised by the caller.
        let (stand_ins, carriers) = unsafe { self.all() };
        for stand_in in stand_ins {
            let (carrier, h) = (&mut carriers[stand_in.carrier as usize], self.h);
            stand_in.moved = from_fn(|axis| stand_in.moved[axis] + (carrier.velocity[axis] + carrier.slip[axis]) * h);
            stand_in.place(carrier);
            let velocity: Triple = from_fn(|axis| carrier.velocity[axis] + stand_in.acceleration[axis] * h);
            carrier.velocity = self.limited(velocity);
        }
    }
}

/// The kick `v` for which `(mass + added mass) v = impulse`, by elimination. A locked axis has no mobility.
fn answer(demand: &Demand, mobility: Triple) -> Triple {
    /// The added mass is a rounded sum, and may be a little less than semidefinite. This much more mends that.
    const PADDING: f64 = 1.0 + 1e-5;
    let ([xx, yy, aa, xy, ya, ax], [x, y, a]) = (demand.added_mass.map(f64::from), demand.impulse.map(f64::from));
    let pivot = |axis: usize, added: f64| f64::from(mobility[axis]) / (1.0 + f64::from(mobility[axis]) * added);
    let first = pivot(0, PADDING * xx);
    let (ya, y, a) = (ya - xy * ax * first, y - xy * x * first, a - ax * x * first);
    let second = pivot(1, PADDING * yy - xy * xy * first);
    let spin = (a - ya * y * second) * pivot(2, PADDING * aa - ax * ax * first - ya * ya * second);
    let along_y = (y - ya * spin) * second;
    [(x - xy * along_y - ax * spin) * first, along_y, spin].map(|speed| speed as f32)
}
