//! Height fields, materials, and meshes that move.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;

/// A level field of square cells of `side`, about the origin.
fn plate(cells: u32, side: f32, holes: &[u32]) -> Geometry {
    let (samples, half) = (cells + 1, 0.5 * side * cells as f32);
    let field = Geometry::height_field([samples; 2], [side; 2], (0..samples * samples).map(|_| 0.0), holes.to_vec());
    field.unwrap().translated([-half, 0.0, -half]).unwrap()
}

#[test]
fn a_height_field_has_its_heights_row_by_row() {
    let heights = [0.0, 1.0, 2.0, 10.0, 11.0, 12.0];
    let field = Geometry::height_field([3, 2], [2.0, 5.0], heights, [0]).unwrap();
    let triangles: Vec<_> =
        field.triangles().map(|corners| corners.map(|at| <[f32; 3]>::from(at + field.center()))).collect();
    let [near, right, far, last] = [[2.0, 1.0, 0.0], [4.0, 2.0, 0.0], [2.0, 11.0, 5.0], [4.0, 12.0, 5.0]];
    assert_eq!(triangles, [[near, far, right], [right, far, last]]);
}

#[test]
fn a_ball_falls_through_a_hole_unless_it_is_too_large() {
    let mut world = World::new();
    world.create_shape(world.ground(), plate(4, 1.0, &[5, 10])).unwrap();
    let [small, large] = [(-0.5, 0.4), (0.5, 1.3)].map(|(middle, radius)| {
        add(&mut world, at(middle, 1.5, middle), ball(radius).filter(Filter::default().group(-1)))
    });
    run(&mut world, 90);
    assert_near(velocity(&world, small).y, -15.0, 0.01);
    // It sits on four rims that are half a metre from its axis.
    assert_close(position(&world, large), [0.5, 1.2, 0.5], 0.01);
}

#[test]
fn each_cell_rubs_and_bounces_as_its_material_does() {
    let materials = [SurfaceMaterial::new(0.04, 0.0), SurfaceMaterial::new(0.64, 0.0), SurfaceMaterial::new(0.5, 0.8)];
    let floor = plate(3, 10.0, &[]).with_materials(materials, [0, 0, 0, 0, 1, 1, 2, 2, 2]).unwrap();
    let mut world = World::new();
    world.create_shape(world.ground(), ShapeDef::new(floor).friction(9.0).restitution(1.0)).unwrap();
    let puck = add(&mut world, at(-10.0, 0.05, 0.0).velocity([6.0, 0.0, 0.0]), slab(0.1, 0.05, 0.1).friction(1.0));
    let bouncer = add(&mut world, at(0.0, 5.5, 10.0), ball(0.5));
    let material = |world: &World| world.body(puck).unwrap().contacts().next().unwrap().material();
    run(&mut world, 30);
    assert_eq!(material(&world), Some(0));
    assert_near(velocity(&world, puck).x, 5.0, 0.02);
    run(&mut world, 78);
    assert_near(position(&world, bouncer).y, 0.5 + 5.0 * 0.64, 0.05);
    // Of its 18 J/kg, five metres at a friction of 0.2 take ten, and one at 0.8 takes the rest.
    assert_near(position(&world, puck).x, -4.0, 0.05);
    assert_eq!(material(&world), Some(1));
}

#[test]
fn a_box_across_two_materials_has_the_friction_of_both() {
    let floor = plate(2, 20.0, &[]).with_materials([0.0, 0.36].map(|it| SurfaceMaterial::new(it, 0.0)), [0, 0, 1, 1]);
    let mut world = World::new();
    world.create_shape(world.ground(), floor.unwrap()).unwrap();
    let def = at(-10.0, 0.05, 0.0).velocity([6.0, 0.0, 0.0]).rotation_locks([false, true, false]);
    let body = add(&mut world, def, slab(1.0, 0.05, 1.0).friction(1.0));
    run(&mut world, 60);
    for point in world.contacts().flat_map(|contact| contact.points()).filter(|point| point.position.z.abs() > 0.5) {
        assert_eq!(point.material, Some(u16::from(point.position.z > 0.0)));
    }
    // How a rigid floor shares the load is not determined, but by symmetry it is half and half.
    assert_near(velocity(&world, body).x, 3.0, 0.5);
}

