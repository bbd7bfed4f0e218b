//! A joint as a file has it.

use serde::{Deserialize, Serialize};

use super::body::{IDENTITY, Turn};
use super::{BodyRef, Freedom, Joint, JointKind, Motor, Spring, Steering, VectorMotor};
use crate::error::{Error, Result};
use crate::file::Key::{self, Given};
use crate::file::{Keys, give_if, keys, missing_type, take_if};

const UP: [f32; 3] = [0.0, 1.0, 0.0];

/// The keys of a six-axis joint's freedoms.
pub(super) const AXES: [&str; 6] = ["x", "y", "z", "turn_x", "turn_y", "turn_z"];

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Type {
    Ball,
    Revolute,
    Weld,
    Prismatic,
    Wheel,
    Distance,
    Rope,
    Motor,
    Mouse,
    SixAxis,
    Filter,
}

keys! {
    pub(super) struct JointKeys {
        r#type: Type,
        a: BodyRef,
        b: BodyRef,
        anchor: [f64; 3],
        axis: [f32; 3],
        axle: [f32; 3],
        anchor_b: Option<[f64; 3]>,
        length: Option<f32>,
        frame: Turn,
        x: Option<Freedom>,
        y: Option<Freedom>,
        z: Option<Freedom>,
        turn_x: Option<Freedom>,
        turn_y: Option<Freedom>,
        turn_z: Option<Freedom>,
        motor: Option<Motor>,
        limits: Option<[f32; 2]>,
        spring: Option<Spring>,
        cone: Option<f32>,
        steering: Option<Steering>,
        angular_motor: Option<VectorMotor>,
        linear_motor: Option<VectorMotor>,
        linear_spring: Option<Spring>,
        target: Option<[f64; 3]>,
        target_rotation: Option<Turn>,
        collide_connected: Option<bool>,
        break_force: Option<f32>,
        break_torque: Option<f32>,
    }
}

/// Which of the keys that are settings a type has a use for.
struct Uses {
    anchor: bool,
    freedoms: bool,
    motor: bool,
    limits: bool,
    spring: bool,
    cone: bool,
    steering: bool,
    angular_motor: bool,
    linear_motor: bool,
    linear_spring: bool,
    target: bool,
    target_rotation: bool,
    collide_connected: bool,
    breaking: bool,
}

impl Type {
    fn uses(self) -> Uses {
        use Type::{Ball, Distance, Filter, Motor, Mouse, Prismatic, Revolute, Rope, SixAxis, Weld, Wheel};
        Uses {
            anchor: !matches!(self, Filter),
            freedoms: matches!(self, SixAxis),
            motor: matches!(self, Revolute | Prismatic | Wheel | Distance | Rope),
            limits: matches!(self, Ball | Revolute | Prismatic | Wheel | Distance),
            spring: !matches!(self, SixAxis | Filter),
            cone: matches!(self, Ball),
            steering: matches!(self, Wheel),
            angular_motor: matches!(self, Ball | Motor | Mouse),
            linear_motor: matches!(self, Motor),
            linear_spring: matches!(self, Weld | Motor),
            target: matches!(self, Mouse | Motor),
            target_rotation: matches!(self, Ball | Motor),
            collide_connected: !matches!(self, Mouse | Filter),
            breaking: !matches!(self, Filter),
        }
    }
}

impl JointKeys {
    fn take_kind(&mut self, name: Type) -> Result<JointKind> {
        Ok(match name {
            Type::Ball => JointKind::Ball { axis: self.axis.take() },
            Type::Revolute => JointKind::Revolute { axis: self.axis.required("axis")? },
            Type::Weld => JointKind::Weld,
            Type::Prismatic => JointKind::Prismatic { axis: self.axis.required("axis")? },
            Type::Wheel => JointKind::Wheel { axis: self.axis.or(UP), axle: self.axle.required("axle")? },
            Type::Distance => JointKind::Distance { anchor_b: self.anchor_b.or(None) },
            Type::Rope => JointKind::Rope { anchor_b: self.anchor_b.or(None), length: self.length.or(None) },
            Type::Motor => JointKind::Motor,
            Type::Mouse => JointKind::Mouse,
            Type::SixAxis => JointKind::SixAxis { frame: self.frame.or(Turn(IDENTITY)).0 },
            Type::Filter => JointKind::Filter,
        })
    }

