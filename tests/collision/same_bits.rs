//! A world with all of these features in it runs alike everywhere.

use std::sync::Arc;

use talux::{Backend, BodyDef, Event, Pool, Rotation, ShapeDef, Vec2, World, WorldBuilder};

use crate::chains::ring;
use crate::common::*;

fn arena(builder: WorldBuilder) -> World {
    let mut world = builder.build().unwrap();
    world.create_chain(world.ground(), &ring(14.0, 90)).unwrap();
    for x in -6..6 {
        add(&mut world, fixed_at(x.into(), -8.0), ShapeDef::new(rectangle(0.5, 0.5)).conveyor_speed(1.0));
        add(&mut world, fixed_at(x.into(), 8.0), ShapeDef::new(rectangle(0.5, 0.1)).one_way([0.0, 1.0]));
    }
    add(&mut world, fixed_at(8.0, 0.0), ShapeDef::new(rectangle(0.05, 6.0)).sensor(true));
    add(&mut world, BodyDef::kinematic().position([-9.0, 0.0]).angular_velocity(20.0), rectangle(2.0, 0.05));
    let shapes = sliders(0.1);
    for i in 0..600_u16 {
        let velocity = Rotation::from_angle(i.into()) * Vec2::new(f32::from(i % 90), 0.0);
        let def = moving([0.45 * f64::from(i % 25) - 5.0, 0.45 * f64::from(i / 25) - 5.0], velocity.into());
        add(&mut world, def.bullet(i % 7 == 0), ShapeDef::new(shapes[usize::from(i % 5)]).restitution(0.3));
    }
    world
}

fn history(mut world: World) -> Vec<(u64, Vec<Event>)> {
    let tenth_of_a_second = |_| {
        run(&mut world, 6);
        (world.hash(), world.events().collect())
    };
    (0..12).map(tenth_of_a_second).collect()
}

#[test]
fn every_back_end_and_worker_count_gives_the_same_bits_and_events() {
    let expected = history(arena(World::builder().backend(Backend::Scalar)));
    assert!(expected.iter().flat_map(|(_, events)| events).any(|event| matches!(event, Event::SensorBegin(..))));
    for &backend in Backend::ALL[1..].iter().filter(|backend| backend.is_supported()) {
        assert!(history(arena(World::builder().backend(backend))) == expected, "{backend}");
    }
    for workers in [2, 3, 8] {
        let pool = Arc::new(Pool::builder().threads(workers - 1).oversubscribe(true).build().unwrap());
        assert!(history(arena(World::builder().workers(workers).executor(pool))) == expected, "{workers} workers");
    }
}
