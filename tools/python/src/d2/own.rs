//! The tables of what only two dimensions have, or have in a way of their own.

use talux::{
    Body, BodyDef, BodyId, ChainDef, Character, CharacterId, CombineRule, Geometry, Joint, JointDef, JointId, Material,
    Position, Shape, ShapeDef, ShapeId, Vec2, split_concave,
};
use talux_render::Camera;

use super::World;
use super::common::shape::set_material;
pub(super) use super::fluid::{call, call_world, get, get_world};
use crate::argument::Rows;
use crate::call::{Call, fields, methods, take, unknown};
use crate::error::{Error, Result};
use crate::options::{Options, configure};
use crate::value::Value;

/// The keyword that says how something is turned.
pub(super) const ROTATION_KEYWORD: &str = "angle";

pub(super) fn describe_body(def: BodyDef, options: &mut Options<'_>) -> Result<BodyDef> {
    Ok(configure!(def, options, { dominance: i8 }))
}

pub(super) fn get_body(body: Body<'_>, name: &str) -> Result<Value> {
    match name {
        "dominance" => Ok(body.dominance().into()),
        _ => Err(unknown(name)),
    }
}

pub(super) fn call_body(world: &World, id: BodyId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.body_mut(id) { set_dominance(dominance: i8); });
    match call.name {
        "create_chain" => create_chain(world, id, call),
        name => Err(unknown(name)),
    }
}

fn create_chain(world: &World, body: BodyId, call: &mut Call<'_, '_>) -> Result<Value> {
    take!(call: points: Rows<Vec2>, closed: bool);
    let def = if closed { ChainDef::closed(points.0) } else { ChainDef::open(points.0) };
    let options = &mut call.options;
    let mut material = Material::default();
    material.conveyor_speed = options.take("conveyor_speed")?.unwrap_or(material.conveyor_speed);
    material.rolling_resistance = options.take("rolling_resistance")?.unwrap_or(material.rolling_resistance);
    let def = configure!(def.material(material).filter(options.filter()?), options, {
        friction: f32,
        restitution: f32,
        friction_combine: CombineRule,
        restitution_combine: CombineRule,
        sensor: bool,
        hit_events: bool,
        user_data: u64,
    });
    options.finish()?;
    Ok(world.lock(call.py)?.create_chain(body, &def)?.into_iter().collect())
}

fields! { material, change_material: Material { conveyor_speed, rolling_resistance } }

pub(super) fn describe_shape(def: ShapeDef, options: &mut Options<'_>) -> Result<ShapeDef> {
    Ok(configure!(def, options, { conveyor_speed: f32, rolling_resistance: f32, one_way: Vec2 }))
}

pub(super) fn get_shape(shape: Shape<'_>, name: &str) -> Result<Value> {
    match name {
        "one_way" => Ok(shape.solid_side().into()),
        _ => material(&shape.material(), name).ok_or_else(|| unknown(name)),
    }
}

pub(super) fn call_shape(world: &World, id: ShapeId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.shape_mut(id) { set_one_way(one_way: Option<Vec2>); });
    let change = change_material(call)?.ok_or_else(|| unknown(call.name))?;
    set_material(&mut *world.lock(call.py)?, id, change)
}

pub(super) fn joint_kind(a: BodyId, b: BodyId, call: &mut Call<'_, '_>) -> Result<JointDef> {
    Ok(match call.name {
        "revolute" => JointDef::revolute(a, b, call.next::<Position>("anchor")?),
        "gear" => JointDef::gear(a, b, call.next("ratio")?),
        "ratchet" => JointDef::ratchet(a, b, call.next("tooth")?),
        "wheel" => {
            take!(call: hub: Position, axis: Vec2);
            JointDef::wheel(a, b, hub, axis)
        }
        "pulley" => {
            take!(call: anchors: [Position; 2], wheels: [Position; 2], ratio: f32);
            JointDef::pulley(a, b, anchors, wheels, ratio)
        }
        name => return Err(unknown(name)),
    })
}

pub(super) fn describe_joint(def: JointDef, _: &mut Options<'_>) -> Result<JointDef> {
    Ok(def)
}

pub(super) fn get_joint(joint: Joint<'_>, name: &str) -> Result<Value> {
    match name {
        "wheels" => Ok(joint.wheels().map(Value::rows).into()),
        _ => Err(unknown(name)),
    }
}

pub(super) fn call_joint(_: &World, _: JointId, call: &mut Call<'_, '_>) -> Result<Value> {
    Err(unknown(call.name))
}

pub(super) fn get_character(character: Character<'_>, name: &str) -> Result<Value> {
    match name {
        "walk_speed" => Ok(character.walk_speed().into()),
        _ => Err(unknown(name)),
    }
}

pub(super) fn call_character(world: &World, id: CharacterId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.character_mut(id) {
        walk(speed: f32);
        drop_through();
    });
    Err(unknown(call.name))
}

pub(super) fn query(_: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    Err(unknown(call.name))
}

pub(super) fn make_geometry(call: &mut Call<'_, '_>) -> Result<Value> {
    let geometry = match call.name {
        "circle" => Geometry::circle(call.next("radius")?),
        "rectangle" => Geometry::rectangle(call.next("half_width")?, call.next("half_height")?),
        "segment" => Geometry::segment(call.next::<Vec2>("a")?, call.next::<Vec2>("b")?),
        "capsule" => Geometry::capsule(call.next::<Vec2>("a")?, call.next::<Vec2>("b")?, call.next("radius")?),
        "polygon" => Geometry::polygon(call.next::<Rows<Vec2>>("points")?.0),
        "concave" => {
            take!(call: outline: Rows<Vec2>);
            return Ok(call.py.detach(|| split_concave(outline.0))?.into_iter().collect());
        }
        name => return Err(unknown(name)),
    };
    Ok(geometry?.into())
}

pub(super) fn call_geometry(geometry: Geometry, call: &mut Call<'_, '_>) -> Result<Value> {
    match call.name {
        "vertices" => Ok(Value::rows(geometry.vertices().iter().map(|&vertex| geometry.center() + vertex))),
        name => Err(unknown(name)),
    }
}

pub(super) fn camera(options: &mut Options<'_>) -> Result<Camera> {
    match (options.take::<Position>("center")?, options.take("view_width")?) {
        (Some(center), Some(width)) => Ok(Camera::new(center, width)?),
        (None, None) => Ok(Camera::default()),
        _ => Err(Error::invalid("give both center and view_width, or neither")),
    }
}
