//! Joints, and their descriptions.

use talux_kernels::d3::joint::{Joint, UNLIMITED};

use crate::base::error::{Result, check};
use crate::base::limits::MAX_LENGTH;
use crate::base::slots::Slots;
use crate::d3::def::{JointDef, JointKind, Placing};
use crate::d3::geometry::check_rotation;
use crate::d3::math::Vec3;
use crate::d3::store::joints::{JointInfo, Joints};
use crate::d3::store::{GROUND, Store};
use crate::def::{Motor, check_vector};
use crate::graph::joints::JointEdge;
use crate::saving::graph::check_joint;
use crate::state::Part;
use crate::state::field::{fields, variants};
use crate::state::frame::Tag;
use crate::state::section::require;
use crate::state::slots::Slotted;

pub(super) struct JointRecord {
    color: u8,
    collide_connected: bool,
    info: JointInfo,
    joint: Joint,
}

fields! {
    JointRecord { color, collide_connected, info, joint }
    JointInfo { kind, has_motor, is_housed, user_data }
    Joint { bodies, tear, anchors, force, frames, motor_speed, motor_torque, limits, torque, angle; unused }
    JointDef { kind, bodies, placing, axis, motor, limits, collide_connected, user_data }
}

variants! {
    JointKind {
        0 => Ball,
        1 => Revolute,
        2 => Weld,
    }
    Placing {
        0 => World(anchor),
        1 => Local(anchors),
    }
}

impl Slotted<Store> for JointRecord {
    const TAGS: [Tag; 2] = [*b"JOIN", *b"join"];
    const PART: Part = Part::Joints;
    const NOUN: &str = "joint";

    fn slots(store: &Store) -> &Slots {
        &store.joints.slots
    }

    fn slots_mut(store: &mut Store) -> &mut Slots {
        &mut store.joints.slots
    }

    fn reserve(store: &mut Store) -> Result<()> {
        let slots = store.joints.reserve_one()?;
        store.graph.joints.reserve(slots)
    }

    fn of(store: &Store, slot: u32) -> Self {
        let Joints { records, info, slots: _ } = &store.joints;
        let JointEdge { color, collide_connected, .. } = store.graph.joints.edges[slot as usize];
        Self { color, collide_connected, info: info[slot as usize], joint: records[slot as usize] }
    }

    fn restore(self, store: &mut Store, slot: u32) -> Result<()> {
        let Self { color, collide_connected, info, joint } = self;
        check_joint(store, joint.bodies, color, true)?;
        require(!info.is_housed || joint.bodies.contains(&GROUND), "it is housed, but is not a joint to the ground")?;
        check_settings(&joint)?;
        store.joints.slots.take();
        (store.joints.records[slot as usize], store.joints.info[slot as usize]) = (joint, info);
        store.graph.attach_joint(slot, joint.bodies, collide_connected);
        store.graph.set_joint_color(slot, color, &mut store.caches);
        Ok(())
    }
}

fn check_settings(joint: &Joint) -> Result<()> {
    for (anchor, frame) in joint.anchors.into_iter().zip(joint.frames) {
        check_vector("the anchor", Vec3::of(anchor), MAX_LENGTH)?;
        check_rotation(frame.into())?;
    }
    Motor::new(joint.motor_speed, joint.motor_torque).check()?;
    check("the lower limit", joint.limits[0], -UNLIMITED, UNLIMITED)?;
    check("the upper limit", joint.limits[1], joint.limits[0], UNLIMITED).map(drop)
}
