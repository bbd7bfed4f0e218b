//! The shape columns.

use talux_kernels::d2::collide::Core;
use talux_kernels::d2::manifold::Surface;

use super::hulls::Hulls;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::ShapeId;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::broad::Place;
use crate::d2::def::{Filter, Material, Sides};
use crate::d2::geometry::Geometry;
use crate::d2::math::max;
use crate::def::{combine_friction, combine_restitution};
use crate::graph::contacts::orient;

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
    /// While it is a sensor, it reports other sensors too.
    pub const DETECTS_SENSORS: u16 = 128;
}

/// Where a static shape may be hidden by others. It only spares the narrow phase a search: a mark that has outlived
/// its cause changes no result, so marks are made when a shape is placed, and never taken back or saved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seams {
    /// Whether any other static shape is near.
    pub abuts: bool,
    /// A bit for each face that one of those rises above.
    pub faces: u8,
}

/// What a step seldom reads.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub material: Material,
    /// Whether the density was given, or follows from whether the shape is a sensor.
    pub density_given: bool,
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
    parts: slots, cores, masks, info, hulls;
    values: fixed, special, bouncy, lively, listening;
});

impl Shapes {
    pub fn new(memory: &Memory) -> Result<Self> {
        Ok(Self {
            slots: Slots::new(memory),
            cores: Buffer::new(memory),
            masks: Buffer::new(memory),
            info: Buffer::new(memory),
            hulls: Hulls::new(memory)?,
            fixed: 0,
            special: 0,
            bouncy: 0,
            lively: 0,
            listening: 0,
        })
    }

    /// Makes room for `more` shapes, but not their outlines, and returns how many slots there will then be.
    pub fn reserve(&mut self, more: usize) -> Result<usize> {
        let slots = self.slots.reserve(more)?;
        let blank = Shape {
            material: Material::default(),
            density_given: false,
            place: Place::Nowhere,
            sides: Sides::All,
            seams: Seams::default(),
            user_data: 0,
        };
        self.cores.extend_to(slots, Core::default())?;
        self.masks.extend_to(slots, [0; 2])?;
        self.info.extend_to(slots, blank)?;
        Ok(slots)
    }

    #[inline]
    pub fn id(&self, slot: u32) -> ShapeId {
        ShapeId::from_bits(self.slots.own_id(slot))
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

    #[inline]
    pub fn geometry(&self, slot: u32) -> Geometry {
        let core = &self.cores[slot as usize];
        self.hulls.outline(core.hull).about_center(core.center.into(), core.radius)
    }

    /// Replaces the geometry, and nothing that follows from it. Needs room for one more hull.
    pub fn write_geometry(&mut self, slot: u32, geometry: &Geometry) {
        let core = &mut self.cores[slot as usize];
        let old = std::mem::replace(&mut core.hull, self.hulls.acquire(geometry));
        self.hulls.release(old);
        (core.center, core.radius) = (geometry.center().into(), geometry.radius());
        core.class = geometry.vertices().len().next_power_of_two().trailing_zeros() as u8;
        core.rectangle = self.hulls.outlines[core.hull as usize].is_rectangle().into();
        core.reach = geometry.core_reach() + geometry.radius();
    }

    /// A pair as A and B.
    #[inline]
    pub fn orient(&self, pair: [u32; 2]) -> [u32; 2] {
        orient(pair, |slot| (self.has(slot, flags::DYNAMIC), self.cores[slot as usize].reach))
    }

    /// The two shapes' materials, mixed.
    #[inline]
    pub fn surface(&self, [a, b]: [u32; 2]) -> Surface {
        let (one, other) = (&self.info[a as usize].material, &self.info[b as usize].material);
        // What rolls is the round one, and of two the smaller.
        let (radius_a, radius_b) = (self.cores[a as usize].radius, self.cores[b as usize].radius);
        let radius = if radius_b > 0.0 { radius_b } else { radius_a };
        Surface {
            friction: combine_friction([one, other].map(|it| (it.friction, it.friction_combine))),
            restitution: combine_restitution([one, other].map(|it| (it.restitution, it.restitution_combine))),
            conveyor_speed: one.conveyor_speed + other.conveyor_speed,
            rolling_arm: max(one.rolling_resistance, other.rolling_resistance) * radius,
        }
    }
}
