//! Adding, reading and changing joints.

use talux::{BodyId, JointId, Motor, Spring};

use super::call::{Result, exports};
use super::input::Value;
use super::output::{fields, puts, record};
use super::simulation::Simulation;
use crate::own;
use crate::space::engine::{Joint, JointDef, LinearMotor, Position};
use crate::space::{Vector, scenes};

/// Gives a joint what no scene file can say of one.
fn amended(mut def: JointDef, extras: Value<'_>) -> Result<JointDef> {
    for it in extras.entries()? {
        def = match it.key {
            "localAnchors" => it.pair::<Vector>().map(|[a, b]| def.local_anchors(a, b))?,
            "startingAngle" => def.starting_angle(it.get()?),
            "userData" => def.user_data(it.get()?),
            _ => own::amend_joint(def, it)?,
        };
    }
    Ok(def)
}

puts! {
    Joint<'_>: |joint, out| record!(out, {
        id: joint.id(), type: own::name_of(joint.kind()), bodies: joint.bodies(),
    });
}

exports! {
    /// The text is a joint, as in a scene file. Its own `a` and `b` are not used.
    fn add_joint(sim: &mut Simulation; text: &str, a: BodyId, b: BodyId, extras: Value<'_>) -> out {
        // Whether the extras can be read does not depend on the joint that they are given to.
        amended(JointDef::filter(a, b), extras)?;
        let amend = |def| amended(def, extras).unwrap_or(def);
        out.put(text.parse::<scenes::Joint>()?.add_with(&mut sim.world, [a, b], &amend)?);
    }

    fn remove_joint(sim: &mut Simulation; joint: JointId) -> _ {
        sim.world.destroy_joint(joint)?;
    }

    fn has_joint(sim: &Simulation; joint: JointId) -> out {
        out.put(sim.world.contains_joint(joint));
    }

    fn joints(sim: &Simulation) -> out {
        out.list(sim.world.joints());
    }

    fn joints_of(sim: &Simulation; body: BodyId) -> out {
        out.list(sim.world.body(body)?.joints().flat_map(|id| sim.world.joint(id)));
    }

    fn joint(sim: &Simulation; joint: JointId) -> out {
        let it = sim.world.joint(joint)?;
        out.object(|out| {
            fields!(out, {
                id: joint, type: own::name_of(it.kind()), bodies: it.bodies(), anchors: it.anchors(), axis: it.axis(),
                angle: it.angle(), translation: it.translation(), length: it.length(), speed: it.speed(),
                angularSpeed: it.angular_speed(), linearSpeed: it.linear_speed(), reactionForce: it.reaction_force(),
                reactionTorque: it.reaction_torque(), motorForce: it.motor_force(), suspended: it.is_suspended(),
                motor: it.motor(), limits: it.limits(), spring: it.spring(), linearMotor: it.linear_motor(),
                linearSpring: it.linear_spring(), breakForce: it.break_force(), breakTorque: it.break_torque(),
                collideConnected: it.collide_connected(), userData: it.user_data(),
            });
            own::write_joint(&it, out);
        });
    }

    fn set_joint(sim: &mut Simulation; joint: JointId, change: Value<'_>) -> _ {
        let mut joint = sim.world.joint_mut(joint)?;
        for it in change.entries()? {
            match it.key {
                "motor" => joint.set_motor(it.get::<Option<Motor>>()?),
                "limits" => joint.set_limits(it.get::<Option<[f32; 2]>>()?),
                "spring" => joint.set_spring(it.get::<Option<Spring>>()?),
                "linearMotor" => joint.set_linear_motor(it.get::<Option<LinearMotor>>()?),
                "linearSpring" => joint.set_linear_spring(it.get::<Option<Spring>>()?),
                "target" => joint.set_target(it.get::<Position>()?),
                "breakForce" => joint.set_break_force(it.get::<Option<f32>>()?),
                "breakTorque" => joint.set_break_torque(it.get::<Option<f32>>()?),
                "collideConnected" => joint.set_collide_connected(it.get()?),
                "userData" => joint.set_user_data(it.get()?),
                _ => own::set_joint(&mut joint, it).map(|()| Ok(&mut joint))?,
            }?;
        }
    }

    fn set_motor(sim: &mut Simulation; joint: JointId, speed: f32, max_force: f32) -> _ {
        sim.world.joint_mut(joint)?.set_motor(Motor::new(speed, max_force))?;
    }

    fn reset_warm_start(sim: &mut Simulation; joint: JointId) -> _ {
        sim.world.joint_mut(joint)?.reset_warm_start()?;
    }
}
