//! Scene files, snapshots, checkpoints and journals.

use std::rc::Rc;

use talux::{Divergence, Recording, Snapshot};

use super::call::{address_of, exports, tag};
use super::output::{fields, puts, record};
use super::simulation::{Simulation, Source};
use crate::space::engine::{self, Journal, Replay, World};

pub struct Checkpoint(engine::Checkpoint, Option<Rc<Source>>);

puts! {
    &Divergence: |it, out| record!(out, {
        step: it.step as f64, lastAgreed: it.last_agreed as f64, message: it.to_string().as_str(),
    });
}

exports! {
    fn to_scene(sim: &Simulation) -> out {
        out.put(sim.to_scene()?.to_json().as_str());
    }

    fn snapshot(sim: &Simulation; attachment: &[u8]) -> out {
        out.put(sim.world.snapshot().with_attachment(attachment).as_bytes());
    }

    fn world_of_snapshot(; file: &[u8]) -> out {
        let (snapshot, mut world) = (Snapshot::from_bytes(file)?, World::builder().build()?);
        world.load(&snapshot)?;
        record!(out, { address: address_of(Simulation::new(world, None)), attachment: snapshot.attachment() });
    }

    /// Gives the attachment.
    fn load(sim: &mut Simulation; snapshot: &[u8]) -> out {
        let snapshot = Snapshot::from_bytes(snapshot)?;
        sim.world.load(&snapshot)?;
        sim.source = None;
        out.put(snapshot.attachment());
    }

    fn checkpoint(sim: &Simulation) -> out {
        out.put(address_of(Checkpoint(sim.world.checkpoint()?, sim.source.clone())));
    }

    fn checkpoint_into(sim: &Simulation, checkpoint: &mut Checkpoint) -> _ {
        sim.world.checkpoint_into(&mut checkpoint.0)?;
        checkpoint.1.clone_from(&sim.source);
    }

    fn restore(sim: &mut Simulation, checkpoint: &Checkpoint) -> _ {
        sim.world.restore(&checkpoint.0)?;
        sim.source.clone_from(&checkpoint.1);
    }

    fn start_recording(sim: &mut Simulation; attachment: &[u8], hash_interval: Option<u32>) -> _ {
        let recording = Recording::default().attachment(attachment);
        sim.world.start_recording(hash_interval.into_iter().fold(recording, Recording::hash_interval))?;
    }

    fn is_recording(sim: &Simulation) -> out {
        out.put(sim.world.is_recording());
    }

    fn drain_recording(sim: &mut Simulation) -> out {
        let mut bytes = Vec::new();
        sim.world.drain_recording(&mut bytes)?;
        out.put(&bytes[..]);
    }

    fn stop_recording(sim: &mut Simulation) -> out {
        out.put(&sim.world.stop_recording()?[..]);
    }

    /// A replay lends its world only to be read, so the wrapper is given a second one that follows it.
    fn replay(; journal: &[u8]) -> out {
        let replay = Replay::new(Journal::from_bytes(journal)?, World::builder().build()?)?;
        let (follower, journal) = (Simulation::new(replay.world().try_clone()?, None), replay.journal());
        out.tag(tag::RECORD);
        fields!(out, {
            address: address_of(follower), attachment: journal.opening().attachment(), length: journal.steps() as f64,
            cut: journal.is_cut(), hashesApply: journal.hashes_apply(),
        });
        fields!(out, { replay: address_of(replay) });
        out.tag(tag::END);
    }

    /// Plays to `step`, or else plays the next one. Gives whether there was one.
    fn play(follower: &mut Simulation, replay: &mut Replay; step: Option<u32>) -> out {
        out.put(match step {
            Some(step) => replay.seek(step.into()).map(|()| true)?,
            None => replay.step()?,
        });
        follower.world.copy_from(replay.world())?;
    }

    fn replay_position(replay: &Replay) -> out {
        out.put(replay.position() as f64);
    }

    fn divergence(replay: &Replay) -> out {
        out.put(replay.divergence());
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn free_checkpoint(_: Box<Checkpoint>) {}

#[unsafe(no_mangle)]
pub extern "C" fn free_replay(_: Box<Replay>) {}
