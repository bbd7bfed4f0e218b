//! Whether and when two shapes meet on their present courses.

use talux_kernels::{BLOCK, Ids, Isa};

use super::ContinuousScope;
use super::strike::Mover;
use super::traffic::is_exacting;
use super::trail::Trail;
use crate::base::bits::set_bits;
use crate::d2::geometry::impact::{Sweep, TOLERANCE, time_of_impact};
use crate::d2::math::{Position, Vec2};
use crate::d2::step::views;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR};
use crate::d2::store::space::space;
use crate::graph::pair_set::key;

/// An exacting shape may go this share of its usual depth unforeseen, which turns its normal by less than a degree.
const LIVELY_DEPTH: f32 = 0.05;

/// Two shapes on their way to meet.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Meeting {
    pub key: u64,
    /// As a share of the step.
    pub(super) time: f32,
    pub point: Position,
    /// From A to B.
    pub normal: Vec2,
}

/// A body's motion in this step, if nothing acts on it.
#[inline(always)]
pub(super) fn course(store: &ContinuousScope<'_>, body: u32, dt: f32) -> Sweep {
    let (velocity, local_center) =
        (store.bodies.rows.velocities[store.bodies.rows.row(body)], store.bodies.local_center(body));
    let (translation, angle) = (Vec2::from(velocity.linear) * dt, velocity.angular * dt);
    Sweep { translation, angle, local_center, ..Sweep::still(store.bodies.center_pose(body)) }
}

/// Visits, as A and B, those of some pairs of shapes that a quick test does not show to stay apart.
#[allow(unsafe_code, reason = "calls the kernel on checked slots")]
pub(super) fn for_each_suspect(
    store: &ContinuousScope<'_>,
    (isa, dt): (Isa, f32),
    mut pairs: impl Iterator<Item = [u32; 2]>,
    mut visit: impl FnMut([u32; 2]),
) {
    // SAFETY: `orient` checks each shape's slot, and a shape that is not in use names the ground and a point.
    let (poses, shapes) = unsafe { (views::poses(&store.bodies.rows), views::shapes(store.shapes)) };
    let mut block = [Ids::default(); 2];
    loop {
        let mut len = 0;
        for [a, b] in pairs.by_ref().take(BLOCK).map(|pair| store.shapes.orient(pair)) {
            (block[0][len], block[1][len], len) = (a, b, len + 1);
        }
        if len == 0 {
            return;
        }
        set_bits(isa.may_meet(&poses, shapes, &block, len, dt))
            .for_each(|slot| visit([block[0][slot], block[1][slot]]));
    }
}

/// When shapes A and B first touch, if they are solid for each other and would go on to get too deep.
pub(super) fn meet(store: &ContinuousScope<'_>, shapes @ [a, b]: [u32; 2], dt: f32) -> Option<Meeting> {
    let is_sensed = store.shapes.has(a, SENSOR) || store.shapes.has(b, SENSOR);
    if is_sensed || !store.shapes.has(b, DYNAMIC) || !space!(store).may_touch(shapes) {
        return None;
    }
    let other =
        Mover { shape: a, geometry: &store.shapes.geometry(a), sweep: &course(store, store.shapes.body(a), dt) };
    let own = Mover { shape: b, geometry: &store.shapes.geometry(b), sweep: &course(store, store.shapes.body(b), dt) };
    let share = if is_exacting(store, a) || is_exacting(store, b) { LIVELY_DEPTH } else { 1.0 };
    let depth = share * own.allowed_depth(store, other.geometry, 0.0);
    let clears = |mover: &Mover<'_>, Mover { geometry, sweep, .. }: &Mover<'_>, depth: f32| {
        !geometry.normals().is_empty() && Trail::new(mover.geometry, mover.sweep).clears(geometry, sweep, depth)
    };
    // The second test only spares a time of impact that would find nothing, so it leaves that its tolerance.
    if clears(&own, &other, depth) || clears(&other, &own, depth - 2.0 * TOLERANCE as f32) {
        return None;
    }
    own.strike(store, &other, depth)?;
    let touch = time_of_impact(other.geometry, other.sweep, own.geometry, own.sweep, 0.0, 1.0)
        .filter(|hit| !hit.started_inside)?;
    Some(Meeting { key: key(shapes), time: touch.fraction, point: touch.point, normal: touch.normal })
}
