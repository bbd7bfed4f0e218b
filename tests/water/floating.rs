//! Buoyancy, drag and flow, against Archimedes and Newton.

use talux::{Aabb, BodyDef, Geometry, JointDef, Result, WaterDef};

use super::{add, assert_near, run, sea, unit_box, world_with};

#[test]
fn a_shape_of_half_the_density_floats_half_submerged() -> Result<()> {
    let round = Geometry::capsule([-0.5, 0.0], [0.5, 0.0], 0.3)?;
    let wedge = Geometry::polygon([[-1.0, 0.0], [1.0, 0.0], [0.3, 0.6]])?;
    for geometry in [Geometry::rectangle(0.5, 0.5)?, Geometry::circle(0.5)?, round, wedge.rounded(0.1)?] {
        let (mut world, water) = world_with(sea())?;
        let body = add(&mut world, BodyDef::dynamic().position([0.0, 2.0]).rotation(0.3), geometry, 1.0)?;
        run(&mut world, 900)?;
        let area = world.body(body)?.mass_data().mass;
        assert_near(world.water(water)?.submerged_area(body)? / area, 0.5, 0.01);
        assert!(!world.body(body)?.is_awake());
    }
    Ok(())
}

#[test]
fn the_draught_follows_the_density() -> Result<()> {
    for share in [0.1, 0.25, 0.5, 0.9] {
        let (mut world, _) = world_with(sea())?;
        let body = unit_box(&mut world, [0.0, 1.0], 2.0 * share)?;
        world.body_mut(body)?.set_can_sleep(false)?;
        run(&mut world, 900)?;
        assert_near(0.5 - world.body(body)?.position().y, share.into(), 1e-3);
    }
    Ok(())
}

#[test]
fn a_dense_box_sinks_at_its_terminal_speed_and_weighs_less_on_the_bottom() -> Result<()> {
    let (mut world, _) = world_with(sea())?;
    world.create_shape(world.ground(), Geometry::segment([-5.0, -60.0], [5.0, -60.0])?)?;
    let body = unit_box(&mut world, [0.0, 0.0], 4.0)?;
    run(&mut world, 480)?;
    // (4 − 2) kg × g = 2 kg × 2/s × v.
    assert_near(world.body(body)?.velocity().y, -5.0, 0.05);
    run(&mut world, 480)?;
    assert_near(world.body(body)?.position().y, -59.5, 0.005);
    let support: f32 = world.contacts().flat_map(|contact| contact.points()).map(|point| point.normal_force).sum();
    assert_near(support, 20.0, 0.2);
    Ok(())
}

#[test]
fn a_box_bobs_with_the_period_of_its_spring() -> Result<()> {
    let (mut world, _) = world_with(sea().drag(0.0))?;
    let body = unit_box(&mut world, [0.0, 0.3], 1.0)?;
    let (mut crossings, mut was_above) = (Vec::new(), true);
    for step in 0..240 {
        run(&mut world, 1)?;
        if std::mem::replace(&mut was_above, world.body(body)?.position().y > 0.0) != was_above {
            crossings.push(f64::from(step) / 60.0);
        }
    }
    // 2π √(m / ρ g w).
    assert_near((crossings[4] - crossings[0]) / 2.0, std::f64::consts::TAU / 20.0_f64.sqrt(), 0.04);
    Ok(())
}

#[test]
fn buoyancy_at_the_centroid_rights_a_plank_and_turns_a_square_onto_its_corner() -> Result<()> {
    for (half_width, angle) in [(2.0, 0.0), (0.5, std::f64::consts::FRAC_PI_4)] {
        let (mut world, _) = world_with(sea())?;
        let def = BodyDef::dynamic().rotation(0.5).can_sleep(false);
        let body = add(&mut world, def, Geometry::rectangle(half_width, 0.5)?, 1.0)?;
        run(&mut world, 900)?;
        assert_near(world.body(body)?.angle(), angle, 0.01);
    }
    Ok(())
}

#[test]
fn drag_brings_a_body_to_the_flow_and_stops_its_spin_at_the_given_rates() -> Result<()> {
    let (mut world, _) = world_with(sea().flow([3.0, 0.0]).drag(1.0).angular_drag(0.5))?;
    let def = BodyDef::dynamic().position([0.0, -50.0]).angular_velocity(4.0);
    let body = add(&mut world, def, Geometry::rectangle(1.0, 0.25)?, 2.0)?;
    run(&mut world, 60)?;
    let body = world.body(body)?;
    assert_near(body.velocity().x, 3.0 * (1.0 - 0.3679), 0.04);
    assert_near(body.angular_velocity(), 4.0 * 0.6065, 0.04);
    assert_near(body.position().y, -50.0, 1e-3);
    Ok(())
}

