//! Merges what a shape touches of a mesh's triangles into a few manifolds, one for each normal and material.

use arrayvec::ArrayVec;
use wide::f32x4;

use super::Found;
use super::reduce::{Candidate, LEVEL, Quarters, favoring, reduce};
use super::rolling::LEAN;
use crate::d3::manifold::{Manifold, PATCHES, POINTS};
use crate::d3::math::{Mat3, Quat, Vec3};
use crate::lanes::Quad;

/// Triangles whose normals have a greater cosine than this, which is that of 2.5°, are one patch.
const ALIKE: f32 = 0.999;
/// The most points that a patch holds before it is reduced.
const ROOM: usize = 6 * POINTS;

/// How the points of a pair are chosen.
#[derive(Clone, Copy, Debug)]
pub struct Merging {
    /// Those within this of the deepest touch.
    pub margin: f32,
    /// If the shape has round ends, the direction of gravity in the mesh's body's frame, and otherwise zero.
    pub down: [f32; 3],
}

/// The patches of one pair, so far.
#[derive(Default)]
pub struct Patches {
    /// Each is that of the patch's deepest triangle.
    manifolds: ArrayVec<Manifold, PATCHES>,
    patches: [Patch; PATCHES],
}

#[derive(Default)]
struct Patch {
    /// In the mesh's body's frame, each with its gap last.
    points: ArrayVec<Quad, ROOM>,
    is_merged: bool,
}

impl Patch {
    #[inline]
    fn start(&mut self, points: &[Quad]) {
        self.points.clear();
        self.points.extend(points.iter().copied());
        self.is_merged = false;
    }
}

#[inline]
fn are_alike(one: &Manifold, other: &Manifold) -> bool {
    Vec3::from(one.normal).dot(other.normal.into()) > ALIKE
}

impl Patches {
    /// Adds what was found of one triangle.
    pub fn add(&mut self, Found { manifold, places }: &Found, merging: Merging) {
        let points = &places[..manifold.points().len()];
        let is_same = |other: &Manifold| are_alike(manifold, other) && manifold.material() == other.material();
        if let Some(index) = self.manifolds.iter().position(is_same) {
            self.merge(index, manifold, points, merging);
        } else if self.manifolds.try_push(*manifold).is_ok() {
            self.patches[self.manifolds.len() - 1].start(points);
        } else {
            self.crowd_in(manifold, points, merging);
        }
    }

    #[inline]
    fn merge(&mut self, index: usize, manifold: &Manifold, points: &[Quad], merging: Merging) {
        let (deepest, patch) = (&mut self.manifolds[index], &mut self.patches[index]);
        let reach = manifold.reach.max(deepest.reach);
        if manifold.separation < deepest.separation {
            *deepest = *manifold;
        }
        (deepest.reach, patch.is_merged) = (reach, true);
        if patch.points.remaining_capacity() < POINTS {
            let (kept, count) = choose(&patch.points, deepest, merging);
            patch.points.clear();
            patch.points.extend(kept.quads().into_iter().take(count as usize));
        }
        patch.points.extend(points.iter().copied());
    }

    /// Adds a triangle when all the patches are taken. Support matters more than friction, so materials are the first to
    /// be given up. If there is still no room for its normal, the shallowest patch gives way.
    #[cold]
    fn crowd_in(&mut self, manifold: &Manifold, points: &[Quad], merging: Merging) {
        if let Some(index) = self.manifolds.iter().position(|other| are_alike(manifold, other)) {
            return self.merge(index, manifold, points, merging);
        }
        let mut pairs = (1..PATCHES).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let index = match pairs.find(|&(one, other)| are_alike(&self.manifolds[one], &self.manifolds[other])) {
            Some((heir, index)) => {
                let given_up = self.manifolds[index];
                let (kept, count) = choose(&self.patches[index].points, &given_up, merging);
                self.merge(heir, &given_up, &kept.quads()[..count as usize], merging);
                index
            }
            None => {
                let separation = |index: usize| self.manifolds[index].separation;
                let shallowest = (0..PATCHES).max_by(|&a, &b| separation(a).total_cmp(&separation(b)));
                let Some(index) = shallowest.filter(|&index| manifold.separation < separation(index)) else { return };
                index
            }
        };
        self.manifolds[index] = *manifold;
        self.patches[index].start(points);
    }

    /// The manifolds. The first forbids reuse if any does.
    pub fn finish(&mut self, merging: Merging) -> &[Manifold] {
        let reach = self.manifolds.iter().fold(0.0, |most, manifold| manifold.reach.max(most));
        for (manifold, patch) in self.manifolds.iter_mut().zip(&mut self.patches) {
            if patch.is_merged {
                let (Candidate { at, gap }, count) = choose(&patch.points, manifold, merging);
                let own = Quat::from(manifold.turn.map(f32x4::splat)).unrotate(at - splat(manifold.offset.into()));
                manifold.points = Candidate { at: own, gap: splat(manifold.normal.into()).dot(at) - gap }.quads();
                manifold.count = count;
            }
            manifold.reach = reach;
        }
        &self.manifolds
    }

    /// Starts on another pair.
    pub fn clear(&mut self) {
        self.manifolds.clear();
    }
}

impl Candidate<f32x4> {
    #[inline(always)]
    fn of(quads: [Quad; 4]) -> Self {
        let (at, gap) = Vec3::split(f32x4::transpose(bytemuck::cast(quads)));
        Self { at, gap }
    }

    #[inline(always)]
    fn quads(self) -> [Quad; 4] {
        bytemuck::cast(f32x4::transpose(self.at.quad(self.gap)))
    }
}

#[inline(always)]
fn splat(Vec3 { x, y, z }: Vec3<f32>) -> Vec3<f32x4> {
    Vec3::new(f32x4::splat(x), f32x4::splat(y), f32x4::splat(z))
}

/// Reduces the points to one in each lane, and says how many of those count.
fn choose(points: &[Quad], manifold: &Manifold, Merging { margin, down }: Merging) -> (Candidate<f32x4>, f32) {
    let (normal, origin) = (splat(manifold.normal.into()), splat(manifold.offset.into()));
    let axes = Mat3 { x: normal.perpendicular(), y: normal.cross(normal.perpendicular()), z: normal };
    // Each lane takes a quarter of them in a row, so that the earliest still wins a tie.
    let (mut candidates, each) = (ArrayVec::<_, { ROOM / 4 }>::new(), points.len().div_ceil(4));
    for index in 0..each {
        let point = |lane: usize| points[(lane * each + index).min(points.len() - 1)];
        let Candidate { at, gap } = Candidate::of([point(0), point(1), point(2), point(3)]);
        candidates.push(Candidate { at: axes.unapply(at - origin), gap });
    }
    let slope = favoring(LEVEL, axes.unapply(splat(Vec3::from(down) * LEAN)));
    let ([a, b, c, d], count) = reduce::<_, Quarters>(&candidates, [margin, manifold.size].map(f32x4::splat), slope);
    let first_lane = |Candidate { at, gap }: Candidate<f32x4>| at.quad(gap).map(|lanes| lanes.as_array()[0]);
    let Candidate { at, gap } = Candidate::of([first_lane(a), first_lane(b), first_lane(c), first_lane(d)]);
    (Candidate { at: origin + axes.apply(at), gap }, count.as_array()[0])
}
