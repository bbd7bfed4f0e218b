//! The constraints outside the batches, in the order of a sweep.

use std::ops::Range;

use crate::graph::Graph;
use crate::graph::colors::{CONTACT_COLORS, CROWDED, JOINT_COLORS, SHARED_COLORS, contact_bit};
use crate::graph::rows::RowOrder;
use crate::schedule::batches::Batch;
use crate::schedule::group::CROWD;
use crate::schedule::joints::{Kind, Listed};

/// Constraints that have one colour and one kernel. The contacts' colours are the first, then comes their crowd, and the
/// kinds of joint follow.
#[derive(Clone, Copy)]
pub(in crate::schedule) struct Class(pub usize);

impl Class {
    pub fn of_joints(kind: usize) -> Self {
        Self(CROWD + 1 + kind)
    }

    #[inline]
    pub(super) fn kind(self) -> Option<usize> {
        self.0.checked_sub(CROWD + 1)
    }
}

/// A class's place in a sweep, as bits of a body's colours.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    pub earlier: u32,
    pub own: u32,
}

impl Rank {
    /// After all the joints, and before the anchored colours. A body can have any number of crowded contacts, so they have no
    /// bit. Whatever holds back one holds back the rest, and the anchored ones.
    pub const CROWD: Self = Self { earlier: (1 << JOINT_COLORS) - 1, own: 0 };
    /// The colours that no region ever takes: those that only joints have.
    pub const NEVER: u32 = Self::CROWD.earlier >> SHARED_COLORS << SHARED_COLORS;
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
    /// The crowded contacts' slots.
    pub crowd: &'a [u32],
}

impl<K> Sources<'_, K> {
    pub(super) fn classes(&self) -> usize {
        CROWD + 1 + self.kinds.len()
    }

    /// The classes that have anything, in the order of a sweep.
    pub(super) fn in_order(&self) -> impl Iterator<Item = (Class, Rank)> {
        (0..CONTACT_COLORS).flat_map(move |color| {
            let before = |color: usize| self.kinds.partition_point(|kind| usize::from(kind.color) < color);
            let contacts = (self.graph.contacts.per_color[color] > 0).then_some(Class(color));
            let (joints, own) = ((before(color)..before(color + 1)).map(Class::of_joints), contact_bit(color as u8));
            let crowd = (color == SHARED_COLORS && !self.crowd.is_empty()).then_some((Class(CROWD), Rank::CROWD));
            crowd.into_iter().chain(joints.chain(contacts).map(move |class| (class, Rank { earlier: own - 1, own })))
        })
    }

    /// Whether a crowded contact has just one body that moves, as on rough ground. A region can solve only those.
    #[inline]
    pub(super) fn is_grounded(&self, slot: u32) -> bool {
        !self.order.is_awake(self.graph.contacts.edges[slot as usize].bodies[0])
    }

    /// The slot and the row of each such contact.
    pub(super) fn grounded_crowd(&self) -> impl Iterator<Item = (u32, usize)> {
        let slots = self.crowd.iter().copied().filter(|&slot| self.is_grounded(slot));
        slots.map(|slot| (slot, self.owner(Class(CROWD), slot)))
    }

    /// The dynamic bodies of the other crowded contacts, and of the crowded joints.
    pub(super) fn crowded_bodies(&self) -> impl Iterator<Item = u32> {
        let contacts = self.crowd.iter().filter(|&&slot| !self.is_grounded(slot));
        let contacts = contacts.flat_map(|&slot| self.graph.contacts.edges[slot as usize].bodies);
        let joints = self.joints.iter().rev().take_while(|joint| joint.color == CROWDED);
        let joints = joints.flat_map(|joint| self.graph.joints.edges[joint.slot as usize].bodies);
        contacts.chain(joints).filter(|&body| self.graph.is_dynamic(body))
    }

    /// The joints of a kind that were listed under some rows. A body may have changed its row since.
    pub(super) fn joints_under(&self, kind: usize, rows: Range<usize>) -> &[Listed<K>] {
        let joints = &self.joints[self.kinds[kind].range()];
        let before = |row: usize| joints.partition_point(|joint| (joint.order as usize) < row);
        &joints[before(rows.start)..if rows.end == self.order.awake { joints.len() } else { before(rows.end) }]
    }

    #[inline]
    pub(super) fn bodies(&self, class: Class, slot: u32) -> [u32; 2] {
        match class.kind() {
            None => self.graph.contacts.edges[slot as usize].bodies,
            Some(_) => self.graph.joints.edges[slot as usize].bodies,
        }
    }

    /// Puts the rows of its bodies beside each of some slots. Much of what that reads has just been written by another core,
    /// and a loop that does nothing else has many such reads under way at once.
    #[inline]
    pub(super) fn find_rows(&self, class: Class, chunk: &mut [(u32, [u32; 2])]) {
        chunk.iter_mut().for_each(|(slot, ends)| *ends = self.bodies(class, *slot));
        chunk.iter_mut().for_each(|(_, ends)| *ends = ends.map(|body| self.order.of[body as usize]));
    }

    /// The row of a constraint's last dynamic body.
    #[inline]
    pub(super) fn owner(&self, class: Class, slot: u32) -> usize {
        let [a, b] = self.bodies(class, slot);
        self.order.row(if class.kind().is_none() || self.graph.is_dynamic(b) { b } else { a })
    }

    /// The colours in which the sweeps come to a body.
    #[inline]
    pub(super) fn swept_colors(&self, body: u32) -> u32 {
        let colors = self.graph.colors[body as usize];
        let joints = self.graph.joints_of(body).take_while(|_| self.has_direct_joints);
        let direct = joints.map(|(slot, _)| &self.graph.joints.edges[slot as usize]).filter(|joint| joint.is_direct);
        direct.fold(colors, |colors, joint| colors & !1_u32.unbounded_shl(joint.color.into()))
    }
}
