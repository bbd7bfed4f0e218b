//! The velocities that take bodies to target poses.

use talux_kernels::{BLOCK, Isa, Quad};

use super::forces::change_velocity;
use crate::base::id::BodyId;
use crate::d2::math::{Pose, Rotation, Vec2};
use crate::d2::store::bodies::Bodies;
use crate::d2::store::wrench::Wrench;
use crate::d2::store::{Store, speed_caps};

/// The blocks of bodies that are aimed together.
const CHUNK: usize = 2;

/// The offset and the turn that take a body, whose centre of mass is at `now`, to where its origin is at `target`.
#[inline(always)]
fn move_to(target: Pose, now: Pose, local_center: Vec2) -> Quad {
    let is_centered = local_center.x.to_bits() | local_center.y.to_bits() == 0;
    let offset = if is_centered { target.position } else { target.to_world(local_center) } - now.position;
    let turn = now.rotation.inverse() * target.rotation;
    [offset.x, offset.y, turn.cos, turn.sin]
}

/// Sets the velocity that takes a body's origin to `target` in `dt` seconds.
pub(crate) fn aim_at(store: &mut Store, body: u32, target: Pose, dt: f32) {
    let mut moves = [[move_to(target, store.bodies.center_pose(body), store.bodies.local_center(body)); BLOCK]];
    Isa::PORTABLE.aim(&mut moves, 1, dt, store.settings.length_unit);
    let [x, y, spin, _] = moves[0][0];
    let wanted = Wrench::new(Vec2::new(x, y), spin);
    speed_caps::allow(&mut store.bodies, &store.settings, body, wanted);
    change_velocity(store, body, wanted);
}

/// [Aims](aim_at) bodies up to the first that is stale, is not awake, may wake another, has a lock or may pass a cap.
/// Returns how many it took.
///
/// Since nothing else in the store changes, the columns are looked up once for all of them.
#[inline(never)]
pub(crate) fn aim_quiet_run(store: &mut Store, isa: Isa, ids: &[BodyId], targets: &[Pose], dt: f32) -> usize {
    let (Bodies { slots, info, rows, asleep, .. }, settings) = (&mut store.bodies, &store.settings);
    let (awake, row_of, all_awake) = (rows.order.awake, &rows.order.of[..], *asleep == 0);
    let (centers, frames, extents) = (&rows.centers[..awake], &rows.frames[..awake], &rows.extents[..awake]);
    let (velocities, rest) = (&mut rows.velocities[..awake], &mut rows.rest[..awake]);
    // Short of the caps by more than rounding. An angle is at most its tangent.
    let [most_way, most_tangent] = [settings.max_speed, settings.max_angular_speed].map(|cap| 0.99 * cap * dt);
    let (mut moves, mut taken_rows, mut taken) = ([[[0.0; 4]; BLOCK]; CHUNK], [0; CHUNK * BLOCK], 0);
    for (ids, targets) in ids.chunks(CHUNK * BLOCK).zip(targets.chunks(CHUNK * BLOCK)) {
        let mut len = 0;
        for (((id, &target), way), taken_row) in
            ids.iter().zip(targets).zip(moves.as_flattened_mut()).zip(&mut taken_rows)
        {
            let Some(slot) = slots.find(id.to_bits()) else { break };
            let (row, traits) = (row_of[slot as usize] as usize, &info[slot as usize].traits);
            if row >= awake || traits.lock_x | traits.lock_y || !(all_awake || frames[row].inverse_mass > 0.0) {
                break;
            }
            let now = Pose::new(centers[row], Rotation { cos: frames[row].cos, sin: frames[row].sin });
            let [x, y, cos, sin] = move_to(target, now, extents[row].local_center.into());
            if x.abs() + y.abs() > most_way || sin.abs() > cos * most_tangent {
                break;
            }
            *way = if traits.fixed_rotation { [x, y, 1.0, 0.0] } else { [x, y, cos, sin] };
            (*taken_row, len) = (row as u32, len + 1);
        }
        isa.aim(&mut moves, len, dt, settings.length_unit);
        for (&row, &[x, y, spin, _]) in taken_rows[..len].iter().zip(moves.as_flattened()) {
            let velocity = &mut velocities[row as usize];
            if (velocity.linear, velocity.angular) != ([x, y], spin) {
                (velocity.linear, velocity.angular, rest[row as usize].time) = ([x, y], spin, 0.0);
            }
        }
        taken += len;
        if len < ids.len() {
            break;
        }
    }
    taken
}
