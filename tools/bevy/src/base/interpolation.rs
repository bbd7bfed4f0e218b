//! Shows a transform between its last two fixed steps, and gives it its true value back before the next.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_reflect::Reflect;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

/// Makes an entity's `Transform` move smoothly at any frame rate, at the price of being up to one step behind.
///
/// Systems in the fixed schedules see the true transform. What you write to it outside them is shown at once.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component)]
#[require(Easing)]
pub struct TransformInterpolation;

#[derive(Clone, Copy, PartialEq)]
struct Place {
    translation: Vec3,
    rotation: Quat,
}

impl Place {
    fn of(transform: &Transform) -> Self {
        Self { translation: transform.translation, rotation: transform.rotation }
    }

    /// Takes each part from `unedited` where this is still as it was `before`. The parts are kept apart so that a system
    /// that only aims a body, or only wraps its x, does not drag it back to where it was shown.
    fn or_else(self, before: Self, unedited: Self) -> Self {
        let is_same = self.translation.cmpeq(before.translation);
        Self {
            translation: Vec3::select(is_same, unedited.translation, self.translation),
            rotation: if self.rotation == before.rotation { unedited.rotation } else { self.rotation },
        }
    }

    fn write(self, transform: &mut Mut<Transform>) {
        transform.set_if_neq(Transform { translation: self.translation, rotation: self.rotation, ..**transform });
    }
}

#[derive(Component, Clone, Default)]
pub struct Easing {
    /// The true places before and after the last fixed step.
    span: Option<[Place; 2]>,
    /// The place between them that is in the `Transform` now, if any.
    shown: Option<Place>,
}

impl Easing {
    /// Puts the true place back into the transform, but for what has been edited.
    pub fn settle(&mut self, transform: &mut Mut<Transform>) {
        if let (Some(shown), Some([_, end])) = (self.shown.take(), self.span) {
            Place::of(transform).or_else(shown, end).write(transform);
        }
    }

    /// Shows no motion until the next step, as after a jump.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Starts this step's motion from a place to which the entity has been teleported.
    pub fn jump(&mut self, translation: Vec3) {
        if let Some([start, _]) = &mut self.span {
            start.translation = translation;
        }
    }
}

/// The systems that write the transforms which a frame shows.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EasingSystems;

pub struct InterpolationPlugin;

impl Plugin for InterpolationPlugin {
    fn build(&self, app: &mut App) {
        let show = show.in_set(EasingSystems).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
        app.add_systems(FixedFirst, begin_span).add_systems(FixedLast, end_span).add_systems(RunFixedMainLoop, show);
    }
}

fn begin_span(mut eased: Query<(&mut Transform, &mut Easing)>) {
    for (mut transform, mut easing) in &mut eased {
        easing.settle(&mut transform);
        easing.span = Some([Place::of(&transform); 2]);
    }
}

fn end_span(mut eased: Query<(&Transform, &mut Easing)>) {
    for (transform, mut easing) in &mut eased {
        if let Some([_, end]) = &mut easing.span {
            *end = Place::of(transform);
        }
    }
}

fn show(time: If<Res<Time<Fixed>>>, mut eased: Query<(&mut Transform, &mut Easing), With<TransformInterpolation>>) {
    let share = time.overstep_fraction().min(1.0);
    for (mut transform, mut easing) in &mut eased {
        easing.settle(&mut transform);
        let Some([start, end]) = easing.span else { continue };
        let truth = Place::of(&transform);
        let start = truth.or_else(end, start);
        easing.span = Some([start, truth]);
        if start != truth {
            let shown = Place {
                translation: start.translation + (truth.translation - start.translation) * share,
                // A step turns a body so little that a straight path between quaternions is as good as an arc.
                rotation: start.rotation.lerp(truth.rotation, share),
            };
            if shown.translation.is_finite() && shown.rotation.is_finite() {
                shown.write(&mut transform);
                easing.shown = Some(shown);
            }
        }
    }
}
