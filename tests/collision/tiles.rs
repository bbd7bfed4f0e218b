//! Flush static shapes are one surface.

use std::f32::consts::{FRAC_PI_2, PI};

use talux::{BodyDef, BodyId, Filter, Geometry, Pose, Position, Rotation, ShapeDef, Vec2, World};

use crate::common::*;

/// A row of unit tiles whose top is the x axis of `frame`, with tile `i` centred on x = `i`.
fn lay(world: &mut World, frame: Pose, columns: impl IntoIterator<Item = i16>, tile: ShapeDef) -> Vec<BodyId> {
    let place = |i: i16| BodyDef::fixed().position(frame.to_world([i.into(), -0.5])).rotation(frame.rotation);
    columns.into_iter().map(|i| add(world, place(i), tile)).collect()
}

fn tile() -> ShapeDef {
    slick(rectangle(0.5, 0.5))
}

/// Sends a shape along the x axis of `frame` from x = 1, and checks that nothing slows it or lifts it.
fn glides(world: &mut World, frame: Pose, shape: Geometry, speed: f32, distance: f32) {
    let velocity = frame.rotation * Vec2::new(speed, 0.0);
    let def = BodyDef::dynamic().position(frame.to_world([1.0, 0.4])).rotation(frame.rotation).velocity(velocity);
    let body = add(world, def.fixed_rotation(true), slick(shape));
    let bump = worst_bump(world, body, frame.rotation * Vec2::new(0.0, 1.0), (distance / speed / DT).round() as usize);
    let end = frame.to_local(world.body(body).unwrap().position());
    near!(end.x, 1.0 + distance, 0.02, "{shape:?} at {speed} m/s in {frame:?}");
    near!(end.y, 0.4, 0.01, "{shape:?} at {speed} m/s in {frame:?}");
    near!(bump, 0.0, 0.02, "{shape:?} at {speed} m/s in {frame:?}");
    world.destroy_body(body).unwrap();
}

#[test]
fn floors_walls_ceilings_and_slopes_take_no_speed_from_any_shape() {
    for angle in [0.0, FRAC_PI_2, PI, -FRAC_PI_2, 0.4] {
        let frame = Pose::new([-3e5, 2e5], angle);
        let mut world = world_with(frame.rotation * Vec2::new(0.0, -10.0));
        lay(&mut world, frame, 0..14, tile());
        lay(&mut world, Pose { position: frame.to_world([0.0, -1.0]), ..frame }, 0..14, tile());
        for shape in sliders(0.4) {
            for speed in [2.0, 5.0, 60.0] {
                glides(&mut world, frame, shape, speed, 10.0);
            }
        }
    }
}

#[test]
fn shapes_of_one_body_are_one_surface_whatever_their_sizes() {
    let span = |left: f32, right: f32, depth: f32| {
        rectangle(0.5 * (right - left), 0.5 * depth).translated([0.5 * (left + right), -0.5 * depth]).unwrap()
    };
    // Deep and shallow, with a gap of a millimetre, overlapping, a triangle, and bare segments.
    let pieces = [
        span(0.0, 2.0, 3.0),
        span(2.0, 2.3, 0.2),
        span(2.3, 4.0, 1.0),
        span(4.001, 5.2, 1.0),
        span(5.0, 6.0, 0.5),
        Geometry::polygon([[6.0, 0.0], [7.0, 0.0], [6.2, -1.0]]).unwrap(),
        Geometry::segment([7.0, 0.0], [8.0, 0.0]).unwrap(),
        Geometry::segment([9.0, 0.0], [8.0, 0.0]).unwrap(),
        span(9.0, 13.0, 1.0),
    ];
    // A strong pull sinks the slider by millimetres, which is what makes it catch.
    let mut world = world_with([0.0, -400.0]);
    for piece in pieces {
        world.create_shape(world.ground(), slick(piece)).unwrap();
    }
    for shape in sliders(0.4) {
        let body = add(&mut world, moving([1.0, 0.4], [2.0, 0.0]).fixed_rotation(true), slick(shape));
        run(&mut world, 300);
        near!(state(&world, body)[0], 11.0, 0.03, "{shape:?}");
        world.destroy_body(body).unwrap();
    }
}

