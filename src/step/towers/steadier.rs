//! Gives the bodies of towers the [rotary inertia](talux_kernels::steadying) that keeps them from buckling.
//!
//! The sweeps mark each face that has too little. Its bodies then get more than they need, which fades until the face is marked
//! again. So a load that has gone leaves nothing behind, and a world without towers costs nothing.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use talux_kernels::BLOCK;
use talux_kernels::steadying::{Build, Face, MOST, Steadying};
use talux_scheduler::Stage;

use super::{Block, Parts, Site};
use crate::base::bits::set_bits;
use crate::base::float::{max, min};
use crate::graph::Graph;
use crate::graph::rows::RowOrder;
use crate::graph::steadiness::{Needs, Steadiness};
use crate::schedule::shared::Apart;
use crate::schedule::{Kernel, Schedules};
use crate::step::{Clock, Context};

/// A body is given this many times what it needs, so that it is marked only once in several steps.
const HEADROOM: f32 = 1.5;
/// The share of its steadiness that it loses in a second.
const FADING: f32 = 3.0;
/// Steps from one look at a body that is not marked to the next.
const INTERVAL: u64 = 4;
/// A body gets at most this steadiness at first, and this many times more in each later step, so that a mere blow gives it little.
const FIRST: f32 = 8.0;
const GROWTH: f32 = 4.0;
/// The neighbours of a marked face's bodies are steadied too, across faces that have this share of its load.
const NEIGHBORING: f32 = 0.25;
/// A body whose spin moves a point of it faster than this, in m/s, is tumbling, and has only its own inertia.
const TUMBLING: f32 = 0.5;
/// The fewest blocks, of contacts or of rows, that are worth a worker's while.
const GRAIN: usize = 16;

impl Block {
    /// With its ballast.
    fn ballasted(&self) -> Build<f32> {
        let Build { inverse_mass, inverse_inertia, reach } = self.build;
        Build { inverse_mass: inverse_mass / self.ballast, inverse_inertia: inverse_inertia / self.ballast, reach }
    }
}

/// Whether a contact that has just begun is about to knock a steadied body aside.
#[inline]
pub(super) fn strikes(site: &impl Site, contact: u32) -> bool {
    let Parts { graph, order, steadiness, has_steadied } = site.parts();
    has_steadied
        && graph.contacts.edges[contact as usize].bodies.iter().any(|&body| steadiness[order.row(body)].amount > 0.0)
        && site.is_side_blow(contact)
}

/// Leaves their own inertia to the bodies that one of the contacts which have `begun` is about to knock aside.
pub(crate) fn release_struck(site: &mut impl Site, begun: impl Iterator<Item = u32>) {
    for contact in begun {
        if strikes(site, contact) {
            site.parts().graph.contacts.edges[contact as usize].bodies.into_iter().for_each(|body| site.release(body));
        }
    }
}

/// Notes what the faces that have a bit in the `marks` of their block need of their bodies, and returns whether there are any. All
/// are heard before any body is changed, so their order does not matter.
pub(crate) fn hear_faces(
    site: &mut impl Site,
    step: &mut Context<'_, '_>,
    schedules: &Schedules<impl Kernel>,
    marks: impl Fn(usize) -> u16 + Sync,
) -> bool {
    let mut column = site.steadiness_mut().take();
    let (needs, has_heard, blocks) =
        (Needs::new(&mut column), Apart(AtomicBool::new(false)), schedules.contact_blocks());
    let (gravity, Parts { graph, order, .. }) = (site.gravity(), site.parts());
    let rule = Steadying::new(site.settings().hertz_within(step.substep())[0], gravity);
    let hear = |contact: u32| {
        let bodies @ [a, b] = graph.contacts.edges[contact as usize].bodies;
        let builds = [site.block(a).ballasted(), site.block(b).ballasted()];
        let (load, height) = (site.load(contact), site.fall(a, b) / gravity);
        let needed = max(rule.needed(Face { load, height, spread: site.spread(contact) }, builds), 0.0);
        // Bricks in a bond rest on each other's ends, as in a pyramid, so the sweeps mark only faces at a tower's edge.
        for body in bodies {
            graph.solved_contacts_of(body).for_each(|(face, side)| {
                let row = order.row(graph.contacts.edges[face as usize].bodies[1 - side]);
                if row < order.awake && site.load(face) > NEIGHBORING * load && site.is_face(face) {
                    needs.raise(row, needed);
                }
            });
        }
    };
    step.team.for_each(Stage { blocks, grain: GRAIN }, |part, _| {
        let mut has_any = false;
        schedules.for_each_marked((&part, blocks), &marks, |contact| (_, has_any) = (hear(contact), true));
        if has_any {
            has_heard.0.store(true, Relaxed);
        }
    });
    *site.steadiness_mut() = column;
    has_heard.0.into_inner()
}

