//! Contacts and sensor overlaps.

use talux_kernels::d2::manifold::{Contact, Forces, Impulses, Manifold, Surface};

use crate::base::error::{Result, check};
use crate::d2::store::Store;
use crate::d2::store::contacts::Contacts;
use crate::graph::pair_set::key;
use crate::saving::graph::{contact_name, restore_contact};
use crate::saving::transplant::Shift;
use crate::state::Part;
use crate::state::field::fields;
use crate::state::frame::Tag;
use crate::state::section::{Section, require};

pub(super) struct ContactRecord {
    shapes: [u32; 2],
    color: u8,
    manifold: Manifold,
    forces: Forces,
    surface: Surface,
    impulses: Impulses,
}

fields! {
    ContactRecord { shapes, color, manifold, forces, surface, impulses since 2 or [0.0; 2] }
    Manifold { flags, reach, separation, pose, normal, offset, radius, points, size since 2 or f32::MAX }
    Forces { normal, friction, rolling }
    Surface { friction, restitution, conveyor_speed, rolling_arm }
}

impl Section<Store> for ContactRecord {
    const TAG: Tag = *b"CONT";
    const PART: Part = Part::Contacts;
    const UNBOUNDED: &[&str] = &["reach"];

    fn name(key: u64) -> String {
        contact_name(key)
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.graph.contacts.iter().map(|slot| Self::of(store, slot))
    }

    fn key(&self) -> Option<u64> {
        Some(key(self.shapes))
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        self.check()?;
        let Self { shapes, color, manifold, forces, surface, impulses } = self;
        let slot = restore_contact(store, shapes, color)?;
        let blank = Contacts::blank(&store.graph.contacts.edges[slot as usize]);
        store.contacts.records[slot as usize] = Contact { manifold, forces, surface, impulses, ..blank };
        Ok(())
    }
}

impl ContactRecord {
    fn of(store: &Store, slot: u32) -> Self {
        let Contact { shapes, manifold, forces, surface, impulses, bodies: _, unused: _ } =
            store.contacts.records[slot as usize];
        Self { shapes, color: store.graph.contacts.colors[slot as usize], manifold, forces, surface, impulses }
    }

    fn check(&self) -> Result<()> {
        let Self { manifold, surface, .. } = *self;
        let known_flags = Manifold::FLIPPED | Manifold::TWO_POINTS | Manifold::CORNER;
        require(manifold.flags & !known_flags == 0, "its manifold has an unknown flag")?;
        check("the friction", surface.friction, 0.0, f32::MAX)?;
        check("the restitution", surface.restitution, 0.0, 1.0)?;
        check("the rolling resistance", surface.rolling_arm, 0.0, f32::MAX)?;
        Ok(())
    }
}

/// Gives a store a copy of another's contact.
pub(super) fn copy(from: &Store, slot: u32, to: &mut Store, by: &Shift) -> Result<()> {
    let record = ContactRecord::of(from, slot);
    ContactRecord { shapes: record.shapes.map(|shape| by.shape(shape)), ..record }.restore(to, 0)
}
