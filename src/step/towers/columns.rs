//! Finds the tall single columns that stand still, and says what ballast keeps them straight and at their full height.
//!
//! If the face under body i has the stiffness kᵢ, and tilting it by a radian puts the moment Bᵢ of the weight above on it, the
//! column stands while Σ Bᵢ / kᵢ < 1 (Dunkerley's bound). The least stiffness in all that does so goes with √Bᵢ. Ballast stiffens
//! a face in proportion, against its load as well, so a column of a hundred boxes sinks by centimetres and not by metres.

use std::f32::consts::TAU;

use super::{Site, UPRIGHT};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::{max, min};

/// A column is tall once the sum above is more than this, which it is from about twenty unit boxes on.
const TALL: f32 = 0.68;
/// Its ballast then brings the sum down to this.
const SAFE: f32 = 0.4;
/// No body gets more than this many times its own mass, which is what the lowest of 400 boxes needs.
const MOST_BALLAST: f32 = 2e4;
/// Fewer bodies than this are a load, and no column.
const FEWEST: usize = 4;
/// A storey whose load is this many times that of a column of its like has its ballast for the load, and keeps it.
const BURDENED: f32 = 4.0;
/// One of several contacts above or below a body joins it to a column if it has this many times the force of any other.
const DOMINANT: f32 = 4.0;
/// The stiffness of a face against its load, in units of a body's mass times the square of the contacts' rate.
const LOAD_STIFFNESS: f32 = 0.45;
/// Ballast lifts a column that has sagged. If it would do so by more than this, in metres, it would throw off the top.
const MOST_LIFT: f32 = 0.08;

/// A contact above or below a body.
#[derive(Clone, Copy)]
struct Face {
    other: u32,
    load: f32,
    /// As in [`Bearing`](super::Bearing).
    compliance: Option<f32>,
}

/// The two of them on one side that have the greatest loads.
#[derive(Clone, Copy, Default)]
struct Strongest([Option<Face>; 2]);

impl Strongest {
    fn add(&mut self, face: Face) {
        let beats = |other: Option<Face>| other.is_none_or(|other| face.load > other.load);
        self.0 = match self.0 {
            [first, _] if beats(first) => [Some(face), first],
            [first, second] if beats(second) => [first, Some(face)],
            both => both,
        };
    }

    /// The one that has nearly all the load, if one has.
    fn dominant(self) -> Option<Face> {
        self.0[0].filter(|first| self.0[1].is_none_or(|second| first.load > DOMINANT * second.load))
    }
}

/// A body, and what it touches.
#[derive(Clone, Copy)]
struct Storey {
    body: u32,
    /// The dynamic bodies that it alone carries on a face, and that carry it so.
    neighbors: [Option<u32>; 2],
    /// Of the face under it. A body that stands on several neither sinks nor tilts.
    load: f32,
    compliance: f32,
    /// Of all its contacts.
    greatest_load: f32,
    /// Whether it neither falls nor tips.
    stands: bool,
    is_struck: bool,
    /// First its √B, and then the ballast that it is to have.
    wanted: f32,
}

impl Storey {
    fn of(site: &impl Site, body: u32) -> Self {
        let (graph, mut ends, mut is_struck) = (site.parts().graph, [Strongest::default(); 2], false);
        for (contact, side) in graph.solved_contacts_of(body) {
            let (bearing, load) = (site.bearing(contact, side), site.load(contact));
            if bearing.lift.abs() <= UPRIGHT {
                is_struck |= site.is_side_blow(contact);
            } else if bearing.has_met {
                let other = graph.contacts.edges[contact as usize].bodies[1 - side];
                ends[usize::from(bearing.lift > 0.0)].add(Face { other, load, compliance: bearing.compliance });
            }
        }
        let faces @ [_, below] = ends.map(Strongest::dominant);
        let neighbor = |face: Face| (face.compliance.is_some() && graph.is_dynamic(face.other)).then_some(face.other);
        Self {
            body,
            neighbors: faces.map(|face| face.and_then(neighbor)),
            load: below.map_or(0.0, |face| face.load),
            compliance: below.and_then(|face| face.compliance).unwrap_or(0.0),
            greatest_load: graph.solved_contacts_of(body).map(|(contact, _)| site.load(contact)).fold(0.0, max),
            stands: ends[1].0[0].is_some() && below.is_none_or(|face| face.compliance.is_some()),
            is_struck,
            wanted: 0.0,
        }
    }
}

/// The tall columns that have been looked at, each from the top down. None is changed until all are known, and any body of one
/// leads to the same, so the order in which they are met does not matter.
pub(crate) struct Columns {
    storeys: Buffer<Storey>,
}

