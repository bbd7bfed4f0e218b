//! Filters, ties, casts that start inside, and bad input.

use talux::d3::*;

use crate::rig::*;

const DOWN: Ray = Ray { origin: Position::new(0.0, 20.0, 0.0), translation: Vec3::new(0.0, -40.0, 0.0) };

fn bodies_hit(world: &World, filter: QueryFilter) -> Vec<BodyId> {
    let mut hits = Vec::new();
    world.cast_ray_all(DOWN, filter, &mut hits).unwrap();
    hits.iter().map(|hit| hit.body).collect()
}

#[test]
fn a_filter_chooses_by_role_type_category_and_body() {
    let (mut world, all) = (weightless(), QueryFilter::new());
    let marked = Filter::default().category(4).mask(2);
    let sensor = add(&mut world, at(0.0, 8.0, 0.0), cube().sensor(true));
    let fixed = add(&mut world, BodyDef::fixed().position([0.0, 6.0, 0.0]), cube());
    let kinematic = add(&mut world, BodyDef::kinematic().position([0.0, 4.0, 0.0]), cube());
    let dynamic = add(&mut world, at(0.0, 2.0, 0.0), cube().filter(marked));
    add(&mut world, at(0.0, 0.0, 0.0).enabled(false), cube());
    for (filter, expected) in [
        (all, &[fixed, kinematic, dynamic][..]),
        (all.sensors(true).solids(false), &[sensor]),
        (all.fixed(false), &[kinematic, dynamic]),
        (all.kinematic(false), &[fixed, dynamic]),
        (all.dynamic(false), &[fixed, kinematic]),
        (all.mask(4), &[dynamic]),
        (all.colliding_with(Filter::default()), &[fixed, kinematic]),
        (all.exclude(fixed).exclude(dynamic), &[kinematic]),
    ] {
        assert_eq!(bodies_hit(&world, filter), expected);
    }
}

#[test]
fn of_equal_hits_the_least_id_wins() {
    let mut world = weightless();
    let first = add(&mut world, BodyDef::fixed(), cube());
    (0..40).for_each(|_| _ = add(&mut world, BodyDef::dynamic(), cube()));
    assert_eq!(world.cast_ray(DOWN, QueryFilter::new()).unwrap().unwrap().body, first);
    assert_eq!(world.closest_point(DOWN.origin, 50.0, QueryFilter::new()).unwrap().unwrap().body, first);
}

#[test]
fn a_cast_that_starts_in_or_on_a_shape_hits_it_at_once() {
    let (all, small, half) = (QueryFilter::new(), Geometry::sphere(0.25).unwrap(), Vec3::X * 2.0);
    let shapes = [
        Geometry::sphere(1.0),
        Geometry::cuboid(2.0, 1.0, 2.0),
        Geometry::capsule(-half, half, 1.0),
        Geometry::cylinder(-half, half, 1.0),
    ];
    for geometry in shapes {
        let mut world = weightless();
        add(&mut world, BodyDef::fixed(), geometry.unwrap());
        for (y, by) in [(0.5, Vec3::Y), (0.5, Vec3::ZERO), (1.0, Vec3::Y), (1.0, Vec3::X)] {
            let (ray, start) = (Ray::new([0.0, y, 0.0], by), Pose::new([0.0, y + 0.25, 0.0], Rotation::IDENTITY));
            for hit in [world.cast_ray(ray, all), world.cast_shape(&small, start, by, all)] {
                let hit = hit.unwrap().unwrap();
                assert_eq!((hit.fraction, hit.started_inside, hit.normal), (0.0, true, Vec3::Y));
            }
            assert_eq!(world.cast_ray(ray, all.initial_overlaps(false)).unwrap(), None);
            assert_eq!(world.cast_shape(&small, start, by, all.initial_overlaps(false)).unwrap(), None);
        }
        assert_eq!(world.cast_ray(Ray::new([0.0, 1.01, 0.0], Vec3::ZERO), all).unwrap(), None);
    }
}

#[test]
fn size_and_distance_cost_no_precision() {
    let (mut world, all) = (weightless(), QueryFilter::new());
    add(&mut world, at(1e8, 0.0, 0.0), ball(0.001));
    let hit = world.cast_ray(Ray::new([1e8 - 1e5, 0.0006, 0.0], [2e5, 0.0, 0.0]), all).unwrap().unwrap();
    assert_close(hit.normal, [-0.8, 0.6, 0.0], 1e-4);

    add(&mut world, BodyDef::fixed().position([0.0, -1.0, 0.0]), slab(5e4, 1.0, 5e4));
    let (pebble, start) =
        (Geometry::cuboid(0.01, 0.01, 0.01).unwrap(), Pose::new([4e4, 0.03, 7.0], Rotation::IDENTITY));
    let hit = world.cast_shape(&pebble, start, [0.1, -0.04, 0.0], all).unwrap().unwrap();
    assert_near(hit.fraction, 0.5, 1e-4);
    assert_close(hit.normal, Vec3::Y, 1e-6);
}

#[test]
fn bad_input_is_refused_and_leaves_the_answers_as_they_were() {
    let (world, all, ball) = (floored(0.5), QueryFilter::new(), Geometry::sphere(1.0).unwrap());
    let (mut hits, mut found) = ([None; 2], vec![ShapeId::NULL]);
    for bad in [f32::NAN, f32::INFINITY, -3e38] {
        let (far, by) = (Position::new(0.0, 0.0, bad.into()), Vec3::new(0.0, 0.0, bad));
        let place = Pose::new(far, Rotation::IDENTITY);
        assert!(world.cast_ray(Ray::new(far, Vec3::X), all).is_err());
        assert!(world.cast_rays(&[DOWN, Ray::new(DOWN.origin, by)], all, &mut hits).is_err());
        assert!(world.cast_shapes(&ball, &[Sweep::default(), Sweep::new(place, Vec3::X)], all, &mut hits).is_err());
        assert!(world.cast_shape(&ball, Pose::default(), by, all).is_err());
        assert!(world.overlap_point(far, all, &mut found).is_err());
        assert!(world.overlap_shape(&ball, Pose::new(DOWN.origin, [bad, 0.0, 0.0, 1.0]), all, &mut found).is_err());
        assert!(world.closest_point(DOWN.origin, bad, all).is_err());
    }
    assert!(world.cast_rays(&[DOWN], all, &mut hits).is_err());
    assert!(world.overlap_box(Aabb::new([0.0; 3], [1.0, 1.0, -1.0]), all, &mut found).is_err());
    assert!(world.overlap_shape(&terrain(1, |_, _| 0.0), Pose::default(), all, &mut found).is_err());
    assert_eq!((hits, found), ([None; 2], vec![ShapeId::NULL]));
}
