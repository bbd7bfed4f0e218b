//! Bodies as particles see them, and how the two push each other.
//!
//! Particles go through a step before bodies do. Meanwhile each body near them has a stand-in that moves freely under
//! their pushes. The body then gets the sum of those pushes as a force in the solve, so
//! momentum is kept and its contacts and joints have the last word.
//!
//! A stand-in knows nothing of those. So it is held up by what held the body up in the last step, and what distance
//! remains between the two is closed gradually: it never jumps, so no particle ends up on its other side.

#![allow(unsafe_code, reason = "makes the views that the stand-ins are moved through")]

use std::array::from_fn;

use talux_kernels::ViewMut;
use talux_kernels::d2::body::Motion;
use talux_kernels::d2::particle::{Carrier, Demand};

use super::stand_in::{Mover, StandIn, Triple};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::sort::SortShort;
use crate::d2::geometry::Aabb;
use crate::d2::math::{Position, Rotation, Vec2, max, min};
use crate::d2::store::Store;
use crate::d2::store::particles::Immersed;
use crate::edit::wake::wake;

/// The time in which a stand-in closes the distance to its body, in seconds.
const CATCH_UP: f32 = 1.0 / 30.0;
/// For each this much support, in m/s², it takes as long again. A body that bears much more than its own weight has as
/// much more fluid to move, and a quick return would set that bouncing.
const HEAVY_BURDEN: f32 = 5.0;
/// A stand-in that is more spacings than this from its body, as after a crash, jumps to it.
const MAX_LAG: f32 = 8.0;

fn triple(motion: Motion) -> Triple {
    [motion.linear[0], motion.linear[1], motion.angular]
}

/// How far a motion takes any point within `reach` of the centre, at most.
fn travel([x, y, angle]: Triple, reach: f32) -> f32 {
    Vec2::new(x, y).length() + angle.abs() * reach
}

pub(super) struct Carriers {
    pub carriers: Buffer<Carrier>,
    /// For each carrier, its body's slot and the index of its [`StandIn`] or [`NONE`].
    owners: Buffer<[u32; 2]>,
    stand_ins: Buffer<StandIn>,
    /// The carrier of each body slot, or [`NONE`].
    of: Buffer<u32>,
    /// The seconds of this step that the particles have been through.
    pub elapsed: f32,
    /// The length of a substep. A carrier's velocity already has the acceleration of the coming one.
    h: f32,
    /// The most that any part of a velocity may be.
    speed_limit: f32,
}

