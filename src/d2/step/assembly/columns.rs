//! Finds the tall columns that stand still, and gives them the [ballast] that keeps them from [buckling](crate::step::buckling).

use std::f32::consts::TAU;

use talux_kernels::d2::contact::TILT_STIFFNESS;

use super::{AssemblyScope, ballast};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::math::{Vec2, max, min};
use crate::d2::step::Context;
use crate::d2::step::solve::MET;
use crate::step::buckling::{Bearing, Buckling, FEWEST, UPRIGHT};

/// Steps from one search for columns that have no ballast yet to the next.
const INTERVAL: u64 = 8;
/// A search starts from one awake body in two to the power of this, so it soon meets a column of twenty.
const SPARSENESS: u32 = 5;
/// Ballast lifts a column that has sagged. It comes so slowly that the top rises at no more than this, in m/s.
const RISE: f32 = 0.25;
/// And it grows by at most this share in a second, or the column's weight could not stop that rise.
const GROWTH: f32 = 3.0;

/// A column is still only at a turning point of its bouncing if the net force on it is more than this share of its weight.
const UNREST: f32 = 0.2;

/// The bodies of a column are within this share of a face's width from its middle. Those of a wall or a pyramid are at its end.
const CENTERED: f32 = 0.4;

/// Why a column is looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// It has just been built in place, and so has not sagged yet.
    Built,
    /// A search has met it.
    Found,
    /// It has ballast. A body of it that moves is then just the end of it, and no reason to leave it alone.
    Ballasted,
}

/// A contact above or below a body.
#[derive(Clone, Copy)]
struct Face {
    other: u32,
    /// Zero unless both its points have met, one on each side of the body.
    width: f32,
    overlap: f32,
}

/// A body, and what it touches.
#[derive(Clone, Copy)]
struct Storey {
    body: u32,
    /// What it alone carries, and what alone carries it.
    faces: [Option<Face>; 2],
    /// Whether it neither falls nor tips.
    stands: bool,
    is_struck: bool,
    /// The force from below less that from above.
    lift: f32,
    /// First its √B, and then the ballast that it is to have.
    wanted: f32,
}

impl Storey {
    fn of(store: &AssemblyScope<'_>, body: u32, up: Vec2) -> Self {
        let (mut ends, mut is_struck, mut lift) = ([Bearing::NONE; 2], false, 0.0);
        let met = MET * store.settings.length_unit;
        for (slot, side) in store.graph.solved_contacts_of(body) {
            let (contact, touch) = (&store.contacts.records[slot as usize], store.contacts.touch(slot, store.bodies));
            let (rise, [(one, first), (two, second)]) = (touch.normal.dot(up), touch.points);
            let force = contact.forces.normal[0] + contact.forces.normal[1];
            if rise.abs() <= UPRIGHT {
                is_struck |= is_side_blow(store, slot);
            } else if force > 0.0 || first < met {
                let (span, center) = (two - one, store.bodies.center_pose(body).position);
                let is_centered = ((center - one).dot(span) - 0.5 * span.dot(span)).abs() < CENTERED * span.dot(span);
                let width =
                    if touch.count == 2 && max(first, second) < met && is_centered { span.length() } else { 0.0 };
                let face = Face { other: contact.bodies[1 - side], width, overlap: max(-first, 0.0) };
                let is_below = (rise > 0.0) != (side == 0);
                ends[usize::from(is_below)].add(force, face);
                lift += if is_below { force } else { -force };
            }
        }
        let faces = ends.map(Bearing::dominant);
        let stands = !ends[1].is_empty() && faces[1].is_none_or(|face| face.width > 0.0);
        Self { body, faces, stands, is_struck, lift, wanted: 0.0 }
    }

    /// The dynamic body that a closed face joins it to, above (0) or below (1).
    fn neighbor(&self, store: &AssemblyScope<'_>, end: usize) -> Option<u32> {
        self.faces[end].filter(|face| face.width > 0.0 && store.graph.is_dynamic(face.other)).map(|face| face.other)
    }