    /// The type of `kind`, and the keys that only it has.
    fn of_kind(kind: JointKind) -> (Type, Self) {
        let (none, point) = (Self::default(), |point| Key::unless(point, None));
        match kind {
            JointKind::Ball { axis } => (Type::Ball, Self { axis: axis.map_or(Key::Absent, Given), ..none }),
            JointKind::Revolute { axis } => (Type::Revolute, Self { axis: Given(axis), ..none }),
            JointKind::Weld => (Type::Weld, none),
            JointKind::Prismatic { axis } => (Type::Prismatic, Self { axis: Given(axis), ..none }),
            JointKind::Wheel { axis, axle } => {
                (Type::Wheel, Self { axis: Key::unless(axis, UP), axle: Given(axle), ..none })
            }
            JointKind::Distance { anchor_b } => (Type::Distance, Self { anchor_b: point(anchor_b), ..none }),
            JointKind::Rope { anchor_b, length } => {
                (Type::Rope, Self { anchor_b: point(anchor_b), length: Key::unless(length, None), ..none })
            }
            JointKind::Motor => (Type::Motor, none),
            JointKind::Mouse => (Type::Mouse, none),
            JointKind::SixAxis { frame } => {
                (Type::SixAxis, Self { frame: Key::unless(Turn(frame), Turn(IDENTITY)), ..none })
            }
            JointKind::Filter => (Type::Filter, none),
        }
    }

    fn take_joint(&mut self) -> Result<Joint> {
        let name = self.r#type.take().ok_or_else(missing_type::<Type>)?;
        let uses = name.uses();
        let freedoms = [&mut self.x, &mut self.y, &mut self.z, &mut self.turn_x, &mut self.turn_y, &mut self.turn_z]
            .map(|key| take_if(uses.freedoms, key));
        Ok(Joint {
            a: self.a.required("a")?,
            b: self.b.required("b")?,
            anchor: if uses.anchor { self.anchor.required("anchor")? } else { self.anchor.or([0.0; 3]) },
            kind: self.take_kind(name)?,
            motor: take_if(uses.motor, &mut self.motor),
            limits: take_if(uses.limits, &mut self.limits),
            spring: take_if(uses.spring, &mut self.spring),
            cone: take_if(uses.cone, &mut self.cone),
            steering: take_if(uses.steering, &mut self.steering),
            angular_motor: take_if(uses.angular_motor, &mut self.angular_motor),
            linear_motor: take_if(uses.linear_motor, &mut self.linear_motor),
            linear_spring: take_if(uses.linear_spring, &mut self.linear_spring),
            target: take_if(uses.target, &mut self.target),
            target_rotation: take_if(uses.target_rotation, &mut self.target_rotation).map(|turn| turn.0),
            freedoms: (freedoms != [None; 6]).then(|| Box::new(freedoms)),
            break_force: take_if(uses.breaking, &mut self.break_force),
            break_torque: take_if(uses.breaking, &mut self.break_torque),
            collide_connected: take_if(uses.collide_connected, &mut self.collide_connected) == Some(true),
        })
    }
}

impl TryFrom<JointKeys> for Joint {
    type Error = Error;

    fn try_from(mut keys: JointKeys) -> Result<Self> {
        keys.take_joint().and_then(|joint| keys.refuse_the_rest().map(|()| joint))
    }
}

impl From<Joint> for JointKeys {
    fn from(joint: Joint) -> Self {
        let (name, own) = Self::of_kind(joint.kind);
        let uses = name.uses();
        let [x, y, z, turn_x, turn_y, turn_z] = joint.freedoms.unwrap_or_default().map(|it| give_if(uses.freedoms, it));
        Self {
            r#type: Given(name),
            a: Given(joint.a),
            b: Given(joint.b),
            anchor: if uses.anchor { Given(joint.anchor) } else { Key::unless(joint.anchor, [0.0; 3]) },
            x,
            y,
            z,
            turn_x,
            turn_y,
            turn_z,
            motor: give_if(uses.motor, joint.motor),
            limits: give_if(uses.limits, joint.limits),
            spring: give_if(uses.spring, joint.spring),
            cone: give_if(uses.cone, joint.cone),
            steering: give_if(uses.steering, joint.steering),
            angular_motor: give_if(uses.angular_motor, joint.angular_motor),
            linear_motor: give_if(uses.linear_motor, joint.linear_motor),
            linear_spring: give_if(uses.linear_spring, joint.linear_spring),
            target: give_if(uses.target, joint.target),
            target_rotation: give_if(uses.target_rotation, joint.target_rotation.map(Turn)),
            collide_connected: give_if(uses.collide_connected, joint.collide_connected.then_some(true)),
            break_force: give_if(uses.breaking, joint.break_force),
            break_torque: give_if(uses.breaking, joint.break_torque),
            ..own
        }
    }
}
