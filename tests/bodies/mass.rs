//! Mass from shapes, and mass that is given.

use talux::{BodyType, Error, Geometry, MassData, Result, ShapeDef, World};

use crate::common::*;

fn mass_of(geometry: Geometry) -> MassData {
    let mut world = World::new();
    let body = add(&mut world, at(0.0, 0.0), geometry);
    world.body(body).unwrap().mass_data()
}

#[test]
fn a_hull_with_no_area_is_refused() {
    let points: [&[[f32; 2]]; 5] =
        [&[], &[[0.0, 0.0]], &[[0.0, 0.0], [1.0, 0.0]], &[[1.0, 1.0]; 3], &[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]];
    for points in points {
        assert!(matches!(Geometry::polygon(points.iter().copied()), Err(Error::Degenerate(_))), "{points:?}");
    }
}

#[test]
fn an_untidy_square_has_the_mass_of_a_square_in_any_order() -> Result<()> {
    for mut permutation in 0..720 {
        let mut left = vec![[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]];
        let mut points = Vec::new();
        for count in (1..=6).rev() {
            points.push(left.remove(permutation % count));
            permutation /= count;
        }
        let data = mass_of(Geometry::polygon(points)?);
        assert_near!(data.mass, 1.0, 1e-6);
        assert_near!(data.inertia, 1.0 / 6.0, 1e-6);
    }
    Ok(())
}

#[test]
fn a_shape_far_from_its_body_keeps_its_inertia() -> Result<()> {
    let corners = [[-0.36, -0.36], [0.36, -0.36], [0.36, 0.36], [-0.36, 0.36]];
    let by_points = Geometry::polygon(corners.map(|[x, y]| [x - 15000.0, y - 15000.0]))?;
    for geometry in [Geometry::rectangle(0.36, 0.36)?.translated([-15000.0, -15000.0])?, by_points] {
        let data = mass_of(geometry);
        assert_near!(data.mass, 0.5184, 0.005);
        assert_near!(data.inertia, 0.04479, 0.0004);
    }
    Ok(())
}

#[test]
fn mass_follows_the_shapes_by_the_parallel_axis_theorem() -> Result<()> {
    let mut world = World::new();
    let body = add(&mut world, at(0.0, 0.0), square());
    let second = world.create_shape(body, Geometry::rectangle(0.5, 0.5)?.translated([4.0, 0.0])?)?;
    world.shape_mut(second)?.set_density(3.0)?;
    let data = world.body(body)?.mass_data();
    assert_near!(data.mass, 4.0, 1e-6);
    assert_near!(data.center.x, 3.0, 1e-6);
    assert_near!(data.inertia, 4.0 / 6.0 + 9.0 + 3.0, 1e-5);
    assert_eq!(x(&world, body), 0.0);

    world.destroy_shape(second)?;
    assert_near!(world.body(body)?.mass_data().inertia, 1.0 / 6.0, 1e-6);
    Ok(())
}

#[test]
fn a_given_mass_rules_until_it_is_taken_back() -> Result<()> {
    let mut world = weightless();
    let body = add(&mut world, at(0.0, 0.0), square());
    let given = MassData::new(5.0, [2.0, 0.0], 4.0);
    world.body_mut(body)?.set_mass_data(given)?.set_body_type(BodyType::Static)?;
    world.create_shape(body, square())?;
    world.body_mut(body)?.set_body_type(BodyType::Dynamic)?.apply_impulse_at([0.0, 10.0], [0.0, 0.0])?;
    assert!(world.body(body)?.is_mass_overridden());
    assert_eq!(world.body(body)?.mass_data(), given);
    assert_near!(vy(&world, body), 2.0, 1e-6);
    assert_near!(spin(&world, body), -5.0, 1e-6);

    world.body_mut(body)?.set_mass_data(None)?;
    assert_near!(world.body(body)?.mass_data().mass, 2.0, 1e-6);
    assert_near!(world.body(body)?.center_of_mass().x, 0.0, 1e-9);
    Ok(())
}

#[test]
fn a_sleeping_box_topples_when_its_centre_of_mass_leaves_its_base() -> Result<()> {
    for (center, topples) in [(0.4, false), (0.8, true)] {
        let mut world = World::new();
        floor(&mut world);
        let body = column(&mut world, 1)[0];
        settle(&mut world);
        world.body_mut(body)?.set_mass_data(MassData::new(1.0, [center, 0.0], 0.2))?;
        run(&mut world, 30);
        assert_eq!(world.body(body)?.angle() < -0.1, topples);
    }
    Ok(())
}

#[test]
fn a_sensor_has_mass_only_if_it_is_given_a_density() -> Result<()> {
    let mut world = weightless();
    let (body, zone) = (add(&mut world, at(0.0, 0.0), square()), ShapeDef::new(Geometry::rectangle(2.0, 1.0)?));
    let mass = |world: &talux::World| world.body(body).unwrap().mass_data().mass;
    for (def, expected) in [
        (zone.sensor(true).friction(0.1), 1.0),
        (zone.sensor(true).density(1.0), 9.0),
        (zone.density(0.5).sensor(true), 5.0),
        (zone.sensor(true).sensor(false), 9.0),
    ] {
        let shape = world.create_shape(body, def)?;
        assert_eq!(mass(&world), expected, "{def:?}");
        world.destroy_shape(shape)?;
    }

    let shape = world.create_shape(body, zone.sensor(true))?;
    world.load(&world.snapshot())?;
    world.shape_mut(shape)?.set_friction(0.2)?.set_sensor(false)?;
    assert_eq!(mass(&world), 9.0);
    world.shape_mut(shape)?.set_sensor(true)?;
    assert_eq!(mass(&world), 1.0);
    world.shape_mut(shape)?.set_sensor(false)?.set_density(1.0)?.set_sensor(true)?;
    assert_eq!(mass(&world), 9.0);
    Ok(())
}
