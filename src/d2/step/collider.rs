//! Sorts pairs by the sizes of their shapes, and collides them a block at a time.

#![allow(unsafe_code, reason = "calls the kernels on checked slots")]

use bytemuck::Zeroable;
use talux_kernels::d2::collide::{Collided, Core, Links, Pairs, Tolerances};
use talux_kernels::d2::manifold::Manifold;
use talux_kernels::{BLOCK, Isa, Short};
use wide::{i16x16, i32x16};

use super::{surface, views};
use crate::base::bits::set_bits;
use crate::base::id::NONE;
use crate::d2::def::Sides;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR, SIDED};
use crate::d2::store::space::Space;

/// The two classes of each kind of pair. Shapes have 1, 2, 4 or 8 vertices, after padding, which makes ten kinds, and
/// [`RECTANGLES`] are one more.
const CLASSES: [[u16; 2]; 11] =
    [[0, 0], [1, 0], [1, 1], [2, 0], [2, 1], [2, 2], [3, 0], [3, 1], [3, 2], [3, 3], [2, 2]];
const RECTANGLES: u8 = 10;

/// So many pairs have their shapes looked up before any goes into its bucket, so that their cache misses overlap.
const LOOKUPS: usize = 64;

/// The kind of a pair, by the classes of its shapes.
const KINDS: [[u8; 4]; 4] = [[0, 1, 3, 6], [1, 2, 4, 7], [3, 4, 5, 8], [6, 7, 8, 9]];

/// Pairs of one kind. The shape of the greater class is first.
#[derive(Clone, Copy, Zeroable)]
struct Bucket {
    pairs: Pairs,
    tags: [u32; BLOCK],
    /// The flags of both shapes together, but [`DYNAMIC`] is set unless both have it. They include [`SWAPPED`].
    flags: [u16; BLOCK],
}

/// Among the flags of a pair: its first shape is B.
const SWAPPED: u16 = 1 << 15;

/// A pair that is ready for its bucket.
#[derive(Clone, Copy)]
struct Sorted {
    kind: u8,
    tag: u32,
    shapes: [u32; 2],
    flags: u16,
}

impl Sorted {
    #[inline(always)]
    fn new(cores: &[Core], tag: u32, [a, b]: [u32; 2]) -> Self {
        let (one, other) = (&cores[a as usize], &cores[b as usize]);
        let is_swapped = other.class > one.class;
        let first = std::hint::select_unpredictable(is_swapped, b, a);
        let flags = (one.flags ^ DYNAMIC) | (other.flags ^ DYNAMIC) | (u16::from(is_swapped) * SWAPPED);
        let kind = KINDS[usize::from(one.class % 4)][usize::from(other.class % 4)];
        let kind = std::hint::select_unpredictable(one.rectangle & other.rectangle != 0, RECTANGLES, kind);
        Self { kind, tag, shapes: [first, a ^ b ^ first], flags }
    }
}

impl Bucket {
    /// A bit for each pair whose flags, among those of `mask`, are `wanted`.
    #[inline(always)]
    fn having(&self, mask: u16, wanted: u16) -> u32 {
        let splat = |flags: u16| i16x16::splat(flags as i16);
        (bytemuck::cast::<_, i16x16>(self.flags) & splat(mask)).simd_eq(splat(wanted)).to_bitmask()
    }

    /// A bit for each pair that is in contact.
    #[inline(always)]
    fn held(&self) -> u32 {
        !bytemuck::cast::<_, i32x16>(self.tags).simd_eq(i32x16::splat(NONE as i32)).to_bitmask()
    }

    /// The pair in `slot`, as A and B.
    #[inline(always)]
    fn shapes(&self, slot: usize) -> [u32; 2] {
        let swapped = self.flags[slot] & SWAPPED != 0;
        [self.pairs.shapes[usize::from(swapped)][slot], self.pairs.shapes[usize::from(!swapped)][slot]]
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, pair: &Sorted) {
        (self.pairs.shapes[0][slot], self.pairs.shapes[1][slot]) = (pair.shapes[0], pair.shapes[1]);
        (self.tags[slot], self.flags[slot]) = (pair.tag, pair.flags);
    }
}

/// What colliding needs beside the pairs.
struct Bench<'a> {
    space: &'a Space<'a>,
    isa: Isa,
    dt: f32,
    links: Links,
    manifolds: [Manifold; BLOCK],
}

impl<'a> Bench<'a> {
    #[inline(always)]
    fn new(space: &'a Space<'a>, isa: Isa, dt: f32) -> Self {
        Self { space, isa, dt, links: Links::zeroed(), manifolds: Zeroable::zeroed() }
    }

