//! Ballast: extra inertia, without weight, for a body that stands still under a far heavier one.
//!
//! The sweeps hold a load only as well as the mass of what carries it allows. While a body stands still its inertia
//! changes nothing that can be seen, so it is given as much as its load needs, and the sweeps meet no great ratio of
//! masses. That costs next to nothing, in a pile of any size. A body loses its ballast as soon as it moves, unless it
//! is [squeezed](squeeze).
//!
//! The bodies of tall [columns](Columns) get it too.

use talux_kernels::d2::body::Motion;
use talux_scheduler::Stage;

use super::{AssemblyScope, handover};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::parts::for_each_part;
use crate::d2::math::{Vec2, max, min};
use crate::d2::step::Context;
use crate::step::squeeze;
use crate::step::towers::{self, Columns, Site, release_struck};

/// A body is given the mass to which its load would give this acceleration, in m/s². Its contacts then sag by a millimetre.
const ACCELERATION: f32 = 50.0;
/// But at most this share of its heaviest neighbour's, so that a pile of like bodies has none.
const SHARE: f32 = 0.8;
/// A body stands still if no point of it is faster than this, in m/s.
pub(super) const STILL: f32 = 0.5;
/// Steps from one weighing of a body's load to the next.
const INTERVAL: u64 = 4;
/// Less than this many times its own mass is not worth the upkeep.
const LEAST: f32 = 1.5;
/// A body that a weighing would leave with less than this share of its ballast may have it for its column's sake.
const WANING: f32 = 0.9;
/// The fewest bodies whose weighing is worth a worker's while.
const GRAIN: usize = 64;

/// What a body's columns held before its ballast was put in.
#[derive(Clone, Copy)]
struct Original {
    row: u32,
    inverses: [f32; 2],
    acceleration: Motion,
}

pub(in crate::d2::step) struct Ballast {
    originals: Buffer<Original>,
    /// For each body that had ballast before the solve, what [`weigh`] says.
    weighings: Buffer<Option<f32>>,
    /// The bodies that go without theirs in this solve.
    deprived: Buffer<u32>,
    columns: Columns,
}

impl Ballast {
    pub fn new(memory: &Memory) -> Self {
        Self {
            originals: Buffer::new(memory),
            weighings: Buffer::new(memory),
            deprived: Buffer::new(memory),
            columns: Columns::new(memory),
        }
    }

    /// Makes room for so many `ballasted` of so many `bodies`. The column of one of those may have any of these.
    pub fn reserve(&mut self, ballasted: usize, bodies: usize) -> Result<()> {
        self.columns.reserve(if ballasted > 0 { bodies } else { 0 })?;
        self.weighings.reserve(ballasted)?;
        self.deprived.reserve(ballasted)?;
        self.originals.reserve(ballasted)
    }

    /// Whether [`begin`](Self::begin) may do anything for a contact.
    #[inline]
    pub fn is_changed_by(store: &AssemblyScope<'_>, slot: u32) -> bool {
        let has_ballast = |&body: &u32| store.bodies.info[body as usize].ballast > 1.0;
        towers::is_touched_by(store, slot)
            || !store.bodies.ballasted.is_empty()
                && store.graph.contacts.edges[slot as usize].bodies.iter().any(has_ballast)
    }

    /// Fits the ballast to the contacts that have `begun`, before they are first solved.
    pub fn begin(
        &mut self,
        store: &mut AssemblyScope<'_>,
        step: &Context<'_, '_>,
        begun: impl Iterator<Item = u32> + Clone,
    ) -> Result<()> {
        release_struck(store, begun.clone());
        self.columns.note_begun(store, begun.clone(), step.substep())?;
        for slot in begun {
            for body in store.graph.contacts.edges[slot as usize].bodies {
                if store.bodies.info[body as usize].ballast > 1.0 && store.is_side_blow(slot) {
                    self.columns.look_at(store, body, step.substep())?;
                }
            }
        }
        self.ballast_columns(store);
        Ok(())
    }

    /// Gives the columns that have been looked at their ballast.
    fn ballast_columns(&mut self, store: &mut AssemblyScope<'_>) {
        while let Some((body, wanted)) = self.columns.pop() {
            let ballast = &mut store.bodies.info[body as usize].ballast;
            if wanted == 0.0 {
                *ballast = min(*ballast, 1.0);
            } else if wanted > max(*ballast, 1.0) && std::mem::replace(ballast, wanted) == 0.0 {
                store.bodies.ballasted.push(body);
            }
        }
    }

