//! The tables of what only three dimensions have, or have in a way of their own.

use talux::d3::{
    AngularMotor, Body, BodyDef, Character, Freedom, Geometry, Joint, JointAxis, JointDef, Position, Rotation, Shape,
    ShapeDef, Steering, SurfaceMaterial, Vec3,
};
use talux::{BodyId, CharacterId, JointId, ShapeId};
use talux_render::d3::Camera;

use super::World;
use super::common::queries::query_filter;
use crate::argument::{Items, Rows};
use crate::call::{Call, methods, take, unknown};
use crate::error::Result;
use crate::options::{Options, configure};
use crate::value::Value;

/// The keyword that says how something is turned.
pub(super) const ROTATION_KEYWORD: &str = "rotation";

pub(super) fn get(_: &talux::d3::World, noun: &str, _: u64, _: &str) -> Result<Value> {
    Err(unknown(noun))
}

pub(super) fn call(_: &World, noun: &str, _: u64, _: &mut Call<'_, '_>) -> Result<Value> {
    Err(unknown(noun))
}

pub(super) fn get_world(_: &talux::d3::World, name: &str) -> Result<Value> {
    Err(unknown(name))
}

pub(super) fn call_world(_: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    Err(unknown(call.name))
}

pub(super) fn describe_body(def: BodyDef, options: &mut Options<'_>) -> Result<BodyDef> {
    Ok(configure!(def, options, { lock_z: bool, rotation_locks: [bool; 3] }))
}

pub(super) fn get_body(body: Body<'_>, name: &str) -> Result<Value> {
    match name {
        "lock_z" => Ok(body.is_z_locked().into()),
        "rotation_locks" => Ok(body.rotation_locks().into()),
        _ => Err(unknown(name)),
    }
}

pub(super) fn call_body(world: &World, id: BodyId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.body_mut(id) {
        set_lock_z(lock_z: bool);
        set_rotation_locks(rotation_locks: [bool; 3]);
    });
    Err(unknown(call.name))
}

pub(super) fn describe_shape(def: ShapeDef, _: &mut Options<'_>) -> Result<ShapeDef> {
    Ok(def)
}

pub(super) fn get_shape(_: Shape<'_>, name: &str) -> Result<Value> {
    Err(unknown(name))
}

pub(super) fn call_shape(_: &World, _: ShapeId, call: &mut Call<'_, '_>) -> Result<Value> {
    Err(unknown(call.name))
}

pub(super) fn joint_kind(a: BodyId, b: BodyId, call: &mut Call<'_, '_>) -> Result<JointDef> {
    take!(call: anchor: Position);
    Ok(match call.name {
        "ball" => call.next::<Option<Vec3>>("axis")?.into_iter().fold(JointDef::ball(a, b, anchor), JointDef::axis),
        "revolute" => JointDef::revolute(a, b, anchor, call.next::<Vec3>("axis")?),
        "wheel" => JointDef::wheel(a, b, anchor, call.next::<Vec3>("axis")?, call.next::<Vec3>("axle")?),
        "six_axis" => {
            take!(call: frame: Rotation, freedoms: Vec<(JointAxis, Freedom)>);
            let locked = JointDef::six_axis(a, b, anchor, frame);
            freedoms.into_iter().fold(locked, |def, (axis, freedom)| def.freedom(axis, freedom))
        }
        name => return Err(unknown(name)),
    })
}

pub(super) fn describe_joint(def: JointDef, options: &mut Options<'_>) -> Result<JointDef> {
    let def = options.apply(def, "local_frames", |def, [a, b]: [Rotation; 2]| def.local_frames(a, b))?;
    Ok(configure!(def, options, {
        cone: f32,
        steering: Steering,
        angular_motor: AngularMotor,
        target_rotation: Rotation,
    }))
}

pub(super) fn get_joint(joint: Joint<'_>, name: &str) -> Result<Value> {
    Ok(match name {
        "frames" => Value::rows(joint.frames()),
        "swing" => joint.swing().into(),
        "steering_angle" => joint.steering_angle().into(),
        "cone" => joint.cone().into(),
        "steering" => joint.steering().into(),
        "angular_motor" => joint.angular_motor().into(),
        "target_rotation" => joint.target_rotation().into(),
        _ => return Err(unknown(name)),
    })
}

