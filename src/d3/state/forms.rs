//! The definitions as `serde` has them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use talux_kernels::d3::collide::Triangle;

use super::geometry::check_geometry;
use crate::base::error::Result;
use crate::base::id::BodyId;
use crate::d3::def::{
    AngularMotor, BodyDef, CharacterDef, CharacterSettings, Explosion, Freedom, JointAxis, JointDef, JointKind,
    LinearMotor, Material, Settings, ShapeDef, Steering, check_position, unit_up,
};
use crate::d3::edit::lifecycle::check_sensor;
use crate::d3::geometry::{Aabb, Form, Geometry, Mesh, SurfaceMaterial};
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::def::{BodyType, CombineRule, Filter, Motor, Spring, check_substance};
use crate::state::forms::{arrays, common_forms, forms, in_some_world};

arrays!(Vec3 as [f32; 3], Position as [f64; 3], Rotation as [f32; 4]);
common_forms!(Vec3);

forms! {
    "BodyDef": BodyDef, it () = BodyDef::dynamic(), {
        body_type: BodyType = it.traits.kind;
        position: Position = it.pose.position;
        rotation: Rotation = it.pose.rotation;
        velocity: Vec3 = it.velocity;
        angular_velocity: Vec3 = it.angular_velocity;
        lock_x: bool = it.traits.lock_x;
        lock_y: bool = it.traits.lock_y;
        lock_z: bool = it.traits.lock_z;
        rotation_locks: [bool; 3] = it.traits.rotation_locks;
        sleep_speed: Option<f32> = it.sleep_speed;
        asleep: bool = it.asleep;
        enabled: bool = it.traits.enabled;
        bullet: bool = it.traits.bullet;
        can_sleep: bool = it.traits.can_sleep;
        linear_damping: f32 = it.traits.linear_damping;
        angular_damping: f32 = it.traits.angular_damping;
        gravity_scale: f32 = it.traits.gravity_scale;
        user_data: u64 = it.traits.user_data;
    } check in_some_world(|world| it.checked(world));

    "Geometry": Geometry, it (kind: Kind = Kind::of(&it.form)) = kind.into_geometry()?, {
        center: Vec3 = it.center;
        rotation: Rotation = it.rotation;
        half_extents: Vec3 = it.half;
        radius: f32 = it.radius;
    } check check_geometry(&it);

    "Material": Material, it () = Material::default(), {
        density: f32 = it.density;
        friction: f32 = it.friction;
        restitution: f32 = it.restitution;
        friction_combine: CombineRule = it.friction_combine;
        restitution_combine: CombineRule = it.restitution_combine;
    } check it.check();

    "SurfaceMaterial": SurfaceMaterial, it (friction: f32 = it.friction, restitution: f32 = it.restitution)
        = SurfaceMaterial::new(friction, restitution), {} check check_substance(0.0, friction, restitution);

    "ShapeDef": ShapeDef, it (geometry: Geometry = it.geometry) = ShapeDef::new(geometry), {
        sensor: bool = it.sensor => it = it.sensor(sensor);
        detects_sensors: bool = it.detects_sensors;
        density: Option<f32> = it.density_given.then_some(it.material.density)
            => it = density.into_iter().fold(it, ShapeDef::density);
        friction: f32 = it.material.friction;
        restitution: f32 = it.material.restitution;
        friction_combine: CombineRule = it.material.friction_combine;
        restitution_combine: CombineRule = it.material.restitution_combine;
        filter: Filter = it.filter;
        hit_events: bool = it.hit_events;
        user_data: u64 = it.user_data;
    } check it.material.check().and(check_sensor(&it.geometry, it.sensor));

    // What a drive accepts is up to the joint that has it, so each of these is tried in one.
    "LinearMotor": LinearMotor, it (velocity: Vec3 = it.velocity, max_force: f32 = it.max_force)
        = LinearMotor::new(velocity, max_force), {} check check_joint(&bare(JointKind::Motor).linear_motor(it));

    "AngularMotor": AngularMotor, it (velocity: Vec3 = it.velocity, max_force: f32 = it.max_force)
        = AngularMotor::new(velocity, max_force), {} check check_joint(&bare(JointKind::Motor).angular_motor(it));

    "Steering": Steering, it (angle: f32 = it.angle) = Steering::new(angle), {
        speed: f32 = it.speed;
        max_force: f32 = it.max_force;
    } check check_joint(&bare(JointKind::Wheel).steering(it));

    "Freedom": Freedom, it () = Freedom::FREE, {
        limits: Option<[f32; 2]> = it.limits;
        motor: Option<Motor> = it.motor;
        spring: Option<Spring> = it.spring;
    } check check_joint(&bare(JointKind::SixAxis).freedom(JointAxis::TurnZ, it));

    "JointDef": JointDef, it (kind: JointKind = it.kind) = bare(kind), {
        bodies: [BodyId; 2] = it.bodies;
        anchors: [Position; 2] = it.anchors;
        local_anchors: Option<[Vec3; 2]> = it.local_anchors;
        axis: Option<Vec3> = it.axis;
        axle: Vec3 = it.axle;
        frame: Option<Rotation> = it.frame;
        local_frames: Option<[Rotation; 2]> = it.local_frames;
        starting_angle: f32 = it.starting_angle;
        motor: Option<Motor> = it.motor;
        limits: Option<[f32; 2]> = it.limits;
        spring: Option<Spring> = it.spring;
        cone: Option<f32> = it.cone;
        steering: Option<Steering> = it.steering;
        angular_motor: Option<AngularMotor> = it.angular_motor;
        linear_motor: Option<LinearMotor> = it.linear_motor;
        linear_spring: Option<Spring> = it.linear_spring;
        target: Option<Position> = it.target;
        target_rotation: Option<Rotation> = it.target_rotation;
        freedoms: [Option<Freedom>; 6] = it.freedoms;
        break_force: Option<f32> = it.break_force;
        break_torque: Option<f32> = it.break_torque;
        collide_connected: Option<bool> = it.collide_connected;
        user_data: u64 = it.user_data;
    } check check_joint(&it);
}