/// Gives the awake bodies the steadiness that their faces have asked for, and lets that of the others fade.
pub(crate) struct Fitting<'a> {
    graph: &'a Graph,
    order: &'a RowOrder,
    clock: &'a Clock,
    /// The share of its steadiness that a body keeps from one look to the next.
    kept: f32,
    /// [`TUMBLING`], in the world's units.
    tumbling: f32,
    has_steadied: Apart<AtomicBool>,
}

impl<'a> Fitting<'a> {
    pub fn new((graph, order): (&'a Graph, &'a RowOrder), clock: &'a Clock, length_unit: f32, dt: f32) -> Self {
        let (kept, tumbling) = (1.0 / (1.0 + FADING * dt * INTERVAL as f32), TUMBLING * length_unit);
        Self { graph, order, clock, kept, tumbling, has_steadied: Apart::default() }
    }

    /// Its blocks are those of the awake rows.
    pub fn stage(&self) -> Stage {
        Stage { blocks: self.order.awake.div_ceil(BLOCK), grain: GRAIN }
    }

    /// Fits the part of the `column` that some blocks have. `describe` gets a row and its body, and gives that and the size of its
    /// angular velocity. `set` gets the same with a new steadiness and the share of its spin that it keeps, and returns the steadiness as it is to be stored.
    #[inline]
    pub fn fit<T: ?Sized>(
        &self,
        (blocks, column, others): (Range<usize>, &mut [Steadiness], &mut T),
        describe: impl Fn(&T, usize, u32) -> (Block, f32),
        set: impl Fn(&mut T, usize, u32, [f32; 2]) -> f32,
    ) {
        let (rows, mut has_steadied) = (blocks.start * BLOCK..self.order.awake.min(blocks.end * BLOCK), false);
        let (slots, steps) = (self.order.slots[rows.clone()].chunks(BLOCK), [self.clock.steps, self.clock.cleared_at]);
        let is_due = |body: u32| self.graph.members.is_turn_of(body, steps, INTERVAL);
        for ((first, slots), column) in rows.step_by(BLOCK).zip(slots).zip(column.chunks_mut(BLOCK)) {
            if column.iter().fold(0, |bits, it| bits | it.amount.to_bits() | it.needed.to_bits()) == 0 {
                continue;
            }
            // A pack or a sort mixes the turns, so a branch on each could not be predicted.
            let looks = slots.iter().zip(&*column).rev().fold(0, |bits, (&body, it)| {
                bits << 1 | u32::from((it.needed > 0.0) | (it.amount > 0.0) & is_due(body))
            });
            for at in set_bits(looks) {
                let (row, body, it) = (first + at, slots[at], &mut column[at]);
                let (kept, needed) = (if is_due(body) { self.kept } else { 1.0 }, std::mem::take(&mut it.needed));
                let fitted = self.steady(body, describe(others, row, body), it.amount, [needed, kept]);
                it.amount = set(others, row, body, fitted);
            }
            has_steadied = has_steadied || column.iter().any(|it| it.amount > 0.0);
        }
        if has_steadied {
            self.has_steadied.0.store(true, Relaxed);
        }
    }

    /// The steadiness that gives a body the inertia that is `needed`, or else the share of its `old` one that is `kept`. With it
    /// comes the share of its spin that it keeps.
    #[inline]
    fn steady(&self, body: u32, (block, spin): (Block, f32), old: f32, [needed, kept]: [f32; 2]) -> [f32; 2] {
        let Build { inverse_mass, inverse_inertia, reach } = block.ballasted();
        let per_unit = inverse_mass / (reach * reach);
        let asked = min(needed * per_unit, MOST);
        let new = if asked > max(old, 1.0) { min(HEADROOM * asked, max(GROWTH * old, FIRST)) } else { kept * old };
        let is_jointed = self.graph.joints.len() > 0 && self.graph.is_jointed(body);
        if new > 1.0 && inverse_inertia > 0.0 && spin * reach < self.tumbling && !is_jointed {
            // More inertia must not bring more angular momentum, beyond what has faded. That takes out the rocking which a landing leaves.
            [new, min(HEADROOM * max(old, per_unit / inverse_inertia) / new, 1.0)]
        } else {
            [0.0, 1.0]
        }
    }

    /// Whether any awake body is steadied now.
    pub fn finish(self) -> bool {
        self.has_steadied.0.into_inner()
    }
}
