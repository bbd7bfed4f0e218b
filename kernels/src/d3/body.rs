//! The body columns.

use bytemuck::{Pod, Zeroable};

use super::math::{Quat, Sym3, Twist, Vec3};
use crate::lanes::{Index, Lanes, Mask, Quad};
use crate::view::{View, ViewMut};

/// The offset of the second quad of an item.
pub(super) const SECOND: usize = size_of::<Quad>();

macro_rules! quads {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
        #[repr(C, align(16))]
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)+ }
    )+};
}

quads! {
    /// How a body answers an impulse.
    Mass {
        /// The inverse of each principal moment of inertia. The second is neither the least nor the greatest.
        inverse_moments: [f32; 3],
        /// Zero, like the others, unless the body is dynamic.
        inverse_mass: f32,
    }

    /// Where a body's matter is.
    Extent {
        /// The centre of mass in the body's frame.
        local_center: [f32; 3],
        /// No point of the body is farther than this from its centre of mass.
        reach: f32,
    }

    /// How near a body is to falling asleep.
    Rest {
        /// Its velocity a little while ago, once it is nearly ready to sleep.
        earlier: [f32; 3],
        /// Seconds for which it has been slow.
        time: f32,
    }

    /// The numbers that single a body out for some treatment.
    Thresholds {
        /// The greatest speed that counts as slow. Negative for a body that never sleeps.
        sleep_speed: f32,
        /// A body that moves farther than this in a step is fast: it could pass through something.
        safe_travel: f32,
        /// How many of its contacts found no colour.
        crowding: f32,
        /// One if its joints need it to keep its true spin, and have no [apparent](super::apparent) one.
        keeps_spin: f32,
    }
}

/// A velocity, or with the same layout an acceleration, a damping rate or a displacement.
///
/// The last float of each half goes with a velocity, since whoever reads one needs the other. They are zero beside an
/// acceleration or a damping rate, which lets the integrator treat all eight floats alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Motion {
    /// Along the world's axes.
    pub linear: [f32; 3],
    /// Zero unless the body is dynamic.
    pub inverse_mass: f32,
    /// About the world's axes, by the right hand.
    pub angular: [f32; 3],
    /// Made by [`locks`].
    pub locks: f32,
}

/// The bit of a lock on moving along x. Those for y and z follow it.
const LOCK_MOVE: u32 = 1;
/// The same for turning.
const LOCK_TURN: u32 = 8;

/// Says which of the world's axes a body may not move along, and which it may not turn about, in the last bits of a one.
pub fn locks(moving: [bool; 3], turning: [bool; 3]) -> f32 {
    let bits = |locked: [bool; 3]| locked.iter().rev().fold(0, |bits, &it| bits << 1 | u32::from(it));
    f32::from_bits(1.0_f32.to_bits() | (LOCK_MOVE * bits(moving)) | (LOCK_TURN * bits(turning)))
}

/// The body columns. All but `rows` are indexed by row, and the awake bodies' rows come first.
///
/// A body that is not awake has zero velocity, coasting velocity and displacement. Between steps, `turned` is `rotations`.
#[derive(Clone, Copy)]
pub struct Bodies<'a> {
    /// The row of each body slot.
    pub rows: View<'a, u32>,
    /// The centre of mass in the world. The fourth coordinate is unused.
    pub centers: ViewMut<'a, [f64; 4]>,
    /// From the body's frame to the world's, at the start of the step.
    pub rotations: ViewMut<'a, Quad>,
    /// The same, after the substeps so far.
    pub turned: ViewMut<'a, Quad>,
    /// From the principal axes of inertia to the body's frame.
    pub principals: View<'a, Quad>,
    /// Mass and inertia.
    pub masses: View<'a, Mass>,
    /// The inverse inertia in the world's axes at the start of the step: its diagonal, and then yz, zx and xy.
    pub inertias: ViewMut<'a, [Quad; 2]>,
    /// Local centre of mass and size.
    pub extents: View<'a, Extent>,
    /// Sleep speed, safe travel and crowding.
    pub thresholds: View<'a, Thresholds>,
    /// Velocity of the centre of mass. During the substeps, the angular part may be an [apparent spin](super::apparent).
    pub velocities: ViewMut<'a, Motion>,
    /// The velocity in this substep before any constraint acted.
    pub coasting: ViewMut<'a, Motion>,
    /// How far the body has moved in this step, and the sum of its turns.
    pub displacements: ViewMut<'a, Motion>,
    /// From gravity and applied forces.
    pub accelerations: View<'a, Motion>,
    /// Damping rates, per second.
    pub damping: View<'a, Motion>,
    /// Sleep timers.
    pub rest: ViewMut<'a, Rest>,
}

