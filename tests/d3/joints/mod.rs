//! Joints.

mod breaking;
mod car;
mod chains;
mod closing;
mod files;
mod loops;
mod mechanisms;
mod ragdoll;
mod settings;
mod sliding;
mod speeds;
mod springs;
mod turning;

use talux::d3::*;

use crate::rig::*;

/// A world for the direct solver, and one whose joints are just soft enough to be left to the sweeps. Nothing sleeps.
fn both_solvers(gravity: f32) -> [World; 2] {
    [60.0, 59.0].map(|hertz| {
        let mut world = under_gravity(Vec3::Y * -gravity);
        let mut settings = world.settings();
        (settings.joint_hertz, settings.sleep) = (hertz, false);
        world.set_settings(settings).unwrap();
        world
    })
}

/// Adds a cube of 6 kg, whose moments of inertia are 1 kg·m², and joins the ground to it.
fn tied(world: &mut World, body: BodyDef, join: impl FnOnce(BodyId, BodyId) -> JointDef) -> (BodyId, JointId) {
    let body = add(world, body, cube().density(6.0));
    (body, world.create_joint(join(world.ground(), body)).unwrap())
}

fn spin_of(world: &World, body: BodyId) -> Vec3 {
    world.body(body).unwrap().angular_velocity()
}

/// How far the worst joint's anchors are from where it allows them.
fn widest_gap(world: &World) -> f32 {
    let gap = |joint: Joint<'_>| match joint.kind() {
        JointKind::Distance => {
            joint.limits().map_or(0.0, |[least, most]| (least - joint.length()).max(joint.length() - most))
        }
        JointKind::Prismatic | JointKind::Wheel => {
            (joint.anchors()[1] - joint.anchors()[0]).cross(joint.axis()).length()
        }
        _ => joint.length(),
    };
    world.joints().map(gap).fold(0.0, f32::max)
}

fn ghost(shape: impl Into<ShapeDef>) -> ShapeDef {
    shape.into().filter(Filter::default().group(-1))
}
