//! The constraints outside the batches, in the order of a sweep.

use std::ops::Range;

use crate::graph::Graph;
use crate::graph::colors::{CONTACT_COLORS, SHARED_COLORS, contact_bit};
use crate::graph::rows::RowOrder;
use crate::schedule::batches::Batch;
use crate::schedule::joints::{Kind, Listed};

/// Constraints that have one colour and one kernel. The contacts' colours are the first, and the kinds of joint follow.
#[derive(Clone, Copy)]
pub(in crate::schedule) struct Strand(pub usize);

impl Strand {
    pub fn of_joints(kind: usize) -> Self {
        Self(CONTACT_COLORS + kind)
    }

    #[inline]
    pub(super) fn kind(self) -> Option<usize> {
        self.0.checked_sub(CONTACT_COLORS)
    }
}

/// Where the constraints are found.
pub(in crate::schedule) struct Sources<'a, K> {
    pub graph: &'a Graph,
    pub order: &'a RowOrder,
    pub batches: &'a [Batch],
    /// The swept joints, and the kinds of them that have shared colours. Joints of later colours are rare, and have no region.
    pub joints: &'a [Listed<K>],
    pub kinds: &'a [Kind],
    /// Whether any joint is solved directly, and so has a colour that no sweep comes to.
    pub has_direct_joints: bool,
    /// Whether any constraint is crowded. The anchored contacts come after those, and then have no region either.
    pub has_crowd: bool,
}

impl<K> Sources<'_, K> {
    pub(super) fn strands(&self) -> usize {
        CONTACT_COLORS + self.kinds.len()
    }

    /// The strands that have anything, each with the bit of its colour, in the order of a sweep.
    pub(super) fn in_order(&self) -> impl Iterator<Item = (Strand, u32)> {
        (0..CONTACT_COLORS).flat_map(move |color| {
            let before = |color: usize| self.kinds.partition_point(|kind| usize::from(kind.color) < color);
            let contacts = (self.graph.contacts.per_color[color] > 0).then_some(Strand(color));
            let joints = (before(color)..before(color + 1)).map(Strand::of_joints);
            joints.chain(contacts).map(move |strand| (strand, contact_bit(color as u8)))
        })
    }

    /// Whether no region may solve any of a strand.
    pub(super) fn is_held_back(&self, strand: Strand) -> bool {
        self.has_crowd && (SHARED_COLORS..CONTACT_COLORS).contains(&strand.0)
    }

    /// The joints of a kind that were listed under some rows. A body may have changed its row since.
    pub(super) fn joints_under(&self, kind: usize, rows: Range<usize>) -> &[Listed<K>] {
        let joints = &self.joints[self.kinds[kind].range()];
        let before = |row: usize| joints.partition_point(|joint| (joint.order as usize) < row);
        &joints[before(rows.start)..if rows.end == self.order.awake { joints.len() } else { before(rows.end) }]
    }

    #[inline]
    pub(super) fn bodies(&self, strand: Strand, slot: u32) -> [u32; 2] {
        match strand.kind() {
            None => self.graph.contacts.edges[slot as usize].bodies,
            Some(_) => self.graph.joints.edges[slot as usize].bodies,
        }
    }

    /// The row of a constraint's last dynamic body.
    #[inline]
    pub(super) fn owner(&self, strand: Strand, slot: u32) -> usize {
        let [a, b] = self.bodies(strand, slot);
        self.order.row(if strand.kind().is_none() || self.graph.is_dynamic(b) { b } else { a })
    }

    /// The colours in which the sweeps come to a body.
    #[inline]
    pub(super) fn swept_colors(&self, body: u32) -> u32 {
        let colors = self.graph.bodies[body as usize].colors;
        let joints = self.graph.joints_of(body).take_while(|_| self.has_direct_joints);
        let direct = joints.map(|(slot, _)| &self.graph.joints.edges[slot as usize]).filter(|joint| joint.is_direct);
        direct.fold(colors, |colors, joint| colors & !1_u32.unbounded_shl(joint.color.into()))
    }
}
