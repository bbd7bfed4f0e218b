//! The calls that are the same in two dimensions and in three. Each file of tests is compiled for both.

#![allow(clippy::duplicate_mod, reason = "that is how a test serves both dimensions")]

mod forms;

/// Adds the tests to a module that has one dimension's names, and its few helpers.
macro_rules! tests {
    () => {
        mod combine;
        mod drives;
        mod identities;
        mod paused;
        mod predicates;
        mod rig;
        mod sensors;
    };
}

#[path = "."]
mod d2 {
    use talux::Vec2 as Vector;
    use talux::*;
    use talux_scenes::Scene;

    const AXES: u8 = 2;

    fn v(x: f32, y: f32) -> Vector {
        Vec2::new(x, y)
    }

    /// A torque or a spin in the plane of x and y.
    fn turn(amount: f32) -> f32 {
        amount
    }

    fn block(half_width: f32, half_height: f32) -> ShapeDef {
        Geometry::rectangle(half_width, half_height).unwrap().into()
    }

    fn ball(radius: f32) -> ShapeDef {
        Geometry::circle(radius).unwrap().into()
    }

    fn hinge(a: BodyId, b: BodyId, anchor: Position) -> JointDef {
        JointDef::revolute(a, b, anchor)
    }

    fn walk(world: &mut World, character: CharacterId, speed: f32) {
        world.character_mut(character).unwrap().walk(speed).unwrap();
    }

    tests!();
}

#[path = "."]
mod d3 {
    use talux::d3::Vec3 as Vector;
    use talux::d3::*;
    use talux_scenes::d3::Scene;

    const AXES: u8 = 3;

    fn v(x: f32, y: f32) -> Vector {
        Vec3::new(x, y, 0.0)
    }

    /// A torque or a spin in the plane of x and y.
    fn turn(amount: f32) -> Vec3 {
        Vec3::Z * amount
    }

    fn block(half_width: f32, half_height: f32) -> ShapeDef {
        Geometry::cuboid(half_width, half_height, half_width).unwrap().into()
    }

    fn ball(radius: f32) -> ShapeDef {
        Geometry::sphere(radius).unwrap().into()
    }

    fn hinge(a: BodyId, b: BodyId, anchor: Position) -> JointDef {
        JointDef::revolute(a, b, anchor, Vec3::Z)
    }

    fn walk(world: &mut World, character: CharacterId, speed: f32) {
        world.character_mut(character).unwrap().walk(v(speed, 0.0)).unwrap();
    }

    tests!();
}
