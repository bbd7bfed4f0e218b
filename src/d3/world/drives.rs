//! Pushing many bodies, and driving many joints, in one call.

use talux_scheduler::FloatMode;

use super::bodies_edit::{Applied, BodyEdit};
use super::edit::Edit;
use super::joints_edit::JointEdit;
use super::{Joint, World};
use crate::base::error::{Error, Result};
use crate::base::id::{BodyId, JointId};
use crate::d3::def::JointChange;
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::def::Motor;
use crate::saving::Saveable;
use crate::world::bulk::check_lengths;
use crate::world::drives::bulk_drives;

impl World {
    bulk_drives!(Vec3, Vec3);
}

fn check_push(_: &Store, edit: &BodyEdit) -> Result<()> {
    match edit {
        BodyEdit::Force(applied) => applied.check(Applied::FORCE),
        BodyEdit::Impulse(applied) => applied.check(Applied::IMPULSE),
        _ => Ok(()),
    }
}

fn check_drive(store: &Store, joint: u32, change: JointChange) -> Result<()> {
    let data = store.joints.data(joint);
    change.applied_to(data, store.bodies.pose(data.joint.bodies[0])).map(drop)
}
