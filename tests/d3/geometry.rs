//! Hulls and masses.

use std::f32::consts::PI;

use talux::d3::*;
use talux::limits::MAX_HULL_VERTICES;

use crate::collision::support;
use crate::dice::Dice;
use crate::rig::*;
use crate::tour::{any_convex, any_rotation};

#[track_caller]
fn assert_mass(data: MassData, mass: f32, moments: [f32; 3], share: f32) {
    assert_near(data.mass, mass, share * mass);
    for (axis, (row, moment)) in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().zip(data.inertia.into_iter().zip(moments)) {
        assert_close(row.into(), axis * moment, share * moment);
    }
}

#[test]
fn spheres_and_boxes_have_their_textbook_masses() {
    assert_mass(Geometry::sphere(2.0).unwrap().mass(3.0), 32.0 * PI, [0.4 * 32.0 * PI * 4.0; 3], 1e-5);
    assert_mass(Geometry::cuboid(0.5, 1.0, 1.5).unwrap().mass(2.0), 12.0, [13.0, 10.0, 5.0], 1e-5);
}

#[test]
fn capsules_and_rounded_boxes_have_the_mass_of_their_voxels() {
    let capsule = Geometry::capsule([-0.6, 0.0, 0.0], [0.6, 0.0, 0.0], 0.4).unwrap();
    for geometry in [capsule, Geometry::cuboid(0.6, 0.1, 0.3).unwrap().rounded(0.4).unwrap()] {
        let (half, mut mass, mut moments) = (<[f32; 3]>::from(geometry.half_extents()), 0.0, [0.0; 3]);
        for index in 0..1_000_000 {
            let point = [index % 100, index / 100 % 100, index / 10_000].map(|at| 0.01 * (at as f32 + 0.5));
            if Vec3::from([0, 1, 2].map(|axis| (point[axis] - half[axis]).max(0.0))).length() < 0.4 {
                let [x, y, z] = point.map(|part| f64::from(part * part));
                mass += 8e-6;
                moments.iter_mut().zip([y + z, z + x, x + y]).for_each(|(sum, square)| *sum += 8e-6 * square);
            }
        }
        assert_mass(geometry.mass(1.0), mass as f32, moments.map(|moment| moment as f32), 0.01);
    }
}

#[test]
fn cylinders_and_cones_have_their_textbook_masses() {
    let cylinder = Geometry::cylinder([0.0, 1.0, 0.0], [0.0, 5.0, 0.0], 3.0).unwrap().mass(2.0);
    let (mass, across) = (72.0 * PI, (3.0 * 9.0 + 16.0) / 12.0);
    assert_mass(cylinder, mass, [across, 4.5, across].map(|it| it * mass), 1e-5);
    assert_close(cylinder.center, [0.0, 3.0, 0.0], 1e-6);

    let cone = Geometry::cone([0.0, 0.0, 5.0], [0.0, 0.0, 1.0], 3.0).unwrap().mass(2.0);
    let (mass, across) = (24.0 * PI, 0.15 * 9.0 + 0.0375 * 16.0);
    assert_mass(cone, mass, [across, across, 2.7].map(|it| it * mass), 1e-5);
    assert_close(cone.center, [0.0, 0.0, 4.0], 1e-6);
}

#[test]
fn a_rounded_hull_of_a_box_has_the_mass_of_the_rounded_box() {
    let mut dice = Dice(7);
    for _ in 0..50 {
        // The points on its edges and faces are a hair's breadth off them once it is turned, which makes slivers.
        let (turn, half) = (any_rotation(&mut dice), [0.6, 0.1, 0.3]);
        let point =
            |at: usize| Vec3::from([0, 1, 2].map(|axis| half[axis] * ((at / [1, 3, 9][axis] % 3) as f32 - 1.0)));
        let hull = Geometry::hull((0..27).map(|at| turn * point(at))).unwrap().rounded(0.4).unwrap().mass(1.0);
        let cuboid = Geometry::cuboid(0.6, 0.1, 0.3).unwrap().rounded(0.4).unwrap().rotated(turn).unwrap().mass(1.0);
        assert_near(hull.mass, cuboid.mass, 1e-4);
        (0..3).for_each(|row| assert_close(hull.inertia[row].into(), cuboid.inertia[row], 1e-4));
    }
}

