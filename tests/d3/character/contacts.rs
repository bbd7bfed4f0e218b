//! What a character reports.

use super::*;

#[test]
fn the_floor_each_wall_and_a_ceiling_are_listed_and_each_shape_begins_and_ends_once() {
    for (made, shapes) in [(Made::OfSolids, 4), (Made::AsOneMesh, 1)] {
        let room = [[1.0, 0.0, -9.0], [-9.0, 0.0, 1.0], [-9.0, 2.0, -9.0]].map(|corner| block(corner, [9.0; 3]));
        let mut level = Level::with(made, room);
        let sides = |level: &Level| {
            let round = |normal: Vec3| <[f32; 3]>::from(normal).map(|part| part.round() as i32);
            let mut sides: Vec<_> = level.hero().contacts().map(|it| (round(it.normal), it.surface)).collect();
            sides.sort_by_key(|side| side.0);
            sides
        };
        let mut events = level.walk([2.0, 0.0, 2.0], 40);
        assert_eq!(
            sides(&level),
            [([-1, 0, 0], Surface::Wall), ([0, 0, -1], Surface::Wall), ([0, 1, 0], Surface::Ground)]
        );
        level.steer().jump(30.0).unwrap();
        events.extend(level.run(1));
        assert_eq!(
            sides(&level),
            [([-1, 0, 0], Surface::Wall), ([0, -1, 0], Surface::Ceiling), ([0, 0, -1], Surface::Wall)]
        );
        level.teleport([-50.0, 20.0, 0.0]);
        events.extend(level.run(1));
        let begins = events.iter().filter(|event| matches!(event, Event::ContactBegin(..))).count();
        assert_eq!((begins, events.len()), (shapes, 2 * shapes));
    }
}

#[test]
fn its_ground_names_the_triangle_under_it() {
    let mut level = Level::new(CharacterDef::new([-0.8, 0.0, -0.8]));
    level.fixed(terrain(1, |_, _| 0.0));
    let mut triangles = Vec::new();
    level.steer().walk([1.0, 0.0, 0.0]).unwrap();
    level.watch(105, |level| triangles.push(level.hero().ground().unwrap().triangle.unwrap()));
    triangles.dedup();
    assert_eq!(triangles, [0, 1, 4, 5]);
}

#[test]
fn a_dash_passes_every_coin_once() {
    let mut level = Level::flat();
    let coin = |index: u16| Geometry::sphere(0.1).unwrap().translated([2.0 + f32::from(index), 1.0, 0.0]).unwrap();
    let coins: Vec<_> = (0..40).map(|index| level.fixed(ShapeDef::new(coin(index)).sensor(true))).collect();
    level.steer().set_velocity([90.0, 0.0, 0.0]).unwrap();
    let (events, shape) = (level.walk([90.0, 0.0, 0.0], 40), level.hero().shape());
    for coin in coins {
        let [begin, end] = [Event::SensorBegin(coin, shape), Event::SensorEnd(coin, shape)];
        assert_eq!(events.iter().filter(|&&event| event == begin || event == end).collect::<Vec<_>>(), [&begin, &end]);
    }
}