impl Columns {
    pub fn new(memory: &Memory) -> Self {
        Self { storeys: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, bodies: usize) -> Result<()> {
        self.storeys.reserve(bodies)
    }

    /// Looks at the columns that the contacts which have `begun` have built in place, or made one body taller. It starts a walk.
    pub fn note_begun(&mut self, site: &mut impl Site, mut begun: impl Iterator<Item = u32>, h: f32) -> Result<()> {
        self.storeys.clear();
        site.marks().begin();
        begun.try_for_each(|contact| carrier(site, contact).map_or(Ok(()), |body| self.look_at(site, body, h)))
    }

    /// Works out the ballast for a body's column in substeps of `h` seconds, if that is tall and the walk does not have it yet.
    pub fn look_at(&mut self, site: &mut impl Site, body: u32, h: f32) -> Result<()> {
        let first = self.storeys.len();
        if !(self.find(site, body)? && fit(site, &mut self.storeys[first..], h)) {
            self.storeys.truncate(first);
        }
        Ok(())
    }

    /// The next body of the columns that have been looked at, and the least ballast that it is to have. That is zero for one that
    /// must give way with its own mass, because it is struck from the side or its column falls or tips.
    pub fn pop(&mut self) -> Option<(u32, f32)> {
        self.storeys.pop().map(|storey| (storey.body, storey.wanted))
    }

    /// Adds the storeys of a body's column, which ends at any that moves. Returns whether there are enough.
    fn find(&mut self, site: &mut impl Site, body: u32) -> Result<bool> {
        if !(site.parts().order.is_awake(body)
            && site.is_still(body)
            && site.gravity() > 0.0
            && site.marks().visit(body))
        {
            return Ok(false);
        }
        let (first, mut last) = (self.storeys.len(), Storey::of(site, body));
        self.storeys.try_push(last)?;
        for end in 0..2 {
            while let Some(body) = last.neighbors[end].filter(|&body| site.is_still(body))
                && let next = Storey::of(site, body)
                && next.neighbors[1 - end] == Some(last.body)
            {
                if !site.marks().visit(body) {
                    // Hooks can each rest on the next in a ring, which has no top.
                    return Ok(false);
                }
                self.storeys.try_push(next)?;
                last = next;
            }
            if end == 0 {
                last = self.storeys[first];
                self.storeys[first..].reverse();
            }
        }
        Ok(self.storeys.len() - first >= FEWEST)
    }
}

/// The still body whose column a contact that has just begun may have built in place, or made one body taller.
#[inline]
pub(super) fn carrier(site: &impl Site, contact: u32) -> Option<u32> {
    let graph = site.parts().graph;
    let [a, b] = graph.contacts.edges[contact as usize].bodies;
    let carrier = match [a, b].map(|body| graph.colors[body as usize].count_ones()) {
        _ if !graph.is_dynamic(a) => site.is_placed(b).then_some(b),
        [2, 1] => Some(a),
        [1, 2] => Some(b),
        _ => None,
    };
    carrier.filter(|&body| site.is_still(body))
}

/// Says what ballast each storey of a column wants, and returns whether the column is tall.
fn fit(site: &impl Site, column: &mut [Storey], h: f32) -> bool {
    let rate = TAU * site.settings().hertz_within(h)[0];
    let (mut mass, mut moment, mut sum, mut roots, mut over) = (0.0, 0.0, 0.0, 0.0, column[0].body);
    for storey in column.iter_mut() {
        let block = site.block(storey.body);
        moment += mass * max(site.fall(over, storey.body), 0.0);
        (storey.wanted, storey.compliance) = (moment.sqrt(), storey.compliance / (rate * rate));
        mass += max(block.gravity_scale, 0.0) / block.build.inverse_mass;
        (sum, roots, over) = (sum + moment * storey.compliance, roots + storey.wanted, storey.body);
    }
    if sum <= TALL {
        return false;
    }
    let mut lift = 0.0;
    for storey in column.iter_mut() {
        let block = site.block(storey.body);
        storey.wanted = max(min(storey.wanted * roots * storey.compliance / SAFE, MOST_BALLAST), 1.0);
        lift += storey.load * block.build.inverse_mass * max(1.0 / block.ballast - 1.0 / storey.wanted, 0.0);
    }
    let has_sagged = lift > MOST_LIFT * site.settings().length_unit * LOAD_STIFFNESS * rate * rate;
    let stands = column[column.len() - 1].stands;
    for (count, storey) in (1_u32..).zip(column) {
        if storey.is_struck || !stands {
            let own = count as f32 * site.gravity() / site.block(storey.body).build.inverse_mass;
            storey.wanted = if storey.greatest_load > BURDENED * own { 1.0 } else { 0.0 };
        } else if has_sagged {
            storey.wanted = 1.0;
        }
    }
    true
}