    /// Notes which of the first `len` pairs of a bucket are a link and a shape that is solid all round.
    #[inline(always)]
    fn find_links(&mut self, bucket: &Bucket, len: usize) {
        let sided = bucket.having(SIDED | SENSOR, SIDED);
        self.links.slots = 0;
        for slot in set_bits(sided & ((1 << len) - 1)).map(|slot| slot % BLOCK) {
            let [a, b] = bucket.shapes(slot);
            if let Sides::Link { onward } = self.space.shapes.info[a as usize].sides
                && !self.space.shapes.has(b, SIDED)
            {
                self.links.onward[slot] = bytemuck::cast(onward);
                self.links.slots |= 1 << slot;
            }
        }
    }

    /// Collides the first `len` pairs of a bucket of this kind.
    #[inline(always)]
    fn collide(
        &mut self,
        bucket: &mut Bucket,
        kind: u8,
        len: usize,
        done: &mut impl FnMut(u32, [u32; 2], Option<&Manifold>),
    ) {
        self.find_links(bucket, len);
        (bucket.pairs.classes, bucket.pairs.rectangles) = (CLASSES[usize::from(kind)], kind == RECTANGLES);
        (bucket.pairs.len, bucket.pairs.swapped) = (len, bucket.having(SWAPPED, SWAPPED));
        let (Self { space, isa, dt, links, manifolds }, Bucket { pairs, tags, flags }) = (self, &*bucket);
        let tolerances = Tolerances {
            margin: space.settings.contact_margin(),
            metre: space.settings.length_unit,
            deepest_only: space.settings.deepest_point_only,
        };
        // SAFETY: `Sorted::new` has checked each shape's slot, and a shape that is not in use names the ground and a point.
        let (poses, shapes) = unsafe { (views::poses(&space.bodies.rows), views::shapes(space.shapes)) };
        let Collided { mut touching, mended } = isa.collide(&poses, shapes, pairs, links, tolerances, manifolds);
        let (held, slots) = (bucket.held() & ((1 << len) - 1), |bits: u32| set_bits(bits).map(|slot| slot % BLOCK));
        for slot in slots(touching & !mended & !bucket.having(SENSOR | DYNAMIC | SIDED, 0)) {
            let touches = match flags[slot] & SENSOR {
                0 => surface::refine(space, bucket.shapes(slot), tags[slot] != NONE, *dt, &mut manifolds[slot]),
                _ => manifolds[slot].separation < 0.0,
            };
            touching &= !(u32::from(!touches) << slot);
        }
        // Those that go on touching come first, which spares `done` a branch that could not be predicted. A pair that is
        // apart, and not in contact yet, is of no interest.
        slots(touching & held).for_each(|slot| done(tags[slot], bucket.shapes(slot), Some(&manifolds[slot])));
        for slot in slots(touching ^ held) {
            done(tags[slot], bucket.shapes(slot), (touching >> slot & 1 != 0).then_some(&manifolds[slot]));
        }
    }
}

/// The manifold of one pair that is not in contact yet, if it touches.
pub(super) fn collide_one(space: &Space<'_>, isa: Isa, dt: f32, shapes: [u32; 2]) -> Option<Manifold> {
    let (pair, mut bucket, mut found) = (Sorted::new(&space.shapes.cores, NONE, shapes), Bucket::zeroed(), None);
    bucket.set(0, &pair);
    let mut bench = Bench::new(space, isa, dt);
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
    #[inline(always)]
    pub fn new(space: &'a Space<'a>, isa: Isa, dt: f32, done: F) -> Self {
        Self {
            bench: Bench::new(space, isa, dt),
            cores: &space.shapes.cores,
            buckets: Zeroable::zeroed(),
            lens: Default::default(),
            done,
        }
    }

    /// Adds pairs, each after its tag.
    #[inline(always)]
    pub fn extend(&mut self, mut pairs: impl Iterator<Item = (u32, [u32; 2])>) {
        loop {
            let mut sorted = Short::<_, LOOKUPS>::new();
            for (tag, shapes) in pairs.by_ref().take(LOOKUPS) {
                sorted.push(Sorted::new(self.cores, tag, shapes));
            }
            self.put_in_buckets(&sorted);
            if sorted.len() < LOOKUPS {
                return;
            }
        }
    }

    #[inline(never)]
    fn put_in_buckets(&mut self, pairs: &[Sorted]) {
        for pair in pairs {
            if pair.flags & DYNAMIC != 0 {
                surface::expect(self.bench.space, pair.shapes[usize::from(pair.flags & SWAPPED != 0)]);
            }
            let kind = usize::from(pair.kind);
            let slot = self.lens[kind] % BLOCK;
            self.buckets[kind].set(slot, pair);
            self.lens[kind] = slot + 1;
            if slot + 1 == BLOCK {
                self.flush(kind);
            }
        }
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
        self.bench.collide(&mut self.buckets[kind], kind as u8, std::mem::take(&mut self.lens[kind]), &mut self.done);
    }
}
