//! Picks out, on all workers, the few of many contacts that one worker then has to take in order.

use talux_scheduler::{Stage, Team};

use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::parts::for_each_part;

/// The contacts that are judged together, one to a bit, which are also the fewest that are worth a worker's while.
const CHUNK: usize = u32::BITS as usize;

pub(crate) struct Shortlist {
    /// A bit for each contact of the last list that passed.
    passed: Buffer<u32>,
}

impl Shortlist {
    pub fn new(memory: &Memory) -> Self {
        Self { passed: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, contacts: usize) -> Result<()> {
        self.passed.extend_to(contacts.div_ceil(CHUNK), 0)
    }

    /// Notes which of some `contacts`, for which there is room, pass a `test`.
    pub fn make(&mut self, team: &mut Team<'_>, contacts: &[u32], test: impl Fn(u32) -> bool + Sync) {
        let stage = Stage { blocks: contacts.len().div_ceil(CHUNK), grain: 1 };
        for_each_part(team, stage, (&mut self.passed, 1), |part, passed| {
            for (bits, chunk) in passed.iter_mut().zip(contacts[part.start * CHUNK..].chunks(CHUNK)) {
                *bits = chunk.iter().rev().fold(0, |bits, &slot| bits << 1 | u32::from(test(slot)));
            }
        });
    }

    /// Those of the same `contacts` that passed, in their order.
    pub fn among<'a>(&'a self, contacts: &'a [u32]) -> impl Iterator<Item = u32> + Clone + use<'a> {
        contacts.chunks(CHUNK).zip(self.passed.iter()).flat_map(|(chunk, &bits)| set_bits(bits).map(|bit| chunk[bit]))
    }
}
