//! The narrow phase, across pairs: each lane has a pair of its own, and all are of the same two classes.
//!
//! Every shape is a convex core with a radius. A pair is collided in three moves. A *search* finds the normal, by the
//! best method for the two classes. If the shapes are apart but closing, the search is repeated further along their
//! paths, so that the normal is that of their meeting. Then the faces that the normal picks are *clipped* to each other.

mod balls;
mod boxes;
mod clip;
mod convex;
mod forms;
mod found;
mod hull;
mod midway;
mod patches;
mod probes;
mod reduce;
mod revolved;
mod rolling;
mod round;
mod sift;
mod solid;
mod triangle;

use arrayvec::ArrayVec;

use super::body::{Foresight, Poses, gather_linear, gather_twist};
use super::fit::corners;
use super::manifold::POINTS;
use super::math::{Quat, Vec3};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Ids, Lanes, Mask, live_parts};
use crate::view::View;
pub use forms::{Class, Core, Triangle};
pub use found::Found;
use found::write;
pub use hull::{Hull, MAX_FACE_CORNERS, MAX_HULL_VERTICES, Polygon};
use midway::Midway;
pub use patches::{Merging, Patches};
pub use probes::Probe;
use revolved::Revolved;
pub use sift::Sifted;
use solid::Solid;

/// The most searches along the path of a pair. Each goes to where the plane of the one before is reached.
const MOST_ROUNDS: usize = 6;
/// A pair that moves less than this share of its size across the normal will meet with that normal.
const HEAD_ON: f32 = 0.1;

/// The number of each slot of a block.
const SLOTS: Floats = Floats([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]);

/// Pairs to collide. A block that is not full repeats its last pair.
#[derive(Clone, Copy)]
pub struct Pairs<'a> {
    /// The class of all the first shapes, which is not less than that of the second ones.
    pub classes: [Class; 2],
    /// How many pairs there are.
    pub len: usize,
    /// The slots of the first shapes and of the second ones.
    pub shapes: [Ids; 2],
    /// The rows of their bodies.
    pub rows: [Ids; 2],
    /// One where the first shape is B, and zero where it is A.
    pub swapped: Floats,
    /// A bit for each pair that needs a manifold if it touches.
    pub wanted: u32,
    /// Those of the shapes that are hulls.
    pub hulls: [[&'a Hull; BLOCK]; 2],
    /// The part of each first shape that is a mesh.
    pub triangles: [&'a Triangle; BLOCK],
}

/// The distances at which shapes count as touching.
#[derive(Clone, Copy, Debug)]
pub struct Tolerances {
    /// Shapes that are nearer than this are in contact.
    pub margin: f32,
    /// Shapes that are nearer than this have met.
    pub met: f32,
    /// Shapes that will meet on these moves are in contact too.
    pub foresight: Foresight,
    /// Whether a manifold has only its deepest point.
    pub deepest_only: bool,
    /// The direction of gravity, or zero.
    pub down: [f32; 3],
}

kernel! {
    /// Returns a bit for each pair that touches, and fills `found` for those of them that are wanted.
    pub fn collide_3d<L>(bodies: &'a Poses<'a>, cores: View<'a, Core>, pairs: &'a Pairs<'a>, tolerances: Tolerances, found: &'a mut [Found; BLOCK]) -> u32 {
        let (rows, mut touching) = (&pairs.rows, 0);
        for at in live_parts::<L>(pairs.len) {
            let mut sides = [Side::<L>::gather(bodies, cores, (&pairs.shapes[0], &rows[0]), tolerances, at), Side::gather(bodies, cores, (&pairs.shapes[1], &rows[1]), tolerances, at)];
            let mut between = bodies.offsets(rows, at);
            if pairs.classes[0] == Class::Triangle {
                let arm = between + sides[1].arm;
                sides[0].foresee_turn(bodies, (&rows[0], at), arm, &tolerances);
            }
            let mut midway = None;
            if let Some(rolling) = pairs.classes.iter().rposition(|class| class.is_revolved()) {
                let velocities = [gather_twist(bodies.velocities, &rows[0], at), gather_twist(bodies.velocities, &rows[1], at)];
                midway = Some(Midway::advance((&mut sides, &mut between), velocities, rolling, tolerances));
            }
            touching |= collide((&sides, between), &midway, pairs, tolerances, found, at).bits() << at;
        }
        touching & ((1 << pairs.len) - 1)
    }
}

/// One shape of a pair, in the world's axes and about its body's centre of mass.
struct Side<L> {
    body_rotation: Quat<L>,
    rotation: Quat<L>,
    /// To the shape's centre.
    arm: Vec3<L>,
    half: Vec3<L>,
    radius: L,
    reach: L,
    body_reach: L,
    /// Its body's foreseen move.
    ahead: Vec3<L>,
}

impl<L: Lanes> Side<L> {
    #[inline(always)]
    fn gather(
        bodies: &Poses<'_>,
        cores: View<'_, Core>,
        (shapes, rows): (&Ids, &Ids),
        tolerances: Tolerances,
        at: usize,
    ) -> Self {
        let (center, radius) = Vec3::split(cores.gather(shapes, at));
        let (half, reach) = Vec3::split(cores.gather_field(std::mem::offset_of!(Core, half), shapes, at));
        let (body_rotation, (local_center, body_reach)) = (bodies.rotation::<L>(rows, at), bodies.extent(rows, at));
        Self {
            body_rotation,
            rotation: body_rotation * cores.gather_field(std::mem::offset_of!(Core, rotation), shapes, at).into(),
            arm: body_rotation.rotate(center - local_center),
            half,
            radius,
            reach,
            body_reach,
            ahead: tolerances.foresight.of(gather_linear(bodies.velocities, rows, at)).0,
        }
    }

    /// Takes the move of a mesh at the end of `arm`. It has no inside to push a shape back out of, so even its turn is foreseen.
    #[inline(always)]
    fn foresee_turn(&mut self, bodies: &Poses<'_>, (rows, at): (&Ids, usize), arm: Vec3<L>, tolerances: &Tolerances) {
        self.ahead = tolerances.foresight.of(gather_twist(bodies.velocities, rows, at).at(arm)).0;
    }

    #[inline(always)]
    fn corners(&self, class: Class) -> [Vec3<L>; 2] {
        let axes = self.rotation.axes();
        let Some(revolved) = Revolved::of(class, self.half) else {
            return corners(&axes, self.arm, (self.half, self.radius), self.body_reach);
        };
        let [low, high] = revolved.corners(&axes);
        [self.arm + low - Vec3::all(self.radius), self.arm + high + Vec3::all(self.radius)]
    }
}

/// Two cores in the first one's axes, about where the second one's centre is at the start of the step.
struct Meeting<'a, L> {
    first: Solid<'a, L>,
    second: Solid<'a, L>,
    /// The second one's foreseen move, as the first sees it.
    path: Vec3<L>,
    /// The sum of the radii.
    radii: L,
    /// How far the smaller reaches.
    size: L,
    margin: L,
}

/// What a search finds.
#[derive(Clone, Copy)]
struct Axis<L> {
    /// From the first core to the second.
    normal: Vec3<L>,
    /// How far the cores overlap along it.
    depth: L,
    /// The point of the second core at which they do, about its centre.
    witness: Vec3<L>,
}

/// The points of a manifold on the second core, about its centre.
struct Touch<L> {
    points: [Vec3<L>; POINTS],
    gaps: [L; POINTS],
    count: L,
}

impl<L: Lanes> Axis<L> {
    #[inline(always)]
    fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self {
            normal: Vec3::select(mask, yes.normal, no.normal),
            depth: L::select(mask, yes.depth, no.depth),
            witness: Vec3::select(mask, yes.witness, no.witness),
        }
    }
}

