//! Creating a joint.

use talux::BodyId;
use talux::d3::{Freedom, JointAxis, JointDef, JointKind, Position, Rotation, Vec3};

use super::joint_drive::{Drives, Turning, split_key};
use super::joint_key::*;
use super::parts::part_mut;
use super::world::write;
use crate::args::Out;
use crate::joint::take_common;
use crate::joint_drive::AxisDrives;
use crate::joint_key::*;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Field, each_option};
use crate::world::tlx_world;

pub(crate) static KINDS: [(u32, JointKind); 10] = [
    (TLX_REVOLUTE, JointKind::Revolute),
    (TLX_PRISMATIC, JointKind::Prismatic),
    (TLX_DISTANCE, JointKind::Distance),
    (TLX_WELD, JointKind::Weld),
    (TLX_WHEEL, JointKind::Wheel),
    (TLX_MOTOR, JointKind::Motor),
    (TLX_MOUSE, JointKind::Mouse),
    (TLX_FILTER, JointKind::Filter),
    (TLX3_BALL, JointKind::Ball),
    (TLX3_SIX_AXIS, JointKind::SixAxis),
];

/// Where a joint is. A part is `None` until one of its keys is given.
#[derive(Default)]
struct Placement {
    anchors: [Position; 2],
    local_anchors: Option<[Vec3; 2]>,
    axis: Option<Vec3>,
    axle: Option<Vec3>,
    frame: Rotation,
    local_frames: Option<[Rotation; 2]>,
    target: [Option<f64>; 3],
    target_rotation: Option<Rotation>,
}

impl Placement {
    /// The field of a key, if it is one of these and this kind of joint has it.
    fn field(&mut self, kind: JointKind, key: u32) -> Option<&mut dyn Field> {
        use JointKind::{Distance, Filter, SixAxis, Wheel};
        Some(match (key, kind) {
            (_, Filter) => return None,
            (TLX_JOINT_ANCHOR_A_X, _) => &mut self.anchors[0].x,
            (TLX_JOINT_ANCHOR_A_Y, _) => &mut self.anchors[0].y,
            (TLX3_JOINT_ANCHOR_A_Z, _) => &mut self.anchors[0].z,
            (TLX_JOINT_ANCHOR_B_X, Distance) => &mut self.anchors[1].x,
            (TLX_JOINT_ANCHOR_B_Y, Distance) => &mut self.anchors[1].y,
            (TLX3_JOINT_ANCHOR_B_Z, Distance) => &mut self.anchors[1].z,
            (TLX_JOINT_LOCAL_A_X, _) => &mut self.local_anchors.get_or_insert_default()[0].x,
            (TLX_JOINT_LOCAL_A_Y, _) => &mut self.local_anchors.get_or_insert_default()[0].y,
            (TLX3_JOINT_LOCAL_A_Z, _) => &mut self.local_anchors.get_or_insert_default()[0].z,
            (TLX_JOINT_LOCAL_B_X, _) => &mut self.local_anchors.get_or_insert_default()[1].x,
            (TLX_JOINT_LOCAL_B_Y, _) => &mut self.local_anchors.get_or_insert_default()[1].y,
            (TLX3_JOINT_LOCAL_B_Z, _) => &mut self.local_anchors.get_or_insert_default()[1].z,
            (TLX_JOINT_AXIS_X, _) => &mut self.axis.get_or_insert_default().x,
            (TLX_JOINT_AXIS_Y, _) => &mut self.axis.get_or_insert_default().y,
            (TLX3_JOINT_AXIS_Z, _) => &mut self.axis.get_or_insert_default().z,
            (TLX3_JOINT_AXLE_X..=TLX3_JOINT_AXLE_Z, Wheel) => {
                part_mut(self.axle.get_or_insert_default(), key - TLX3_JOINT_AXLE_X)
            }
            (TLX3_JOINT_FRAME_A_X..=TLX3_JOINT_FRAME_A_W, SixAxis) => {
                part_mut(&mut self.frame, key - TLX3_JOINT_FRAME_A_X)
            }
            (TLX3_JOINT_LOCAL_FRAME_A_X..=TLX3_JOINT_LOCAL_FRAME_B_W, _) => {
                part_mut(self.local_frames.get_or_insert_default(), key - TLX3_JOINT_LOCAL_FRAME_A_X)
            }
            (TLX_JOINT_TARGET_X, _) => self.target[0].get_or_insert_default(),
            (TLX_JOINT_TARGET_Y, _) => self.target[1].get_or_insert_default(),
            (TLX3_JOINT_TARGET_Z, _) => self.target[2].get_or_insert_default(),
            (TLX3_JOINT_TARGET_ROTATION_X..=TLX3_JOINT_TARGET_ROTATION_W, _) => {
                part_mut(self.target_rotation.get_or_insert_default(), key - TLX3_JOINT_TARGET_ROTATION_X)
            }
            _ => return None,
        })
    }

