//! Whether and when two shapes meet on their present courses.

use wide::f32x4;

use super::ContinuousScope;
use super::strike::Mover;
use super::traffic::is_exacting;
use super::trail::Trail;
use crate::d2::geometry::impact::{Sweep, TOLERANCE, time_of_impact};
use crate::d2::math::{Position, Vec2};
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

/// Whether the circle around B, of two oriented shapes, may reach A. It does not branch, since its answer could not be predicted.
#[inline(always)]
pub(super) fn may_meet(store: &ContinuousScope<'_>, shapes: [u32; 2], dt: f32) -> bool {
    let cores = [&store.shapes.cores[shapes[0] as usize], &store.shapes.cores[shapes[1] as usize]];
    let [a, b] = [course(store, cores[0].body, dt), course(store, cores[1].body, dt)];
    // The way of B's centre in A's frame, which strays from a straight line as the two turn.
    let (arm, back) = (b.rotation * (Vec2::from(cores[1].center) - b.local_center), a.rotation.inverse());
    let (start, shift) = (back * ((b.center - a.center) + arm), back * (b.translation - a.translation));
    let (way, span) = (shift - start.perp() * a.angle, |vector: Vec2| vector.x.abs() + vector.y.abs());
    let stray = a.angle.abs() * (span(shift) + 0.5 * a.angle.abs() * span(start)) + b.angle.abs() * span(arm);
    let (start, reach) = (start + a.local_center - cores[0].center.into(), cores[1].reach + stray);

    let nearest = start - way * (start.dot(way) / (way.dot(way) + f32::MIN_POSITIVE)).clamp(-1.0, 0.0);
    let is_beyond = |edges: [f32x4; 4]| {
        let [x, y, across, up] = f32x4::transpose(edges);
        let (height, climb) = (across * (start.x - x) + up * (start.y - y), across * way.x + up * way.y);
        (height + climb.fast_min(f32x4::ZERO)).simd_gt(f32x4::splat(reach + cores[0].radius))
    };
    let [first, rest] = bytemuck::cast(store.shapes.hulls.outlines[cores[0].hull as usize]);
    (nearest.dot(nearest) < (reach + cores[0].reach) * (reach + cores[0].reach))
        & !((is_beyond(first) | is_beyond(rest)).any() & (cores[0].class > 0))
}

/// When two shapes first touch, if they are solid for each other and would go on to get too deep.
pub(super) fn meet(store: &ContinuousScope<'_>, shapes: [u32; 2], dt: f32) -> Option<Meeting> {
    let shapes @ [a, b] = store.shapes.orient(shapes);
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
