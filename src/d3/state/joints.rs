//! Joints, and their descriptions.

use bytemuck::bytes_of;
use talux_kernels::d3::joint::{Axes, Axis, Joint, UNLIMITED};

use crate::base::error::{Result, check};
use crate::base::limits::MAX_LENGTH;
use crate::base::slots::Slots;
use crate::d3::def::{
    AngularMotor, Freedom, JointAxis, JointChange, JointData, JointDef, JointKind, LinearMotor, Steering,
};
use crate::d3::geometry::check_rotation;
use crate::d3::math::Vec3;
use crate::d3::store::joints::{JointInfo, Joints};
use crate::d3::store::{GROUND, Store};
use crate::def::{Motor, Spring, check_vector};
use crate::graph::joints::JointEdge;
use crate::saving::graph::check_joint;
use crate::saving::transplant::{Movable, Shift};
use crate::state::Part;
use crate::state::field::{fields, variants};
use crate::state::frame::Tag;
use crate::state::section::require;
use crate::state::slots::Slotted;

pub(crate) struct JointRecord {
    color: u8,
    collide_connected: bool,
    kind: JointKind,
    is_housed: bool,
    user_data: u64,
    joint: Joint,
    /// Unless they are as its kind starts with them, which those of most joints are.
    axes: Option<Axes>,
}

// What follows from a joint's settings is listed with the padding, and worked out again on loading.
fields! {
    JointRecord { color, collide_connected, kind, is_housed, user_data, joint, axes }
    Joint { bodies, tear, anchors, force, frames, torque, angle; unused, motor_speed, motor_torque, limits }
    Axes { thresholds, target, each, forces, motor_forces; style, is_broken }
    Axis { motor_speed, motor_force, limits, hertz, damping, target, spring_force }

    LinearMotor { velocity, max_force }
    AngularMotor { velocity, max_force }
    Steering { angle, speed, max_force }
    Freedom { limits, motor, spring }
    JointDef {
        kind, bodies, anchors, local_anchors, axis, axle, frame, local_frames, starting_angle, motor, limits, spring, cone,
        steering, angular_motor, linear_motor, linear_spring, target, target_rotation, freedoms, break_force, break_torque,
        collide_connected, user_data,
    }
}

variants! {
    JointKind {
        0 => Ball,
        1 => Revolute,
        2 => Weld,
        3 => Prismatic,
        4 => Distance,
        5 => Wheel,
        6 => Motor,
        7 => Mouse,
        8 => SixAxis,
        9 => Filter,
    }
    JointAxis {
        0 => X,
        1 => Y,
        2 => Z,
        3 => TurnX,
        4 => TurnY,
        5 => TurnZ,
    }
    JointChange {
        0 => Motor(motor),
        1 => Limits(limits),
        2 => Spring(spring),
        3 => Cone(angle),
        4 => Steering(steering),
        5 => AngularMotor(motor),
        6 => LinearMotor(motor),
        7 => LinearSpring(spring),
        8 => Target(target),
        9 => TargetRotation(rotation),
        10 => Freedom(axis, freedom),
        11 => BreakForce(force),
        12 => BreakTorque(torque),
        13 => ResetWarmStart,
    }
}

impl Movable for JointRecord {
    fn shift(&mut self, by: &Shift) {
        self.joint.bodies = self.joint.bodies.map(|body| by.body(body));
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
        let Joints { records, axes, info, slots: _ } = &store.joints;
        let JointInfo { kind, is_housed, user_data, kernel: _, rows: _ } = info[slot as usize];
        let JointEdge { color, collide_connected, .. } = store.graph.joints.edges[slot as usize];
        let (joint, axes) = (records[slot as usize], axes[slot as usize]);
        let axes = (bytes_of(&axes) != bytes_of(&JointData::new(kind, joint).axes)).then_some(axes);
        Self { color, collide_connected, kind, is_housed, user_data, joint, axes }
    }

    fn restore(self, store: &mut Store, slot: u32) -> Result<()> {
        let Self { color, collide_connected, kind, is_housed, user_data, joint, axes } = self;
        check_joint(store, joint.bodies, color, kind != JointKind::Filter)?;
        let is_grounded = joint.bodies.iter().any(|&body| store.graph.members.own_slot(body) == GROUND);
        require(!is_housed || is_grounded, "it is housed, but is not a joint to the ground")?;
        let mut data = axes.map_or(JointData::new(kind, joint), |axes| JointData { kind, joint, axes });
        check_settings(&data)?;
        data.refit();
        store.joints.slots.take();
        store.joints.info[slot as usize] = JointInfo { is_housed, user_data, ..JointInfo::default() };
        store.joints.set_data(slot, &data);
        store.graph.attach_joint(slot, joint.bodies, collide_connected);
        store.graph.set_joint_color(slot, color, &mut store.caches);
        Ok(())
    }
}

fn check_settings(JointData { joint, axes, .. }: &JointData) -> Result<()> {
    for (anchor, frame) in joint.anchors.into_iter().zip(joint.frames) {
        check_vector("the anchor", Vec3::of(anchor), MAX_LENGTH)?;
        check_rotation(frame.into())?;
    }
    check_rotation(axes.target.into())?;
    axes.thresholds.into_iter().try_for_each(|it| check("the threshold", it, 0.0, f32::MAX).map(drop))?;
    for Axis { motor_speed, motor_force, limits: [lower, upper], hertz, damping, target, spring_force } in axes.each {
        // A motor that is a vector may be at the cap along each of its body's axes, and so beyond it along the joint's.
        Motor::new(0.5 * motor_speed, motor_force).check()?;
        Spring::new(hertz, damping).target(target).max_force(spring_force).check()?;
        check("the lower limit", lower, -UNLIMITED, UNLIMITED)?;
        check("the upper limit", upper, lower, UNLIMITED)?;
    }
    Ok(())
}
