//! Chains and trees of ball, weld and revolute joints.

use std::f32::consts::TAU;

use talux::d3::*;

use super::widest_gap;
use crate::dice::Dice;
use crate::rig::*;
use crate::tour::any_rotation;

/// Links of 0.5 m along x from the origin, of which the last is `load` times as heavy as the others. Returns that one.
fn chain(world: &mut World, links: u32, load: f32, join: fn(BodyId, BodyId, [f64; 3]) -> JointDef) -> BodyId {
    (0..links).fold(world.ground(), |before, index| {
        let (x, density) = (0.5 * f64::from(index), if index + 1 == links { load } else { 1.0 });
        let link = add(world, at(x + 0.25, 0.0, 0.0), slab(0.25, 0.05, 0.05).density(density));
        world.create_joint(join(before, link, [x, 0.0, 0.0])).unwrap();
        link
    })
}

#[test]
fn a_pendulum_has_its_period_and_its_pivot_feels_its_weight() {
    let mut world = World::new();
    let bob =
        add(&mut world, at(0.0, -2.0, 0.0).velocity([0.18, 0.0, 0.24]).can_sleep(false), ball(0.05).density(1000.0));
    let joint = world.create_joint(JointDef::ball(world.ground(), bob, Position::ORIGIN)).unwrap();
    run(&mut world, (4.0 * TAU * 0.2_f32.sqrt() / DT).round() as u32);
    assert_close(position(&world, bob), [0.0, -2.0, 0.0], 0.005);
    assert_close(velocity(&world, bob), [0.18, 0.0, 0.24], 0.01);
    let weight = 10.0 * world.body(bob).unwrap().mass_data().mass;
    assert_close(world.joint(joint).unwrap().reaction_force(), [0.0, weight, 0.0], 0.02 * weight);
}

#[test]
fn a_swinging_chain_holds_a_heavy_load_and_gains_no_energy() {
    for join in [|a, b, at| JointDef::ball(a, b, at), |a, b, at| JointDef::revolute(a, b, at, Vec3::Z)] {
        let mut world = World::new();
        chain(&mut world, 20, 100.0, join);
        let scale = 100.0 * world.bodies().map(|body| body.mass_data().mass).sum::<f32>();
        for _ in 0..400 {
            run(&mut world, 1);
            assert!(widest_gap(&world) < 0.02, "{}", widest_gap(&world));
            assert!(energy(&world) < 0.01 * scale);
        }
    }
}

#[test]
fn a_welded_beam_does_not_sag() {
    let mut world = World::new();
    let tip = chain(&mut world, 16, 10.0, JointDef::weld);
    run(&mut world, 120);
    assert_close(position(&world, tip), [7.75, 0.0, 0.0], 0.02);
}

#[test]
fn a_motor_turns_about_its_axis_with_no_more_than_its_torque() {
    let (mut world, axis) = (World::new(), Vec3::new(2.0, 1.0, 2.0) * (1.0 / 3.0));
    let wheel = add(&mut world, at(0.0, 0.0, 0.0), cube().density(6.0));
    let def = JointDef::revolute(world.ground(), wheel, Position::ORIGIN, axis * 7.0).motor(Motor::new(3.0, 2.0));
    world.create_joint(def).unwrap();
    for speed in [2.0, 3.0, 3.0] {
        run(&mut world, 60);
        assert_close(world.body(wheel).unwrap().angular_velocity(), axis * speed, 0.01);
    }
}

#[test]
fn limits_stop_a_hinge_until_they_are_lifted() {
    let mut world = World::new();
    chain(&mut world, 1, 1.0, |a, b, at| JointDef::revolute(a, b, at, Vec3::Z).limits(-0.5, 0.25));
    let id = world.joints().next().unwrap().id();
    run(&mut world, 120);
    assert_near(world.joint(id).unwrap().angle(), -0.5, 0.005);
    world.joint_mut(id).unwrap().set_motor(Motor::new(2.0, 10.0)).unwrap();
    run(&mut world, 60);
    assert_near(world.joint(id).unwrap().angle(), 0.25, 0.01);
    world.joint_mut(id).unwrap().set_limits(None).unwrap();
    run(&mut world, 30);
    assert_near(world.joint(id).unwrap().angle(), 1.25, 0.03);
}

#[test]
fn a_free_assembly_keeps_its_momentum() {
    let mut world = weightless();
    let a = add(&mut world, at(0.0, 0.0, 0.0).velocity([0.0, 1.0, 2.0]).angular_velocity([3.0, 0.0, 1.0]), cube());
    let b = add(&mut world, at(2.0, 0.0, 0.0), slab(0.5, 0.2, 0.8));
    world.create_joint(JointDef::revolute(a, b, [1.0, 0.0, 0.0], [1.0, 1.0, 0.0])).unwrap();
    let momenta = |world: &World| {
        world.bodies().fold([Vec3::ZERO; 2], |[linear, angular], body| {
            let own = body.velocity() * body.mass_data().mass;
            [linear + own, angular + spin(body) + (body.center_of_mass() - Position::ORIGIN).cross(own)]
        })
    };
    let [linear, angular] = momenta(&world);
    run(&mut world, 300);
    assert_close(momenta(&world)[0], linear, 1e-3);
    assert_close(momenta(&world)[1], angular, 0.02 * angular.length());
}

