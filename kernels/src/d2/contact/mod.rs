//! The contact solver: soft constraints over blocks of contacts that share no dynamic body.
//!
//! A contact's Jacobian is fixed for the step, so its separation is linear in the bodies' displacements. A step
//! runs [`prepare_contacts`](crate::Isa::prepare_contacts) once; then each substep runs
//! [`push_contacts`](crate::Isa::push_contacts) before positions move and
//! [`relax_contacts`](crate::Isa::relax_contacts) after.

mod finish;
mod pipeline;
mod prepare;
mod sweep;
mod towers;

use bytemuck::{Pod, Zeroable};

use crate::d2::body::{Bodies, Motion, Motions};
use crate::d2::math::Vec2;
use crate::lanes::{BLOCK, BodyRows, Floats, Held, Ids, Lanes};
pub use crate::sharing::Sharing;
use crate::softness::Softness;
use crate::steadying::Steadying;
use crate::view::{prefetch, store_quads};
pub use sweep::TILT_STIFFNESS;

/// What the sweeps read and write: 104 bytes a contact. Pairs are for bodies A and B, or for the two points.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Block {
    /// The rows of bodies A and B.
    pub rows: [BodyRows; 2],
    inverse_inertia: [Floats; 2],
    normal: [Floats; 2],
    /// r × n, by point and then by body.
    arms: [[Floats; 2]; 2],
    /// The effective mass at each point, or zero for a missing one.
    mass: [Floats; 2],
    /// The speed that a unit impulse at one point gives the other.
    coupling: Floats,
    impulse: [Floats; 2],
    /// The separation now.
    gap: [Floats; 2],
    // Only the relax sweep reads the rest.
    /// The separation at the start of the step.
    first_gap: [Floats; 2],
    /// r × t, by body.
    friction_arms: [Floats; 2],
    friction_mass: Floats,
    friction: Floats,
    friction_impulse: Floats,
    /// The normal and the friction impulse of the substeps so far.
    totals: [Floats; 2],
}

/// What a [`Block`] lacks for axis locks, dominance, conveyors, rolling resistance and crowding.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Extras {
    /// By body and then by axis.
    inverse_mass: [[Floats; 2]; 2],
    conveyor_speed: Floats,
    rolling_arm: Floats,
    rolling_mass: Floats,
    rolling_impulse: Floats,
    /// For [`Sharing::Crowded`], the change of velocity that the last sweep asks for, by body and then by slot.
    pub kicks: [[Motion; BLOCK]; 2],
}

/// What a block needs only when something hits.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Impacts {
    /// How fast each point was closing before any constraint acted.
    pub approach: [Floats; 2],
    restitution: Floats,
}

/// A bit for each contact of a block.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Marks {
    /// Not left to another solver.
    swept: u16,
    /// Closing fast enough to bounce.
    bouncing: u16,
    /// Closing faster than [`Params::hit_speed`]. After the step, only those that met.
    pub hit: u16,
    /// Between bodies of very different mass. After the step, only those that carry more than [`Params::strain`] allows.
    pub strained: u16,
    /// Between small bodies.
    pub small: u16,
    /// With a [steadied](crate::steadying) body.
    steadied: u16,
    /// After the step, the faces of towers whose bodies need more steadying.
    pub towering: u16,
}

/// Consecutive blocks of one colour.
pub struct Batch<'a> {
    /// The contacts' slots.
    pub ids: &'a [Ids],
    /// How many contacts there are from the first block on, which may be more than the batch holds.
    pub len: usize,
    /// Which bodies they may write to.
    pub sharing: Sharing,
    /// One for each block of `ids`.
    pub blocks: &'a mut [Block],
    /// One for each block, or none at all if the contacts are plain and not crowded.
    pub extras: &'a mut [Extras],
    /// One for each block, or none at all if no contact is to bounce or hit.
    pub impacts: &'a mut [Impacts],
    /// One for each block.
    pub marks: &'a mut [Marks],
}

impl Batch<'_> {
    /// Whether other solvers have all its contacts, as they do under a herd of machines. A sweep would then change nothing.
    #[inline(always)]
    fn is_idle(&self) -> bool {
        self.marks.iter().all(|marks| marks.swept == 0)
    }

    /// The same blocks, for one call.
    #[inline(always)]
    #[allow(unsafe_code, reason = "field by field, the call's own copy of it would stall on the narrower stores")]
    pub fn lend(&mut self) -> Batch<'_> {
        // SAFETY: the copy borrows this for as long as it lives, and has nothing to drop.
        unsafe { std::ptr::read(self) }
    }
}