#[test]
fn rounded_cylinders_cones_and_hulls_have_the_mass_of_their_columns() {
    let corners = [[0.5, 0.0, 0.1], [-0.3, 0.5, 0.0], [-0.4, -0.4, 0.3], [-0.2, -0.1, -0.5], [0.1, 0.4, 0.4]];
    let (base, top) = ([-0.4, -0.1, 0.0], [0.4, 0.2, 0.1]);
    for core in [Geometry::cylinder(base, top, 0.3), Geometry::cone(base, top, 0.4), Geometry::hull(corners)] {
        // A convex solid is all that lies behind each of its tangent planes, of which these are an even choice.
        let geometry = core.unwrap().rounded(0.3).unwrap();
        let spiral = (0..6000).map(|at| (1.0 - (at as f32 + 0.5) / 3000.0, at as f32 * 2.399_963));
        let normals =
            spiral.map(|(y, turn)| Rotation::from_axis_angle(Vec3::Y, turn) * Vec3::new((1.0 - y * y).sqrt(), y, 0.0));
        let planes: Vec<_> = normals.map(|it| (it, support(&geometry, Pose::default(), it).dot(it))).collect();
        let (data, mut mass, mut first, mut moments) = (geometry.mass(1.0), 0.0, Vec3::ZERO, Vec3::ZERO);
        for column in 0..2500 {
            let foot = Vec3::new((column % 50) as f32 * 0.04 - 0.98, 0.0, (column / 50) as f32 * 0.04 - 0.98);
            let (low, high) = planes.iter().fold((-1.0_f32, 1.0_f32), |(low, high), &(normal, distance)| {
                let y = (distance - normal.dot(foot)) / normal.y;
                if normal.y > 0.0 { (low, high.min(y)) } else { (low.max(y), high) }
            });
            let (length, arm) = ((high - low).max(0.0), foot + Vec3::Y * (0.5 * (low + high)) - data.center);
            let ([x, y, z], own) = (<[f32; 3]>::from(arm).map(|part| part * part), length * length / 12.0);
            (mass, first) = (mass + 0.0016 * length, first + arm * (0.0016 * length));
            moments += Vec3::new(y + own + z, z + x, x + y + own) * (0.0016 * length);
        }
        assert_near(data.mass, mass, 0.015 * mass);
        assert_close(first, Vec3::ZERO, 0.002);
        assert_close([0, 1, 2].map(|axis| data.inertia[axis][axis]).into(), moments, 0.02 * moments.length());
    }
}

#[test]
fn the_bounds_of_all_but_hulls_are_tight() {
    let mut dice = Dice(8);
    for _ in 0..300 {
        let (geometry, pose) = (any_convex(&mut dice).unwrap(), Pose::new([1.0, 2.0, 3.0], any_rotation(&mut dice)));
        let Aabb { min, max } = geometry.bounds(pose);
        for (corner, way) in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [(min, -axis), (max, axis)]) {
            let spare = way.dot(corner - Position::ORIGIN - support(&geometry, pose, way));
            assert!(spare > -1e-5 && (spare < 1e-5 || geometry.kind() == GeometryKind::Hull));
        }
    }
}

#[test]
fn a_hull_keeps_hundreds_of_vertices() {
    let mut dice = Dice(9);
    let points: Vec<_> = (0..MAX_HULL_VERTICES + 9).filter_map(|_| dice.vector::<3, Vec3>().normalized()).collect();
    for count in [255, MAX_HULL_VERTICES, points.len()] {
        let hull = Geometry::hull(points[..count].iter().copied()).unwrap();
        assert_eq!(hull.vertices().count(), count.min(MAX_HULL_VERTICES));
    }
}

