//! Bad input is refused by name, and changes nothing.

use talux::d3::*;
use talux::limits::{MAX_HULL_POINTS, MAX_MESH_TRIANGLES};

use crate::dice::Dice;
use crate::rig::*;
use crate::tour::any_rotation;

const TRIANGLE: [[f32; 3]; 3] = [[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];

#[test]
fn no_call_takes_a_number_that_is_not_finite() {
    type Call = fn(&mut World, BodyId, f32) -> Result<()>;
    let calls: &[Call] = &[
        |world, _, bad| world.step(bad, 4),
        |world, _, bad| world.set_gravity([0.0, 0.0, bad]),
        |world, _, bad| world.create_body(at(0.0, 0.0, bad.into())).map(drop),
        |world, _, bad| world.create_body(BodyDef::dynamic().rotation([0.0, 0.0, bad, 1.0])).map(drop),
        |world, _, bad| world.create_body(BodyDef::dynamic().angular_velocity([0.0, 0.0, bad])).map(drop),
        |world, _, bad| world.create_body(BodyDef::dynamic().linear_damping(bad)).map(drop),
        |world, body, bad| world.create_shape(body, cube().density(bad)).map(drop),
        |world, body, bad| world.create_shape(body, cube().friction(bad)).map(drop),
        |world, body, bad| world.create_shape(body, cube().restitution(bad)).map(drop),
        |world, body, bad| world.body_mut(body)?.set_position([bad.into(), 0.0, 0.0]).map(drop),
        |world, body, bad| world.body_mut(body)?.set_target_pose(Pose::default(), bad).map(drop),
        |world, body, bad| world.body_mut(body)?.set_velocity([0.0, 0.0, bad]).map(drop),
        |world, body, bad| world.body_mut(body)?.apply_force([0.0, 0.0, bad]).map(drop),
        |world, body, bad| world.body_mut(body)?.apply_torque([0.0, 0.0, bad]).map(drop),
        |world, body, bad| world.body_mut(body)?.apply_force_at(Vec3::X, [0.0, 0.0, bad.into()]).map(drop),
        |world, body, bad| world.body_mut(body)?.apply_impulse_at(Vec3::X, [0.0, 0.0, bad.into()]).map(drop),
        |world, body, bad| world.body_mut(body)?.apply_angular_impulse([0.0, 0.0, bad]).map(drop),
        |world, body, bad| world.body_mut(body)?.set_mass_data(MassData::new(1.0, Vec3::ZERO, [[bad; 3]; 3])).map(drop),
        |world, body, bad| world.create_joint(JointDef::ball(world.ground(), body, [0.0, 0.0, bad.into()])).map(drop),
        |world, body, bad| world.create_joint(hinge(world, body, [1.0, 0.0, bad])).map(drop),
        |world, body, bad| world.create_joint(hinge(world, body, [1.0; 3]).limits(bad, bad)).map(drop),
        |world, body, bad| world.create_joint(hinge(world, body, [1.0; 3]).motor(Motor::new(bad, 1.0))).map(drop),
        |_, _, bad| Geometry::sphere(bad).map(drop),
        |_, _, bad| Geometry::cuboid(1.0, 1.0, bad).map(drop),
        |_, _, bad| Geometry::capsule(Vec3::X, [0.0, 0.0, bad], 1.0).map(drop),
        |_, _, bad| Geometry::hull(TRIANGLE.into_iter().chain([[1.0; 3], [bad; 3]])).map(drop),
        |_, _, bad| Geometry::mesh([TRIANGLE[1], TRIANGLE[2], [bad; 3]], [[0, 1, 2]]).map(drop),
        |_, _, bad| Geometry::cylinder(Vec3::ZERO, Vec3::X, bad).map(drop),
        |_, _, bad| Geometry::cone([bad; 3], Vec3::X, 1.0).map(drop),
        |_, _, bad| Geometry::sphere(1.0)?.rounded(bad).map(drop),
        |_, _, bad| Geometry::sphere(1.0)?.translated([0.0, 0.0, bad]).map(drop),
    ];
    let mut world = floored(0.6);
    let body = add(&mut world, at(0.0, 0.5, 0.0), cube());
    run(&mut world, 60);
    let hash = world.hash();
    for (index, call) in calls.iter().enumerate() {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            assert!(call(&mut world, body, bad).is_err(), "call {index} took {bad}");
            assert_eq!(world.hash(), hash, "call {index}");
        }
    }
}

