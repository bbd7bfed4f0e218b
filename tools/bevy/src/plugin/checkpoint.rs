//! Stepping by hand, and going back.

use std::time::Duration;

use bevy_ecs::prelude::*;
use talux::{Error, Result};

use super::link::{Links, Movers};
use super::prelude::*;
use super::{engine, sync};
use crate::base::interpolation::Easing;
use crate::base::prelude::*;

const NO_PLUGIN: Error = Error::Invalid("the app has no `PhysicsPlugin` of this dimension");

/// The whole state of the simulation, to [go back to](PhysicsWorldExt::restore_physics). It belongs to the Bevy world that it
/// was taken from.
pub struct PhysicsCheckpoint {
    world: engine::Checkpoint,
    links: Links,
}

impl PhysicsCheckpoint {
    /// How many steps had been taken.
    pub fn steps(&self) -> u64 {
        self.world.steps()
    }
}

/// What an exclusive system or a command can do with physics, as methods of Bevy's `World`.
pub trait PhysicsWorldExt {
    /// Takes a step now, as the plugin's own system does. One of no time moves nothing, and only brings queries, contacts and
    /// events up to date.
    fn step_physics(&mut self, dt: Duration);

    /// Saves the simulation, with all edits so far.
    fn checkpoint_physics(&mut self) -> Result<PhysicsCheckpoint>;

    /// Goes back to a checkpoint. The same edits and steps then give the same bits and the same events again.
    ///
    /// It rewinds the `Transform`s of bodies, their velocities, [`Sleeping`], [`ExternalImpulse`], [`JointBroken`] and
    /// [`CollidingEntities`]. Which entities exist, and what their other components hold, is yours to rewind: the next step
    /// takes whatever still differs from the checkpoint as an edit.
    fn restore_physics(&mut self, checkpoint: &PhysicsCheckpoint) -> Result<()>;
}

impl PhysicsWorldExt for World {
    fn step_physics(&mut self, dt: Duration) {
        sync::run(self, Some(dt.as_secs_f32()));
    }

    fn checkpoint_physics(&mut self) -> Result<PhysicsCheckpoint> {
        sync::run(self, None);
        let physics = self.get_resource::<Physics>().ok_or(NO_PLUGIN)?;
        Ok(PhysicsCheckpoint { world: physics.world.checkpoint()?, links: physics.links.clone() })
    }

    fn restore_physics(&mut self, checkpoint: &PhysicsCheckpoint) -> Result<()> {
        self.run_system_cached_with(restore, checkpoint).unwrap_or(Err(NO_PLUGIN))
    }
}

fn restore(
    InRef(checkpoint): InRef<PhysicsCheckpoint>,
    physics: ResMut<Physics>,
    (mut movers, mut easings): (Movers, Query<&mut Easing>),
    (mut impulses, mut sets): (Query<&mut ExternalImpulse>, Query<&mut CollidingEntities>),
    (sleepers, broken): (Query<(), With<Sleeping>>, Query<(), With<JointBroken>>),
    mut commands: Commands,
) -> Result<()> {
    let Physics { world, links, pending, .. } = physics.into_inner();
    let present: Vec<_> = links.entities(world).collect();
    world.restore(&checkpoint.world)?;
    checkpoint.links.collisions.refill(&links.collisions, &mut sets);
    links.clone_from(&checkpoint.links);
    // Any entity of either time may differ from the other. Those that are only pending were made last.
    *pending = links.entities(world).chain(present).chain(pending.drain(..)).collect();

    for link in links.bodies.iter() {
        movers.rewind(link, &mut easings);
        if let Ok(mut impulse) = impulses.get_mut(link.entity) {
            impulse.set_if_neq(ExternalImpulse::default());
        }
        if sleepers.contains(link.entity) != link.is_sleeping {
            link.mark_sleep(&mut commands);
        }
    }
    for joint in links.joints.entities().filter(|&joint| broken.contains(joint)) {
        commands.entity(joint).try_remove::<JointBroken>();
    }
    Ok(())
}
