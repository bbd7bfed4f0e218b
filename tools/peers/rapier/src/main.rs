//! Runs a job on Rapier, with the settings that its documentation advises. Materials mix as they do in the other engines.

use peers_protocol::race::{Race, Rigid};
use peers_protocol::scene::{self, BodyKind, Hinge, Outline, Point, Scene};
use peers_protocol::{Result, serve};
use rapier2d::prelude::*;

/// Rapier's motor is a damper. One this stiff, in 1/s, holds its speed like the others' motors.
const MOTOR_GAIN: f32 = 1e5;

struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

impl Rapier {
    fn new(scene: &Scene, workers: usize) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        #[cfg(feature = "parallel")]
        world.configure_thread_pool(workers)?;
        if workers > 1 && cfg!(not(feature = "parallel")) {
            return Err("this runner was built for one worker".into());
        }
        world.gravity = scene.gravity.into();
        world.integration_parameters.dt = scene.dt;
        world.integration_parameters.num_solver_iterations = scene.substeps.try_into()?;
        // It is off by default, and Rapier's documentation says that it helps stiff assemblies of joints to converge.
        world.integration_parameters.warmstart_joints = !scene.hinges.is_empty();

        let mut bodies = Vec::with_capacity(scene.bodies.len());
        for body in &scene.bodies {
            let handle = world.insert_body(rigid_body(body).can_sleep(scene.sleep));
            for shape in &body.shapes {
                world.insert_collider(collider(shape)?, Some(handle));
            }
            bodies.push(handle);
        }
        for hinge in &scene.hinges {
            world.insert_impulse_joint(bodies[hinge.bodies[0]], bodies[hinge.bodies[1]], joint(hinge));
        }
        Ok(Self { world, bodies })
    }
}

fn pose(pose: scene::Pose) -> Pose {
    Pose::from_parts(pose.narrow_position().into(), Rotation { re: pose.rotation[0], im: pose.rotation[1] })
}

fn rigid_body(body: &scene::Body) -> RigidBodyBuilder {
    let kind = match body.kind {
        BodyKind::Static => RigidBodyType::Fixed,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyKind::Dynamic => RigidBodyType::Dynamic,
    };
    RigidBodyBuilder::new(kind)
        .pose(pose(body.pose))
        .linvel(body.velocity.into())
        .angvel(body.angular_velocity)
        .ccd_enabled(body.bullet)
        .sleeping(body.asleep)
        .locked_axes(if body.fixed_rotation { LockedAxes::ROTATION_LOCKED } else { LockedAxes::empty() })
}

/// Each outline becomes the plainest shape that fits it, for which Rapier has its fastest routines.
fn outline(outline: &Outline, radius: f32) -> Option<ColliderBuilder> {
    let vectors = |points: &[Point]| Vec::from_iter(points.iter().copied().map(Vector::from));
    Some(match (outline, radius > 0.0) {
        (&Outline::Point(center), _) => ColliderBuilder::ball(radius).translation(center.into()),
        (&Outline::Segment([a, b]), false) => ColliderBuilder::segment(a.into(), b.into()),
        (&Outline::Segment([a, b]), true) => ColliderBuilder::capsule_from_endpoints(a.into(), b.into(), radius),
        (&Outline::Box { center, half_extents: [x, y] }, rounded) => {
            let centred =
                if rounded { ColliderBuilder::round_cuboid(x, y, radius) } else { ColliderBuilder::cuboid(x, y) };
            centred.translation(center.into())
        }
        (Outline::Polygon(corners), false) => ColliderBuilder::convex_polyline(vectors(corners))?,
        (Outline::Polygon(corners), true) => ColliderBuilder::round_convex_polyline(vectors(corners), radius)?,
        (Outline::Loop(corners), _) => {
            let ends = || 0..corners.len() as u32;
            let edges = ends().zip(ends().cycle().skip(1)).map(<[u32; 2]>::from).collect();
            ColliderBuilder::oriented_polyline(vectors(corners), Some(edges))
        }
    })
}

fn collider(shape: &scene::Shape) -> Result<ColliderBuilder> {
    // Rapier has 32 categories.
    let [category, mask] = [shape.category.try_into()?, shape.mask as u32].map(Group::from_bits_retain);
    Ok(outline(&shape.outline, shape.radius)
        .ok_or("Rapier refuses a polygon")?
        .collision_groups(InteractionGroups::new(category, mask, InteractionTestMode::And))
        .density(shape.density)
        .friction(shape.friction)
        .restitution(shape.restitution)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution_combine_rule(CoefficientCombineRule::Max))
}

fn joint(hinge: &Hinge) -> GenericJoint {
    let mut joint = GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES);
    [joint.local_frame1, joint.local_frame2] = hinge.frames.map(pose);
    joint.set_contacts_enabled(false);
    if let Some([speed, torque]) = hinge.motor {
        joint.set_motor_velocity(JointAxis::AngX, speed, MOTOR_GAIN).set_motor_max_force(JointAxis::AngX, torque);
    }
    if let Some(limits) = hinge.limits {
        joint.set_limits(JointAxis::AngX, limits);
    }
    joint
}

impl Rigid for Rapier {
    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn poses(&self) -> Result<Vec<scene::Pose>> {
        let poses = self.bodies.iter().map(|&body| self.world.bodies[body].position());
        Ok(poses.map(|pose| scene::Pose::new(pose.translation.into(), [pose.rotation.re, pose.rotation.im])).collect())
    }

    fn tuning(&self) -> Vec<String> {
        Vec::from_iter(self.world.integration_parameters.warmstart_joints.then(|| "warmstart_joints".to_owned()))
    }
}

fn main() -> Result<()> {
    serve(|Race { scene, plan }| plan.time(&mut Rapier::new(&scene, plan.workers)?))
}