/// Those of the [`Bodies`] that say where each is and where it is going, for kernels that change none.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each is as in `Bodies`")]
pub struct Poses<'a> {
    pub rows: View<'a, u32>,
    pub centers: View<'a, [f64; 4]>,
    pub rotations: View<'a, Quad>,
    pub extents: View<'a, Extent>,
    pub thresholds: View<'a, Thresholds>,
    pub velocities: View<'a, Motion>,
    pub displacements: View<'a, Motion>,
}

/// How far ahead boxes and contacts look, so that bodies which will meet within a step are in contact when it starts.
#[derive(Clone, Copy, Debug)]
pub struct Foresight {
    /// The step's length in seconds, or zero to look no further than the contact margin.
    pub dt: f32,
    /// A shorter move than this is left to the contact margin. It is infinite if collision is not continuous.
    pub least: f32,
}

impl Foresight {
    /// The move that is foreseen for a body of this velocity, and whether there is one.
    #[inline(always)]
    pub(super) fn of<L: Lanes>(&self, velocity: Vec3<L>) -> (Vec3<L>, L::Mask) {
        let ahead = velocity * L::splat(self.dt);
        let counts = ahead.square().gt(L::splat(self.least * self.least));
        (ahead.only(counts), counts)
    }

    /// The same for one body.
    #[inline]
    pub fn move_of(&self, velocity: [f32; 3]) -> [f32; 3] {
        self.of(Vec3::from(velocity)).0.array()
    }
}

#[inline(always)]
pub(super) fn gather_linear<L: Lanes>(column: View<'_, Motion>, rows: &impl Index, at: usize) -> Vec3<L> {
    Vec3::split(column.gather(rows, at)).0
}

#[inline(always)]
pub(super) fn gather_twist<L: Lanes>(column: View<'_, Motion>, rows: &impl Index, at: usize) -> Twist<L> {
    Motions::gather(column, rows, at).twist
}

/// A [`Motion`] in each lane.
#[derive(Clone, Copy)]
pub(super) struct Motions<L> {
    pub twist: Twist<L>,
    pub inverse_mass: L,
    pub locks: L,
}

impl<L: Lanes> Motions<L> {
    #[inline(always)]
    pub fn gather(column: View<'_, Motion>, rows: &impl Index, at: usize) -> Self {
        let (linear, inverse_mass) = Vec3::split(column.gather(rows, at));
        let (angular, locks) = Vec3::split(column.gather_field(SECOND, rows, at));
        Self { twist: Twist { linear, angular }, inverse_mass, locks }
    }

    #[inline(always)]
    pub fn quads(&self) -> [[L; 4]; 2] {
        [self.twist.linear.quad(self.inverse_mass), self.twist.angular.quad(self.locks)]
    }

    #[inline(always)]
    pub fn scatter(&self, column: ViewMut<'_, Motion>, rows: &impl Index, at: usize) {
        let [linear, angular] = self.quads();
        column.scatter(rows, at, linear);
        column.scatter_field(SECOND, rows, at, angular);
    }

    /// Leaves the rows of static and kinematic bodies untouched, since other workers may be reading those.
    #[inline(always)]
    pub fn scatter_dynamic(&self, column: ViewMut<'_, Motion>, rows: &impl Index, at: usize) {
        column.scatter_fields_where(self.inverse_mass.gt(L::zero()), 0, rows, at, self.quads());
    }

    /// The inverse mass along each axis, which is zero along a locked one.
    #[inline(always)]
    pub fn mobility(&self) -> Vec3<L> {
        let (all, locks) = (self.inverse_mass, self.locks);
        if !locks.has(7 * LOCK_MOVE).any() {
            return Vec3::all(all);
        }
        Vec3::new(
            all.only(!locks.has(LOCK_MOVE)),
            all.only(!locks.has(2 * LOCK_MOVE)),
            all.only(!locks.has(4 * LOCK_MOVE)),
        )
    }
}

/// Whether a body's turning is locked about any axis.
#[inline(always)]
pub(super) fn has_turn_lock<L: Lanes>(locks: L) -> L::Mask {
    locks.has(7 * LOCK_TURN)
}

