//! Ballast: extra inertia, without weight, for a body that stands still under a far heavier one.
//!
//! The sweeps hold a load only as well as the mass of what carries it allows. While a body stands still its inertia
//! changes nothing that can be seen, so it is given as much as its load needs, and the sweeps meet no great ratio of
//! masses. That costs next to nothing, in a pile of any size. A body loses its ballast as soon as it moves.

use talux_kernels::d2::body::Motion;

use super::AssemblyScope;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::math::{Vec2, max, min};

/// A body is given the mass to which its load would give this acceleration, in m/s². Its contacts then sag by a millimetre.
const ACCELERATION: f32 = 50.0;
/// But at most this share of its heaviest neighbour's, so that a pile of like bodies has none.
const SHARE: f32 = 0.8;
/// A body stands still if no point of it is faster than this, in m/s.
const STILL: f32 = 0.5;
/// Steps from one weighing of a body's load to the next.
const INTERVAL: u64 = 4;
/// Less than this many times its own mass is not worth the upkeep.
const LEAST: f32 = 1.5;

/// What a body's columns held before its ballast was put in.
#[derive(Clone, Copy)]
struct Original {
    row: u32,
    inverses: [f32; 2],
    acceleration: Motion,
}

pub(in crate::d2::step) struct Ballast {
    originals: Buffer<Original>,
}

impl Ballast {
    pub fn new(memory: &Memory) -> Self {
        Self { originals: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, bodies: usize) -> Result<()> {
        self.originals.reserve(bodies)
    }

    /// Puts the ballast into the columns, for the solve.
    pub fn apply(&mut self, store: &mut AssemblyScope<'_>) {
        for index in 0..store.bodies.ballasted.len() {
            let body = store.bodies.ballasted[index];
            if !store.bodies.rows.is_awake(body)
                || store.bodies.info[body as usize].refined > 0
                || !can_take(store, body)
            {
                continue;
            }
            let (share, rows) = (1.0 / store.bodies.info[body as usize].ballast, &mut store.bodies.rows);
            let row = rows.row(body);
            let (frame, acceleration) = (&mut rows.frames[row], rows.accelerations[row]);
            self.originals.push(Original {
                row: row as u32,
                inverses: [frame.inverse_mass, frame.inverse_inertia],
                acceleration,
            });
            (frame.inverse_mass, frame.inverse_inertia) = (share * frame.inverse_mass, share * frame.inverse_inertia);
            rows.velocities[row].inverse_mass = frame.inverse_mass;
            let (linear, angular) = (acceleration.linear.map(|part| share * part), share * acceleration.angular);
            rows.accelerations[row] = Motion { linear, angular, ..acceleration };
        }
    }

    pub fn remove(&mut self, store: &mut AssemblyScope<'_>) {
        let rows = &mut store.bodies.rows;
        while let Some(Original { row, inverses, acceleration }) = self.originals.pop() {
            let frame = &mut rows.frames[row as usize];
            [frame.inverse_mass, frame.inverse_inertia] = inverses;
            (rows.velocities[row as usize].inverse_mass, rows.accelerations[row as usize]) =
                (inverses[0], acceleration);
        }
    }
}

/// Whether a body is loose and stands still.
#[inline]
pub(super) fn can_take(store: &AssemblyScope<'_>, body: u32) -> bool {
    let (rows, row) = (&store.bodies.rows, store.bodies.rows.row(body));
    let velocity = rows.velocities[row];
    let speed = Vec2::from(velocity.linear).length() + velocity.angular.abs() * rows.extents[row].reach;
    speed < STILL * store.settings.length_unit && velocity.inverse_mass > 0.0 && !store.graph.is_jointed(body)
}

/// A body's mass with its ballast. Zero unless it is dynamic.
#[inline]
pub(super) fn mass(store: &AssemblyScope<'_>, body: u32) -> f32 {
    let inverse = store.bodies.rows.frames[store.bodies.rows.row(body)].inverse_mass;
    if inverse > 0.0 { max(store.bodies.info[body as usize].ballast, 1.0) / inverse } else { 0.0 }
}

/// The mass that suits a body under `force` from a neighbour of mass `heaviest`.
pub(super) fn needed(store: &AssemblyScope<'_>, force: f32, heaviest: f32) -> f32 {
    min(force / (ACCELERATION * store.settings.length_unit), SHARE * heaviest)
}

/// Brings a body up to `mass`, if it has less.
pub(super) fn raise(store: &mut AssemblyScope<'_>, body: u32, mass: f32) {
    let bodies = &mut store.bodies;
    let (ratio, ballast) =
        (mass * bodies.rows.frames[bodies.rows.row(body)].inverse_mass, &mut bodies.info[body as usize].ballast);
    if ratio >= max(LEAST, *ballast) && std::mem::replace(ballast, ratio) == 0.0 {
        bodies.ballasted.push(body);
    }
}

/// Fits each body's ballast to its load in the step that has ended.
pub(super) fn trim(store: &mut AssemblyScope<'_>) {
    let mut ballasted = store.bodies.ballasted.take();
    // Each weighing sees those before it, so they go by slot.
    ballasted.sort_unstable();
    ballasted.retain(|&body| {
        if !store.bodies.rows.is_awake(body) || !(store.clock.steps + u64::from(body)).is_multiple_of(INTERVAL) {
            return true;
        }
        let (mut greatest, mut heaviest) = (0.0, 0.0);
        for (slot, side) in store.graph.contacts_of(body) {
            let contact = &store.contacts.records[slot as usize];
            greatest = max(greatest, contact.forces.normal[0] + contact.forces.normal[1]);
            heaviest = max(heaviest, mass(store, contact.bodies[1 - side]));
        }
        let ratio =
            needed(store, greatest, heaviest) * store.bodies.rows.frames[store.bodies.rows.row(body)].inverse_mass;
        // It goes by halves, since a load that has just landed is not steady yet.
        let ballast = &mut store.bodies.info[body as usize].ballast;
        *ballast = Some(max(ratio, 0.5 * *ballast)).filter(|&ratio| ratio >= LEAST).unwrap_or(0.0);
        *ballast > 0.0
    });
    store.bodies.ballasted = ballasted;
}