    /// The tilt of the face under it for a unit of moment, if the contacts' springs ring at `rate`. A body that stands on
    /// several does not tilt.
    fn compliance(&self, store: &AssemblyScope<'_>, rate: f32) -> f32 {
        let frame = &store.bodies.rows.frames[store.bodies.rows.row(self.body)];
        self.faces[1].filter(|face| face.width > 0.0 && frame.inverse_inertia > 0.0).map_or(0.0, |face| {
            (4.0 * frame.inverse_mass / (face.width * face.width) + frame.inverse_inertia)
                / (TILT_STIFFNESS * rate * rate)
        })
    }
}

/// Whether the bodies of a contact are running into each other across gravity.
fn is_side_blow(store: &AssemblyScope<'_>, slot: u32) -> bool {
    let ((normal, approach), gravity) = (store.contacts.approach(slot, store.bodies), store.settings.gravity);
    approach > ballast::STILL * store.settings.length_unit && normal.dot(gravity).abs() <= UPRIGHT * gravity.length()
}

/// The tall columns that have been looked at, each from the top down. None is changed until all are known, and any body of one
/// leads to the same, so the order in which they are met does not matter.
pub(super) struct Columns {
    storeys: Buffer<Storey>,
}

impl Columns {
    pub fn new(memory: &Memory) -> Self {
        Self { storeys: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, bodies: usize) -> Result<()> {
        self.storeys.reserve(bodies)
    }

    /// Looks at the columns that the contacts which have `begun` have built or struck. One that has been built in place would
    /// otherwise sag and bend before a search met it.
    pub fn note_begun(&mut self, store: &mut AssemblyScope<'_>, step: &Context<'_, '_>, begun: &[u32]) -> Result<()> {
        self.storeys.clear();
        store.walks.marks.begin();
        for &slot in begun {
            let [base, body] = store.graph.contacts.edges[slot as usize].bodies;
            if !store.graph.is_dynamic(base) && store.bodies.velocity(body).0 == Vec2::ZERO {
                self.look_at(store, step, body, Cause::Built)?;
            }
        }
        for &slot in if store.bodies.ballasted.is_empty() { &[] } else { begun } {
            for body in store.graph.contacts.edges[slot as usize].bodies {
                if store.bodies.info[body as usize].ballast > 1.0 && is_side_blow(store, slot) {
                    self.look_at(store, step, body, Cause::Ballasted)?;
                }
            }
        }
        Ok(())
    }

    /// Looks at the columns of a few of the awake bodies. Which those are depends only on their own world.
    pub fn search(&mut self, store: &mut AssemblyScope<'_>, step: &Context<'_, '_>) -> Result<()> {
        let is_due = !store.graph.members.list.is_empty() || store.clock.steps.is_multiple_of(INTERVAL);
        if !is_due || store.graph.contacts.len() < FEWEST {
            return Ok(());
        }
        for row in 0..store.bodies.rows.order.awake {
            let (body, members) = (store.bodies.rows.order.slots[row], &store.graph.members);
            let steps = members.own_steps(body, store.clock.steps);
            // Fibonacci hashing, so that no pattern of slots hides a column.
            let lot = members.own_slot(body).wrapping_add((steps / INTERVAL) as u32).wrapping_mul(0x9e37_79b9);
            if steps.is_multiple_of(INTERVAL) && lot.leading_zeros() >= SPARSENESS {
                self.look_at(store, step, body, Cause::Found)?;
            }
        }
        Ok(())
    }

    /// Works out the ballast for a body's column, if that is tall and the marks of the walks do not have it yet.
    pub fn look_at(
        &mut self,
        store: &mut AssemblyScope<'_>,
        step: &Context<'_, '_>,
        body: u32,
        cause: Cause,
    ) -> Result<()> {
        let first = self.storeys.len();
        if !(self.find(store, body, cause)? && fit(store, step, &mut self.storeys[first..], cause)) {
            self.storeys.truncate(first);
        }
        Ok(())
    }

    /// Adds the storeys of a body's column, and returns whether that is whole.
    fn find(&mut self, store: &mut AssemblyScope<'_>, body: u32, cause: Cause) -> Result<bool> {
        let is_still = store.bodies.rows.is_awake(body) && ballast::can_take(store, body);
        if !(is_still && store.walks.marks.visit(body)) {
            return Ok(false);
        }
        let Some(up) = (-store.settings.gravity).normalized() else { return Ok(false) };
        let first = self.storeys.len();
        let mut last = Storey::of(store, body, up);
        self.storeys.try_push(last)?;
        for end in 0..2 {
            while let Some(body) = last.neighbor(store, end) {
                let next = Storey::of(store, body, up);
                if next.neighbor(store, 1 - end) != Some(last.body) {
                    break;
                }
                match ballast::can_take(store, body) {
                    false if cause == Cause::Ballasted => break,
                    // One that has been reached before is of a column that was given up, or of a ring of hooks.
                    true if store.walks.marks.visit(body) => self.storeys.try_push(next)?,
                    _ => return Ok(false),
                }
                last = next;
            }
            if end == 0 {
                last = self.storeys[first];
                self.storeys[first..].reverse();
            }
        }
        Ok(self.storeys.len() - first >= FEWEST)
    }

    /// Gives the columns that have been looked at their ballast.
    pub fn steady(&mut self, store: &mut AssemblyScope<'_>) {
        while let Some(Storey { body, wanted, .. }) = self.storeys.pop() {
            let ballast = &mut store.bodies.info[body as usize].ballast;
            if wanted == 0.0 {
                *ballast = min(*ballast, 1.0);
            } else if wanted > max(*ballast, 1.0) && std::mem::replace(ballast, wanted) == 0.0 {
                store.bodies.ballasted.push(body);
            }
        }
    }
}

/// Says what ballast each storey wants, and returns whether the column is tall and at rest. One that is struck from the side must give way
/// with its own mass, and so must all once the column falls or tips: those want zero.
fn fit(store: &AssemblyScope<'_>, step: &Context<'_, '_>, column: &mut [Storey], cause: Cause) -> bool {
    let rate = TAU * store.settings.hertz_within(step.dt / step.substeps as f32)[0];
    let (mut buckling, mut sag, mut lift, mut stands) = (Buckling::default(), 0.0, 0.0, true);
    let mut over = store.bodies.center_pose(column[0].body).position;
    for storey in column.iter_mut() {
        let (center, rows) = (store.bodies.center_pose(storey.body).position, &store.bodies.rows);
        let share = max(store.bodies.info[storey.body as usize].traits.gravity_scale, 0.0);
        let mass = share / rows.frames[rows.row(storey.body)].inverse_mass;
        storey.wanted = buckling.add(mass, store.settings.gravity.dot(center - over), storey.compliance(store, rate));
        (over, lift, stands) = (center, lift + storey.lift, storey.stands);
        sag += storey.faces[1].map_or(0.0, |face| face.overlap);
    }
    let weight = buckling.mass * store.settings.gravity.length();
    if !buckling.is_tall() || (cause == Cause::Found && (lift - weight).abs() > UNREST * weight) {
        return false;
    }
    let rise = RISE * store.settings.length_unit;
    let growth = 1.0 + step.dt * rise / max(sag, rise / GROWTH);
    for storey in column {
        let (old, new) = (
            store.bodies.info[storey.body as usize].ballast,
            buckling.ballast(storey.wanted, storey.compliance(store, rate)),
        );
        let new = if cause == Cause::Built && sag < rise / GROWTH { new } else { min(new, growth * max(old, 1.0)) };
        storey.wanted = if storey.is_struck || !stands { 0.0 } else { max(new, 1.0) };
    }
    true
}
