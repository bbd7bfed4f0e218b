//! One round between the entities and the engine: edits in, a step, and the results out.
//!
//! It is a single system, which Bevy never shows its own writes. So the thousands of transforms that a step writes are not
//! taken for edits by the next.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;

use super::events::EventOutput;
use super::link::{Editor, Links, Loads, Movers};
use super::physics::{Gravity, Physics};
use super::scene::Scene;
use crate::base::SubstepCount;
use crate::base::error::PhysicsError;
use crate::base::interpolation::Easing;

/// Passes on the edits, and then takes a step of `dt` seconds if that is given.
pub fn run(world: &mut World, dt: Option<f32>) {
    if let Err(error) = world.run_system_cached_with(synchronize, dt) {
        log::error!(
            "physics cannot run; it needs its `PhysicsPlugin`, and cannot be run from its own observers: {error}"
        );
    }
}

#[derive(SystemParam)]
struct Settings<'w, 's> {
    gravity: Res<'w, Gravity>,
    substeps: Res<'w, SubstepCount>,
    /// Whether the last step was refused, so that a fault which lasts is reported once.
    is_refused: Local<'s, bool>,
}

#[derive(SystemParam)]
struct Output<'w, 's> {
    commands: Commands<'w, 's>,
    errors: MessageWriter<'w, PhysicsError>,
    names: Query<'w, 's, &'static Name>,
}

type Eased<'w, 's> = Query<'w, 's, (&'static mut Transform, &'static mut Easing)>;

fn synchronize(
    In(dt): In<Option<f32>>,
    physics: ResMut<Physics>,
    mut settings: Settings,
    mut loads: Loads,
    mut ecs: ParamSet<(Scene, Movers, Eased, EventOutput)>,
    mut output: Output,
) {
    let physics = physics.into_inner();
    let commands = &mut output.commands;

    let gravity = physics.world.set_gravity(settings.gravity.0.to_array());
    if settings.gravity.is_changed() {
        physics.errors.check(None, "Gravity", gravity);
    }

    // Outside the fixed schedules, an interpolated transform is not the true one.
    ecs.p2().iter_mut().for_each(|(mut transform, mut easing)| easing.settle(&mut transform));
    let mut teleported = Vec::new();
    let mut slots = pass_on_edits(physics, &ecs.p0(), &mut teleported, commands);
    for entity in teleported {
        if let Ok((transform, mut easing)) = ecs.p2().get_mut(entity) {
            easing.jump(transform.translation);
        }
    }

    let Physics { world, links, errors, pending } = physics;
    loads.apply_impulses(&links.bodies, world, errors);

    if let Some(dt) = dt {
        let stepped = if dt == 0.0 {
            world.update_contacts()
        } else {
            loads.apply_forces(&links.bodies, world, errors);
            links.bodies.steer(world, dt, errors);
            world.step(dt, settings.substeps.0)
        };
        let was_refused = std::mem::replace(&mut *settings.is_refused, stepped.is_err());
        match stepped {
            Ok(()) => ecs.p3().publish(world, links, &mut slots, commands),
            Err(_) => {
                loads.withdraw_forces(&links.bodies, world);
                errors.check(None, "step", if was_refused { Ok(()) } else { stepped });
            }
        }
    }

    ecs.p1().follow(slots, &mut links.bodies, world, commands);
    for slot in links.bodies.riders() {
        let Some(link) = links.bodies.at(slot) else { continue };
        if link.is_steered() {
            // Its transform is the user's, so it goes after its parent in the next step.
            pending.push(link.entity);
        } else if let Some(parent) = ecs.p0().tree.parent_frame(link.entity) {
            ecs.p1().rehang(link, parent, world);
        }
    }
    errors.publish(&output.names, &mut output.errors);
}

/// Brings the engine into line with the components. Returns the slots of the bodies that it visited.
fn pass_on_edits(
    physics: &mut Physics,
    scene: &Scene,
    teleported: &mut Vec<Entity>,
    commands: &mut Commands,
) -> Vec<u32> {
    let Physics { world, links: Links { bodies, colliders, joints, collisions }, errors, pending } = physics;
    let editor = &mut Editor { world, scene, errors, edited: scene.edited(pending, bodies) };
    if bodies.place(editor, teleported) {
        editor.edited.extend(joints.waiting());
    }
    bodies.retype_early(editor);
    colliders.update(bodies, collisions, editor);
    bodies.tune(editor);
    joints.update(bodies, editor, commands);
    // Velocities follow the masses, since moving a centre of mass changes them, and sleep follows all that would wake.
    let slots = bodies.speed(editor);
    bodies.lull(editor);
    slots
}
