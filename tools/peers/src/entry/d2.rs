//! The two-dimensional scenes that the peers are given.

use anyhow::{Result, bail, ensure};
use peers_protocol::queries::{self, Batch, Queries};
use peers_protocol::scene::{Body, Hinge, Outline, Pose, Scene, Shape};
use talux::{Backend, Geometry, Rotation};
use talux_scenes::{self as scenes, Joint, JointKind, ShapeKind};

use super::{Entry, body_kind, with};
use crate::own::Setup;
use crate::runner::Engine;

impl Entry {
    /// Fails if the scene has anything that the peers' runners do not build.
    pub fn new(scene: &scenes::Scene, backend: Backend) -> Result<Self> {
        ensure!(*scene == plain(scene), "the peers are given only plain bodies, shapes and hinges, and no settings");
        let bodies = scene.bodies.iter().map(body).collect::<Result<Vec<_>>>()?;
        let joints = scene.joints.iter().zip(scene.jointed_bodies()?);
        let hinges = joints.map(|(joint, ends)| hinge(joint, ends, &bodies)).collect();
        let scenes::Scene { gravity, dt, substeps, sleep, .. } = *scene;
        let own = Setup::new(scene.to_json(), backend);
        Ok(Self { own, common: Scene { gravity, dt, substeps, sleep, bodies, hinges } })
    }

    pub fn queries(&self, engine: Engine, plan: queries::Plan) -> Result<[Batch; 3]> {
        match engine {
            Engine::Talux => engine.run(1, &Queries { scene: self.own.clone(), plan }),
            _ => engine.run(1, &Queries { scene: self.common.clone(), plan }),
        }
    }
}

/// The scene without whatever the peers are not given, including any key that scenes gain later.
fn plain(scene: &scenes::Scene) -> scenes::Scene {
    let shape = |shape: &scenes::Shape| with!(scenes::Shape::new(shape.kind.clone()), shape => density, friction, restitution, category, mask);
    let body = |body: &scenes::Body| {
        let mut blank = scenes::Body::new(body.kind, body.position, body.shapes.iter().map(shape));
        blank.name.clone_from(&body.name);
        with!(blank, body => angle, velocity, angular_velocity, bullet, asleep, fixed_rotation)
    };
    let hinge = |joint: &Joint| with!(Joint::new(JointKind::Revolute, joint.a.clone(), joint.b.clone(), joint.anchor), joint => motor, limits);
    let mut plain = with!(scenes::Scene::new(scene.bodies.iter().map(body)), scene => gravity, dt, substeps, sleep);
    plain.joints = scene.joints.iter().map(hinge).collect();
    plain
}

fn body(body: &scenes::Body) -> Result<Body> {
    let scenes::Body { position, velocity, angular_velocity, bullet, asleep, fixed_rotation, .. } = *body;
    let Rotation { cos, sin } = Rotation::from_angle(body.angle);
    let (pose, shapes) =
        (Pose { position, rotation: [cos, sin] }, body.shapes.iter().map(shape).collect::<Result<_>>()?);
    Ok(Body { kind: body_kind(body.kind), pose, velocity, angular_velocity, bullet, asleep, fixed_rotation, shapes })
}

fn shape(shape: &scenes::Shape) -> Result<Shape> {
    let (outline, radius) = match shape.kind {
        ShapeKind::Box { half_extents, center, radius } => (Outline::Box { center, half_extents }, radius),
        ShapeKind::Circle { radius, center } => (Outline::Point(center), radius),
        ShapeKind::Capsule { a, b, radius } => (Outline::Segment([a, b]), radius),
        ShapeKind::Segment { a, b } => (Outline::Segment([a, b]), 0.0),
        ShapeKind::Polygon { ref points, radius } => {
            let hull = Geometry::polygon(points.iter().copied())?;
            (Outline::Polygon(hull.vertices().iter().map(|&corner| (hull.center() + corner).into()).collect()), radius)
        }
        ShapeKind::Chain { ref points, closed: true } => (Outline::Loop(points.clone()), 0.0),
        _ => bail!("the peers are given no chain that is open"),
    };
    let scenes::Shape { density, friction, restitution, category, mask, .. } = *shape;
    Ok(Shape { outline, radius, density, friction, restitution, category, mask })
}

fn hinge(joint: &Joint, ends: [usize; 2], bodies: &[Body]) -> Hinge {
    let frames = ends.map(|end| bodies[end].pose.frame_at(joint.anchor));
    let motor = joint.motor.map(|motor| [motor.speed, motor.max_force]);
    Hinge { bodies: ends, frames, motor, limits: joint.limits }
}
