//! Contacts and sensor overlaps. Their first patches and their further ones are apart, so that the many which have only one stay small.

use talux_kernels::d3::manifold::{Contact, Forces, Manifold, POINTS};

use crate::base::error::{Error, Result, check};
use crate::d3::store::Store;
use crate::d3::store::contacts::FURTHER;
use crate::graph::colors::UNSOLVED;
use crate::graph::pair_set::key;
use crate::saving::graph::{contact_name, restore_contact};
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

    fn list(Store { graph, contacts, .. }: &Store) -> impl Iterator<Item = Self> {
        graph.contacts.iter().map(|slot| slot as usize).map(|slot| Self {
            shapes: graph.contacts.edges[slot].shapes,
            color: graph.contacts.colors[slot],
            // Edits write to an overlap's record as to any other, and nothing reads it.
            patch: if graph.contacts.colors[slot] == UNSOLVED { Contact::default() } else { contacts.records[slot] },
        })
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

    fn list(Store { graph, contacts, shapes, .. }: &Store) -> impl Iterator<Item = Self> {
        let slots = graph.contacts.iter().take_while(|_| shapes.meshes > 0);
        slots.filter(|&slot| contacts.patches(slot).nth(1).is_some()).map(|slot| {
            let mut further = contacts.patches(slot).skip(1).copied();
            Self {
                shapes: graph.contacts.edges[slot as usize].shapes,
                patches: std::array::from_fn(|_| further.next()),
            }
        })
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

fn check_patch(&Contact { friction, restitution, manifold: Manifold { count, .. }, .. }: &Contact) -> Result<()> {
    check("the friction", friction, 0.0, f32::MAX)?;
    check("the restitution", restitution, 0.0, 1.0)?;
    require((1..=POINTS).any(|points| count == points as f32), "it must have from one to four points")
}
