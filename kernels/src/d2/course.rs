//! Where the bodies would go in a step if nothing acted on them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::boxes::{Boxes, ROUNDING};
use crate::d2::body::{Motions, Poses};
use crate::dispatch::kernel;
use crate::lanes::{Floats, Ids, Mask, parts};

/// Two bodies may get this many times their safe travels into each other before their centres could cross.
const SLACK: f32 = 1.9;
/// A body that reaches no more than this many times its safe travel sweeps over little by spinning.
const COMPACT: f32 = 4.5;

/// The courses of a block of bodies. Lanes past the last body repeat it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Courses {
    /// Around all that each passes over.
    pub boxes: Boxes<2>,
    /// Where its centre of mass starts, along x and y.
    pub start: [Floats; 2],
    /// No point of it is farther than this from there, whatever rounding has done.
    pub reach: Floats,
    /// How far its centre of mass moves, along x and y.
    pub shift: [Floats; 2],
    /// How far its spin can bring its surface towards something, at most.
    pub swing: Floats,
    /// Its share of the distance by which it and another body may close unwatched.
    pub slack: Floats,
}

/// The [`Courses::slack`] of a dynamic body.
#[inline]
pub fn slack(safe_travel: f32) -> f32 {
    SLACK * safe_travel
}

/// A bit for each body of a block that goes at least so far.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct Paces {
    /// Farther than its slack.
    pub fast: u32,
    /// Farther than its safe travel.
    pub brisk: u32,
    /// Farther than the least that was asked about.
    pub moving: u32,
    /// Any distance, but it is dynamic.
    pub dynamic: u32,
}

kernel! {
    /// Says how far the bodies of at most a block of rows go, and gives their `courses` if there is a place for them.
    /// Those count from `origin`.
    pub fn forecast<L>(bodies: &'a Poses<'a>, origin: [f64; 2], rows: Range<usize>, dt: f32, least: f32, courses: Option<&'a mut Courses>) -> Paces {
        let (ids, live, mut paces, mut courses) = (Ids::run(rows.start, rows.end), (1 << rows.len()) - 1, Paces::default(), courses);
        for at in parts::<L>() {
            let velocity = Motions::<L>::gather(bodies.velocities, &ids, at);
            let [_, _, reach, safe_travel] = bodies.extents.gather::<L>(&ids, at);
            let (shift, safe_travel) = (velocity.linear * L::splat(dt), safe_travel.only(velocity.inverse_mass.gt(L::zero())));
            let lever = (reach - safe_travel * L::splat(COMPACT)).max(L::zero());
            let (swing, slack) = ((velocity.angular.abs() * L::splat(dt)).min(L::splat(2.0)) * lever, safe_travel * L::splat(SLACK));
            let travel = shift.length() + swing;
            paces.dynamic |= velocity.inverse_mass.gt(L::zero()).bits() << at & live;
            paces.fast |= travel.gt(slack).bits() << at & live;
            paces.brisk |= travel.gt(safe_travel).bits() << at & live;
            paces.moving |= travel.gt(L::splat(least)).bits() << at & live;

            let Some(courses) = &mut courses else { continue };
            shift.store(&mut courses.shift, at);
            swing.store(&mut courses.swing, at);
            slack.store(&mut courses.slack, at);
            let half = shift * L::splat(0.5);
            let start = bodies.centers_from::<L>(origin, &ids, at);
            let (center, size) = (start + half, start.x.abs() + start.y.abs() + travel + reach);
            start.store(&mut courses.start, at);
            (reach + size * L::splat(2.0 * ROUNDING)).store(&mut courses.reach, at);
            courses.boxes.store(L::zero().le(reach), [center.x, center.y], [half.x.abs() + reach, half.y.abs() + reach], at);
        }
        paces
    }
}