#[test]
fn more_materials_than_manifolds_still_carry_a_box_into_a_wall() {
    let materials = (0..64).map(|at| SurfaceMaterial::new(1e-5 * at as f32, 0.0));
    let heights = (0..81).map(|at| if at % 9 == 8 { 20.0 } else { 0.0 });
    let floor = Geometry::height_field([9, 9], [0.5; 2], heights, []).unwrap().with_materials(materials, 0..64);
    let mut world = World::new();
    world.create_shape(world.ground(), floor.unwrap()).unwrap();
    let body = add(&mut world, at(1.2, 0.1, 2.1).velocity([2.0, 0.0, 0.0]), slab(1.0, 0.1, 1.0).friction(0.0));
    for _ in 0..90 {
        run(&mut world, 1);
        assert_near(position(&world, body).y, 0.1, 0.01);
        assert!(position(&world, body).x < 2.51);
    }
}

#[test]
fn new_materials_act_on_the_contacts_that_exist() {
    let mut world = under_gravity([3.0, -10.0, 0.0]);
    let made_of = |friction| plate(1, 40.0, &[]).with_materials([SurfaceMaterial::new(friction, 0.0)], [0]).unwrap();
    let floor = world.create_shape(world.ground(), ShapeDef::new(made_of(1.0)).friction(0.0)).unwrap();
    let body = add(&mut world, at(0.0, 0.5, 0.0), cube());
    run(&mut world, 60);
    assert!(!world.body(body).unwrap().is_awake());
    world.shape_mut(floor).unwrap().set_geometry(plate(1, 40.0, &[])).unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, body).x, 3.0, 0.01);
    assert_eq!(world.contacts().next().unwrap().material(), None);
}

#[test]
fn one_mesh_carries_riders_on_a_lift_and_on_a_turntable() {
    let (mut world, deck) = (World::new(), plate(6, 1.0, &[]));
    let lift = add(&mut world, BodyDef::kinematic().position([20.0, 0.0, 0.0]), deck.clone());
    let table = add(&mut world, BodyDef::kinematic(), deck);
    let [passenger, rider] = [20.0, 2.0].map(|x| add(&mut world, at(x, 0.25, 0.0), slab(0.4, 0.25, 0.4)));
    run(&mut world, 60);
    assert!(!world.body(rider).unwrap().is_awake());
    for step in 1..=180 {
        let pace = (step as f32 / 120.0).min(1.0);
        world.body_mut(lift).unwrap().set_velocity(Vec3::new(5.0, 8.0, 0.0) * pace).unwrap();
        world.body_mut(table).unwrap().set_angular_velocity(Vec3::Y * pace).unwrap();
        run(&mut world, 1);
    }
    let on = |deck, body| world.body(deck).unwrap().pose().to_local(world.body(body).unwrap().position());
    assert_close(on(lift, passenger), [0.0, 0.25, 0.0], 0.02);
    // Friction follows the tangent for a step at a time, which leads outwards by half the square of the step's angle.
    assert_close(on(table, rider), [2.0, 0.25, 0.0], 0.04);
}

#[test]
fn a_fast_mesh_sweeps_up_the_sleepers_in_its_way() {
    let mut dice = Dice(2);
    for trial in 0..60 {
        let mut world = weightless();
        // It faces along y, and either flies that way or swings about z.
        let def = match trial % 2 {
            0 => BodyDef::kinematic().velocity([0.0, dice.between(5.0, 200.0), 0.0]),
            _ => BodyDef::kinematic().angular_velocity([0.0, 0.0, dice.between(2.0, 20.0)]),
        };
        let paddle = add(&mut world, def, plate(4, 2.0, &[]).translated([4.0, 0.0, 0.0]).unwrap());
        let (size, place) = (dice.between(0.03, 0.3), [dice.between(1.0, 3.0), dice.between(0.5, 3.0), 0.3]);
        let shape = if dice.flip() { ball(size) } else { slab(size, size, size) };
        let body = add(&mut world, BodyDef::dynamic().position(place.map(f64::from)).asleep(true), shape);
        for step in 0..45 {
            run(&mut world, 1);
            let seen = world.body(paddle).unwrap().pose().to_local(world.body(body).unwrap().position());
            assert!(
                seen.y > 0.0 || !(0.0..8.0).contains(&seen.x) || seen.z.abs() > 4.0,
                "trial {trial} step {step} {seen:?}"
            );
            if seen.x > 8.0 {
                break;
            }
        }
        assert!(world.body(body).unwrap().is_awake(), "trial {trial}");
    }
}

