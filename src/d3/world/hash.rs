//! The hash of a world's logical state: all that a later step can depend on, and nothing of how it is laid out.

use bytemuck::{Pod, cast};
use talux_kernels::d3::manifold::Contact;

use super::World;
use crate::base::slots::Slots;
use crate::d3::def::{BodyTraits, Material, Settings};
use crate::d3::geometry::Form;
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::d3::store::shapes::{HIT_EVENTS, SENSOR};
use crate::graph::pair_set::key;
use crate::state::Part;
use crate::state::field::{Sink, fields};
use crate::state::hash::{Hasher, sum_of};

fields! {
    BodyTraits {
        kind, enabled, bullet, can_sleep, lock_x, lock_y, lock_z, rotation_locks, linear_damping, angular_damping,
        gravity_scale, sleep_speed, user_data
    }
    Material { density, friction, restitution }
    Vec3 { x, y, z }
    Settings {
        gravity, sleep, time_to_sleep, continuous, solver_iterations, relax_iterations, contact_hertz, contact_damping,
        joint_hertz, joint_damping, push_speed, allowed_penetration, gap_share, restitution_threshold, hit_speed,
        persistent_manifolds, manifold_drift, deepest_point_only, max_speed, max_angular_speed, length_unit
    }
}

impl World {
    /// A hash of the whole state. Worlds that have had the same calls have the same hash, on every platform, back end and
    /// worker count. User data is left out. It is not cryptographic.
    pub fn hash(&self) -> u64 {
        Part::ALL.iter().fold(0, |sum, &part| sum.wrapping_add(self.hash_of(part)))
    }

    /// The hash of one part of the state, which tells where two worlds differ.
    pub fn hash_of(&self, part: Part) -> u64 {
        let store = &self.store;
        match part {
            Part::Bodies => by_slot(*b"BODY", &store.bodies.slots, |slot, out| body(store, slot, out)),
            Part::Shapes => by_slot(*b"SHAP", &store.shapes.slots, |slot, out| shape(store, slot, out)),
            Part::Joints => by_slot(*b"JOIN", &store.joints.slots, |slot, out| joint(store, slot, out)),
            Part::Contacts => {
                let keyed = store
                    .graph
                    .contacts
                    .iter()
                    .map(|slot| (key(store.graph.contacts.edges[slot as usize].shapes), slot));
                sum_of(*b"CONT", keyed, |slot, out| contact(store, slot, out))
            }
            Part::World => sum_of(*b"WRLD", [(0, ())].into_iter(), |(), out| globals(store, out)),
            Part::Water | Part::Characters | Part::Particles => 0,
        }
    }
}

/// The hash of the things in some slots, with their generations and the order in which the free ones will be used.
fn by_slot(tag: [u8; 4], slots: &Slots, write: impl Fn(u32, &mut Hasher)) -> u64 {
    let free = sum_of(tag, (1 << 32..).zip(slots.free.iter()), |&slot, out| out.number(slots.id(slot)));
    free.wrapping_add(sum_of(tag, slots.iter().map(|slot| (slots.id(slot), slot)), write))
}

/// Writes something that is made of 32-bit numbers.
fn words(value: impl Pod, out: &mut Hasher) {
    bytemuck::cast_slice::<_, u32>(std::slice::from_ref(&value)).iter().for_each(|&word| out.number(word));
}

fn body(Store { bodies, .. }: &Store, slot: u32, out: &mut Hasher) {
    let (info, rows, row) = (&bodies.info[slot as usize], &bodies.rows, bodies.rows.row(slot));
    out.field("traits", &info.traits);
    out.field("states", &[rows.is_awake(slot), info.dormant, info.mass_overridden]);
    out.number(info.braced);
    out.field("center", &rows.centers[row]);
    words(
        [
            rows.rotations[row],
            rows.principals[row],
            cast(rows.masses[row]),
            cast(rows.extents[row]),
            cast(rows.rest[row]),
        ],
        out,
    );
    words(rows.velocities[row], out);
    words([info.force, info.torque], out);
}

fn shape(Store { shapes, .. }: &Store, slot: u32, out: &mut Hasher) {
    let (geometry, filter) = (shapes.geometry(slot), shapes.filter(slot));
    out.field("material", &shapes.info[slot as usize].material);
    out.field("filter", &[filter.category, filter.mask, filter.group as u64]);
    out.field(
        "kind",
        &[
            shapes.body(slot),
            geometry.class() as u32,
            shapes.has(slot, HIT_EVENTS).into(),
            shapes.has(slot, SENSOR).into(),
        ],
    );
    words([geometry.center.quad(geometry.radius), geometry.rotation.into(), geometry.half.quad(0.0)], out);
    match &geometry.form {
        Form::Hull(hull) => hull.vertices().for_each(|vertex| words(vertex, out)),
        Form::Mesh(mesh) => out.number(mesh.fingerprint),
        Form::Sphere | Form::Capsule | Form::Cylinder | Form::Cone | Form::Cuboid => {}
    }
}

fn joint(Store { joints, graph, .. }: &Store, slot: u32, out: &mut Hasher) {
    let (info, edge) = (&joints.info[slot as usize], &graph.joints.edges[slot as usize]);
    out.field("kind", &[info.kind as u8, edge.color]);
    out.field("states", &[info.has_motor, info.is_housed, edge.collide_connected]);
    words(joints.records[slot as usize], out);
}

fn contact(Store { contacts, graph, .. }: &Store, slot: u32, out: &mut Hasher) {
    out.number(graph.contacts.colors[slot as usize]);
    contacts.patches(slot).for_each(|&patch: &Contact| words(patch, out));
}

fn globals(Store { settings, clock, events, .. }: &Store, out: &mut Hasher) {
    out.field("settings", settings);
    out.field("counts", &[clock.steps, events.published as u64]);
    out.field("times", &[clock.last_substep, clock.since_sleep_check]);
    events.entries.iter().for_each(|entry| out.field("event", &[entry.kind as u64, entry.ids[0], entry.ids[1]]));
}
