//! The shape columns.

use allocator_api2::vec::Vec;
use talux_kernels::d3::collide::{Class, Core};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::{Error, Result};
use crate::base::id::ShapeId;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::broad::Place;
use crate::d3::def::Material;
use crate::d3::geometry::{Geometry, SurfaceMaterial};
use crate::def::{Filter, combine_friction, combine_restitution};
use crate::graph::contacts::orient;

/// A bit of [`Core::flags`]: its body is dynamic.
pub(crate) const DYNAMIC: u32 = 1;
/// It reports hits.
pub(crate) const HIT_EVENTS: u32 = 2;
/// It may be flush with another shape that could hide its edges: its body is not dynamic, or has had others. That only
/// asks for a search, so a mark which has outlived its cause changes no result.
pub(crate) const MAY_ABUT: u32 = 4;
/// It reports overlaps, and pushes nothing.
pub(crate) const SENSOR: u32 = 8;
/// It is a mesh on a kinematic body that is enabled.
pub(crate) const MOVING_MESH: u32 = 16;
/// While it is a sensor, it reports other sensors too.
pub(crate) const DETECTS_SENSORS: u32 = 32;

/// What a step seldom reads.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub material: Material,
    /// Whether the density was given, or follows from whether the shape is a sensor.
    pub density_given: bool,
    pub place: Place,
    pub user_data: u64,
}

pub(crate) struct Shapes {
    pub slots: Slots,
    pub cores: Buffer<Core>,
    /// Category and mask.
    pub masks: Buffer<[u64; 2]>,
    pub info: Buffer<Shape>,
    geometries: Vec<Option<Geometry>, Memory>,
    /// How many are on static bodies.
    pub fixed: usize,
    /// How many are meshes.
    pub meshes: usize,
    /// How many of those are [moving](MOVING_MESH).
    pub moving_meshes: usize,
    /// How many report hits.
    pub listening: usize,
    /// How many are sensors.
    pub sensors: usize,
    /// Whether any has had restitution. That only asks for a search, so it changes no result once none has.
    pub has_been_bouncy: bool,
}

mirror!(Shapes {
    parts: slots, cores, masks, info, geometries;
    values: fixed, meshes, moving_meshes, listening, sensors, has_been_bouncy;
});

