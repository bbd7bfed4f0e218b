//! A core in each lane, all of one class: its farthest point in a direction, and its face that looks that way.

use std::mem::offset_of;

use arrayvec::ArrayVec;

use super::Pairs;
use super::forms::{Class, Triangle};
use super::hull::{Hull, Lists, MAX_FACE_CORNERS, MAX_HULL_VERTICES};
use super::revolved::{Revolved, end_normal};
use crate::d3::math::{Mat3, Vec3, with_sign};
use crate::lanes::{BLOCK, Floats, Lanes, Quad};
use crate::view::gather_each;

/// A face that lies this share of the pair's size from the witness is as good as one that has it.
const BESIDE: f32 = 2e-3;

pub(super) struct Solid<'a, L> {
    pub class: Class,
    pub center: Vec3<L>,
    /// Only the second of a pair is turned.
    pub axes: Mat3<L>,
    pub half: Vec3<L>,
    /// Those of a hull or a triangle, in its own frame.
    pub vertices: &'a [Vec3<L>],
    hulls: &'a [&'a Hull; BLOCK],
    triangles: &'a [&'a Triangle; BLOCK],
    at: usize,
}

/// A polygon of a core, in the core's own frame. The lanes that have fewer corners repeat their first.
pub(super) struct Face<L> {
    pub normal: Vec3<L>,
    pub corners: ArrayVec<Vec3<L>, MAX_FACE_CORNERS>,
    pub count: L,
}

impl<'a, L: Lanes> Solid<'a, L> {
    #[inline(always)]
    pub fn gather(
        pairs: &'a Pairs<'a>,
        side: usize,
        (center, half): (Vec3<L>, Vec3<L>),
        vertices: &'a mut ArrayVec<Vec3<L>, MAX_HULL_VERTICES>,
        at: usize,
    ) -> Self {
        let (class, hulls, triangles) = (pairs.classes[side], &pairs.hulls[side], &pairs.triangles);
        if class.is_hull() {
            let most = hulls[at..at + L::WIDTH].iter().fold(0, |most, hull| hull.vertex_count.max(most));
            let lists = Lists::new(hulls, |hull| &hull.vertices, at);
            for vertex in 0..MAX_HULL_VERTICES.min(most as usize) {
                vertices.push(lists.get(vertex).0);
            }
        } else if class == Class::Triangle {
            for corner in 0..3 {
                vertices.push(Vec3::split(gather_each(triangles, corner * size_of::<Quad>(), at)).0 + center);
            }
        }
        // A triangle is brought to the other shape at once, since its mesh's origin may be far away.
        let center = if class == Class::Triangle { Vec3::zero() } else { center };
        Self { class, center, axes: Mat3::zero(), half, vertices, hulls, triangles, at }
    }

    /// Cuts a box down to its part that is near the origin, so that a floor of any size is as exact as a small one.
    #[inline(always)]
    pub fn crop(&mut self, distance: L) {
        if matches!(self.class, Class::RoundedCuboid | Class::Cuboid) {
            let (low, high) = (self.center - self.half, self.center + self.half);
            // The cuts must be farther from the origin than the way out is.
            let (nearest, reach) =
                (Vec3::zero().max(low).min(high), Vec3::all(distance + high.min(-low).least().max(L::zero())));
            let (low, high) = (low.max(nearest - reach), high.min(nearest + reach));
            (self.center, self.half) = ((low + high) * L::splat(0.5), (high - low) * L::splat(0.5));
        }
    }

    #[inline(always)]
    pub fn revolved(&self) -> Option<Revolved<L>> {
        Revolved::of(self.class, self.half)
    }

    /// Its farthest point in a direction, both in its own frame.
    #[inline(always)]
    pub fn support(&self, direction: Vec3<L>) -> Vec3<L> {
        let Some((&first, rest)) = self.vertices.split_first() else {
            return match self.revolved() {
                Some(revolved) => revolved.support(direction),
                None => self.half.with_signs(direction),
            };
        };
        let (mut best, mut farthest) = (first, first.dot(direction));
        for &vertex in rest {
            let distance = vertex.dot(direction);
            (best, farthest) = (Vec3::select(distance.gt(farthest), vertex, best), distance.max(farthest));
        }
        best
    }

    /// The most faces that a lane's hull has, or zero for another class.
    #[inline(always)]
    pub fn faces(&self) -> usize {
        let hulls = if self.class.is_hull() { &self.hulls[self.at..self.at + L::WIDTH] } else { &[] };
        hulls.iter().fold(0, |most, hull| most.max(hull.polygons.len()))
    }

