//! Solves articulations: trees of bodies on hinges, such as ropes, bridges, arms, walkers and vehicles, with their contacts.
//!
//! One pass from the leaves to the root and one back solve all the hinges exactly: see [`algebra`]. Each lane has a tree of its
//! own. Those of a bundle have one shape, but a smaller one may end in dead links, so ropes of any lengths share a vector.
//! Hinges that have motors or limits, or are welded, have [`drives`]. Contacts are iterated between the two passes, each with
//! the mass that the whole tree has at that point: see [`walk`]. Every solve is for a change of the impulses, so 32 bits are enough for most.
//! Further hinges may close [`loops`], and further welds may be [`braces`].
//!
//! The solver runs after the sweeps in each half of a substep, so to them an articulation is one more constraint. The halves are those
//! of RATTLE (Andersen 1983): [`push`] so that the hinges will hold where the substep ends, and there [`relax`] the
//! velocities. That neither makes nor loses energy.

mod algebra;
mod apart;
mod braces;
mod calls;
mod drive_records;
mod drives;
mod inner;
mod loops;
mod members;
mod push;
mod records;
mod relax;
mod rounds;
mod touch;
mod touch_aims;
mod touch_records;
mod touch_solve;
mod walk;
mod warm_start;

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use crate::d2::Columns;
use crate::d2::body::Bodies;
use crate::lanes::{Floats, Ids, Lanes, Mask};
use apart::apart;
use loops::{Entry, Loops, Pivot, Probe};
use members::{Drive, Link, Mobility, Whole};
use touch::Touch;

/// One body of each tree of a bundle, and the hinge by which it hangs from its parent. The places are in the order of a
/// depth-first walk. Only the root and the leaves may be static or kinematic.
///
/// After the tree's places come one for each hinge that closes a loop, and then one for each brace. Each of those stands for a dynamic
/// body of the tree a second time, and is live in all lanes.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Place {
    /// The bodies' rows. Past the end of a tree, that of any static body.
    pub rows: Ids,
    /// The hinges' slots. For the root that of the first, and past the end of a tree that of its last.
    pub joints: Ids,
    /// The index of the parent's place.
    pub parent: u32,
    /// The index of the body's place in the tree.
    pub body: u32,
    /// The index of the first later place that is not below it, or else the number of the tree's places.
    pub end: u32,
    /// One if a [`Site`] with no partner is at this place or below it, and else zero.
    pub is_loaded: u32,
    /// A bit for each lane in which there is such a hinge.
    pub live: u32,
    /// In which the body is that hinge's body A.
    pub reversed: u32,
    /// In which the hinge is a [revolute joint](super::JointKernel::Revolute), with neither a spring nor a force that breaks it.
    pub driven: u32,
    /// In which the sweeps have a contact of the body.
    pub swept: u32,
    /// Fills the cache line.
    pub unused: [u32; 8],
}

impl Place {
    /// The places in the tree of its hinge's two bodies.
    #[inline(always)]
    fn ends(&self) -> [usize; 2] {
        [self.parent as usize, self.body as usize]
    }
}

/// Where the trees of a bundle may each have a contact. Sites sort in the order in which they are solved.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    /// The place of the other body, if that is in the same tree.
    pub partner: Option<u32>,
    /// The place of the link.
    pub place: u32,
    /// How many earlier sites have those two.
    pub ordinal: u32,
}

/// Among a bundle's [`contacts`](Bundle::contacts), a lane that has none.
pub const NO_CONTACT: u32 = u32::MAX;

/// Trees that are solved side by side. Lanes that have none of their own repeat another.
pub struct Bundle<'a> {
    /// One more than the largest tree has joints.
    pub places: &'a [Place],
    /// The slots of the contacts. None may bounce or resist rolling. If the other body of one is dynamic and in no tree of the
    /// bundle, nothing else may touch it during a pass.
    pub contacts: &'a [Ids],
    /// One for each of those, in order.
    pub sites: &'a [Site],
    /// As much as [`Grade::scratch_for`] says. It lasts for the step.
    pub scratch: &'a mut [Floats],
    /// What all of them need.
    pub grade: Grade,
}

/// What it takes to solve an articulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade {
    /// 64 bits: it has several fixed ends, and so is all but singular when it is taut, or masses or levers that differ by more
    /// than 32 bits can span.
    pub is_precise: bool,
    /// Some hinges are [`Place::driven`].
    pub is_driven: bool,
    /// How many plain hinges close loops.
    pub loops: u8,
    /// How many welds close loops of welds.
    pub braces: u8,
}

