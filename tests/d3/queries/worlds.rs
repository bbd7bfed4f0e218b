//! Queries of a world, against the same test of every one of its shapes.

use talux::d3::*;

use super::oracle::{Model, pose};
use crate::dice::Dice;
use crate::rig::*;

/// Static, sleeping, kinematic and moving shapes, and a mesh, all about `middle`.
fn crowd(dice: &mut Dice, middle: Vec3) -> World {
    let mut world = World::builder().gravity(Vec3::ZERO).workers(3).build().unwrap();
    for number in 0..700 {
        let mut place = pose(dice, 25.0);
        place.position = place.position + middle;
        let moving = BodyDef::dynamic().velocity(dice.vector::<3, Vec3>());
        let body = [BodyDef::fixed(), BodyDef::dynamic().asleep(true), BodyDef::kinematic(), moving, moving];
        Model::new(dice, number / 5, place).add_to(&mut world, body[number % 5]);
    }
    add(&mut world, BodyDef::fixed().position(Position::ORIGIN + middle), terrain(20, |x, z| 0.01 * x * z - 20.0));
    world
}

fn by_fraction(hits: impl Iterator<Item = Result<Option<CastHit>>>) -> Vec<CastHit> {
    let mut hits: Vec<_> = hits.filter_map(Result::unwrap).collect();
    hits.sort_by(|a, b| a.fraction.total_cmp(&b.fraction).then(a.shape.cmp(&b.shape)));
    hits
}

fn compare(world: &World, dice: &mut Dice, middle: Vec3) -> usize {
    let (all, mut hits, mut found) = (QueryFilter::new(), Vec::new(), Vec::new());
    let (mut place, by) = (pose(dice, 25.0), dice.vector::<3, Vec3>() * 12.0);
    place.position = place.position + middle;
    let kind = dice.below(100);
    let (ray, geometry) = (Ray::new(place.position, by), Model::new(dice, kind, place).geometry());

    let expected = by_fraction(world.shapes().map(|shape| shape.cast_ray(ray)));
    world.cast_ray_all(ray, all, &mut hits).unwrap();
    assert_eq!(hits, expected);
    assert_eq!(world.cast_ray(ray, all).unwrap(), expected.first().copied());
    assert_eq!(world.cast_ray_any(ray, all).unwrap(), !expected.is_empty());

    let expected = by_fraction(world.shapes().map(|shape| shape.cast_shape(&geometry, place, by)));
    world.cast_shape_all(&geometry, place, by, all, &mut hits).unwrap();
    assert_eq!(hits, expected);
    assert_eq!(world.cast_shape(&geometry, place, by, all).unwrap(), expected.first().copied());

    let (half, at) = (Vec3::new(5.0, 2.0, 3.0), Pose { rotation: Rotation::IDENTITY, ..place });
    let region = Geometry::cuboid(half.x, half.y, half.z).unwrap();
    let near = world.shapes().filter(|shape| shape.distance(&region, at).unwrap() <= 0.0);
    let expected: Vec<_> = near.map(|shape| shape.id()).collect();
    world.overlap_box(Aabb::new(at.position - half, at.position + half), all, &mut found).unwrap();
    assert_eq!(found, expected);

    let distances = world.shapes().map(|shape| (shape.closest_point(at.position).unwrap() - at.position).length());
    let nearest = world.closest_point(at.position, f32::MAX, all).unwrap().unwrap();
    world.overlap_point(at.position, all, &mut found).unwrap();
    assert_eq!(found.contains(&nearest.shape), nearest.distance <= 0.0);
    if found.is_empty() {
        assert_near(nearest.distance, distances.fold(f32::MAX, f32::min), 1e-5);
        assert_eq!(world.closest_point(at.position, 0.999 * nearest.distance, all).unwrap(), None);
    }
    hits.len() + expected.len()
}

#[test]
fn a_world_finds_what_a_test_of_every_shape_does() {
    for middle in [Vec3::ZERO, Vec3::new(3e6, 0.0, -1e6)] {
        let mut dice = Dice(8);
        let (mut world, mut found) = (crowd(&mut dice, middle), 0);
        for _ in 0..3 {
            found += (0..25).map(|_| compare(&world, &mut dice, middle)).sum::<usize>();
            run(&mut world, 5);
        }
        assert!(found > 100);
    }
}

#[test]
fn a_batch_gives_the_answers_of_single_queries_on_every_back_end() {
    let (mut dice, all, ball) = (Dice(9), QueryFilter::new(), Geometry::sphere(1.5).unwrap());
    let mut world = crowd(&mut dice, Vec3::ZERO);
    let poses: Vec<_> = (0..300).map(|_| pose(&mut dice, 25.0)).collect();
    let sweeps: Vec<_> = poses.iter().map(|&start| Sweep::new(start, dice.vector::<3, Vec3>() * 9.0)).collect();
    let rays: Vec<_> = sweeps.iter().map(|sweep| Ray::new(sweep.start.position, sweep.translation)).collect();
    let points: Vec<_> = poses.iter().map(|pose| pose.position).collect();

    let (mut hits, mut casts, mut nearest) = (vec![None; 300], vec![None; 300], vec![None; 300]);
    let (mut overlaps, mut found) = (vec![Vec::new(); 300], Vec::new());
    world.cast_rays(&rays, all, &mut hits).unwrap();
    world.cast_shapes(&ball, &sweeps, all, &mut casts).unwrap();
    world.closest_points(&points, 3.0, all, &mut nearest).unwrap();
    world.overlap_shapes(&ball, &poses, all, &mut overlaps).unwrap();
    for &backend in talux::Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        world.set_backend(backend).unwrap();
        for (index, &Sweep { start, translation }) in sweeps.iter().enumerate() {
            assert_eq!(hits[index], world.cast_ray(rays[index], all).unwrap());
            assert_eq!(casts[index], world.cast_shape(&ball, start, translation, all).unwrap());
            assert_eq!(nearest[index], world.closest_point(start.position, 3.0, all).unwrap());
            world.overlap_shape(&ball, start, all, &mut found).unwrap();
            assert_eq!(overlaps[index], found);
        }
    }
}
