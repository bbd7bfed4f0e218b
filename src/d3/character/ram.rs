//! A kinematic body that is so fast that a step would take it past a character's middle.
//!
//! Slower ones end the step in the character, which then [settles](super::settle) out of them on the side that it was on.

use talux_kernels::Isa;

use super::plan::Plan;
use super::planes::Plane;
use super::probe::Probe;
use super::route::Route;
use crate::base::float::min;
use crate::d3::math::{Position, Rotation};
use crate::d3::query::Range;
use crate::d3::store::Store;

/// A body rams a character if it moves by more than this share of the character's half width in a step.
const FAST: f32 = 0.5;
/// A turn is followed in straight legs of at most this many radians, which stray from its arc by a 200th of the radius.
const LEG: f32 = 0.2;
/// And for at most half a turn, by when what it struck has been flung clear.
const MOST_LEGS: f32 = 16.0;

/// Finds the body that will ram a character deepest, if any will. The awake boxes must hold their bodies' paths, and
/// `spinners` are the kinematic bodies that turn.
pub(crate) fn foresee_ram(store: &Store, isa: Isa, plan: &mut Plan, spinners: &[u32], dt: f32) {
    let mut probe = Probe::new(store, isa, &plan.walker);
    probe.filter = probe.filter.fixed(false).dynamic(false);
    let (subject, carrier) = (probe.padded_at(plan.route.at), plan.walker.ground.map(|ground| ground.body.slot()));
    probe.search().within(subject.bounds(0.0), |shape, obstacle| {
        let body = store.shapes.body(shape);
        let by = store.bodies.velocity(body).0 * dt;
        // It goes along with its ground, and another character stops at it.
        let is_exempt = || carrier == Some(body) || store.characters.find(shape).is_some();
        if by.length() <= FAST * probe.build.half_width || is_exempt() {
            return;
        }
        obstacle.sweep(&subject, -by, Range::WHOLE, |touch| {
            let depth = touch.normal.dot(by) * (1.0 - touch.fraction);
            keep_deepest(&mut plan.ram, Plane { gap: -depth, ..Plane::of(store.shapes.id(shape), touch) }, &probe);
            1.0
        });
    });
    let carrier_or_slow =
        |body: u32| carrier == Some(body) || swing_of(store, body, dt) <= FAST * probe.build.half_width;
    for &body in spinners.iter().filter(|&&body| !carrier_or_slow(body)) {
        foresee_swing(&probe, isa, body, plan, dt);
    }
}

/// How far a body's spin carries its farthest point in a step.
fn swing_of(store: &Store, body: u32, dt: f32) -> f32 {
    store.bodies.velocity(body).1.length() * dt * store.bodies.rows.extents[store.bodies.rows.row(body)].reach
}

/// Follows a character through the frame of a body that turns, whose box holds nothing of that turn.
fn foresee_swing(probe: &Probe<'_>, isa: Isa, body: u32, plan: &mut Plan, dt: f32) {
    let (store, build) = (probe.store, probe.build);
    let (center, (velocity, spin)) = (store.bodies.center_pose(body).position, store.bodies.velocity(body));
    let (to_middle, by, angle) = (build.feet + probe.up * (0.5 * build.height), velocity * dt, spin.length() * dt);
    let (middle, reach) = (plan.route.at + to_middle, store.bodies.rows.extents[store.bodies.rows.row(body)].reach);
    if (middle - center).length() > reach + by.length() + build.height + build.half_width {
        return;
    }
    let turn = |time: f32| Rotation::from_axis_angle(spin, angle * time);
    // Where its middle is at a share of the step, if the body is held still.
    let seen = |time: f32| -> Position { center + turn(-time) * ((middle - center) - by * time) };
    let (legs, search) = (libm::ceilf(angle / LEG), probe.search());
    for shape in store.graph.shapes_of(body).filter(|&shape| search.passes(shape)) {
        let (obstacle, mut has_struck) = (search.space.obstacle(shape, isa), false);
        for leg in 0..min(legs, MOST_LEGS) as u32 {
            let [from, to] = [leg, leg + 1].map(|end| seen(end as f32 / legs));
            obstacle.sweep(&probe.padded_at(from - to_middle), to - from, Range::WHOLE, |touch| {
                // The surface drives it on to where that will be when the step ends.
                let met = from + (to - from) * touch.fraction;
                let (end, normal) = (center + (by + turn(1.0) * (met - center)), turn(1.0) * touch.normal);
                if touch.normal.dot(to - from) < 0.0 {
                    let gap = normal.dot(middle - end);
                    keep_deepest(
                        &mut plan.ram,
                        Plane { gap, normal, ..Plane::of(store.shapes.id(shape), touch) },
                        probe,
                    );
                    has_struck = true;
                }
                1.0
            });
            if has_struck {
                break;
            }
        }
    }
}

fn keep_deepest(deepest: &mut Option<Plane>, plane: Plane, probe: &Probe<'_>) {
    if -plane.gap > probe.tolerance && deepest.is_none_or(|deepest| plane.rank() < deepest.rank()) {
        *deepest = Some(plane);
    }
}

impl Probe<'_> {
    /// Is driven ahead of a ram, which has got there first. Returns whether there was room for that.
    pub fn yield_to(&self, route: &mut Route, ram: &Plane) -> bool {
        let (mut others, start) = (*self, route.at);
        others.ignored = self.body(ram);
        route.meet(*ram);
        others.slide(route, ram.normal * -ram.gap, |_| false);
        (route.at - start).dot(ram.normal) + ram.gap > -FAST * self.build.half_width
    }
}
