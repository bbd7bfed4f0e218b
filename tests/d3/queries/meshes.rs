//! Queries of meshes, against a test of every triangle.

use talux::d3::*;

use super::oracle::{Model, pose};
use crate::dice::Dice;
use crate::rig::*;

fn world_of(geometry: Geometry) -> World {
    let mut world = World::new();
    world.create_shape(world.ground(), geometry).unwrap();
    world
}

fn mesh_of(triangles: &[[Vec3; 3]]) -> Geometry {
    let corners = (0..triangles.len() as u32).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]);
    Geometry::mesh(triangles.as_flattened().iter().copied(), corners).unwrap()
}

/// By Cramer's rule, from the front only.
fn crossing([a, b, c]: [Vec3; 3], from: Vec3, by: Vec3) -> Option<f32> {
    let volume = |x: Vec3, y: Vec3, z: Vec3| x.dot(y.cross(z));
    let (whole, to) = (volume(-by, b - a, c - a), from - a);
    let [t, u, v] = [volume(to, b - a, c - a), volume(-by, to, c - a), volume(-by, b - a, to)].map(|part| part / whole);
    (whole > 0.0 && (0.0..=1.0).contains(&t) && u >= 0.0 && v >= 0.0 && u + v <= 1.0).then_some(t)
}

#[test]
fn a_ray_finds_the_first_triangle_that_faces_it() {
    let (mut dice, mut hits) = (Dice(5), 0);
    let mut triangle = |_| {
        let middle = dice.vector::<3, Vec3>() * 2.0;
        [Vec3::X, Vec3::Y, Vec3::ZERO].map(|corner| middle + corner * 0.1 + dice.vector::<3, Vec3>() * 0.2)
    };
    let soup: Vec<_> = (0..600).map(&mut triangle).collect();
    let (mut world, place) = (World::new(), pose(&mut dice, 9.0));
    add(&mut world, BodyDef::fixed().position(place.position).rotation(place.rotation), mesh_of(&soup));
    for _ in 0..500 {
        let (from, by) = (dice.vector::<3, Vec3>() * 2.0, dice.vector::<3, Vec3>() * 4.0);
        let crossings =
            soup.iter().zip(0..).filter_map(|(&triangle, index)| Some((crossing(triangle, from, by)?, index)));
        let first = crossings.min_by(|a, b| a.0.total_cmp(&b.0));
        let hit = world.cast_ray(Ray::new(place.to_world(from), place.rotation * by), QueryFilter::new()).unwrap();
        assert_eq!(hit.and_then(|hit| hit.triangle), first.map(|(_, index)| index));
        if let (Some(hit), Some((fraction, index))) = (hit, first) {
            let [a, b, c] = soup[index as usize];
            assert_near(hit.fraction, fraction, 1e-4);
            assert_close(hit.normal, place.rotation * (b - a).cross(c - a).normalized().unwrap(), 1e-3);
            hits += 1;
        }
    }
    assert!(hits > 50);
}

#[test]
fn no_ray_slips_through_an_edge_or_a_corner() {
    let (world, mut dice) = (world_of(terrain(8, |x, z| 0.125 * (x * z % 3.0))), Dice(6));
    for round in 0..3000 {
        let [x, z] = [(); 2].map(|()| 0.5 * dice.below(33) as f64 - 8.0);
        let is_on_rim = x.abs().max(z.abs()) == 8.0;
        let slant = if is_on_rim || round % 2 == 0 { Vec3::ZERO } else { dice.vector() };
        let (under, way) = (Ray::new([x, 9.0, z], [0.0, -18.0, 0.0]), slant - Vec3::Y * 100.0);
        let target = world.cast_ray(under, QueryFilter::new()).unwrap().unwrap().point;
        assert!(world.cast_ray_any(Ray::new(target - way, way * 2.0), QueryFilter::new()).unwrap());
        assert!(!world.cast_ray_any(Ray::new(target + way, way * -2.0), QueryFilter::new()).unwrap());
    }
}