/// When a light body carries a heavy one's weight, which sweeps cannot do well.
#[derive(Clone, Copy, Debug)]
pub struct Strain {
    /// The least ratio of the two masses.
    pub ratio: f32,
    /// The least acceleration that the force alone would give the light body.
    pub light: f32,
    /// The least acceleration that it gives the heavy one.
    pub heavy: f32,
    /// Below this size, even like bodies sink into each other by too much of it.
    pub small: f32,
}

impl Strain {
    /// The greatest acceleration that a force may give a body that reaches `size` from its centre.
    #[inline]
    pub fn most_acceleration(&self, size: f32) -> f32 {
        /// The contacts of a body that is this many times [`Strain::small`] give by a hundredth of it at the limit.
        const ORDINARY: f32 = 4.0;
        self.light * (size / (ORDINARY * self.small)).min(1.0)
    }

    /// Whether two bodies with these inverse masses differ enough for a strain.
    #[inline(always)]
    fn is_lopsided<L: Lanes>(&self, a: L, b: L) -> L::Mask {
        (a.min(b) * L::splat(self.ratio)).le(a.max(b))
    }

    /// Whether `force` between two bodies with these inverse masses is a strain.
    #[inline(always)]
    pub(crate) fn test<L: Lanes>(&self, force: L, a: L, b: L) -> L::Mask {
        let (light, heavy) = (a.max(b), a.min(b));
        self.is_lopsided(a, b) & (force * light).gt(L::splat(self.light)) & (force * heavy).gt(L::splat(self.heavy))
    }
}

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The step's length in seconds.
    pub dt: f32,
    /// The substep's length in seconds.
    pub h: f32,
    /// Turns last step's force into this step's first impulse: `h`, or less when that force is suspect.
    pub warm_start: f32,
    /// Between dynamic bodies.
    pub softness: Softness,
    /// Against static and kinematic bodies.
    pub anchored_softness: Softness,
    /// The greatest speed at which an overlap is pushed out.
    pub push_speed: f32,
    /// The overlap that is left alone.
    pub slop: f32,
    /// The share of a gap that may close in a substep.
    pub gap_share: f32,
    /// Slower contacts do not bounce.
    pub bounce_speed: f32,
    /// Slower contacts are not hits. Infinite when nobody listens.
    pub hit_speed: f32,
    /// A point that ends the step nearer than this has met the other shape.
    pub met: f32,
    /// Which contacts to mark as strained.
    pub strain: Strain,
    /// The unit vector against gravity, or zero.
    pub up: [f32; 2],
    /// Which to mark as towering.
    pub steadying: Steadying,
}

impl Block {
    #[inline(always)]
    fn normal<L: Lanes>(&self, at: usize) -> Vec2<L> {
        Vec2::load(&self.normal, at)
    }

    #[inline(always)]
    fn arms<L: Lanes>(&self, at: usize) -> [[L; 2]; 2] {
        [load_pair(&self.arms[0], at), load_pair(&self.arms[1], at)]
    }

    /// How fast each point opens. With displacements, how far it has.
    #[inline(always)]
    fn opening<L: Lanes>(&self, motions: &[Motions<L>; 2], at: usize) -> [L; 2] {
        let (normal, arms) = (self.normal(at), self.arms(at));
        [relative(motions, normal, arms[0]), relative(motions, normal, arms[1])]
    }
}

/// The two bodies of each contact, while a sweep works on them.
#[derive(Clone, Copy)]
struct Pair<L> {
    velocity: [Motions<L>; 2],
    /// By axis.
    inverse_mass: [Vec2<L>; 2],
    inverse_inertia: [L; 2],
}

/// Asks for the first `bytes` of a later block, each vector for its share. A sweep reads a block's cache lines in no order, which defeats the hardware's
/// prefetcher: this saves a fifth of the time once the blocks outgrow the caches.
#[inline(always)]
fn prefetch_ahead<L: Lanes>(block: &Block, bytes: usize, at: usize) {
    let share = (bytes / size_of::<Floats>()).div_ceil(BLOCK / L::WIDTH);
    let later = std::ptr::from_ref(block).wrapping_add(2).cast::<Floats>().wrapping_add(at / L::WIDTH * share);
    (0..share).for_each(|row| prefetch(later.wrapping_add(row)));
}

/// How fast B's anchor moves away from A's along `axis`. With displacements, how far it has.
#[inline(always)]
fn relative<L: Lanes>([a, b]: &[Motions<L>; 2], axis: Vec2<L>, arms: [L; 2]) -> L {
    axis.dot(b.linear - a.linear) + (arms[1] * b.angular - arms[0] * a.angular)
}

