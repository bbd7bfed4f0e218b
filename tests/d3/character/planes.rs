//! The pieces of a mover.

use super::*;
use crate::dice::Dice;

/// By projecting onto each plane in turn, and giving back what earlier rounds took (Dykstra 1983).
fn by_projections(wish: Vec3, planes: &[Plane]) -> Vec3 {
    let (mut point, mut pushes) = (wish, vec![0.0_f32; planes.len()]);
    for _ in 0..2000 {
        for (plane, push) in planes.iter().zip(&mut pushes) {
            let more = (-plane.normal.dot(point) - plane.gap).max(-*push);
            (point, *push) = (point + plane.normal * more, *push + more);
        }
    }
    point
}

#[test]
fn a_move_is_the_nearest_that_keeps_every_plane() {
    let mut dice = Dice(1);
    for count in (0..200).map(|round| round % 9) {
        let mut plane = |_| Plane::new(dice.vector::<3, Vec3>().normalized().unwrap(), dice.between(0.1, 1.0));
        let (mut planes, wish): (Vec<_>, Vec3) = ((0..count).map(&mut plane).collect(), dice.vector());
        planes.extend_from_within(..count / 4);
        assert_close(solve_move(wish, &mut planes).unwrap(), by_projections(wish, &planes), 1e-3);
    }
}

#[test]
fn of_planes_that_contradict_each_other_the_first_holds() {
    let mut planes = [Plane::new(Vec3::X, -1.0), Plane::new(-Vec3::X, 0.5), Plane::new(Vec3::Y, -2.0)];
    assert_eq!(solve_move(Vec3::Z, &mut planes).unwrap(), Vec3::new(1.0, 2.0, 1.0));
    assert!(solve_move(Vec3::Z, &mut [Plane::new(Vec3::ZERO, 0.0)]).is_err());
    assert!(clip_velocity([f32::NAN; 3], &planes).is_err());
}

#[test]
fn a_ball_that_moves_into_a_corner_stops_in_it() {
    let (mut world, mut planes) = (floored(0.5), Vec::new());
    add(&mut world, BodyDef::fixed(), mesh_of([block([1.0, 0.0, -9.0], [2.0, 9.0, 20.0])]));
    let (ball, pose) = (Geometry::sphere(0.5).unwrap(), Pose::new([0.0, 1.0, 0.0], Rotation::IDENTITY));
    world.collect_planes(&ball, pose, 0.6, QueryFilter::new(), &mut planes).unwrap();
    assert_close(solve_move([0.55, -0.55, 0.1], &mut planes).unwrap(), [0.5, -0.5, 0.1], 1e-5);
    assert_close(clip_velocity([3.0, -3.0, 1.0], &planes).unwrap(), Vec3::Z, 1e-5);
}
