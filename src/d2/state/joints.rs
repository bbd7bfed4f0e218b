//! Joints.

use talux_kernels::d2::joint::{Axis, AxisForces, Joint, KernelCode, Reaction, Spring, UNLIMITED, Winding};

use crate::base::error::{Result, check};
use crate::base::limits::{MAX_COEFFICIENT, MAX_LENGTH, MAX_POSITION, MAX_SPEED};
use crate::base::slots::Slots;
use crate::d2::def::{check_pose, check_position, check_vector};
use crate::d2::edit::joints::{attach_joint, reserve_joints};
use crate::d2::joint::JointKind;
use crate::d2::math::Vec2;
use crate::d2::store::housing::Seat;
use crate::d2::store::joints::Joints;
use crate::d2::store::{GROUND, Store};
use crate::graph::joints::JointEdge;
use crate::saving::graph::check_joint;
use crate::saving::transplant::{Movable, Shift};
use crate::state::Part;
use crate::state::field::{Field, Reader, Sink, fields};
use crate::state::frame::Tag;
use crate::state::section::require;
use crate::state::slots::Slotted;

pub(crate) struct JointRecord {
    color: u8,
    collide_connected: bool,
    user_data: u64,
    joint: Joint,
    seat: Option<Seat>,
}

fields! {
    JointRecord { color, collide_connected, user_data, joint, seat since 2 or None }
    Seat { pose, pivot }
    Joint {
        kind, kernel, bodies, grounded, anchors, fixed, direction, ratio, reference, tooth, pawl, break_force,
        break_torque, winding, axes, held, reaction; unused
    }
    Winding { angles, count; unused }
    Axis { spring, motor_speed, motor_force, limits, forces }
    Spring { hertz, damping, target, max_force }
    AxisForces { spring, motor, limit; unused }
    Reaction { force, torque; unused }
}

impl Field for KernelCode {
    fn write(&self, sink: &mut impl Sink) {
        self.0.write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.field().map(Self)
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
        reserve_joints(store, 1)
    }

    fn of(store: &Store, slot: u32) -> Self {
        let Joints { records, user_data, seats: _, slots: _ } = &store.joints;
        let (user_data, seat) = (user_data[slot as usize], store.joints.seat(slot));
        let JointEdge { color, collide_connected, .. } = store.graph.joints.edges[slot as usize];
        Self { color, collide_connected, user_data, joint: records[slot as usize], seat }
    }

    fn restore(self, store: &mut Store, slot: u32) -> Result<()> {
        let Self { color, collide_connected, user_data, joint, seat } = self;
        let is_ground = joint.bodies.map(|body| store.graph.members.own_slot(body) == GROUND);
        if let Some(Seat { pose, pivot }) = seat {
            require(is_ground.contains(&true), "it has a seat, but is not a joint to the ground")?;
            check_pose(pose)?;
            pivot.map(check_position).transpose()?;
            store.joints.reserve_seats()?;
        }
        check_settings(&joint)?;
        check_joint(store, joint.bodies, color, joint.kernel.get().is_some())?;
        let [a, b] = is_ground.map(u32::from);
        require(joint.grounded == a | b << 1, "it mistakes the ground")?;
        store.joints.slots.take();
        attach_joint(store, slot, &joint, collide_connected, user_data);
        store.joints.set_seat(slot, seat);
        store.graph.set_joint_color(slot, color, &mut store.caches);
        Ok(())
    }
}

fn check_settings(joint: &Joint) -> Result<()> {
    let kind = JointKind::ALL.get(joint.kind as usize);
    require(
        kind.is_some_and(|&kind| match kind.rules().kernels {
            [] => joint.kernel == KernelCode::of(None),
            kernels => kernels.iter().any(|&kernel| joint.kernel.is(kernel)),
        }),
        "its kind or its kernel is unknown",
    )?;
    for side in 0..2 {
        check_vector("the anchor", Vec2::from(joint.anchors[side]), MAX_LENGTH)?;
        for coordinate in joint.fixed[side] {
            check("the anchor", coordinate, -MAX_POSITION, MAX_POSITION)?;
        }
    }
    check_vector("the axis", Vec2::from(joint.direction), 2.0)?;
    check("the ratio", joint.ratio, -MAX_COEFFICIENT, MAX_COEFFICIENT)?;
    check("the tooth angle", joint.tooth, 0.0, std::f32::consts::TAU)?;
    check("the pawl", joint.pawl, 0.0, 1.0)?;
    for Axis { spring, motor_speed, motor_force, limits: [lower, upper], forces: _ } in joint.axes {
        check("the spring frequency", spring.hertz, 0.0, MAX_COEFFICIENT)?;
        check("the spring damping", spring.damping, 0.0, MAX_COEFFICIENT)?;
        check("the spring strength", spring.max_force, 0.0, f32::MAX)?;
        check("the motor speed", motor_speed, -MAX_SPEED, MAX_SPEED)?;
        check("the motor strength", motor_force, 0.0, f32::MAX)?;
        check("the lower of the limits", lower, -UNLIMITED, upper)?;
    }
    Ok(())
}
