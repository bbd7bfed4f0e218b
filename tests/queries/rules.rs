//! The rules for starts inside, ties, filters and bad input.

use talux::{
    Aabb, BodyDef, ChainDef, Filter, Geometry, Pose, Position, QueryFilter, Ray, Result, ShapeDef, Vec2, World,
};

const ANY: QueryFilter = QueryFilter::new();

fn holding(def: impl Into<ShapeDef>) -> Result<World> {
    let mut world = World::new();
    world.create_shape(world.ground(), def)?;
    Ok(world)
}

/// Three shapes whose tops are at (0, 1).
fn solids() -> Result<[Geometry; 3]> {
    Ok([Geometry::circle(1.0)?, Geometry::rectangle(2.0, 1.0)?, Geometry::capsule([-1.0, 0.0], [1.0, 0.0], 1.0)?])
}

#[test]
fn a_ray_from_inside_hits_at_once_and_points_the_way_out() -> Result<()> {
    for geometry in solids()? {
        let world = holding(geometry)?;
        for translation in [[0.0, 0.0], [0.0, 5.0], [3.0, -4.0]] {
            let ray = Ray::new([0.0, 0.5], translation);
            let hit = world.cast_ray(ray, ANY)?.unwrap();
            assert_eq!((hit.fraction, hit.started_inside), (0.0, true));
            assert_eq!((hit.point, hit.normal), (ray.origin, Vec2::new(0.0, 1.0)));
            assert_eq!(world.cast_ray(ray, ANY.initial_overlaps(false))?, None);
        }
        assert_eq!(world.cast_ray(Ray::new([0.0, 1.001], [0.0, 0.0]), ANY)?, None);
    }
    Ok(())
}

#[test]
fn a_cast_that_starts_touching_hits_at_once_even_when_it_leaves() -> Result<()> {
    for geometry in solids()? {
        let hit =
            holding(geometry)?.cast_shape(&Geometry::circle(0.5)?, Pose::new([0.0, 1.5], 0.0), [0.0, 1.0], ANY)?;
        let hit = hit.unwrap();
        assert_eq!((hit.fraction, hit.started_inside, hit.normal), (0.0, true, Vec2::new(0.0, 1.0)));
    }
    Ok(())
}

#[test]
fn a_falling_disc_lands_its_radius_above_the_top() -> Result<()> {
    for geometry in solids()? {
        let hit =
            holding(geometry)?.cast_shape(&Geometry::circle(0.5)?, Pose::new([0.0, 3.5], 0.0), [0.0, -8.0], ANY)?;
        let hit = hit.unwrap();
        assert_eq!((hit.fraction, hit.point, hit.started_inside), (0.25, Position::new(0.0, 1.0), false));
    }
    Ok(())
}

#[test]
fn a_tie_goes_to_the_least_id_whichever_index_holds_it() -> Result<()> {
    let mut defs = [BodyDef::fixed(), BodyDef::dynamic(), BodyDef::dynamic().asleep(true)];
    for _ in 0..defs.len() {
        defs.rotate_left(1);
        let (mut world, mut shapes) = (World::new(), Vec::new());
        for def in defs {
            let body = world.create_body(def)?;
            let ghost = ShapeDef::new(Geometry::rectangle(1.0, 1.0)?).filter(Filter::default().mask(0));
            shapes.push(world.create_shape(body, ghost)?);
        }
        assert_eq!(world.cast_ray(Ray::new([-5.0, 0.3], [7.0, 0.0]), ANY)?.unwrap().shape, shapes[0]);
    }
    Ok(())
}

#[test]
fn a_filter_can_ask_what_a_shape_would_collide_with() -> Result<()> {
    let world = holding(ShapeDef::new(Geometry::circle(1.0)?).filter(Filter::default().mask(2).group(5)))?;
    let found = |filter| world.cast_ray_any(Ray::default(), ANY.colliding_with(filter));
    assert!(!found(Filter::default())?);
    assert!(found(Filter::default().category(2))? && found(Filter::default().group(5))?);
    Ok(())
}

#[test]
fn a_disabled_body_answers_nothing_and_a_stale_exclusion_hides_nothing() -> Result<()> {
    let mut world = World::new();
    let old = world.create_body(BodyDef::dynamic().enabled(false))?;
    world.create_shape(old, Geometry::circle(1.0)?)?;
    assert!(!world.cast_ray_any(Ray::default(), ANY)?);
    world.destroy_body(old)?;
    let new = world.create_body(BodyDef::dynamic())?;
    world.create_shape(new, Geometry::circle(1.0)?)?;
    assert!(new.slot() == old.slot() && world.cast_ray_any(Ray::default(), ANY.exclude(old))?);
    Ok(())
}

