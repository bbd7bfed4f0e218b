//! The constraints among the awake rows, in blocks by group and colour.

use std::ops::Range;

use talux_kernels::{BLOCK, Ids, Isa, ViewMut};
use talux_scheduler::{HAS_THREADS, Stage, Team};

use super::batches::{Batch, most_batches};
use super::group::{CROWD, Group, Kernel, Run, SPARE_BLOCKS, gaps};
use super::joints::JointLists;
use super::packer::Packer;
use super::partition::Layout;
use super::regions::{Class, Regions, Sources, TIERS, most_regions};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::parts::for_each_part;
use crate::graph::Graph;
use crate::graph::colors::{CONTACT_COLORS, CROWDED};
use crate::graph::rows::RowOrder;

/// The blocks that a schedule can span: each colour may have a part-filled one in each batch, and two to spare.
/// Regions are made only as far as the contacts leave room for them.
pub(crate) fn most_contact_blocks(bodies: usize, contacts: usize) -> usize {
    contacts / BLOCK + (3 + most_batches(bodies)) * (CONTACT_COLORS + 1)
}

/// The constraints among a range of rows.
pub(crate) struct Schedule<K> {
    pub rows: Range<usize>,
    /// In the order of their rows.
    pub batches: Buffer<Batch>,
    pub(super) regions: Regions,
    pub contact_ids: Buffer<Ids>,
    /// Where among those the crowded contacts of all groups are. They come last.
    pub crowd_blocks: Range<usize>,
    pub joint_ids: Buffer<Ids>,
    /// Enough contact blocks and scratch for joints to solve any one batch, or the common group with its regions.
    pub scratch: [usize; 2],
    /// The common group's, and then each batch's and each region's.
    contacts: [Run; CROWD + 1],
    runs: Buffer<[Run; CROWD + 1]>,
    /// The slots of the crowded contacts.
    crowd: Buffer<u32>,
    pub(super) joints: JointLists<K>,
}

impl<K: Kernel> Schedule<K> {
    pub(super) fn new(memory: &Memory) -> Self {
        Self {
            rows: 0..0,
            batches: Buffer::new(memory),
            regions: Regions::new(memory),
            contact_ids: Buffer::new(memory),
            crowd_blocks: 0..0,
            joint_ids: Buffer::new(memory),
            scratch: [0; 2],
            contacts: Default::default(),
            runs: Buffer::new(memory),
            crowd: Buffer::new(memory),
            joints: JointLists::new(memory),
        }
    }

    pub(super) fn take_memory(&mut self, bodies: usize, contacts: usize, joints: usize) -> Result<()> {
        self.reserve_batches(bodies)?;
        self.regions.take_memory(bodies, contacts, joints)?;
        self.crowd.reserve(contacts)?;
        self.runs.reserve(most_batches(bodies) + TIERS * most_regions(contacts.saturating_add(joints)))?;
        self.contact_ids.reserve(most_contact_blocks(bodies, contacts))?;
        // Any joint may be crowded, and so have a block to itself.
        self.joint_ids.reserve(joints)?;
        self.joints.take_memory(joints)
    }

    pub(super) fn reserve_batches(&mut self, rows: usize) -> Result<()> {
        self.runs.extend_to(most_batches(rows), Default::default())?;
        self.batches.reserve(most_batches(rows))
    }

