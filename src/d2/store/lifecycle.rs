//! Creating and destroying bodies and shapes.

use talux_kernels::d2::collide::Core;

use super::bodies::{Body, Links};
use super::colors::VACANT;
use super::mass::{Bulk, Mass};
use super::seams::Seams;
use super::shapes::flags;
use super::{Clock, GROUND, Store};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d2::def::{BodyDef, BodyType, ShapeDef, Sides};
use crate::d2::math::Vec2;

impl Store {
    /// Makes room for `more` bodies.
    pub fn reserve_bodies(&mut self, more: usize) -> Result<()> {
        let slots = self.bodies.reserve(more)?;
        self.island.reserve(slots)?;
        self.disturbed.reserve(slots)
    }

    /// Makes room for `more` shapes on bodies of this type.
    pub fn reserve_shapes(&mut self, more: usize, kind: BodyType) -> Result<()> {
        self.shapes.reserve(more)?;
        if kind == BodyType::Static { self.reserve_places(more, 0) } else { self.reserve_places(0, more) }
    }

    pub fn create_body(&mut self, def: &BodyDef) -> Result<u32> {
        self.reserve_bodies(1)?;
        let bodies = &mut self.bodies;
        let slot = bodies.slots.take();
        bodies.rows.push(slot);
        (bodies.info[slot as usize], bodies.links[slot as usize]) =
            (Body::new(def.traits_in(&self.settings)), Links::NONE);
        bodies.tally(&def.traits, 1);
        bodies.write_pose(slot, def.pose);
        bodies.derive(slot, &self.settings);
        if bodies.info[slot as usize].can_move() {
            let still = def.velocity == Vec2::ZERO && def.angular_velocity == 0.0;
            if def.asleep && still && def.traits.can_sleep {
                bodies.info[slot as usize].dormant = true;
                bodies.asleep += 1;
            } else {
                bodies.rows.wake(slot);
                self.set_velocity(slot, def.velocity, def.angular_velocity);
                self.outdated.contacts = true;
            }
        }
        Ok(slot)
    }

    /// Destroys a body with its shapes, contacts and joints, and wakes what it held.
    pub fn destroy_body(&mut self, slot: u32) {
        let first_event = self.events.len();
        // In the order of slots, since that is the order in which they will be used again.
        let freed = self.joints.slots.free.len();
        while self.bodies.links[slot as usize].joints != NONE {
            self.destroy_joint(self.bodies.links[slot as usize].joints / 2);
        }
        self.joints.slots.free[freed..].sort_unstable();
        self.for_each_shape(slot, Self::remove_shape);
        self.events.sort_from(first_event);

        let (body, bodies) = (self.bodies.info[slot as usize], &mut self.bodies);
        if bodies.rows.is_awake(slot) {
            bodies.rows.halt(slot);
        } else if body.can_move() {
            bodies.asleep -= 1;
        }
        if body.ballast > 0.0 {
            bodies.ballasted.retain(|&other| other != slot);
        }
        if body.refined > 0 {
            bodies.refined.retain(|&other| other != slot);
        }
        if body.own_caps != [0.0; 2] {
            bodies.speeders.retain(|&other| other != slot);
        }
        bodies.tally(&body.traits, -1);
        bodies.info[slot as usize] = Body::new(BodyDef::fixed().traits);
        bodies.rows.remove(slot);
        bodies.slots.release(slot);
        self.outdated.contacts = true;
    }

    /// Destroys all but the ground body. What is built next takes the slots that it would in a new world.
    pub fn clear(&mut self) {
        let first_event = self.events.len();
        for slot in 0..self.contacts.colors.len() as u32 {
            if self.contacts.colors[slot as usize] != VACANT {
                self.end_contact(slot);
            }
        }
        self.events.sort_from(first_event);
        let ends = self.events.len();
        for slot in GROUND + 1..self.bodies.slots.generations.len() as u32 {
            if self.bodies.slots.is_live(slot) {
                self.destroy_body(slot);
            }
        }
        self.for_each_shape(GROUND, Self::remove_shape);
        // A body that woke on the way is gone.
        self.events.entries.truncate(ends);
        for slot in 0..self.waters.slots.generations.len() as u32 {
            if self.waters.slots.is_live(slot) {
                self.waters.slots.release(slot);
            }
        }
        self.particles.destroy_where(|_, _| true);
        self.particles.pools.clear();
        let Self { bodies, shapes, joints, waters, particles, .. } = self;
        for slots in [&mut bodies.slots, &mut shapes.slots, &mut joints.slots, &mut waters.slots, &mut particles.slots]
        {
            slots.free.sort_unstable();
            slots.free.reverse();
        }
        self.clock = Clock { steps: self.clock.steps, ..Clock::default() };
    }