#[test]
fn a_sleeper_follows_the_kinematic_body_that_it_hangs_from() {
    let mut world = World::new();
    let (holder, bob) =
        (world.create_body(BodyDef::kinematic()).unwrap(), add(&mut world, at(0.0, -1.0, 0.0), ball(0.2)));
    world.create_joint(JointDef::ball(holder, bob, Position::ORIGIN)).unwrap();
    run(&mut world, 90);
    assert!(!world.body(bob).unwrap().is_awake());
    world.body_mut(holder).unwrap().set_velocity(Vec3::Y).unwrap();
    run(&mut world, 60);
    assert_close(position(&world, bob), Vec3::ZERO, 0.01);
}

#[test]
fn a_body_tied_to_the_ground_lands_on_the_grounds_shapes() {
    let mut world = World::new();
    world.create_shape(world.ground(), Geometry::cuboid(9.0, 1.0, 9.0).unwrap()).unwrap();
    let body = add(&mut world, at(4.0, 3.0, 0.0), ball(0.5));
    world.create_joint(JointDef::ball(world.ground(), body, [0.0, 3.0, 0.0])).unwrap();
    run(&mut world, 120);
    assert_near(position(&world, body).y, 1.5, 0.01);
}

/// Eight like rods, each of which is jointed to an earlier one, at its own end or `arm` beyond it.
fn rods(dice: &mut Dice, arm: f32) -> (World, BodyId) {
    let (mut world, mut ends) = (weightless(), Vec::<(BodyId, Vec3)>::new());
    for _ in 0..8 {
        let (parent, rotation) = (dice.pick(ends.iter().copied()), any_rotation(dice));
        let (from, along) = (parent.map_or(Vec3::ZERO, |(_, end)| end), rotation * Vec3::X * (0.28 + arm));
        let def = BodyDef::dynamic().position(from + along).rotation(rotation).velocity(dice.vector::<3, Vec3>());
        let rod = ShapeDef::new(Geometry::capsule(Vec3::X * -0.2, Vec3::X * 0.2, 0.08).unwrap());
        let body = add(&mut world, def, rod.filter(Filter::default().group(-1)));
        if let Some((parent, _)) = parent {
            let def = [JointDef::ball(parent, body, from), JointDef::revolute(parent, body, from, Vec3::X)];
            world.create_joint(def[dice.below(2)]).unwrap();
        }
        ends.push((body, from + along * 2.0));
    }
    (world, ends[7].0)
}

#[test]
fn loose_rods_do_not_run_away_on_long_arms_or_after_one_is_teleported() {
    let mut dice = Dice(8);
    for (arm, jump) in [(0.0, 0.0), (1.0, 0.0), (0.0, 4.0)].repeat(20) {
        let (mut world, last) = rods(&mut dice, arm);
        let target = Position::ORIGIN + position(&world, last) + Vec3::Y * jump;
        world.body_mut(last).unwrap().set_position(target).unwrap();
        for _ in 0..300 {
            run(&mut world, 1);
            assert!(world.bodies().all(|body| body.velocity().length() < 20.0), "arm {arm}, jump {jump}");
        }
        assert!(widest_gap(&world) < 0.02, "arm {arm}, jump {jump}");
    }
}

#[test]
fn a_chain_of_four_links_swings_for_ten_seconds_with_the_energy_that_it_had() {
    let mut world = World::new();
    chain(&mut world, 4, 1.0, JointDef::ball);
    for shape in world.bodies().flat_map(|body| body.shapes()).collect::<Vec<_>>() {
        world.shape_mut(shape).unwrap().set_filter(Filter::default().group(-1)).unwrap();
    }
    // What it has to spend is the fall of its middle, by 1 m.
    let scale = 10.0 * world.bodies().map(|body| body.mass_data().mass).sum::<f32>();
    run(&mut world, 600);
    assert_near(energy(&world), 0.0, 0.05 * scale);
}

#[test]
fn a_chain_that_cracks_like_a_whip_keeps_most_of_its_energy_and_makes_none() {
    // The motion is chaotic, so it is the mean of several that counts.
    for (links, most_loss) in [(10, 0.02), (20, 0.1)] {
        let change = |trial: u8| {
            let mut world = World::new();
            chain(&mut world, links, 1.0 + 0.01 * f32::from(trial), JointDef::ball);
            for shape in world.bodies().flat_map(|body| body.shapes()).collect::<Vec<_>>() {
                world.shape_mut(shape).unwrap().set_filter(Filter::default().group(-1)).unwrap();
            }
            // What it has to spend is the fall of its middle.
            let scale = 2.5 * links as f32 * world.bodies().map(|body| body.mass_data().mass).sum::<f32>();
            run(&mut world, 600);
            assert!(energy(&world) < 0.03 * scale, "{links} links, trial {trial}: {}", energy(&world) / scale);
            energy(&world) / scale
        };
        assert_near((0..8).map(change).sum::<f32>() / 8.0, 0.0, most_loss);
    }
}
