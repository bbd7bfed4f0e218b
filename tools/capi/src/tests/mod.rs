//! The ABI as a C program sees it: only through the exported functions.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call that keeps the header's contract")]

mod bulk;
mod copies;
mod d3;
mod drives;
mod header;
mod hooks;
mod identities;
mod misuse;
mod nouns;
mod play;
mod results;
mod saving;

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use crate::{body::*, geometry::*, property::*, shape::*, snapshot::*, status::*, version::*, world::*};

const DT: f32 = 1.0 / 60.0;
static UNIT_BOX: [f32; 3] = [TLX_BOX as f32, 0.5, 0.5];

/// Makes a call that must succeed.
macro_rules! ok {
    ($call:expr) => {
        assert_eq!(unsafe { $call }, $crate::status::TLX_OK, "{}", stringify!($call))
    };
}

/// A list of options.
macro_rules! list {
    ($($key:expr => $value:expr),* $(,)?) => { [$(f64::from($key), f64::from($value)),*] };
}
use {list, ok};

/// What TLX_BITS expands to.
fn bits(key: u32, bits: u64) -> [f64; 4] {
    list![key => bits as u32, key + TLX_HIGH_HALF => (bits >> 32) as u32]
}

/// The value that `call` writes.
#[track_caller]
fn result<T: Default>(call: impl FnOnce(*mut T) -> tlx_status) -> T {
    let mut value = T::default();
    assert_eq!(call(&mut value), TLX_OK);
    value
}

/// All the bytes that `call` has, asked for as a C program would.
#[track_caller]
fn all_bytes(call: impl Fn(*mut u8, u64, *mut u64) -> tlx_status) -> Vec<u8> {
    let total = result(|total| call(null_mut(), 0, total));
    let mut bytes = vec![0; total as usize];
    assert_eq!(result(|again| call(bytes.as_mut_ptr(), total, again)), total);
    bytes
}

/// A world that is destroyed at the end of its test.
struct Sim(tlx_world);

impl Sim {
    fn new(options: &[f64]) -> Self {
        Self(result(|world| unsafe {
            tlx_world_create(TLX_ABI_VERSION, options.as_ptr(), options.len() as u32, world)
        }))
    }

    /// Adds a floor whose top is at zero, and a tower of unit boxes on it.
    fn tower(&self, boxes: usize) -> Vec<u64> {
        self.shape(unsafe { tlx_world_ground(self.0) }, &[TLX_BOX as f32, 100.0, 1.0, 0.0, -1.0], &[]);
        (0..boxes).map(|level| self.unit_box(0.0, level as f64 + 0.5)).collect()
    }

    fn body(&self, options: &[f64]) -> u64 {
        result(|body| unsafe { tlx_body_create(self.0, options.as_ptr(), options.len() as u32, body) })
    }

    fn shape(&self, body: u64, geometry: &[f32], options: &[f64]) -> u64 {
        let (form, length) = (geometry.as_ptr(), geometry.len() as u32);
        result(|shape| unsafe {
            tlx_shape_create(self.0, body, form, length, options.as_ptr(), options.len() as u32, shape)
        })
    }

    fn unit_box(&self, x: f64, y: f64) -> u64 {
        let body = self.body(&list![TLX_BODY_X => x, TLX_BODY_Y => y]);
        self.shape(body, &UNIT_BOX, &[]);
        body
    }

    /// A world of each dimension with a floor, and on it a body of one kilogram.
    fn both() -> [(Self, u64); 2] {
        let (flat, solid) = (Self::new(&[]), Self::new3(&[]));
        solid.floor();
        let bodies = [flat.tower(1)[0], solid.cube(0.0, 0.5, 0.0)];
        [(flat, bodies[0]), (solid, bodies[1])]
    }

    fn run(&self, steps: usize) {
        (0..steps).for_each(|_| ok!(tlx_world_step(self.0, DT, 4)));
    }

    #[track_caller]
    fn get(&self, handle: u64, key: u32) -> f64 {
        result(|value| unsafe { tlx_get(self.0, handle, key, value) })
    }

    #[track_caller]
    fn get_bits(&self, handle: u64, key: u32) -> u64 {
        result(|value| unsafe { tlx_get_bits(self.0, handle, key, value) })
    }

    fn list(&self, list: u32, owner: u64) -> Vec<u64> {
        let total = result(|total| unsafe { tlx_list(self.0, list, owner, null_mut(), 0, total) });
        let mut handles = vec![0; total as usize];
        result(|again| unsafe { tlx_list(self.0, list, owner, handles.as_mut_ptr(), total, again) });
        handles
    }

    fn hash(&self) -> u64 {
        result(|hash| unsafe { tlx_world_hash(self.0, hash) })
    }

    fn misuse(&self) -> u64 {
        unsafe { tlx_world_misuse(self.0) }
    }

    fn snapshot(&self) -> Vec<u8> {
        all_bytes(|bytes, capacity, total| unsafe { tlx_snapshot_save(self.0, null(), 0, bytes, capacity, total) })
    }

    fn last_error(&self) -> String {
        let text =
            all_bytes(|text, capacity, total| unsafe { tlx_world_last_error(self.0, text.cast(), capacity, total) });
        CStr::from_bytes_with_nul(&text).unwrap().to_str().unwrap().to_owned()
    }
}

impl Drop for Sim {
    fn drop(&mut self) {
        ok!(tlx_world_destroy(self.0));
    }
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
