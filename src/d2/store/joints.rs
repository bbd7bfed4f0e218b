//! Joints: their slots, their colours, and the bodies' lists of them. What a joint does is the kernels' matter.

use talux_kernels::d2::joint::{Joint, NO_KERNEL};

use super::colors::{self, CROWDED, UNSOLVED};
use super::housing::Seat;
use super::{Store, list};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::{JointId, NONE};
use crate::base::mirror::mirror;
use crate::base::slots::Slots;

#[derive(Clone, Copy)]
pub(crate) struct JointInfo {
    pub bodies: [u32; 2],
    /// [`UNSOLVED`] while the joint is suspended.
    pub color: u8,
    pub collide_connected: bool,
    /// Whether the step has it in an assembly, and so not in the lists of the sweeps.
    pub is_direct: bool,
    /// For a joint to the ground that lets its body collide with all but its housing.
    pub seat: Option<Seat>,
    pub user_data: u64,
    pub links: [[u32; 2]; 2],
}

impl list::Linked for JointInfo {
    fn links(&self) -> &[[u32; 2]; 2] {
        &self.links
    }

    fn links_mut(&mut self) -> &mut [[u32; 2]; 2] {
        &mut self.links
    }
}

impl JointInfo {
    const BLANK: Self = Self {
        bodies: [0; 2],
        color: UNSOLVED,
        collide_connected: false,
        is_direct: false,
        seat: None,
        user_data: 0,
        links: [[NONE; 2]; 2],
    };
}

pub(crate) struct Joints {
    pub slots: Slots,
    pub records: Buffer<Joint>,
    pub info: Buffer<JointInfo>,
}

mirror!(Joints {
    parts: slots, records, info;
});

impl Joints {
    pub fn new(memory: &Memory) -> Self {
        Self { slots: Slots::new(memory), records: Buffer::new(memory), info: Buffer::new(memory) }
    }

    /// Makes room for `more` joints.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let slots = self.slots.reserve(more)?;
        self.records.extend_to(slots, Joint::default())?;
        self.info.extend_to(slots, JointInfo::BLANK)
    }

    pub fn id(&self, slot: u32) -> JointId {
        JointId::from_bits(self.slots.id(slot))
    }
}

impl Store {
    /// The joints of a body, and which side of each it is.
    #[inline]
    pub fn joints_of(&self, body: u32) -> impl Iterator<Item = (u32, usize)> {
        list::iter(&self.joints.info, self.bodies.links[body as usize].joints)
    }

    /// Whether a joint between two bodies keeps them from colliding.
    #[inline]
    pub fn joints_forbid_contact(&self, a: u32, b: u32) -> bool {
        // Such a joint is in both lists, so walking them in step ends with the shorter.
        let forbids = |(joint, side): (u32, usize), other: u32| {
            let info = &self.joints.info[joint as usize];
            info.bodies[1 - side] == other && !info.collide_connected
        };
        self.joints.slots.live > 0
            && self.joints_of(a).zip(self.joints_of(b)).any(|(of_a, of_b)| forbids(of_a, b) || forbids(of_b, a))
    }

    /// Adds a joint between two different bodies. It wakes them, unless all that can move are dormant.
    pub fn create_joint(&mut self, joint: &Joint, collide_connected: bool, user_data: u64) -> Result<u32> {
        self.joints.reserve(1)?;
        let slot = self.joints.slots.take();
        self.attach_joint(slot, joint, collide_connected, user_data);
        self.recolor_joint(slot);
        let stirs = |body: u32| self.bodies.info[body as usize].can_move() && !self.bodies.info[body as usize].dormant;
        if joint.bodies.into_iter().any(stirs) {
            self.wake_joint(slot);
        }
        if !collide_connected {
            self.end_contacts_between(joint.bodies);
        }
        Ok(slot)
    }

