//! Results from a textbook.

use talux::{BodyDef, Event, Geometry, ShapeDef, Vec2, World};

use crate::rig::*;

#[test]
fn a_body_falls_by_half_g_t_squared() {
    let mut world = World::new();
    let ball = add(&mut world, at(0.0, 0.0), disc(0.5));
    run(&mut world, 120);
    // Semi-implicit Euler falls farther by g t h / 2, with substeps of h = 1/240 s.
    assert_near(world.body(ball).unwrap().position().y, -20.0 - 10.0 / 240.0, 1e-3);
    assert_near(world.body(ball).unwrap().velocity().y, -20.0, 1e-3);
}

#[test]
fn a_free_for_all_keeps_linear_and_angular_momentum() {
    let mut world = under_gravity(0.0, 0.0);
    let wedge = Geometry::polygon([[-0.5, -0.3], [0.6, -0.2], [0.0, 0.5]]).unwrap();
    let shapes = [square(), disc(0.4), Geometry::capsule([-0.3, 0.0], [0.3, 0.0], 0.2).unwrap().into(), wedge.into()];
    for index in 0..36 {
        let (x, y) = (2.0 * f64::from(index % 6) - 5.0, 2.0 * f64::from(index / 6) - 5.0);
        let inwards = [1.0 - x as f32 - 0.2 * y as f32, 0.2 * x as f32 - y as f32];
        add(&mut world, at(x, y).velocity(inwards), shapes[index as usize % 4].density(1.0 + (index % 3) as f32));
    }
    let momenta = |world: &World| {
        world.bodies().fold([0.0; 3], |[x, y, spin], body| {
            let (mass, center) = (body.mass_data(), body.center_of_mass());
            let linear = body.velocity() * mass.mass;
            let orbit = Vec2::new(center.x as f32, center.y as f32).cross(linear);
            [x + linear.x, y + linear.y, spin + orbit + mass.inertia * body.angular_velocity()]
        })
    };
    let before = momenta(&world);
    let mut begun = 0;
    for _ in 0..120 {
        run(&mut world, 1);
        begun += world.events().filter(|event| matches!(event, Event::ContactBegin(..))).count();
    }
    assert!(begun > 30);
    let after = momenta(&world);
    assert_near(after[0], before[0].into(), 0.01);
    assert_near(after[1], before[1].into(), 0.01);
    assert_near(after[2] / before[2], 1.0, 0.01);
}

#[test]
fn unequal_elastic_balls_leave_at_the_textbook_speeds() {
    let mut world = under_gravity(0.0, 0.0);
    let heavy = add(&mut world, at(-2.0, 0.0).velocity([4.0, 0.0]), disc(0.5).density(3.0).restitution(1.0));
    let light = add(&mut world, at(0.0, 0.0), disc(0.5));
    run(&mut world, 40);
    assert_near(world.body(heavy).unwrap().velocity().x, 4.0 * (3.0 - 1.0) / 4.0, 0.02);
    assert_near(world.body(light).unwrap().velocity().x, 4.0 * 2.0 * 3.0 / 4.0, 0.02);
}

#[test]
fn a_ball_rebounds_to_its_restitution_squared() {
    for restitution in [0.3_f32, 0.5, 0.8, 0.95] {
        let mut world = floored(World::new(), 0.6);
        let ball = add(&mut world, at(0.0, 2.5), disc(0.5).restitution(restitution));
        run(&mut world, 50);
        let (ball, expected) = (world.body(ball).unwrap(), f64::from(2.0 * restitution * restitution));
        let peak = ball.position().y - 0.5 + f64::from(ball.velocity().y * ball.velocity().y) / 20.0;
        assert_near(peak, expected, 0.03 + 0.05 * expected);
    }
}

#[test]
fn a_box_that_bounces_while_it_is_jammed_in_a_slot_loses_only_what_friction_takes_from_those_blows() {
    for gravity in [-10.0, 10.0] {
        let (mut world, friction) = (under_gravity(gravity, 0.0), 0.2);
        for (x, restitution) in [(-1.0, 0.0), (1.0, 0.5)] {
            let wall = slab(0.5, 50.0).friction(friction).restitution(restitution);
            add(&mut world, BodyDef::fixed().position([x, 0.0]), wall);
        }
        let block = add(&mut world, at(0.0, 0.0).velocity([2.0, 20.0]), square().friction(friction));
        run(&mut world, 1);
        // One wall stops it and throws it back at half the speed, the other stops that, and one of them bears its weight.
        let pressed = 2.0 + 1.0 + 1.0 + 10.0 / 60.0;
        assert_near(world.body(block).unwrap().velocity().y, 20.0 - f64::from(friction) * pressed, 0.03);
    }
}

