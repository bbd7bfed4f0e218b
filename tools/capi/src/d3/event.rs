//! The details of hits, and what is touching.

use talux::d3::{Contact, Event, Hit};
use talux::{BodyId, ShapeId};

use super::parts::{index_or_none, placed, wide};
use super::world::read;
use crate::args::Records;
use crate::event::{TLX_CONTACTS_OF_BODY, TLX_CONTACTS_OF_SHAPE, TLX_CONTACTS_OF_WORLD, contacts};
use crate::status::{Failure, tlx_status};
use crate::world::tlx_world;

fn hit_record(hit: Hit) -> ([u64; 2], [f64; 11]) {
    let [x, y, z] = hit.friction_impulse.into();
    (hit.shapes.map(ShapeId::to_bits), placed(hit.point, hit.normal, [hit.speed, hit.normal_impulse, x, y, z]))
}

fn contact_record(contact: Contact<'_>) -> ([u64; 6], [f64; 10]) {
    let ([shape_a, shape_b], [body_a, body_b]) =
        (contact.shapes().map(ShapeId::to_bits), contact.bodies().map(BodyId::to_bits));
    let (points, material) = (contact.points().count() as u64, index_or_none(contact.material()).into());
    let mut numbers = [contact.normal_impulse().into(); 10];
    numbers[..9]
        .copy_from_slice([contact.normal(), contact.force(), contact.friction_impulse()].map(wide).as_flattened());
    ([shape_a, shape_b, body_a, body_b, points, material], numbers)
}

fn point_records(contact: Contact<'_>) -> impl Iterator<Item = ([u64; 3], [f64; 8])> {
    let [a, b] = contact.shapes().map(ShapeId::to_bits);
    contact.points().map(move |point| {
        (
            [a, b, index_or_none(point.material).into()],
            placed(point.position, point.normal, [point.separation, point.normal_force]),
        )
    })
}

/// Writes the details of each TLX_EVENT_HIT of `world`, in the same order, with `capacity` and `*total`.
///
/// A record is 2 `ids`, the shapes, and 11 `numbers`: the point, the normal from the first shape to the second, the
/// speed at which they were closing, the step's whole impulse on the second shape along the normal, and the x, y and z
/// of the rest of that impulse.
///
/// Fails: only as all do. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_world_hits(
    world: tlx_world,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let hits = world.events().filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None });
        Records::new(ids, numbers, capacity, total)?.fill(hits.map(hit_record))
    })
}

/// Writes the contacts in `world` that `which`, a TLX_CONTACTS_ value, and `owner` name, in no fixed order, with
/// `capacity` and `*total`.
///
/// A record is 6 `ids`: shapes A and B, their bodies, the number of points, and the material of A's triangle at the
/// deepest point or TLX3_NONE. Its 10 `numbers` are three vectors and a size: the normal from A to B, the force on B,
/// and B's whole impulse in the last step that had it awake, first across the normal and then along it.
///
/// Fails: STALE, UNKNOWN. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_contacts(
    world: tlx_world,
    which: u32,
    owner: u64,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        Records::new(ids, numbers, capacity, total)?.fill(contacts!(world, which, owner).map(contact_record))
    })
}

/// Writes the points of the contacts in `world` that `which` and `owner` name, in the order of `tlx3_contacts`, with
/// `capacity` and `*total`.
///
/// A record is 3 `ids`: shapes A and B, and the material of A's triangle or TLX3_NONE. Its 8 `numbers` are the point,
/// the normal from A to B, the separation and the normal force.
///
/// Fails: STALE, UNKNOWN. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_contact_points(
    world: tlx_world,
    which: u32,
    owner: u64,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        Records::new(ids, numbers, capacity, total)?.fill(contacts!(world, which, owner).flat_map(point_records))
    })
}
