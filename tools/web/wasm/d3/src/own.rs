//! The keys and the calls that only three dimensions have.

use talux::d3::{
    AngularMotor, Body, BodyMut, Character, ClosestPoint, ContactPoint, Freedom, Geometry, GeometryKind, Joint,
    JointAxis, JointDef, JointKind, JointMut, Material, Position, QueryFilter, Rotation, Shape, ShapeMut, Steering,
    Vec3,
};

use crate::common::call::{Result, exports};
use crate::common::input::{Value, gets};
use crate::common::output::{Output, fields, puts, record};
use crate::common::simulation::Simulation;
use crate::common::values::mapping;

/// The keys of a six-axis joint's freedoms, in the order of [`JointAxis::ALL`].
const AXES: &str = "x y z turnX turnY turnZ";

mapping!(pub set_material, write_material: Material {
    density: density,
    friction: friction,
    restitution: restitution,
    frictionCombine: friction_combine,
    restitutionCombine: restitution_combine,
});
mapping!(set_motor, write_motor: AngularMotor { velocity: velocity, maxForce: max_force });
mapping!(set_steering, write_steering: Steering { angle: angle, speed: speed, maxForce: max_force });
mapping!(set_freedom, write_freedom: Freedom { limits: limits, motor: motor, spring: spring });

/// Says where on a mesh something is.
macro_rules! write_place {
    ($it:ident, $out:ident) => {
        $crate::common::output::fields!($out, { triangle: $it.triangle, material: $it.material })
    };
}
pub(crate) use write_place;

pub fn copy_turning(from: &Body<'_>, to: &mut talux_scenes::d3::Body) {
    (to.rotation, to.angular_velocity) = (from.rotation().into(), from.angular_velocity().into());
}

pub fn write_body(body: &Body<'_>, out: &mut Output) {
    fields!(out, { lockZ: body.is_z_locked(), rotationLocks: body.rotation_locks() });
}

pub fn set_body(body: &mut BodyMut<'_>, it: Value<'_>) -> Result {
    match it.key {
        "lockZ" => body.set_lock_z(it.get()?),
        "rotationLocks" => body.set_rotation_locks(it.get()?),
        _ => return Err(it.unknown()),
    }?;
    Ok(())
}

pub fn write_shape(shape: &Shape<'_>, out: &mut Output) {
    fields!(out, { geometry: shape.geometry() });
}

pub fn set_one_way(_: &mut ShapeMut<'_>, it: Value<'_>) -> Result {
    Err(it.unknown())
}

pub fn write_contact_point(point: &ContactPoint, out: &mut Output) {
    fields!(out, { normal: point.normal, material: point.material });
}

pub fn write_character(character: &Character<'_>, out: &mut Output) {
    fields!(out, { walkVelocity: character.walk_velocity() });
}

pub fn write_joint(it: &Joint<'_>, out: &mut Output) {
    fields!(out, {
        frames: it.frames(), swing: it.swing(), steeringAngle: it.steering_angle(), cone: it.cone(),
        steering: it.steering(), angularMotor: it.angular_motor(), targetRotation: it.target_rotation(),
        coordinates: JointAxis::ALL.map(|axis| it.coordinate(axis)),
    });
    out.keys(AXES);
    JointAxis::ALL.into_iter().for_each(|axis| out.put(it.freedom(axis)));
}

pub fn amend_joint(def: JointDef, it: Value<'_>) -> Result<JointDef> {
    match it.key {
        "localFrames" => it.pair::<Rotation>().map(|[a, b]| def.local_frames(a, b)),
        _ => Err(it.unknown()),
    }
}

pub fn set_joint(joint: &mut JointMut<'_>, it: Value<'_>) -> Result {
    match it.key {
        "cone" => joint.set_cone(it.get::<Option<f32>>()?),
        "angularMotor" => joint.set_angular_motor(it.get::<Option<AngularMotor>>()?),
        "targetRotation" => joint.set_target_rotation(it.get::<Rotation>()?),
        // What is not given stays, so that an angle alone steers.
        "steering" => {
            let now = joint.get().steering().unwrap_or(Steering::new(0.0));
            joint.set_steering(it.get::<Option<Value<'_>>>()?.map(|it| it.over(now, set_steering)).transpose()?)
        }
        key => {
            let axis = JointAxis::ALL[AXES.split(' ').position(|name| name == key).ok_or_else(|| it.unknown())?];
            joint.set_freedom(axis, it.get::<Option<Freedom>>()?.unwrap_or(Freedom::LOCKED))
        }
    }?;
    Ok(())
}

/// What the wrapper calls the kind.
pub fn name_of(kind: JointKind) -> &'static str {
    match kind {
        JointKind::Ball => "ball",
        JointKind::Revolute => "revolute",
        JointKind::Weld => "weld",
        JointKind::Prismatic => "prismatic",
        JointKind::Distance => "distance",
        JointKind::Wheel => "wheel",
        JointKind::Motor => "motor",
        JointKind::Mouse => "mouse",
        JointKind::SixAxis => "sixAxis",
        JointKind::Filter => "filter",
        _ => "",
    }
}

gets! {
    AngularMotor: |value| value.over(AngularMotor::new(Vec3::ZERO, 0.0), set_motor)?;
    Freedom: |value| value.over(Freedom::FREE, set_freedom)?;
}

puts! {
    AngularMotor: |motor, out| out.object(|out| write_motor(&motor, out));
    Steering: |steering, out| out.object(|out| write_steering(&steering, out));
    Freedom: |freedom, out| out.object(|out| write_freedom(&freedom, out));
    &Geometry: |it, out| record!(out, {
        type: match it.kind() {
            GeometryKind::Sphere => "sphere",
            GeometryKind::Capsule => "capsule",
            GeometryKind::Cylinder => "cylinder",
            GeometryKind::Cone => "cone",
            GeometryKind::Cuboid => "box",
            GeometryKind::Hull => "hull",
            _ => "mesh",
        },
        center: it.center(), rotation: it.rotation(), halfExtents: it.half_extents(), radius: it.radius(),
    });
    ClosestPoint: |it, out| record!(out, {
        shape: it.shape, body: it.body, point: it.point, normal: it.normal, distance: it.distance,
    }, write_place!(it, out));
}

exports! {
    /// It passes over the shapes in `skipped`, which are those that the wrapper's predicate has turned down.
    fn closest_point(sim: &Simulation; filter: QueryFilter, point: Position, max_distance: f32, skipped: Value<'_>) -> out {
        let skipped: Vec<_> = skipped.ids()?.collect();
        let filter = filter.matching(|it| !skipped.contains(&it.shape.to_bits()));
        out.put(sim.world.closest_point(point, max_distance, filter)?);
    }
}
