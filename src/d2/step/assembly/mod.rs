//! Assemblies: the bodies that the [direct solver](super::direct) takes together, with their joints and contacts.
//!
//! A body is in one if it is part of a [linkage] that sweeps cannot hold, or if it carries a [load](load_path) that they cannot.
//! Such bodies that touch are one assembly, which also has their contacts with whatever is fixed. Their other contacts
//! stay with the sweeps. An assembly that grows too large, or whose loose bodies tumble, is a [heap] and is given up.
//! A linkage of hinges and welds is an [articulation], which a wide kernel takes instead for as long as its [contacts](footing) allow.

mod arrays;
mod articulation;
mod axles;
mod ballast;
mod bundles;
mod file;
mod footing;
mod handover;
mod heap;
mod layout;
mod linkage;
mod load_path;
mod meeting;
mod opened;
mod spanning;
mod spinners;
mod strained;
mod towers;

use talux_kernels::d2::contact;
use talux_kernels::d2::joint::{Joint, JointKernel};
use talux_scheduler::{Stage, Team};

use super::Context;
use super::direct;
use super::direct::contact::Touch;
use super::direct::joint::Link;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::sort::SortShort;
use crate::d2::def::Capacities;
use crate::d2::store::bodies::DISPLACED;
use crate::d2::store::scope::scope;
use crate::graph::pair_set::key;
use crate::schedule::shared::SharedList;
use crate::schedule::{Schedule, Schedules};
use crate::step::shortlist::Shortlist;
use arrays::{Arrays, Entry, Marks};
pub(super) use arrays::{Job, Parts, Views};
pub(super) use axles::Axles;
pub(super) use ballast::Ballast;
use bundles::Tree;
use file::File;
use footing::Footing;
use layout::Scratch;
use linkage::{Build, Linkages};
use load_path::LoadPaths;
pub(super) use strained::strain;
pub(super) use towers::fit_steadiness;

scope! {
    /// What gathering and reviewing the assemblies may touch.
    AssemblyScope {
        reads: settings, clock, shapes, joints;
        writes: graph, bodies, contacts, walks, caches;
    }
}

pub(super) struct Assemblies {
    linkages: Linkages,
    /// By group.
    entries: Buffer<Entry>,
    arrays: Arrays,
    /// Where the last assembly ends. The linkages that are only mended come after that.
    end: Marks,
    /// The bodies from which assemblies are gathered.
    seeds: Buffer<u32>,
    scratch: Scratch,
    trees: Buffer<Tree>,
    footings: Buffer<Footing>,
    /// The slot of each contact whose force is to be looked at.
    loaded: SharedList<u32>,
    /// The contacts that have begun with a blow that may have to be followed.
    blows: Shortlist,
}

impl Assemblies {
    pub fn new(memory: &Memory) -> Self {
        Self {
            linkages: Linkages::new(memory),
            entries: Buffer::new(memory),
            arrays: Arrays::new(memory),
            end: Marks::default(),
            seeds: Buffer::new(memory),
            scratch: Scratch::new(memory),
            trees: Buffer::new(memory),
            footings: Buffer::new(memory),
            loaded: SharedList::new(memory),
            blows: Shortlist::new(memory),
        }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        let (bodies, touches, links) =
            (capacities.body_slots(), capacities.contacts as usize, capacities.joints as usize);
        let blocks = layout::most_blocks(bodies, touches + links);
        let rows = direct::contact::MOST_ROWS * touches + direct::joint::MOST_ROWS * links;
        let footings = if links > 0 { touches } else { 0 };
        self.linkages.take_memory(bodies, links)?;
        self.entries.reserve(bodies)?;
        self.arrays.reserve(&Marks {
            progress: bodies,
            bodies: bodies + touches + links,
            columns: bodies,
            partners: blocks,
            blocks,
            rows,
            kinks: rows,
            links,
            touches,
            places: 2 * links,
            contacts: footings,
            sites: footings,
            lines: bundles::most_lines(links, footings),
            tears: links,
        })?;
        self.trees.reserve(links)?;
        self.footings.reserve(2 * footings)?;
        self.seeds.reserve(2 * bodies)?;
        self.scratch.reserve(bodies, touches, links)?;
        self.blows.reserve(touches)?;
        self.loaded.reserve(touches)
    }

