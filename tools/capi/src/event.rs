//! What happened in the last step, and what is touching.

use talux::{BodyId, Contact, Event, Hit, Identity, ShapeId, World};

use crate::args::Records;
use crate::status::{Failure, tlx_status};
use crate::world::{read, read_any, tlx_world};

/// Two solid shapes came within 2 cm or are about to meet, or a character touched one that is not dynamic. Every begin
/// is followed by exactly one end, with the shapes in the same order.
pub const TLX_EVENT_CONTACT_BEGIN: u32 = 0;
/// The contact of two shapes ended, for any reason but sleep.
pub const TLX_EVENT_CONTACT_END: u32 = 1;
/// Two shapes met at speed, and one has TLX_SHAPE_HIT_EVENTS.
pub const TLX_EVENT_HIT: u32 = 2;
/// A sensor, which is named first, began to overlap a solid shape, or a sensor if it has TLX_SHAPE_DETECTS_SENSORS.
pub const TLX_EVENT_SENSOR_BEGIN: u32 = 3;
/// That overlap ended, for any reason but sleep.
pub const TLX_EVENT_SENSOR_END: u32 = 4;
/// A joint broke and is gone. Its handle is followed by its user data.
pub const TLX_EVENT_JOINT_BREAK: u32 = 5;
/// A body fell asleep.
pub const TLX_EVENT_SLEEP: u32 = 6;
/// A body woke.
pub const TLX_EVENT_WAKE: u32 = 7;
/// A character, which is named first, began to be crushed by a shape.
pub const TLX_EVENT_CRUSH: u32 = 8;

/// An event of either dimension.
trait AnyEvent {
    fn record(self) -> Option<[u64; 3]>;
}

macro_rules! any_event {
    ($($event:ty),+) => {$(
        impl AnyEvent for $event {
            fn record(self) -> Option<[u64; 3]> {
                let pair = |kind: u32, a: ShapeId, b: ShapeId| [kind.into(), a.to_bits(), b.to_bits()];
                Some(match self {
                    Self::ContactBegin(a, b) => pair(TLX_EVENT_CONTACT_BEGIN, a, b),
                    Self::ContactEnd(a, b) => pair(TLX_EVENT_CONTACT_END, a, b),
                    Self::Hit(hit) => pair(TLX_EVENT_HIT, hit.shapes[0], hit.shapes[1]),
                    Self::SensorBegin(a, b) => pair(TLX_EVENT_SENSOR_BEGIN, a, b),
                    Self::SensorEnd(a, b) => pair(TLX_EVENT_SENSOR_END, a, b),
                    Self::JointBreak(joint, user_data) => [TLX_EVENT_JOINT_BREAK.into(), joint.to_bits(), user_data],
                    Self::Sleep(body) => [TLX_EVENT_SLEEP.into(), body.to_bits(), 0],
                    Self::Wake(body) => [TLX_EVENT_WAKE.into(), body.to_bits(), 0],
                    Self::Crush(character, shape) => [TLX_EVENT_CRUSH.into(), character.to_bits(), shape.to_bits()],
                    _ => return None,
                })
            }
        }
    )+};
}
any_event!(Event, talux::d3::Event);

/// Writes what the last step of `world`, and the changes just before it, brought about, with `capacity` and `*total`.
///
/// A record is 3 `events`: a TLX_EVENT_ value and two handles, which may be stale by now. Pass over a kind that you do
/// not know. The order is the same on every back end and worker count, and the events stay until the next step.
///
/// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_events(
    world: tlx_world,
    events: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read_any!(world, |world| {
        Records::list(events.cast(), capacity, total)?.fill_list(world.events().filter_map(AnyEvent::record))
    })
}

/// Like `tlx_world_events` of `world`, `capacity` and `total`, with the bodies and the user data of what each event is
/// about. They are known even if that has been destroyed, before the step or after it.
///
/// A record is 11 `events`: the three of `tlx_world_events`, and then twice a shape, its body, the shape's user data and
/// the body's. Those are the event's two shapes, in order. For a joint's break they are its bodies A and B, and for a
/// sleep or a wake the first is the body. What does not apply is 0.
///
/// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_events_with_identities(
    world: tlx_world,
    events: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read_any!(world, |world| {
        let records = world.events_with_identities().filter_map(|(event, identities)| identified(event, identities));
        Records::list(events.cast(), capacity, total)?.fill_list(records)
    })
}

fn identified(event: impl AnyEvent, identities: [Identity; 2]) -> Option<[u64; 11]> {
    let (mut record, both) = ([0; 11], identities.map(identity_record));
    record[..3].copy_from_slice(&event.record()?);
    record[3..].copy_from_slice(both.as_flattened());
    Some(record)
}

