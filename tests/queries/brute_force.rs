//! Every query gives what testing each shape in turn gives.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use talux::{
    Aabb, BodyDef, BodyId, BodyType, CastHit, Filter, Geometry, Pose, Position, QueryFilter, Ray, Result, Shape,
    ShapeDef, ShapeId, Vec2, World,
};

/// A world, and the random numbers that build, change and question it.
struct Field {
    world: World,
    bodies: Vec<BodyId>,
    middle: Position,
    half_width: f32,
    random: TestRng,
}

/// A filter, and what it is meant to let through.
struct Wanted {
    mask: u64,
    /// Sensors, solids, and static, kinematic and dynamic bodies.
    kinds: [bool; 5],
    initial_overlaps: bool,
    exclude: BodyId,
}

impl Wanted {
    fn filter(&self) -> QueryFilter {
        let [sensors, solids, fixed, kinematic, dynamic] = self.kinds;
        let filter = QueryFilter::new().mask(self.mask).exclude(self.exclude).initial_overlaps(self.initial_overlaps);
        filter.sensors(sensors).solids(solids).fixed(fixed).kinematic(kinematic).dynamic(dynamic)
    }

    fn shapes<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Shape<'a>> {
        world.shapes().filter(|shape| {
            let kind = match world.body(shape.body()).unwrap().body_type() {
                BodyType::Static => 2,
                BodyType::Kinematic => 3,
                BodyType::Dynamic => 4,
            };
            let kept = shape.body() != self.exclude && shape.filter().category & self.mask != 0;
            kept && self.kinds[kind] && self.kinds[usize::from(!shape.is_sensor())]
        })
    }

    fn hits(&self, world: &World, cast: impl Fn(Shape<'_>) -> Result<Option<CastHit>>) -> Vec<CastHit> {
        let hits = self.shapes(world).filter_map(|shape| cast(shape).unwrap());
        let mut hits: Vec<_> = hits.filter(|hit| self.initial_overlaps || !hit.started_inside).collect();
        hits.sort_by(|a, b| a.fraction.total_cmp(&b.fraction).then(a.shape.cmp(&b.shape)));
        hits
    }

    fn ids(&self, world: &World, test: impl Fn(&Shape<'_>) -> bool) -> Vec<ShapeId> {
        let mut ids: Vec<_> = self.shapes(world).filter(test).map(|shape| shape.id()).collect();
        ids.sort();
        ids
    }
}

impl Field {
    fn new(seed: u8, bodies: usize, middle: [f64; 2], workers: usize) -> Self {
        let mut world = World::new();
        world.set_gravity([0.0, 0.0]).unwrap();
        world.set_workers(workers).unwrap();
        let (random, half_width) =
            (TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]), 1.5 * (bodies as f32).sqrt());
        let mut field = Self { world, bodies: Vec::new(), middle: middle.into(), half_width, random };
        (0..bodies).for_each(|_| field.add_body());
        field
    }

    /// Often along an axis or null, which slab tests find hardest.
    fn vector(&mut self, size: f32) -> Vec2 {
        let mut part = || if self.random.random_ratio(1, 8) { 0.0 } else { self.random.random_range(-size..size) };
        Vec2::new(part(), part())
    }

    fn pose(&mut self) -> Pose {
        let angle = if self.random.random() { 0.0 } else { self.random.random_range(-3.0..3.0) };
        Pose::new(self.middle + self.vector(self.half_width), angle)
    }

    fn ray(&mut self) -> Ray {
        let length = [1.0, self.half_width, 1e7][self.random.random_range(0..3)];
        Ray::new(self.pose().position, self.vector(length))
    }

    fn geometry(&mut self) -> Geometry {
        loop {
            let size = if self.random.random_ratio(1, 50) { 8.0 } else { self.random.random_range(0.1..1.0) };
            let geometry = match self.random.random_range(0..5) {
                0 => Geometry::circle(size),
                1 => Geometry::rectangle(size, 0.5),
                2 => Geometry::segment(self.vector(size), self.vector(size)),
                3 => Geometry::capsule(self.vector(size), self.vector(size), 0.2),
                _ => Geometry::polygon([(); 6].map(|()| self.vector(size))),
            };
            if let Ok(geometry) = geometry {
                return geometry;
            }
        }
    }

    fn add_body(&mut self) {
        let def = match self.random.random_range(0..6) {
            0 => BodyDef::fixed(),
            1 => BodyDef::kinematic().velocity(self.vector(1.0)),
            2 => BodyDef::dynamic().asleep(true),
            _ => BodyDef::dynamic().velocity(self.vector(5.0)).angular_velocity(2.0),
        };
        let pose = self.pose();
        let body = self.world.create_body(def.position(pose.position).rotation(pose.rotation)).unwrap();
        for _ in 0..self.random.random_range(1..3) {
            let filter = Filter::default().category(1 << self.random.random_range(0..3));
            let def = ShapeDef::new(self.geometry()).filter(filter).sensor(self.random.random_ratio(1, 6));
            self.world.create_shape(body, def).unwrap();
        }
        self.bodies.push(body);
    }

    fn replace_bodies(&mut self, count: usize) {
        for _ in 0..count {
            let body = self.bodies.swap_remove(self.random.random_range(0..self.bodies.len()));
            self.world.destroy_body(body).unwrap();
            self.add_body();
        }
    }

    fn check_one_of_each(&mut self) -> Result<usize> {
        let wanted = Wanted {
            mask: [u64::MAX, 3, 6][self.random.random_range(0..3)],
            kinds: [(); 5].map(|()| self.random.random_ratio(5, 6)),
            initial_overlaps: self.random.random(),
            exclude: self.bodies[self.random.random_range(0..self.bodies.len())],
        };
        let (ray, geometry, pose, filter) = (self.ray(), self.geometry(), self.pose(), wanted.filter());
        let (world, mut hits, mut ids) = (&self.world, Vec::new(), Vec::new());

        world.cast_ray_all(ray, filter, &mut hits)?;
        assert_eq!(hits, wanted.hits(world, |shape| shape.cast_ray(ray)));
        assert_eq!(world.cast_ray(ray, filter)?, hits.first().copied());
        assert_eq!(world.cast_ray_any(ray, filter)?, !hits.is_empty());
        let found = hits.len();

        world.cast_shape_all(&geometry, pose, ray.translation, filter, &mut hits)?;
        assert_eq!(hits, wanted.hits(world, |shape| shape.cast_shape(&geometry, pose, ray.translation)));
        assert_eq!(world.cast_shape(&geometry, pose, ray.translation, filter)?, hits.first().copied());

        world.overlap_point(ray.origin, filter, &mut ids)?;
        assert_eq!(ids, wanted.ids(world, |shape| shape.contains(ray.origin).unwrap()));
        world.overlap_shape(&geometry, pose, filter, &mut ids)?;
        assert_eq!(ids, wanted.ids(world, |shape| shape.distance(&geometry, pose).unwrap() <= 0.0));
        let (half, rectangle) = (Vec2::new(2.0, 0.75), Geometry::rectangle(2.0, 0.75)?);
        world.overlap_box(Aabb::new(ray.origin - half, ray.origin + half), filter, &mut ids)?;
        let upright = Pose::new(ray.origin, 0.0);
        assert_eq!(ids, wanted.ids(world, |shape| shape.distance(&rectangle, upright).unwrap() <= 0.0));
        Ok(found)
    }

    fn check_through_steps_and_edits(&mut self, rounds: usize) -> Result<()> {
        let mut found = 0;
        for round in 0..rounds {
            for _ in 0..20 {
                found += self.check_one_of_each()?;
            }
            if round % 2 == 0 {
                (0..=round).try_for_each(|_| self.world.step(1.0 / 60.0, 2))?;
            } else {
                self.replace_bodies(10);
            }
        }
        assert!(found > rounds, "the rays must hit something for this to show anything");
        Ok(())
    }
}

