//! The outlines that equal shapes share.

use talux_kernels::d2::collide::{Core, Hull, MAX_VERTICES};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::d2::geometry::Geometry;
use crate::d2::math::Vec2;

#[derive(Clone, Copy)]
struct Uses {
    shapes: u32,
    /// The same outline in the form that scalar code takes, which is quicker to copy than to make.
    outline: Geometry,
}

/// Outlines, counted by use. Worlds repeat a few shapes many times, and shared outlines stay in the cache.
pub(crate) struct Hulls {
    pub outlines: Buffer<Hull>,
    uses: Buffer<Uses>,
    free: Buffer<u32>,
    /// Recent outlines by a hash of their bits. A miss only costs memory.
    recent: [u32; Self::RECENT],
}

mirror!(Hulls {
    parts: outlines, uses, free;
    values: recent;
});

impl Hulls {
    const RECENT: usize = 64;
    /// The outline of every circle, and of unused shape slots.
    const POINT: u32 = 0;

    pub fn new(memory: &Memory) -> Result<Self> {
        let (outlines, uses, free) = (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        let mut hulls = Self { outlines, uses, free, recent: [Self::POINT; Self::RECENT] };
        hulls.outlines.try_push(Hull::default())?;
        hulls.uses.try_push(Uses { shapes: 0, outline: Geometry::from_raw(Vec2::ZERO, &[Vec2::ZERO], &[], 0.0) })?;
        Ok(hulls)
    }

    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let total = self.outlines.len() + more.saturating_sub(self.free.len());
        self.outlines.reserve(total)?;
        self.uses.reserve(total)?;
        self.free.reserve(total)
    }

    /// An outline, with any centre and radius.
    #[inline]
    pub fn outline(&self, hull: u32) -> &Geometry {
        &self.uses[hull as usize].outline
    }

    /// The same for a shape. A segment's is made from its hull, which is in the cache after a collision, since each link
    /// of a chain has an outline of its own.
    #[inline]
    pub fn copy_of_outline(&self, core: &Core) -> Geometry {
        if core.class != 1 {
            return *self.outline(core.hull);
        }
        let [a, b, ..] = self.outlines[core.hull as usize].0;
        let pair = |at: usize| [Vec2::new(a[at], a[at + 1]), Vec2::new(b[at], b[at + 1])];
        Geometry::from_raw(Vec2::ZERO, &pair(0), &pair(2), 0.0)
    }

    /// An outline as kernels take it, and its place in `recent`.
    fn key(geometry: &Geometry) -> (Hull, usize) {
        let (vertices, normals) = (geometry.vertices(), geometry.normals());
        let entry = |index: usize| [vertices[index].x, vertices[index].y, normals[index].x, normals[index].y];
        let hull = Hull(std::array::from_fn::<_, MAX_VERTICES, _>(|index| {
            entry(if index < vertices.len() { index } else { 0 })
        }));
        let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(&hull));
        let hash =
            words.iter().fold(0_u64, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (hull, (hash >> 32) as usize % Self::RECENT)
    }

    fn is_recent(&self, (hull, place): &(Hull, usize)) -> bool {
        let index = self.recent[*place] as usize;
        self.uses[index].shapes > 0 && bytemuck::bytes_of(&self.outlines[index]) == bytemuck::bytes_of(hull)
    }

    /// Makes room for a geometry's outline, unless it will be shared.
    pub fn reserve_for(&mut self, geometry: &Geometry) -> Result<()> {
        let has_room =
            self.outlines.len() < self.outlines.capacity().min(self.uses.capacity()).min(self.free.capacity());
        if has_room || geometry.vertices().len() == 1 || self.is_recent(&Self::key(geometry)) {
            Ok(())
        } else {
            self.reserve(1)
        }
    }

    pub fn acquire(&mut self, geometry: &Geometry) -> u32 {
        if geometry.vertices().len() == 1 {
            return Self::POINT;
        }
        let key @ (hull, place) = Self::key(geometry);
        if !self.is_recent(&key) {
            let uses = Uses { shapes: 0, outline: *geometry };
            let index = self.free.pop().unwrap_or_else(|| {
                self.outlines.push(hull);
                self.uses.push(uses);
                self.uses.len() as u32 - 1
            });
            (self.outlines[index as usize], self.uses[index as usize], self.recent[place]) = (hull, uses, index);
        }
        self.uses[self.recent[place] as usize].shapes += 1;
        self.recent[place]
    }

    pub fn release(&mut self, hull: u32) {
        if hull != Self::POINT {
            self.uses[hull as usize].shapes -= 1;
            if self.uses[hull as usize].shapes == 0 {
                self.free.push(hull);
            }
        }
    }
}