#[test]
fn capsules_laid_end_to_end_are_one_surface() {
    let mut world = World::new();
    let rail = Geometry::capsule([-0.5, 0.3], [0.5, 0.3], 0.2).unwrap();
    lay(&mut world, Pose::default(), 0..14, slick(rail));
    sliders(0.4).into_iter().for_each(|shape| glides(&mut world, Pose::default(), shape, 5.0, 10.0));
}

#[test]
fn a_ball_rolls_and_a_free_box_slides_as_on_one_slab() {
    let mut world = World::new();
    lay(&mut world, Pose::default(), 0..60, rectangle(0.5, 0.5).into());
    let ball = add(&mut world, moving([30.0, 0.3], [5.0, 0.0]).angular_velocity(-5.0 / 0.3), circle(0.3));
    let block = add(&mut world, moving([1.0, 0.4], [5.0, 0.0]), slick(rectangle(0.4, 0.4)));
    near!(worst_bump(&mut world, ball, Vec2::new(0.0, 1.0), 300), 0.0, 0.01);
    near!(state(&world, ball)[0], 55.0, 0.05);
    near!(state(&world, block)[0], 26.0, 0.02);
    near!(world.body(block).unwrap().angle(), 0.0, 0.005);
}

#[test]
fn a_box_that_lands_hard_keeps_its_sideways_speed() {
    for start in 0..20 {
        let mut world = World::new();
        lay(&mut world, Pose::default(), 0..14, tile());
        let def = moving([1.0 + 0.05 * f64::from(start), 1.0 + 0.013 * f64::from(start)], [4.0, -9.0]);
        let body = add(&mut world, def.fixed_rotation(true), slick(rectangle(0.4, 0.4)));
        run(&mut world, 60);
        near!(state(&world, body)[2], 4.0, 0.001, "from start {start}");
    }
}

#[test]
fn a_box_climbs_a_ramp_of_tiles_onto_the_floor_above() {
    let mut world = World::new();
    lay(&mut world, Pose::default(), 0..14, tile());
    lay(&mut world, Pose::new([0.0, 1.0], 0.0), 4..14, tile());
    add(&mut world, fixed_at(3.0, 0.0), slick(Geometry::polygon([[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0]]).unwrap()));
    let body = add(&mut world, moving([1.0, 0.4], [0.0, 0.0]).fixed_rotation(true), slick(rectangle(0.4, 0.4)));
    for _ in 0..360 {
        let velocity = world.body(body).unwrap().velocity();
        world.body_mut(body).unwrap().set_velocity([1.0, velocity.y]).unwrap();
        run(&mut world, 1);
    }
    let [x, y, ..] = state(&world, body);
    assert!(x > 5.0, "it is stuck at {x}");
    near!(y, 1.4, 0.01);
}

#[test]
fn a_step_and_an_inner_corner_still_stop_every_shape() {
    let dart = Geometry::polygon([[0.4, -0.4], [-0.5, 0.1], [-0.1, 0.5]]).unwrap();
    for (shape, reach) in sliders(0.4).into_iter().zip([0.4, 0.4, 0.8, 0.2, 0.4]).chain([(dart, 0.4)]) {
        let mut world = world_with([30.0, -30.0]);
        lay(&mut world, Pose::default(), 0..6, tile());
        lay(&mut world, Pose::new([0.0, 1.0], 0.0), 4..6, tile());
        let body = add(&mut world, moving([1.0, 0.4], [5.0, 0.0]).fixed_rotation(true), slick(shape));
        run(&mut world, 120);
        near!(state(&world, body)[0], 3.5 - reach, 0.01, "{shape:?}");
        near!(state(&world, body)[1], 0.4, 0.01, "{shape:?}");
    }
}

