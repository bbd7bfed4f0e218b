//! Contacts and sensor overlaps. Their first patches and their further ones are apart, so that the many which have only one stay small.

use talux_kernels::d3::manifold::{Contact, Forces, Manifold, POINTS};

use crate::base::error::{Error, Result, check};
use crate::d3::store::Store;
use crate::d3::store::contacts::FURTHER;
use crate::graph::colors::UNSOLVED;
use crate::graph::pair_set::key;
use crate::saving::graph::{contact_name, restore_contact};
use crate::saving::transplant::Shift;
use crate::state::Part;
use crate::state::field::fields;
use crate::state::frame::Tag;
use crate::state::section::{Section, require};
use crate::state::slots::require_live;

pub(super) struct ContactRecord {
    shapes: [u32; 2],
    color: u8,
    patch: Contact,
}

/// Those of a contact with a mesh, if it has any.
pub(super) struct FurtherPatches {
    shapes: [u32; 2],
    patches: [Option<Contact>; FURTHER],
}

fields! {
    ContactRecord { shapes, color, patch }
    FurtherPatches { shapes, patches }
    // Its bodies are those of the shapes, and only a first patch has them.
    Contact { friction, restitution, manifold, forces, impulse, approach; bodies }
    Manifold { count, reach, separation, size, offset, when, turn, normal, radius, points }
    Forces { normal, friction, twist }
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
        let Self { shapes, color, patch } = self;
        let slot = restore_contact(store, shapes, color)? as usize;
        require(!store.shapes.is_mesh(shapes[1]), "its second shape is a mesh")?;
        if color == UNSOLVED {
            require(patch == Contact::default(), "it is an overlap, but has a manifold")?;
        } else {
            check_patch(&patch)?;
        }
        store.contacts.records[slot] = Contact { bodies: store.graph.contacts.edges[slot].bodies, ..patch };
        Ok(())
    }
}

impl Section<Store> for FurtherPatches {
    const TAG: Tag = *b"PTCH";
    const PART: Part = Part::Contacts;
    const UNBOUNDED: &[&str] = &["reach"];

    fn name(key: u64) -> String {
        contact_name(key)
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.graph.contacts.iter().take_while(|_| store.shapes.meshes > 0).filter_map(|slot| Self::of(store, slot))
    }

    fn key(&self) -> Option<u64> {
        Some(key(self.shapes))
    }

    fn restore(self, Store { graph, contacts, shapes, .. }: &mut Store, _: u32) -> Result<()> {
        const NO_CONTACT: &str = "it has further patches, but is no contact with a mesh";
        require_live(&shapes.slots, self.shapes[1], NO_CONTACT)?;
        let is_own = |&slot: &usize| graph.contacts.edges[slot].shapes == self.shapes && contacts.starts[slot] > 0;
        let slot = graph.contacts_of_shape(self.shapes[1]).map(|(slot, _)| slot as usize).find(is_own);
        let start = contacts.starts[slot.ok_or(Error::Invalid(NO_CONTACT))?] as usize;
        for (place, patch) in contacts.further[start..].iter_mut().zip(self.patches.into_iter().flatten()) {
            check_patch(&patch)?;
            *place = patch;
        }
        Ok(())
    }
}

impl ContactRecord {
    fn of(Store { graph, contacts, .. }: &Store, slot: u32) -> Self {
        let color = graph.contacts.colors[slot as usize];
        // Edits write to an overlap's record as to any other, and nothing reads it.
        let patch = if color == UNSOLVED { Contact::default() } else { contacts.records[slot as usize] };
        Self { shapes: graph.contacts.edges[slot as usize].shapes, color, patch }
    }
}

impl FurtherPatches {
    fn of(Store { graph, contacts, .. }: &Store, slot: u32) -> Option<Self> {
        let mut further = contacts.patches(slot).skip(1).copied().peekable();
        further.peek()?;
        let shapes = graph.contacts.edges[slot as usize].shapes;
        Some(Self { shapes, patches: std::array::from_fn(|_| further.next()) })
    }
}

/// Gives a store a copy of another's contact.
pub(super) fn copy(from: &Store, slot: u32, to: &mut Store, by: &Shift) -> Result<()> {
    let record = ContactRecord::of(from, slot);
    let shapes = record.shapes.map(|shape| by.shape(shape));
    ContactRecord { shapes, ..record }.restore(to, 0)?;
    let further = (from.shapes.meshes > 0).then(|| FurtherPatches::of(from, slot)).flatten();
    further.map_or(Ok(()), |further| FurtherPatches { shapes, ..further }.restore(to, 0))
}

fn check_patch(&Contact { friction, restitution, manifold: Manifold { count, .. }, .. }: &Contact) -> Result<()> {
    check("the friction", friction, 0.0, f32::MAX)?;
    check("the restitution", restitution, 0.0, 1.0)?;
    require((1..=POINTS).any(|points| count == points as f32), "it must have from one to four points")
}
