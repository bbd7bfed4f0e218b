//! Moving the poses and velocities of many bodies between the caller's arrays and a world of either dimension.

use talux::BodyId;

use crate::args::{Loose, Out, Place, aligned_input, loose_input, output};
use crate::clock::no_clock;
use crate::pose_format::{BATCH, Format};
use crate::session::{Dimension, Session};
use crate::status::{Outcome, tlx_status};
use crate::world::{Instance, enter, tlx_world};

/// Runs a call on the caller's bodies, and reports the number of stale ones that it returns.
pub(crate) unsafe fn on_bodies(
    world: tlx_world,
    (bodies, count): (*const u64, u32),
    skipped: *mut u32,
    call: impl FnOnce(&Instance, &[BodyId]) -> Outcome<usize>,
) -> tlx_status {
    on_handles(world, (bodies.cast(), count, "bodies"), skipped, call)
}

/// The same for ids of any kind, in an argument of this name.
pub(crate) unsafe fn on_handles<Id: Copy>(
    world: tlx_world,
    (handles, count, name): (*const Id, u32, &'static str),
    skipped: *mut u32,
    call: impl FnOnce(&Instance, &[Id]) -> Outcome<usize>,
) -> tlx_status {
    enter(world, |instance| {
        let (ids, skipped) = (aligned_input(handles, count, name)?, Out::optional(skipped, "skipped")?);
        let stale = call(instance, &ids)?;
        instance.add_misuse(stale);
        skipped.put(stale as u32)
    })
}

/// Has `encode` write what `read` gives for each batch of `ids`, and leaves the places of stale ones alone.
#[inline]
fn pull<T: Copy + Default, F>(
    world: &impl Dimension,
    ids: &[BodyId],
    out: &mut [Place<F>],
    read: impl Fn(&[BodyId], &mut [T]) -> talux::Result<usize>,
    encode: impl Fn(&[T], &mut [Place<F>]),
) -> Outcome<usize> {
    let (mut batch, mut stale) = ([T::default(); BATCH], 0);
    for (ids, out) in ids.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
        let items = &mut batch[..ids.len()];
        match read(ids, items)? {
            0 => encode(items, out),
            count => {
                stale += count;
                for index in (0..ids.len()).filter(|&index| world.contains_body(ids[index])) {
                    encode(&items[index..=index], &mut out[index..=index]);
                }
            }
        }
    }
    Ok(stale)
}

pub(crate) unsafe fn pull_poses<W: Dimension, F: Format<Pose = W::Pose>>(
    instance: &Instance,
    ids: &[BodyId],
    poses: *mut F,
) -> Outcome<usize> {
    instance.read(|session: &Session<W>| {
        let (world, out) = (session.engine.world()?, output(poses, ids.len() as u64, "poses")?);
        pull(world, ids, out, |ids, poses| world.read_poses(ids, poses), F::encode)
    })
}

/// Pulls the poses at which the world's clock draws the bodies.
pub(crate) unsafe fn pull_drawn_poses<W: Dimension, F: Format<Pose = W::Pose>>(
    instance: &Instance,
    ids: &[BodyId],
    poses: *mut F,
    fraction: *mut f32,
) -> Outcome<usize> {
    instance.read(|session: &Session<W>| {
        let (world, clock) = (session.engine.world()?, session.clock.as_ref().ok_or_else(no_clock)?);
        let (out, fraction) = (output(poses, ids.len() as u64, "poses")?, Out::optional(fraction, "fraction")?);
        let blend = |ids: &[BodyId], poses: &mut [W::Pose]| {
            let written = ids.iter().zip(poses).map(|(&id, pose)| world.drawn_pose(clock, id).map(|it| *pose = it));
            Ok(written.filter(Result::is_err).count())
        };
        let stale = pull(world, ids, out, blend, F::encode)?;
        fraction.put(W::fraction(clock)).map(|()| stale)
    })
}

pub(crate) unsafe fn pull_velocities<W: Dimension>(
    instance: &Instance,
    ids: &[BodyId],
    velocities: *mut W::Velocity,
) -> Outcome<usize> {
    instance.read(|session: &Session<W>| {
        let (world, out) = (session.engine.world()?, output(velocities, ids.len() as u64, "velocities")?);
        let copy = |batch: &[_], out: &mut [Place<_>]| out.iter_mut().zip(batch).for_each(|(out, &it)| out.write(it));
        pull(world, ids, out, |ids, velocities| world.read_velocities(ids, velocities), copy)
    })
}

/// Writes the engine's form of the poses that are `given` for `ids`.
fn decode<W: Dimension, F: Format<Pose = W::Pose>>(
    world: &W,
    ids: &[BodyId],
    given: &[Loose<F>],
    poses: &mut [W::Pose],
) -> Outcome {
    if F::EXACT {
        poses.iter_mut().zip(given).for_each(|(pose, given)| *pose = given.get().decode());
        return Ok(());
    }
    for ((ids, given), poses) in ids.chunks(BATCH).zip(given.chunks(BATCH)).zip(poses.chunks_mut(BATCH)) {
        world.read_poses(ids, poses)?;
        F::decode_over(given, poses);
    }
    Ok(())
}

/// Teleports the bodies, or with a time step aims them.
pub(crate) unsafe fn push_poses<W: Dimension, F: Format<Pose = W::Pose>>(
    instance: &Instance,
    ids: &[BodyId],
    given: *const F,
    dt: Option<f32>,
) -> Outcome<usize> {
    instance.write(|Session::<W> { engine, poses, .. }| {
        let world = engine.world_mut()?;
        let (given, poses) = (loose_input(given, ids.len() as u64, "poses")?, poses.poses(ids.len())?);
        let mut push = |ids: &[BodyId], given: &[Loose<F>]| {
            let poses = &mut poses[..ids.len()];
            decode(world, ids, given, poses)?;
            Ok(match dt {
                None => world.write_poses(ids, poses)?,
                Some(dt) => world.write_target_poses(ids, poses, dt)?,
            })
        };
        // Targets that cannot be refused go a batch at a time, while their bodies are in the nearest cache.
        if dt.is_some() && ids.len() > BATCH && given.iter().fold(true, |all, it| all & it.get().is_surely_valid()) {
            return ids.chunks(BATCH).zip(given.chunks(BATCH)).map(|(ids, given)| push(ids, given)).sum();
        }
        push(ids, given)
    })
}

/// Has `create` make a body at each of the `given` poses, and writes their handles.
pub(crate) unsafe fn create<W: Dimension, F: Format<Pose = W::Pose>>(
    instance: &Instance,
    count: u32,
    given: *const F,
    bodies: *mut u64,
    create: impl FnOnce(&mut W, &[W::Pose], &mut [BodyId]) -> Outcome,
) -> Outcome {
    instance.write(|Session::<W> { engine, poses, .. }| {
        let (given, out) = (loose_input(given, count, "poses")?, output(bodies, count, "bodies")?);
        let (world, (poses, ids)) = (engine.world_mut()?, poses.poses_and_ids(out.len())?);
        poses.iter_mut().zip(given).for_each(|(pose, given)| *pose = given.get().decode());
        create(world, poses, ids)?;
        out.iter_mut().zip(ids).for_each(|(out, id)| out.write(id.to_bits()));
        Ok(())
    })
}
