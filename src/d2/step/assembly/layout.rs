//! Gathers the bodies of each assembly, and lays out its rows and the pattern of its factors.
//!
//! Every order in an assembly follows from slots, since its sums depend on them.

use talux_kernels::d2::joint::JointKernel;

use super::linkage::Linkage;
use super::{Assemblies, AssemblyScope, Entry, Job, Marks, handover, heap};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::sort::SortShort;
use crate::d2::step::direct::contact::Touch;
use crate::d2::step::direct::joint::Link;
use crate::d2::step::direct::{Body, Progress};
use crate::d2::store::bodies::DISPLACED;
use crate::graph::colors::UNSOLVED;
use crate::graph::pair_set::key;
use crate::schedule::Schedule;

/// An assembly with more bodies than this, beside those of its largest linkage, is a pile.
pub(super) const MOST_BODIES: usize = 56;
/// So is one whose factors fill in more blocks than this for each body.
const MOST_FILL: usize = 12;

/// The most blocks that the factors of some assemblies can have.
pub(super) fn most_blocks(bodies: usize, constraints: usize) -> usize {
    MOST_FILL * bodies + constraints
}

pub(super) struct Scratch {
    /// By body slot, its index in the assembly that is being laid out, or [`NONE`], or [`TAKEN`].
    places: Buffer<u32>,
    /// The slots of that assembly's bodies, the dynamic ones first.
    bodies: Buffer<u32>,
    joints: Buffer<u32>,
    contacts: Buffer<(u64, u32)>,
    /// The later and the earlier body of each constraint between dynamic ones.
    pairs: Buffer<(u32, u32)>,
    /// For each column, its first child in the elimination tree and its next sibling.
    family: Buffer<[u32; 2]>,
    /// The partners of one column.
    partners: Buffer<u32>,
}

/// The place of a body that an earlier assembly has.
const TAKEN: u32 = NONE - 1;

impl Scratch {
    pub fn new(memory: &Memory) -> Self {
        Self {
            places: Buffer::new(memory),
            bodies: Buffer::new(memory),
            joints: Buffer::new(memory),
            contacts: Buffer::new(memory),
            pairs: Buffer::new(memory),
            family: Buffer::new(memory),
            partners: Buffer::new(memory),
        }
    }

    pub fn reserve(&mut self, bodies: usize, contacts: usize, joints: usize) -> Result<()> {
        self.places.extend_to(bodies, NONE)?;
        self.bodies.reserve(bodies)?;
        self.joints.reserve(joints)?;
        self.contacts.reserve(contacts)?;
        self.pairs.reserve(contacts + joints)?;
        self.family.reserve(bodies)?;
        self.partners.reserve(most_blocks(bodies, 2 * (contacts + joints)))
    }

    fn begin(&mut self, store: &AssemblyScope<'_>) -> Result<()> {
        self.places.extend_to(store.graph.bodies.len(), NONE)?;
        self.bodies.reserve(store.graph.bodies.len())
    }

    /// Puts the bodies from this index on in the order of their slots.
    fn sort_from(&mut self, first: usize) {
        self.bodies[first..].sort_unstable();
        (first..self.bodies.len()).for_each(|index| self.places[self.bodies[index] as usize] = index as u32);
    }

    /// The index of a body, which it is given if it has none.
    fn place(&mut self, body: u32) -> u32 {
        if self.places[body as usize] == NONE {
            self.places[body as usize] = self.bodies.len() as u32;
            self.bodies.push(body);
        }
        self.places[body as usize]
    }
}

/// Whether a contact between a member and another body belongs to the assembly.
fn is_inner(store: &AssemblyScope<'_>, places: &[u32], [member, other]: [u32; 2]) -> bool {
    // Dominance makes a contact act on one side only, which a symmetric system cannot hold.
    let dominance = |body: u32| store.bodies.rows.mobility[store.bodies.rows.row(body)].dominance;
    !store.bodies.is_dynamic(other) || (places[other as usize] < TAKEN && dominance(other) == dominance(member))
}

impl Assemblies {
    /// Makes an assembly from each seed that is in none yet.
    pub(super) fn lay_out_all(
        &mut self,
        store: &mut AssemblyScope<'_>,
        schedule: &Schedule<JointKernel>,
    ) -> Result<()> {
        if self.seeds.is_empty() {
            return Ok(());
        }
        self.scratch.begin(store)?;
        let mut outcome = Ok(());
        for index in 0..self.seeds.len() {
            let seed = self.seeds[index];
            // A second try, if the first was a pile, has only a stiff linkage.
            while outcome.is_ok() && self.scratch.places[seed as usize] == NONE && self.is_direct(store, seed) {
                outcome = self.lay_out(store, schedule, seed);
            }
        }
        // A tree that something has drawn into an assembly is solved there, or by the sweeps if that was a heap.
        let (places, linkages) = (&self.scratch.places, &self.linkages.list);
        let is_left = |linkage: &Linkage| linkage.is_direct && places[linkage.root as usize] != TAKEN;
        self.trees.retain(|tree| is_left(&linkages[tree.linkage as usize]));
        for body in &self.arrays.bodies[..self.end.bodies] {
            self.scratch.places[store.bodies.rows.order.slots[body.row()] as usize] = NONE;
        }
        outcome
    }