impl Grade {
    /// The cache lines that a bundle of so many `places` and `contacts` needs, in so many [`lanes`](crate::Isa::articulation_lanes).
    pub const fn scratch_for(self, places: usize, contacts: usize, lanes: usize) -> usize {
        let drive = if self.is_driven { size_of::<Drive<f32>>() } else { 0 };
        let place = size_of::<Link<f32>>() + drive + if contacts > 0 { size_of::<Mobility<f32>>() } else { 0 };
        let [pivots, probes, entries] = self.parts_of_loops(places, contacts);
        let loops =
            pivots * size_of::<Pivot<f32>>() + probes * size_of::<Probe<f32>>() + entries * size_of::<Entry<f32>>();
        let bytes = size_of::<Whole<f32>>() + places * place + contacts * size_of::<Touch<f32>>() + loops;
        (bytes * lanes * if self.is_precise { 2 } else { 1 }).div_ceil(size_of::<Floats>())
    }

    /// The lengths of the parts of such a bundle's [`Loops`].
    #[inline(always)]
    const fn parts_of_loops(self, places: usize, contacts: usize) -> [usize; 3] {
        let loops = self.loops as usize;
        let probes = if loops > 0 { places - loops - self.braces as usize } else { 0 };
        [loops, probes, loops * (2 * loops + 3 * contacts)]
    }
}

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The substep's length in seconds.
    pub h: f32,
    /// Turns last step's force into this step's first impulse.
    pub warm_start: f32,
    /// The world's units of length in a metre.
    pub metre: f32,
    /// The greatest speed at which an overlap is pushed out.
    pub push_speed: f32,
    /// The overlap that is left alone.
    pub slop: f32,
    /// Whether positions stay as they are.
    pub frozen: bool,
}

/// A [`Bundle`] during a pass.
struct Trees<'a, L> {
    bodies: &'a Bodies<'a>,
    params: Params,
    places: &'a [Place],
    sites: &'a [Site],
    whole: &'a mut Whole<L>,
    /// One for each place.
    links: &'a mut [Link<L>],
    /// One for each place, or none. The root's means nothing.
    drives: &'a mut [Drive<L>],
    /// One for each place, or none if there are no touches.
    mobilities: &'a mut [Mobility<L>],
    touches: &'a mut [Touch<L>],
    loops: Loops<'a, L>,
}

impl<L: Lanes> Trees<'_, L> {
    #[inline(always)]
    fn is_driven(&self) -> bool {
        !self.drives.is_empty()
    }

    /// How many of the places are the tree's.
    #[inline(always)]
    fn tree_len(&self) -> usize {
        self.places[0].end as usize
    }

    /// All but the last so many places, which are `braces`.
    #[inline(always)]
    fn without(&mut self, braces: usize) -> Trees<'_, L> {
        let (len, drives) = (self.places.len() - braces, self.drives.len() - braces);
        let Loops { pivots, probes, entries } = &mut self.loops;
        Trees {
            places: &self.places[..len],
            whole: self.whole,
            links: &mut self.links[..len],
            drives: &mut self.drives[..drives],
            mobilities: self.mobilities,
            touches: self.touches,
            loops: Loops { pivots, probes, entries },
            ..*self
        }
    }

    /// Solves one half of a substep. The solve is by far the most code, so every use of it is a round of this one loop.
    #[inline(always)]
    fn solve_half(&mut self, pushing: bool) {
        let (mut mask, mut doubted) = (lanes::<L>(u32::MAX), lanes::<L>(0));
        for round in 0.. {
            let open = if pushing { lanes::<L>(0) } else { self.turn(round) };
            let is_move = open.any();
            if is_move {
                mask = open;
                apart!(self.aim_to_mend(mask));
            } else if round == 0 || !pushing {
                mask = lanes::<L>(u32::MAX);
                self.aim(pushing);
            }
            apart!(self.solve(mask, is_move));
            if is_move {
                apart!(self.mend(mask));
                continue;
            }
            mask = if pushing { self.review_push(round, &mut doubted) } else { lanes::<L>(0) };
            if !mask.any() {
                break;
            }
        }
    }
}

/// The lanes that have these `bits`.
#[inline(always)]
fn lanes<L: Lanes>(bits: u32) -> L::Mask {
    L::marked(bits, 0)
}

/// Those of some `items` that are for the parent of the place of this `index`, and for the place itself.
#[inline(always)]
fn family<'a, T>(items: &'a mut [T], places: &[Place], index: usize) -> [&'a mut T; 2] {
    let (before, rest) = items.split_at_mut(index);
    [&mut before[places[index].parent as usize], &mut rest[0]]
}

/// Takes so many items from the front of the `scratch`.
#[inline(always)]
fn take<'a, T: Pod>(scratch: &mut &'a mut [u8], count: usize) -> &'a mut [T] {
    let items;
    (items, *scratch) = std::mem::take(scratch).split_at_mut(count * size_of::<T>());
    cast_slice_mut(items)
}
