//! Finds the contacts of [steadied](crate::steadying) bodies, and those of bodies that need to be.

use super::{Params, Patch};
use crate::d3::body::Bodies;
use crate::d3::manifold::POINTS;
use crate::d3::math::{Sym3, Vec3};
use crate::lanes::{BodyRows, Lanes, Mask};
use crate::steadying::{Build, Face, LEVEL, PLUMB};

/// Bodies that each rest on the corners of four others are braced both ways, and need no steadying. The square of the distance from
/// such a face's middle to the nearer centre is between these multiples of its [spread](Face::spread).
const PYRAMID: [f32; 2] = [0.8, 6.0];

#[inline(always)]
fn build<L: Lanes>(bodies: &Bodies<'_>, rows: &BodyRows, at: usize) -> Build<L> {
    let ([first, _, last, inverse_mass], [.., reach]) =
        (bodies.masses.gather::<L>(rows, at), bodies.extents.gather::<L>(rows, at));
    Build { inverse_mass, inverse_inertia: first.max(last), reach }
}

/// Which contacts of a vector have a steadied body, given the bodies' inverse masses and inertias. Neither reaches less far than
/// `size`.
#[inline(always)]
pub(super) fn steadied<L: Lanes>(
    bodies: &Bodies<'_>,
    (rows, at): (&[BodyRows; 2], usize),
    (inverse_mass, inertia): ([L; 2], &[Sym3<L>; 2]),
    size: L,
) -> L::Mask {
    let square = size * size * L::splat(1.0 / 3.0);
    let may_be = (inertia[0].diagonal.sum() * square).lt(inverse_mass[0])
        | (inertia[1].diagonal.sum() * square).lt(inverse_mass[1]);
    if !may_be.any() {
        return may_be;
    }
    may_be & (build::<L>(bodies, &rows[0], at).is_steadied() | build::<L>(bodies, &rows[1], at).is_steadied())
}

/// A bit for each face of a vector whose dynamic bodies need more steadying.
#[inline(always)]
pub(super) fn towering<L: Lanes>(
    bodies: &Bodies<'_>,
    params: &Params,
    (rows, at): (&[BodyRows; 2], usize),
    patch: &Patch<L>,
) -> u16 {
    let [x, y, z] = params.up;
    let is_level = patch.normal.dot(Vec3::new(L::splat(x), L::splat(y), L::splat(z))).abs().gt(L::splat(LEVEL));
    let is_face = is_level & patch.mass[2].gt(L::zero());
    if !is_face.any() {
        return 0;
    }
    // All of these count from the centre of pressure, as the levers do.
    let (mut middle, mut spread, share) = ([L::zero(); 2], L::zero(), L::splat(1.0 / POINTS as f32));
    for [one, two] in patch.levers {
        (middle, spread) = ([middle[0] + one * share, middle[1] + two * share], spread + (one * one + two * two));
    }
    let (lean, [one, two]) = (middle[0] * middle[0] + middle[1] * middle[1], patch.tangents);
    let (spread, mut nearest) = (spread * share - lean, L::splat(f32::INFINITY));
    for arm in patch.arms {
        let offset = [middle[0] + two.dot(arm), middle[1] - one.dot(arm)];
        nearest = nearest.min(offset[0] * offset[0] + offset[1] * offset[1]);
    }
    let is_of_tower = nearest.lt(spread * L::splat(PYRAMID[0])) | nearest.gt(spread * L::splat(PYRAMID[1]));
    let may_be = is_face & is_of_tower & lean.gt(spread * L::splat(2.0 * PLUMB * PLUMB));
    if !may_be.any() {
        return 0;
    }
    let [a, b, c, d] = patch.impulse;
    let (load, height) = (((a + b) + (c + d)) / L::splat(params.h), patch.normal.dot(patch.arms[0] - patch.arms[1]));
    let builds = [build(bodies, &rows[0], at), build(bodies, &rows[1], at)];
    ((may_be & params.steadying.is_short(Face { load, height, spread }, builds)).bits() << at) as u16
}