#[test]
fn a_ball_rests_in_a_shallow_valley() {
    for (slope, overlap) in [(0.002, 0.0), (0.02, 0.0), (0.02, 0.5), (0.6, 0.0), (0.6, 0.5)] {
        let mut world = World::new();
        for side in [-1.0, 1.0] {
            let slab = rectangle(1.0 + 0.5 * overlap, 0.5).translated([side * (1.0 - 0.5 * overlap), -0.5]).unwrap();
            add(&mut world, BodyDef::fixed().rotation(side * slope), slab);
        }
        let ball = add(&mut world, moving([0.0, 0.2], [0.0, 0.0]), circle(0.1));
        run(&mut world, 120);
        near!(state(&world, ball)[1], 0.1 / Rotation::from_angle(slope).cos, 0.002, "{slope} {overlap}");
    }
}

#[test]
fn seams_follow_tiles_that_come_and_go() {
    let mut world = World::new();
    let tiles = lay(&mut world, Pose::default(), 0..14, tile());
    // With its neighbours gone, a tile has a side again, which holds a box in the pit.
    tiles[4..7].iter().for_each(|&tile| world.destroy_body(tile).unwrap());
    let body = add(&mut world, moving([5.0, -0.3], [8.0, 0.0]).gravity_scale(0.0), slick(rectangle(0.4, 0.4)));
    run(&mut world, 30);
    near!(state(&world, body)[0], 6.1, 0.01);
    world.destroy_body(body).unwrap();

    lay(&mut world, Pose::default(), [6, 4], tile());
    let late = add(&mut world, fixed_at(0.0, 50.0), tile());
    world.body_mut(late).unwrap().set_position([5.0, -0.5]).unwrap();
    sliders(0.4).into_iter().for_each(|shape| glides(&mut world, Pose::default(), shape, 5.0, 10.0));
}

#[test]
fn a_tile_hides_nothing_from_a_body_that_passes_through_it() {
    for ghost in [tile().sensor(true), tile().filter(Filter::default().mask(0))] {
        let mut world = weightless();
        lay(&mut world, Pose::default(), 0..3, ghost);
        lay(&mut world, Pose::default(), 3..5, tile());
        let ball = add(&mut world, moving([0.0, -0.5], [3.0, 0.0]), circle(0.2));
        run(&mut world, 120);
        near!(state(&world, ball)[0], 2.3, 0.01);
    }
}

#[test]
fn tiles_that_are_gone_leave_no_trace() {
    let tumble = |ever_had_neighbors: bool| {
        let mut world = World::new();
        add(&mut world, fixed_at(0.0, -0.5), rectangle(0.5, 0.5));
        let away = if ever_had_neighbors { 1.0 } else { 100.0 };
        for [x, y] in [[-away, -0.5], [away, -0.5], [0.0, away - 0.5]] {
            let neighbor = add(&mut world, fixed_at(x, y), rectangle(0.5, 0.5));
            world.destroy_body(neighbor).unwrap();
        }
        add(&mut world, moving([0.2, 0.3], [0.0, 0.0]).rotation(0.05), rectangle(1.0, 0.1));
        add(&mut world, moving([-0.5, 1.0], [0.0, 0.0]), circle(0.2));
        run(&mut world, 120);
        world.hash()
    };
    assert_eq!(tumble(true), tumble(false));
}

#[test]
fn a_loaded_world_has_its_seams() {
    let mut world = World::new();
    lay(&mut world, Pose::default(), 0..14, tile());
    let ball = add(&mut world, moving([1.0, 0.4], [5.0, 0.0]), slick(circle(0.4)));
    run(&mut world, 10);
    let mut copy = World::new();
    copy.load(&world.snapshot()).unwrap();
    run(&mut world, 110);
    run(&mut copy, 110);
    assert_eq!(copy.hash(), world.hash());
    assert!((copy.body(ball).unwrap().position() - Position::new(11.0, 0.4)).length() < 0.005);
}

