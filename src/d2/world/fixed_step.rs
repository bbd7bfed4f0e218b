//! Poses between two steps.

use talux_scheduler::FloatMode;

use super::{Body, World};
use crate::base::id::BodyId;
use crate::d2::math::{Pose, Rotation};
use crate::world::fixed_step::{self, Paced};

/// Turns the time that frames take into equal steps of a [`World`], and gives poses between two steps for drawing.
///
/// ```
/// use talux::{BodyDef, FixedStep, World};
///
/// let mut world = World::new();
/// let puck = world.create_body(BodyDef::kinematic().velocity([1.0, 0.0]))?;
/// let mut clock = FixedStep::new(0.01, 4)?;
///
/// clock.add_time(0.025)?;
/// while clock.step(&mut world)? {
///     // Read the step's events here.
/// }
/// // Two steps are done. Drawing is one step behind the time that has passed.
/// assert!((clock.pose(world.body(puck)?).position.x - 0.015).abs() < 1e-6);
/// # Ok::<(), talux::Error>(())
/// ```
pub type FixedStep = fixed_step::FixedStep<World>;

impl Paced for World {
    type Pose = Pose;

    fn moved_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.moved_bodies()
    }

    fn center_pose(&self, slot: u32) -> Pose {
        self.store.bodies.center_pose(slot)
    }

    fn earlier_pose(&self, slot: u32, dt: f32) -> Pose {
        let (now, (linear, angular)) = (self.center_pose(slot), self.store.bodies.velocity(slot));
        Pose::new(now.position - linear * dt, now.rotation * Rotation::from(-angular * dt))
    }
}

impl FixedStep {
    /// Where to draw a body: that [fraction](Self::fraction) of the way through the last step.
    ///
    /// A body that was created or teleported since is drawn where it is.
    pub fn pose(&self, body: Body<'_>) -> Pose {
        FloatMode::apply(|| {
            let (bodies, share) = (&body.store.bodies, self.fraction());
            let Some([from, to]) = self.path(body.id(), bodies.center_pose(body.slot)) else { return body.pose() };
            let turn = (from.rotation.inverse() * to.rotation).angle();
            let center = Pose {
                position: from.position + (to.position - from.position) * share,
                rotation: from.rotation * Rotation::from_angle(turn * share),
            };
            Pose { position: center.to_world(-bodies.local_center(body.slot)), ..center }
        })
    }
}