    /// Lays out each linkage that has been opened and is in no assembly, to be mended before the sweeps take it.
    pub(super) fn lay_out_mendings(
        &mut self,
        store: &AssemblyScope<'_>,
        schedule: &Schedule<JointKernel>,
    ) -> Result<()> {
        let mut start = self.end;
        for index in 0..self.linkages.list.len() {
            let linkage = &self.linkages.list[index];
            if !linkage.is_opened || linkage.is_direct {
                continue;
            }
            let group = schedule.group_of(store.bodies.rows.row(linkage.root));
            self.scratch.begin(store)?;
            self.scratch.bodies.clear();
            self.linkages.bodies_of(linkage).iter().for_each(|&body| _ = self.scratch.place(body));
            self.scratch.sort_from(0);
            let outcome = self.fill_arrays(store, start, true);
            self.scratch.bodies.iter().for_each(|&body| self.scratch.places[body as usize] = NONE);
            if let Some(end) = outcome? {
                self.entries.try_push(Entry { group, job: Job::Mending, start, end })?;
                start = end;
            }
        }
        Ok(())
    }

    fn is_direct(&self, store: &AssemblyScope<'_>, body: u32) -> bool {
        match self.linkages.of(body) {
            Some(linkage) => linkage.is_direct,
            // A mark is a rope's claim on it: see `footing::list`.
            None => store.bodies.info[body as usize].refined & !DISPLACED > 0 || store.walks.marks.has_reached(body),
        }
    }

    fn lay_out(&mut self, store: &mut AssemblyScope<'_>, schedule: &Schedule<JointKernel>, seed: u32) -> Result<()> {
        self.find_members(store, seed);
        let (members, start) = (self.scratch.bodies.len(), self.end);
        let largest = self.scratch.bodies.iter().filter_map(|&body| self.linkages.of(body)).map(|it| it.len()).max();
        let outcome =
            if members - largest.unwrap_or(0) > MOST_BODIES { Ok(None) } else { self.fill_arrays(store, start, false) };
        let outcome = outcome.and_then(|end| {
            let group = schedule.group_of(store.bodies.rows.row(seed));
            end.map(|end| self.entries.try_push(Entry { group, job: Job::Assembly, start, end }).map(|()| end))
                .transpose()
        });
        for (index, &body) in self.scratch.bodies.iter().enumerate() {
            self.scratch.places[body as usize] =
                if index < members && matches!(outcome, Ok(Some(_))) { TAKEN } else { NONE };
        }
        match outcome? {
            Some(end) => self.end = end,
            None => {
                let is_one_linkage = largest == Some(members);
                for &body in &self.scratch.bodies[..members] {
                    heap::leave_to_sweeps(store, &mut self.linkages, body, is_one_linkage);
                    handover::leave_direct_solver(store, body);
                }
                let bodies = &mut store.bodies;
                bodies.refined.retain(|&body| bodies.info[body as usize].refined > 0);
            }
        }
        Ok(())
    }

    /// Lists the dynamic bodies breadth first, with each layer in the order of its slots.
    fn find_members(&mut self, store: &AssemblyScope<'_>, seed: u32) {
        let is_piled = |body: u32| store.clock.steps < store.bodies.info[body as usize].piled_until;
        self.scratch.bodies.clear();
        self.scratch.place(seed);
        let mut layer = 0..1;
        while !layer.is_empty() {
            for index in layer.clone() {
                let body = self.scratch.bodies[index];
                for (slot, side) in store.graph.joints_of(body) {
                    let joint = &store.graph.joints.edges[slot as usize];
                    if joint.color != UNSOLVED && store.bodies.is_dynamic(joint.bodies[1 - side]) {
                        self.scratch.place(joint.bodies[1 - side]);
                    }
                }
                for (slot, side) in store.graph.contacts_of(body).take_while(|_| !is_piled(body)) {
                    let other = store.graph.contacts.edges[slot as usize].bodies[1 - side];
                    if self.scratch.places[other as usize] == NONE
                        && store.graph.contacts.is_solved(slot)
                        && store.bodies.is_dynamic(other)
                        && self.is_direct(store, other)
                        && !is_piled(other)
                        && !(self.linkages.is_limp(body) && self.linkages.is_limp(other))
                    {
                        self.scratch.place(other);
                    }
                }
            }
            layer = layer.end..self.scratch.bodies.len();
            self.scratch.sort_from(layer.start);
        }
    }

    /// Lists the members' joints, and their contacts with each other and with what is fixed.
    fn find_constraints(&mut self, store: &AssemblyScope<'_>) -> Result<()> {
        let Scratch { places, bodies, joints, contacts, .. } = &mut self.scratch;
        joints.clear();
        contacts.clear();
        for &body in bodies.iter() {
            store.graph.joints_owned_by(body).try_for_each(|slot| joints.try_push(slot))?;
            for (slot, _) in store.graph.contacts_of(body).filter(|&(_, side)| side == 1) {
                let contact = &store.contacts.records[slot as usize];
                if store.graph.contacts.is_solved(slot) && is_inner(store, places, [body, contact.bodies[0]]) {
                    contacts.try_push((key(contact.shapes), slot))?;
                }
            }
        }
        joints.sort_unstable();
        contacts.sort_short();
        Ok(())
    }

