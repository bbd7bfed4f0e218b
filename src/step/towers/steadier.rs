//! Gives the bodies of towers the [rotary inertia](talux_kernels::steadying) that keeps them from buckling.
//!
//! The sweeps mark each face that has too little. Its bodies then get more than they need, which fades until the face is marked
//! again. So a load that has gone leaves nothing behind, and a world without towers costs nothing.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use talux_kernels::steadying::{Build, Face, MOST, Steadying};
use talux_kernels::{BLOCK, Short, prefetch};
use talux_scheduler::Stage;

use super::{Block, Parts, Site};
use crate::base::bits::set_bits;
use crate::base::float::{max, min};
use crate::graph::Graph;
use crate::graph::rows::RowOrder;
use crate::graph::steadiness::{Needs, Steadiness};
use crate::schedule::shared::{Apart, raise};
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
/// So many faces or bodies have their memory asked for before any is looked at.
const TOGETHER: usize = 32;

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
    // The flag says nothing of a body that is not awake, and no result may depend on whether it happens to be set.
    let is_steadied = |&body: &u32| order.is_awake(body) && steadiness[order.row(body)].amount > 0.0;
    has_steadied && graph.contacts.edges[contact as usize].bodies.iter().any(is_steadied) && site.is_side_blow(contact)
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
        let mut waiting = Short::<u32, TOGETHER>::new();
        let flush = |waiting: &mut Short<u32, TOGETHER>| {
            expect_faces(site, waiting);
            std::mem::replace(waiting, Short::new()).iter().for_each(|&contact| hear(contact));
            raise(&has_heard.0, true);
        };
        schedules.for_each_marked((&part, blocks), &marks, |contact| {
            waiting.push(contact);
            if waiting.len() == TOGETHER {
                flush(&mut waiting);
            }
        });
        if !waiting.is_empty() {
            flush(&mut waiting);
        }
    });
    *site.steadiness_mut() = column;
    has_heard.0.into_inner()
}

/// Starts to bring into the cache what hearing some faces will read. Each link of that chain is asked for all faces at once,
/// since in a large world each is a miss.
fn expect_faces(site: &impl Site, faces: &[u32]) {
    let Parts { graph, order, .. } = site.parts();
    let bodies = || faces.iter().flat_map(|&face| graph.contacts.edges[face as usize].bodies);
    faces.iter().for_each(|&face| site.expect_contact(face));
    for body in bodies() {
        prefetch(&graph.bodies[body as usize]);
        prefetch(&order.of[body as usize]);
        site.expect_body(body);
    }
    bodies().for_each(|body| prefetch(graph.shapes.as_ptr().wrapping_add(graph.bodies[body as usize].shapes as usize)));
    for (contact, _) in bodies().flat_map(|body| graph.contacts_of(body).next()) {
        prefetch(&graph.contacts.edges[contact as usize]);
        site.expect_contact(contact);
    }
}

/// One worker's part of the columns that a [`Fitting`] needs beside its own. A body is named by its place there, and by its slot.
pub(crate) trait FittedRows {
    /// Starts to bring a body's record into the cache.
    fn expect(&self, body: u32);
    /// A body, and the size of its angular velocity.
    fn describe(&self, at: usize, body: u32) -> (Block, f32);
    /// Gives a body a steadiness, and leaves it a share of its spin. Returns the steadiness as it is to be stored.
    fn set(&mut self, at: usize, body: u32, steadiness_and_share: [f32; 2]) -> f32;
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

    /// Fits the steadiness of the rows in some `blocks`, which have this part of the `column` and of the others.
    #[inline]
    pub fn fit(&self, blocks: Range<usize>, column: &mut [Steadiness], others: &mut impl FittedRows) {
        let rows = blocks.start * BLOCK..self.order.awake.min(blocks.end * BLOCK);
        let (slots, column) = (&self.order.slots[rows.clone()], &mut column[..rows.len()]);
        let steps = [self.clock.steps, self.clock.cleared_at];
        let is_due = |body: u32| self.graph.members.is_turn_of(body, steps, INTERVAL);
        let mut waiting = Short::<usize, { TOGETHER + BLOCK }>::new();
        for first in (0..rows.len()).step_by(BLOCK) {
            let block = first..rows.len().min(first + BLOCK);
            if column[block.clone()].iter().fold(0, |bits, it| bits | it.amount.to_bits() | it.needed.to_bits()) != 0 {
                // A sort mixes the turns, so a branch on each could not be predicted.
                let looks =
                    slots[block.clone()].iter().zip(&column[block.clone()]).rev().fold(0, |bits, (&body, it)| {
                        bits << 1 | u32::from((it.needed > 0.0) | (it.amount > 0.0) & is_due(body))
                    });
                for at in set_bits(looks).map(|bit| first + bit) {
                    others.expect(slots[at]);
                    waiting.push(at);
                }
            }
            if waiting.len() >= TOGETHER || block.end == rows.len() {
                for &at in waiting.iter() {
                    let (body, Steadiness { amount, needed }) = (slots[at], column[at]);
                    let kept = if is_due(body) { self.kept } else { 1.0 };
                    let fitted = self.steady(body, others.describe(at, body), amount, [needed, kept]);
                    column[at] = Steadiness { amount: others.set(at, body, fitted), needed: 0.0 };
                }
                waiting = Short::new();
            }
        }
        raise(&self.has_steadied.0, column.iter().any(|it| it.amount > 0.0));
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
