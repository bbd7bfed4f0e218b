//! Shapes, and the outlines that equal shapes share.

use talux_kernels::d2::collide::{Core, Hull, MAX_VERTICES};
use talux_kernels::d2::manifold::Surface;

use super::seams::Seams;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::{NONE, ShapeId};
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::broad::Place;
use crate::d2::def::{Filter, Material, Sides};
use crate::d2::geometry::Geometry;
use crate::d2::math::Vec2;

/// The bits of [`Core::flags`].
pub(crate) mod flags {
    /// Its body is dynamic.
    pub const DYNAMIC: u16 = 1;
    /// It reports overlaps and pushes nothing.
    pub const SENSOR: u16 = 2;
    /// It reports hits.
    pub const HIT_EVENTS: u16 = 4;
    /// It is not solid from all sides.
    pub const SIDED: u16 = 8;
}

/// What a step seldom reads.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub material: Material,
    /// Whether the density was given, or follows from whether the shape is a sensor.
    pub density_given: bool,
    /// The body's next newer and next older shape.
    pub siblings: [u32; 2],
    pub place: Place,
    pub sides: Sides,
    pub seams: Seams,
    pub user_data: u64,
}

pub(crate) struct Shapes {
    pub slots: Slots,
    pub cores: Buffer<Core>,
    /// Category and mask.
    pub masks: Buffer<[u64; 2]>,
    /// The head of each shape's list of contacts.
    pub contacts: Buffer<u32>,
    pub info: Buffer<Shape>,
    pub hulls: Hulls,
    /// How many are on static bodies.
    pub fixed: usize,
    /// How many need the general kernels.
    pub special: usize,
    /// How many have restitution.
    pub bouncy: usize,
    /// How many have so much that their bounces are timed.
    pub lively: usize,
    /// How many report hits.
    pub listening: usize,
}

mirror!(Shapes {
    parts: slots, cores, masks, contacts, info, hulls;
    values: fixed, special, bouncy, lively, listening;
});

impl Shapes {
    pub fn new(memory: &Memory) -> Result<Self> {
        Ok(Self {
            slots: Slots::new(memory),
            cores: Buffer::new(memory),
            masks: Buffer::new(memory),
            contacts: Buffer::new(memory),
            info: Buffer::new(memory),
            hulls: Hulls::new(memory)?,
            fixed: 0,
            special: 0,
            bouncy: 0,
            lively: 0,
            listening: 0,
        })
    }

