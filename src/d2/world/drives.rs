//! Pushing many bodies, and driving many joints, in one call.

use talux_scheduler::FloatMode;

use super::bodies_edit::{Applied, BodyEdit};
use super::edit::Edit;
use super::joints_edit::JointEdit;
use super::{Joint, World};
use crate::base::error::{Error, Result};
use crate::base::id::{BodyId, JointId};
use crate::d2::joint::JointChange;
use crate::d2::math::Vec2;
use crate::d2::store::Store;
use crate::def::Motor;
use crate::saving::Saveable;
use crate::world::bulk::check_lengths;
use crate::world::drives::bulk_drives;

impl World {
    bulk_drives!(Vec2, f32);
}

fn check_push(store: &Store, edit: &BodyEdit) -> Result<()> {
    edit.check(store.settings.speed_limit())
}

fn check_drive(store: &Store, joint: u32, change: JointChange) -> Result<()> {
    let record = store.joints.records[joint as usize];
    change.applied_to(record, store.bodies.pose(record.bodies[0])).map(drop)
}