#[test]
fn a_body_that_is_knocked_at_a_moving_mesh_stays_before_it() {
    for rise in [0.0, 3.0] {
        let mut world = weightless();
        let deck = add(&mut world, BodyDef::kinematic().velocity([0.0, rise, 0.0]), plate(2, 4.0, &[]));
        let pea = add(&mut world, at(0.3, 0.5, 0.2), ball(0.05));
        add(&mut world, at(0.3, 0.8, 0.2).velocity([0.0, -60.0, 0.0]), ball(0.05).restitution(1.0));
        for _ in 0..10 {
            run(&mut world, 1);
            assert!(position(&world, pea).y > position(&world, deck).y);
        }
    }
}

#[test]
fn bad_fields_and_materials_are_named() {
    let field = |samples, spacing, heights: &[f32], holes: &[u32]| {
        Geometry::height_field(samples, [spacing; 2], heights.to_vec(), holes.to_vec())
    };
    let (rubber, flat) = (SurfaceMaterial::new(1.0, 0.5), [Vec3::ZERO, Vec3::X, Vec3::X * 2.0]);
    for (result, words) in [
        (field([1, 4], 1.0, &[0.0; 4], &[]), "samples"),
        (field([1 << 20; 2], 0.01, &[], &[]), "cells"),
        (field([2, 2], f32::NAN, &[0.0; 4], &[]), "spacing"),
        (field([2, 2], 1.0, &[0.0; 3], &[]), "number of heights"),
        (Geometry::height_field([2, 2], [1.0; 2], std::iter::repeat(0.0), []), "number of heights"),
        (field([2, 2], 1.0, &[f32::NAN; 4], &[]), "a height"),
        (field([2, 2], 1.0, &[0.0; 4], &[1]), "a hole"),
        (field([2, 2], 1.0, &[0.0; 4], &[0]), "every cell"),
        (Geometry::mended_mesh(flat, [[0, 1, 2]], 0.0), "no triangle"),
        (Geometry::mended_mesh(flat, [[0, 1, 3]], 0.0), "triangle 0"),
        (Geometry::mended_mesh(flat, [[0, 1, 2]], f32::NAN), "tolerance"),
        (Geometry::sphere(1.0).unwrap().with_materials([rubber], [0]), "only a mesh"),
        (plate(1, 1.0, &[]).with_materials([], [0]), "number of materials"),
        (plate(1, 1.0, &[]).with_materials([rubber], [1]), "a material index"),
        (plate(1, 1.0, &[]).with_materials([rubber], [0, 0]), "number of material indices"),
        (plate(1, 1.0, &[]).with_materials([SurfaceMaterial::new(-1.0, 0.0)], [0]), "friction"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn mending_welds_what_is_near_and_keeps_the_numbers_of_the_rest() {
    let vertices = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [4.0002, -0.0002, 0.0]];
    let triangles = [[0, 0, 1], [0, 1, 2], [1, 4, 0], [2, 4, 3], [4, 1, 3]];
    let mesh = Geometry::mended_mesh(vertices, triangles, Geometry::MESH_TOLERANCE).unwrap();
    assert_eq!(mesh.triangles().count(), 2);
    let mut world = World::new();
    let mesh = mesh.with_materials([SurfaceMaterial::new(0.5, 0.0); 5], 0..5).unwrap();
    world.create_shape(world.ground(), mesh).unwrap();
    let balls = [1.0, 3.0].map(|place| add(&mut world, at(place, 0.5, place), ball(0.5)));
    run(&mut world, 1);
    assert_eq!(balls.map(|it| world.body(it).unwrap().contacts().next().unwrap().material()), [Some(1), Some(4)]);
}
