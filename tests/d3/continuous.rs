//! Fast bodies.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;
use crate::tour::{any_convex, any_rotation};

#[test]
fn no_shape_at_any_speed_passes_a_thin_box_or_a_mesh() {
    let mut dice = Dice(6);
    for floor in [Geometry::cuboid(900.0, 0.01, 900.0).unwrap(), terrain(40, |_, _| 0.0)] {
        for trial in 0..250 {
            let mut world = weightless();
            add(&mut world, BodyDef::fixed(), floor.clone());
            let launch = Vec3::new(dice.between(-0.2, 0.2), -1.0, dice.between(-0.2, 0.2)) * dice.between(20.0, 400.0);
            let def = at(0.0, dice.between(1.0, 4.0).into(), 0.0).rotation(any_rotation(&mut dice)).velocity(launch);
            let def = def.angular_velocity(dice.vector::<3, Vec3>() * 5.0);
            let body = add(&mut world, def, any_convex(&mut dice).unwrap());
            for _ in 0..15 {
                run(&mut world, 1);
                let center = world.body(body).unwrap().center_of_mass();
                assert!(center.y > 0.0 || center.x.abs().max(center.z.abs()) > 40.0, "trial {trial}");
            }
        }
    }
}

#[test]
fn a_bullet_gives_its_momentum_to_a_thin_dynamic_plate() {
    let mut world = weightless();
    let plate = add(&mut world, at(0.0, 0.0, 0.0), slab(1.0, 1.0, 0.02));
    let bullet = add(&mut world, at(0.0, 0.0, -7.0).velocity([0.0, 0.0, 300.0]).bullet(true), ball(0.05).density(10.0));
    let [heavy, light] = [plate, bullet].map(|body| world.body(body).unwrap().mass_data().mass);
    run(&mut world, 10);
    assert!(position(&world, bullet).z < position(&world, plate).z);
    assert_near(heavy * velocity(&world, plate).z + light * velocity(&world, bullet).z, 300.0 * light, light);
}

#[test]
fn a_near_miss_changes_nothing() {
    let mut world = weightless();
    add(&mut world, BodyDef::fixed(), cube());
    let body = add(&mut world, at(-5.0, 0.8, 0.0).velocity([200.0, 0.0, 0.0]), ball(0.25));
    run(&mut world, 5);
    assert_eq!(velocity(&world, body), Vec3::new(200.0, 0.0, 0.0));
}
