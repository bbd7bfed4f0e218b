//! Merges what a shape touches of a mesh's triangles into a few manifolds, one for each normal and material.

use arrayvec::ArrayVec;

use super::Found;
use super::reduce::{Candidate, LEVEL, reduce};
use crate::d3::manifold::{Manifold, PATCHES, POINTS};
use crate::d3::math::{Mat3, Quat, Vec3};

/// Triangles whose normals have a greater cosine than this, which is that of 2.5°, are one patch.
const ALIKE: f32 = 0.999;
/// The most points that a patch holds before it is reduced.
const ROOM: usize = 6 * POINTS;

/// The patches of one pair, so far.
#[derive(Default)]
pub struct Patches {
    /// Each is that of the patch's deepest triangle.
    manifolds: ArrayVec<Manifold, PATCHES>,
    patches: [Patch; PATCHES],
}

#[derive(Default)]
struct Patch {
    /// In the mesh's body's frame.
    points: ArrayVec<Candidate<f32>, ROOM>,
    is_merged: bool,
}

impl Patch {
    #[inline]
    fn start(&mut self, points: &[Candidate<f32>]) {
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
    pub fn add(&mut self, Found { manifold, places }: &Found, margin: f32) {
        let points = places.map(|[x, y, z, gap]| Candidate { at: Vec3::new(x, y, z), gap });
        let points = &points[..manifold.points().len()];
        let is_same = |other: &Manifold| are_alike(manifold, other) && manifold.material() == other.material();
        if let Some(index) = self.manifolds.iter().position(is_same) {
            self.merge(index, manifold, points, margin);
        } else if self.manifolds.try_push(*manifold).is_ok() {
            self.patches[self.manifolds.len() - 1].start(points);
        } else {
            self.crowd_in(manifold, points, margin);
        }
    }

    #[inline]
    fn merge(&mut self, index: usize, manifold: &Manifold, points: &[Candidate<f32>], margin: f32) {
        let (deepest, patch) = (&mut self.manifolds[index], &mut self.patches[index]);
        let reach = manifold.reach.max(deepest.reach);
        if manifold.separation < deepest.separation {
            *deepest = *manifold;
        }
        (deepest.reach, patch.is_merged) = (reach, true);
        if patch.points.remaining_capacity() < POINTS {
            let (kept, count) = choose(&mut patch.points, deepest, margin);
            patch.points.clear();
            patch.points.extend(kept.into_iter().take(count as usize));
        }
        patch.points.extend(points.iter().copied());
    }

    /// Adds a triangle when all the patches are taken. Support matters more than friction, so materials are the first to
    /// be given up. If there is still no room for its normal, the shallowest patch gives way.
    #[cold]
    fn crowd_in(&mut self, manifold: &Manifold, points: &[Candidate<f32>], margin: f32) {
        if let Some(index) = self.manifolds.iter().position(|other| are_alike(manifold, other)) {
            return self.merge(index, manifold, points, margin);
        }
        let mut pairs = (1..PATCHES).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let index = match pairs.find(|&(one, other)| are_alike(&self.manifolds[one], &self.manifolds[other])) {
            Some((heir, index)) => {
                let given_up = self.manifolds[index];
                let (kept, count) = choose(&mut self.patches[index].points, &given_up, margin);
                self.merge(heir, &given_up, &kept[..count as usize], margin);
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
    pub fn finish(&mut self, margin: f32) -> &[Manifold] {
        let reach = self.manifolds.iter().fold(0.0, |most, manifold| manifold.reach.max(most));
        for (manifold, patch) in self.manifolds.iter_mut().zip(&mut self.patches) {
            if patch.is_merged {
                let (chosen, count) = choose(&mut patch.points, manifold, margin);
                let (normal, turn) = (Vec3::from(manifold.normal), Quat::from(manifold.turn));
                manifold.points = chosen
                    .map(|Candidate { at, gap }| turn.unrotate(at - manifold.offset.into()).quad(normal.dot(at) - gap));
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

/// Reduces the points, which it leaves in other axes.
fn choose(points: &mut [Candidate<f32>], manifold: &Manifold, margin: f32) -> ([Candidate<f32>; POINTS], f32) {
    let (normal, origin) = (Vec3::from(manifold.normal), Vec3::from(manifold.offset));
    let axes = Mat3 { x: normal.perpendicular(), y: normal.cross(normal.perpendicular()), z: normal };
    points.iter_mut().for_each(|point| point.at = axes.unapply(point.at - origin));
    let (chosen, count) = reduce(points, [margin, manifold.size], LEVEL);
    (chosen.map(|point| Candidate { at: origin + axes.apply(point.at), ..point }), count)
}
