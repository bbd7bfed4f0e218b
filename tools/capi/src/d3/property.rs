//! Sends each key of a 3D world to its noun.

use talux::d3::World;

use super::joint_key::TLX3_ALONG_X;
use super::{body, character, joint_edit, shape, world};
use crate::property::Properties;
use crate::status::{Failure, Outcome};
use crate::value::{Given, Value};

impl Properties for World {
    fn get(&self, handle: u64, key: u32) -> Outcome<Value> {
        match key / 100 {
            2 | 12 => world::get(self, key),
            3 | 13 => body::get(self, handle, key),
            4 | 14 => shape::get(self, handle, key),
            5 | 15 => joint_edit::get(self, handle, key),
            9 | 19 => character::get(self, handle, key),
            _ if key >= TLX3_ALONG_X => joint_edit::get(self, handle, key),
            _ => Err(Failure::key(key)),
        }
    }

    fn set(&mut self, handle: u64, given: Given) -> Outcome {
        match given.key / 100 {
            2 | 12 => world::set(self, given),
            3 | 13 => body::set(self, handle, given),
            4 | 14 => shape::set(self, handle, given),
            5 | 15 => joint_edit::set(self, handle, given),
            9 | 19 => character::set(self, handle, given),
            _ if given.key >= TLX3_ALONG_X => joint_edit::set(self, handle, given),
            _ => Err(given.unknown()),
        }
    }
}