    /// Appends the members' parts, and returns where they end, or nothing if their factors would be too dense. A mending has
    /// no contacts and no factors.
    fn fill_arrays(&mut self, store: &AssemblyScope<'_>, start: Marks, is_mending: bool) -> Result<Option<Marks>> {
        self.find_constraints(store)?;
        let scratch = &mut self.scratch;
        if is_mending {
            scratch.contacts.clear();
        }
        let (members, joints, contacts) = (scratch.bodies.len(), scratch.joints.len(), scratch.contacts.len());
        let room = if is_mending { 0 } else { most_blocks(members, joints + contacts) };
        let mut end = Marks {
            columns: start.columns + members,
            links: start.links + joints,
            touches: start.touches + contacts,
            ..start
        };
        self.arrays.extend_to(&Marks { partners: start.partners + room, ..end })?;
        scratch.pairs.clear();
        scratch.pairs.reserve(joints + contacts)?;

        let mut rows = 0;
        let places = |scratch: &mut Scratch, bodies: [u32; 2]| {
            let [a, b] = bodies.map(|body| scratch.place(body));
            if (a.max(b) as usize) < members {
                scratch.pairs.push((a.max(b), a.min(b)));
            }
            [a, b]
        };
        for (index, link) in self.arrays.links[start.links..end.links].iter_mut().enumerate() {
            let joint = &store.joints.records[scratch.joints[index] as usize];
            let is_looped = joint.bodies.iter().any(|&body| self.linkages.of(body).is_some_and(|it| it.loops > 0));
            *link = Link::new(scratch.joints[index], joint, is_looped);
            (link.bodies, link.first_row) = (places(scratch, joint.bodies), rows as u32);
            rows = link.rows().end;
        }
        for (index, touch) in self.arrays.touches[start.touches..end.touches].iter_mut().enumerate() {
            let slot = scratch.contacts[index].1;
            let contact = &store.contacts.records[slot as usize];
            *touch = Touch::new(slot, contact, places(scratch, contact.bodies));
            touch.first_row = rows as u32;
            rows = touch.rows().end;
        }
        let blocks = if is_mending { Some(0) } else { self.find_pattern(start, members, room)? };
        let Some(blocks) = blocks else { return Ok(None) };

        end.progress += 1;
        (end.partners, end.blocks) = (start.partners + blocks, start.blocks + blocks);
        (end.bodies, end.rows) = (start.bodies + self.scratch.bodies.len(), start.rows + rows);
        end.kinks = end.rows;
        self.arrays.extend_to(&end)?;
        self.arrays.progress[start.progress] = Progress::default();
        for (body, &slot) in self.arrays.bodies[start.bodies..].iter_mut().zip(self.scratch.bodies.iter()) {
            let is_outer = |(contact, side): (u32, usize)| {
                let other = store.graph.contacts.edges[contact as usize].bodies[1 - side];
                store.graph.contacts.is_solved(contact) && !is_inner(store, &self.scratch.places, [slot, other])
            };
            // Only a joint's tension makes this matter.
            let is_jointed = store.bodies.is_dynamic(slot) && store.graph.is_jointed(slot);
            *body = Body::new(store.bodies.rows.row(slot), is_jointed && store.graph.contacts_of(slot).any(is_outer));
        }
        Ok(Some(end))
    }

    /// Finds the earlier bodies that each one is coupled to when it is eliminated: its own, and those of its children in
    /// the elimination tree. Returns how many there are in all, unless that is more than `room`.
    fn find_pattern(&mut self, start: Marks, members: usize, room: usize) -> Result<Option<usize>> {
        let Scratch { pairs, family, partners: own, .. } = &mut self.scratch;
        let (columns, all) =
            (&mut self.arrays.columns[start.columns..], &mut self.arrays.partners[start.partners..][..room]);
        pairs.sort_short();
        family.clear();
        family.extend_to(members, [NONE; 2])?;
        own.reserve(room + pairs.len())?;
        let mut len = 0;
        for index in (0..members).rev() {
            own.clear();
            while let Some(&(_, earlier)) = pairs.last().filter(|pair| pair.0 as usize == index) {
                own.push(earlier);
                pairs.pop();
            }
            let mut child = family[index][0];
            while child != NONE {
                // A child's last partner is this body.
                let [first, end] = columns[child as usize].blocks;
                own.extend_from_slice(&all[first as usize..end as usize - 1]);
                child = family[child as usize][1];
            }
            own.sort_unstable();
            own.dedup();
            let Some(place) = all.get_mut(len..len + own.len()) else { return Ok(None) };
            place.copy_from_slice(own);
            columns[index].blocks = [len as u32, (len + own.len()) as u32];
            len += own.len();
            if let Some(&parent) = own.last() {
                family[index][1] = std::mem::replace(&mut family[parent as usize][0], index as u32);
            }
        }
        Ok(Some(len))
    }
}
