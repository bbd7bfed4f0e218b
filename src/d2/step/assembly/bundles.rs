//! Puts a step's [articulations](super::articulation) into bundles, whose trees share the lanes of the kernel.
//!
//! Which of them share one reaches no result, since no lane depends on another.

use std::cmp::Reverse;

use talux_kernels::d2::joint::JointKernel;
use talux_kernels::d2::joint::articulation::{Grade, NO_CONTACT, Place, Site};
use talux_kernels::{Ids, Isa};

use super::articulation::{Branch, root_of};
use super::footing::{self, Footing};
use super::linkage::Build;
use super::load_path::refine;
use super::spanning::MOST_CLOSING_HINGES;
use super::{Assemblies, AssemblyScope, Entry, Job, Marks};
use crate::base::bits::set_bits;
use crate::base::error::Result;
use crate::base::sort::SortShort;
use crate::d2::store::GROUND;
use crate::schedule::Schedule;

/// A bundle takes at most this many times the memory that its trees would take alone. Two trees in four lanes are within that,
/// and take little longer than one.
const MOST_WASTE: usize = 3;

/// The most cache lines that the bundles of so many joints and contacts can take.
pub(super) fn most_lines(joints: usize, contacts: usize) -> usize {
    const GRADE: Grade = Grade { is_precise: true, is_driven: true, loops: 0, braces: 0 };
    // What a joint could need as a tree of its own is more than it does in one that has loops.
    let looped = Grade { loops: MOST_CLOSING_HINGES.min(joints / 2) as u8, ..GRADE };
    let each = |grade: Grade| grade.scratch_for(joints + 1, 2, 1) + 1 - grade.scratch_for(joints + 1, 1, 1);
    let on_loops = contacts.min((footing::MOST_LOOP_WORK * joints).div_ceil(usize::from(looped.loops).max(1)));
    let for_contacts = contacts * each(GRADE) + on_loops * (each(looped) + 1 - each(GRADE));
    MOST_WASTE * (joints * GRADE.scratch_for(2, 1, 1) + for_contacts)
}

/// An articulation that the kernel is to solve in this step. Those that sort together may share a bundle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tree {
    /// The number of the schedule's group that it is in.
    group: usize,
    grade: Grade,
    shape: u32,
    hinges: Reverse<usize>,
    pub linkage: u32,
    /// Where its footings start and end.
    footings: [u32; 2],
}

impl Tree {
    fn footings<'a>(&self, all: &'a [Footing]) -> &'a [Footing] {
        &all[self.footings[0] as usize..self.footings[1] as usize]
    }

    /// Those of them that the kernel solves.
    fn contacts<'a>(&self, all: &'a [Footing]) -> &'a [Footing] {
        let own = self.footings(all);
        &own[..own.partition_point(|footing| !footing.is_swept)]
    }
}

/// Lists at the front of `sites` all those that any of some `trees` has. Returns how many those are, and the lines that the trees would
/// take alone.
fn list_sites(trees: &[Tree], footings: &[Footing], sites: &mut [Site]) -> [usize; 2] {
    let (mut len, mut alone) = (0, 0);
    for tree in trees {
        let own = tree.contacts(footings);
        let mut index = 0;
        for &Footing { site, .. } in own {
            index += sites[index..len].iter().take_while(|&&other| other < site).count();
            if sites[..len].get(index) != Some(&site) {
                sites.copy_within(index..len, index + 1);
                (sites[index], len) = (site, len + 1);
            }
            index += 1;
        }
        alone += tree.grade.scratch_for(tree.hinges.0 + 1, own.len(), 1);
    }
    [len, alone]
}

