//! Lists the swept joints in blocks, by group, colour and kernel.

use std::ops::Range;

use talux_kernels::{BLOCK, Ids};

use super::batches::Batch;
use super::group::{JointRun, Kernel, MANY_JOINTS, Run, SPARE_LINES, gaps};
use super::packer::Packer;
use super::regions::{Class, Regions};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::sort::SortShort;
use crate::graph::Graph;
use crate::graph::colors::{CROWDED, SHARED_COLORS};
use crate::graph::joints::JointEdge;
use crate::graph::rows::RowOrder;

/// A joint that is being listed.
#[derive(Clone, Copy)]
pub(super) struct Listed<K> {
    pub color: u8,
    kernel: K,
    /// Its place among those of its colour and kernel: its owner's row, or its slot if it is crowded.
    pub order: u32,
    pub slot: u32,
}

/// Listed joints that can be in one run: those of one colour and kernel, or one that is crowded.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub color: u8,
    ends: [u32; 2],
}

impl Kind {
    pub fn range(&self) -> Range<usize> {
        self.ends[0] as usize..self.ends[1] as usize
    }
}

pub(super) struct JointLists<K> {
    /// The batches', then the common group's, and then the regions'.
    pub runs: Buffer<JointRun<K>>,
    /// Where the common group's start and end.
    pub common: [usize; 2],
    /// The joints that are in no batch, and their kinds.
    pub sorted: Buffer<Listed<K>>,
    kinds: Buffer<Kind>,
    /// Whether any that is in no batch is solved directly.
    pub has_direct: bool,
}