    /// How many dynamic bodies they have.
    pub fn members(&self) -> usize {
        self.end.columns + self.trees.iter().map(|it| self.linkages.list[it.linkage as usize].len()).sum::<usize>()
    }

    /// The slots of all the joints that the sweeps do not have.
    pub fn joints(&self) -> impl Iterator<Item = u32> {
        let hinges = self.trees.iter().flat_map(|it| self.linkages.joints_of(&self.linkages.list[it.linkage as usize]));
        self.links().iter().map(|link| link.slot).chain(hinges.copied())
    }

    pub fn links(&self) -> &[Link] {
        &self.arrays.links[..self.end.links]
    }

    pub fn touches(&self) -> &[Touch] {
        &self.arrays.touches[..self.end.touches]
    }

    /// Makes this step's assemblies. `begun` are the contacts that have begun in it, in the order of their shapes.
    pub fn gather(
        &mut self,
        store: &mut AssemblyScope<'_>,
        step: &mut Context<'_, '_>,
        begun: &[u32],
        schedule: &Schedule<JointKernel>,
    ) -> Result<()> {
        self.entries.clear();
        self.end = Marks::default();
        self.linkages.refresh(store)?;
        if !(step.frozen || step.is_instant()) {
            opened::find(store, &mut self.linkages);
        }
        self.loaded.reserve(store.graph.contacts.len())?;
        self.blows.reserve(begun.len())?;
        // Following one blow can only take away the need to follow a later one, so this finds all that may count.
        let linkages = &self.linkages;
        let is_blow = |slot| meeting::weigh(store, linkages, slot).iter().any(Option::is_some);
        self.blows.make(step.team, begun, |slot| is_blow(slot) || File::at(store, slot).is_some());
        let mut paths = LoadPaths { store, linkages };
        paths.note_spinners(step.dt);
        self.blows.among(begun).for_each(|slot| paths.note_meeting(slot));

        self.seeds.clear();
        self.seeds.reserve(store.bodies.refined.len() + self.linkages.list.len())?;
        let bodies = &store.bodies;
        for &body in bodies.refined.iter().filter(|&&body| bodies.rows.is_awake(body) && bodies.is_dynamic(body)) {
            match self.linkages.index_of(body).map(|index| &mut self.linkages.list[index]) {
                Some(linkage) => (linkage.is_direct, linkage.is_refined) = (!linkage.is_net, true),
                // A body that touches nothing has nothing to be solved for.
                None if store.graph.contacts_of(body).next().is_none() => {}
                None => self.seeds.push(body),
            }
        }
        self.trees.clear();
        self.footings.clear();
        store.walks.marks.begin();
        for index in 0..self.linkages.list.len() {
            if self.linkages.list[index].is_direct && !self.list_tree(store, index, schedule)? {
                self.seeds.push(self.linkages.list[index].root);
            }
        }
        self.seeds.sort_unstable();
        self.lay_out_all(store, schedule)?;
        self.lay_out_bundles(store, step.isa)?;
        self.lay_out_mendings(store, schedule)?;
        self.entries.sort_short_by_key(|entry| (entry.group, entry.start.progress, entry.start.tears));
        self.linkages.mark_joints(store);
        Ok(())
    }

    /// Forgets the forces that the direct solver has found in soft joints, which it has only while they close. In a loop
    /// those may strain against each other without bound, and the sweeps would let that loose.
    pub fn unstrain(&self, joints: &mut [Joint]) {
        let is_soft = |&body: &u32| self.linkages.of(body).is_some_and(|linkage| linkage.build == Build::Swept);
        for link in self.links() {
            let joint = &mut joints[link.slot as usize];
            if joint.bodies.iter().any(is_soft) {
                joint.held = [0.0; 4];
                joint.axes.iter_mut().for_each(|axis| axis.forces.limit = 0.0);
            }
        }
    }

