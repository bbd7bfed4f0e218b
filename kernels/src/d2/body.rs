//! The body columns, and the passes that integrate them.

#![allow(unsafe_code, reason = "a pass borrows its own range of rows")]

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use wide::f32x4;

use crate::d2::math::{Rotation, Vec2};
use crate::dispatch::{Isa, kernel};
use crate::lanes::{BLOCK, Consecutive, Floats, Ids, Index, Lanes, Mask, live_parts};
use crate::motion::{Advance, Advanced, NEGLIGIBLE_SPEED, add_displacements, advance_velocities};
use crate::view::{View, ViewMut};

macro_rules! quad {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
        #[repr(C, align(16))]
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)+ }
    };
}

quad! {
    /// A velocity, or with the same layout an acceleration, a damping rate or a displacement.
    Motion {
        /// Along x and y.
        linear: [f32; 2],
        /// Counter-clockwise.
        angular: f32,
        /// The inverse mass beside a velocity, since whoever reads one needs the other. Zero beside an acceleration
        /// or a damping rate, which lets the integrator treat all four floats alike. Meaningless in a displacement.
        inverse_mass: f32,
    }
}

quad! {
    /// A body's rotation, and how it answers an impulse.
    Frame {
        /// The cosine of its angle.
        cos: f32,
        /// The sine of its angle.
        sin: f32,
        /// Zero unless the body is dynamic.
        inverse_mass: f32,
        /// Zero unless the body is dynamic and free to turn.
        inverse_inertia: f32,
    }
}

quad! {
    /// Where a body's matter is.
    Extent {
        /// The centre of mass in the body's frame.
        local_center: [f32; 2],
        /// No point of the body is farther than this from its centre of mass.
        reach: f32,
        /// A body that moves farther than this in a step is fast: it could pass through something.
        safe_travel: f32,
    }
}

quad! {
    /// What only the general and the crowded kernels read.
    Mobility {
        /// One for each axis that the body may move along, and zero for a locked one.
        free: [f32; 2],
        /// In a contact, a body of higher dominance is not pushed.
        dominance: f32,
        /// How many of the body's contacts found no colour.
        crowding: f32,
    }
}

quad! {
    /// How near a body is to falling asleep.
    Rest {
        /// Seconds for which it has been slow.
        time: f32,
        /// The greatest speed that counts as slow. Negative for a body that never sleeps.
        speed: f32,
        /// Its velocity at the end of the last step, or a little while ago once it is nearly ready to sleep.
        earlier: [f32; 2],
    }
}

/// The body columns. All but `rows` are indexed by row, and the awake bodies' rows come first.
///
/// A body that is not awake has zero velocity, coasting velocity and displacement.
#[derive(Clone, Copy)]
pub struct Bodies<'a> {
    /// The row of each body slot.
    pub rows: View<'a, u32>,
    /// The centre of mass in the world.
    pub centers: ViewMut<'a, [f64; 2]>,
    /// Rotation and inverse masses.
    pub frames: ViewMut<'a, Frame>,
    /// Local centre of mass and size.
    pub extents: View<'a, Extent>,
    /// Axis locks, dominance and crowding.
    pub mobility: View<'a, Mobility>,
    /// Velocity of the centre of mass.
    pub velocities: ViewMut<'a, Motion>,
    /// The velocity in this substep before any constraint acted.
    pub coasting: ViewMut<'a, Motion>,
    /// How far the body has moved and turned in this step.
    pub displacements: ViewMut<'a, Motion>,
    /// From gravity and applied forces.
    pub accelerations: View<'a, Motion>,
    /// Damping rates, per second.
    pub damping: View<'a, Motion>,
    /// Sleep timers.
    pub rest: ViewMut<'a, Rest>,
}

/// A [`Frame`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Frames<L> {
    pub rotation: Rotation<L>,
    pub inverse_mass: L,
    pub inverse_inertia: L,
}

/// A [`Motion`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Motions<L> {
    pub linear: Vec2<L>,
    pub angular: L,
    pub inverse_mass: L,
}

impl<L: Lanes> Motions<L> {
    #[inline(always)]
    pub fn gather(column: View<'_, Motion>, rows: &impl Index, at: usize) -> Self {
        let [x, y, angular, inverse_mass] = column.gather(rows, at);
        Self { linear: Vec2 { x, y }, angular, inverse_mass }
    }

    #[inline(always)]
    pub fn quad(self) -> [L; 4] {
        [self.linear.x, self.linear.y, self.angular, self.inverse_mass]
    }
}

