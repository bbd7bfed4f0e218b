//! A joint as a file has it.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::file::Key::{self, Given};
use crate::file::{Keys, give_if, keys, missing_type, take_if};
use crate::{BodyRef, Joint, JointKind, LinearMotor, Motor, Spring};

const RIGHT: [f32; 2] = [1.0, 0.0];
const UP: [f32; 2] = [0.0, 1.0];

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Revolute,
    Prismatic,
    Wheel,
    Distance,
    Rope,
    Pulley,
    Weld,
    Gear,
    Ratchet,
    Motor,
    Mouse,
    Filter,
}

keys! {
    pub(super) struct JointKeys {
        r#type: Type,
        a: BodyRef,
        b: BodyRef,
        anchor: [f64; 2],
        axis: [f32; 2],
        anchor_b: Option<[f64; 2]>,
        length: Option<f32>,
        wheels: [[f64; 2]; 2],
        ratio: f32,
        tooth: f32,
        motor: Option<Motor>,
        limits: Option<[f32; 2]>,
        spring: Option<Spring>,
        linear_motor: Option<LinearMotor>,
        linear_spring: Option<Spring>,
        target: Option<[f64; 2]>,
        collide_connected: Option<bool>,
        break_force: Option<f32>,
        break_torque: Option<f32>,
    }
}

/// Which of the keys that several types share a type has a use for.
struct Uses {
    anchor: bool,
    motor: bool,
    limits: bool,
    spring: bool,
    linear_motor: bool,
    linear_spring: bool,
    target: bool,
    collide_connected: bool,
    breaking: bool,
}

impl Type {
    fn uses(self) -> Uses {
        use Type::{Filter, Gear, Motor, Mouse, Ratchet, Rope, Weld};
        Uses {
            anchor: !matches!(self, Gear | Ratchet | Filter),
            motor: !matches!(self, Weld | Gear | Filter),
            limits: !matches!(self, Weld | Rope | Ratchet | Mouse | Filter),
            spring: !matches!(self, Ratchet | Filter),
            linear_motor: matches!(self, Motor),
            linear_spring: matches!(self, Weld | Motor),
            target: matches!(self, Mouse | Motor),
            collide_connected: !matches!(self, Mouse | Filter),
            breaking: !matches!(self, Filter),
        }
    }
}

impl JointKeys {
    fn take_kind(&mut self, name: Type) -> Result<JointKind> {
        Ok(match name {
            Type::Revolute => JointKind::Revolute,
            Type::Prismatic => JointKind::Prismatic { axis: self.axis.or(RIGHT) },
            Type::Wheel => JointKind::Wheel { axis: self.axis.or(UP) },
            Type::Distance => JointKind::Distance { anchor_b: self.anchor_b.or(None) },
            Type::Rope => JointKind::Rope { anchor_b: self.anchor_b.or(None), length: self.length.or(None) },
            Type::Pulley => JointKind::Pulley {
                anchor_b: self.anchor_b.or(None),
                wheels: self.wheels.required("wheels")?,
                ratio: self.ratio.or(1.0),
            },
            Type::Weld => JointKind::Weld,
            Type::Gear => JointKind::Gear { ratio: self.ratio.or(1.0) },
            Type::Ratchet => JointKind::Ratchet { tooth: self.tooth.or(0.0) },
            Type::Motor => JointKind::Motor,
            Type::Mouse => JointKind::Mouse,
            Type::Filter => JointKind::Filter,
        })
    }

    /// The type of `kind`, and the keys that only it has.
    fn of_kind(kind: JointKind) -> (Type, Self) {
        let (none, point) = (Self::default(), |point| Key::unless(point, None));
        match kind {
            JointKind::Revolute => (Type::Revolute, none),
            JointKind::Prismatic { axis } => (Type::Prismatic, Self { axis: Key::unless(axis, RIGHT), ..none }),
            JointKind::Wheel { axis } => (Type::Wheel, Self { axis: Key::unless(axis, UP), ..none }),
            JointKind::Distance { anchor_b } => (Type::Distance, Self { anchor_b: point(anchor_b), ..none }),
            JointKind::Rope { anchor_b, length } => {
                (Type::Rope, Self { anchor_b: point(anchor_b), length: Key::unless(length, None), ..none })
            }
            JointKind::Pulley { anchor_b, wheels, ratio } => {
                let ratio = Key::unless(ratio, 1.0);
                (Type::Pulley, Self { anchor_b: point(anchor_b), wheels: Given(wheels), ratio, ..none })
            }
            JointKind::Weld => (Type::Weld, none),
            JointKind::Gear { ratio } => (Type::Gear, Self { ratio: Key::unless(ratio, 1.0), ..none }),
            JointKind::Ratchet { tooth } => (Type::Ratchet, Self { tooth: Key::unless(tooth, 0.0), ..none }),
            JointKind::Motor => (Type::Motor, none),
            JointKind::Mouse => (Type::Mouse, none),
            JointKind::Filter => (Type::Filter, none),
        }
    }

    fn take_joint(&mut self) -> Result<Joint> {
        let name = self.r#type.take().ok_or_else(missing_type::<Type>)?;
        let uses = name.uses();
        let collision = take_if(uses.collide_connected, &mut self.collide_connected);
        Ok(Joint {
            a: self.a.required("a")?,
            b: self.b.required("b")?,
            anchor: if uses.anchor { self.anchor.required("anchor")? } else { self.anchor.or([0.0; 2]) },
            kind: self.take_kind(name)?,
            motor: take_if(uses.motor, &mut self.motor),
            limits: take_if(uses.limits, &mut self.limits),
            spring: take_if(uses.spring, &mut self.spring),
            linear_motor: take_if(uses.linear_motor, &mut self.linear_motor),
            linear_spring: take_if(uses.linear_spring, &mut self.linear_spring),
            target: take_if(uses.target, &mut self.target),
            break_force: take_if(uses.breaking, &mut self.break_force),
            break_torque: take_if(uses.breaking, &mut self.break_torque),
            collide_connected: collision == Some(true),
            collision_refused: collision == Some(false),
        })
    }
}

impl Joint {
    /// The keys that a joint of this kind may have.
    pub(super) fn keys(&self) -> Vec<&'static str> {
        let mut keys = JointKeys::from(self.clone());
        keys.take_joint().map(|_| keys.taken()).unwrap_or_default()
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
        Self {
            r#type: Given(name),
            anchor: if uses.anchor { Given(joint.anchor) } else { Key::unless(joint.anchor, [0.0; 2]) },
            motor: give_if(uses.motor, joint.motor),
            limits: give_if(uses.limits, joint.limits),
            spring: give_if(uses.spring, joint.spring),
            linear_motor: give_if(uses.linear_motor, joint.linear_motor),
            linear_spring: give_if(uses.linear_spring, joint.linear_spring),
            target: give_if(uses.target, joint.target),
            collide_connected: give_if(uses.collide_connected, joint.collision()),
            break_force: give_if(uses.breaking, joint.break_force),
            break_torque: give_if(uses.breaking, joint.break_torque),
            a: Given(joint.a),
            b: Given(joint.b),
            ..own
        }
    }
}
