//! Water, wind and particles.

use talux::{
    Aabb, BodyId, Particle, ParticleDef, ParticleId, ParticleMaterial, Pose, Position, Rotation, Vec2, Water, WaterDef,
    WaterId, Wind,
};

use crate::common::call::exports;
use crate::common::input::Value;
use crate::common::output::{puts, record};
use crate::common::simulation::Simulation;
use crate::common::values::{ids, mapping, set_filter, write_filter};

ids!(WaterId, ParticleId);

mapping!(set_material, write_material: ParticleMaterial {
    density: density, viscosity: viscosity, tension: tension, powder: powder, friction: friction,
});

puts! {
    Water<'_>: |it, out| record!(out, {
        id: it.id(), min: it.region().min, max: it.region().max, density: it.density(), drag: it.drag(),
        angularDrag: it.angular_drag(), flow: it.flow(), mask: it.mask(), userData: it.user_data(),
    });
    Particle<'_>: |it, out| record!(out, {
        position: it.position(), velocity: it.velocity(), awake: it.is_awake(), radius: it.radius(), mass: it.mass(),
        compression: it.compression(), lifetime: it.lifetime(), stiffness: it.stiffness(), userData: it.user_data(),
    }, {
        write_material(&it.material(), out);
        out.keys("links");
        out.list(it.links().map(|other| other.id()));
    });
}

exports! {
    fn add_water(sim: &mut Simulation; water: Value<'_>) -> out {
        let mut def = WaterDef::new(water.get()?);
        for it in water.entries()? {
            def = match it.key {
                "min" | "max" => def,
                "density" => def.density(it.get()?),
                "drag" => def.drag(it.get()?),
                "angularDrag" => def.angular_drag(it.get()?),
                "flow" => def.flow(it.get::<Vec2>()?),
                "mask" => def.mask(it.get()?),
                "userData" => def.user_data(it.get()?),
                _ => return Err(it.unknown()),
            };
        }
        out.put(sim.world.create_water(def)?);
    }

    fn remove_water(sim: &mut Simulation; water: WaterId) -> _ {
        sim.world.destroy_water(water)?;
    }

    fn has_water(sim: &Simulation; water: WaterId) -> out {
        out.put(sim.world.contains_water(water));
    }

    fn waters(sim: &Simulation) -> out {
        out.list(sim.world.waters());
    }

    fn water(sim: &Simulation; water: WaterId) -> out {
        out.put(sim.world.water(water)?);
    }

    fn set_water(sim: &mut Simulation; water: WaterId, change: Value<'_>) -> _ {
        let mut water = sim.world.water_mut(water)?;
        for it in change.entries()? {
            match it.key {
                "region" => water.set_region(it.get()?),
                "surface" => water.set_surface(it.get()?),
                "density" => water.set_density(it.get()?),
                "drag" => water.set_drag(it.get()?),
                "angularDrag" => water.set_angular_drag(it.get()?),
                "flow" => water.set_flow(it.get::<Vec2>()?),
                "mask" => water.set_mask(it.get()?),
                "userData" => water.set_user_data(it.get()?),
                _ => return Err(it.unknown()),
            }?;
        }
    }

    fn submerged_area(sim: &Simulation; water: WaterId, body: BodyId) -> out {
        out.put(sim.world.water(water)?.submerged_area(body)?);
    }

    fn apply_wind(sim: &mut Simulation; wind: Value<'_>, dt: f32) -> _ {
        let mut air = Wind::new(wind.entry::<Vec2>("velocity")?);
        for it in wind.entries()? {
            air = match it.key {
                "velocity" => air,
                "density" => air.density(it.get()?),
                "drag" => air.drag(it.get()?),
                "lift" => air.lift(it.get()?),
                "region" => air.region(it.get::<Aabb>()?),
                "mask" => air.mask(it.get()?),
                "wakes" => air.wakes(it.get()?),
                _ => return Err(it.unknown()),
            };
        }
        sim.world.apply_wind(air, dt)?;
    }

    fn particle_settings(sim: &Simulation) -> out {
        let it = sim.world.particle_settings();
        record!(out, { spacing: it.spacing, soundSpeed: it.sound_speed }, write_filter(&it.filter, out));
    }

    fn set_particle_settings(sim: &mut Simulation; changes: Value<'_>) -> _ {
        let mut settings = sim.world.particle_settings();
        for it in changes.entries()? {
            match it.key {
                "spacing" => settings.spacing = it.get()?,
                "soundSpeed" => settings.sound_speed = it.get()?,
                _ => set_filter(&mut settings.filter, it)?,
            }
        }
        sim.world.set_particle_settings(settings)?;
    }

    /// `fill` is a shape, as in a scene file.
    fn add_particles(sim: &mut Simulation; particles: Value<'_>, fill: Option<&str>) -> out {
        let (mut def, mut material) = (ParticleDef::water(), ParticleMaterial::default());
        let (mut pose, mut stiffness) = (Pose::default(), None);
        for it in particles.entries()? {
            match it.key {
                "position" => pose.position = it.get()?,
                "angle" => pose.rotation = it.get::<Rotation>()?,
                "stiffness" => stiffness = it.get()?,
                "velocity" => def = def.velocity(it.get::<Vec2>()?),
                "lifetime" => def = def.lifetime(it.get()?),
                "userData" => def = def.user_data(it.get()?),
                _ => set_material(&mut material, it)?,
            }
        }
        let (def, fill) = (def.material(material), fill.map(|text| sim.geometry(text)).transpose()?);
        let ids = match (fill, stiffness) {
            (Some(fill), Some(stiffness)) => sim.world.fill_jelly(fill, pose, def, stiffness)?,
            (Some(fill), None) => sim.world.fill_particles(fill, pose, def)?,
            (None, None) => &[sim.world.create_particle(pose.position, def)?],
            (None, Some(_)) => return Err("jelly needs a \"fill\"".into()),
        };
        out.list(ids.iter().copied());
    }

    fn remove_particle(sim: &mut Simulation; particle: ParticleId) -> out {
        out.put(sim.world.destroy_particle(particle)?);
    }

    fn remove_particles_in(sim: &mut Simulation; region: Aabb) -> out {
        out.put(sim.world.destroy_particles_in(region)?);
    }

    fn particles(sim: &Simulation; region: Option<Aabb>) -> out {
        match region {
            Some(region) => out.list(sim.world.particles_in(region)?.map(|particle| particle.id())),
            None => out.list(sim.world.particle_ids().iter().copied()),
        }
    }

    fn particle(sim: &Simulation; particle: ParticleId) -> out {
        out.put(sim.world.particle(particle));
    }

    fn set_particle(sim: &mut Simulation; particle: ParticleId, change: Value<'_>) -> out {
        for it in change.entries()? {
            out.put(match it.key {
                "position" => sim.world.set_particle_position(particle, it.get::<Position>()?),
                "velocity" => sim.world.set_particle_velocity(particle, it.get::<Vec2>()?),
                _ => return Err(it.unknown()),
            }?);
        }
    }
}