fn hinge(world: &World, body: BodyId, axis: [f32; 3]) -> JointDef {
    JointDef::revolute(world.ground(), body, Position::ORIGIN, axis)
}

#[track_caller]
fn assert_names<T>(result: Result<T>, cause: &str) {
    let message = result.err().expect("it is refused").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_bad_shape_is_named() {
    for flat in [&[][..], &[[1.0; 3]; 5], &TRIANGLE, &[TRIANGLE[0], TRIANGLE[1], TRIANGLE[2], [1.0, 1e-5, 1.0]]] {
        assert_names(Geometry::hull(flat.iter().copied()), "points of a hull");
    }
    assert_names(Geometry::sphere(-1.0), "radius");
    assert_names(Geometry::hull(std::iter::repeat(Vec3::X)), &MAX_HULL_POINTS.to_string());
    assert_names(Geometry::mesh(TRIANGLE, std::iter::repeat([0, 1, 2])), &MAX_MESH_TRIANGLES.to_string());
    assert_names(Geometry::cylinder(Vec3::X, Vec3::X, 1.0), "ends of a cylinder");
    assert_names(Geometry::cone(Vec3::X, Vec3::X, 1.0), "apex of a cone");
    assert_names(terrain(1, |_, _| 0.0).rounded(0.1), "cannot be rounded");
    for bad in [[0, 1, 1], [0, 1, 3]] {
        assert!(matches!(Geometry::mesh(TRIANGLE, [[0, 1, 2], bad]), Err(Error::BadTriangle { index: 1, .. })));
    }
}

#[test]
fn a_bad_edit_is_named() {
    let mut world = World::new();
    let (body, gone) = (add(&mut world, at(0.0, 0.0, 0.0), cube()), world.create_body(BodyDef::dynamic()).unwrap());
    let land = add(&mut world, BodyDef::fixed(), terrain(1, |_, _| 0.0));
    world.destroy_body(gone).unwrap();
    let hash = world.hash();
    assert_names(world.create_body(BodyDef::dynamic().rotation([0.0; 4])), "rotation");
    assert_names(world.create_shape(body, terrain(1, |_, _| 0.0)), "static");
    assert_names(world.body_mut(land).unwrap().set_body_type(BodyType::Dynamic), "static");
    assert_names(world.create_shape(gone, cube()), "destroyed");
    assert_names(world.create_joint(hinge(&world, body, [0.0; 3])), "axis");
    assert_names(world.create_joint(JointDef::weld(body, body, Position::ORIGIN)), "two different bodies");
    assert_names(world.body_mut(body).unwrap().set_velocity([1500.0, 0.0, 0.0]), "1000");
    assert_names(world.body_mut(body).unwrap().set_mass_data(MassData::new(1.0, Vec3::ZERO, [[1.0; 3]; 3])), "inertia");
    assert_names(world.step(DT, 65), "substeps");
    assert_eq!(world.hash(), hash);
}

#[test]
fn extremes_are_refused_or_stay_finite_and_harm_no_bystander() {
    let mut world = floored(0.6);
    let bystander = add(&mut world, at(9.0, 0.5, 0.0), cube());
    let [empty, struck] =
        [(0.0, 0.0), (3.0, 1.0)].map(|(x, density)| add(&mut world, at(x, 1.0, 0.0), cube().density(density)));
    for _ in 0..2 {
        let mut body = world.body_mut(struck).unwrap();
        body.apply_impulse([0.0, 3e38, 0.0]).ok();
        body.apply_angular_impulse([3e38; 3]).ok();
    }
    run(&mut world, 60);
    assert!(energy(&world).is_finite());
    assert_near(position(&world, empty).y, 0.5, 0.01);
    assert_close(position(&world, bystander), [9.0, 0.5, 0.0], 0.005);
}

#[test]
fn a_pose_that_is_read_and_written_back_keeps_its_bits() {
    let (mut world, mut dice) = (World::new(), Dice(7));
    for _ in 0..50 {
        let def = at(1.1, 2.2, 3.3).rotation(any_rotation(&mut dice)).angular_velocity(dice.vector::<3, Vec3>());
        let id = add(&mut world, def, Geometry::sphere(0.5).unwrap().translated([0.3, 0.1, 0.7]).unwrap());
        run(&mut world, 3);
        let mut body = world.body_mut(id).unwrap();
        let pose = body.get().pose();
        for _ in 0..100 {
            body.set_pose(body.get().pose()).unwrap();
        }
        assert_eq!(body.get().pose(), pose);
    }
}
