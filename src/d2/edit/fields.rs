//! Explosions and wind. Each body sums what its own shapes feel, so the order in which bodies are found is of no account.

use crate::base::error::Result;
use crate::broad::cast::Among;
use crate::d2::def::{Explosion, Wind};
use crate::d2::edit::forces::{add_force, add_impulse, reserve_forces};
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Vec2, max, min};
use crate::d2::store::Store;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR};
use crate::d2::store::wrench::Wrench;
use crate::edit::wake::wake_with_neighbors;

/// How wide a shape looks from the unit direction `along`, which is in its body's frame.
fn width(geometry: &Geometry, along: Vec2) -> f32 {
    let across = geometry.vertices().iter().map(|&vertex| along.cross(vertex));
    let (low, high) = across.fold((f32::MAX, f32::MIN), |(low, high), at| (min(low, at), max(high, at)));
    high - low + 2.0 * geometry.radius()
}

/// The push to the left of `along` from a unit dynamic pressure on the faces that look into it, by Newton's sine-squared
/// law.
fn lift_width(geometry: &Geometry, along: Vec2) -> f32 {
    let vertices = geometry.vertices();
    let faces = vertices.iter().zip(vertices.iter().cycle().skip(1)).zip(geometry.normals());
    faces.fold(0.0, |sum, ((&from, &to), &normal)| {
        let facing = min(along.dot(normal), 0.0);
        sum - (to - from).length() * facing * facing * along.cross(normal)
    })
}

pub(crate) fn explode(store: &mut Store, explosion: &Explosion) {
    let bounds = Aabb::new(explosion.center, explosion.center).inflated(explosion.reach());
    for_each_body_near(store, bounds, true, |store, body| {
        let (pose, center) = (store.bodies.pose(body), store.bodies.center_pose(body).position);
        let mut impulse = Wrench::default();
        for geometry in exposed(store, body, explosion.mask) {
            let nearest = geometry.separation_from_point(pose, explosion.center);
            let (point, away) = if nearest.distance > 0.0 {
                (nearest.point_a, Some(-nearest.normal))
            } else {
                let middle = pose.to_world(geometry.center());
                (middle, (middle - explosion.center).normalized())
            };
            if let Some((away, share)) = away.zip(explosion.share_at(nearest.distance)) {
                let caught = share * width(&geometry, pose.rotation.inverse() * away);
                impulse.add(away, f64::from(explosion.impulse) * f64::from(caught), point - center);
            }
        }
        add_impulse(store, body, impulse);
    });
}

/// Adds the wind's forces for a step of `dt` seconds.
pub(crate) fn blow(store: &mut Store, wind: &Wind, dt: f32) -> Result<()> {
    reserve_forces(store, store.bodies.slots.live)?;
    let everywhere = Aabb::new([-1e30; 2], [1e30; 2]);
    for_each_body_near(store, wind.region.unwrap_or(everywhere), wind.wakes, |store, body| {
        let force = wind_force(store, body, wind, dt);
        if add_force(store, body, force) && wind.wakes {
            wake_with_neighbors(store, body);
        }
    });
    Ok(())
}

fn wind_force(store: &Store, body: u32, wind: &Wind, dt: f32) -> Wrench {
    let (pose, center) = (store.bodies.pose(body), store.bodies.center_pose(body).position);
    let frame = store.bodies.rows.frames[store.bodies.rows.row(body)];
    // The second is the share of the relative velocity that the force takes away in a second.
    let (mut force, mut rate) = (Wrench::default(), 0.0);
    for geometry in exposed(store, body, wind.mask) {
        let middle = pose.to_world(geometry.center());
        let (flow, arm) = (wind.velocity - store.bodies.velocity_at(body, middle), middle - center);
        let inside = wind.region.is_none_or(|region| region.contains(Aabb::new(middle, middle)));
        if let Some(along) = flow.normalized().filter(|_| inside) {
            let local = pose.rotation.inverse() * along;
            let catch = along * (wind.drag * width(&geometry, local))
                + along.perp() * (wind.lift * lift_width(&geometry, local));
            let resistance = 0.5 * f64::from(wind.density) * f64::from(flow.length());
            force.add(catch, resistance * f64::from(flow.length()), arm);
            let mobility = f64::from(frame.inverse_mass + frame.inverse_inertia * arm.dot(arm));
            rate += resistance * f64::from(catch.length()) * mobility;
        }
    }
    // Held for a whole step, the force on a light body would carry it past the speed of the air.
    force.scaled(1.0 / (rate * f64::from(dt)).max(1.0))
}

/// The solid shapes of a body whose category is in `mask`.
fn exposed(store: &Store, body: u32, mask: u64) -> impl Iterator<Item = Geometry> {
    store
        .graph
        .shapes_of(body)
        .filter(move |&shape| !store.shapes.has(shape, SENSOR) && store.shapes.filter(shape).category & mask != 0)
        .map(|shape| store.shapes.geometry(shape))
}

/// Calls `visit` once for each dynamic body that may have a shape in `bounds`. It may wake bodies.
fn for_each_body_near(store: &mut Store, bounds: Aabb, sleepers_too: bool, mut visit: impl FnMut(&mut Store, u32)) {
    let mut found = store.disturbed.take();
    let Store { bodies, shapes, broad, walks, .. } = store;
    walks.marks.begin();
    broad.within(Among { fixed: false, moving: true }, bounds, |shape| {
        let body = shapes.body(shape);
        let wanted = shapes.has(shape, DYNAMIC) && (sleepers_too || bodies.rows.is_awake(body));
        if wanted && walks.marks.visit(body) {
            found.push(body);
        }
    });
    let first_event = store.events.len();
    found.iter().for_each(|&body| visit(store, body));
    store.events.sort_from(first_event);
    found.clear();
    store.disturbed = found;
}
