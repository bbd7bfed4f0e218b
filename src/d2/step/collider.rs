//! Sorts pairs by the sizes of their shapes, and collides them a block at a time.

#![allow(unsafe_code, reason = "calls the kernels on checked slots")]

use talux_kernels::d2::collide::{Pairs, Tolerances};
use talux_kernels::d2::manifold::Manifold;
use talux_kernels::{BLOCK, Isa};

use super::{surface, views};
use crate::base::id::NONE;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR, SIDED};
use crate::d2::store::space::Space;

/// Shapes have 1, 2, 4 or 8 vertices, after padding, which makes ten kinds of pair.
const BUCKETS: usize = 10;

#[derive(Clone, Copy, Default)]
struct Bucket {
    pairs: Pairs,
    tags: [u32; BLOCK],
    /// The flags of both shapes together, but [`DYNAMIC`] is set unless both have it.
    flags: [u16; BLOCK],
}

/// One worker's waiting pairs. `done` gets each one's tag, its shapes, and its manifold if it touches. The tag is
/// [`NONE`] for a pair that is not in contact yet.
pub(super) struct Collider<'a, F: FnMut(u32, [u32; 2], Option<&Manifold>)> {
    space: &'a Space<'a>,
    isa: Isa,
    dt: f32,
    buckets: [Bucket; BUCKETS],
    manifolds: [Manifold; BLOCK],
    done: F,
}

impl<'a, F: FnMut(u32, [u32; 2], Option<&Manifold>)> Collider<'a, F> {
    pub fn new(space: &'a Space<'a>, isa: Isa, dt: f32, done: F) -> Self {
        Self { space, isa, dt, buckets: Default::default(), manifolds: Default::default(), done }
    }

    #[inline(always)]
    pub fn push(&mut self, tag: u32, [a, b]: [u32; 2]) {
        let (one, other) = (&self.space.shapes.cores[a as usize], &self.space.shapes.cores[b as usize]);
        let swapped = other.class > one.class;
        let classes = [one.class.max(other.class), one.class.min(other.class)];
        let index = usize::from(classes[0] * (classes[0] + 1) / 2 + classes[1]);
        let Bucket { pairs, tags, flags } = &mut self.buckets[index];
        let slot = pairs.len % BLOCK;
        pairs.shapes[usize::from(swapped)][slot] = a;
        pairs.shapes[usize::from(!swapped)][slot] = b;
        (pairs.swapped[slot], tags[slot], flags[slot]) =
            (f32::from(swapped), tag, (one.flags ^ DYNAMIC) | (other.flags ^ DYNAMIC));
        (pairs.classes, pairs.len) = (classes, slot + 1);
        if pairs.len == BLOCK {
            self.flush(index);
        }
    }

    /// Collides what is still waiting.
    pub fn finish(&mut self) {
        for index in 0..BUCKETS {
            if self.buckets[index].pairs.len > 0 {
                self.flush(index);
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self, index: usize) {
        let Self { space, isa, dt, manifolds, done, .. } = self;
        let Bucket { pairs, tags, flags } = &mut self.buckets[index];
        let tolerances = Tolerances {
            margin: space.settings.contact_margin(),
            metre: space.settings.length_unit,
            deepest_only: space.settings.deepest_point_only,
        };
        // SAFETY: `push` has checked each shape's slot, and a shape that is not in use names the ground and a point.
        let (poses, shapes) = unsafe { (views::poses(&space.bodies.rows), views::shapes(space.shapes)) };
        let near = isa.collide(&poses, shapes, pairs, tolerances, manifolds);
        for (slot, manifold) in manifolds.iter_mut().enumerate().take(std::mem::take(&mut pairs.len)) {
            let swapped = pairs.swapped[slot] != 0.0;
            let shapes = [pairs.shapes[usize::from(swapped)][slot], pairs.shapes[usize::from(!swapped)][slot]];
            let touches = near >> slot & 1 != 0
                && match flags[slot] & (SENSOR | DYNAMIC | SIDED) {
                    0 => true,
                    flags if flags & SENSOR != 0 => manifold.separation < 0.0,
                    _ => surface::refine(space, shapes, tags[slot] != NONE, *dt, manifold),
                };
            done(tags[slot], shapes, touches.then_some(manifold));
        }
    }
}
