//! A kinematic body that is so fast that a step would take it past a character's middle.
//!
//! Slower ones end the step in the character, which then [settles](super::settle) out of them on the side that it was on.

use talux_kernels::Isa;

use super::plan::Plan;
use super::planes::Plane;
use super::probe::Probe;
use super::route::Route;
use crate::d3::query::Range;
use crate::d3::store::Store;

/// A body rams a character if it moves by more than this share of the character's half width in a step.
const FAST: f32 = 0.5;

/// Finds the body that will ram a character deepest, if any will. The awake boxes must hold their bodies' paths.
pub(crate) fn foresee_ram(store: &Store, isa: Isa, plan: &mut Plan, dt: f32) {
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
            let plane = Plane { gap: -depth, ..Plane::of(store.shapes.id(shape), touch) };
            if depth > probe.tolerance && plan.ram.is_none_or(|deepest| plane.rank() < deepest.rank()) {
                plan.ram = Some(plane);
            }
            1.0
        });
    });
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
