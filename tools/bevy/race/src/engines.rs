//! Sets each engine up alike: the same gravity, friction and time step, four substeps, and no sleep.

use bevy::prelude::*;
use clap::ValueEnum;

use crate::scenes::{Form, Thing};

pub const STEPS_PER_SECOND: f64 = 60.0;
/// The default of Talux and of Rapier, which calls them solver iterations. Avian's own is 6, and slower.
const SUBSTEPS: u32 = 4;
const FRICTION: f32 = 0.5;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Engine {
    Talux,
    Avian,
    Rapier,
}

/// Marks the bodies whose heights show that the engines have simulated the same thing.
#[derive(Component)]
pub struct Dynamic;

fn spawn<B: Bundle>(app: &mut App, things: &[Thing], bundle: impl Fn(&Thing) -> B) {
    for thing in things {
        let mut entity = app.world_mut().spawn((Transform::from_translation(thing.center), bundle(thing)));
        if thing.is_dynamic {
            entity.insert(Dynamic);
        }
    }
}

/// Defines `install` for one dimension, given each engine's module and the axes of a size.
macro_rules! dimension {
    ($name:ident, $talux:path, $avian:ident, $rapier:ident, $ball:ident, $block:ident($($axis:ident),+)) => {
        pub fn $name(engine: Engine, app: &mut App, things: &[Thing], threads: usize) {
            match engine {
                Engine::Talux => {
                    use $talux as talux;
                    app.add_plugins(talux::PhysicsPlugin::default()).insert_resource(talux::SubstepCount(SUBSTEPS));
                    spawn(app, things, |thing| {
                        let kind = if thing.is_dynamic { talux::RigidBody::Dynamic } else { talux::RigidBody::Static };
                        let collider = match thing.form {
                            Form::Ball { radius } => talux::Collider::$ball(radius),
                            Form::Block { size } => talux::Collider::$block($(size.$axis),+),
                        };
                        (kind, collider, talux::Friction::new(FRICTION), talux::SleepingDisabled)
                    });
                }
                Engine::Avian => {
                    use $avian::prelude::*;
                    // The scenes interpolate nothing.
                    app.add_plugins(PhysicsPlugins::default().build().disable::<PhysicsInterpolationPlugin>());
                    app.insert_resource(SubstepCount(SUBSTEPS));
                    spawn(app, things, |thing| {
                        let kind = if thing.is_dynamic { RigidBody::Dynamic } else { RigidBody::Static };
                        let collider = match thing.form {
                            Form::Ball { radius } => Collider::$ball(radius),
                            Form::Block { size } => Collider::$block($(size.$axis),+),
                        };
                        (kind, collider, Friction::new(FRICTION), SleepingDisabled)
                    });
                }
                Engine::Rapier => {
                    use $rapier::prelude::*;
                    app.insert_resource(TimestepMode::Fixed { dt: STEPS_PER_SECOND.recip() as f32, substeps: 1 });
                    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule());
                    app.add_systems(Startup, move |mut configuration: Single<&mut RapierConfiguration>| {
                        configuration.num_threads = Some(threads);
                    });
                    spawn(app, things, |thing| {
                        let kind = if thing.is_dynamic { RigidBody::Dynamic } else { RigidBody::Fixed };
                        let collider = match thing.form {
                            Form::Ball { radius } => Collider::ball(radius),
                            Form::Block { size } => Collider::cuboid($(size.$axis / 2.0),+),
                        };
                        (kind, collider, Friction::new(FRICTION), Sleeping::disabled())
                    });
                }
            }
        }
    };
}

dimension!(install_2d, bevy_talux::d2, avian2d, bevy_rapier2d, circle, rectangle(x, y));
dimension!(install_3d, bevy_talux::d3, avian3d, bevy_rapier3d, sphere, cuboid(x, y, z));
