//! The sensors that a character goes right through within one step, and so never has a contact with.

use super::plan::Plan;
use crate::d2::def::QueryFilter;
use crate::d2::geometry::distance::separation;
use crate::d2::math::Pose;
use crate::d2::store::Store;
use crate::d2::store::shapes::flags::SENSOR;
use crate::edit::contacts::sensor_first;
use crate::graph::pair_set::key;

/// Reports, in no fixed order, each sensor and shape that overlap on a character's way but at neither end of
/// it. One of the two is on the character's body.
pub(crate) fn find_character_crossings(store: &Store, plan: &Plan, dt: f32, mut report: impl FnMut([u32; 2])) {
    let corners = plan.route.corners();
    let lengths = || corners.windows(2).map(|leg| (leg[1] - leg[0]).length());
    let length: f32 = lengths().sum();
    for own in store.graph.shapes_of(plan.body) {
        let ((geometry, end), is_sensor) = (store.space().placed(own), store.shapes.has(own, SENSOR));
        // As for any body, a shorter move can miss no more than a graze.
        if length <= 0.5 * geometry.inner_radius() {
            continue;
        }
        let bounds = corners.iter().map(|&position| geometry.bounds(Pose { position, ..end }));
        let bounds = bounds.fold(geometry.bounds(end), |all, one| all.union(one));
        store.space().shapes_within(bounds, &QueryFilter::new().sensors(true).solids(is_sensor), |other| {
            if !store.space().may_touch([own, other]) || store.graph.contacts.pairs.contains(key([own, other])) {
                return;
            }
            // The other shape is where the step ends, so the way is taken relative to it.
            let (outline, place) = store.space().placed(other);
            let drift = store.bodies.movement(store.shapes.body(other)).at(end.position) * (dt / length);
            let mut left = length;
            let crosses = corners.windows(2).zip(lengths()).any(|(leg, part)| {
                let start = Pose { position: leg[0] + drift * left, ..end };
                left -= part;
                outline.cast_shape(place, &geometry, start, leg[1] - leg[0] - drift * part).is_some()
            });
            if crosses && separation(&outline, place, &geometry, end).distance > 0.0 {
                report(sensor_first(&store.shapes, [own, other]));
            }
        });
    }
}