    pub fn views(&mut self) -> Views<'_> {
        self.arrays.views(&self.entries)
    }

    /// Notes the contacts of the sweeps that are strained, as the `marks` of the listed blocks say, or are small and may be.
    pub fn note_strained_contacts(
        &mut self,
        store: &AssemblyScope<'_>,
        (schedules, team): (&Schedules<JointKernel>, &mut Team<'_>),
        marks: &[contact::Marks],
    ) {
        let (loaded, blocks) = (self.loaded.open(), schedules.contact_blocks());
        team.for_each(Stage { blocks, grain: 16 }, |part, _| {
            let (mut loaded, share) = (loaded.writer(), (&part, blocks));
            schedules.for_each_marked(share, |block| marks[block].strained, |slot| loaded.push(slot));
            let small = |block: usize| match marks[block].small & !marks[block].strained {
                0 => 0,
                small => small & strained::are_shallow(store, &schedules.awake.contact_ids[block]),
            };
            schedules.for_each_marked(share, small, |slot| {
                if strained::may_crush(store, slot) {
                    loaded.push(slot);
                }
            });
        });
    }

    /// Notes a joint of the sweeps that is strained.
    pub fn note_strained_joint(&mut self, store: &mut AssemblyScope<'_>, slot: u32) {
        let body = store.graph.joints.edges[slot as usize].bodies[1];
        if store.bodies.info[body as usize].piled_until <= store.clock.steps {
            LoadPaths { store, linkages: &self.linkages }.refine(body);
        }
    }

    /// Ends a step: follows the loads that it has found, and lets go of the bodies that have long had none.
    pub fn review(&mut self, store: &mut AssemblyScope<'_>) {
        self.note_tears(store);
        for Entry { start, end, .. } in self.entries.iter().filter(|entry| matches!(entry.job, Job::Assembly)) {
            let bodies = &self.arrays.bodies[start.bodies..end.bodies];
            let members = &bodies[..end.columns - start.columns];
            let touches = &self.arrays.touches[start.touches..end.touches];
            if heap::is_tumbling(store, touches) {
                for member in members {
                    let body = store.bodies.rows.order.slots[member.row()];
                    heap::leave_to_sweeps(store, &mut self.linkages, body, false);
                }
            } else if start.links == end.links
                && (heap::has_settled(store, bodies) || !touches.is_empty() && heap::has_bounced(store, touches))
            {
                // The blow is over. This was their last step, unless their loads are such that ballast will not do.
                for member in members {
                    let refined = &mut store.bodies.info[store.bodies.rows.order.slots[member.row()] as usize].refined;
                    *refined = (*refined).min(1);
                }
            }
        }
        for touch in &self.arrays.touches[..self.end.touches] {
            let contact = &store.contacts.records[touch.slot as usize];
            if contact.bodies.iter().any(|&body| store.bodies.info[body as usize].refined == 1) {
                self.loaded.offer(touch.slot);
            }
        }
        self.loaded.items_mut().sort_short_by_key(|&slot| key(store.graph.contacts.edges[slot as usize].shapes));
        let mut paths = LoadPaths { store, linkages: &self.linkages };
        self.loaded.items().iter().for_each(|&slot| paths.note_force(slot));
        self.loaded.truncate(0);

        store.bodies.refined.sort_unstable();
        for index in 0..store.bodies.refined.len() {
            let body = store.bodies.refined[index];
            if store.bodies.info[body as usize].refined <= 1 && store.bodies.rows.is_awake(body) {
                handover::leave_direct_solver(store, body);
            }
        }
        // A sleeper keeps its time, since it will wake under the same load.
        let bodies = &mut store.bodies;
        bodies.refined.retain(|&body| {
            let left = &mut bodies.info[body as usize].refined;
            *left -= u8::from(bodies.rows.is_awake(body) && *left & !DISPLACED > 0);
            *left > 0
        });
    }
}
