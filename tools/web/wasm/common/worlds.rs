//! Making, stepping and freeing worlds, and what belongs to a world as a whole.

use talux::{BodyId, Part};

use super::call::{Result, address_of, exports};
use super::input::Value;
use super::output::{Output, fields, puts, record};
use super::simulation::{Simulation, Source};
use super::values::mapping;
use crate::space::Vector;
use crate::space::engine::{Explosion, FixedStep, Position, Settings, World};
use crate::space::scenes::{BuiltIn, Scene};

mapping!(set_setting, write_settings: Settings {
    gravity: gravity,
    sleep: sleep,
    timeToSleep: time_to_sleep,
    continuous: continuous,
    solverIterations: solver_iterations,
    relaxIterations: relax_iterations,
    contactHertz: contact_hertz,
    contactDamping: contact_damping,
    jointHertz: joint_hertz,
    jointDamping: joint_damping,
    pushSpeed: push_speed,
    allowedPenetration: allowed_penetration,
    gapShare: gap_share,
    restitutionThreshold: restitution_threshold,
    hitSpeed: hit_speed,
    persistentManifolds: persistent_manifolds,
    manifoldDrift: manifold_drift,
    deepestPointOnly: deepest_point_only,
    maxSpeed: max_speed,
    maxAngularSpeed: max_angular_speed,
});

pub fn hand_over(out: &mut Output, scene: Scene, (world, ids): (World, Vec<BodyId>)) -> Result {
    let (dt, substeps) = (scene.dt, scene.substeps);
    let simulation = Simulation::new(world, Some(Source::new(scene, ids)?));
    record!(out, { dt: dt, substeps: substeps, address: address_of(simulation) });
    Ok(())
}

fn build(out: &mut Output, scene: Scene) -> Result {
    let built = scene.build(World::builder())?;
    hand_over(out, scene, built)
}

puts! {
    &BuiltIn: |scene, out| record!(out, {
        name: scene.name, description: scene.description, warmup: scene.warmup, steps: scene.steps,
    });
}

exports! {
    fn built_in_scenes() -> out {
        out.list(BuiltIn::all());
    }

    fn world_of_built_in(; name: &str, bodies: Option<u32>) -> out {
        let built_in = BuiltIn::named(name)?;
        build(out, bodies.map_or_else(|| Ok(built_in.scene()), |bodies| built_in.scaled(bodies as usize))?)?;
    }

    fn world_of_scene(; file: &[u8]) -> out {
        build(out, Scene::from_bytes(file)?)?;
    }

    fn clone_world(sim: &Simulation) -> out {
        let mut copy = Simulation::new(sim.world.try_clone()?, sim.source.clone());
        copy.clock.clone_from(&sim.clock);
        out.put(address_of(copy));
    }

    fn clear(sim: &mut Simulation) -> _ {
        sim.world.clear()?;
        sim.source = sim.source.as_ref().map(|source| source.cleared()).transpose()?;
    }

    fn step(sim: &mut Simulation; dt: f32, substeps: u32, count: u32) -> _ {
        (0..count).try_for_each(|_| sim.world.step(dt, substeps))?;
    }

    fn stabilize(sim: &mut Simulation; dt: f32, substeps: u32) -> _ {
        sim.world.stabilize(dt, substeps)?;
    }

    fn update_contacts(sim: &mut Simulation) -> _ {
        sim.world.update_contacts()?;
    }

    /// Gives how many steps are due. Time that is owed outlasts a change of the time step.
    fn add_time(sim: &mut Simulation; seconds: f32, dt: f32, substeps: u32, max_steps: u32) -> out {
        let pace = (dt, substeps, max_steps);
        match &mut sim.clock {
            Some((clock, known)) if *known == pace => out.put(clock.add_time(seconds)?),
            old => {
                let mut clock = FixedStep::new(dt, substeps)?.max_steps(max_steps)?;
                clock.add_time(old.as_ref().map_or(0.0, |(clock, (dt, ..))| clock.fraction() * dt))?;
                out.put(clock.add_time(seconds)?);
                *old = Some((clock, pace));
            }
        }
    }

    fn step_if_due(sim: &mut Simulation) -> _ {
        if let Some((clock, _)) = &mut sim.clock {
            clock.step(&mut sim.world)?;
        }
    }

    fn fraction(sim: &Simulation) -> out {
        out.put(sim.clock.as_ref().map_or(0.0, |(clock, _)| clock.fraction()));
    }

    fn steps(sim: &Simulation) -> out {
        out.put(sim.world.steps() as f64);
    }

    fn hash(sim: &Simulation; part: Option<&str>) -> out {
        let named = |name| Part::ALL.iter().find(|part| part.name() == name).ok_or("a world has no part of that name");
        out.put(part.map(named).transpose()?.map_or_else(|| sim.world.hash(), |&part| sim.world.hash_of(part)));
    }

    fn counters(sim: &Simulation) -> out {
        let all = sim.world.counters();
        record!(out, {
            bodies: all.bodies, awakeBodies: all.awake_bodies, shapes: all.shapes, contacts: all.contacts,
            sensorOverlaps: all.sensor_overlaps, joints: all.joints, characters: all.characters, waters: all.waters,
            particles: all.particles, islands: all.islands, colors: all.colors, bytes: all.bytes,
        });
    }

    fn settings(sim: &Simulation) -> out {
        let settings = sim.world.settings();
        out.object(|out| {
            fields!(out, { lengthUnit: settings.length_unit() });
            write_settings(&settings, out);
        });
    }

    fn set_settings(sim: &mut Simulation; changes: Value<'_>) -> _ {
        let mut settings = sim.world.settings();
        for it in changes.entries()? {
            match it.key {
                "lengthUnit" if it.get::<f32>()? == settings.length_unit() => {}
                "lengthUnit" => return Err(it.expected("the one that the world was made with")),
                _ => set_setting(&mut settings, it)?,
            }
        }
        sim.world.set_settings(settings)?;
    }

    fn set_gravity(sim: &mut Simulation; gravity: Vector) -> _ {
        sim.world.set_gravity(gravity)?;
    }

    fn explode(sim: &mut Simulation; explosion: Value<'_>) -> _ {
        let center: Position = explosion.entry("center")?;
        let mut blast = Explosion::new(center, explosion.entry("radius")?, explosion.entry("impulse")?);
        for it in explosion.entries()? {
            blast = match it.key {
                "center" | "radius" | "impulse" => blast,
                "falloff" => blast.falloff(it.get()?),
                "mask" => blast.mask(it.get()?),
                _ => return Err(it.unknown()),
            };
        }
        sim.world.explode(blast)?;
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn free_world(_: Box<Simulation>) {}