#[test]
fn a_box_may_be_flat_or_as_large_as_the_world() -> Result<()> {
    let (world, mut found) = (holding(Geometry::circle(1.0)?)?, Vec::new());
    let cases =
        [([-1e9; 2], [1e9; 2], 1), ([0.7; 2], [0.7; 2], 1), ([0.8; 2], [1e9; 2], 0), ([-5.0, 1.0], [5.0, 1.0], 1)];
    for (min, max, count) in cases {
        world.overlap_box(Aabb::new(min, max), ANY, &mut found)?;
        assert_eq!(found.len(), count);
    }
    Ok(())
}

#[test]
fn bad_input_is_refused_and_leaves_the_output_alone() -> Result<()> {
    let (world, disc) = (holding(Geometry::circle(1.0)?)?, Geometry::circle(1.0)?);
    let hit = world.cast_ray(Ray::default(), ANY)?;
    let (mut found, mut hits) = (vec![hit.unwrap().shape], [None; 2]);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 3e38] {
        let far = [0.0, f64::from(bad)];
        for ray in [Ray::new(far, [1.0, 0.0]), Ray::new([0.0; 2], [bad, 0.0])] {
            assert!(world.cast_ray(ray, ANY).is_err() && world.cast_ray_any(ray, ANY).is_err());
            assert!(world.cast_ray_all(ray, ANY, &mut Vec::new()).is_err());
            assert!(world.cast_rays(&[Ray::default(), ray], ANY, &mut hits).is_err());
            assert!(world.cast_shape(&disc, Pose::new(ray.origin, 0.0), ray.translation, ANY).is_err());
        }
        assert!(world.overlap_point(far, ANY, &mut found).is_err());
        assert!(world.overlap_box(Aabb::new([0.0; 2], far), ANY, &mut found).is_err());
        assert!(world.overlap_shape(&disc, Pose::new(far, 0.0), ANY, &mut found).is_err());
    }
    assert!(world.overlap_box(Aabb::new([1.0; 2], [0.0; 2]), ANY, &mut found).is_err());
    assert!(world.cast_rays(&[Ray::default()], ANY, &mut hits).is_err());
    assert_eq!((found.len(), hits), (1, [None; 2]));
    Ok(())
}

#[test]
fn casts_hit_a_chain_only_from_the_front_and_overlaps_find_it_from_both_sides() -> Result<()> {
    let (mut world, disc, mut found) = (World::new(), Geometry::circle(0.5)?, Vec::new());
    world.create_chain(world.ground(), &ChainDef::open([[5.0, 0.0], [0.0, 0.0], [-5.0, 0.0]]))?;
    for (side, x) in [(1.0, 1.0), (1.0, 0.0), (-1.0, 1.0), (-1.0, 0.0)] {
        let (from, by) = (Pose::new([x, 2.0 * f64::from(side)], 0.0), [0.0, -4.0 * side]);
        let expected = |fraction| (side > 0.0).then_some((fraction, Vec2::new(0.0, 1.0)));
        let ray = world.cast_ray(Ray::new(from.position, by), ANY)?;
        assert_eq!(ray.map(|hit| (hit.fraction, hit.normal)), expected(0.5));
        assert_eq!(world.cast_shape(&disc, from, by, ANY)?.map(|hit| (hit.fraction, hit.normal)), expected(0.375));
        world.overlap_shape(&disc, Pose::new([x, 0.25 * f64::from(side)], 0.0), ANY, &mut found)?;
        assert!(!found.is_empty());
    }
    Ok(())
}

#[test]
fn exclusions_add_up_until_they_are_too_many() -> Result<()> {
    let (mut world, mut bodies) = (World::new(), Vec::new());
    for index in 0..=talux::limits::MAX_EXCLUDED_BODIES {
        bodies.push(world.create_body(BodyDef::fixed().position([2.0 + index as f64, 0.0]))?);
        world.create_shape(bodies[index], Geometry::circle(0.25)?)?;
    }
    let (ray, mut filter, mut found) = (Ray::new([0.0, 0.0], [99.0, 0.0]), ANY, Vec::new());
    for (index, &body) in bodies.iter().enumerate() {
        assert_eq!(world.cast_ray(ray, filter)?.map(|hit| hit.body), Some(body));
        world.overlap_box(Aabb::new([0.0, -1.0], [99.0, 1.0]), filter, &mut found)?;
        assert_eq!(found.len(), bodies.len() - index);
        filter = filter.exclude(body).exclude(bodies[0]);
    }
    let refusal = world.cast_ray(ray, filter).unwrap_err().to_string();
    assert_eq!(refusal, "the number of excluded bodies is 17.0, but must be from 0.0 to 16.0");
    assert!(world.overlap_point([2.0, 0.0], filter, &mut found).is_err());
    Ok(())
}
