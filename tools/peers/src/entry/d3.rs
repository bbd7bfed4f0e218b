//! The three-dimensional scenes that the peers are given.

use anyhow::{Result, bail, ensure};
use peers_protocol::queries::{Batch, Plan, Queries};
use peers_protocol::scene3d::{Body, Form, Joint, JointKind, Point, Polyhedron, Pose, Scene, Shape};
use talux::Backend;
use talux::d3::{self, Geometry, Rotation, Vec3};
use talux_scenes::d3::{self as scenes, ShapeKind};

use super::{Entry, body_kind, with};
use crate::own::Setup;
use crate::runner::Engine;

impl Entry<Scene> {
    /// Fails if the scene has anything that the peers' runners do not build.
    pub fn new_3d(scene: &scenes::Scene, backend: Backend) -> Result<Self> {
        ensure!(*scene == plain(scene), "the peers are given only plain bodies, shapes and joints, and no settings");
        let mut hulls = Vec::new();
        let bodies = scene.bodies.iter().map(|given| body(given, &mut hulls)).collect::<Result<Vec<_>>>()?;
        let joints = scene.joints.iter().zip(scene.jointed_bodies()?);
        let joints = joints.map(|(given, ends)| joint(given, ends, &bodies)).collect::<Result<_>>()?;
        let scenes::Scene { gravity, dt, substeps, sleep, .. } = *scene;
        let common = Scene { gravity, dt, substeps, sleep, hulls, bodies, joints };
        Ok(Self { own: Setup::new(scene.to_json(), backend), common })
    }

    pub fn queries_3d(&self, engine: Engine, plan: Plan<Point>) -> Result<[Batch; 3]> {
        match engine {
            Engine::Talux => engine.run(1, &Queries { scene: self.own.clone(), plan }),
            _ => engine.run(1, &Queries { scene: self.common.clone(), plan }),
        }
    }
}

/// The scene without whatever the peers are not given, including any key that scenes gain later.
fn plain(scene: &scenes::Scene) -> scenes::Scene {
    let shape = |shape: &scenes::Shape| {
        let blank = scenes::Shape::new(shape.kind.clone());
        with!(blank, shape => density, friction, restitution, category, mask)
    };
    let body = |body: &scenes::Body| {
        let mut blank = scenes::Body::new(body.kind, body.position, body.shapes.iter().map(shape));
        blank.name.clone_from(&body.name);
        with!(blank, body => rotation, velocity, angular_velocity)
    };
    let joint = |joint: &scenes::Joint| {
        let blank = scenes::Joint::new(joint.kind, joint.a.clone(), joint.b.clone(), joint.anchor);
        with!(blank, joint => limits)
    };
    let mut plain = with!(scenes::Scene::new(scene.bodies.iter().map(body)), scene => gravity, dt, substeps, sleep);
    plain.joints = scene.joints.iter().map(joint).collect();
    plain
}

fn body(body: &scenes::Body, hulls: &mut Vec<Polyhedron>) -> Result<Body> {
    let scenes::Body { position, rotation, velocity, angular_velocity, .. } = *body;
    let shapes = body.shapes.iter().map(|given| shape(given, hulls)).collect::<Result<_>>()?;
    Ok(Body { kind: body_kind(body.kind), pose: Pose { position, rotation }, velocity, angular_velocity, shapes })
}

fn shape(shape: &scenes::Shape, hulls: &mut Vec<Polyhedron>) -> Result<Shape> {
    let form = match shape.kind {
        _ if shape.sensor || shape.mend || !shape.materials.is_empty() => {
            bail!("the peers are given no sensors, mended meshes or materials for triangles")
        }
        _ if shape.rotation[..3] != [0.0; 3] => bail!("the peers are given no shapes that are turned in their bodies"),
        ShapeKind::Box { half_extents, radius: 0.0, center } => Form::Box { center, half_extents },
        ShapeKind::Box { .. } => bail!("Box3D has no rounded boxes"),
        ShapeKind::Sphere { radius, center } => Form::Sphere { center, radius },
        ShapeKind::Capsule { a, b, radius } => Form::Capsule { ends: [a, b], radius },
        ShapeKind::Hull { ref points, radius: 0.0 } => Form::Hull(place_among(hulls, hull(points)?)),
        ShapeKind::Mesh { ref vertices, ref triangles } => {
            Form::Mesh(Polyhedron { vertices: vertices.clone(), triangles: triangles.clone() })
        }
        _ => bail!("the peers are given no shape of this kind"),
    };
    let scenes::Shape { density, friction, restitution, category, mask, .. } = *shape;
    Ok(Shape { form, density, friction, restitution, category, mask })
}

fn hull(points: &[Point]) -> Result<Polyhedron> {
    let (hull, mut vertices) = (Geometry::hull(points.iter().copied())?, Vec::new());
    let mut index = |corner| place_among(&mut vertices, (hull.center() + corner).into()) as u32;
    let triangles = hull.triangles().map(|corners| corners.map(&mut index)).collect();
    Ok(Polyhedron { vertices, triangles })
}

/// The index of `item` in `list`, to which it is added if it is new.
fn place_among<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

fn joint(joint: &scenes::Joint, ends: [usize; 2], bodies: &[Body]) -> Result<Joint> {
    let (kind, axis) = match joint.kind {
        scenes::JointKind::Ball { axis: None } => (JointKind::Ball, Vec3::Z),
        scenes::JointKind::Revolute { axis } => (JointKind::Hinge { limits: joint.limits }, axis.into()),
        _ => bail!("the peers are given only ball and revolute joints"),
    };
    let turn = Rotation::between(Vec3::Z, axis.normalized().unwrap_or(Vec3::Z));
    let frames = ends.map(|end| {
        let body = d3::Pose::new(bodies[end].pose.position, bodies[end].pose.rotation);
        let rotation = (body.rotation.inverse() * turn).normalized().unwrap_or_default();
        Pose::new(body.to_local(joint.anchor).into(), rotation.into())
    });
    Ok(Joint { kind, bodies: ends, frames })
}