    /// Ends the contacts of a joint's body with what that `seat` makes its housing.
    pub fn seat_joint(&mut self, slot: u32, body: u32, seat: Seat) {
        self.joints.info[slot as usize].seat = Some(seat);
        self.for_each_shape(body, |store, shape| {
            store.end_contacts_where(shape, |store, contact| {
                !store.may_touch(store.contacts.records[contact as usize].shapes)
            });
        });
    }

    /// Fills a joint's slot and links it to its bodies, suspended.
    pub fn attach_joint(&mut self, slot: u32, joint: &Joint, collide_connected: bool, user_data: u64) {
        self.joints.records[slot as usize] = *joint;
        self.joints.info[slot as usize] =
            JointInfo { bodies: joint.bodies, collide_connected, user_data, ..JointInfo::BLANK };
        for (side, body) in joint.bodies.into_iter().enumerate() {
            list::insert(&mut self.joints.info, &mut self.bodies.links[body as usize].joints, slot, side);
        }
    }

    pub fn destroy_joint(&mut self, slot: u32) {
        self.wake_joint(slot);
        self.set_joint_color(slot, UNSOLVED);
        for (side, body) in self.joints.info[slot as usize].bodies.into_iter().enumerate() {
            list::remove(&mut self.joints.info, &mut self.bodies.links[body as usize].joints, slot, side);
        }
        self.joints.slots.release(slot);
        self.outdated.pairs = true;
    }

    pub fn wake_joint(&mut self, slot: u32) {
        self.joints.info[slot as usize].bodies.into_iter().for_each(|body| self.rouse(body));
    }

    /// Forgets all that steps have written to a body's joints: their forces, and their counts of turns.
    pub fn reset_joints_of(&mut self, body: u32) {
        let Joints { records, info, .. } = &mut self.joints;
        for (slot, _) in list::iter(info, self.bodies.links[body as usize].joints) {
            let joint = &mut records[slot as usize];
            (joint.held, joint.reaction, joint.winding) = Default::default();
            joint.axes.iter_mut().for_each(|axis| axis.forces = Default::default());
        }
    }

    /// Ends every contact between two bodies.
    pub fn end_contacts_between(&mut self, mut bodies: [u32; 2]) {
        // The ground may have a map's worth of shapes, so walk the other's.
        if !self.bodies.is_dynamic(bodies[0]) && self.bodies.is_dynamic(bodies[1]) {
            bodies.reverse();
        }
        self.for_each_shape(bodies[0], |store, shape| {
            store.end_contacts_where(shape, |store, contact| {
                store.contacts.records[contact as usize].bodies.contains(&bodies[1])
            });
        });
        self.outdated.pairs = true;
    }

    /// Gives a joint the lowest free colour, or suspends it if it has no dynamic body or a disabled one.
    pub fn recolor_joint(&mut self, slot: u32) {
        self.set_joint_color(slot, UNSOLVED);
        let bodies = self.joints.info[slot as usize].bodies;
        let enabled = bodies.iter().all(|&body| self.bodies.info[body as usize].traits.enabled);
        let dynamic = bodies.into_iter().filter(|&body| self.bodies.is_dynamic(body));
        let taken = dynamic.map(|body| self.bodies.links[body as usize].colors).reduce(|a, b| a | b);
        if let Some(taken) = taken.filter(|_| enabled && self.joints.records[slot as usize].kernel != NO_KERNEL) {
            self.set_joint_color(slot, colors::for_joint(taken));
        }
    }

    /// Moves a joint to a colour that its dynamic bodies have free. Suspend it before a body changes type.
    pub fn set_joint_color(&mut self, slot: u32, color: u8) {
        let info = &mut self.joints.info[slot as usize];
        let bit = |color: u8| if color < CROWDED { 1 << color } else { 0 };
        let (old, new) = (bit(std::mem::replace(&mut info.color, color)), bit(color));
        for body in info.bodies {
            if self.bodies.is_dynamic(body) {
                let colors = &mut self.bodies.links[body as usize].colors;
                *colors = *colors & !old | new;
            }
        }
        (self.outdated.joints, self.outdated.linkages) = (true, true);
    }
}