#[test]
fn from_outside_a_hull_and_a_mesh_of_its_surface_give_the_same_answers() {
    let (mut dice, all, mut hits) = (Dice(7), QueryFilter::new(), 0);
    for _ in 0..10 {
        let hull = Geometry::hull((0..60).map(|_| dice.vector::<3, Vec3>() * 0.5).collect::<Vec<_>>()).unwrap();
        let surface: Vec<_> = hull.triangles().map(|corners| corners.map(|corner| corner + hull.center())).collect();
        let worlds = [world_of(hull), world_of(mesh_of(&surface))];
        for kind in 0..100 {
            let place = pose(&mut dice, 6.0);
            let (geometry, by) =
                (Model::new(&mut dice, kind, place).geometry(), pose(&mut dice, 3.0).position - place.position);
            let [solid, hollow] = worlds.each_ref().map(|world| {
                let fraction = |hit: Result<Option<CastHit>>| hit.unwrap().map_or(2.0, |hit| hit.fraction);
                [
                    world.shapes().next().unwrap().distance(&geometry, place).unwrap(),
                    world.closest_point(place.position, 20.0, all).unwrap().unwrap().distance,
                    fraction(world.cast_ray(Ray::new(place.position, by), all)),
                    fraction(world.cast_shape(&geometry, place, by, all)),
                ]
            });
            if solid[0] > 0.0 {
                solid.into_iter().zip(hollow).for_each(|(solid, hollow)| assert_near(hollow, solid, 2e-4));
                hits += usize::from(solid[3] < 1.0);
            }
        }
    }
    assert!(hits > 200);
}

#[test]
fn a_cast_passes_a_mesh_from_behind_and_an_overlap_does_not() {
    let (world, ball, all) = (world_of(terrain(2, |_, _| 0.0)), Geometry::sphere(0.5).unwrap(), QueryFilter::new());
    let (at, mut found) = (|y| Pose::new([0.3, y, 0.1], Rotation::IDENTITY), Vec::new());
    assert_eq!(world.cast_shape(&ball, at(-2.0), [0.0, 4.0, 0.0], all).unwrap(), None);
    let hit = world.cast_shape(&ball, at(2.5), [0.0, -4.0, 0.0], all).unwrap().unwrap();
    assert_eq!((hit.fraction, hit.normal), (0.5, Vec3::Y));
    let hit = world.cast_shape(&ball, at(0.2), [1.0, 0.0, 0.0], all).unwrap().unwrap();
    assert_eq!((hit.started_inside, hit.normal), (true, Vec3::Y));
    for (y, count) in [(-0.6, 0), (-0.4, 1), (0.5, 1), (0.6, 0)] {
        world.overlap_shape(&ball, at(y), all, &mut found).unwrap();
        assert_eq!(found.len(), count);
    }
}

#[test]
fn a_height_field_gives_the_cell_and_its_material_and_has_nothing_in_a_hole() {
    let field = Geometry::height_field([3, 3], [2.0, 2.0], [1.0; 9], [2]).unwrap();
    let materials = [0.1, 0.9].map(|friction| SurfaceMaterial::new(friction, 0.0));
    let (world, all) = (world_of(field.with_materials(materials, [0, 1, 0, 1]).unwrap()), QueryFilter::new());
    for (x, z, expected) in
        [(0.5, 0.5, Some((0, 0))), (3.5, 1.0, Some((1, 1))), (1.0, 3.0, None), (3.0, 3.5, Some((3, 1)))]
    {
        let hit = world.cast_ray(Ray::new([x, 1.5, z], -Vec3::Y), all).unwrap();
        let nearest = world.closest_point([x, 1.5, z], 0.6, all).unwrap();
        assert_eq!(hit.and_then(|hit| hit.triangle.zip(hit.material)), expected);
        assert_eq!(nearest.and_then(|nearest| nearest.triangle.zip(nearest.material)), expected);
    }
}
