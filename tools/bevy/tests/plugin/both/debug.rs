use super::*;

fn lines(game: &Game, wanted: Depicted) -> Vec<[Vec3; 2]> {
    let mut lines = Vec::new();
    physics(game).debug_lines(|it| it == wanted, |a, b, _| lines.push([a, b]));
    lines
}

#[test]
fn lines_lie_on_what_they_depict() {
    let mut game = game();
    let floor = game.spawn(floor());
    let body = game.spawn((RigidBody::Dynamic, ball(0.5), at(3.0, 0.5)));
    game.spawn((Collider::capsule(0.5, 2.0), Sensor, at(-5.0, 5.0)));
    game.spawn(Joint::rope(floor, body, 9.0).with_collide_connected(true));
    game.run(2);

    let edges = lines(&game, Depicted::Static);
    assert_eq!(edges.len(), if DIMENSIONS == 2 { 4 } else { 12 });
    assert!(edges.as_flattened().iter().all(|end| end.x.abs() == 20.0 && (end.y + 0.5).abs() == 0.5));
    let (rim, sensor) = (lines(&game, Depicted::Awake), lines(&game, Depicted::Sensor));
    assert!(rim.len() >= 32 && sensor.len() >= 32);
    rim.iter().for_each(|[_, end]| near(end.distance(game.at(body)), 0.5, 1e-4));
    sensor.iter().for_each(|[_, end]| near(end.distance(Vec3::new(-5.0, end.y.clamp(4.0, 6.0), 0.0)), 0.5, 1e-4));
    assert!(lines(&game, Depicted::Joint).contains(&[game.at(floor), game.at(body)]));
    let [[from, to]] = lines(&game, Depicted::Contact)[..] else { panic!("one contact") };
    assert!(from.abs_diff_eq(Vec3::X * 3.0, 0.01) && (to - from).normalize().y.abs() > 0.99);
}

#[cfg(feature = "gizmos")]
#[test]
fn the_gizmo_group_gets_the_lines_that_have_a_colour() {
    use bevy_asset::{AssetApp, AssetPlugin, Assets};
    use bevy_gizmos::prelude::*;

    let gizmos = |app: &mut bevy_app::App| _ = app.init_asset::<GizmoAsset>();
    let mut game = Game::with((AssetPlugin::default(), gizmos, PhysicsPlugin::default(), PhysicsDebugPlugin));
    game.spawn(floor());
    let drawn = |game: &mut Game| {
        game.run(2);
        let assets = game.world().resource::<Assets<GizmoAsset>>();
        assets.iter().map(|(_, asset)| asset.buffer().list_positions.len() / 2).sum::<usize>()
    };
    assert_eq!(drawn(&mut game), if DIMENSIONS == 2 { 4 } else { 12 });
    game.world().resource_mut::<GizmoConfigStore>().config_mut::<PhysicsGizmos>().1.static_color = None;
    assert_eq!(drawn(&mut game), 0);
}