/// Whether it is locked about just one.
#[inline(always)]
pub(super) fn has_one_turn_lock<L: Lanes>(locks: L) -> L::Mask {
    let [x, y, z] = [locks.has(LOCK_TURN), locks.has(2 * LOCK_TURN), locks.has(4 * LOCK_TURN)];
    (x | y | z) & !((x & y) | (y & z) | (z & x))
}

/// The inverse inertia in the world's axes, of a body whose principal axes are turned by `rotation`.
///
/// A lock is a constraint that takes whatever torque it needs, so it is eliminated from the matrix. Merely clearing its
/// row and column would leave a body that is not square to it too easy to turn.
#[inline(always)]
pub(super) fn inverse_inertia<L: Lanes>(rotation: Quat<L>, inverse_moments: Vec3<L>, locks: L) -> Sym3<L> {
    let mut inertia = Sym3::along(&rotation.axes(), inverse_moments);
    if has_turn_lock(locks).any() {
        let mut free = [L::one(); 3];
        for (axis, free) in free.iter_mut().enumerate() {
            let (is_locked, column) = (locks.has(LOCK_TURN << axis), inertia.columns()[axis]);
            inertia = inertia - Sym3::outer(column, column.array()[axis].inverse_or_zero().only(is_locked));
            *free = free.only(!is_locked);
        }
        let kept = Sym3::outer(free.into(), L::one());
        inertia =
            Sym3 { diagonal: inertia.diagonal.scale(kept.diagonal), opposite: inertia.opposite.scale(kept.opposite) };
    }
    Sym3 { diagonal: inertia.diagonal.settled(), opposite: inertia.opposite.settled() }
}

/// The change of angular velocity that an angular `impulse` gives one body, whose principal axes are turned by `rotation`.
pub fn spin_from(impulse: [f32; 3], rotation: Quad, mass: Mass, locks: f32) -> [f32; 3] {
    inverse_inertia(rotation.into(), mass.inverse_moments.into(), locks).apply(impulse.into()).array()
}

impl<'a> Bodies<'a> {
    /// The same columns, to read.
    #[inline(always)]
    pub fn poses(&self) -> Poses<'a> {
        Poses {
            rows: self.rows,
            centers: self.centers.read(),
            rotations: self.rotations.read(),
            extents: self.extents,
            thresholds: self.thresholds,
            velocities: self.velocities.read(),
            displacements: self.displacements.read(),
        }
    }

    #[inline(always)]
    pub(super) fn inertia<L: Lanes>(&self, rows: &impl Index, at: usize) -> Sym3<L> {
        let column = self.inertias.read();
        Sym3 {
            diagonal: Vec3::split(column.gather(rows, at)).0,
            opposite: Vec3::split(column.gather_field(SECOND, rows, at)).0,
        }
    }
}

impl Poses<'_> {
    /// The row of the body in `slot`.
    #[inline(always)]
    pub(super) fn row(&self, slot: u32) -> u32 {
        self.rows.read_alone(slot)
    }

    #[inline(always)]
    pub(super) fn rotation<L: Lanes>(&self, rows: &impl Index, at: usize) -> Quat<L> {
        self.rotations.gather(rows, at).into()
    }

    /// The local centre of mass, and the reach.
    #[inline(always)]
    pub(super) fn extent<L: Lanes>(&self, rows: &impl Index, at: usize) -> (Vec3<L>, L) {
        Vec3::split(self.extents.gather(rows, at))
    }

    /// From the centres of mass of `from` to those of `to`.
    #[inline(always)]
    pub(super) fn offsets<L: Lanes>(&self, [from, to]: &[impl Index; 2], at: usize) -> Vec3<L> {
        self.centers.offsets(Some(from), to, at).into()
    }
}

/// Runs `$body` for each vector of a range of rows.
macro_rules! for_each_vector {
    ($lanes:ident, $rows:expr, |$ids:ident, $at:ident| $body:expr) => {
        let rows: std::ops::Range<usize> = $rows;
        for start in rows.clone().step_by($crate::BLOCK) {
            let $ids = &$crate::Ids::run(start, rows.end);
            for $at in $crate::lanes::live_parts::<$lanes>(rows.end - start) {
                $body
            }
        }
    };
}
pub(super) use for_each_vector;