    fn def(&self, kind: JointKind, [a, b]: [BodyId; 2]) -> JointDef {
        let anchor = self.anchors[0];
        let mut def = match kind {
            JointKind::Ball => JointDef::ball(a, b, anchor),
            JointKind::Revolute => JointDef::revolute(a, b, anchor, Vec3::X),
            JointKind::Prismatic => JointDef::prismatic(a, b, anchor, Vec3::X),
            JointKind::Distance => JointDef::distance(a, b, anchor, self.anchors[1]),
            JointKind::Weld => JointDef::weld(a, b, anchor),
            JointKind::Wheel => JointDef::wheel(a, b, anchor, Vec3::Y, self.axle.unwrap_or(Vec3::Z)),
            JointKind::Motor => JointDef::motor_joint(a, b, anchor),
            JointKind::Mouse => JointDef::mouse(b, anchor),
            JointKind::SixAxis => JointDef::six_axis(a, b, anchor, self.frame),
            _ => JointDef::filter(a, b),
        };
        if self.target != [None; 3] {
            let anchor = <[f64; 3]>::from(anchor);
            def = def.target([0, 1, 2].map(|axis| self.target[axis].unwrap_or(anchor[axis])));
        }
        let def = self.axis.map_or(def, |axis| def.axis(axis));
        let def = self.local_anchors.map_or(def, |[a, b]| def.local_anchors(a, b));
        let def = self.local_frames.map_or(def, |[a, b]| def.local_frames(a, b));
        self.target_rotation.map_or(def, |rotation| def.target_rotation(rotation))
    }
}

unsafe fn read_def(kind: JointKind, bodies: [BodyId; 2], options: *const f64, length: u32) -> Outcome<JointDef> {
    let mut placement = Placement::default();
    each_option(options, length, |given| placement.field(kind, given.key).map_or(Ok(()), |field| field.set(given)))?;
    let (mut def, mut drives, mut turning) = (placement.def(kind, bodies), Drives::of(None), Turning::of(None));
    let mut axes = JointAxis::ALL.map(|_| AxisDrives::from(Freedom::LOCKED));
    each_option(options, length, |given| {
        match given.key {
            key if placement.field(kind, key).is_some() => {}
            TLX3_JOINT_CONE => def = given.limit()?.map_or(def, |angle| def.cone(angle)),
            TLX3_JOINT_ANGULAR_MOTOR..=TLX3_JOINT_STEERING_MAX_FORCE => turning.field(given.key)?.set(given)?,
            TLX3_ALONG_X.. => {
                let (axis, key) = split_key(given.key)?;
                axes[axis as usize].field(key).map_err(|_| given.unknown())?.set(given)?;
                def = def.freedom(axis, axes[axis as usize].freedom());
            }
            key => take_common!(def, given, drives.field(key)?.set(given)?),
        }
        Ok(())
    })?;
    Ok(turning.add_to(drives.add_to(def)))
}

/// Joins `body_a` and `body_b` in `world` by a joint of `kind`, and wakes them. Writes its handle to `*joint`, which
/// may be NULL. The kind is TLX3_BALL, TLX3_SIX_AXIS, or one of 2D's other than a gear, a pulley or a ratchet.
///
/// `options` has `length` items, with TLX_JOINT_ and TLX3_JOINT_ keys. Angles and translations are those of B relative
/// to A, by the right hand, and count from the poses that the bodies have now. A motor or mouse joint is turned by its
/// angular motor, and has no other motor and no limits.
///
/// Fails: STALE, RANGE, and UNKNOWN or INVALID for a key that the kind does not have. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_joint_create(
    world: tlx_world,
    kind: u32,
    body_a: u64,
    body_b: u64,
    options: *const f64,
    length: u32,
    joint: *mut u64,
) -> tlx_status {
    write(world, |world| {
        let known =
            KINDS.iter().find(|known| known.0 == kind).ok_or(Failure::Unknown("kind of 3D joint", kind.into()))?;
        let def = read_def(known.1, [body_a, body_b].map(BodyId::from_bits), options, length)?;
        Out::optional(joint, "joint")?.put(world.create_joint(def)?.to_bits())
    })
}