#[test]
fn queries_match_brute_force_after_steps_and_straight_after_edits() -> Result<()> {
    (0..6).try_for_each(|seed| {
        Field::new(seed, 20 + 60 * usize::from(seed), [0.0; 2], 1).check_through_steps_and_edits(8)
    })
}

#[test]
fn queries_match_brute_force_far_from_the_origin() -> Result<()> {
    Field::new(7, 200, [3e7, -9e8], 1).check_through_steps_and_edits(6)
}

#[test]
fn queries_match_brute_force_when_every_level_of_the_index_is_used() -> Result<()> {
    Field::new(8, 6000, [0.0; 2], 1).check_through_steps_and_edits(3)
}

#[test]
fn batches_from_many_threads_at_once_match_single_rays() -> Result<()> {
    let mut field = Field::new(9, 300, [0.0; 2], 3);
    field.world.step(1.0 / 60.0, 4)?;
    let rays: Vec<Ray> = (0..1000).map(|_| field.ray()).collect();
    let (world, filter) = (&field.world, QueryFilter::new());
    let expected = rays.iter().map(|&ray| world.cast_ray(ray, filter)).collect::<Result<Vec<_>>>()?;
    std::thread::scope(|scope| {
        for count in [0, 1, 129, 1000, 1000] {
            let (rays, expected) = (&rays[..count], &expected[..count]);
            scope.spawn(move || {
                let mut hits = vec![None; count];
                world.cast_rays(rays, filter, &mut hits).unwrap();
                assert_eq!(hits, expected);
            });
        }
    });
    Ok(())
}

#[test]
fn queries_match_brute_force_while_a_world_is_filled_and_thinned_without_a_step() -> Result<()> {
    let (mut field, mut found) = (Field::new(10, 300, [0.0; 2], 1), 0);
    for _ in 0..60 {
        field.replace_bodies(30);
        (0..10).for_each(|_| field.add_body());
        found += field.check_one_of_each()?;
    }
    assert!(found > 0);
    field.check_through_steps_and_edits(1)
}