#[test]
fn a_bounce_on_a_heap_that_tumbles_is_left_to_the_sweeps_and_one_on_a_still_heap_is_not() {
    let refined = |spin: f32| {
        let mut world = floored(World::new(), 0.0);
        // A column of smooth wheels, which slip over each other as they spin.
        for level in 0..6_u8 {
            add(
                &mut world,
                at(0.0, 0.5 + f64::from(level)).angular_velocity(spin * f32::from(level)),
                disc(0.5).friction(0.0),
            );
        }
        add(&mut world, at(0.0, 7.5), disc(0.5).friction(0.0).restitution(0.8));
        let step = |_| {
            run(&mut world, 1);
            world.counters().refined_bodies
        };
        (0..40).map(step).max()
    };
    assert_eq!([0.0, 4.0].map(refined), [Some(7), Some(0)]);
}

#[test]
fn a_sliding_box_stops_after_v_squared_over_two_mu_g() {
    let mut world = floored(World::new(), 0.8);
    // Friction mixes as the geometric mean, here 0.4.
    let slider = add(&mut world, at(0.0, 0.5).velocity([6.0, 0.0]), square().friction(0.2));
    run(&mut world, 150);
    assert_near(world.body(slider).unwrap().position().x, 36.0 / (2.0 * 0.4 * 10.0), 0.05);
}

#[test]
fn a_box_slides_down_a_slope_that_is_steeper_than_its_friction() {
    let mut world = floored(under_gravity(6.0, -8.0), 0.3);
    let slider = add(&mut world, at(0.0, 0.5), square().friction(0.3));
    run(&mut world, 120);
    assert_near(world.body(slider).unwrap().velocity().x, 2.0 * (6.0 - 0.3 * 8.0), 0.05);
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_of_free_sliding() {
    let mut world = floored(under_gravity(3.0, -9.0), 0.6);
    let wheel = add(&mut world, at(0.0, 0.5), disc(0.5));
    run(&mut world, 120);
    let wheel = world.body(wheel).unwrap();
    assert_near(wheel.velocity().x, 4.0, 0.04);
    assert_near(wheel.angular_velocity(), -8.0, 0.08);
}

#[test]
fn a_skidding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    let mut world = floored(World::new(), 0.6);
    let wheel = add(&mut world, at(0.0, 0.5).velocity([6.0, 0.0]), disc(0.5));
    run(&mut world, 90);
    assert_near(world.body(wheel).unwrap().velocity().x, 4.0, 0.04);
}

#[test]
fn every_kind_of_shape_rests_at_its_own_height() {
    let hexagon = [[0.5, 0.0], [0.25, 0.4], [-0.25, 0.4], [-0.5, 0.0], [-0.25, -0.4], [0.25, -0.4]];
    let shapes: [(ShapeDef, f64); 5] = [
        (disc(0.3), 0.3),
        (slab(0.5, 0.2), 0.2),
        (Geometry::capsule([-0.5, 0.0], [0.5, 0.0], 0.25).unwrap().into(), 0.25),
        (Geometry::rectangle(0.5, 0.2).unwrap().rounded(0.15).unwrap().into(), 0.35),
        (Geometry::polygon(hexagon).unwrap().into(), 0.4),
    ];
    for (shape, height) in shapes {
        let mut world = World::new();
        world.create_shape(world.ground(), Geometry::segment([-5.0, 0.0], [5.0, 0.0]).unwrap()).unwrap();
        let body = add(&mut world, at(0.0, 1.0), shape);
        run(&mut world, 120);
        assert_near(world.body(body).unwrap().position().y, height, 1e-3);
    }
}

#[test]
fn a_stack_stands_then_sleeps_and_wakes_as_one() {
    let mut world = floored(World::new(), 0.6);
    let boxes: Vec<_> = (0..10).map(|level| add(&mut world, at(0.0, 0.5 + f64::from(level)), square())).collect();
    let loner = add(&mut world, at(5.0, 0.5), square());
    run(&mut world, 180);
    assert_near(world.body(boxes[9]).unwrap().position().y, 9.5, 0.03);
    assert_eq!((world.counters().awake_bodies, world.counters().islands), (0, 2));

    world.body_mut(boxes[9]).unwrap().set_velocity([0.1, 0.0]).unwrap();
    assert!(boxes.iter().all(|&id| world.body(id).unwrap().is_awake()));
    assert!(!world.body(loner).unwrap().is_awake());
}
