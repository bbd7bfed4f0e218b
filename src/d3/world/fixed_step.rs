//! Poses between two steps.

use talux_scheduler::FloatMode;

use super::{Body, World};
use crate::base::id::BodyId;
use crate::d3::math::{Pose, Rotation, Vec3};
use crate::world::fixed_step::{self, Paced};

/// Turns the time that frames take into equal steps of a [`World`], and gives poses between two steps for drawing.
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
        Pose::new(now.position - linear * dt, turned(now.rotation, angular * -dt))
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
            let turn = (to.rotation * from.rotation.inverse()).to_scaled_axis();
            let center = Pose {
                position: from.position + (to.position - from.position) * share,
                rotation: turned(from.rotation, turn * share),
            };
            Pose { position: center.to_world(-bodies.local_center(body.slot)), ..center }
        })
    }
}

/// A rotation, and then a turn about an axis of the world that is as long as its angle.
fn turned(rotation: Rotation, turn: Vec3) -> Rotation {
    if turn.length() > 0.0 { Rotation::from_axis_angle(turn, turn.length()) * rotation } else { rotation }
}
