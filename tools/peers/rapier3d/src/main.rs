//! Runs a job on Rapier in three dimensions, with the settings that its runner for two has.

mod queries;

use peers_protocol::queries::Queries;
use peers_protocol::race::{Race, Rigid};
use peers_protocol::scene3d::{self, BodyKind, Form, JointKind, Polyhedron, Scene};
use peers_protocol::{Job, Result, serve};
use rapier3d::prelude::*;

struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    /// What the last overlap query found.
    found: Vec<ColliderHandle>,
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
        world.integration_parameters.warmstart_joints = !scene.joints.is_empty();

        let hulls = scene.hulls.iter().map(|hull| SharedShape::convex_hull(&vertices(hull)));
        let hulls = hulls.collect::<Option<Vec<_>>>().ok_or("Rapier refuses a hull")?;
        let mut bodies = Vec::with_capacity(scene.bodies.len());
        for body in &scene.bodies {
            let handle = world.insert_body(rigid_body(body).can_sleep(scene.sleep));
            for shape in &body.shapes {
                world.insert_collider(collider(shape, &hulls)?, Some(handle));
            }
            bodies.push(handle);
        }
        for given in &scene.joints {
            world.insert_impulse_joint(bodies[given.bodies[0]], bodies[given.bodies[1]], joint(given));
        }
        Ok(Self { world, bodies, found: Vec::new() })
    }
}

fn vertices(polyhedron: &Polyhedron) -> Vec<Vector> {
    polyhedron.vertices.iter().copied().map(Vector::from).collect()
}

fn pose(pose: scene3d::Pose) -> Pose {
    Pose::from_parts(pose.narrow_position().into(), Rotation::from_array(pose.rotation))
}

fn rigid_body(body: &scene3d::Body) -> RigidBodyBuilder {
    let kind = match body.kind {
        BodyKind::Static => RigidBodyType::Fixed,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyKind::Dynamic => RigidBodyType::Dynamic,
    };
    RigidBodyBuilder::new(kind).pose(pose(body.pose)).linvel(body.velocity.into()).angvel(body.angular_velocity.into())
}

fn collider(shape: &scene3d::Shape, hulls: &[SharedShape]) -> Result<ColliderBuilder> {
    let bare = match shape.form {
        Form::Sphere { center, radius } => ColliderBuilder::ball(radius).translation(center.into()),
        Form::Capsule { ends: [a, b], radius } => ColliderBuilder::capsule_from_endpoints(a.into(), b.into(), radius),
        Form::Box { center, half_extents: [x, y, z] } => ColliderBuilder::cuboid(x, y, z).translation(center.into()),
        Form::Hull(index) => ColliderBuilder::new(hulls[index].clone()),
        // Without the flag, bodies catch on the edges between triangles.
        Form::Mesh(ref mesh) => ColliderBuilder::trimesh_with_flags(
            vertices(mesh),
            mesh.triangles.clone(),
            TriMeshFlags::FIX_INTERNAL_EDGES,
        )?,
    };
    // Rapier has 32 categories.
    let [category, mask] = [shape.category.try_into()?, shape.mask as u32].map(Group::from_bits_retain);
    Ok(bare
        .collision_groups(InteractionGroups::new(category, mask, InteractionTestMode::And))
        .density(shape.density)
        .friction(shape.friction)
        .restitution(shape.restitution)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution_combine_rule(CoefficientCombineRule::Max))
}

fn joint(given: &scene3d::Joint) -> GenericJoint {
    let mut joint = GenericJoint::new(match given.kind {
        JointKind::Ball => JointAxesMask::LOCKED_SPHERICAL_AXES,
        JointKind::Hinge { .. } => JointAxesMask::LOCKED_REVOLUTE_AXES,
    });
    // Rapier's hinges turn about x, and the scene's about z.
    let x_to_z = Pose::from_parts(Vector::ZERO, Rotation::from_rotation_arc(Vector::X, Vector::Z));
    [joint.local_frame1, joint.local_frame2] = given.frames.map(|frame| pose(frame) * x_to_z);
    joint.set_contacts_enabled(false);
    if let JointKind::Hinge { limits: Some(limits) } = given.kind {
        joint.set_limits(JointAxis::AngX, limits);
    }
    joint
}

impl Rigid<scene3d::Pose> for Rapier {
    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn poses(&self) -> Result<Vec<scene3d::Pose>> {
        let poses = self.bodies.iter().map(|&body| self.world.bodies[body].position());
        Ok(poses.map(|pose| scene3d::Pose::new(pose.translation.into(), pose.rotation.to_array())).collect())
    }

    fn tuning(&self) -> Vec<String> {
        Vec::from_iter(self.world.integration_parameters.warmstart_joints.then(|| "warmstart_joints".to_owned()))
    }
}

fn main() -> Result<()> {
    if std::env::args().nth(1).as_deref() == Some(Queries::<Scene, scene3d::Point>::NAME) {
        serve(|job: Queries<Scene, scene3d::Point>| job.plan.time(&mut Rapier::new(&job.scene, 1)?))
    } else {
        serve(|Race { scene, plan }| plan.time(&mut Rapier::new(&scene, plan.workers)?))
    }
}
