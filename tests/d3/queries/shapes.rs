//! Every kind of convex shape against every other, by the [oracle](super::oracle).
//!
//! A hit is proved by a point that is on both shapes, and by a plane through it that parted them until then.

use talux::d3::*;

use super::oracle::{KINDS, Model, direction, pose};
use crate::dice::Dice;
use crate::rig::*;

const EXACT: f32 = 2e-5;

fn lone(dice: &mut Dice, kind: usize) -> (World, Model, ShapeId) {
    let (mut world, place) = (World::new(), pose(dice, 1.0));
    let model = Model::new(dice, kind, place);
    let shape = model.add_to(&mut world, BodyDef::dynamic());
    (world, model, shape)
}

#[test]
fn a_ray_stops_where_the_distance_field_first_reaches_zero() {
    let (mut dice, mut counts) = (Dice(1), [0; 3]);
    for kind in 0..20 * KINDS {
        let (world, model, _) = lone(&mut dice, kind);
        for _ in 0..60 {
            let from = pose(&mut dice, 2.5).position;
            let aimed = (pose(&mut dice, 1.5).position - from) * 2.0;
            let ray = Ray::new(from, [aimed, aimed, Vec3::Y * aimed.y, Vec3::X * aimed.x][dice.below(4)]);
            let hit = world.cast_ray(ray, QueryFilter::new()).unwrap();
            counts[hit.map_or(0, |hit| 1 + usize::from(hit.started_inside))] += 1;
            match hit {
                None => {
                    let along = |step: u32| model.distance(from + ray.translation * (step as f32 / 100.0));
                    assert!((0..=100).all(|step| along(step) > -EXACT), "{kind} {ray:?}");
                }
                Some(hit) if hit.started_inside => {
                    assert_eq!((hit.fraction, hit.point), (0.0, from));
                    assert!(model.distance(from) < EXACT);
                    assert_near(model.distance(from - hit.normal * model.distance(from)), 0.0, EXACT);
                }
                Some(hit) => {
                    assert_close(hit.point - from, ray.translation * hit.fraction, EXACT);
                    assert_near(model.distance(hit.point), 0.0, EXACT);
                    assert_near(model.extent(hit.normal), hit.normal.dot(hit.point - Position::ORIGIN), EXACT);
                    assert!(hit.normal.dot(ray.translation) < EXACT && (hit.normal.length() - 1.0).abs() < EXACT);
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn the_nearest_point_is_as_far_as_the_distance_field_says() {
    let mut dice = Dice(2);
    for kind in 0..10 * KINDS {
        let (world, model, shape) = lone(&mut dice, kind);
        for round in 0..40 {
            let at = model.pose.position + dice.vector::<3, Vec3>() * (0.02 * round as f32);
            let found = world.closest_point(at, f32::MAX, QueryFilter::new()).unwrap().unwrap();
            assert_near(found.distance, model.distance(at), EXACT);
            assert_near(model.distance(found.point), 0.0, EXACT);
            assert_close(at - found.point, found.normal * found.distance, EXACT);
            assert_eq!(world.shape(shape).unwrap().contains(at).unwrap(), found.distance <= 0.0, "{kind} {found:?}");
        }
    }
}

#[test]
fn a_shape_that_is_aimed_at_another_stops_where_they_first_touch() {
    let mut dice = Dice(3);
    for pair in 0..30 * KINDS * KINDS {
        let ((world, model, _), place) = (lone(&mut dice, pair), pose(&mut dice, 5.0));
        let mut mover = Model::new(&mut dice, pair / KINDS, place);
        let by = model.inner_point(&mut dice) - mover.inner_point(&mut dice);
        let hit = world.cast_shape(&mover.geometry(), place, by, QueryFilter::new()).unwrap().expect("it was aimed");
        if !hit.started_inside {
            mover.pose.position = place.position + by * hit.fraction;
            assert!(hit.normal.dot(by) < 0.0);
            assert_near(model.gap(&mover, hit.normal), 0.0, 5.0 * EXACT);
            assert_near(model.distance(hit.point), 0.0, 5.0 * EXACT);
            assert_near(mover.distance(hit.point), 0.0, 5.0 * EXACT);
        }
    }
}

#[test]
fn the_distance_between_shapes_is_the_widest_gap_in_any_direction() {
    let (mut dice, mut found, mut overlaps) = (Dice(4), Vec::new(), 0);
    for pair in 0..10 * KINDS * KINDS {
        let (world, model, shape) = lone(&mut dice, pair);
        let place = if dice.below(8) == 0 { model.pose } else { pose(&mut dice, 1.5) };
        let other = Model::new(&mut dice, pair / KINDS, place);
        let (geometry, all) = (other.geometry(), QueryFilter::new());
        let distance = world.shape(shape).unwrap().distance(&geometry, place).unwrap();
        let widest = (0..300).map(|_| model.gap(&other, direction(&mut dice))).fold(f32::MIN, f32::max);
        assert!(widest <= distance + 2e-3, "{pair}: {widest} {distance}");

        world.overlap_shape(&geometry, place, all, &mut found).unwrap();
        assert_eq!(found == [shape], distance <= 0.0, "{pair}: {distance}");
        if let Some(hit) = world.cast_shape(&geometry, place, Vec3::ZERO, all).unwrap() {
            assert!(hit.started_inside);
            assert_near(model.gap(&other, hit.normal), distance, EXACT);
            overlaps += 1;
        } else {
            let grown = |by: f32| geometry.clone().rounded((distance + by).max(0.0)).unwrap();
            let touch = |by| world.cast_shape(&grown(by), place, Vec3::ZERO, all).unwrap();
            assert!(touch(-EXACT).is_none());
            assert_near(model.gap(&other, touch(EXACT).unwrap().normal), distance, 5.0 * EXACT);
        }
    }
    assert!((200..800).contains(&overlaps), "{overlaps}");
}
