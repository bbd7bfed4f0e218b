//! The velocities that take bodies to target poses.

use bytemuck::Zeroable;
use talux_kernels::d2::aim::Aims;
use talux_kernels::d2::body::Motion;
use talux_kernels::{BLOCK, Isa, Quad, prefetch};
use wide::f32x4;

use super::forces::change_velocity;
use crate::base::id::{BodyId, NONE};
use crate::d2::math::{Pose, Position, Vec2};
use crate::d2::store::bodies::{Bodies, Quirks};
use crate::d2::store::wrench::Wrench;
use crate::d2::store::{GROUND, Store, speed_caps};

/// The blocks of bodies that are aimed together.
const CHUNK: usize = 2;
/// A velocity whose squared share of a cap is below this is under that cap, whatever rounding has done.
const UNDER_CAP: f32 = 0.99;

/// One of [`Aims::targets`], for a body whose origin is to be at `target`.
#[inline(always)]
fn way_to(target: Pose, center: [f64; 2], local_center: [f32; 2]) -> Quad {
    let is_centered = bytemuck::cast::<_, u64>(local_center) == 0;
    let offset = if is_centered { target.position } else { target.to_world(local_center) } - Position::from(center);
    [offset.x, offset.y, target.rotation.cos, target.rotation.sin]
}

fn find_velocities(store: &Store, isa: Isa, blocks: &mut [Aims], len: usize, dt: f32) {
    let settings = &store.settings;
    isa.aim(blocks, len, dt, settings.length_unit, [settings.max_speed, settings.max_angular_speed]);
}

fn set_off(store: &mut Store, body: u32, velocity: Motion) {
    let wanted = Wrench::new(Vec2::from(velocity.linear), velocity.angular);
    speed_caps::allow(&mut store.bodies, &store.settings, body, wanted);
    change_velocity(store, body, wanted);
}

/// Sets the velocity that takes a body's origin to `target` in `dt` seconds.
pub(crate) fn aim_at(store: &mut Store, body: u32, target: Pose, dt: f32) {
    let (mut aims, rows, row) = ([Aims::zeroed()], &store.bodies.rows, store.bodies.rows.row(body));
    aims[0].frames.fill(rows.frames[row]);
    aims[0].targets.fill(way_to(target, rows.centers[row], rows.extents[row].local_center));
    find_velocities(store, Isa::PORTABLE, &mut aims, 1, dt);
    set_off(store, body, aims[0].velocities[0]);
}

/// [Aims](aim_at) each body in order, and returns how many were skipped because they are stale or the ground.
pub(crate) fn aim_all(store: &mut Store, isa: Isa, ids: &[BodyId], targets: &[Pose], dt: f32) -> usize {
    let (mut blocks, mut quiet_rows, mut skipped) = ([Aims::zeroed(); CHUNK], [[NONE; BLOCK]; CHUNK], 0);
    for (ids, targets) in ids.chunks(CHUNK * BLOCK).zip(targets.chunks(CHUNK * BLOCK)) {
        let parts = ids.chunks(BLOCK).zip(targets.chunks(BLOCK));
        for ((ids, targets), (aims, quiet_rows)) in parts.zip(blocks.iter_mut().zip(&mut quiet_rows)) {
            gather(&store.bodies, ids, targets, aims, quiet_rows);
        }
        find_velocities(store, isa, &mut blocks, ids.len(), dt);
        // Waking a body moves no row that is awake already.
        for (ids, (aims, quiet_rows)) in ids.chunks(BLOCK).zip(blocks.iter().zip(&quiet_rows)) {
            for ((id, &new), &row) in ids.iter().zip(&aims.velocities).zip(quiet_rows) {
                let rows = &mut store.bodies.rows;
                if let Some(old) = rows.velocities.get_mut(row as usize).filter(|_| new.inverse_mass < UNDER_CAP) {
                    if bytemuck::cast::<_, f32x4>(*old).simd_eq(bytemuck::cast::<_, f32x4>(new)).to_bitmask() & 0b111
                        != 0b111
                    {
                        (old.linear, old.angular, rows.rest[row as usize].time) = (new.linear, new.angular, 0.0);
                        if rows.has_steadied {
                            rows.steadiness[row as usize].amount = 0.0;
                        }
                    }
                } else {
                    match store.bodies.slots.find(id.to_bits()) {
                        None | Some(GROUND) => skipped += 1,
                        Some(body) => set_off(store, body, new),
                    }
                }
            }
        }
    }
    skipped
}

/// Fills a block. A body is *quiet* if only its own row has to be written: it is awake, has no lock and no ballast, and can wake no other.
#[inline(always)]
fn gather(bodies: &Bodies, ids: &[BodyId], targets: &[Pose], aims: &mut Aims, quiet_rows: &mut [u32; BLOCK]) {
    let (rows, all_awake) = (&bodies.rows, bodies.asleep == 0);
    let has_ballast = |slot: usize| !bodies.ballasted.is_empty() && bodies.info[slot].ballast > 1.0;
    let (centers, row_of) = (&rows.centers[..], &rows.order.of[..]);
    let (frames, quirks) = (&rows.frames[..centers.len()], &bodies.quirks[..row_of.len()]);
    for (place, (id, &target)) in (0..BLOCK).zip(ids.iter().zip(targets)) {
        let slot = bodies.slots.find(id.to_bits()).unwrap_or(GROUND) as usize;
        let (row, Quirks { is_off_center, is_locked }) = (row_of[slot] as usize, quirks[slot]);
        let local_center = if is_off_center { rows.extents[row].local_center } else { [0.0; 2] };
        (aims.targets[place], aims.frames[place]) = (way_to(target, centers[row], local_center), frames[row]);
        let is_quiet = row < rows.order.awake
            && !is_locked
            && !has_ballast(slot)
            && (all_awake || aims.frames[place].inverse_mass > 0.0);
        prefetch(rows.velocities.as_ptr().wrapping_add(row));
        prefetch(rows.rest.as_ptr().wrapping_add(row));
        quiet_rows[place] = if is_quiet { row as u32 } else { NONE };
    }
}
