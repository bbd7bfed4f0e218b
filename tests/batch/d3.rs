//! Random small worlds in three dimensions, all in the same place.

use talux::d3::*;

use crate::dice::Dice;
use crate::lockstep::{lockstep_tests, within};

/// On tiles; bouncy with hit events; and on a mesh.
const STYLES: u64 = 3;

fn vector(dice: &mut Dice, most: f32) -> Vec3 {
    Vec3::new(within(dice, most), within(dice, most), within(dice, most))
}

fn spot(dice: &mut Dice) -> Position {
    Position::new(within(dice, 1.5).into(), (2.5 + within(dice, 2.0)).into(), within(dice, 1.0).into())
}

fn change_kind(body: &mut BodyMut<'_>, dice: &mut Dice) -> Result<()> {
    match dice.below(6) {
        0 => body.set_lock_x(dice.below(2) == 0),
        1 => body.set_body_type(BodyType::Static),
        2 => body.set_body_type(BodyType::Dynamic),
        _ => body.set_enabled(dice.below(2) == 0),
    }
    .map(drop)
}

fn world(seed: u64, style: u64) -> World {
    build(&mut Dice::new(seed, false), style).unwrap()
}

fn build(dice: &mut Dice, style: u64) -> Result<World> {
    let mut world = World::new();
    let ground = world.ground();
    if style == 2 {
        let corners = [[-9.0, 2.0, -9.0], [-9.0, 2.0, 9.0], [9.0, 2.0, 9.0], [9.0, 2.0, -9.0], [0.0, -0.3, 0.0]];
        world.create_shape(ground, Geometry::mesh(corners, [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]])?)?;
    }
    for tile in if style == 2 { 0..0 } else { 0..2 } {
        world
            .create_shape(ground, Geometry::cuboid(4.0, 0.5, 6.0)?.translated([8.0 * tile as f32 - 4.0, -0.5, 0.0])?)?;
    }
    world.create_shape(ground, ShapeDef::new(Geometry::sphere(0.4)?.translated([1.0, 2.0, 0.0])?).sensor(true))?;
    for (level, density) in [1.0, 100.0].into_iter().enumerate() {
        let body = world.create_body(BodyDef::dynamic().position([-4.0, 1.0 + 0.6 * level as f64, 0.0]))?;
        world.create_shape(body, ShapeDef::new(Geometry::cuboid(0.3, 0.3, 0.3)?).density(density))?;
    }

    let mut bodies = vec![ground];
    for index in 0..4 + dice.below(4) {
        let def = BodyDef::dynamic().position(spot(dice)).velocity(vector(dice, 3.0)).angular_damping(1.0);
        let body = world.create_body(def.bullet(dice.below(6) == 0))?;
        let def = ShapeDef::new(match dice.below(4) {
            0 => Geometry::sphere(0.25)?,
            1 => Geometry::cuboid(0.3, 0.2, 0.25)?,
            2 => Geometry::cylinder([-0.2, 0.0, 0.0], [0.2, 0.0, 0.0], 0.2)?,
            _ => Geometry::capsule([-0.3, 0.0, 0.0], [0.3, 0.0, 0.0], 0.1)?,
        });
        world.create_shape(body, if style == 1 { def.restitution(0.6).hit_events(true) } else { def })?;
        let (other, at) = (bodies[dice.below(bodies.len())], world.body(body)?.position());
        let def = match if index < 2 { index } else { dice.below(10) } {
            0 => Some(JointDef::revolute(other, body, at, [0.0, 0.0, 1.0]).motor(Motor::new(0.0, 1.0))),
            1 => Some(JointDef::weld(other, body, at).break_force(20.0)),
            2 => Some(JointDef::mouse(body, at)),
            3 => Some(JointDef::ball(other, body, at)),
            _ => None,
        };
        def.map(|def| world.create_joint(def)).transpose()?;
        bodies.push(body);
    }
    // This leaves slots that are vacant, and of a later generation.
    world.destroy_body(bodies[3])?;
    Ok(world)
}

lockstep_tests!();