    /// Makes room for `more` shapes.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let slots = self.slots.reserve(more)?;
        let blank = Shape {
            material: Material::default(),
            density_given: false,
            siblings: [NONE; 2],
            place: Place::Nowhere,
            sides: Sides::All,
            seams: Seams::default(),
            user_data: 0,
        };
        self.hulls.reserve(more)?;
        self.cores.extend_to(slots, Core::default())?;
        self.masks.extend_to(slots, [0; 2])?;
        self.contacts.extend_to(slots, NONE)?;
        self.info.extend_to(slots, blank)
    }

    #[inline]
    pub fn id(&self, slot: u32) -> ShapeId {
        ShapeId::from_bits(self.slots.id(slot))
    }

    #[inline]
    pub fn has(&self, slot: u32, flags: u16) -> bool {
        self.cores[slot as usize].flags & flags != 0
    }

    #[inline]
    pub fn body(&self, slot: u32) -> u32 {
        self.cores[slot as usize].body
    }

    #[inline]
    pub fn filter(&self, slot: u32) -> Filter {
        let [category, mask] = self.masks[slot as usize];
        Filter { category, mask, group: self.cores[slot as usize].group }
    }

    pub fn write_flag(&mut self, slot: u32, flag: u16, set: bool) {
        let flags = &mut self.cores[slot as usize].flags;
        *flags = if set { *flags | flag } else { *flags & !flag };
    }

    /// Keeps the counts that follow from materials, as one more shape or one fewer has `material`.
    pub fn count_material(&mut self, material: &Material, change: isize) {
        for (count, counts) in [
            (&mut self.special, material.is_special()),
            (&mut self.bouncy, material.restitution > 0.0),
            (&mut self.lively, material.restitution >= Surface::LIVELY),
        ] {
            *count = count.wrapping_add_signed(if counts { change } else { 0 });
        }
    }

    pub fn write_filter(&mut self, slot: u32, filter: Filter) {
        self.masks[slot as usize] = [filter.category, filter.mask];
        self.cores[slot as usize].group = filter.group;
    }

    pub fn geometry(&self, slot: u32) -> Geometry {
        let core = &self.cores[slot as usize];
        let (hull, count) = (&self.hulls.outlines[core.hull as usize], self.hulls.uses[core.hull as usize].vertices);
        let (vertices, normals) = (hull.0.map(|[x, y, ..]| Vec2 { x, y }), hull.0.map(|[.., x, y]| Vec2 { x, y }));
        Geometry::from_raw(
            core.center.into(),
            &vertices[..count],
            &normals[..if count == 1 { 0 } else { count }],
            core.radius,
        )
    }

    /// Replaces the geometry, and nothing that follows from it. Needs room for one more hull.
    pub fn write_geometry(&mut self, slot: u32, geometry: &Geometry) {
        let core = &mut self.cores[slot as usize];
        let old = std::mem::replace(&mut core.hull, self.hulls.acquire(geometry));
        self.hulls.release(old);
        (core.center, core.radius) = (geometry.center().into(), geometry.radius());
        core.class = geometry.vertices().len().next_power_of_two().trailing_zeros() as u16;
        core.reach = geometry.core_reach() + geometry.radius();
    }

    /// The shapes of a body whose newest is `newest`, from new to old.
    #[inline]
    pub fn starting_at(&self, newest: u32) -> impl Iterator<Item = u32> {
        let live = |slot: u32| (slot != NONE).then_some(slot);
        std::iter::successors(live(newest), move |&slot| live(self.info[slot as usize].siblings[1]))
    }
}

#[derive(Clone, Copy)]
struct Uses {
    shapes: u32,
    vertices: usize,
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

    fn new(memory: &Memory) -> Result<Self> {
        let (outlines, uses, free) = (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        let mut hulls = Self { outlines, uses, free, recent: [Self::POINT; Self::RECENT] };
        hulls.outlines.try_push(Hull::default())?;
        hulls.uses.try_push(Uses { shapes: 0, vertices: 1 })?;
        Ok(hulls)
    }

    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let total = self.outlines.len() + more.saturating_sub(self.free.len());
        self.outlines.reserve(total)?;
        self.uses.reserve(total)?;
        self.free.reserve(total)
    }

    fn acquire(&mut self, geometry: &Geometry) -> u32 {
        let (vertices, normals) = (geometry.vertices(), geometry.normals());
        if vertices.len() == 1 {
            return Self::POINT;
        }
        let entry = |index: usize| [vertices[index].x, vertices[index].y, normals[index].x, normals[index].y];
        let hull = Hull(std::array::from_fn::<_, MAX_VERTICES, _>(|index| {
            entry(if index < vertices.len() { index } else { 0 })
        }));
        let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(&hull));
        let hash =
            words.iter().fold(0_u64, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let recent = &mut self.recent[(hash >> 32) as usize % Self::RECENT];
        let alive = self.uses[*recent as usize].shapes > 0;
        if !(alive && bytemuck::bytes_of(&self.outlines[*recent as usize]) == bytemuck::bytes_of(&hull)) {
            let uses = Uses { shapes: 0, vertices: vertices.len() };
            *recent = self.free.pop().unwrap_or_else(|| {
                self.outlines.push(hull);
                self.uses.push(uses);
                self.uses.len() as u32 - 1
            });
            (self.outlines[*recent as usize], self.uses[*recent as usize]) = (hull, uses);
        }
        self.uses[*recent as usize].shapes += 1;
        *recent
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