    pub fn common(&self) -> Group<'_, K> {
        let joints = &self.joints.runs[self.joints.common[0]..self.joints.common[1]];
        Group { span: self.rows.clone(), holes: &self.batches, contacts: &self.contacts, joints }
    }

    pub fn batch(&self, index: usize) -> Group<'_, K> {
        let (batch, contacts) = (&self.batches[index], &self.runs[index]);
        Group { span: batch.rows(), holes: &[], contacts, joints: &self.joints.runs[batch.joints[0]..batch.joints[1]] }
    }

    pub(super) fn all_batches(&self) -> impl Iterator<Item = Group<'_, K>> {
        (0..self.batches.len()).map(|index| self.batch(index))
    }

    pub(super) fn region(&self, index: usize) -> Group<'_, K> {
        let (span, contacts) = (&self.regions.all[index], &self.runs[self.batches.len() + index]);
        let holes = span.among(&self.batches);
        Group { span: span.rows(), holes, contacts, joints: &self.joints.runs[span.joints[0]..span.joints[1]] }
    }

    /// The common group is number 0. The batches follow, and then the regions.
    pub(super) fn group(&self, number: usize) -> Group<'_, K> {
        match number.checked_sub(1) {
            None => self.common(),
            Some(index) if HAS_THREADS && index >= self.batches.len() => self.region(index - self.batches.len()),
            Some(index) => self.batch(index),
        }
    }

    pub fn groups(&self) -> impl ExactSizeIterator<Item = Group<'_, K>> {
        (0..1 + self.batches.len() + self.regions.len()).map(|number| self.group(number))
    }

    /// The numbers of the regions of a tier.
    pub(super) fn tier(&self, tier: usize) -> Range<usize> {
        let (first, regions) = (1 + self.batches.len(), self.regions.of_tier(tier));
        first + regions.start..first + regions.end
    }

    /// The numbers of all the groups, in sets that are each solved side by side.
    pub(super) fn side_by_side(&self) -> impl Iterator<Item = Range<usize>> {
        [1..1 + self.batches.len(), 0..1].into_iter().chain((0..TIERS).map(|tier| self.tier(tier)))
    }

    /// The number of the batch that has `row`, or else that of the common group.
    pub fn group_of(&self, row: usize) -> usize {
        super::batches::find(self, row).map_or(0, |batch| batch + 1)
    }

    /// Where some blocks of a group's crowded contacts are among those of all groups.
    #[inline]
    pub fn among_crowd(&self, group: &Group<'_, K>, blocks: Range<usize>) -> Range<usize> {
        let first = group.contacts[CROWD].first - self.crowd_blocks.start;
        first + blocks.start..first + blocks.end
    }

    /// The most runs of joints that a group has, or more.
    pub fn joint_runs(&self) -> usize {
        self.joints.common[0].max(self.joints.most(0)[0])
    }

    /// The swept joints and the coloured contacts that are in no batch, as the lists were last made.
    pub(super) fn divisible(&self) -> usize {
        let groups = std::iter::once(self.common()).chain((0..self.regions.len()).map(|index| self.region(index)));
        let contacts = groups.flat_map(|group| &group.contacts[..CROWD]).map(|run| run.len);
        contacts.sum::<usize>() + self.joints.sorted.len()
    }

    /// Lists the contacts, with no regions.
    pub(super) fn list_undivided(&mut self, graph: (&Graph, &RowOrder), workers: (Isa, &mut Team<'_>)) -> Result<()> {
        self.regions.clear();
        self.find_crowd(graph)?;
        self.list_contacts(graph, workers)
    }

    /// Sifts what is in no batch into up to `count` regions in each tier, and lists the contacts and those joints.
    pub(super) fn list_divided(
        &mut self,
        (graph, layout): (&Graph, &impl Layout),
        (isa, team): (Isa, &mut Team<'_>),
        count: usize,
    ) -> Result<()> {
        let order = layout.order();
        self.find_crowd((graph, order))?;
        self.runs.extend_to(self.batches.len() + TIERS * count, Default::default())?;
        self.regions.make(
            (&sources((graph, order), &self.batches, &self.joints, &self.crowd), layout),
            (isa, team),
            count,
        )?;
        self.list_contacts((graph, order), (isa, team))?;
        self.list_joints()?;
        let loads = std::array::from_fn(|tier| {
            let lens = self.regions.of_tier(tier).map(|index| self.region(index).constraints());
            lens.fold([0; 2], |[sum, most], len| [sum + len, most.max(len)])
        });
        self.regions.review(&sources((graph, order), &self.batches, &self.joints, &self.crowd), layout, loads);
        Ok(())
    }

    /// Lists the joints that are in no batch.
    pub(super) fn list_joints(&mut self) -> Result<()> {
        self.joints.list_the_rest(&mut self.regions, &mut self.joint_ids)?;
        self.scratch[1] = self.all_batches().map(|batch| batch.scratch()[1]).sum::<usize>()
            + self.joints.most(self.regions.most())[2];
        Ok(())
    }

    fn find_crowd(&mut self, (graph, order): (&Graph, &RowOrder)) -> Result<()> {
        self.crowd.clear();
        self.crowd.reserve(graph.contacts.uncolored.len())?;
        for &slot in graph.contacts.uncolored.iter().filter(|&&slot| graph.contacts.colors[slot as usize] == CROWDED) {
            if order.is_awake(graph.contacts.edges[slot as usize].bodies[1]) {
                self.crowd.push(slot);
            }
        }
        Ok(())
    }

    #[allow(unsafe_code, reason = "each colour is packed into a range of its own")]
    fn list_contacts(&mut self, (graph, order): (&Graph, &RowOrder), (isa, team): (Isa, &mut Team<'_>)) -> Result<()> {
        (self.contacts, self.crowd_blocks) = Default::default();
        if self.rows.is_empty() {
            return Ok(());
        }
        let Self { rows, batches, regions, crowd, .. } = self;
        let groups = batches.len() + regions.len();

        // No colour has more contacts among these rows than it has in all, or than there are rows. Each group may add a
        // part-filled block, and packing, which writes a whole block at a time, needs up to two to spare, unless it writes just one.
        let (mut rooms, mut first, spare) =
            ([Run::default(); CROWD + 1], 0, if rows.len() > BLOCK { batches.len() + regions.most() + 2 } else { 0 });
        let most = graph.contacts.per_color.map(|count| count.min(rows.len()));
        for (run, most) in rooms.iter_mut().zip(most.into_iter().chain([crowd.len()])) {
            *run = Run { first, len: most };
            first += if most > 0 { run.blocks() + spare } else { 0 };
        }
        let colors = rooms.iter().filter(|room| room.len > 0).count();
        let crowd_blocks = rooms[CROWD].blocks() + if crowd.is_empty() { 0 } else { regions.most() };
        self.crowd_blocks = rooms[CROWD].first..rooms[CROWD].first + crowd_blocks;
        let spaces = if regions.len() > 0 { (colors + SPARE_BLOCKS) * regions.most() + SPARE_BLOCKS } else { 0 };
        self.scratch[0] = rooms.iter().map(Run::blocks).sum::<usize>() + spaces;
        self.contact_ids.extend_to(first, Ids::default())?;

        let Self { rows, batches, regions, crowd, contact_ids, runs, joints, .. } = self;
        let (batches, regions, runs) = (&batches[..], &*regions, runs[..groups].as_flattened_mut());
        let sources = sources((graph, order), batches, joints, crowd);
        // SAFETY: `slice_mut` checks its range, and there is a run for each batch or region and each colour.
        let (ids, runs) = unsafe { (ViewMut::new(contact_ids), ViewMut::new(runs)) };
        // Packing takes under a nanosecond a row, so a small world does not gain by sharing it.
        let grain = if rows.len() > 1 << 11 || regions.len() > 2 * TIERS { 1 } else { CROWD + 1 };
        for_each_part(team, Stage { blocks: CROWD + 1, grain }, (&mut rooms, 1), |colors, rooms| {
            for (color, common) in colors.zip(rooms) {
                // SAFETY: only this worker has this colour.
                let put = |index: usize, run| *unsafe { runs.get_mut((index * (CROWD + 1) + color) as u32) } = run;
                if common.len == 0 {
                    (0..groups).for_each(|index| put(index, *common));
                    continue;
                }
                // SAFETY: the colours' rooms were laid end to end above, and only this worker has this colour.
                let blocks = unsafe { ids.slice_mut(common.first..common.range().end + spare) };
                let (mut packer, owned) = (Packer::new(blocks, common.first), (&order.owned[..], color));
                let sifted = (regions.len() > 0)
                    .then(|| packer.add_sifted(regions, Class(color), |index, run| put(batches.len() + index, run)));
                *common = match (sifted, color) {
                    (Some(_), CROWD) => packer.add(regions.sieve.common_crowd(&sources)),
                    (None, CROWD) => packer.add(sources.crowd.iter().copied()),
                    (Some(common), _) => common,
                    (None, _) => packer.add_owned(isa, owned, &mut gaps(rows.clone(), batches)),
                };
                for (index, batch) in batches.iter().enumerate() {
                    // No batch has a crowded contact.
                    put(
                        index,
                        packer.add_owned(isa, owned, &mut std::iter::once(batch.rows()).filter(|_| color != CROWD)),
                    );
                }
            }
        });
        self.contacts = rooms;
        Ok(())
    }
}

fn sources<'a, K: Kernel>(
    (graph, order): (&'a Graph, &'a RowOrder),
    batches: &'a [Batch],
    joints: &'a JointLists<K>,
    crowd: &'a [u32],
) -> Sources<'a, K> {
    let kinds = joints.shared_kinds();
    Sources { graph, order, batches, joints: &joints.sorted, kinds, has_direct_joints: joints.has_direct, crowd }
}