    /// The normal and the distance of each face of a hull.
    #[inline(always)]
    pub fn planes(&self) -> Lists<'a, L> {
        Lists::new(self.hulls, |hull| &hull.planes, self.at)
    }

    /// A triangle's normal, and the bits of its sharp corners.
    #[inline(always)]
    pub fn triangle_normal(&self) -> (Vec3<L>, L) {
        Vec3::split(gather_each(self.triangles, offset_of!(Triangle, normal), self.at))
    }

    /// The cosine of the bend beyond a triangle's edge.
    #[inline(always)]
    pub fn bend(&self, edge: usize) -> L {
        gather_each::<_, L>(self.triangles, edge * size_of::<Quad>(), self.at)[3]
    }

    /// The normal of its flat face that looks most nearly in `direction`. Spheres and capsules have none.
    #[inline(always)]
    pub fn flat_normal(&self, direction: Vec3<L>) -> Vec3<L> {
        match self.class {
            Class::Sphere | Class::Capsule => direction,
            Class::Cylinder | Class::Cone => end_normal(direction),
            Class::RoundedCuboid | Class::Cuboid => direction.abs().major_axis().with_signs(direction),
            Class::Triangle => self.triangle_normal().0,
            Class::Hull | Class::LargeHull => {
                let (planes, mut best) = (self.planes(), -direction);
                for index in 0..self.faces() {
                    let (normal, _) = planes.get(index);
                    best = Vec3::select(normal.dot(direction).gt(best.dot(direction)), normal, best);
                }
                best
            }
        }
    }

    /// Fills `face` with the one at `witness` that looks most nearly in `direction`. A capsule's is its segment. `other` is
    /// the centre of the pair's other shape.
    #[inline(always)]
    pub fn find_face(&self, direction: Vec3<L>, [witness, other]: [Vec3<L>; 2], size: L, face: &mut Face<L>) {
        if let Some(revolved) = self.revolved() {
            return revolved.find_face(direction, other, size, face);
        }
        match self.class {
            Class::Sphere | Class::Capsule | Class::Cylinder | Class::Cone => {
                face.normal = Vec3::zero();
                face.corners.push(self.half);
                face.corners.push(-self.half);
            }
            Class::RoundedCuboid | Class::Cuboid => {
                let axis = direction.abs().major_axis();
                let sign = with_sign(L::one(), axis.dot(direction));
                let (middle, along, across) = (
                    self.half.scale(axis) * sign,
                    self.half.scale(axis.rolled().rolled()),
                    self.half.scale(axis.rolled()) * sign,
                );
                face.normal = axis * sign;
                for corner in [along + across, across - along, -along - across, along - across] {
                    face.corners.push(middle + corner);
                }
            }
            Class::Triangle => {
                face.normal = self.triangle_normal().0;
                for &corner in self.vertices {
                    face.corners.push(corner);
                }
            }
            Class::Hull | Class::LargeHull => return self.find_hull_face(direction, witness, size, face),
        }
        face.count = L::splat(face.corners.len() as f32);
    }

    #[inline(always)]
    fn find_hull_face(&self, direction: Vec3<L>, witness: Vec3<L>, size: L, face: &mut Face<L>) {
        let (beside, penalty) = (size * L::splat(BESIDE), L::splat(20.0) / size);
        let (mut best, mut chosen) = (L::splat(f32::MIN), L::zero());
        let planes = self.planes();
        for index in 0..self.faces() {
            let (normal, distance) = planes.get(index);
            let score = normal.dot(direction) - (distance - normal.dot(witness) - beside).max(L::zero()) * penalty;
            let is_better = score.gt(best);
            (best, chosen) = (score.max(best), L::select(is_better, L::splat(index as f32), chosen));
            face.normal = Vec3::select(is_better, normal, face.normal);
        }
        let (mut numbers, mut corners, mut most) = (Floats::default(), [&[0; MAX_FACE_CORNERS]; BLOCK], 0);
        chosen.store(&mut numbers, self.at);
        for slot in self.at..self.at + L::WIDTH {
            // A copy of the first plane never scores higher than that, so the lane's own hull has this face.
            let polygon = &self.hulls[slot].polygons[numbers[slot] as u16 as usize];
            (corners[slot], numbers[slot], most) = (&polygon.corners, polygon.count.into(), most.max(polygon.count));
        }
        face.count = L::load(&numbers, self.at);
        let mut vertices = [&[0.0; 4]; BLOCK];
        for corner in 0..MAX_FACE_CORNERS.min(most.into()) {
            for slot in self.at..self.at + L::WIDTH {
                vertices[slot] = &self.hulls[slot].vertices[usize::from(corners[slot][corner])];
            }
            face.corners.push(Vec3::split(gather_each(&vertices, 0, self.at)).0);
        }
    }
}
