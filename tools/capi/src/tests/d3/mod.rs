//! A 3D world, through the `tlx3_` calls and the `tlx_` calls that it shares.

mod joints;
mod keys;
mod misuse;
mod play;
mod queries;
mod shapes;

use super::*;
use crate::d3::{body::*, bulk::*, cast::*, geometry::*, joint::*, joint_key::*, mesh::*, shape::*, world::*};
use crate::{joint_key::*, settings::*};

/// A geometry.
macro_rules! form {
    ($($item:expr),+ $(,)?) => { [$(f64::from($item) as f32),+] };
}
use form;

static CUBE: [f32; 4] = [TLX3_BOX as f32, 0.5, 0.5, 0.5];
const NONE: u64 = TLX3_NONE as u64;

/// What TLX3_SHARED expands to.
fn shared(handle: u64) -> [f32; 5] {
    form![TLX3_HANDLE, handle as u16, (handle >> 16) as u16, (handle >> 32) as u16, (handle >> 48) as u16]
}

/// What TLX3_AT expands to.
fn at(x: f64, y: f64, z: f64) -> [f64; 7] {
    [x, y, z, 0.0, 0.0, 0.0, 1.0]
}

/// All the records that `call` has, asked for as a C program would.
#[track_caller]
fn records<const IDS: usize, const NUMBERS: usize>(
    call: impl Fn(*mut u64, *mut f64, u32, *mut u32) -> tlx_status,
) -> Vec<([u64; IDS], [f64; NUMBERS])> {
    let total = result(|total| call(null_mut(), null_mut(), 0, total));
    let (mut ids, mut numbers) = (vec![[0; IDS]; total as usize], vec![[0.0; NUMBERS]; total as usize]);
    assert_eq!(result(|again| call(ids.as_mut_ptr().cast(), numbers.as_mut_ptr().cast(), total, again)), total);
    ids.into_iter().zip(numbers).collect()
}

#[track_caller]
fn assert_all_near(values: &[f64], expected: &[f64], tolerance: f64) {
    let near = values.iter().zip(expected).all(|(value, expected)| (value - expected).abs() <= tolerance);
    assert!(near && values.len() == expected.len(), "{values:?} is not within {tolerance} of {expected:?}");
}

impl Sim {
    pub fn new3(options: &[f64]) -> Self {
        Self(result(|world| unsafe {
            tlx3_world_create(TLX_ABI_VERSION, options.as_ptr(), options.len() as u32, world)
        }))
    }

    pub fn ground(&self) -> u64 {
        unsafe { tlx_world_ground(self.0) }
    }

    /// Adds a floor whose top is at zero.
    pub fn floor(&self) -> u64 {
        self.shape3(self.ground(), &form![TLX3_BOX, 100, 1, 100, TLX3_TRANSLATED, 0, -1, 0], &[])
    }

    fn body3(&self, options: &[f64]) -> u64 {
        result(|body| unsafe { tlx3_body_create(self.0, options.as_ptr(), options.len() as u32, body) })
    }

    #[track_caller]
    pub fn shape3(&self, body: u64, geometry: &[f32], options: &[f64]) -> u64 {
        let (form, length) = (geometry.as_ptr(), geometry.len() as u32);
        result(|shape| unsafe {
            tlx3_shape_create(self.0, body, form, length, options.as_ptr(), options.len() as u32, shape)
        })
    }

    /// Adds a cube of one metre and one kilogram.
    pub fn cube(&self, x: f64, y: f64, z: f64) -> u64 {
        let body = self.body3(&list![TLX_BODY_X => x, TLX_BODY_Y => y, TLX3_BODY_Z => z]);
        self.shape3(body, &CUBE, &[]);
        body
    }

    #[track_caller]
    pub fn joint3(&self, kind: u32, [a, b]: [u64; 2], options: &[f64]) -> u64 {
        result(|joint| unsafe { tlx3_joint_create(self.0, kind, a, b, options.as_ptr(), options.len() as u32, joint) })
    }

    fn position(&self, body: u64) -> [f64; 3] {
        [TLX_BODY_X, TLX_BODY_Y, TLX3_BODY_Z].map(|key| self.get(body, key))
    }

    /// The hit of a ray that comes straight down from 10 m, and is 20 m long.
    pub fn drop_ray(&self, x: f64, z: f64, options: &[f64]) -> ([u64; 4], [f64; 8]) {
        let (mut ids, mut numbers, length) = ([7; 4], [7.0; 8], options.len() as u32);
        ok!(tlx3_cast_ray(
            self.0,
            x,
            10.0,
            z,
            0.0,
            -20.0,
            0.0,
            options.as_ptr(),
            length,
            ids.as_mut_ptr(),
            numbers.as_mut_ptr()
        ));
        (ids, numbers)
    }

    pub fn events(&self) -> Vec<[u64; 3]> {
        let events = records::<3, 0>(|ids, _, capacity, total| unsafe {
            crate::event::tlx_world_events(self.0, ids, capacity, total)
        });
        events.into_iter().map(|(ids, _)| ids).collect()
    }
}
