//! Adding, reading and steering characters.

use talux::{CharacterId, Filter, Surface};

use super::call::{Result, exports};
use super::input::Value;
use super::output::{puts, record};
use super::simulation::Simulation;
use super::values::{mapping, set_filter};
use crate::own;
use crate::space::engine::{Character, CharacterContact, CharacterDef, CharacterSettings, Ground, Position, World};
use crate::space::{Vector, Walk};

mapping!(set_setting, write_settings: CharacterSettings {
    maxSlope: max_slope,
    stepHeight: step_height,
    snapDistance: snap_distance,
    acceleration: acceleration,
    airAcceleration: air_acceleration,
    gravityScale: gravity_scale,
    mass: mass,
    pushForce: push_force,
    gravity: gravity,
});

fn create(world: &mut World, description: Value<'_>) -> Result<CharacterId> {
    let mut def = CharacterDef::new(description.entry::<Option<Position>>("position")?.unwrap_or_default());
    let mut settings = CharacterSettings::for_length_unit(world.settings().length_unit());
    let mut filter = Filter::default();
    for it in description.entries()? {
        match it.key {
            "position" | "walk" => {}
            "radius" => def = def.radius(it.get()?),
            "height" => def = def.height(it.get()?),
            "up" => def = def.up(it.get::<Vector>()?),
            "userData" => def = def.user_data(it.get()?),
            "category" | "mask" | "group" => set_filter(&mut filter, it)?,
            _ => set_setting(&mut settings, it)?,
        }
    }
    let id = world.create_character(def.settings(settings).filter(filter))?;
    if let Some(walk) = description.entry::<Option<Walk>>("walk")? {
        world.character_mut(id)?.walk(walk)?;
    }
    Ok(id)
}

puts! {
    Character<'_>: |it, out| {
        let touches = |surface| it.contacts().any(|contact| contact.surface == surface);
        record!(out, {
            id: it.id(), body: it.body(), shape: it.shape(), position: it.position(), velocity: it.velocity(),
            up: it.up(), grounded: it.ground().is_some(), atWall: touches(Surface::Wall),
            atCeiling: touches(Surface::Ceiling), ground: it.ground(), crushedBy: it.crushed_by(),
        }, {
            write_settings(&it.settings(), out);
            own::write_character(&it, out);
        });
    };
    Ground: |it, out| record!(out, {
        shape: it.shape, body: it.body, point: it.point, normal: it.normal, velocity: it.velocity,
    }, own::write_place!(it, out));
    CharacterContact: |it, out| record!(out, {
        shape: it.shape, body: it.body, point: it.point, normal: it.normal,
        surface: match it.surface {
            Surface::Ground => "ground",
            Surface::Ceiling => "ceiling",
            _ => "wall",
        },
    }, own::write_place!(it, out));
}

exports! {
    fn add_character(sim: &mut Simulation; character: Value<'_>) -> out {
        // Its walk is refused only once it has been made, so it is tried in an empty world first.
        create(&mut World::builder().settings(sim.world.settings()).build()?, character)?;
        out.put(create(&mut sim.world, character)?);
    }

    fn remove_character(sim: &mut Simulation; character: CharacterId) -> _ {
        sim.world.destroy_character(character)?;
    }

    fn has_character(sim: &Simulation; character: CharacterId) -> out {
        out.put(sim.world.character(character).is_ok());
    }

    fn characters(sim: &Simulation) -> out {
        out.list(sim.world.characters());
    }

    fn character(sim: &Simulation; character: CharacterId) -> out {
        out.put(sim.world.character(character)?);
    }

    fn character_contacts(sim: &Simulation; character: CharacterId) -> out {
        out.list(sim.world.character(character)?.contacts());
    }

    fn set_character(sim: &mut Simulation; character: CharacterId, change: Value<'_>) -> _ {
        let mut character = sim.world.character_mut(character)?;
        for it in change.entries()? {
            let mut settings = character.get().settings();
            match it.key {
                "size" => character.set_size(it.entry("radius")?, it.entry("height")?),
                "velocity" => character.set_velocity(it.get::<Vector>()?),
                "up" => match it.get::<Option<Vector>>()? {
                    Some(up) => character.set_up(up),
                    None => character.reset_up(),
                },
                _ => set_setting(&mut settings, it).map(|()| character.set_settings(settings))?,
            }?;
        }
    }

    fn walk(sim: &mut Simulation; character: CharacterId, walk: Walk) -> _ {
        sim.world.character_mut(character)?.walk(walk)?;
    }

    fn jump(sim: &mut Simulation; character: CharacterId, speed: f32) -> _ {
        sim.world.character_mut(character)?.jump(speed)?;
    }
}
