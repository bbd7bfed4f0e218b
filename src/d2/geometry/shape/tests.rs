use proptest::prelude::*;

use super::*;
use crate::d2::geometry::arbitrary::{geometry, point, rotation, seeded};

fn regular(corners: usize) -> impl Iterator<Item = Vec2> {
    let step = std::f32::consts::TAU / corners as f32;
    (0..corners).map(move |i| Rotation::from_angle(i as f32 * step) * Vec2::new(1.0, 0.0))
}

#[test]
fn points_without_area_are_refused() {
    let cases: [&[[f32; 2]]; 6] = [
        &[],
        &[[1.0, 2.0]],
        &[[0.0, 0.0], [1.0, 0.0]],
        &[[1.0, 1.0]; 3],
        &[[0.0, 0.0], [0.1, 0.3], [0.2, 0.6], [0.7, 2.1]],
        &[[0.0, 0.0], [1e-5, 0.0], [0.0, 5.0], [1e-5, 5.0]],
    ];
    for points in cases {
        assert_eq!(Geometry::polygon(points.iter().copied()), Err(hull::NO_AREA), "{points:?}");
    }
    assert_eq!(Geometry::segment([1.0, 1.0], [1.0, 1.0]), Err(TOO_SHORT));
}

#[test]
fn a_hull_has_at_most_eight_corners() {
    assert_eq!(Geometry::polygon(regular(8)).unwrap().vertices().len(), 8);
    for corners in [9, 40, 10_000] {
        assert_eq!(Geometry::polygon(regular(corners)), Err(hull::TOO_MANY_CORNERS));
    }
}

#[test]
fn numbers_out_of_range_are_refused() {
    let square = Geometry::rectangle(1.0, 1.0).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 3e38, -2e5] {
        let results = [
            Geometry::circle(bad),
            Geometry::rectangle(bad, 1.0),
            Geometry::rectangle(1.0, bad),
            Geometry::capsule([0.0, 0.0], [1.0, 0.0], bad),
            Geometry::segment([0.0, bad], [1.0, 0.0]),
            Geometry::polygon([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [bad, 0.0]]),
            square.rounded(bad),
            square.translated([bad, 0.0]),
            square.rotated(Rotation { cos: bad, sin: 0.0 }),
        ];
        for result in results {
            assert!(matches!(result, Err(Error::OutOfRange { .. })), "{bad} gave {result:?}");
        }
    }
}

#[test]
fn parts_that_make_no_convex_core_are_refused() {
    let pentagon: Vec<_> = regular(5).collect();
    let star = [0, 2, 4, 1, 3].map(|i| pentagon[i]);
    let clockwise = [4, 3, 2, 1, 0].map(|i| pentagon[i]);
    let off_center = [0, 1, 2].map(|i| pentagon[i]);
    assert!(Geometry::from_parts(Vec2::ZERO, &pentagon, 1.0).is_ok());
    for vertices in [&star[..], &clockwise, &off_center, &pentagon[..2], &pentagon[..1], &[]] {
        assert!(matches!(Geometry::from_parts(Vec2::ZERO, vertices, 1.0), Err(Error::Degenerate(_))), "{vertices:?}");
    }
}

#[test]
fn the_first_normal_of_a_segment_is_on_its_right() {
    let segment = Geometry::segment([0.0, 0.0], [2.0, 0.0]).unwrap();
    assert_eq!(segment.normals(), [Vec2::new(0.0, -1.0), Vec2::new(0.0, 1.0)]);
    assert_eq!(segment.kind(), GeometryKind::Segment);
    assert_eq!(segment.rounded(0.5).unwrap().kind(), GeometryKind::Capsule);
}

#[test]
fn measures_of_a_triangle_match_its_drawing() {
    let triangle = Geometry::polygon([[0.0, 0.0], [3.0, 0.0], [0.0, 3.0]]).unwrap().rounded(0.25).unwrap();
    assert_eq!(triangle.center(), Vec2::new(1.0, 1.0));
    assert_eq!(triangle.local_bounds(), (Vec2::new(0.5, 0.5), Vec2::new(1.5, 1.5)));
    assert_eq!(triangle.core_reach(), 5f32.sqrt());
    assert!((triangle.inner_radius() - (0.25 + 0.5f32.sqrt())).abs() < 1e-6);
    let quarter_turn = Pose::new([1e8, 0.0], Rotation { cos: 0.0, sin: 1.0 });
    assert_eq!(triangle.bounds(quarter_turn), Aabb::new([1e8 - 3.25, -0.25], [1e8 + 0.25, 3.25]));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn an_untidy_square_is_a_square_in_any_order(points in Just(vec![
        [0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [-0.0, 0.0], [0.5, 0.0], [0.3, 0.6], [1.0, 0.99999],
    ]).prop_shuffle()) {
        prop_assert_eq!(Geometry::polygon(points), Geometry::rectangle(0.5, 0.5).unwrap().translated([0.5, 0.5]));
    }

    #[test]
    fn a_hull_holds_its_points_and_has_no_other_corners(points in prop::collection::vec(point(5.0), 4..9)) {
        let hull = Geometry::polygon(points.iter().copied()).unwrap();
        for (&vertex, &normal) in hull.vertices().iter().zip(hull.normals()) {
            let corner = hull.center() + vertex;
            prop_assert!(points.iter().all(|&point| (point - corner).dot(normal) < 2.0 * MIN_LENGTH));
            prop_assert!(points.iter().any(|&point| (point - corner).length() < 1e-5));
        }
    }

    #[test]
    fn a_geometry_is_rebuilt_from_its_parts(shape in geometry(), turn in rotation(), offset in point(5e4)) {
        let bits = |shape: &Geometry| bytemuck::cast_slice::<_, u32>(shape.normals()).to_vec();
        for shape in [shape, shape.translated(offset).unwrap().rotated(turn).unwrap()] {
            let rebuilt = Geometry::from_parts(shape.center(), shape.vertices(), shape.radius()).unwrap();
            prop_assert_eq!((rebuilt, bits(&rebuilt)), (shape, bits(&shape)));
        }
    }
}