impl Shapes {
    pub fn new(memory: &Memory) -> Self {
        let (cores, masks, info) = (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        Self {
            slots: Slots::new(memory),
            cores,
            masks,
            info,
            geometries: Vec::new_in(memory.clone()),
            fixed: 0,
            meshes: 0,
            moving_meshes: 0,
            listening: 0,
            sensors: 0,
            has_been_bouncy: false,
        }
    }

    /// Makes room for `more` shapes, and returns how many slots there will then be.
    pub fn reserve(&mut self, more: usize) -> Result<usize> {
        let slots = self.slots.reserve(more)?;
        self.cores.extend_to(slots, Core::default())?;
        self.masks.extend_to(slots, [0; 2])?;
        let blank = Shape { material: Material::default(), density_given: false, place: Place::Nowhere, user_data: 0 };
        self.info.extend_to(slots, blank)?;
        self.geometries
            .try_reserve_exact(self.cores.capacity() - self.geometries.len())
            .map_err(|_| Error::OutOfMemory)?;
        self.geometries.resize(self.cores.len(), None);
        Ok(slots)
    }

    #[inline]
    pub fn id(&self, slot: u32) -> ShapeId {
        ShapeId::from_bits(self.slots.own_id(slot))
    }

    #[inline]
    pub fn has(&self, slot: u32, flags: u32) -> bool {
        self.cores[slot as usize].flags & flags != 0
    }

    pub fn write_flag(&mut self, slot: u32, flag: u32, set: bool) {
        let change = isize::from(set) - isize::from(self.has(slot, flag));
        match flag {
            HIT_EVENTS => self.listening = self.listening.wrapping_add_signed(change),
            SENSOR => self.sensors = self.sensors.wrapping_add_signed(change),
            MOVING_MESH => self.moving_meshes = self.moving_meshes.wrapping_add_signed(change),
            _ => {}
        }
        let flags = &mut self.cores[slot as usize].flags;
        *flags = if set { *flags | flag } else { *flags & !flag };
    }

    #[inline]
    pub fn body(&self, slot: u32) -> u32 {
        self.cores[slot as usize].body
    }

    #[inline]
    pub fn is_mesh(&self, slot: u32) -> bool {
        self.cores[slot as usize].class == Class::Triangle as u32
    }

    #[inline]
    pub fn filter(&self, slot: u32) -> Filter {
        let [category, mask] = self.masks[slot as usize];
        Filter { category, mask, group: self.cores[slot as usize].group }
    }

    pub fn write_filter(&mut self, slot: u32, filter: Filter) {
        self.masks[slot as usize] = [filter.category, filter.mask];
        self.cores[slot as usize].group = filter.group;
    }

    /// Replaces the material, and nothing that follows from it.
    pub fn write_material(&mut self, slot: u32, material: Material) {
        self.has_been_bouncy |= material.restitution > 0.0;
        self.info[slot as usize].material = material;
    }

    #[inline]
    pub fn geometry(&self, slot: u32) -> &Geometry {
        self.geometries[slot as usize].as_ref().expect("a shape that is in use has a geometry")
    }

    /// Replaces the geometry, and nothing that follows from it.
    pub fn write_geometry(&mut self, slot: u32, geometry: Geometry) {
        self.meshes -= usize::from(self.is_mesh(slot));
        let core = &mut self.cores[slot as usize];
        (core.center, core.rotation, core.half) =
            (geometry.center.into(), geometry.rotation.into(), geometry.half.into());
        (core.radius, core.reach, core.class) = (geometry.radius, geometry.reach(), geometry.class() as u32);
        self.has_been_bouncy |= geometry.materials().iter().any(|material| material.restitution > 0.0);
        self.geometries[slot as usize] = Some(geometry);
        self.meshes += usize::from(self.is_mesh(slot));
    }

    pub fn release(&mut self, slot: u32) {
        self.write_flag(slot, HIT_EVENTS, false);
        self.write_flag(slot, SENSOR, false);
        self.write_flag(slot, MOVING_MESH, false);
        self.meshes -= usize::from(self.is_mesh(slot));
        (self.cores[slot as usize], self.geometries[slot as usize]) = Default::default();
        self.slots.release(slot);
    }

    /// Whether one of two shapes is a sensor.
    #[inline]
    pub fn is_sensed(&self, [a, b]: [u32; 2]) -> bool {
        self.sensors > 0 && self.has(a, SENSOR) | self.has(b, SENSOR)
    }

    /// A pair as A and B. A mesh is always A.
    #[inline]
    pub fn orient(&self, pair: [u32; 2]) -> [u32; 2] {
        let reach = |slot| if self.is_mesh(slot) { f32::INFINITY } else { self.cores[slot as usize].reach };
        orient(pair, |slot| (self.has(slot, DYNAMIC), reach(slot)))
    }

    /// The friction and the restitution between A and B, where A has this index of a `material` if it has several.
    #[inline]
    pub fn surface(&self, [a, b]: [u32; 2], material: u16) -> (f32, f32) {
        let (one, other) = (&self.info[a as usize].material, &self.info[b as usize].material);
        let (friction, restitution) = match self.materials(a).get(usize::from(material)) {
            Some(own) => (own.friction, own.restitution),
            None => (one.friction, one.restitution),
        };
        (
            combine_friction([(friction, one.friction_combine), (other.friction, other.friction_combine)]),
            combine_restitution([
                (restitution, one.restitution_combine),
                (other.restitution, other.restitution_combine),
            ]),
        )
    }

    /// Those of a mesh that has several.
    #[inline]
    pub fn materials(&self, slot: u32) -> &[SurfaceMaterial] {
        if self.is_mesh(slot) { self.geometry(slot).materials() } else { &[] }
    }
}
