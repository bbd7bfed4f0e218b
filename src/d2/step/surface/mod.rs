//! Corrects the manifolds of shapes that are only part of a surface: tiles, the links of chains, and one-way shapes.
//!
//! The wide kernels take each shape on its own, so they find normals that the whole surface does not have: the side of
//! the next tile, or the end of the next segment. Those are the ghost collisions that stop a sliding box and make a
//! rolling ball hop. Such a manifold is made again on a face that is in the open, or dropped. The kernel has done
//! that for most links already, by the same rules: see [`link`](talux_kernels::d2::collide::link).
//!
//! Tiles are never merged. Whether one hides another is asked of the static tree when it matters, and for the very body
//! that touches them, so edits, filters and tiles of unequal sizes need no bookkeeping.

mod clip;
pub(super) mod curve;
mod meeting;

use talux_kernels::d2::manifold::Manifold;
use talux_kernels::prefetch;

use crate::d2::def::Sides;
use crate::d2::math::{Vec2, max};
use crate::d2::store::shapes::Shapes;
use crate::d2::store::space::Space;
use meeting::Meeting;

/// Corrects the manifold of two solid shapes, and returns whether they still touch. `held` says that they are in
/// contact already.
#[inline]
pub(super) fn refine(space: &Space<'_>, shapes: [u32; 2], held: bool, dt: f32, manifold: &mut Manifold) -> bool {
    (0..2).all(|side| {
        let shape = &space.shapes.info[shapes[side] as usize];
        let face = || face_of(space, shapes[side], side, manifold);
        match shape.sides {
            // The common cases: a face that nothing rises above, and the front of a link.
            Sides::All if !shape.seams.abuts || face().is_some_and(|face| shape.seams.faces >> face & 1 == 0) => true,
            Sides::Link { .. } if face() == Some(0) => true,
            Sides::All | Sides::Link { .. } => Meeting::new(space, shapes, side).refine(held, manifold),
            Sides::OneWay(direction) => {
                (!shape.seams.abuts || Meeting::new(space, shapes, side).refine(held, manifold))
                    && lands(space, shapes, side, direction, (!held).then_some(dt), manifold)
            }
        }
    })
}

/// Whether the shape on `side` of a contact carries the manifold's plane.
fn is_reference(side: usize, manifold: &Manifold) -> bool {
    manifold.has(Manifold::FLIPPED) == (side == 1)
}

/// The index of the shape's face that is the manifold's plane, if one is.
fn face_of(space: &Space<'_>, shape: u32, side: usize, manifold: &Manifold) -> Option<usize> {
    if !is_reference(side, manifold) || manifold.has(Manifold::CORNER) {
        return None;
    }
    let hull = &space.shapes.hulls.outlines[space.shapes.cores[shape as usize].hull as usize];
    hull.0.iter().position(|&[_, _, x, y]| (x == manifold.normal[0]) & (y == manifold.normal[1]))
}

/// Whether a one-way shape is met on its solid side. A contact that is to begin must also have been clear of it `since`
/// seconds ago, so that a body which has jumped only part of the way through falls back.
fn lands(
    space: &Space<'_>,
    shapes: [u32; 2],
    side: usize,
    direction: Vec2,
    since: Option<f32>,
    manifold: &Manifold,
) -> bool {
    let (bodies, flipped) = (shapes.map(|shape| space.shapes.body(shape)), manifold.has(Manifold::FLIPPED));
    let [reference, incident] = [flipped, !flipped].map(|side| bodies[usize::from(side)]);
    let normal = space.bodies.center_pose(reference).rotation * Vec2::from(manifold.normal);
    let outwards = if is_reference(side, manifold) { normal } else { -normal };
    let was_clear = |since: f32| {
        let points = &manifold.points[..if manifold.has(Manifold::TWO_POINTS) { 2 } else { 1 }];
        let closing = points.iter().map(|&point| {
            let point = space.bodies.center_pose(incident).to_world(point);
            normal.dot(space.bodies.velocity_at(reference, point) - space.bodies.velocity_at(incident, point))
        });
        manifold.separation + since * closing.fold(0.0, max) >= -space.settings.contact_margin()
    };
    outwards.dot(space.bodies.center_pose(bodies[side]).rotation * direction) >= Sides::ONE_WAY_CONE
        && since.is_none_or(was_clear)
}

/// The first of the greatest values, after its index.
#[inline]
fn greatest(values: impl Iterator<Item = f32>) -> (usize, f32) {
    values.enumerate().fold((0, f32::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

/// Starts to bring what a collision reads of a fixed shape into the cache. A long terrain does not stay there.
#[inline]
pub(super) fn expect(space: &Space<'_>, shape: u32) {
    let Shapes { cores, info, hulls, .. } = space.shapes;
    prefetch(&hulls.outlines[cores[shape as usize].hull as usize]);
    prefetch(&info[shape as usize].sides);
    prefetch(&info[shape as usize].seams);
}
