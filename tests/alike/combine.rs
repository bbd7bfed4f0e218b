//! Rules for mixing friction and restitution.

use super::rig::*;
use CombineRule::{Average, GeometricMean, Max, Min, Multiply};

const NONE: CombineRule = CombineRule::Default;

/// The coefficient that a cube feels as it slides, which is its loss of speed as a share of gravity's.
fn felt_friction(world: &mut World, slider: BodyId) -> f32 {
    run(world, 5);
    world.body_mut(slider).unwrap().set_velocity(v(8.0, 0.0)).unwrap();
    run(world, 30);
    (8.0 - velocity(world, slider).x) / (10.0 * 30.0 * DT)
}

#[test]
fn a_cube_slides_with_the_friction_of_the_later_rule_on_whichever_shape() {
    for (rules, expected) in [
        ([NONE, NONE], 0.3),
        ([NONE, Average], 0.5),
        ([GeometricMean, Average], 0.3),
        ([GeometricMean, Min], 0.1),
        ([Multiply, Min], 0.09),
        ([Multiply, Max], 0.9),
    ] {
        let mut world = World::new();
        add_floor(&mut world, |floor| floor.friction(0.1).friction_combine(rules[0]));
        let (slider, _) = add(&mut world, at(0.0, 0.25), block(1.0, 0.25).friction(0.9).friction_combine(rules[1]));
        assert_near(felt_friction(&mut world, slider), expected, 0.003);
    }
}

#[test]
fn a_ball_bounces_with_the_restitution_of_the_later_rule() {
    for (rules, expected) in [
        ([NONE, NONE], 0.8),
        ([Average, NONE], 0.5),
        ([NONE, GeometricMean], 0.4),
        ([Min, NONE], 0.2),
        ([Min, Multiply], 0.16),
        ([Max, Multiply], 0.8),
    ] {
        let mut world = weightless();
        add_floor(&mut world, |floor| floor.restitution(0.2).restitution_combine(rules[0]));
        let shape = ball(0.5).restitution(0.8).restitution_combine(rules[1]);
        let (bouncer, _) = add(&mut world, at(0.0, 1.0).velocity(v(0.0, -5.0)), shape);
        run(&mut world, 30);
        assert_near(velocity(&world, bouncer).y / 5.0, expected, 0.01);
    }
}

#[test]
fn a_new_rule_reaches_an_old_contact_and_is_saved_hashed_and_journalled() {
    let mut world = World::new();
    let (_, floor) = add_floor(&mut world, |floor| floor.friction(0.1));
    let (slider, _) = add(&mut world, at(0.0, 0.25), block(1.0, 0.25).friction(0.9));
    run(&mut world, 5);
    let hash_with = |friction, restitution| {
        let (mut world, mut material) = (world.clone(), world.shape(floor).unwrap().material());
        (material.friction_combine, material.restitution_combine) = (friction, restitution);
        world.shape_mut(floor).unwrap().set_material(material).unwrap();
        world.hash_of(talux::Part::Shapes)
    };
    let hashes = [hash_with(NONE, NONE), hash_with(Min, NONE), hash_with(NONE, Min)];
    assert!(hashes[0] != hashes[1] && hashes[1] != hashes[2] && hashes[2] != hashes[0]);

    let mut material = world.shape(floor).unwrap().material();
    material.friction_combine = Min;
    assert_replays(&mut world, |world| _ = world.shape_mut(floor).unwrap().set_material(material).unwrap());
    let mut other = reloaded(&world);
    assert_eq!(other.shape(floor).unwrap().material(), material);
    assert_near(felt_friction(&mut other, slider), 0.1, 0.003);
}

#[test]
fn a_scene_file_names_each_rule_and_whether_a_sensor_detects_sensors() {
    for &rule in CombineRule::ALL {
        let keys = format!(r#""friction_combine": "{0}", "restitution_combine": "{0}""#, rule.name());
        let shape = format!(r#"{{"radius": 1, "sensor": true, "detects_sensors": true, {keys}}}"#);
        let scene: Scene = format!(r#"{{"dimensions": {AXES}, "bodies": [{{"shapes": [{shape}]}}]}}"#).parse().unwrap();
        assert_eq!(scene.to_json().parse::<Scene>().unwrap(), scene);
        let (world, _) = scene.build(World::builder()).unwrap();
        let shape = world.shapes().next().unwrap();
        assert_eq!([shape.material().friction_combine, shape.material().restitution_combine], [rule; 2]);
        assert!(shape.detects_sensors());
    }
}