    pub fn create_shape(&mut self, body: u32, def: &ShapeDef) -> Result<u32> {
        let kind = self.bodies.info[body as usize].traits.kind;
        self.reserve_shapes(1, kind)?;
        let slot = self.shapes.slots.take();
        self.attach_shape(slot, body, def);
        if kind != BodyType::Static {
            let info = &mut self.bodies.info[body as usize];
            info.bulk.add(&def.geometry);
            if !info.mass_overridden {
                info.mass.add(def.geometry.mass(def.material.density));
            }
            self.mass_changed(body);
        }
        self.place_shape(slot);
        self.sort_newest();
        self.wake_overlapped(slot);
        Ok(slot)
    }

    /// Fills a shape's slot and makes it the newest of its body. Mass and the broad phase are left to the caller.
    pub fn attach_shape(&mut self, slot: u32, body: u32, def: &ShapeDef) {
        let (shapes, kind) = (&mut self.shapes, self.bodies.info[body as usize].traits.kind);
        let marks = [
            (kind == BodyType::Dynamic, flags::DYNAMIC),
            (def.sensor, flags::SENSOR),
            (def.hit_events, flags::HIT_EVENTS),
            (def.sides != Sides::All, flags::SIDED),
        ];
        let flags = marks.into_iter().filter(|&(set, _)| set).map(|(_, flag)| flag).sum();
        shapes.cores[slot as usize] = Core { body, flags, ..Core::default() };
        shapes.write_geometry(slot, &def.geometry);
        shapes.write_filter(slot, def.filter);
        shapes.fixed += usize::from(kind == BodyType::Static);
        shapes.count_material(&def.material, 1);
        shapes.listening += usize::from(def.hit_events);

        let older = std::mem::replace(&mut self.bodies.links[body as usize].shapes, slot);
        let info = &mut shapes.info[slot as usize];
        (info.material, info.user_data, info.siblings) = (def.material, def.user_data, [NONE, older]);
        (info.density_given, info.sides, info.seams) = (def.density_given, def.sides, Seams::default());
        if older != NONE {
            shapes.info[older as usize].siblings[0] = slot;
        }
    }

    pub fn destroy_shape(&mut self, slot: u32) {
        let body = self.shapes.body(slot);
        self.unlink(slot);
        self.remove_shape(slot);
        self.recompute_mass(body);
    }

    fn remove_shape(&mut self, slot: u32) {
        self.end_contacts_where(slot, |_, _| true);
        self.wake_supported(slot);
        self.unplace_shape(slot);
        self.characters.forget(slot);
        let shapes = &mut self.shapes;
        let (core, info) = (std::mem::take(&mut shapes.cores[slot as usize]), shapes.info[slot as usize]);
        let [newer, older] = info.siblings;
        match newer {
            NONE => self.bodies.links[core.body as usize].shapes = older,
            _ => shapes.info[newer as usize].siblings[1] = older,
        }
        if older != NONE {
            shapes.info[older as usize].siblings[0] = newer;
        }
        shapes.fixed -= usize::from(self.bodies.info[core.body as usize].traits.kind == BodyType::Static);
        shapes.count_material(&info.material, -1);
        shapes.listening -= usize::from(core.flags & flags::HIT_EVENTS != 0);
        shapes.hulls.release(core.hull);
        shapes.slots.release(slot);
    }

    /// Sums a moving body's mass and size from its shapes again. A static body needs neither.
    pub fn recompute_mass(&mut self, body: u32) {
        if self.bodies.info[body as usize].traits.kind == BodyType::Static {
            return;
        }
        let (mut mass, mut bulk) = (Mass::default(), Bulk::default());
        for shape in self.shapes_of(body) {
            let geometry = self.shapes.geometry(shape);
            mass.add(geometry.mass(self.shapes.info[shape as usize].material.density));
            bulk.add(&geometry);
        }
        let info = &mut self.bodies.info[body as usize];
        info.bulk = bulk;
        if !info.mass_overridden {
            info.mass = mass;
        }
        self.mass_changed(body);
    }

    /// Applies a new mass or size. Manifolds are relative to the centre of mass, so they must be made again.
    pub fn mass_changed(&mut self, body: u32) {
        self.bodies.derive(body, &self.settings);
        if !self.bodies.info[body as usize].dormant {
            self.wake(body);
        }
        let crowded = self.bodies.rows.mobility[self.bodies.rows.row(body)].crowding > 0.0;
        if crowded || self.bodies.links[body as usize].colors != 0 {
            self.for_each_shape(body, Self::outdate_manifolds);
        }
    }
}