    /// Puts the ballast into the columns, for the solve.
    pub fn apply(&mut self, store: &mut AssemblyScope<'_>) {
        // Their order means nothing, but this one reads their records from front to back.
        store.bodies.ballasted.sort_unstable();
        self.weighings.resize(store.bodies.ballasted.len(), None);
        for index in 0..store.bodies.ballasted.len() {
            let body = store.bodies.ballasted[index];
            if !store.bodies.rows.is_awake(body) {
                continue;
            }
            let info = &store.bodies.info[body as usize];
            if info.refined > 0 || !(can_take(store, body) || is_squeezed(store, body)) {
                self.deprived.push(body);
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
        // Only now, since the forces say who is squeezed.
        while let Some(body) = self.deprived.pop() {
            handover::unload(store, body);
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

    /// Fits the ballast to the loads of the step that has ended. Bodies that have only just got theirs keep it.
    pub fn trim(&mut self, store: &mut AssemblyScope<'_>, step: &mut Context<'_, '_>) {
        let stage = Stage { blocks: self.weighings.len(), grain: GRAIN };
        for_each_part(step.team, stage, (&mut self.weighings, 1), |part, weighings| {
            weighings.iter_mut().zip(&store.bodies.ballasted[part]).for_each(|(new, &body)| *new = weigh(store, body));
        });
        store.walks.marks.begin();
        for (index, weighing) in self.weighings.iter().enumerate() {
            let body = store.bodies.ballasted[index];
            if weighing.is_some_and(|ratio| ratio < WANING * store.bodies.info[body as usize].ballast) {
                let looked = self.columns.look_at(store, body, step.substep());
                debug_assert!(looked.is_ok(), "room has not been reserved");
            }
        }

        let (info, mut weighings) = (&mut store.bodies.info, self.weighings.iter());
        store.bodies.ballasted.retain(|&body| {
            let Some(&Some(ratio)) = weighings.next() else { return true };
            info[body as usize].ballast = if ratio >= LEAST { ratio } else { 0.0 };
            ratio >= LEAST
        });
        self.ballast_columns(store);
    }
}

/// Whether a body is loose and stands still.
#[inline]
pub(super) fn can_take(store: &AssemblyScope<'_>, body: u32) -> bool {
    let inverse_mass = store.bodies.rows.velocities[store.bodies.rows.row(body)].inverse_mass;
    speed(store, body) < STILL && inverse_mass > 0.0 && !store.graph.is_jointed(body)
}

/// Whether a body is loose and [squeezed](squeeze).
pub(super) fn is_squeezed(store: &AssemblyScope<'_>, body: u32) -> bool {
    let contacts = || store.graph.solved_contacts_of(body);
    let normal = |slot| store.contacts.normal(slot, store.bodies).into();
    !store.graph.is_jointed(body)
        && squeeze::is_squeezed::<2, _>(speed(store, body), contacts, |slot| store.load(slot), normal)
}

/// No point of a body is faster than this, in m/s.
#[inline]
fn speed(store: &AssemblyScope<'_>, body: u32) -> f32 {
    let (rows, row) = (&store.bodies.rows, store.bodies.rows.row(body));
    let velocity = rows.velocities[row];
    (Vec2::from(velocity.linear).length() + velocity.angular.abs() * rows.extents[row].reach)
        / store.settings.length_unit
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

/// The ballast that suits a body's load in the step that has ended, if it is that body's turn to be weighed.
fn weigh(store: &AssemblyScope<'_>, body: u32) -> Option<f32> {
    if !store.graph.members.is_turn_of(body, [store.clock.steps, store.clock.cleared_at], INTERVAL)
        || !store.bodies.rows.is_awake(body)
    {
        return None;
    }
    let ratio = suited_mass(store, body) * store.bodies.rows.frames[store.bodies.rows.row(body)].inverse_mass;
    // It goes by halves, since a load that has just landed is not steady yet.
    Some(max(ratio, 0.5 * store.bodies.info[body as usize].ballast))
}

/// The mass that suits a body under the greatest of its loads.
pub(super) fn suited_mass(store: &AssemblyScope<'_>, body: u32) -> f32 {
    let (mut greatest, mut heaviest) = (0.0, 0.0);
    for (slot, side) in store.graph.contacts_of(body) {
        let forces = &store.contacts.records[slot as usize].forces;
        greatest = max(greatest, forces.normal[0] + forces.normal[1]);
        heaviest = max(heaviest, mass(store, store.graph.contacts.edges[slot as usize].bodies[1 - side]));
    }
    needed(store, greatest, heaviest)
}