impl Carriers {
    pub fn new(memory: &Memory) -> Self {
        let (carriers, owners, stand_ins) = (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        Self { carriers, owners, stand_ins, of: Buffer::new(memory), elapsed: 0.0, h: 0.0, speed_limit: 0.0 }
    }

    pub fn take_memory(&mut self, bodies: usize) -> Result<()> {
        self.carriers.reserve(bodies)?;
        self.owners.reserve(bodies)?;
        self.stand_ins.reserve(bodies)?;
        self.of.reserve(bodies)
    }

    /// Forgets the last step's carriers.
    pub fn clear(&mut self, store: &Store) -> Result<()> {
        while let Some([body, _]) = self.owners.pop() {
            self.of[body as usize] = NONE;
        }
        self.carriers.clear();
        self.stand_ins.clear();
        self.elapsed = 0.0;
        self.of.extend_to(store.bodies.info.len(), NONE)
    }

    /// Starts a step with the stand-ins that the last one left.
    pub fn begin(&mut self, store: &Store, dt: f32, h: f32) -> Result<()> {
        (self.h, self.speed_limit) = (h, store.settings.speed_limit());
        for &Immersed { body, lag, support } in store.particles.immersed.iter() {
            let Some(body) = store.bodies.slots.find(body.to_bits()) else { continue };
            if store.bodies.is_dynamic(body) && store.bodies.rows.is_awake(body) {
                let index = self.add(store, body)?;
                let (carrier, stand_in) = (&mut self.carriers[index], &mut self.stand_ins[index]);
                let load = travel(support, store.bodies.rows.extents[store.bodies.rows.row(body)].reach);
                let time = max(dt, CATCH_UP) * (1.0 + load / (HEAVY_BURDEN * store.settings.length_unit));
                carrier.slip = lag.map(|lag| -lag / time);
                carrier.velocity = from_fn(|axis| carrier.velocity[axis] + support[axis] * h);
                stand_in.acceleration = from_fn(|axis| stand_in.acceleration[axis] + support[axis]);
                stand_in.moved = lag;
                stand_in.place(carrier);
            }
        }
        Ok(())
    }

    /// The carrier of a body that is near a block.
    pub fn acquire(&mut self, store: &Store, body: u32) -> Result<u32> {
        let index = match self.of[body as usize] {
            NONE => self.add(store, body)?,
            index => index as usize,
        };
        if let Some(stand_in) = self.stand_ins.get_mut(self.owners[index][1] as usize) {
            stand_in.near = true;
        }
        Ok(index as u32)
    }

    fn add(&mut self, store: &Store, body: u32) -> Result<usize> {
        let index = self.carriers.len();
        self.carriers.reserve(index + 1)?;
        self.owners.reserve(index + 1)?;
        self.stand_ins.reserve(self.stand_ins.len() + 1)?;
        let (rows, pose) = (&store.bodies.rows, store.bodies.center_pose(body));
        let (row, awake, dynamic) = (rows.row(body), rows.is_awake(body), store.bodies.is_dynamic(body));
        let (frame, free, coarse) = (rows.frames[row], rows.mobility[row].free, rows.centers[row].map(|at| at as f32));
        let fine = from_fn(|axis| (rows.centers[row][axis] - f64::from(coarse[axis])) as f32);
        let mut carrier = Carrier {
            place: [coarse[0], coarse[1], fine[0], fine[1]],
            rotation: [frame.cos, frame.sin],
            dynamic,
            fixed: !dynamic && !awake,
            ..Carrier::default()
        };
        self.owners.push([body, if carrier.fixed { NONE } else { self.stand_ins.len() as u32 }]);
        if !carrier.fixed {
            let acceleration = if awake { triple(rows.accelerations[row]) } else { [0.0; 3] };
            let (velocity, time) = (triple(rows.velocities[row]), self.elapsed);
            carrier.velocity = from_fn(|axis| velocity[axis] + acceleration[axis] * (time + self.h));
            let stand_in = StandIn {
                body,
                carrier: index as u32,
                fine,
                rotation: pose.rotation,
                moved: from_fn(|axis| 0.5 * (velocity[axis] + carrier.velocity[axis]) * time),
                acceleration,
                mobility: [frame.inverse_mass * free[0], frame.inverse_mass * free[1], frame.inverse_inertia],
                demand: Demand::default(),
                gain: [0.0; 3],
                solved: [[0.0; 3]; 2],
                near: false,
            };
            stand_in.place(&mut carrier);
            self.stand_ins.push(stand_in);
        }
        self.carriers.push(carrier);
        self.of[body as usize] = index as u32;
        Ok(index)
    }

    /// For the next `duration`: how far any point of a body's stand-in can be from that point of the body, and how fast
    /// it can go.
    pub fn sweep(&self, store: &Store, body: u32, duration: f32) -> (f32, f32) {
        let (rows, row) = (&store.bodies.rows, store.bodies.rows.row(body));
        let owner = self.owners.get(self.of[body as usize] as usize);
        let reach = rows.extents[row].reach;
        match owner.and_then(|owner| self.stand_ins.get(owner[1] as usize)) {
            Some(stand_in) => {
                let carrier = &self.carriers[stand_in.carrier as usize];
                let gain = travel(stand_in.acceleration, reach) * duration;
                let speed = travel(carrier.velocity, reach) + travel(carrier.slip, reach) + gain;
                // However far it turns, no point moves by more than the body's width.
                let moved = [stand_in.moved[0], stand_in.moved[1], min(stand_in.moved[2].abs(), 2.0)];
                (travel(moved, reach) + speed * duration, speed)
            }
            None if row < rows.order.awake => {
                let time = self.elapsed + duration;
                let speed =
                    travel(triple(rows.velocities[row]), reach) + travel(triple(rows.accelerations[row]), reach) * time;
                (speed * time, speed)
            }
            None => (0.0, 0.0),
        }
    }

    /// The longest [`sweep`](Self::sweep) of a body that it could bring into `region`.
    pub fn longest_sweep(&self, store: &Store, region: Aabb, duration: f32) -> f32 {
        let rows = &store.bodies.rows;
        let bodies = rows.order.slots[..rows.order.awake]
            .iter()
            .copied()
            .chain(self.stand_ins.iter().map(|stand_in| stand_in.body));
        bodies.fold(0.0, |longest, body| {
            let (row, (sweep, _)) = (rows.row(body), self.sweep(store, body, duration));
            let around = Aabb::new(rows.centers[row], rows.centers[row]).inflated(rows.extents[row].reach + sweep);
            if around.overlaps(region) { max(longest, sweep) } else { longest }
        })
    }

    /// The carriers, and what moves them between the passes of a substep.
    pub fn mover(&mut self) -> Mover<'_> {
        let (len, owners) = (self.stand_ins.len(), &self.owners[..]);
        // SAFETY: obstacles, owners and stand-ins name only carriers and stand-ins that exist, and no kernel writes either.
        let (carriers, stand_ins) = unsafe { (ViewMut::new(&mut self.carriers), ViewMut::new(&mut self.stand_ins)) };
        Mover { carriers, stand_ins, len, owners, h: self.h, speed_limit: self.speed_limit }
    }

