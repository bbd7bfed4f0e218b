//! The pieces for a mover of one's own.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use talux::{Geometry, Plane, Pose, QueryFilter, Result, Rotation, ShapeDef, Vec2, World, clip_velocity, solve_move};

use super::block;

#[test]
fn a_disc_that_moves_into_a_corner_stops_in_it() -> Result<()> {
    let (mut world, mut planes) = (World::new(), Vec::new());
    let floor = world.create_shape(world.ground(), block([-5.0, -1.0], [5.0, 0.0])?)?;
    let wall = world.create_shape(world.ground(), block([1.0, 0.0], [2.0, 5.0])?)?;
    world.create_shape(world.ground(), block([-9.0, 0.0], [-3.0, 5.0])?)?;
    world.create_shape(world.ground(), ShapeDef::new(block([-1.0, 1.5], [1.0, 1.6])?).one_way([0.0, 1.0]))?;
    world.collect_planes(&Geometry::circle(0.5)?, Pose::new([0.0, 0.75], 0.0), 2.0, QueryFilter::new(), &mut planes)?;
    let found: Vec<_> = planes.iter().map(|plane| (plane.shape, plane.normal, plane.gap)).collect();
    assert_eq!(found, [(floor, Vec2::new(0.0, 1.0), 0.25), (wall, Vec2::new(-1.0, 0.0), 0.5)]);

    assert_eq!(solve_move([1.0, -1.0], &mut planes)?, Vec2::new(0.5, -0.25));
    assert_eq!(clip_velocity([3.0, -4.0], &planes)?, Vec2::ZERO);
    assert_eq!(solve_move([0.25, -1.0], &mut planes)?, Vec2::new(0.25, -0.25));
    assert_eq!(clip_velocity([3.0, -4.0], &planes)?, Vec2::new(3.0, 0.0));
    Ok(())
}

#[test]
fn of_planes_that_contradict_each_other_the_first_holds() -> Result<()> {
    let mut planes = [Plane::new([1.0, 0.0], -0.5), Plane::new([-1.0, 0.0], -0.5), Plane::new([0.0, 1.0], -1.0)];
    assert_eq!(solve_move([0.0, 0.0], &mut planes)?, Vec2::new(0.5, 1.0));
    Ok(())
}

#[test]
fn bad_planes_and_moves_are_refused() -> Result<()> {
    for bad in [f32::NAN, f32::INFINITY, 3e38] {
        for plane in [Plane::new([bad, 0.0], 0.0), Plane::new([0.0, 1.0], bad), Plane::new([0.0, 0.5], 0.0)] {
            assert!(solve_move([0.0; 2], &mut [plane]).is_err() && clip_velocity([0.0; 2], &[plane]).is_err());
        }
        assert!(solve_move([bad, 0.0], &mut []).is_err() && clip_velocity([bad, 0.0], &[]).is_err());
        let (disc, any) = (Geometry::circle(1.0)?, QueryFilter::new());
        assert!(World::new().collect_planes(&disc, Pose::default(), bad, any, &mut Vec::new()).is_err());
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_allowed_move_on_a_grid_is_nearer_than_the_solved_one(
        wish in [-2.0f32..2.0, -2.0f32..2.0], limits in prop::collection::vec((0.0f32..6.3, 0.0f32..1.0), 0..8),
    ) {
        // Every plane allows this point, so they do not contradict each other.
        let (wish, inside) = (Vec2::from(wish), Vec2::new(0.3, -0.4));
        let mut planes: Vec<_> = limits.iter().map(|&(angle, room)| {
            let normal = Rotation::from_angle(angle) * Vec2::new(1.0, 0.0);
            Plane::new(normal, room - normal.dot(inside))
        }).collect();
        let found = solve_move(wish, &mut planes).unwrap();
        let allowed = |point: Vec2, slack: f32| planes.iter().all(|plane| plane.normal.dot(point) + plane.gap >= -slack);
        prop_assert!(allowed(found, 1e-5));
        for cell in 0..101 * 101_i16 {
            let point = Vec2::new(f32::from(cell % 101 - 50), f32::from(cell / 101 - 50)) * 0.06;
            prop_assert!(!allowed(point, 0.0) || (point - wish).length() >= (found - wish).length() - 1e-5);
        }
    }
}