/// Those of the [`Bodies`] that say where each is and where it is going, for kernels that change none.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each is as in `Bodies`")]
pub struct Poses<'a> {
    pub rows: View<'a, u32>,
    pub centers: View<'a, [f64; 2]>,
    pub frames: View<'a, Frame>,
    pub extents: View<'a, Extent>,
    pub velocities: View<'a, Motion>,
    pub displacements: View<'a, Motion>,
}

impl<'a> Bodies<'a> {
    /// The same columns, to read.
    #[inline(always)]
    pub fn poses(&self) -> Poses<'a> {
        let (rows, extents, centers, frames) = (self.rows, self.extents, self.centers.read(), self.frames.read());
        Poses {
            rows,
            centers,
            frames,
            extents,
            velocities: self.velocities.read(),
            displacements: self.displacements.read(),
        }
    }
}

impl Poses<'_> {
    /// The row of the body in `slot`.
    #[inline(always)]
    pub fn row(&self, slot: u32) -> u32 {
        self.rows.read_alone(slot)
    }

    #[inline(always)]
    pub(crate) fn frames<L: Lanes>(&self, rows: &impl Index, at: usize) -> Frames<L> {
        let [cos, sin, inverse_mass, inverse_inertia] = self.frames.gather(rows, at);
        Frames { rotation: Rotation { cos, sin }, inverse_mass, inverse_inertia }
    }

    #[inline(always)]
    pub(crate) fn local_centers<L: Lanes>(&self, rows: &impl Index, at: usize) -> Vec2<L> {
        let [x, y, ..] = self.extents.gather(rows, at);
        Vec2 { x, y }
    }

    /// From `origin` to the centres of mass of `rows`.
    #[inline(always)]
    pub(crate) fn centers_from<L: Lanes>(&self, origin: [f64; 2], rows: &Ids, at: usize) -> Vec2<L> {
        if origin == [0.0; 2] {
            return Vec2::from(self.centers.offsets(None, rows, at));
        }
        let mut offsets = [Floats::default(); 2];
        for slot in at..at + L::WIDTH {
            let [x, y] = *self.centers.get(rows[slot]);
            (offsets[0][slot], offsets[1][slot]) = ((x - origin[0]) as f32, (y - origin[1]) as f32);
        }
        Vec2::load(&offsets, at)
    }

    /// From the centres of mass of `from` to those of `to`.
    #[inline(always)]
    pub(crate) fn offsets<L: Lanes>(&self, [from, to]: &[impl Index; 2], at: usize) -> Vec2<L> {
        Vec2::from(self.centers.offsets(Some(from), to, at))
    }
}

impl Bodies<'_> {
    /// [`Isa::integrate_velocities`], on so many floats at a time.
    #[inline(always)]
    fn accelerate<L: Lanes>(&self, rows: Range<usize>, h: f32, warm: bool) {
        // SAFETY: the views' creator gives these rows to this call alone, and it borrows each column once.
        let (velocities, coasting) =
            unsafe { (self.velocities.slice_mut(rows.clone()), self.coasting.slice_mut(rows.clone())) };
        let drives = [cast_slice(self.accelerations.slice(rows.clone())), cast_slice(self.damping.slice(rows))];
        advance_velocities::<L>([cast_slice_mut(velocities), cast_slice_mut(coasting)], drives, h, warm);
    }

    /// [`Isa::integrate_positions`], on so many floats at a time.
    #[inline(always)]
    fn displace<L: Lanes>(&self, rows: Range<usize>, h: f32) {
        let velocities = cast_slice(self.velocities.read().slice(rows.clone()));
        // SAFETY: the view's creator gives these rows to this call alone.
        add_displacements::<L>(cast_slice_mut(unsafe { self.displacements.slice_mut(rows) }), velocities, h);
    }
}

/// So few rows are integrated one by one. A wider load of what a sweep has just scattered would have to wait for the cache.
const FEW_ROWS: usize = if cfg!(target_family = "wasm") { 0 } else { 2 * BLOCK };

impl Isa {
    /// Applies gravity, forces and damping for a substep of `h` seconds, and with `warm` the warm start.
    #[inline]
    pub fn integrate_velocities(self, bodies: &Bodies<'_>, rows: Range<usize>, h: f32, warm: bool) {
        if rows.len() < FEW_ROWS {
            bodies.accelerate::<f32x4>(rows, h, warm)
        } else {
            self.accelerate_many(bodies, rows, h, warm)
        }
    }

    /// Adds a substep of `h` seconds to the displacements.
    #[inline]
    pub fn integrate_positions(self, bodies: &Bodies<'_>, rows: Range<usize>, h: f32) {
        if rows.len() < FEW_ROWS { bodies.displace::<f32x4>(rows, h) } else { self.displace_many(bodies, rows, h) }
    }
}

