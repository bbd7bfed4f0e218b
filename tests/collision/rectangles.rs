//! Two rectangles are collided by their symmetry, and must touch as any polygons of the same outlines do.

use std::f32::consts::FRAC_PI_2;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use talux::{BodyDef, ContactPoint, Geometry, Pose, Vec2};

use crate::common::*;

/// The normal and the points at which the second of two shapes touches the first.
fn touch(shapes: [Geometry; 2], pose: Pose) -> Option<(Vec2, Vec<ContactPoint>)> {
    let mut world = weightless();
    add(&mut world, fixed_at(0.0, 0.0), shapes[0]);
    add(&mut world, BodyDef::dynamic().position(pose.position).rotation(pose.rotation), shapes[1]);
    world.update_contacts().unwrap();
    world.contacts().next().map(|contact| (contact.normal(), contact.points().collect()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn rectangles_touch_as_polygons_of_the_same_outlines_do(
        halves in [[0.1_f32..1.0, 0.1_f32..1.0], [0.1_f32..1.0, 0.1_f32..1.0]],
        radius in prop_oneof![Just(0.0_f32), 0.01_f32..0.3],
        place in [-1.5..1.5, -1.5..1.5],
        angle in -3.2_f32..3.2,
    ) {
        let rounded = |geometry: Geometry| geometry.rounded(radius).unwrap();
        let upright = halves.map(|[x, y]| rounded(rectangle(x, y)));
        // These start at another corner, so the general kernel takes them.
        let turned = halves.map(|[x, y]| rounded(rectangle(y, x).rotated(FRAC_PI_2).unwrap()));
        let [found, expected] = [upright, turned].map(|shapes| touch(shapes, Pose::new(place, angle)));
        prop_assert_eq!(found.is_some(), expected.is_some());
        if let (Some((normal, points)), Some(expected)) = (found, expected) {
            prop_assert!((normal - expected.0).length() < 1e-3, "{normal:?} and {:?}", expected.0);
            prop_assert_eq!(points.len(), expected.1.len());
            for (point, expected) in points.iter().zip(expected.1) {
                let error = (point.position - expected.position).length() + (point.separation - expected.separation).abs();
                prop_assert!(error < 1e-4, "{point:?} and {expected:?}");
            }
        }
    }
}
