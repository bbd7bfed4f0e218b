//! Recording a journal, and replaying one.

use talux::{Error, FileError, Journal, JournalOf, Recording, ReplayOf, d3};

use crate::args::{Bytes, Out, Records, index_of, input};
use crate::session::{Dimension, Engine, Session};
use crate::snapshot::PARTS;
use crate::status::{Failure, Outcome, alone, tlx_status};
use crate::world::{done, read_any_session, tlx_world, write_any_session};

/// Starts a journal of the present state of `world`, and of every later change and step.
///
/// It has hashes every `hash_interval` steps, or with 0 only at its end. It also holds `attachment`, which is
/// `attachment_size` bytes of your own.
///
/// Fails: INVALID if the world is recording, or its last journal has not been drained. Threads: writer.
/// Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_journal_start(
    world: tlx_world,
    hash_interval: u32,
    attachment: *const u8,
    attachment_size: u64,
) -> tlx_status {
    write_any_session!(world, |session| {
        let attachment = input(attachment, attachment_size, "attachment")?;
        if !session.journal.is_empty() {
            return Err(Failure::invalid("the last journal has bytes that have not been drained"));
        }
        let recording = Recording::default().hash_interval(hash_interval).attachment(attachment);
        done(session.engine.world_mut()?.start_recording(recording))
    })
}

/// Moves the new `bytes` of the journal of `world` to the caller, with `capacity`. `*total` is how many were waiting.
///
/// What does not fit waits for the next call. Append them to a file after each step, and a crash loses only the step
/// that it came in.
///
/// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_journal_drain(
    world: tlx_world,
    bytes: *mut u8,
    capacity: u64,
    total: *mut u64,
) -> tlx_status {
    write_any_session!(world, |Session { engine, journal, .. }| {
        let out = Bytes::new(bytes, capacity, total)?;
        if engine.world()?.is_recording() {
            engine.world_mut()?.drain_recording(&mut *journal)?;
        }
        let taken = out.capacity().min(journal.len());
        let outcome = out.fill(journal);
        journal.drain(..taken);
        outcome
    })
}

/// Ends the journal of `world`. Its last bytes then wait for `tlx_journal_drain`.
///
/// Fails: INVALID if the world is not recording. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_journal_stop(world: tlx_world) -> tlx_status {
    write_any_session!(world, |session| {
        session.journal.append(&mut session.engine.world_mut()?.stop_recording()?);
        Ok(())
    })
}

/// Writes the `attachment` of the journal in `size` `bytes`, with `capacity` and `*total`.
///
/// Fails: FORMAT. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_journal_attachment(
    bytes: *const u8,
    size: u64,
    attachment: *mut u8,
    capacity: u64,
    total: *mut u64,
) -> tlx_status {
    alone(|| {
        let (out, bytes) = (Bytes::new(attachment, capacity, total)?, input(bytes, size, "bytes")?);
        match Journal::from_bytes(bytes) {
            Err(Error::File(FileError::WrongDimensions { .. })) => {
                out.fill(d3::Journal::from_bytes(bytes)?.opening().attachment())
            }
            journal => out.fill(journal?.opening().attachment()),
        }
    })
}

fn not_replaying() -> Failure {
    Failure::invalid("the world is not replaying a journal")
}

fn replay<W: Dimension>(session: &mut Session<W>) -> Outcome<&mut W::Replay> {
    if let Engine::Replaying(replay) = &mut session.engine { Ok(replay) } else { Err(not_replaying()) }
}

/// Replaces the state of `world` by the opening of the journal in `size` `bytes`. Until `tlx_replay_end`, the world can
/// be read, and only the journal changes it. A journal that was cut short plays to its last whole step.
///
/// Fails: FORMAT, THREADS, and INVALID if the world is recording. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_replay_begin(world: tlx_world, bytes: *const u8, size: u64) -> tlx_status {
    write_any_session!(world, |session| {
        let (old, bytes) = (session.engine.world()?, input(bytes, size, "bytes")?);
        if old.is_recording() {
            return Err(Failure::invalid("a world cannot replay while it records"));
        }
        let journal = JournalOf::from_bytes(bytes)?;
        // Into a twin, because a replay that fails to start drops its world.
        let mut twin = session.builder.clone().backend(old.backend()).workers(old.workers()).build()?;
        twin.set_profiling(old.profile().level());
        session.engine = Engine::Replaying(ReplayOf::new(journal, twin)?);
        Ok(())
    })
}

/// Plays the next step of the journal in `world`, and the changes before it. `*played`, which may be NULL, is 0 if
/// there was no more.
///
/// Fails: FORMAT, INVALID. After FORMAT or MEMORY, seek back. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_replay_step(world: tlx_world, played: *mut u32) -> tlx_status {
    write_any_session!(world, |session| Out::optional(played, "played")?.put(replay(session)?.step()?.into()))
}

/// Takes `world` to just after the journal's `step` of this number, or for 0 to its opening.
///
/// Fails: RANGE, FORMAT, INVALID. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_replay_seek(world: tlx_world, step: u64) -> tlx_status {
    write_any_session!(world, |session| done(replay(session)?.seek(step)))
}

/// How many of the journal's steps have been played.
pub const TLX_REPLAY_POSITION: u32 = 0;
/// How many whole steps it has.
pub const TLX_REPLAY_STEPS: u32 = 1;
/// 1 if its end is missing.
pub const TLX_REPLAY_CUT: u32 = 2;
/// 1 if it was recorded with the physics of this release. If not it still plays, but to other results.
pub const TLX_REPLAY_HASHES_APPLY: u32 = 3;
/// 1 if the replay has been seen not to do what was recorded. The next three are 0 until then.
pub const TLX_REPLAY_DIVERGED: u32 = 4;
/// The position at which that was first seen.
pub const TLX_REPLAY_DIVERGED_AT: u32 = 5;
/// The last position at which all was known to be as recorded.
pub const TLX_REPLAY_LAST_AGREED: u32 = 6;
/// Bit `1 << part` for each TLX_PART_ value whose hash differed. With none, a recorded change was refused.
pub const TLX_REPLAY_DIVERGED_PARTS: u32 = 7;

/// Writes how the replay in `world` stands to `values`, by the TLX_REPLAY_ indices, with `capacity` and `*total`.
///
/// Fails: INVALID. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_replay_state(
    world: tlx_world,
    values: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read_any_session!(world, |session| {
        let Engine::Replaying(replay) = &session.engine else { return Err(not_replaying()) };
        let (out, journal) = (Records::list(values, capacity, total)?, replay.journal());
        let divergence = replay.divergence().map_or([0; 4], |divergence| {
            let parts = divergence.parts.iter().filter_map(|&part| 1_u64.checked_shl(index_of(PARTS, part)));
            [1, divergence.step, divergence.last_agreed, parts.sum()]
        });
        let state = [replay.position(), journal.steps(), journal.is_cut().into(), journal.hashes_apply().into()];
        out.fill_list(state.into_iter().chain(divergence))
    })
}

/// Ends the replay, and lets `world` go on from where it is.
///
/// Fails: INVALID. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_replay_end(world: tlx_world) -> tlx_status {
    write_any_session!(world, |session| {
        replay(session)?;
        if let Engine::Replaying(replay) = std::mem::replace(&mut session.engine, Engine::Changing) {
            session.engine = Engine::Live(replay.into_world());
        }
        Ok(())
    })
}