kernel! {
    #[doc(hidden)]
    pub fn accelerate_many<L>(bodies: &'a Bodies<'a>, rows: Range<usize>, h: f32, warm: bool) {
        bodies.accelerate::<f32>(rows, h, warm);
    }
}

kernel! {
    #[doc(hidden)]
    pub fn displace_many<L>(bodies: &'a Bodies<'a>, rows: Range<usize>, h: f32) {
        bodies.displace::<f32>(rows, h);
    }
}

/// How far any point of a body goes, at most, under a motion.
#[inline(always)]
pub(crate) fn travel<L: Lanes>(motion: Motions<L>, reach: L) -> L {
    motion.linear.length() + motion.angular.abs() * reach
}

kernel! {
    /// Ends a step: adds the displacements to the poses and clears them, caps speeds, and runs the sleep timers.
    pub fn advance<L>(bodies: &'a Bodies<'a>, rows: Range<usize>, step: &'a Advance) -> Advanced {
        // Copies, which the compiler knows that no scatter can change.
        let (bodies, step) = (&{ *bodies }, &{ *step });
        let (mut farthest, mut drowsy) = (L::zero(), false);
        for start in rows.clone().step_by(BLOCK) {
            for at in live_parts::<L>(rows.end - start) {
                let (distance, rested) = if start + BLOCK <= rows.end {
                    advance_part::<L>(bodies, step, &Consecutive(start), at)
                } else {
                    advance_part::<L>(bodies, step, &Ids::run(start, rows.end), at)
                };
                (farthest, drowsy) = (farthest.max(distance), drowsy | rested);
            }
        }
        // SAFETY: the views' creator gives these rows to this call alone, and it borrows each column once.
        let (centers, displacements) = unsafe { (bodies.centers.slice_mut(rows.clone()), bodies.displacements.slice_mut(rows)) };
        for (center, moved) in centers.iter_mut().zip(displacements) {
            *center = [center[0] + f64::from(moved.linear[0]), center[1] + f64::from(moved.linear[1])];
            *moved = Motion::default();
        }
        let mut lanes = Floats::default();
        farthest.store(&mut lanes, 0);
        Advanced { travel: lanes.iter().copied().fold(0.0, Lanes::max), drowsy }
    }
}

/// All of [`advance`](crate::Isa::advance) but the centres. Returns how far each body went, and whether any may sleep.
#[inline(always)]
fn advance_part<L: Lanes>(bodies: &Bodies<'_>, step: &Advance, ids: &impl Index, at: usize) -> (L, bool) {
    let moved = Motions::<L>::gather(bodies.displacements.read(), ids, at);
    let frame = bodies.poses().frames::<L>(ids, at);
    let Rotation { cos, sin } = frame.rotation.then(Rotation::from_angle(moved.angular));
    // One Newton step back to unit length. A body that has not turned keeps its bits.
    let unit = L::splat(1.5) - L::splat(0.5) * (cos * cos + sin * sin);
    let unit = L::select(moved.angular.abs().gt(L::zero()), unit, L::one());
    bodies.frames.scatter(ids, at, [cos * unit, sin * unit, frame.inverse_mass, frame.inverse_inertia]);

    let mut velocity = Motions::<L>::gather(bodies.velocities.read(), ids, at);
    let (speed, negligible) = (velocity.linear.length(), L::splat(NEGLIGIBLE_SPEED));
    let linear = velocity.linear * (L::splat(step.max_speed) / speed).min(L::one());
    let angular = velocity.angular.clamp(L::splat(-step.max_spin), L::splat(step.max_spin));
    velocity.linear.x = linear.x.only(linear.x.abs().gt(negligible));
    velocity.linear.y = linear.y.only(linear.y.abs().gt(negligible));
    velocity.angular = angular.only(angular.abs().gt(negligible));
    bodies.velocities.scatter(ids, at, velocity.quad());

    // Being pushed out of an overlap moves a body without giving it velocity, and counts for half.
    let [_, _, reach, _] = bodies.extents.gather::<L>(ids, at);
    let distance = travel(moved, reach);
    let unrest = (speed + angular.abs() * reach).max(distance * L::splat(0.5 / step.dt));
    let [time, slow, x, y] = bodies.rest.gather::<L>(ids, at);
    let time = (time + L::splat(step.dt)).only(unrest.le(slow));
    let earlier = Vec2::select(
        time.gt(L::splat(Lanes::max(step.time_to_sleep - step.look_back, 0.0))),
        Vec2 { x, y },
        velocity.linear,
    );
    bodies.rest.scatter(ids, at, [time, slow, earlier.x, earlier.y]);
    let drowsy = (L::splat(step.time_to_sleep).le(time) & time.gt(L::zero())).any();
    (distance, drowsy)
}
