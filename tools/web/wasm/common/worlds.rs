//! Making, stepping, saving and freeing worlds.

use std::rc::Rc;

use talux::{BodyId, ShapeId, Snapshot};

use super::call::{Output, Result, exports, take_bytes, take_text};
use super::simulation::{Simulation, Source};
use crate::space::Vector;
use crate::space::engine::{self, Event, World};
use crate::space::scenes::{BuiltIn, Scene};

pub struct Checkpoint(engine::Checkpoint, Option<Rc<Source>>);

/// Writes a new world: its address, time step and substeps.
pub fn hand_over(out: &mut Output, scene: Scene, built: (World, Vec<BodyId>)) -> Result {
    let (dt, substeps) = (scene.dt, scene.substeps);
    out.boxed(Simulation::new(scene, built)?).number(dt).number(substeps);
    Ok(())
}

fn build(out: &mut Output, scene: Scene) -> Result {
    let built = scene.build(World::builder())?;
    hand_over(out, scene, built)
}

exports! {
    /// For each built-in scene: its name, description, warm-up steps and timed steps.
    fn built_in_scenes() -> out {
        for scene in BuiltIn::all() {
            out.bytes(scene.name).bytes(scene.description).number(scene.warmup).number(scene.steps);
        }
    }

    /// The input is a name. Unless `scaled`, the scene has its usual size.
    fn world_of_built_in(scaled: bool, bodies: usize) -> out {
        let built_in = BuiltIn::named(&take_text()?)?;
        build(out, if scaled { built_in.scaled(bodies)? } else { built_in.scene() })?;
    }

    /// The input is a scene file.
    fn world_of_scene() -> out {
        build(out, Scene::from_bytes(&take_bytes())?)?;
    }

    /// The input is a snapshot. Writes the world's address and the attachment.
    fn world_of_snapshot() -> out {
        let (snapshot, mut world) = (Snapshot::from_bytes(take_bytes())?, World::builder().build()?);
        world.load(&snapshot)?;
        out.boxed(Simulation { world, source: None }).bytes(snapshot.attachment());
    }

    fn step(sim: &mut Simulation, dt: f32, substeps: u32) -> _ {
        sim.world.step(dt, substeps)?;
    }

    fn steps(sim: &Simulation) -> out {
        out.number(sim.world.steps() as f64);
    }

    fn hash(sim: &Simulation) -> out {
        out.id(sim.world.hash());
    }

    fn counters(sim: &Simulation) -> out {
        let all = sim.world.counters();
        for count in [all.bodies, all.awake_bodies, all.shapes, all.contacts, all.joints, all.islands, all.colors] {
            out.count(count);
        }
        out.count(all.bytes);
    }

    fn set_gravity(sim: &mut Simulation; gravity: Vector) -> _ {
        sim.world.set_gravity(gravity)?;
    }

    /// For each event: its kind and two ids. A shape is given as its body, or as null if it is gone.
    fn events(sim: &Simulation) -> out {
        let body = |shape: ShapeId| sim.world.shape(shape).map_or(0, |shape| shape.body().to_bits());
        for event in sim.world.events() {
            let (kind, a, b) = match event {
                Event::ContactBegin(a, b) => (0, body(a), body(b)),
                Event::ContactEnd(a, b) => (1, body(a), body(b)),
                Event::SensorBegin(a, b) => (2, body(a), body(b)),
                Event::SensorEnd(a, b) => (3, body(a), body(b)),
                Event::Sleep(id) => (4, id.to_bits(), 0),
                Event::Wake(id) => (5, id.to_bits(), 0),
                Event::JointBreak(id, _) => (6, id.to_bits(), 0),
                Event::Crush(id, shape) => (7, id.to_bits(), body(shape)),
                _ => continue,
            };
            out.number(kind).id(a).id(b);
        }
    }

    fn to_scene(sim: &Simulation) -> out {
        out.bytes(sim.to_scene()?.to_json());
    }

    /// The input is the attachment.
    fn snapshot(sim: &Simulation) -> out {
        out.bytes(sim.world.snapshot().with_attachment(&take_bytes()).as_bytes());
    }

    fn checkpoint(sim: &Simulation) -> out {
        out.boxed(Checkpoint(sim.world.checkpoint()?, sim.source.clone()));
    }

    fn checkpoint_into(sim: &Simulation, checkpoint: &mut Checkpoint) -> _ {
        sim.world.checkpoint_into(&mut checkpoint.0)?;
        checkpoint.1.clone_from(&sim.source);
    }

    fn restore(sim: &mut Simulation, checkpoint: &Checkpoint) -> _ {
        sim.world.restore(&checkpoint.0)?;
        sim.source.clone_from(&checkpoint.1);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn free_world(_: Box<Simulation>) {}

#[unsafe(no_mangle)]
pub extern "C" fn free_checkpoint(_: Box<Checkpoint>) {}