#[test]
fn an_untidy_cloud_in_any_order_gives_its_cube() {
    // Corners, points on edges and on faces, and the centre: each twice.
    let mut points: Vec<_> = (0..54).map(|at| [at % 3, at / 3 % 3, at / 9 % 3].map(|part| 0.5 * part as f32)).collect();
    let mut dice = Dice(1);
    for _ in 0..50 {
        (1..points.len()).for_each(|index| points.swap(index, dice.below(index + 1)));
        let hull = Geometry::hull(points.iter().copied()).unwrap();
        assert_mass(hull.mass(1.0), 1.0, [1.0 / 6.0; 3], 1e-5);
        assert_close(hull.center(), [0.5; 3], 1e-5);
    }
}

#[test]
fn a_hull_is_closed_and_holds_all_its_points() {
    let mut dice = Dice(2);
    for count in (5..64).cycle().take(300) {
        // Coarse coordinates make many points coplanar, and the turn makes them only nearly so.
        let (grid, turn) = ([1.0, 100.0][dice.below(2)], any_rotation(&mut dice));
        let coarse = |_| turn * Vec3::from(dice.vector::<3, [f32; 3]>().map(|part| (part * grid).round() / grid));
        let points: Vec<_> = (0..count).map(coarse).collect();
        let (hull, mut area) = (Geometry::hull(points.iter().copied()).unwrap(), Vec3::ZERO);
        for [a, b, c] in hull.triangles() {
            let normal = (b - a).cross(c - a);
            area += normal;
            assert!(points.iter().all(|&point| normal.dot(point - hull.center() - a) < 1e-3 * (1.0 + normal.length())));
        }
        assert_close(area, Vec3::ZERO, 1e-3);
    }
}

#[test]
fn a_dense_cloud_keeps_most_of_its_volume() {
    let mut dice = Dice(3);
    let hull = Geometry::hull((0..20_000).filter_map(|_| dice.vector::<3, Vec3>().normalized())).unwrap();
    assert!((0.96..1.0).contains(&(hull.mass(1.0).mass / (4.0 / 3.0 * PI))));
}

#[test]
fn parts_add_up_to_a_full_tensor_however_far_from_their_body() {
    for far in [0.0, -15_000.0] {
        let mut world = World::new();
        let body = world.create_body(BodyDef::dynamic()).unwrap();
        for side in [-1.0, 1.0] {
            let part = Geometry::cuboid(0.5, 0.5, 0.5).unwrap().translated([far + side, far + side, far]).unwrap();
            world.create_shape(body, part).unwrap();
        }
        let (data, own) = (world.body(body).unwrap().mass_data(), 1.0 / 3.0);
        assert_close(data.center, [far; 3], 1e-3);
        for (row, expected) in
            data.inertia.into_iter().zip([[own + 2.0, -2.0, 0.0], [-2.0, own + 2.0, 0.0], [0.0, 0.0, own + 4.0]])
        {
            assert_close(row.into(), expected, 1e-4);
        }
    }
}

#[test]
fn glam_and_mint_types_go_in_and_come_out() {
    let (mut world, turn) = (weightless(), glam::Quat::from_rotation_y(1.0));
    let def = BodyDef::dynamic().position(glam::DVec3::new(1e9, 2.0, 3.0)).rotation(turn);
    let body = add(&mut world, def.velocity(mint::Vector3::from([4.0, 5.0, 6.0])), cube());
    let body = world.body(body).unwrap();
    assert_eq!(glam::DVec3::from(body.position()), glam::DVec3::new(1e9, 2.0, 3.0));
    assert_eq!(glam::Vec3::from(body.velocity()), glam::Vec3::new(4.0, 5.0, 6.0));
    assert_eq!(mint::Quaternion::<f32>::from(body.rotation()).s, glam::Quat::from(body.rotation()).w);
    assert_close(body.rotation() * Vec3::X, turn * glam::Vec3::X, 1e-6);
}