pub(crate) fn identity_record(it: Identity) -> [u64; 4] {
    [it.shape.to_bits(), it.body.to_bits(), it.shape_user_data, it.body_user_data]
}

fn hits(world: &World) -> impl Iterator<Item = Hit> {
    world.events().filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None })
}

/// Writes the details of each TLX_EVENT_HIT of `world`, in the same order, with `capacity` and `*total`.
///
/// A record is 2 `ids`, the shapes, and 5 `numbers`: the point's x and y, the x and y of the normal from the first
/// shape to the second, and the speed at which they were closing.
///
/// Fails: only as all do. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_hits(
    world: tlx_world,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        Records::new(ids, numbers, capacity, total)?.fill(hits(world).map(|hit| {
            let numbers = [hit.point.x, hit.point.y, hit.normal.x.into(), hit.normal.y.into(), hit.speed.into()];
            (hit.shapes.map(ShapeId::to_bits), numbers)
        }))
    })
}

/// Writes the impulses of each TLX_EVENT_HIT of `world`, in the same order, with `capacity` and `*total`.
///
/// A record is 2 `ids`, the shapes, and 2 `numbers`: the step's whole impulse on the second shape along the normal, and
/// along the normal turned a quarter turn counter-clockwise.
///
/// Fails: only as all do. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_hit_impulses(
    world: tlx_world,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let record =
            |hit: Hit| (hit.shapes.map(ShapeId::to_bits), [hit.normal_impulse, hit.friction_impulse].map(f64::from));
        Records::new(ids, numbers, capacity, total)?.fill(hits(world).map(record))
    })
}

/// Every contact, awake or asleep.
pub const TLX_CONTACTS_OF_WORLD: u32 = 0;
/// The contacts of the body `owner`, which may be either A or B.
pub const TLX_CONTACTS_OF_BODY: u32 = 1;
/// The contacts of the shape `owner`, which may be either A or B.
pub const TLX_CONTACTS_OF_SHAPE: u32 = 2;

/// The contacts in either kind of world that a TLX_CONTACTS_ value names. It returns from the function on a refusal.
macro_rules! contacts {
    ($world:ident, $which:ident, $owner:ident) => {{
        let (all, of_body, of_shape) = match $which {
            TLX_CONTACTS_OF_WORLD => (Some($world.contacts()), None, None),
            TLX_CONTACTS_OF_BODY => (None, Some($world.body(BodyId::from_bits($owner))?.contacts()), None),
            TLX_CONTACTS_OF_SHAPE => (None, None, Some($world.shape(ShapeId::from_bits($owner))?.contacts())),
            _ => return Err(Failure::Unknown("list of contacts", $which.into())),
        };
        all.into_iter().flatten().chain(of_body.into_iter().flatten()).chain(of_shape.into_iter().flatten())
    }};
}
pub(crate) use contacts;

fn contact_record(contact: Contact<'_>) -> ([u64; 5], [f64; 12]) {
    let (shapes, bodies) = (contact.shapes().map(ShapeId::to_bits), contact.bodies().map(BodyId::to_bits));
    let (normal, force, points) = (contact.normal(), contact.force(), contact.points());
    let ids = [shapes[0], shapes[1], bodies[0], bodies[1], points.len() as u64];
    let mut numbers = [[normal.x, normal.y, force.x, force.y].map(f64::from), [0.0; 4], [0.0; 4]];
    for (point, numbers) in points.zip(&mut numbers[1..]) {
        *numbers = [point.position.x, point.position.y, point.separation.into(), point.normal_force.into()];
    }
    (ids, bytemuck::cast(numbers))
}

/// Writes the contacts in `world` that `which`, a TLX_CONTACTS_ value, and `owner` name, in no fixed order, with
/// `capacity` and `*total`.
///
/// A record is 5 `ids`: shapes A and B, their bodies, and the number of points, 1 or 2. Its 12 `numbers` are the x and
/// y of the normal from A to B and of the force on B, and then for each point its x, y, separation and normal force.
///
/// Fails: STALE, UNKNOWN. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_contacts(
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

/// Writes the impulses of the contacts in `world` that `which` and `owner` name, in the order of `tlx_contacts`, with
/// `capacity` and `*total`.
///
/// A record is 2 `ids`, shapes A and B, and 2 `numbers`: the whole impulse on B in the last step that had it awake,
/// along the normal and along the normal turned a quarter turn counter-clockwise.
///
/// Fails: STALE, UNKNOWN. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_contact_impulses(
    world: tlx_world,
    which: u32,
    owner: u64,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    let record = |contact: Contact<'_>| {
        (contact.shapes().map(ShapeId::to_bits), [contact.normal_impulse(), contact.friction_impulse()].map(f64::from))
    };
    read(world, |world| Records::new(ids, numbers, capacity, total)?.fill(contacts!(world, which, owner).map(record)))
}