impl<L: Lanes> Meeting<'_, L> {
    #[inline(always)]
    fn separation(&self, axis: &Axis<L>) -> L {
        -axis.depth - self.radii
    }

    /// Searches along the path, by conservative advancement (Mirtich 1996). Returns the last axis, the share of the path at
    /// which it was found, and whether the shapes touch.
    #[inline(always)]
    fn follow(&self, live: L::Mask, met: f32) -> (Axis<L>, L, L::Mask) {
        let (met, mut pending, mut next) = (L::splat(met), live, L::zero());
        let (mut axis, mut when) = (Axis { normal: Vec3::zero(), depth: L::zero(), witness: Vec3::zero() }, L::zero());
        let (mut is_near, mut meets) = (live & !live, live & !live);
        for round in 0..MOST_ROUNDS {
            let (shift, rest) = (self.path * next, self.path * (L::one() - next));
            let found = match (self.first.class, self.second.class, self.first.revolved()) {
                (Class::Sphere | Class::Capsule, ..) => round::search(self, shift),
                (Class::RoundedCuboid | Class::Cuboid, Class::Sphere, _) => boxes::search_point(self, shift),
                (Class::Cuboid, Class::Cuboid, _) => boxes::search(self, shift),
                (_, Class::Sphere, Some(first)) => rolling::search_point(&first, shift - self.first.center),
                _ => convex::search(self, (shift, rest), pending, (round > 0).then_some(axis.normal)),
            };
            (axis, when) = (Axis::select(pending, found, axis), L::select(pending, next, when));
            let (gap, closing) = (self.separation(&axis), -axis.normal.dot(self.path));
            let closes = gap.lt(closing * (L::one() - when));
            meets = (meets & !pending) | (pending & (gap.le(met) | closes));
            pending = pending & closes & gap.gt(met);
            next = when + ((gap - met * L::splat(0.5)) / closing).only(pending);
            if round == 0 {
                is_near = live & gap.lt(self.margin);
                // The search between round shapes is too quick to be worth skipping.
                let aside = self.size * L::splat(if self.first.class <= Class::Capsule { 0.0 } else { HEAD_ON });
                let is_head_on = pending & (self.path.square() - closing * closing).abs().lt(aside * aside);
                let jump = next.only(is_head_on & !is_near);
                (axis.depth, when, pending) = (axis.depth + jump * closing, jump, pending & !is_head_on);
            }
            if !pending.any() {
                break;
            }
        }
        (axis, when, is_near | (meets & self.separation(&axis).lt(self.margin)))
    }
}

