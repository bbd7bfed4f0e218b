//! Merges what a shape touches of a mesh's triangles into a few manifolds, one for each normal.

use arrayvec::ArrayVec;

use super::Found;
use super::reduce::{Candidate, reduce};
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

impl Patches {
    /// Adds what was found of one triangle. If there is no room for its normal, the shallowest patch gives way.
    pub fn add(&mut self, Found { manifold, places }: &Found, margin: f32) {
        let is_alike = |other: &Manifold| Vec3::from(manifold.normal).dot(other.normal.into()) > ALIKE;
        let index = if let Some(index) = self.manifolds.iter().position(is_alike) {
            let (deepest, reach) = (&mut self.manifolds[index], manifold.reach);
            *deepest = Manifold {
                reach: reach.max(deepest.reach),
                ..if manifold.separation < deepest.separation { *manifold } else { *deepest }
            };
            self.patches[index].is_merged = true;
            index
        } else {
            let Some(index) = self.make_room(manifold) else { return };
            self.patches[index].points.clear();
            self.patches[index].is_merged = false;
            index
        };
        let points = &mut self.patches[index].points;
        if points.remaining_capacity() < POINTS {
            let (kept, count) = choose(points, &self.manifolds[index], margin);
            points.clear();
            points.extend(kept.into_iter().take(count as usize));
        }
        points.extend(
            places[..manifold.points().len()].iter().map(|&[x, y, z, gap]| Candidate { at: Vec3::new(x, y, z), gap }),
        );
    }

    fn make_room(&mut self, manifold: &Manifold) -> Option<usize> {
        if self.manifolds.try_push(*manifold).is_ok() {
            return Some(self.manifolds.len() - 1);
        }
        let (index, shallowest) =
            self.manifolds.iter_mut().enumerate().max_by(|a, b| a.1.separation.total_cmp(&b.1.separation))?;
        (manifold.separation < shallowest.separation).then(|| {
            *shallowest = *manifold;
            index
        })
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
    let (chosen, count) = reduce(points, margin, manifold.size);
    (chosen.map(|point| Candidate { at: origin + axes.apply(point.at), ..point }), count)
}