#[inline(always)]
fn load_pair<L: Lanes>(rows: &[Floats; 2], at: usize) -> [L; 2] {
    [L::load(&rows[0], at), L::load(&rows[1], at)]
}

#[inline(always)]
fn store_pair<L: Lanes>(values: [L; 2], rows: &mut [Floats; 2], at: usize) {
    values[0].store(&mut rows[0], at);
    values[1].store(&mut rows[1], at);
}

#[inline(always)]
fn gather_pair<L: Lanes>(column: crate::ViewMut<'_, Motion>, rows: &[BodyRows; 2], at: usize) -> [Motions<L>; 2] {
    let a = Motions::gather(column.read(), &Held::rows::<L>(&rows[0], at), 0);
    [a, Motions::gather(column.read(), &Held::rows::<L>(&rows[1], at), 0)]
}

impl<L: Lanes> Pair<L> {
    #[inline(always)]
    fn gather(bodies: &Bodies<'_>, block: &Block, extras: Option<&Extras>, at: usize) -> Self {
        Self::new(gather_pair(bodies.velocities, &block.rows, at), block, extras, at)
    }

    #[inline(always)]
    fn new(velocity @ [a, b]: [Motions<L>; 2], block: &Block, extras: Option<&Extras>, at: usize) -> Self {
        let inverse_mass = match extras {
            Some(extras) => [Vec2::load(&extras.inverse_mass[0], at), Vec2::load(&extras.inverse_mass[1], at)],
            None => [Vec2::new(a.inverse_mass, a.inverse_mass), Vec2::new(b.inverse_mass, b.inverse_mass)],
        };
        Self { velocity, inverse_mass, inverse_inertia: load_pair(&block.inverse_inertia, at) }
    }

    /// Gives B the linear `impulse` and the second angular one, and takes `impulse` and the first from A.
    #[inline(always)]
    fn apply(&mut self, impulse: Vec2<L>, angular: [L; 2]) {
        let [a, b] = &mut self.velocity;
        a.linear = a.linear - impulse.scale(self.inverse_mass[0]);
        a.angular = a.angular - angular[0] * self.inverse_inertia[0];
        b.linear = b.linear + impulse.scale(self.inverse_mass[1]);
        b.angular = b.angular + angular[1] * self.inverse_inertia[1];
    }

    /// Applies an impulse along `normal` at each point.
    #[inline(always)]
    fn apply_normal(&mut self, normal: Vec2<L>, arms: [[L; 2]; 2], [one, two]: [L; 2]) {
        self.apply(normal * (one + two), [arms[0][0] * one + arms[1][0] * two, arms[0][1] * one + arms[1][1] * two]);
    }

    #[inline(always)]
    fn scatter(
        &self,
        bodies: &Bodies<'_>,
        rows: &[BodyRows; 2],
        extras: Option<&mut Extras>,
        sharing: Sharing,
        at: usize,
    ) {
        if let (Sharing::Crowded, Some(extras)) = (sharing, extras) {
            let before = gather_pair::<L>(bodies.velocities, rows, at);
            for ((before, after), kicks) in before.into_iter().zip(self.velocity).zip(&mut extras.kicks) {
                let linear = after.linear - before.linear;
                store_quads(kicks, 0, at, [linear.x, linear.y, after.angular - before.angular, L::zero()]);
            }
            return;
        }
        if sharing == Sharing::Exclusive {
            bodies.velocities.scatter(&Held::rows::<L>(&rows[0], at), 0, self.velocity[0].quad());
        }
        bodies.velocities.scatter(&Held::rows::<L>(&rows[1], at), 0, self.velocity[1].quad());
    }
}

/// Runs `$body` for each vector of a batch, compiled once for plain blocks and once for those with [`Extras`].
macro_rules! for_each_part {
    ($lanes:ident, $batch:ident, |$index:ident, $block:ident, $extras:ident, $at:ident| $body:expr) => {
        if $batch.extras.is_empty() {
            for ($index, $block) in $batch.blocks.iter_mut().enumerate() {
                for $at in $crate::lanes::live_parts::<$lanes>($batch.len - $index * $crate::BLOCK) {
                    let $extras: Option<&mut $crate::d2::contact::Extras> = None;
                    $body
                }
            }
        } else {
            for ($index, ($block, extras)) in $batch.blocks.iter_mut().zip($batch.extras).enumerate() {
                for $at in $crate::lanes::live_parts::<$lanes>($batch.len - $index * $crate::BLOCK) {
                    let $extras = Some(&mut *extras);
                    $body
                }
            }
        }
    };
}
use for_each_part;