impl<K: Kernel> JointLists<K> {
    pub fn new(memory: &Memory) -> Self {
        let (runs, sorted, kinds) = (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        Self { runs, common: [0; 2], sorted, kinds, has_direct: false }
    }

    /// Any joint may be crowded, and so have a run to itself.
    pub fn take_memory(&mut self, joints: usize) -> Result<()> {
        self.runs.reserve(joints)?;
        self.sorted.reserve(joints)?;
        self.kinds.reserve(joints)
    }

    /// The kinds that have shared colours.
    pub fn shared_kinds(&self) -> &[Kind] {
        &self.kinds[..self.kinds.partition_point(|kind| usize::from(kind.color) < SHARED_COLORS)]
    }

    /// The most runs, blocks and lines of scratch that the sorted joints can take, among so many regions.
    pub fn most(&self, regions: usize) -> [usize; 3] {
        self.kinds.iter().fold([0; 3], |[runs, blocks, lines], kind| {
            let (len, kernel) = (kind.range().len(), self.sorted[kind.range().start].kernel);
            let own_runs = len.min(1 + regions);
            let own_blocks = (len - own_runs) / BLOCK + own_runs;
            let spaces = if regions > 0 { own_runs.min(len / MANY_JOINTS) * SPARE_LINES } else { 0 };
            [runs + own_runs, blocks + own_blocks, lines + own_blocks * kernel.scratch_per_block() + spaces]
        })
    }

    /// Lists the joints of the batches, and sorts the others for [`list_the_rest`](Self::list_the_rest).
    pub fn list_batches(
        &mut self,
        (graph, order): (&Graph, &RowOrder),
        kernel_of: impl Fn(u32) -> K,
        (batches, ids): (&mut [Batch], &mut Buffer<Ids>),
    ) -> Result<()> {
        self.runs.clear();
        self.common = [0; 2];
        batches.iter_mut().for_each(|batch| batch.joints = [0; 2]);
        self.sorted.reserve(graph.joints.len())?;
        for batch in batches.iter_mut().take_while(|_| graph.joints.len() > 0) {
            self.sort((graph, order), &mut std::iter::once(batch.rows()), &kernel_of)?;
            let start = self.runs.len();
            self.add_kinds(ids, None)?;
            batch.joints = self.place_in_scratch(start..self.runs.len());
        }
        self.common = [self.runs.len(); 2];
        let rows = if graph.joints.len() > 0 { gaps(0..order.awake, batches) } else { gaps(0..0, &[]) };
        self.sort((graph, order), &mut { rows }, &kernel_of)
    }

    /// Lists the joints of the common group, and of the regions if they have been sifted into any.
    pub fn list_the_rest(&mut self, regions: &mut Regions, ids: &mut Buffer<Ids>) -> Result<()> {
        let mut start = self.common[0];
        self.runs.truncate(start);
        self.common = [start; 2];
        self.add_kinds(ids, Some(&*regions).filter(|regions| regions.len() > 0))?;
        if regions.len() > 0 {
            self.runs[start..].sort_short_by_key(|joints| (joints.region, joints.run.first));
        }
        for region in 0..=regions.len() {
            let end = start + self.runs[start..].partition_point(|joints| usize::from(joints.region) == region);
            let own = self.place_in_scratch(std::mem::replace(&mut start, end)..end);
            *region.checked_sub(1).map_or(&mut self.common, |index| &mut regions.all[index].joints) = own;
        }
        Ok(())
    }

    /// Sorts the swept joints of some rows by colour and kernel. The crowded ones go by slot alone.
    fn sort(
        &mut self,
        (graph, order): (&Graph, &RowOrder),
        rows: &mut dyn Iterator<Item = Range<usize>>,
        kernel_of: impl Fn(u32) -> K,
    ) -> Result<()> {
        self.sorted.clear();
        self.kinds.clear();
        self.has_direct = false;
        for row in rows.flatten() {
            for slot in graph.joints_owned_by(order.slots[row]) {
                let JointEdge { color, is_direct, .. } = graph.joints.edges[slot as usize];
                self.has_direct |= is_direct;
                if !is_direct {
                    let order = if color == CROWDED { slot } else { row as u32 };
                    self.sorted.push(Listed { color, kernel: kernel_of(slot), order, slot });
                }
            }
        }
        self.sorted.sort_short_by_key(|&Listed { color, kernel, order, .. }| {
            let rank = if color == CROWDED { 0 } else { kernel.rank() };
            u64::from(color) << 40 | u64::from(rank) << 32 | u64::from(order)
        });
        let together = |a: &Listed<K>, b: &Listed<K>| (a.color, a.kernel.rank()) == (b.color, b.kernel.rank());
        self.sorted.chunk_by(|a, b| together(a, b) && a.color != CROWDED).try_for_each(|joints| {
            let start = self.kinds.last().map_or(0, |last| last.ends[1]);
            self.kinds.try_push(Kind { color: joints[0].color, ends: [start, start + joints.len() as u32] })
        })
    }

    /// Appends runs for all that is sorted.
    fn add_kinds(&mut self, ids: &mut Buffer<Ids>, regions: Option<&Regions>) -> Result<()> {
        let mut first = self.runs.last().map_or(0, |last| last.run.range().end);
        let [runs, blocks, _] = self.most(regions.map_or(0, Regions::most));
        ids.extend_to(first + blocks, Ids::default())?;
        self.runs.reserve(self.runs.len() + runs)?;
        for (index, kind) in self.kinds.iter().enumerate() {
            let (joints, regions) =
                (&self.sorted[kind.range()], regions.filter(|_| usize::from(kind.color) < SHARED_COLORS));
            let (mut packer, Listed { color, kernel, .. }) = (Packer::new(&mut ids[first..], first), joints[0]);
            let mut put = |region: usize, run: Run| {
                if run.len > 0 {
                    self.runs.push(JointRun { run, color, region: region as u8, kernel, first_scratch: 0 });
                    first += run.blocks();
                }
            };
            let common = match regions {
                Some(regions) => packer.add_sifted(regions, Class::of_joints(index), |index, run| put(index + 1, run)),
                None => packer.add(joints.iter().map(|joint| joint.slot)),
            };
            put(0, common);
        }
        Ok(())
    }

    /// Lays one group's runs end to end in its scratch, and returns where they start and end.
    fn place_in_scratch(&mut self, runs: Range<usize>) -> [usize; 2] {
        self.runs[runs.clone()].iter_mut().fold(0, |first, joints| {
            joints.first_scratch = first;
            first + joints.run.blocks() * joints.kernel.scratch_per_block()
        });
        [runs.start, runs.end]
    }
}
