//! Characters.

use talux::CharacterId;

use super::engine::{self, CharacterDef, CharacterSettings, Position};
use super::{Vector, World, own};
use crate::call::{Call, fields, methods, take};
use crate::error::Result;
use crate::options::configure;
use crate::value::{Value, record, variant_name};

fields! {
    setting, change_setting: CharacterSettings {
        max_slope, step_height, snap_distance, acceleration, air_acceleration, gravity_scale, mass, push_force, gravity,
    }
}

pub(super) fn get(world: &engine::World, id: CharacterId, name: &str) -> Result<Value> {
    if name == "exists" {
        return Ok(world.character(id).is_ok().into());
    }
    let character = world.character(id)?;
    Ok(match name {
        "body" => character.body().into(),
        "shape" => character.shape().into(),
        "position" => character.position().into(),
        "velocity" => character.velocity().into(),
        "up" => character.up().into(),
        "crushed_by" => character.crushed_by().into(),
        "ground" => character.ground().map(|it| record![it.shape, it.body, it.point, it.normal, it.velocity]).into(),
        "contacts" => character
            .contacts()
            .map(|it| record![it.shape, it.body, it.point, it.normal, variant_name(it.surface)])
            .collect(),
        _ => return setting(&character.settings(), name).map_or_else(|| own::get_character(character, name), Ok),
    })
}

pub(super) fn call(world: &World, id: CharacterId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.character_mut(id) {
        jump(speed: f32);
        set_size(radius: f32, height: f32);
        set_velocity(velocity: Vector);
        set_up(up: Vector);
        reset_up();
    });
    if let Some(change) = change_setting(call)? {
        let mut world = world.lock(call.py)?;
        let settings = change(world.character(id)?.settings());
        world.character_mut(id)?.set_settings(settings)?;
        return Ok(Value::None);
    }
    match call.name {
        "destroy" => Ok(world.lock(call.py)?.destroy_character(id)?.into()),
        _ => own::call_character(world, id, call),
    }
}

pub(super) fn create(world: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    take!(call: position: Position);
    let options = &mut call.options;
    let def = configure!(CharacterDef::new(position).filter(options.filter()?), options, {
        radius: f32,
        height: f32,
        up: Vector,
        max_slope: f32,
        step_height: f32,
        snap_distance: f32,
        acceleration: f32,
        air_acceleration: f32,
        gravity_scale: f32,
        gravity: f32,
        mass: f32,
        push_force: f32,
        user_data: u64,
    });
    options.finish()?;
    Ok(world.lock(call.py)?.create_character(def)?.into())
}
