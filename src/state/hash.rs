//! A hash of the logical state, for telling whether two worlds have the same bits. It is not cryptographic.

use bytemuck::Pod;

use crate::store::Store;

/// Mixes 32-bit words, so the result does not depend on byte order.
#[derive(Default)]
struct Hasher(u64);

impl Hasher {
    fn number(&mut self, number: u64) -> &mut Self {
        let mixed = (self.0 ^ number).wrapping_add(0x2545_f491_4f6c_dd1d).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ mixed >> 29;
        self
    }

    fn words<T: Pod>(&mut self, value: &T) -> &mut Self {
        let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(value));
        words.iter().fold(self, |hasher, &word| hasher.number(word.into()))
    }
}

pub(crate) fn bodies(store: &Store) -> u64 {
    let (rows, mut hasher) = (&store.bodies.rows, Hasher::default());
    for slot in store.bodies.slots.iter() {
        let row = rows.row(slot);
        hasher.number(store.bodies.slots.id(slot)).number(rows.is_awake(slot).into());
        hasher.number(rows.centers[row][0].to_bits()).number(rows.centers[row][1].to_bits());
        hasher
            .words(&rows.frames[row])
            .words(&rows.velocities[row])
            .words(&rows.accelerations[row])
            .words(&rows.rest[row]);
    }
    hasher.0
}

/// A sum, since the contacts' slots are no part of the state.
pub(crate) fn contacts(store: &Store) -> u64 {
    store.contacts.iter().fold(0, |sum, slot| {
        let (contact, color) = (&store.contacts.records[slot as usize], store.contacts.colors[slot as usize]);
        sum.wrapping_add(
            Hasher::default()
                .number(color.into())
                .words(&contact.shapes)
                .words(&contact.manifold)
                .words(&contact.forces)
                .0,
        )
    })
}

pub(crate) fn joints(store: &Store) -> u64 {
    let mut hasher = Hasher::default();
    for slot in store.joints.slots.iter() {
        hasher.number(store.joints.slots.id(slot)).words(&store.joints.records[slot as usize]);
    }
    hasher.0
}

pub(crate) fn whole(store: &Store) -> u64 {
    Hasher::default().number(bodies(store)).number(contacts(store)).number(joints(store)).0
}
