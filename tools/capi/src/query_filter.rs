//! Which shapes a query finds.

use std::ffi::c_void;
use std::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

use talux::{BodyId, Filter, Identity, Predicate, QueryFilter};

use crate::event::identity_record;
use crate::host::Context;
use crate::status::{Failure, Outcome};
use crate::value::{Given, each_option, filter_field};

/// Bits. Giving this or the group finds only the shapes that one with this category, mask and group would collide with.
pub const TLX_QUERY_CATEGORY: u32 = 700;
/// Bits. Finds only the shapes with a category bit in this mask. Default: all, which finds any category.
pub const TLX_QUERY_MASK: u32 = 701;
/// See TLX_QUERY_CATEGORY.
pub const TLX_QUERY_GROUP: u32 = 702;
/// Flag: finds sensors. Default: 0.
pub const TLX_QUERY_SENSORS: u32 = 703;
/// Flag: finds shapes that are not sensors. Default: 1.
pub const TLX_QUERY_SOLIDS: u32 = 704;
/// Flag: finds the shapes of static bodies. Default: 1.
pub const TLX_QUERY_STATIC: u32 = 705;
/// Flag: finds the shapes of kinematic bodies. Default: 1.
pub const TLX_QUERY_KINEMATIC: u32 = 706;
/// Flag: finds the shapes of dynamic bodies. Default: 1.
pub const TLX_QUERY_DYNAMIC: u32 = 707;
/// Flag: a cast finds the shapes that it starts in or on, at fraction 0. Default: 1.
pub const TLX_QUERY_INITIAL_OVERLAPS: u32 = 708;
/// Bits. A body whose shapes are left out. Give the key once for each body, up to 16 times.
pub const TLX_QUERY_EXCLUDE: u32 = 709;
/// Bits. The address of a `tlx_predicate_fn`, which each shape must pass too. TLX_PREDICATE gives this and the next.
/// Default: 0, which is none.
pub const TLX_QUERY_PREDICATE: u32 = 710;
/// Bits. The address that the predicate is given as its context. Default: NULL.
pub const TLX_QUERY_CONTEXT: u32 = 711;

/// Returns other than 0 if a query may find `shape`, which is on `body`. It may be asked about a shape that the query
/// then misses, in any order, and in a batch on any worker. It may call readers, and must not throw or jump out.
pub type tlx_predicate_fn = Option<
    unsafe extern "C" fn(context: *mut c_void, shape: u64, body: u64, shape_user_data: u64, body_user_data: u64) -> u32,
>;

/// The caller's predicate.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    call: unsafe extern "C" fn(*mut c_void, u64, u64, u64, u64) -> u32,
    context: Context,
}

impl Predicate for Test {
    fn accepts(&self, identity: Identity) -> bool {
        let [shape, body, shape_user_data, body_user_data] = identity_record(identity);
        // SAFETY: the caller has given this function with this context, for the query that is running.
        unsafe { (self.call)(self.context.0, shape, body, shape_user_data, body_user_data) != 0 }
    }
}

pub(crate) type GivenFilter = QueryFilter<Option<Test>>;

fn address(given: Given) -> Outcome<usize> {
    given.bits()?.try_into().map_err(|_| Failure::Range("an address has more bits than a pointer"))
}

pub(crate) unsafe fn read_filter(options: *const f64, length: u32) -> Outcome<GivenFilter> {
    let (mut query, mut filter, mut mutual) = (QueryFilter::new(), Filter::default(), false);
    let (mut predicate, mut context) = (0, 0);
    each_option(options, length, |given| {
        match given.key {
            TLX_QUERY_SENSORS => query = query.sensors(given.flag()?),
            TLX_QUERY_SOLIDS => query = query.solids(given.flag()?),
            TLX_QUERY_STATIC => query = query.fixed(given.flag()?),
            TLX_QUERY_KINEMATIC => query = query.kinematic(given.flag()?),
            TLX_QUERY_DYNAMIC => query = query.dynamic(given.flag()?),
            TLX_QUERY_INITIAL_OVERLAPS => query = query.initial_overlaps(given.flag()?),
            TLX_QUERY_EXCLUDE => query = query.exclude(BodyId::from_bits(given.bits()?)),
            TLX_QUERY_PREDICATE => predicate = address(given)?,
            TLX_QUERY_CONTEXT => context = address(given)?,
            key => {
                filter_field(&mut filter, TLX_QUERY_CATEGORY, key).ok_or(given.unknown())?.set(given)?;
                mutual |= key != TLX_QUERY_MASK;
            }
        }
        Ok(())
    })?;
    let call = std::mem::transmute::<*const (), tlx_predicate_fn>(with_exposed_provenance(predicate));
    let query =
        query.maybe_matching(call.map(|call| Test { call, context: Context(with_exposed_provenance_mut(context)) }));
    Ok(if mutual { query.colliding_with(filter) } else { query.mask(filter.mask) })
}