/// `between` is from the first body's centre of mass to the second's.
#[inline(always)]
fn collide<L: Lanes>(
    (sides @ [one, two], between): (&[Side<L>; 2], Vec3<L>),
    midway: &Option<Midway<L>>,
    pairs: &Pairs<'_>,
    tolerances: Tolerances,
    found: &mut [Found; BLOCK],
    at: usize,
) -> L::Mask {
    let (center, ahead) = (one.rotation.unrotate((one.arm - two.arm) - between), two.ahead - one.ahead);
    let (mut first_vertices, mut second_vertices) = (ArrayVec::new(), ArrayVec::new());
    let margin = L::splat(tolerances.margin);
    let mut meeting = Meeting {
        first: Solid::gather(pairs, 0, (center, one.half), &mut first_vertices, at),
        second: Solid::gather(pairs, 1, (Vec3::zero(), two.half), &mut second_vertices, at),
        path: one.rotation.unrotate(ahead),
        radii: one.radius + two.radius,
        size: one.reach.min(two.reach),
        margin,
    };
    meeting.second.axes = (one.rotation.inverse() * two.rotation).axes();
    meeting.first.crop(two.reach * L::splat(4.0) + ahead.abs().sum() + margin);

    let live = L::load(&SLOTS, at).lt(L::splat(pairs.len as f32));
    let (mut axis, when, mut touches) = meeting.follow(live, tolerances.met);
    if !touches.any() {
        return touches;
    }
    // A search may understate a distance. Whether shapes touch must not depend on how generous their boxes were.
    let ([low, high], [other_low, other_high], apart) =
        (one.corners(pairs.classes[0]), two.corners(pairs.classes[1]), between + ahead * when);
    let near = if let Some(midway) = midway { margin - midway.travel } else { margin };
    touches = touches & (other_low + apart - high).max(low - apart - other_high).greatest().lt(near);
    if touches.bits() & (pairs.wanted >> at) == 0 {
        return touches;
    }

    let (shift, mut has_witness) = (meeting.path * when, touches);
    if pairs.classes[1].is_revolved() || (pairs.classes[0].is_revolved() && pairs.classes[1] == Class::Capsule) {
        axis = rolling::sharpen(&meeting, axis, shift);
    }
    if pairs.classes[0] == Class::Triangle {
        (axis, has_witness, touches) = triangle::mend(&meeting, axis, shift, touches);
    }
    let mut touch = match pairs.classes {
        [Class::Capsule, Class::Capsule] => round::touch(&meeting, &axis, shift),
        [_, Class::Sphere] => Touch::of_witness(&meeting, &axis, has_witness),
        _ => {
            let lean = rolling::lean(&meeting, axis.normal, one.rotation, tolerances.down);
            clip::touch(&meeting, &axis, [shift, lean], has_witness)
        }
    };
    if tolerances.deepest_only {
        touch.count = touch.count.min(L::one());
    }
    let least = touch.gaps[0].min(touch.gaps[1]).min(touch.gaps[2].min(touch.gaps[3]));
    let closing = (-axis.normal.dot(meeting.path)).max(L::zero());
    // Only a normal that has been mended can have left the shapes farther apart than the search found them.
    touches = touches & touch.count.gt(L::zero()) & (has_witness | least.lt(margin + closing));
    let mut share = L::zero();
    if let Some(midway) = midway {
        midway.rewind(&mut touch, sides, between, axis.normal);
        share = midway.share;
    }
    write(found, (sides, between), pairs, (&meeting, axis.normal, [when, share]), &touch, at);
    touches
}

impl<L: Lanes> Touch<L> {
    #[inline(always)]
    fn of_witness(meeting: &Meeting<'_, L>, axis: &Axis<L>, counts: L::Mask) -> Self {
        Self { points: [axis.witness; POINTS], gaps: [meeting.separation(axis); POINTS], count: L::one().only(counts) }
    }
}
