//! A ball falls through a coin and bounces on a floor, in an app with no window.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_talux::d2::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

fn main() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, PhysicsPlugin::default()))
        // One step in each frame, however fast the frames come.
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, report_hits.after(PhysicsSystems));
    (0..200).for_each(|_| app.update());
}

fn spawn(mut commands: Commands) {
    commands.spawn((Collider::rectangle(20.0, 1.0), HitEventsEnabled));
    commands.spawn((
        RigidBody::Dynamic,
        Collider::circle(0.5),
        Restitution::new(0.5),
        Transform::from_xyz(0.0, 6.0, 0.0),
    ));
    let coin = (Collider::circle(0.2), Sensor, CollisionEventsEnabled, Transform::from_xyz(0.0, 3.0, 0.0));
    commands.spawn(coin).observe(|start: On<CollisionStart>, mut commands: Commands| {
        println!("The ball takes the coin.");
        commands.entity(start.collider1).despawn();
    });
}

fn report_hits(mut hits: MessageReader<CollisionHit>) {
    for hit in hits.read() {
        println!("The ball hits the floor at {:.1} m/s.", hit.speed);
    }
}
