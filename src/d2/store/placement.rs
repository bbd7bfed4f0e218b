//! Keeps each shape's box in the right part of the broad phase.

use super::Store;
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::broad::Place;
use crate::broad::awake::Proxy;
use crate::d2::def::BodyType;
use crate::d2::geometry::Aabb;

impl Store {
    /// Boxes that are each grown by this much overlap whenever their shapes are in contact. The excess covers rounding.
    #[inline]
    pub fn box_margin(&self) -> f32 {
        0.55 * self.settings.contact_margin()
    }

    /// The shapes of a body, from new to old.
    #[inline]
    pub fn shapes_of(&self, body: u32) -> impl Iterator<Item = u32> {
        self.shapes.starting_at(self.bodies.links[body as usize].shapes)
    }

    /// Calls `visit` for each shape of a body. It may destroy the shape that it is given.
    pub fn for_each_shape(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut shape = self.bodies.links[body as usize].shapes;
        while shape != NONE {
            let next = self.shapes.info[shape as usize].siblings[1];
            visit(self, shape);
            shape = next;
        }
    }

    /// The tight box around a shape.
    pub fn bounds(&self, shape: u32) -> Aabb {
        self.shapes.geometry(shape).bounds(self.bodies.pose(self.shapes.body(shape)))
    }

    /// Makes room for `fixed` more shapes on static bodies and `moving` more on others, asleep or awake.
    pub fn reserve_places(&mut self, fixed: usize, moving: usize) -> Result<()> {
        let moving = self.shapes.slots.live - self.shapes.fixed + moving;
        self.broad.statics.reserve(self.shapes.fixed + fixed)?;
        if self.bodies.asleep > 0 {
            self.broad.sleepers.reserve(moving)?;
        }
        self.broad.awake.reserve(moving)
    }

    /// Makes room for every body to fall asleep.
    pub fn reserve_sleep(&mut self) -> Result<()> {
        self.broad.sleepers.reserve(self.shapes.slots.live - self.shapes.fixed)
    }

    /// Puts a shape's box where its body's state and pose say.
    pub fn place_shape(&mut self, shape: u32) {
        let body = self.shapes.body(shape);
        let (traits, geometry) = (&self.bodies.info[body as usize].traits, self.shapes.geometry(shape));
        let bounds = geometry.bounds(self.bodies.pose(body)).inflated(self.box_margin());
        let place = &mut self.shapes.info[shape as usize].place;
        self.outdated.pairs = true;
        if let (Place::Awake(index), true) = (*place, self.bodies.rows.is_awake(body)) {
            return self.broad.awake.set_bounds(index, bounds.inflated(self.broad.skin));
        }
        self.broad.remove(*place);
        *place = if !traits.enabled {
            Place::Nowhere
        } else if traits.kind == BodyType::Static {
            Place::Static(self.broad.statics.insert(bounds, shape))
        } else if self.bodies.rows.is_awake(body) {
            let (middle, half) = geometry.local_bounds();
            let (middle, half, radius) = ((geometry.center() + middle).into(), half.into(), geometry.radius());
            Place::Awake(
                self.broad.awake.insert(Proxy { shape, body, middle, half, radius }, bounds.inflated(self.broad.skin)),
            )
        } else {
            Place::Sleeping(self.broad.sleepers.insert(bounds, shape))
        };
        if matches!(place, Place::Static(_)) {
            self.mark_seams(shape, bounds);
        }
    }

    /// Takes a shape's box out of the broad phase.
    pub fn unplace_shape(&mut self, shape: u32) {
        self.broad.remove(std::mem::replace(&mut self.shapes.info[shape as usize].place, Place::Nowhere));
        self.outdated.pairs = true;
    }

    /// Keeps the awake shapes that were created since the last step in enough order for queries.
    #[inline]
    pub fn sort_newest(&mut self) {
        self.broad.awake.sort_newest(|index, shape| self.shapes.info[shape as usize].place = Place::Awake(index));
    }

    /// Sorts the awake shapes in space, and the awake bodies' rows after them. Then a worker's share of any list lies
    /// in one region, and its cache lines stay with one core.
    pub fn sort_awake(&mut self) {
        let Self { bodies, shapes, broad, island: order, .. } = self;
        let walk = bodies.begin_walks();
        bodies.visit = walk;
        order.clear();
        let (links, rows) = (&mut bodies.links, &bodies.rows);
        let mut append = |body: u32| {
            if std::mem::replace(&mut links[body as usize].visit, walk) != walk {
                order.push(rows.of[body as usize]);
            }
        };
        broad.awake.sort(|index, shape, body| {
            shapes.info[shape as usize].place = Place::Awake(index);
            append(body);
        });
        rows.slots[..rows.awake].iter().copied().for_each(append);
        bodies.rows.permute(order);
        (self.outdated.contacts, self.outdated.joints) = (true, true);
    }
}
