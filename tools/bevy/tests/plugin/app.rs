//! An app that takes one step in each frame.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_talux::d2::{PhysicsError, PhysicsSystems};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

/// A 64th of a second, which is Bevy's default and exact in binary.
pub const STEP: Duration = Duration::from_micros(15_625);
pub const DT: f32 = 1.0 / 64.0;
pub const G: f32 = 9.81;

pub struct Game(pub App);

#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

impl Game {
    pub fn with<M>(plugins: impl bevy_app::Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin)).add_plugins(plugins);
        app.insert_resource(Time::<Fixed>::from_duration(STEP))
            .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        let mut game = Self(app);
        game.listen::<PhysicsError>();
        // The first frame only starts the clock.
        game.run(1);
        game
    }

    pub fn listen<M: Message + Clone>(&mut self) {
        let keep =
            |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
        self.0.insert_resource(Heard::<M>(Vec::new())).add_systems(FixedUpdate, keep.after(PhysicsSystems));
    }

    /// The messages since this was last called.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world().resource_mut::<Heard<M>>().0)
    }

    /// The entity and the name of each refusal since this was last called.
    pub fn refusals(&mut self) -> Vec<(Option<Entity>, &'static str)> {
        self.heard::<PhysicsError>().iter().map(|error| (error.entity, error.what)).collect()
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.update());
    }

    pub fn set_frame_time(&mut self, time: Duration) {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(time));
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.0.world().get(entity).unwrap()
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.0.world().get::<C>(entity).is_some()
    }

    pub fn edit<C: Component<Mutability = bevy_ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn at(&self, entity: Entity) -> bevy_math::Vec3 {
        self.get::<Transform>(entity).translation
    }
}

/// Every test fails on a refusal that it has not asked about.
impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.heard::<PhysicsError>(), []);
        }
    }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[track_caller]
pub fn near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