impl Assemblies {
    /// Lists the linkage of this `index` as a tree, and returns true, if it is an articulation and the kernel can have it in this step.
    pub(super) fn list_tree(
        &mut self,
        store: &mut AssemblyScope<'_>,
        index: usize,
        schedule: &Schedule<JointKernel>,
    ) -> Result<bool> {
        let (linkage, first) = (&self.linkages.list[index], self.footings.len());
        let Some(fiber) = linkage.fiber else { return Ok(false) };
        let is_alone = linkage.build == Build::Stiff && !linkage.is_touched;
        let is_fit = is_alone || footing::list(store, &self.linkages, linkage, &mut self.footings)?;
        // A vehicle that touches nothing loose was refined because its joints were too soft, which here they are not.
        let is_landing = || {
            linkage.build == Build::Wheeled && !linkage.is_opened && footing::is_landing(store, &self.footings[first..])
        };
        if !is_fit || (linkage.is_refined && !is_landing()) {
            return Ok(false);
        }
        self.trees.try_push(Tree {
            group: schedule.group_of(store.bodies.rows.row(linkage.root)),
            grade: fiber.grade,
            shape: linkage.shape,
            hinges: Reverse(self.linkages.joints_of(linkage).len()),
            linkage: index as u32,
            footings: [first as u32, self.footings.len() as u32],
        })?;
        Ok(true)
    }

    pub(super) fn lay_out_bundles(&mut self, store: &AssemblyScope<'_>, widest: Isa) -> Result<()> {
        self.trees.sort_short();
        let mut first = 0;
        while first < self.trees.len() {
            first += self.lay_out_bundle(store, first, widest)?;
        }
        Ok(())
    }

    /// Makes a bundle of the tree of this index and of those after it that suit it, and returns how many that is.
    fn lay_out_bundle(&mut self, store: &AssemblyScope<'_>, first: usize, widest: Isa) -> Result<usize> {
        let (linkages, arrays, footings, start) = (&self.linkages, &mut self.arrays, &self.footings, self.end);
        let (trees, branches_of) =
            (&self.trees[first..], |tree: &Tree| linkages.branches_of(&linkages.list[tree.linkage as usize]));
        let (Tree { group, grade, shape, .. }, largest) = (trees[0], branches_of(&trees[0]));
        let closing = usize::from(grade.loops + grade.braces);
        let fits = |tree: &&Tree| {
            (tree.group, tree.grade, tree.shape) == (group, grade, shape)
                && branches_of(tree).iter().zip(largest).all(|(a, b)| (a.parent, a.place) == (b.parent, b.place))
        };
        let mut len = 1 + trees.iter().take(widest.articulation_lanes(grade)).skip(1).take_while(fits).count();
        let mut end = Marks { places: start.places + largest.len() + 1, tears: start.tears + 1, ..start };
        let most_sites = trees[..len].iter().map(|tree| tree.contacts(footings).len()).sum::<usize>();
        arrays.extend_to(&Marks { sites: start.sites + most_sites, ..end })?;
        let (isa, lanes) = loop {
            let isa = match len {
                1 => widest.narrowed_to(1),
                _ if grade.is_precise => widest,
                _ => widest.narrowed_to(len.max(4)),
            };
            let [contacts, alone] = list_sites(&trees[..len], footings, &mut arrays.sites[start.sites..]);
            let lanes = isa.articulation_lanes(grade);
            let lines = grade.scratch_for(largest.len() + 1, contacts, lanes);
            if len == 1 || lines <= MOST_WASTE * alone {
                (end.lines, end.contacts, end.sites) =
                    (start.lines + lines, start.contacts + contacts, start.sites + contacts);
                break (isa, lanes);
            }
            len -= 1;
        };
        arrays.extend_to(&end)?;
        self.entries.try_push(Entry { group, job: Job::Bundle { len, isa, grade }, start, end })?;

        let (places, contacts) =
            (&mut arrays.places[start.places..end.places], &mut arrays.contacts[start.contacts..end.contacts]);
        let sites = &arrays.sites[start.sites..end.sites];
        for (place, branch) in places.iter_mut().zip(std::iter::once(&Branch::default()).chain(largest)) {
            (place.parent, place.body, place.end, place.is_loaded) = (branch.parent, branch.place, 0, 0);
            (place.live, place.reversed, place.driven, place.swept) = (0, 0, 0, 0);
        }
        for index in (0..places.len() - closing).rev() {
            let (parent, end) = (places[index].parent as usize, places[index].end.max(index as u32 + 1));
            (places[index].end, places[parent].end) = (end, end.max(places[parent].end));
        }
        for mut index in sites.iter().filter(|site| site.partner.is_none()).map(|site| site.place as usize) {
            while std::mem::replace(&mut places[index].is_loaded, 1) == 0 {
                index = places[index].parent as usize;
            }
        }
        contacts.fill(Ids([NO_CONTACT; _]));
        for lane in 0..lanes {
            let tree = &trees[lane.min(len - 1)];
            fill_hinges(store, branches_of(tree), grade, places, lane);
            let mut rest = sites.iter().zip(contacts.iter_mut());
            for footing in tree.footings(footings) {
                if footing.is_swept {
                    places[footing.site.place as usize].swept |= 1 << lane;
                } else if let Some((_, slots)) = rest.find(|(site, _)| **site == footing.site) {
                    slots[lane] = footing.slot;
                }
            }
        }
        self.end = end;
        Ok(len)
    }

