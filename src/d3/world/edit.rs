//! The one path by which a world is changed between steps.
//!
//! An edit is plain data. Applying it checks everything and reserves all the memory first, so that a refused edit
//! changes nothing; then it ends contacts with their events and wakes what it disturbs. An edit that changes nothing
//! wakes nothing.

use talux_scheduler::FloatMode;

use super::World;
use super::bodies_edit::{BodyEdit, change_body};
use super::characters::{CharacterEdit, change_character};
use super::joints_edit::{JointEdit, change_joint, create_described_joint};
use super::shapes::{ShapeEdit, change_shape};
use crate::base::error::{Error, Result};
use crate::base::id::{BodyId, CharacterId, JointId, ShapeId};
use crate::d3::character::create_character;
use crate::d3::def::{BodyDef, CharacterDef, Explosion, JointDef, Settings, ShapeDef, check_position};
use crate::d3::edit::explosion::explode;
use crate::d3::edit::joints::destroy_joint;
use crate::d3::edit::lifecycle::{clear, create_body, create_shape, destroy_body, destroy_shape};
use crate::d3::store::{GROUND, Store};
use crate::edit::identities::{Leaving, note_departure};
use crate::edit::wake::wake_with_neighbors;
use crate::graph::caches::Change;

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a box would take memory from the global allocator")]
pub(crate) enum Edit {
    Settings(Settings),
    CreateBody(BodyDef),
    DestroyBody(BodyId),
    Body(BodyId, BodyEdit),
    CreateShape(BodyId, ShapeDef),
    DestroyShape(ShapeId),
    Shape(ShapeId, ShapeEdit),
    CreateJoint(JointDef),
    DestroyJoint(JointId),
    Joint(JointId, JointEdit),
    CreateCharacter(CharacterDef),
    Character(CharacterId, CharacterEdit),
    Explode(Explosion),
    /// A time step and a number of substeps.
    Stabilize(f32, u32),
    UpdateContacts,
    Clear,
}

impl World {
    /// Applies an edit, and returns the bits of the id of what it created, or zero.
    pub(super) fn apply(&mut self, edit: Edit) -> Result<u64> {
        let recorded = self.recorder.is_some().then(|| edit.clone());
        let created = self.perform(edit)?;
        if let Some((recorder, edit)) = self.recorder.as_mut().zip(recorded) {
            recorder.edit(&edit);
        }
        Ok(created)
    }

    fn perform(&mut self, edit: Edit) -> Result<u64> {
        let (_mode, store) = (FloatMode::standard(), &mut self.store);
        // An edit can end every contact and wake every sleeper.
        store.events.reserve(store.graph.contacts.len() + store.bodies.asleep)?;
        match edit {
            Edit::Settings(settings) => change_settings(store, settings)?,
            Edit::CreateBody(def) => {
                return create_body(store, &def.checked(&store.settings)?).map(|slot| store.bodies.slots.id(slot));
            }
            Edit::DestroyBody(id) => {
                let slot = find_own_body(store, id)?;
                note_departure(store, Leaving::ShapesOf(slot))?;
                destroy_body(store, slot);
            }
            Edit::Body(id, edit) => change_body(store, find_own_body(store, id)?, edit)?,
            Edit::CreateShape(body, def) => {
                def.material.check()?;
                return create_shape(store, find_body(store, body)?, def).map(|slot| store.shapes.slots.id(slot));
            }
            Edit::DestroyShape(id) => {
                let slot = find_shape(store, id)?;
                note_departure(store, Leaving::Shape(slot))?;
                destroy_shape(store, slot);
            }
            Edit::Shape(id, edit) => change_shape(store, find_shape(store, id)?, edit)?,
            Edit::CreateJoint(def) => {
                return create_described_joint(store, &def).map(|slot| store.joints.slots.id(slot));
            }
            Edit::DestroyJoint(id) => destroy_joint(store, find_joint(store, id)?),
            Edit::Joint(id, edit) => change_joint(store, find_joint(store, id)?, edit)?,
            Edit::CreateCharacter(def) => return create_character(store, &def).map(|slot| store.shapes.slots.id(slot)),
            Edit::Character(id, edit) => change_character(store, id, edit)?,
            Edit::Explode(explosion) => {
                check_position(explosion.center)?;
                explosion.check()?;
                explode(store, &explosion);
            }
            Edit::Stabilize(dt, substeps) => self.run_step(dt, substeps, true)?,
            Edit::UpdateContacts => self.run_phases(0.0, 1, true)?,
            Edit::Clear => {
                note_departure(store, Leaving::All)?;
                clear(store);
            }
        }
        Ok(0)
    }
}

pub(super) fn find_body(store: &Store, id: BodyId) -> Result<u32> {
    store.bodies.slots.find(id.to_bits()).ok_or(Error::StaleId("body"))
}

/// Like [`find_body`], but refuses the ground.
fn find_own_body(store: &Store, id: BodyId) -> Result<u32> {
    match find_body(store, id)? {
        slot if store.graph.members.own_slot(slot) == GROUND => {
            Err(Error::Invalid("the ground body can take shapes and joints, but cannot be changed or destroyed"))
        }
        slot => Ok(slot),
    }
}

pub(super) fn find_shape(store: &Store, id: ShapeId) -> Result<u32> {
    store.shapes.slots.find(id.to_bits()).ok_or(Error::StaleId("shape"))
}

pub(super) fn find_joint(store: &Store, id: JointId) -> Result<u32> {
    store.joints.slots.find(id.to_bits()).ok_or(Error::StaleId("joint"))
}

fn change_settings(store: &mut Store, settings: Settings) -> Result<()> {
    settings.check_change(&store.settings)?;
    let old = std::mem::replace(&mut store.settings, settings);
    for slot in (0..store.graph.bodies.len() as u32).take_while(|_| old.gravity != settings.gravity) {
        if store.graph.is_dynamic(slot) {
            store.bodies.derive_acceleration(slot, settings.gravity);
            if store.bodies.info[slot as usize].traits.gravity_scale != 0.0 {
                wake_with_neighbors(store, slot);
            }
        }
    }
    if old.deepest_point_only != settings.deepest_point_only {
        store.contacts.records.iter_mut().for_each(|contact| contact.manifold.reach = f32::INFINITY);
    }
    if old.joint_hertz != settings.joint_hertz {
        store.caches.note(Change::Joints);
    }
    if old.continuous != settings.continuous {
        store.boxed_ahead = -1.0;
    }
    Ok(())
}
