//! Explosions. Each body sums what its own shapes feel, so the order in which bodies are found is of no account.

use std::f32::consts::PI;

use super::bodies::add_impulse;
use crate::broad::cast::Among;
use crate::d3::def::Explosion;
use crate::d3::geometry::{Aabb, Geometry};
use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::shapes::{DYNAMIC, SENSOR};
use crate::d3::store::{Store, space};
use crate::edit::with_sorted_events;

/// A silhouette is sampled in this many directions. A disc then lacks less than a hundredth of its area.
const SAMPLES: usize = 32;
/// The cosine and the sine of the angle from one of them to the next.
const TURN: [f32; 2] = [0.980_785_25, 0.195_090_32];
/// An impulse of this many newton-seconds takes any body to the greatest speed, and a sum of three does not overflow.
const GREATEST: f32 = 1e37;

pub(crate) fn explode(store: &mut Store, explosion: &Explosion) {
    let mut found = store.disturbed.take();
    let Store { shapes, broad, walks, .. } = store;
    walks.marks.begin();
    broad.within(Among { fixed: false, moving: true }, Aabb::around(explosion.center, explosion.reach()), |shape| {
        if shapes.has(shape, DYNAMIC) && walks.marks.visit(shapes.body(shape)) {
            found.push(shapes.body(shape));
        }
    });
    with_sorted_events(store, |store| {
        for &body in found.iter() {
            let [linear, angular] = caught(store, body, explosion)
                .map(|area| (area * explosion.impulse).max(Vec3::all(-GREATEST)).min(Vec3::all(GREATEST)));
            add_impulse(store, body, linear, angular);
        }
    });
    found.clear();
    store.disturbed = found;
}

/// The impulse and the angular impulse that a body gets from each unit of the blast's.
fn caught(store: &Store, body: u32, explosion: &Explosion) -> [Vec3; 2] {
    let (shapes, center) = (&store.shapes, store.bodies.center_pose(body).position);
    let is_exposed = |&shape: &u32| !shapes.has(shape, SENSOR) && shapes.filter(shape).category & explosion.mask != 0;
    let pushes = store.graph.shapes_of(body).filter(is_exposed).filter_map(|shape| {
        let (geometry, frame) = (shapes.geometry(shape), space!(store).frame_of(shape));
        let blast = frame.to_local(explosion.center);
        let (distance, normal) = geometry.surface_distance(blast);
        let (point, away) =
            if distance > 0.0 { (blast - normal * distance, -normal) } else { (Vec3::ZERO, (-blast).normalized()?) };
        let push = frame.rotation * away * (explosion.share_at(distance)? * silhouette(geometry, away));
        Some([push, (frame.to_world(point) - center).cross(push)])
    });
    pushes.fold([Vec3::ZERO; 2], |sum, push| [sum[0] + push[0], sum[1] + push[1]])
}

/// The area that a convex shape shows along a unit vector of its own frame.
///
/// That of its core is the polygon of the points that lie farthest out all round. Its radius adds a band along that
/// outline and a disc (Steiner's formula).
fn silhouette(geometry: &Geometry, along: Vec3) -> f32 {
    let mut outwards = Rotation::between(Vec3::Z, along) * Vec3::X;
    let corners = [(); SAMPLES].map(|()| {
        outwards = outwards * TURN[0] + along.cross(outwards) * TURN[1];
        let farthest = geometry.support(outwards);
        farthest - along * along.dot(farthest)
    });
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let (area, outline) = sides.fold((0.0, 0.0), |(area, outline), (&from, &to)| {
        (area + 0.5 * along.dot(from.cross(to)), outline + (to - from).length())
    });
    area + (outline + PI * geometry.radius) * geometry.radius
}
