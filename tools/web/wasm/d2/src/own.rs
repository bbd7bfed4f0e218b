//! The keys and the calls that only two dimensions have.

use talux::{
    Body, BodyMut, Character, CharacterId, ContactPoint, Geometry, GeometryKind, Joint, JointDef, JointKind, JointMut,
    Material, Shape, ShapeMut, World,
};
use talux_scenes::Map;

use crate::common::call::{Result, exports, tag};
use crate::common::input::Value;
use crate::common::output::{Output, fields, puts, record};
use crate::common::simulation::Simulation;
use crate::common::values::mapping;
use crate::common::worlds::hand_over;

mapping!(pub set_material, write_material: Material {
    density: density,
    friction: friction,
    restitution: restitution,
    frictionCombine: friction_combine,
    restitutionCombine: restitution_combine,
    conveyorSpeed: conveyor_speed,
    rollingResistance: rolling_resistance,
});

/// Says where on a mesh something is. Two dimensions have no meshes.
macro_rules! write_place {
    ($it:ident, $out:ident) => {{}};
}
pub(crate) use write_place;

pub fn copy_turning(from: &Body<'_>, to: &mut talux_scenes::Body) {
    (to.angle, to.angular_velocity) = (from.angle(), from.angular_velocity());
}

pub fn write_body(body: &Body<'_>, out: &mut Output) {
    fields!(out, { dominance: i32::from(body.dominance()) });
}

pub fn set_body(body: &mut BodyMut<'_>, it: Value<'_>) -> Result {
    match it.key {
        "dominance" => Ok(body.set_dominance(it.get()?).map(drop)?),
        _ => Err(it.unknown()),
    }
}

pub fn write_shape(shape: &Shape<'_>, out: &mut Output) {
    fields!(out, { geometry: shape.geometry(), oneWay: shape.solid_side() });
}

pub fn set_one_way(shape: &mut ShapeMut<'_>, it: Value<'_>) -> Result {
    Ok(shape.set_one_way(it.get()?).map(drop)?)
}

pub fn write_contact_point(_: &ContactPoint, _: &mut Output) {}

pub fn write_character(character: &Character<'_>, out: &mut Output) {
    fields!(out, { walkSpeed: character.walk_speed() });
}

pub fn write_joint(joint: &Joint<'_>, out: &mut Output) {
    fields!(out, { wheels: joint.wheels() });
}

pub fn amend_joint(_: JointDef, it: Value<'_>) -> Result<JointDef> {
    Err(it.unknown())
}

pub fn set_joint(_: &mut JointMut<'_>, it: Value<'_>) -> Result {
    Err(it.unknown())
}

/// What the wrapper calls the kind.
pub fn name_of(kind: JointKind) -> &'static str {
    match kind {
        JointKind::Revolute => "revolute",
        JointKind::Prismatic => "prismatic",
        JointKind::Distance => "distance",
        JointKind::Weld => "weld",
        JointKind::Wheel => "wheel",
        JointKind::Motor => "motor",
        JointKind::Mouse => "mouse",
        JointKind::Gear => "gear",
        JointKind::Pulley => "pulley",
        JointKind::Ratchet => "ratchet",
        JointKind::Filter => "filter",
        _ => "",
    }
}

puts! {
    // As the outline that would make it, in its body's frame.
    Geometry: |geometry, out| {
        let (center, radius) = (geometry.center(), geometry.radius());
        let corner = |index: usize| center + geometry.vertices()[index];
        match geometry.kind() {
            GeometryKind::Circle => record!(out, { type: "circle", radius: radius, center: center }),
            GeometryKind::Capsule => record!(out, { type: "capsule", a: corner(0), b: corner(1), radius: radius }),
            GeometryKind::Segment => record!(out, { type: "segment", a: corner(0), b: corner(1) }),
            _ => record!(out, { type: "polygon", radius: radius }, {
                out.keys("points");
                out.list((0..geometry.vertices().len()).map(corner));
            }),
        }
    };
}

exports! {
    /// Gives a world for each layer.
    fn worlds_of_map(; file: &[u8]) -> out {
        let map = Map::from_bytes(file)?;
        out.tag(tag::LIST);
        for (built, scene) in map.build(&World::builder())?.into_iter().zip(map.layers) {
            hand_over(out, scene, built)?;
        }
        out.tag(tag::END);
    }

    fn drop_through(sim: &mut Simulation; character: CharacterId) -> _ {
        sim.world.character_mut(character)?.drop_through()?;
    }
}
