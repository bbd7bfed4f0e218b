//! The one path by which a world is changed between steps.
//!
//! An edit is plain data. Applying it checks everything and reserves all the memory first, so that a refused edit
//! changes nothing; then it ends contacts with their events and wakes what it disturbs. An edit that changes nothing
//! wakes nothing.

use talux_scheduler::FloatMode;

use super::World;
pub(crate) use super::bodies_edit::BodyEdit;
use super::bodies_edit::change_body;
use super::characters::{CharacterEdit, change_character};
use super::joints_edit::{JointEdit, change_joint, create_described_joint, find_joint};
use super::particles_edit::{ParticleEdit, change_particles};
use super::shapes_edit::{ShapeEdit, change_shape};
use super::water::find_water;
use crate::base::error::{Error, Result, check};
use crate::base::id::{BodyId, CharacterId, JointId, ShapeId, WaterId};
use crate::base::limits::{MAX_TIME_STEP, MIN_TIME_STEP};
use crate::d2::character::create_character;
use crate::d2::def::{BodyDef, CharacterDef, Explosion, Settings, ShapeDef, WaterDef, Wind, check_position};
use crate::d2::edit::fields::{blow, explode};
use crate::d2::edit::joints::destroy_joint;
use crate::d2::edit::lifecycle::{clear, create_body, create_shape, destroy_body, destroy_shape};
use crate::d2::fluid::{change_water, create_water, destroy_water};
use crate::d2::joint::JointDef;
use crate::d2::store::{GROUND, Store, speed_caps};
use crate::edit::identities::{Leaving, note_departure};
use crate::edit::wake::wake_with_neighbors;

#[derive(Clone, Copy, Debug)]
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
    Explode(Explosion),
    /// A wind, and the length of the step that it blows for.
    Wind(Wind, f32),
    /// A time step and a number of substeps.
    Stabilize(f32, u32),
    UpdateContacts,
    Clear,
    CreateWater(WaterDef),
    DestroyWater(WaterId),
    Water(WaterId, WaterDef),
    CreateCharacter(CharacterDef),
    Character(CharacterId, CharacterEdit),
    Particles(ParticleEdit),
}

impl World {
    /// Applies an edit, and returns the bits of the id of what it created, or zero.
    pub(crate) fn apply(&mut self, edit: &Edit) -> Result<u64> {
        let created = self.perform(edit)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.edit(edit);
        }
        Ok(created)
    }

    fn perform(&mut self, edit: &Edit) -> Result<u64> {
        let _mode = FloatMode::standard();
        let store = &mut self.store;
        // An update is how a paused world of fixed size empties its list of events, so a full list must not stop it.
        if !matches!(edit, Edit::UpdateContacts) {
            store.reserve_edit()?;
        }
        match edit {
            Edit::Settings(settings) => change_settings(store, settings)?,
            Edit::CreateBody(def) => {
                def.check(&store.settings)?;
                let slot = create_body(store, def)?;
                return Ok(store.bodies.slots.id(slot));
            }
            Edit::DestroyBody(id) => {
                let slot = find_own_body(store, *id)?;
                note_departure(store, Leaving::ShapesOf(slot))?;
                destroy_body(store, slot);
            }
            Edit::Body(id, edit) => change_body(store, find_own_body(store, *id)?, edit)?,
            Edit::CreateShape(body, def) => {
                def.check()?;
                let slot = create_shape(store, find_body(store, *body)?, def)?;
                return Ok(store.shapes.slots.id(slot));
            }
            Edit::DestroyShape(id) => {
                let slot = find_shape(store, *id)?;
                note_departure(store, Leaving::Shape(slot))?;
                destroy_shape(store, slot);
            }
            Edit::Shape(id, edit) => change_shape(store, find_shape(store, *id)?, edit)?,
            Edit::CreateJoint(def) => {
                return create_described_joint(store, def).map(|slot| store.joints.slots.id(slot));
            }
            Edit::DestroyJoint(id) => destroy_joint(store, find_joint(store, *id)?),
            Edit::Joint(id, edit) => change_joint(store, find_joint(store, *id)?, edit)?,
            Edit::Explode(explosion) => {
                check_position(explosion.center)?;
                explosion.check()?;
                explode(store, explosion);
            }
            Edit::Wind(wind, dt) => {
                wind.check()?;
                blow(store, wind, check("the time step", *dt, MIN_TIME_STEP, MAX_TIME_STEP)?)?;
            }
            Edit::Stabilize(dt, substeps) => self.run_step(*dt, *substeps, true)?,
            Edit::UpdateContacts => self.run_phases(0.0, 1, true)?,
            Edit::Clear => {
                note_departure(store, Leaving::All)?;
                clear(store);
            }
            Edit::CreateWater(def) => {
                def.check(&store.settings)?;
                return create_water(store, def).map(|slot| store.waters.slots.id(slot));
            }
            Edit::DestroyWater(id) => destroy_water(store, find_water(store, *id)?),
            Edit::Water(id, def) => {
                def.check(&store.settings)?;
                change_water(store, find_water(store, *id)?, def);
            }
            Edit::CreateCharacter(def) => return create_character(store, def).map(|slot| store.shapes.slots.id(slot)),
            Edit::Character(id, edit) => change_character(store, *id, edit)?,
            Edit::Particles(edit) => return change_particles(&mut store.particles, &store.settings, edit),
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

fn change_settings(store: &mut Store, settings: &Settings) -> Result<()> {
    settings.check_change(&store.settings)?;
    store.capacities.map_or(Ok(()), |capacities| capacities.admit(settings))?;
    let old = std::mem::replace(&mut store.settings, *settings);
    if old.gravity != settings.gravity {
        store.particles.wake_all();
        for slot in 0..store.bodies.slots.generations.len() as u32 {
            if store.bodies.slots.is_live(slot) && store.bodies.is_dynamic(slot) {
                store.bodies.derive_acceleration(slot, settings.gravity);
                if store.bodies.info[slot as usize].traits.gravity_scale != 0.0 {
                    wake_with_neighbors(store, slot);
                }
            }
        }
    }
    if settings.max_speed < old.max_speed || settings.max_angular_speed < old.max_angular_speed {
        speed_caps::forget_speeders(&mut store.bodies);
        speed_caps::cap_velocities(&mut store.bodies, &store.settings);
    }
    if old.deepest_point_only != settings.deepest_point_only {
        store.contacts.records.iter_mut().for_each(|contact| contact.manifold.reach = f32::INFINITY);
    }
    Ok(())
}
