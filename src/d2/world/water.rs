//! Creating, reading and changing volumes of water.

use talux_scheduler::FloatMode;

use super::World;
use super::edit::{Edit, find_body};
use crate::base::error::{Error, Result, check};
use crate::base::id::{BodyId, WaterId};
use crate::base::limits::MAX_POSITION;
use crate::d2::def::WaterDef;
use crate::d2::geometry::Aabb;
use crate::d2::math::Vec2;
use crate::d2::store::Store;

impl World {
    /// Adds a volume of water, and wakes the bodies in it.
    ///
    /// ```
    /// use talux::{Aabb, BodyDef, Geometry, WaterDef, World};
    ///
    /// let mut world = World::new();
    /// world.create_water(WaterDef::new(Aabb::new([-10.0, -5.0], [10.0, 0.0])))?;
    /// let ball = world.create_body(BodyDef::dynamic().position([0.0, 2.0]))?;
    /// world.create_shape(ball, Geometry::circle(0.5)?)?;
    /// for _ in 0..600 {
    ///     world.step(1.0 / 60.0, 4)?;
    /// }
    /// assert!(world.body(ball)?.position().y.abs() < 0.01);
    /// # Ok::<(), talux::Error>(())
    /// ```
    pub fn create_water(&mut self, def: WaterDef) -> Result<WaterId> {
        self.apply(&Edit::CreateWater(def)).map(WaterId::from_bits)
    }

    /// Removes a volume of water, and wakes the bodies that were in it.
    pub fn destroy_water(&mut self, id: WaterId) -> Result<()> {
        self.apply(&Edit::DestroyWater(id)).map(drop)
    }

    /// A volume of water, to read.
    pub fn water(&self, id: WaterId) -> Result<Water<'_>> {
        Ok(Water { store: &self.store, slot: find_water(&self.store, id)? })
    }

    /// A volume of water, to change.
    pub fn water_mut(&mut self, id: WaterId) -> Result<WaterMut<'_>> {
        find_water(&self.store, id)?;
        Ok(WaterMut { world: self, id })
    }

    /// Every volume of water, in the order of their slots.
    pub fn waters(&self) -> impl Iterator<Item = Water<'_>> {
        self.store.waters.slots.iter().map(|slot| Water { store: &self.store, slot })
    }
}

pub(super) fn find_water(store: &Store, id: WaterId) -> Result<u32> {
    store.waters.slots.find(id.to_bits()).ok_or(Error::StaleId("water"))
}

/// A volume of water that is known to exist.
#[derive(Clone, Copy)]
pub struct Water<'a> {
    store: &'a Store,
    slot: u32,
}

impl Water<'_> {
    fn def(&self) -> WaterDef {
        self.store.waters.defs[self.slot as usize]
    }

    /// Its id.
    pub fn id(&self) -> WaterId {
        WaterId::from_bits(self.store.waters.slots.id(self.slot))
    }

    /// The box that it fills.
    pub fn region(&self) -> Aabb {
        self.def().region
    }

    /// The height of its surface, which is the top of its region.
    pub fn surface(&self) -> f64 {
        self.region().max.y
    }

    /// Its [density](WaterDef::density).
    pub fn density(&self) -> f32 {
        self.def().density
    }

    /// Its [drag](WaterDef::drag).
    pub fn drag(&self) -> f32 {
        self.def().drag
    }

    /// Its [angular drag](WaterDef::angular_drag).
    pub fn angular_drag(&self) -> f32 {
        self.def().angular_drag
    }

    /// Its [flow](WaterDef::flow).
    pub fn flow(&self) -> Vec2 {
        self.def().flow
    }

    /// The categories of the shapes that feel it.
    pub fn mask(&self) -> u64 {
        self.def().mask
    }

    /// The number that you gave it.
    pub fn user_data(&self) -> u64 {
        self.def().user_data
    }

    /// The area of a body that is in this water, in m². Sensors and shapes outside its mask do not count.
    pub fn submerged_area(&self, body: BodyId) -> Result<f32> {
        let (_mode, store, def) = (FloatMode::standard(), self.store, self.def());
        let shapes = store.graph.shapes_of(find_body(store, body)?).filter(|&shape| def.affects(&store.space(), shape));
        let wet = shapes
            .map(|shape| store.space().placed(shape))
            .filter_map(|(shape, pose)| shape.submerged(pose, def.region));
        Ok(wet.fold(0.0, |sum, wet| sum + wet.area) as f32)
    }
}

/// A volume of water that is known to exist, and may be changed.
///
/// A change wakes the bodies that feel it, and no others.
pub struct WaterMut<'a> {
    world: &'a mut World,
    id: WaterId,
}

impl WaterMut<'_> {
    /// The water, to read.
    pub fn get(&self) -> Water<'_> {
        Water { store: &self.world.store, slot: self.id.slot() }
    }

    fn edit(&mut self, change: impl FnOnce(WaterDef) -> WaterDef) -> Result<&mut Self> {
        self.world.apply(&Edit::Water(self.id, change(self.get().def())))?;
        Ok(self)
    }

    /// Moves the surface to a height, which must not be below the bottom. There the volume is empty.
    pub fn set_surface(&mut self, height: f64) -> Result<&mut Self> {
        let Aabb { min, max } = self.get().region();
        self.set_region(Aabb::new(min, [max.x, check("the surface", height, min.y, MAX_POSITION)?]))
    }

    /// Sets the box that it fills.
    pub fn set_region(&mut self, region: Aabb) -> Result<&mut Self> {
        self.edit(|def| WaterDef { region, ..def })
    }

    /// Sets its [density](WaterDef::density).
    pub fn set_density(&mut self, density: f32) -> Result<&mut Self> {
        self.edit(|def| def.density(density))
    }

    /// Sets its [drag](WaterDef::drag).
    pub fn set_drag(&mut self, drag: f32) -> Result<&mut Self> {
        self.edit(|def| def.drag(drag))
    }

    /// Sets its [angular drag](WaterDef::angular_drag).
    pub fn set_angular_drag(&mut self, angular_drag: f32) -> Result<&mut Self> {
        self.edit(|def| def.angular_drag(angular_drag))
    }

    /// Sets its [flow](WaterDef::flow).
    pub fn set_flow(&mut self, flow: impl Into<Vec2>) -> Result<&mut Self> {
        self.edit(|def| def.flow(flow))
    }

    /// Sets the categories of the shapes that feel it.
    pub fn set_mask(&mut self, mask: u64) -> Result<&mut Self> {
        self.edit(|def| def.mask(mask))
    }

    /// Sets the number that is yours.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<&mut Self> {
        self.edit(|def| def.user_data(user_data))
    }
}
