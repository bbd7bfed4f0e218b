//! Contacts between each kind of shape, and across seams.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;
use crate::tour::{any_convex, any_rotation};

/// The point of a convex body that lies farthest in a direction.
pub fn support(geometry: &Geometry, pose: Pose, direction: Vec3) -> Vec3 {
    let rotation = pose.rotation * geometry.rotation();
    let (local, half) = (rotation.inverse() * direction, geometry.half_extents());
    let corner = Vec3::new(half.x.copysign(local.x), half.y.copysign(local.y), half.z.copysign(local.z));
    let rim = Vec3 { x: 0.0, ..local }.normalized().unwrap_or_default() * half.y;
    let vertices = match geometry.kind() {
        GeometryKind::Cylinder => vec![rim - Vec3::X * half.x, rim + Vec3::X * half.x],
        GeometryKind::Cone => vec![rim - Vec3::X * half.x, Vec3::X * half.x],
        _ => geometry.vertices().collect(),
    };
    let vertex = vertices.into_iter().max_by(|a, b| a.dot(local).total_cmp(&b.dot(local)));
    (pose.to_world(geometry.center()) - Position::ORIGIN)
        + rotation * vertex.unwrap_or(corner)
        + direction * geometry.radius()
}

#[test]
fn any_two_shapes_touch_within_the_margin_and_know_their_distance() {
    let mut dice = Dice(4);
    for trial in 0..2000 {
        // With their farthest points face to face along a line, the shapes are exactly `gap` apart.
        let (way, gap) = (any_rotation(&mut dice) * Vec3::X, [0.002, 0.01, 0.05][trial % 3]);
        let mut world = weightless();
        for (side, shift) in [(way, 0.0), (-way, gap)] {
            let (geometry, rotation) = (any_convex(&mut dice).unwrap(), any_rotation(&mut dice));
            let place = way * shift - support(&geometry, Pose::new(Position::ORIGIN, rotation), side);
            add(&mut world, BodyDef::dynamic().position(place).rotation(rotation), geometry);
        }
        run(&mut world, 1);
        let points = world.contacts().flat_map(|contact| contact.points());
        match points.map(|point| point.separation).reduce(f32::min) {
            None => assert!(gap > Settings::CONTACT_MARGIN, "trial {trial}"),
            // Two boxes may seem nearer than they are, by the best of their separating axes.
            Some(least) if world.shapes().all(|it| it.geometry().kind() == GeometryKind::Cuboid) => {
                assert!(least > 0.0)
            }
            Some(least) => assert!((least - gap).abs() < 0.004, "trial {trial}: {least} for {gap}"),
        }
    }
}

#[test]
fn any_shape_comes_to_lie_on_a_box_and_on_a_mesh() {
    let mut dice = Dice(5);
    for floor in [Geometry::cuboid(30.0, 1.0, 30.0).unwrap().translated(-Vec3::Y).unwrap(), terrain(30, |_, _| 0.0)] {
        let mut world = World::new();
        add(&mut world, BodyDef::fixed(), floor);
        for index in 0..64 {
            let def =
                at(f64::from(index % 8) * 4.1 - 14.0, 2.0, f64::from(index / 8) * 4.1 - 14.0).angular_damping(2.0);
            add(&mut world, def.rotation(any_rotation(&mut dice)), any_convex(&mut dice).unwrap());
        }
        run(&mut world, 600);
        for body in world.bodies().filter(|body| body.body_type() == BodyType::Dynamic) {
            let shape = world.shape(body.shapes().next().unwrap()).unwrap();
            assert_near(support(shape.geometry(), body.pose(), -Vec3::Y).y, 0.0, 0.006);
            assert!(!body.is_awake(), "{:?}", shape.geometry().kind());
        }
    }
}

#[test]
fn nothing_catches_on_the_edges_of_a_mesh_or_of_flush_boxes() {
    let prism = Geometry::hull((0..12).map(|at| {
        Rotation::from_axis_angle(Vec3::Y, at as f32 * std::f32::consts::FRAC_PI_3)
            * Vec3::new(0.5, if at < 6 { 0.3 } else { -0.3 }, 0.0)
    }));
    let capsule = Geometry::capsule(-Vec3::X, Vec3::X, 0.3);
    for slider in [slab(0.4, 0.3, 0.4), ball(0.3), capsule.unwrap().into(), prism.unwrap().into()] {
        for (is_mesh, launch) in [true, false].into_iter().flat_map(|it| [(it, [5.0, 0.0, 0.0]), (it, [4.0, 0.0, 3.0])])
        {
            let mut world = World::new();
            if is_mesh {
                add(&mut world, BodyDef::fixed(), terrain(8, |_, _| 0.0));
            }
            for tile in (0..256).filter(|_| !is_mesh) {
                add(
                    &mut world,
                    BodyDef::fixed().position([f64::from(tile % 16 - 8), -0.5, f64::from(tile / 16 - 8)]),
                    cube(),
                );
            }
            let body = add(&mut world, at(-5.0, 0.3, -5.0).velocity(launch), slider.clone().friction(0.0));
            for _ in 0..120 {
                run(&mut world, 1);
                assert_close(velocity(&world, body), launch, 0.05);
            }
        }
    }
}

#[test]
fn a_ball_rests_against_both_sides_of_a_valley() {
    let mut world = World::new();
    add(&mut world, BodyDef::fixed(), terrain(4, |x, _| x.abs()));
    let body = add(&mut world, at(0.4, 2.0, 0.3), ball(0.5));
    run(&mut world, 240);
    assert_close(position(&world, body), [0.0, 0.5 * 2.0_f32.sqrt(), 0.3], 0.01);
    assert_near(
        world.contacts().next().unwrap().force().length(),
        10.0 * world.body(body).unwrap().mass_data().mass,
        0.05,
    );
}

#[test]
fn a_mesh_is_solid_from_one_side() {
    let mut world = World::new();
    add(&mut world, BodyDef::fixed(), terrain(4, |_, _| 0.0));
    let body = add(&mut world, at(0.2, -2.0, 0.3).velocity([0.0, 10.0, 0.0]), cube());
    run(&mut world, 200);
    assert_close(position(&world, body), [0.2, 0.5, 0.3], 0.01);
}

#[test]
fn filters_and_joints_decide_what_collides() {
    let mut world = floored(0.6);
    let masked = add(&mut world, at(0.0, 0.5, 0.0), cube().filter(Filter::default().mask(2)));
    let [_, twin] = [0.5, 1.5].map(|y| add(&mut world, at(3.0, y, 0.0), cube().filter(Filter::default().group(-1))));
    let [a, b] = [6.0, 6.5].map(|x| add(&mut world, at(x, 0.5, 0.0), cube()));
    world.create_joint(JointDef::ball(a, b, [6.25, 0.5, 0.0])).unwrap();
    run(&mut world, 60);
    assert_near(position(&world, masked).y, -4.5, 0.2);
    assert_near(position(&world, twin).y, 0.5, 0.01);
    assert!(world.body(a).unwrap().contacts().all(|contact| !contact.bodies().contains(&b)));
}
