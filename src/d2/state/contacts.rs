//! Contacts and sensor overlaps.

use talux_kernels::d2::manifold::{Contact, Forces, Impulses, Manifold, Surface};

use super::bodies::require_solvable;
use crate::base::error::{Result, check};
use crate::d2::edit::contacts::add_contact;
use crate::d2::store::Store;
use crate::d2::store::contacts::Contacts;
use crate::d2::store::shapes::flags::SENSOR;
use crate::edit::contacts::reserve_contacts;
use crate::graph::colors::{CONTACT_COLORS, CROWDED, SHARED_COLORS, UNSOLVED, contact_bit};
use crate::graph::pair_set::{key, pair};
use crate::state::Part;
use crate::state::field::fields;
use crate::state::frame::Tag;
use crate::state::section::{Section, require};
use crate::state::slots::require_live;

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
        let [a, b] = pair(key);
        format!("the contact of the shapes in slots {a} and {b}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.graph.contacts.iter().map(|slot| {
            let Contact { shapes, manifold, forces, surface, impulses, bodies: _, unused: _ } =
                store.contacts.records[slot as usize];
            Self { shapes, color: store.graph.contacts.colors[slot as usize], manifold, forces, surface, impulses }
        })
    }

    fn key(&self) -> Option<u64> {
        Some(key(self.shapes))
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        self.check(store)?;
        let Self { shapes, color, manifold, forces, surface, impulses } = self;
        reserve_contacts(store, &[key(shapes)], 0)?;
        let slot = add_contact(store, shapes, color);
        let blank = Contacts::blank(&store.graph.contacts.edges[slot as usize]);
        store.contacts.records[slot as usize] = Contact { manifold, forces, surface, impulses, ..blank };
        Ok(())
    }
}

impl ContactRecord {
    fn check(&self, store: &Store) -> Result<()> {
        let Self { shapes, color, manifold, surface, .. } = *self;
        let known_flags = Manifold::FLIPPED | Manifold::TWO_POINTS | Manifold::CORNER;
        require(manifold.flags & !known_flags == 0, "its manifold has an unknown flag")?;
        check("the friction", surface.friction, 0.0, f32::MAX)?;
        check("the restitution", surface.restitution, 0.0, 1.0)?;
        check("the rolling resistance", surface.rolling_arm, 0.0, f32::MAX)?;

        for shape in shapes {
            require_live(&store.shapes.slots, shape, "one of its shapes does not exist")?;
        }
        let bodies = shapes.map(|shape| store.shapes.body(shape));
        require(bodies[0] != bodies[1], "its shapes are on one body")?;
        let enabled = bodies.iter().all(|&body| store.bodies.info[body as usize].traits.enabled);
        require(enabled, "one of its bodies is disabled")?;

        let sensed = shapes.iter().any(|&shape| store.shapes.has(shape, SENSOR));
        let suits = match bodies.map(|body| store.bodies.is_dynamic(body)) {
            _ if sensed => color == UNSOLVED,
            [true, true] => usize::from(color) < SHARED_COLORS || color == CROWDED,
            [false, true] => (SHARED_COLORS..CONTACT_COLORS).contains(&color.into()) || color == CROWDED,
            [_, false] => false,
        };
        require(suits, "its colour does not suit its shapes and bodies")?;
        match color {
            UNSOLVED => Ok(()),
            CROWDED => require_solvable(store, bodies, 0),
            _ => require_solvable(store, bodies, contact_bit(color)),
        }
    }
}
