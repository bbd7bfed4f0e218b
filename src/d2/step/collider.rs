//! Sorts pairs by the sizes of their shapes, and collides them a block at a time.

#![allow(unsafe_code, reason = "calls the kernels on checked slots")]

use talux_kernels::d2::collide::{Core, Pairs, Tolerances};
use talux_kernels::d2::manifold::Manifold;
use talux_kernels::{BLOCK, Isa, prefetch};

use super::{surface, views};
use crate::base::bits::set_bits;
use crate::base::id::NONE;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR, SIDED};
use crate::d2::store::space::Space;

/// The two classes of each kind of pair. Shapes have 1, 2, 4 or 8 vertices, after padding, which makes ten kinds.
const CLASSES: [[u16; 2]; 10] = [[0, 0], [1, 0], [1, 1], [2, 0], [2, 1], [2, 2], [3, 0], [3, 1], [3, 2], [3, 3]];

/// Pairs of one kind. The shape of the greater class is first.
#[derive(Clone, Copy, Default)]
struct Bucket {
    pairs: Pairs,
    tags: [u32; BLOCK],
    /// The flags of both shapes together, but [`DYNAMIC`] is set unless both have it.
    flags: [u16; BLOCK],
}

/// A pair that is ready for its bucket.
struct Sorted {
    kind: usize,
    shapes: [u32; 2],
    is_swapped: bool,
    flags: u16,
}

impl Sorted {
    #[inline(always)]
    fn new(cores: &[Core], [a, b]: [u32; 2]) -> Self {
        let (one, other) = (&cores[a as usize], &cores[b as usize]);
        let (is_swapped, [greater, lesser]) =
            (other.class > one.class, [one.class.max(other.class), one.class.min(other.class)]);
        let first = std::hint::select_unpredictable(is_swapped, b, a);
        let (kind, flags) =
            (usize::from(greater * (greater + 1) / 2 + lesser), (one.flags ^ DYNAMIC) | (other.flags ^ DYNAMIC));
        Self { kind, shapes: [first, a ^ b ^ first], is_swapped, flags }
    }
}

impl Bucket {
    #[inline(always)]
    fn set(&mut self, slot: usize, tag: u32, pair: &Sorted) {
        (self.pairs.shapes[0][slot], self.pairs.shapes[1][slot]) = (pair.shapes[0], pair.shapes[1]);
        (self.pairs.swapped[slot], self.tags[slot], self.flags[slot]) = (f32::from(pair.is_swapped), tag, pair.flags);
    }
}

/// What colliding needs beside the pairs.
struct Bench<'a> {
    space: &'a Space<'a>,
    isa: Isa,
    dt: f32,
    manifolds: [Manifold; BLOCK],
}

impl Bench<'_> {
    /// Collides the first `len` pairs of a bucket of this kind.
    #[inline(always)]
    fn collide(
        &mut self,
        bucket: &mut Bucket,
        kind: usize,
        len: usize,
        done: &mut impl FnMut(u32, [u32; 2], Option<&Manifold>),
    ) {
        let (Self { space, isa, dt, manifolds }, Bucket { pairs, tags, flags }) = (self, bucket);
        (pairs.classes, pairs.len) = (CLASSES[kind], len);
        let tolerances = Tolerances {
            margin: space.settings.contact_margin(),
            metre: space.settings.length_unit,
            deepest_only: space.settings.deepest_point_only,
        };
        // SAFETY: `Sorted::new` has checked each shape's slot, and a shape that is not in use names the ground and a point.
        let (poses, shapes) = unsafe { (views::poses(&space.bodies.rows), views::shapes(space.shapes)) };
        let near = isa.collide(&poses, shapes, pairs, tolerances, manifolds);
        // A pair that is apart, and not in contact yet, is of no interest.
        let held = tags.iter().rev().fold(0, |bits, &tag| bits << 1 | u32::from(tag != NONE));
        for slot in set_bits((near | held) & ((1 << len) - 1)).map(|slot| slot % BLOCK) {
            let (swapped, manifold) = (pairs.swapped[slot] != 0.0, &mut manifolds[slot]);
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

/// The manifold of one pair that is not in contact yet, if it touches.
pub(super) fn collide_one(space: &Space<'_>, isa: Isa, dt: f32, shapes: [u32; 2]) -> Option<Manifold> {
    let (pair, mut bucket, mut found) = (Sorted::new(&space.shapes.cores, shapes), Bucket::default(), None);
    bucket.set(0, NONE, &pair);
    let mut bench = Bench { space, isa, dt, manifolds: Default::default() };
    bench.collide(&mut bucket, pair.kind, 1, &mut |_, _, manifold| found = manifold.copied());
    found
}

/// One worker's waiting pairs. `done` gets each one's tag, its shapes, and its manifold if it touches. The tag is
/// [`NONE`] for a pair that is not in contact yet, which `done` may not get unless it touches.
pub(super) struct Collider<'a, F: FnMut(u32, [u32; 2], Option<&Manifold>)> {
    bench: Bench<'a>,
    cores: &'a [Core],
    buckets: [Bucket; CLASSES.len()],
    lens: [usize; CLASSES.len()],
    done: F,
}

impl<'a, F: FnMut(u32, [u32; 2], Option<&Manifold>)> Collider<'a, F> {
    pub fn new(space: &'a Space<'a>, isa: Isa, dt: f32, done: F) -> Self {
        let bench = Bench { space, isa, dt, manifolds: Default::default() };
        Self { bench, cores: &space.shapes.cores, buckets: Default::default(), lens: Default::default(), done }
    }

    #[inline(always)]
    pub fn push(&mut self, tag: u32, shapes: [u32; 2]) {
        let pair = Sorted::new(self.cores, shapes);
        if pair.flags & DYNAMIC != 0 {
            surface::expect(self.bench.space, shapes[0]);
        }
        let slot = self.lens[pair.kind] % BLOCK;
        self.buckets[pair.kind].set(slot, tag, &pair);
        self.lens[pair.kind] = slot + 1;
        if slot + 1 == BLOCK {
            self.flush(pair.kind);
        }
    }

    /// Starts to bring into the cache what [`push`](Self::push) reads of a pair.
    #[inline(always)]
    pub fn expect(&self, [a, b]: [u32; 2]) {
        prefetch(self.cores.as_ptr().wrapping_add(a as usize));
        prefetch(self.cores.as_ptr().wrapping_add(b as usize));
    }

    /// Collides what is still waiting.
    pub fn finish(&mut self) {
        for kind in 0..CLASSES.len() {
            if self.lens[kind] > 0 {
                self.flush(kind);
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self, kind: usize) {
        self.bench.collide(&mut self.buckets[kind], kind, std::mem::take(&mut self.lens[kind]), &mut self.done);
    }
}