#[test]
fn a_sharp_tip_in_an_inner_corner_has_both_the_floor_and_the_wall() {
    for tip in [[0.001, -0.002], [0.002, -0.002], [0.004, -0.001], [0.004, -0.0002]] {
        let mut world = World::new();
        let [floor, wall, _] =
            [[-0.5, -0.5], [0.5, 0.5], [0.5, -0.5]].map(|[x, y]| add(&mut world, fixed_at(x, y), rectangle(0.5, 0.5)));
        let dart = Geometry::polygon([[0.0, 0.0], [-0.05, 0.35], [-0.2, 0.3]]).unwrap();
        let dart = add(&mut world, moving(tip, [0.0; 2]), dart);
        run(&mut world, 1);
        for tile in [floor, wall] {
            assert!(world.body(dart).unwrap().contacts().any(|it| it.bodies().contains(&tile)), "at {tip:?}");
        }
    }
}

fn is_rock(x: i32, y: i32) -> bool {
    x.abs() > 6 || y > 9 || y < (x * x * 7 + x * 3).rem_euclid(4) - 3 || (y == 2 && x % 3 == 0)
}

/// A rough cave of tiles, and small bodies that are thrown about in it from places that are `shifted` to the side.
fn cave(shifted: f64) -> (World, Vec<BodyId>) {
    let mut world = World::new();
    for (x, y) in (-8..=8).flat_map(|x| (-5..=11).map(move |y| (x, y))).filter(|&(x, y)| is_rock(x, y)) {
        add(&mut world, fixed_at(x.into(), y.into()), rectangle(0.5, 0.5));
    }
    let dart = Geometry::polygon([[0.2, 0.0], [-0.15, 0.1], [-0.15, -0.1]]).unwrap();
    let shapes: Vec<_> = sliders(0.12).into_iter().chain([dart, rectangle(0.25, 0.04)]).collect();
    let launch = |i: u8| {
        let velocity = Rotation::from_angle(i.into()) * Vec2::new(0.5 * f32::from(i), 0.0);
        let def = moving([0.6 * f64::from(i % 20) - 5.7 + shifted, 0.6 * f64::from(i / 20) + 4.0], velocity.into());
        add(&mut world, def.rotation(f32::from(i)), ShapeDef::new(shapes[usize::from(i % 7)]).rolling_resistance(0.1))
    };
    let bodies = (0..160).map(launch).collect();
    (world, bodies)
}

#[test]
fn a_heap_of_small_bodies_falls_asleep_however_it_lands() {
    for launch in 1..=14 {
        let (mut world, _) = cave(1e-3 * f64::from(launch));
        run(&mut world, 1200);
        assert_eq!(world.counters().awake_bodies, 0, "launch {launch}");
    }
}

#[test]
fn a_heap_settles_and_sleeps_in_a_rough_cave_with_nothing_in_the_rock() {
    let (mut world, bodies) = cave(0.0);
    for _ in 0..600 {
        run(&mut world, 1);
        for [x, y, ..] in bodies.iter().map(|&body| state(&world, body)) {
            assert!(!is_rock(x.round() as i32, y.round() as i32), "a body is at {x}, {y}");
        }
    }
    assert_eq!(world.counters().awake_bodies, 0);
}

#[test]
fn a_pyramid_stands_on_tiles_as_on_one_slab() {
    let top = |tiled: bool| {
        let mut world = World::new();
        if tiled {
            lay(&mut world, Pose::default(), -1..13, rectangle(0.5, 0.5).into());
        } else {
            add(&mut world, fixed_at(5.5, -0.5), rectangle(7.0, 0.5));
        }
        let places = (0..12).flat_map(|row| {
            (row..12).map(move |column| [f64::from(column) - 0.5 * f64::from(row), f64::from(row) + 0.5])
        });
        let boxes: Vec<_> = places.map(|place| add(&mut world, moving(place, [0.0; 2]), rectangle(0.5, 0.5))).collect();
        run(&mut world, 180);
        assert_eq!(world.counters().awake_bodies, 0);
        state(&world, boxes[boxes.len() - 1])
    };
    let (tiled, whole) = (top(true), top(false));
    near!(tiled[0], whole[0], 0.002);
    near!(tiled[1], whole[1], 0.002);
}