#[test]
fn a_raft_carries_its_cargo_and_a_rope_holds_a_buoy() -> Result<()> {
    let (mut world, _) = world_with(sea())?;
    let raft = add(&mut world, BodyDef::dynamic(), Geometry::rectangle(2.0, 0.25)?, 0.1)?;
    unit_box(&mut world, [0.0, 0.75], 2.0)?;
    let buoy = unit_box(&mut world, [20.0, -5.0], 0.5)?;
    let rope = world.create_joint(JointDef::rope(world.ground(), buoy, [20.0, -9.0], [20.0, -5.0], 4.0))?;
    run(&mut world, 900)?;
    // 2.2 kg displace 1.1 m² under a deck of 4 m.
    assert_near(0.25 - world.body(raft)?.position().y, 0.275, 0.005);
    assert_near(world.joint(rope)?.reaction_force().length(), 15.0, 0.15);
    Ok(())
}

#[test]
fn bodies_far_lighter_than_the_water_gain_no_energy_and_come_to_rest_on_it() -> Result<()> {
    let resting = [(1e3, 2.0), (1e3, 0.0), (1e4, 2.0), (1e4, 0.0)];
    let shapes =
        [(Geometry::circle(0.1)?, 0.1), (Geometry::rectangle(1.0, 0.02)?, 0.02), (Geometry::rectangle(0.5, 0.5)?, 0.5)];
    for (density, drag) in resting.into_iter().chain([(1e6, 2.0), (1e3, 1e4)]) {
        for (geometry, half_height) in shapes {
            let (mut world, _) = world_with(sea().density(density).drag(drag))?;
            let body = add(&mut world, BodyDef::dynamic().position([0.0, 2.0]).rotation(0.2), geometry, 1.0)?;
            for _ in 0..900 {
                run(&mut world, 1)?;
                assert!(world.body(body)?.position().y < 2.0, "{geometry:?} gains energy in {density}, {drag}");
            }
            if resting.contains(&(density, drag)) {
                assert_near(world.body(body)?.velocity().y, 0.0, 0.005);
                assert_near(world.body(body)?.position().y, half_height, 0.015);
            }
        }
    }
    Ok(())
}

#[test]
fn volumes_side_by_side_act_as_one_and_layers_add_up() -> Result<()> {
    let part = |min, max| WaterDef::new(Aabb::new(min, max));
    let (mut world, _) = world_with(part([-10.0, -10.0], [0.3, 0.0]))?;
    world.create_water(part([0.3, -10.0], [10.0, 0.0]))?;
    let plank = add(&mut world, BodyDef::dynamic(), Geometry::capsule([-2.0, 0.0], [2.0, 0.0], 0.25)?, 1.0)?;
    world.create_water(part([20.0, -10.0], [30.0, 0.0]).density(3.0))?;
    world.create_water(part([20.0, 0.0], [30.0, 10.0]).density(1.0))?;
    let between = unit_box(&mut world, [25.0, 2.0], 2.5)?;
    run(&mut world, 600)?;
    assert_near(world.body(plank)?.position().y, 0.0, 1e-3);
    assert_near(world.body(plank)?.angle(), 0.0, 1e-3);
    // 3 d + (1 − d) = 2.5.
    assert_near(0.5 - world.body(between)?.position().y, 0.75, 0.02);
    Ok(())
}

#[test]
fn a_sliver_floats_alike_in_every_unit() -> Result<()> {
    for unit in [0.02_f32, 1.0, 1000.0] {
        let (mut world, metre) = (talux::World::builder().length_unit(unit).build()?, f64::from(unit));
        world.create_water(WaterDef::new(Aabb::new([-9.0 * metre; 2], [9.0 * metre, 0.0])))?;
        let plank = Geometry::rectangle(unit, 0.1 * unit)?;
        let plank = add(&mut world, BodyDef::dynamic().position([0.0, 0.5 * metre]), plank, 0.004)?;
        run(&mut world, 400)?;
        assert_near(world.body(plank)?.position().y / metre, 0.1 - 0.2 * 0.002, 2e-4);
        assert!(!world.body(plank)?.is_awake());
    }
    Ok(())
}