    pub fn body(&self, carrier: u32) -> u32 {
        self.owners[carrier as usize][0]
    }

    fn pushed(&self) -> impl Iterator<Item = u32> {
        self.stand_ins.iter().filter(|stand_in| stand_in.gain != [0.0; 3]).map(|stand_in| stand_in.body)
    }

    /// Wakes the bodies that particles pushed.
    pub fn wake(&self, store: &mut Store) -> Result<()> {
        store.events.reserve(store.bodies.asleep)?;
        let most = store.bodies.info.len().min(store.particles.immersed.len() + self.stand_ins.len());
        store.particles.immersed.reserve(most)?;
        self.pushed().for_each(|body| wake(store, body));
        Ok(())
    }

    /// Holds the timers of those bodies just short of sleep, so that they fall asleep only together with the particles.
    pub fn keep_awake(&self, store: &mut Store) {
        let (rows, almost) = (&mut store.bodies.rows, max(store.settings.time_to_sleep.next_down(), 0.0));
        for body in self.pushed() {
            let row = rows.row(body);
            rows.rest[row].time = min(rows.rest[row].time, almost);
        }
    }

    /// Adds the particles' pushes to the accelerations for the solve.
    pub fn push(&mut self, store: &mut Store, dt: f32) {
        let (rows, most) = (&mut store.bodies.rows, self.speed_limit);
        for stand_in in self.stand_ins.iter_mut() {
            let row = rows.row(stand_in.body);
            let own = triple(rows.accelerations[row]);
            let [x, y, angular] = from_fn(|axis| own[axis] + stand_in.gain[axis].clamp(-most, most) / dt);
            rows.accelerations[row] = Motion { linear: [x, y], angular, inverse_mass: 0.0 };
            stand_in.solved = [triple(rows.velocities[row]), [x, y, angular]];
        }
    }

    /// Takes the pushes back, and notes how each body fared against its stand-in.
    pub fn finish(&self, store: &mut Store, dt: f32) {
        // What sleeps in a pool elsewhere will need its entry when it wakes.
        let bodies = &store.bodies;
        store.particles.immersed.retain(|immersed| {
            bodies
                .slots
                .find(immersed.body.to_bits())
                .is_some_and(|body| self.of[body as usize] == NONE && bodies.is_dynamic(body))
        });
        for stand_in in self.stand_ins.iter() {
            let (body, carrier) = (stand_in.body, &self.carriers[stand_in.carrier as usize]);
            store.bodies.derive_acceleration(body, store.settings.gravity);
            if !(carrier.dynamic && stand_in.near) {
                continue;
            }
            let (rows, pose, [x, y, fine_x, fine_y]) =
                (&store.bodies.rows, store.bodies.center_pose(body), carrier.place);
            let offset = Position::new(x.into(), y.into()) + Vec2::new(fine_x, fine_y) - pose.position;
            let turn = pose.rotation.inverse() * Rotation { cos: carrier.rotation[0], sin: carrier.rotation[1] };
            let lag = [offset.x, offset.y, turn.angle()];
            let close = travel(lag, rows.extents[rows.row(body)].reach) < MAX_LAG * store.particles.settings.spacing;
            // Only what answers the load is likely to last. A crash is not repeated.
            let ([before, load], after) = (stand_in.solved, triple(rows.velocities[rows.row(body)]));
            let support = from_fn(|axis| {
                let reaction = (after[axis] - before[axis]) / dt - load[axis];
                min(max(reaction, min(-load[axis], 0.0)), max(-load[axis], 0.0))
            });
            let (body, lag) = (store.bodies.id(body), if close { lag } else { [0.0; 3] });
            store.particles.immersed.push(Immersed { body, lag, support });
        }
        store.particles.immersed.sort_short_by_key(|immersed| immersed.body.slot());
    }
}