pub(super) fn call_joint(world: &World, id: JointId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.joint_mut(id) {
        set_cone(cone: Option<f32>);
        set_steering(steering: Option<Steering>);
        set_angular_motor(angular_motor: Option<AngularMotor>);
        set_target_rotation(target_rotation: Rotation);
        set_freedom(axis: JointAxis, freedom: Freedom);
    });
    take!(call: axis: JointAxis);
    let world = world.lock(call.py)?;
    match call.name {
        "coordinate" => Ok(world.joint(id)?.coordinate(axis).into()),
        "freedom" => Ok(world.joint(id)?.freedom(axis).into()),
        name => Err(unknown(name)),
    }
}

pub(super) fn get_character(character: Character<'_>, name: &str) -> Result<Value> {
    match name {
        "walk_velocity" => Ok(character.walk_velocity().into()),
        _ => Err(unknown(name)),
    }
}

pub(super) fn call_character(world: &World, id: CharacterId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.character_mut(id) { walk(velocity: Vec3); });
    Err(unknown(call.name))
}

pub(super) fn query(world: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    if call.name != "closest_point" {
        return Err(unknown(call.name));
    }
    take!(call: point: Position, max_distance: Option<f32>);
    let filter = query_filter(&mut call.options)?;
    Ok(world.lock(call.py)?.closest_point(point, max_distance.unwrap_or(f32::MAX), filter)?.into())
}

pub(super) fn make_geometry(call: &mut Call<'_, '_>) -> Result<Value> {
    let py = call.py;
    let geometry = match call.name {
        "sphere" => Geometry::sphere(call.next("radius")?),
        "cuboid" => Geometry::cuboid(call.next("half_width")?, call.next("half_height")?, call.next("half_depth")?),
        "capsule" => Geometry::capsule(call.next::<Vec3>("a")?, call.next::<Vec3>("b")?, call.next("radius")?),
        "cylinder" => Geometry::cylinder(call.next::<Vec3>("a")?, call.next::<Vec3>("b")?, call.next("radius")?),
        "cone" => Geometry::cone(call.next::<Vec3>("base")?, call.next::<Vec3>("apex")?, call.next("radius")?),
        "quaternion" => return Ok(Rotation::from_axis_angle(call.next::<Vec3>("axis")?, call.next("angle")?).into()),
        "hull" => {
            take!(call: points: Rows<Vec3>);
            py.detach(|| Geometry::hull(points.0))
        }
        "mesh" => {
            take!(call: vertices: Rows<Vec3>, triangles: Items<u32>, mend: bool);
            let triangles = triangles.0.as_chunks().0.iter().copied();
            py.detach(|| match mend {
                true => Geometry::mended_mesh(vertices.0, triangles, Geometry::MESH_TOLERANCE),
                false => Geometry::mesh(vertices.0, triangles),
            })
        }
        "height_field" => {
            take!(call: samples: [u32; 2], spacing: [f32; 2], heights: Rows<f32>, holes: Items<u32>);
            py.detach(|| Geometry::height_field(samples, spacing, heights.0, holes.0))
        }
        name => return Err(unknown(name)),
    };
    Ok(geometry?.into())
}

pub(super) fn call_geometry(geometry: Geometry, call: &mut Call<'_, '_>) -> Result<Value> {
    let placed = |point: Vec3| geometry.center() + geometry.rotation() * point;
    Ok(match call.name {
        "rotation" => geometry.rotation().into(),
        "half_extents" => geometry.half_extents().into(),
        "triangles" => Value::rows(geometry.triangles().flatten().map(placed)),
        "with_materials" => {
            take!(call: materials: Vec<(f32, f32)>, indices: Items<u16>);
            let materials = materials.into_iter().map(|(friction, bounce)| SurfaceMaterial::new(friction, bounce));
            geometry.with_materials(materials, indices.0)?.into()
        }
        name => return Err(unknown(name)),
    })
}

pub(super) fn camera(options: &mut Options<'_>) -> Result<Camera> {
    Ok(Camera::new(options.take("eye")?, options.take("target")?, options.take("fov")?)?)
}
