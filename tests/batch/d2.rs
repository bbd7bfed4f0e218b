//! Random small worlds in two dimensions, all in the same place.

use talux::*;

use crate::dice::Dice;
use crate::lockstep::{lockstep_tests, within};

/// Plain; bouncy with hit events; with locks and belts; and with soft joints.
const STYLES: u64 = 4;

fn vector(dice: &mut Dice, most: f32) -> Vec2 {
    Vec2::new(within(dice, most), within(dice, most))
}

fn spot(dice: &mut Dice) -> Position {
    Position::new(within(dice, 3.0).into(), (3.0 + within(dice, 2.0)).into())
}

fn change_kind(body: &mut BodyMut<'_>, dice: &mut Dice) -> Result<()> {
    match dice.below(8) {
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
    let mut settings = Settings::default();
    settings.joint_hertz = if style == 3 { 30.0 } else { settings.joint_hertz };
    let mut world = World::builder().settings(settings).build()?;
    let ground = world.ground();
    for tile in 0..3 {
        let geometry = Geometry::rectangle(2.0, 0.5)?.translated([4.0 * tile as f32 - 4.0, -0.5])?;
        world.create_shape(ground, ShapeDef::new(geometry).conveyor_speed(if style == 2 { 0.1 } else { 0.0 }))?;
    }
    world.create_chain(ground, &ChainDef::open((0..12).map(|at| [16.0 - at as f32, 0.1 * (10 - at) as f32])))?;
    world.create_shape(ground, ShapeDef::new(Geometry::circle(0.4)?.translated([1.0, 2.0])?).sensor(true))?;

    // A heavy crate on light ones, which takes ballast, and a body that is created asleep.
    for (level, density) in [1.0, 1.0, 100.0].into_iter().enumerate() {
        let body = world.create_body(BodyDef::dynamic().position([-5.0, 0.3 + 0.6 * level as f64]))?;
        world.create_shape(body, ShapeDef::new(Geometry::rectangle(0.3, 0.3)?).density(density))?;
    }
    let sleeper = world.create_body(BodyDef::dynamic().position([4.5, 0.3]).asleep(true))?;
    world.create_shape(sleeper, Geometry::circle(0.3)?)?;

    let mut bodies = vec![ground];
    for index in 0..4 + dice.below(8) {
        let def = BodyDef::dynamic().position(spot(dice)).velocity(vector(dice, 4.0)).angular_damping(1.0);
        let body = world.create_body(def.bullet(dice.below(6) == 0).lock_x(style == 2 && index == 0))?;
        for _ in 0..1 + dice.below(2) {
            let geometry = match dice.below(3) {
                0 => Geometry::circle(0.25)?,
                1 => Geometry::rectangle(0.3, 0.2)?,
                _ => Geometry::capsule([-0.3, 0.0], [0.3, 0.0], 0.1)?,
            };
            let def = ShapeDef::new(geometry).density([1.0, 1.0, 20.0][dice.below(3)]);
            world.create_shape(body, if style == 1 { def.restitution(0.6).hit_events(true) } else { def })?;
        }
        let (other, at) = (bodies[dice.below(bodies.len())], world.body(body)?.position());
        let def = match if index < 2 { index } else { dice.below(12) } {
            0 => Some(JointDef::revolute(other, body, at).motor(Motor::new(0.0, 1.0))),
            1 => Some(JointDef::weld(other, body, at).break_force(20.0)),
            2 => Some(JointDef::mouse(body, at)),
            3 => Some(JointDef::prismatic(other, body, at, [0.0, 1.0]).limits(-0.5, 0.5)),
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
