//! Sensors, slow and fast.

use talux::{BodyDef, BodyId, Event, ShapeDef, ShapeId, World};

use crate::common::*;

/// For each sensor event in the next `steps`: its step, whether it is a begin, and the two shapes.
fn watch(world: &mut World, steps: usize) -> Vec<(usize, bool, [ShapeId; 2])> {
    let mut seen = Vec::new();
    for step in 0..steps {
        run(world, 1);
        seen.extend(world.events().filter_map(|event| match event {
            Event::SensorBegin(sensor, visitor) => Some((step, true, [sensor, visitor])),
            Event::SensorEnd(sensor, visitor) => Some((step, false, [sensor, visitor])),
            _ => None,
        }));
    }
    seen
}

fn shape_of(world: &World, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shapes().next().unwrap()
}

#[test]
fn a_sensor_reports_an_overlap_and_pushes_nothing() {
    let mut world = weightless();
    let zone = add(&mut world, BodyDef::fixed(), ShapeDef::new(rectangle(0.5, 0.5)).sensor(true));
    let ball = add(&mut world, moving([-2.05, 0.0], [6.0, 0.0]), circle(0.5));
    let shapes = [zone, ball].map(|body| shape_of(&world, body));
    // It overlaps from x = −1 to 1, at 0.1 m a step.
    assert_eq!(watch(&mut world, 60), [(11, true, shapes), (31, false, shapes)]);
    near!(state(&world, ball)[0], 3.95, 1e-4);
}

#[test]
fn a_crossing_has_one_begin_and_one_end_at_any_speed() {
    let targets = [
        (BodyDef::fixed(), false),
        (BodyDef::fixed(), true),
        (BodyDef::dynamic(), true),
        (BodyDef::kinematic().velocity([-9.0, 0.0]), true),
    ];
    for (target, bullet) in targets {
        for mover_senses in [false, true] {
            for (speed, start) in
                [20.0, 200.0, 900.0].into_iter().flat_map(|speed| (0..12).map(move |start| (speed, start)))
            {
                let mut world = weightless();
                let wall = add(&mut world, target, ShapeDef::new(rectangle(0.5, 2.0)).sensor(!mover_senses));
                let def = moving([-1.0 - 0.29 * f64::from(start), 0.0], [speed, 0.0]).bullet(bullet);
                let mover = add(&mut world, def, ShapeDef::new(circle(0.05)).sensor(mover_senses));
                let shapes =
                    if mover_senses { [mover, wall] } else { [wall, mover] }.map(|body| shape_of(&world, body));
                let seen: Vec<_> =
                    watch(&mut world, 20).into_iter().map(|(_, begins, shapes)| (begins, shapes)).collect();
                assert_eq!(seen, [(true, shapes), (false, shapes)], "{speed} m/s from start {start}, {target:?}");
                near!(state(&world, mover)[2], speed, 0.0);
            }
        }
    }
}

#[test]
fn a_sensor_behind_a_wall_is_not_reached() {
    let mut world = weightless();
    let [before, _behind] =
        [-1.0, 1.0].map(|x| add(&mut world, fixed_at(x, 0.0), ShapeDef::new(rectangle(0.1, 1.0)).sensor(true)));
    add(&mut world, BodyDef::fixed(), rectangle(0.05, 1.0));
    let ball = add(&mut world, moving([-2.0, 0.0], [300.0, 0.0]), circle(0.05));
    let shapes = [before, ball].map(|body| shape_of(&world, body));
    assert_eq!(watch(&mut world, 5), [(0, true, shapes), (0, false, shapes)]);
}
