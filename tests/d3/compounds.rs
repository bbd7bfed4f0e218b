//! Bodies of very many shapes.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;
use crate::tour::any_convex;

#[test]
fn a_body_that_is_edited_part_by_part_has_the_mass_of_what_is_left() {
    let (mut world, mut dice) = (weightless(), Dice(1));
    let kinds: Vec<_> = (0..20).map(|_| any_convex(&mut dice).unwrap()).collect();
    let part = |dice: &mut Dice| kinds[dice.below(20)].clone().translated(dice.vector::<3, Vec3>() * 9.0).unwrap();
    let body = world.create_body(BodyDef::dynamic()).unwrap();
    let mut shapes: Vec<_> = (0..150).map(|_| world.create_shape(body, part(&mut dice)).unwrap()).collect();
    // Taking this away again would leave nothing but its rounding errors.
    let boulder = Geometry::sphere(500.0).unwrap().translated([9e3, 0.0, 0.0]).unwrap();
    shapes.push(world.create_shape(body, ShapeDef::new(boulder).density(1e4)).unwrap());
    while let Some(last) = shapes.pop().filter(|_| shapes.len() > 1) {
        world.destroy_shape(last).unwrap();
        let mut shape = world.shape_mut(shapes[dice.below(shapes.len())]).unwrap();
        shape.set_density(dice.between(0.0, 3.0)).unwrap().set_geometry(part(&mut dice)).unwrap();
        if shapes.len() % 20 == 5 {
            let mut fresh = weightless();
            let twin = fresh.create_body(BodyDef::dynamic()).unwrap();
            for shape in world.shapes() {
                fresh.create_shape(twin, ShapeDef::new(shape.geometry().clone()).material(shape.material())).unwrap();
            }
            let (data, expected) = (world.body(body).unwrap().mass_data(), fresh.body(twin).unwrap().mass_data());
            assert_near(data.mass, expected.mass, 1e-6 * expected.mass);
            assert_close(data.center, expected.center, 1e-5);
            (0..3).for_each(|row| assert_close(data.inertia[row].into(), expected.inertia[row], 1e-3 * expected.mass));
        }
    }
}

#[test]
fn a_raft_of_a_thousand_parts_lies_still_while_half_of_it_is_taken_away() {
    let mut world = floored(0.6);
    let body = world.create_body(at(0.0, 0.25, 0.0)).unwrap();
    let part =
        |at: u16| Geometry::cuboid(0.25, 0.25, 0.25)?.translated([at / 32, 0, at % 32].map(|it| 0.5 * f32::from(it)));
    let shapes: Vec<_> = (0..1024).map(|at| world.create_shape(body, part(at).unwrap()).unwrap()).collect();
    for rows in shapes[512..].chunks(128).rev() {
        run(&mut world, 3);
        assert_close(position(&world, body), [0.0, 0.25, 0.0], 0.003);
        rows.iter().for_each(|&shape| world.destroy_shape(shape).unwrap());
    }
    run(&mut world, 45);
    assert_close(position(&world, body), [0.0, 0.25, 0.0], 0.003);
    assert!(!world.body(body).unwrap().is_awake());
    assert_near(world.contacts().map(|contact| contact.force().length()).sum(), 512.0 * 0.125 * 10.0, 6.0);
}