    /// Gives each tree that the kernel has failed to the direct solver, which searches along each of its steps, and can brace a tree
    /// while it closes. One whose fixed ends are too far apart never does close, and stays there.
    pub(super) fn note_tears(&self, store: &mut AssemblyScope<'_>) {
        let (graph, bodies, now) = (&*store.graph, &mut *store.bodies, store.clock.steps);
        for Entry { job, start, end, .. } in self.entries.iter() {
            match *job {
                Job::Bundle { len, .. } => {
                    for lane in set_bits(self.arrays.tears[start.tears] & ((1 << len) - 1)) {
                        // The root's child is always dynamic.
                        let row = self.arrays.places[start.places + 1].rows[lane];
                        refine(bodies, &self.linkages, now, bodies.rows.order.slots[row as usize]);
                        let slots = self.arrays.contacts[start.contacts..end.contacts].iter().map(|slots| slots[lane]);
                        let touched = slots
                            .filter(|&slot| slot != NO_CONTACT)
                            .flat_map(|slot| graph.contacts.edges[slot as usize].bodies);
                        touched.for_each(|body| refine(bodies, &self.linkages, now, body));
                    }
                }
                Job::Assembly if self.arrays.progress[start.progress].is_open => {
                    for member in &self.arrays.bodies[start.bodies..][..end.columns - start.columns] {
                        let body = bodies.rows.order.slots[member.row()];
                        // A tree that hangs free on plain hinges closes by itself.
                        let fiber = self.linkages.of(body).and_then(|linkage| linkage.fiber);
                        let grade = fiber.map(|fiber| fiber.grade);
                        if grade.is_some_and(|grade| grade.is_precise || grade.is_driven || grade.loops > 0) {
                            refine(bodies, &self.linkages, now, body);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

fn fill_hinges(store: &AssemblyScope<'_>, branches: &[Branch], grade: Grade, places: &mut [Place], lane: usize) {
    let (edges, row_of) = (&store.graph.joints.edges[..], &store.bodies.rows.order.of[..]);
    let [root, places @ ..] = places else { return };
    (root.rows[lane], root.joints[lane]) = (row_of[root_of(store, branches) as usize], branches[0].joint);
    let (live, dead) = places.split_at_mut(branches.len());
    for (place, &Branch { joint, body, .. }) in live.iter_mut().zip(branches) {
        (place.rows[lane], place.joints[lane]) = (row_of[body as usize], joint);
        place.live |= 1 << lane;
        place.reversed |= u32::from(edges[joint as usize].bodies[0] == body) << lane;
        place.driven |=
            u32::from(grade.is_driven && store.joints.records[joint as usize].kernel.is(JointKernel::Revolute)) << lane;
    }
    for place in dead {
        (place.rows[lane], place.joints[lane]) = (row_of[GROUND as usize], branches[branches.len() - 1].joint);
    }
}