fn bare(kind: JointKind) -> JointDef {
    JointDef::new(kind, [BodyId::NULL; 2], [Position::ORIGIN; 2])
}

/// Checks all that does not depend on its bodies, by making it between two that stand where they suit it.
fn check_joint(def: &JointDef) -> Result<()> {
    let [a, b] = def.anchors;
    let a = def.target.map_or(a, |target| if def.local_anchors.is_some() { target } else { a + (target - a) * 0.5 });
    def.build([0, 1], [a, b].map(|position| Pose { position, ..Pose::default() })).map(drop)
}

/// A [`Form`], with what a snapshot keeps of a hull or a mesh.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Kind {
    Sphere,
    Capsule,
    Cylinder,
    Cone,
    Cuboid,
    Hull(Vec<Vec3>),
    Mesh { triangles: Vec<Facet>, sources: Vec<u32>, source_count: u32, materials: Vec<SurfaceMaterial> },
}

/// The fields of a [`Triangle`], in order.
type Facet = ([[f32; 4]; 3], [f32; 3], u16, u16);

impl Kind {
    fn of(form: &Form) -> Self {
        match form {
            Form::Sphere => Self::Sphere,
            Form::Capsule => Self::Capsule,
            Form::Cylinder => Self::Cylinder,
            Form::Cone => Self::Cone,
            Form::Cuboid => Self::Cuboid,
            Form::Hull(hull) => Self::Hull(hull.cloud.clone()),
            Form::Mesh(mesh) => Self::Mesh {
                triangles: mesh.triangles().iter().map(|it| (it.corners, it.normal, it.sharp, it.material)).collect(),
                sources: mesh.sources.clone(),
                source_count: mesh.source_count,
                materials: mesh.materials.clone(),
            },
        }
    }

    /// A geometry of this kind, which has no size yet unless it is a hull.
    fn into_geometry(self) -> Result<Geometry> {
        let form = match self {
            Self::Sphere => Form::Sphere,
            Self::Capsule => Form::Capsule,
            Self::Cylinder => Form::Cylinder,
            Self::Cone => Form::Cone,
            Self::Cuboid => Form::Cuboid,
            Self::Hull(points) => return Geometry::hull(points),
            Self::Mesh { triangles, sources, source_count, materials } => {
                let triangle = |(corners, normal, sharp, material)| Triangle { corners, normal, sharp, material };
                let triangles = triangles.into_iter().map(triangle).collect();
                Form::Mesh(Arc::new(Mesh::restore(triangles, sources, source_count, materials)?))
            }
        };
        Ok(Geometry { form, center: Vec3::ZERO, rotation: Rotation::IDENTITY, half: Vec3::ZERO, radius: 0.0 })
    }
}
