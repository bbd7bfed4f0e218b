//! Takes the particles through a step.
//!
//! Those that are awake are copied out of the store, and then go through rounds: sort by cell, list neighbours and obstacles, and take
//! a few substeps. The store sees nothing of it until the bodies have moved too, so a step that fails moves neither.
//!
//! A particle's sums run over its neighbours in the order of the sort, and a body's over the blocks in the same order.
//! That order follows from the state alone, so workers and back ends cannot change a bit.

#![allow(unsafe_code, reason = "workers write the blocks that are theirs")]

mod carriers;
mod columns;
mod obstacles;
mod order;
mod sets;
mod settle;
mod stand_in;
mod transfer;
mod tuning;
mod wake;

use talux_kernels::d2::particle::{Grid, Record};
use talux_kernels::{BLOCK, Floats, Ids, View, ViewMut};
use talux_scheduler::Stage;

use super::{Context, Phase};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d2::def::{Capacities, require_room};
use crate::d2::store::Store;
use crate::d2::store::particles::Particles;
use carriers::Carriers;
use columns::Columns;
use obstacles::{Obstacles, Scout};
use order::{OVERHANG, Order};
use settle::Settler;
use transfer::kinds;
use tuning::Tuning;

/// The fewest blocks that are worth a claim.
const GRAIN: usize = 4;

pub(super) struct Fluid {
    /// The rows that take part in this step.
    awake: Buffer<u32>,
    records: Buffer<Record>,
    order: Order,
    columns: Columns,
    /// Each particle's x and y, in order, for the search.
    seen: [Buffer<Floats>; 2],
    /// Each row's place in the order, if there is jelly.
    ranks: Buffer<u32>,
    obstacles: Obstacles,
    carriers: Carriers,
    settler: Settler,
    /// Whether particles may fall asleep at the end of this step.
    drowsy: bool,
    /// Whether any may have to be destroyed then.
    expiring: bool,
    /// The [`kinds`] of particle that this step has.
    kinds: u8,
}

impl Fluid {
    pub fn new(memory: &Memory) -> Self {
        Self {
            awake: Buffer::new(memory),
            records: Buffer::new(memory),
            order: Order::new(memory),
            columns: Columns::new(memory),
            seen: [Buffer::new(memory), Buffer::new(memory)],
            ranks: Buffer::new(memory),
            obstacles: Obstacles::new(memory),
            carriers: Carriers::new(memory),
            settler: Settler::new(memory),
            drowsy: false,
            expiring: false,
            kinds: 0,
        }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        if capacities.particles == 0 {
            return Ok(());
        }
        let len = capacities.particles as usize;
        self.make_room(len, capacities.body_slots())?;
        self.make_room_for_kinds(len, [true; 3], len)?;
        self.obstacles.found.reserve(capacities.obstacles())?;
        self.obstacles.all.reserve(capacities.obstacles())?;
        self.obstacles.dynamic.reserve(capacities.obstacles())?;
        self.obstacles.coupled.reserve(capacities.obstacles())?;
        self.carriers.take_memory(capacities.body_slots())
    }

    /// Makes room for `len` particles that are awake, among so many slots for bodies.
    fn make_room(&mut self, len: usize, bodies: usize) -> Result<()> {
        let blocks = len.div_ceil(BLOCK);
        self.awake.reserve(len)?;
        self.settler.reserve(len, bodies)?;
        self.records.extend_to(blocks * BLOCK, Record::default())?;
        self.order.resize(len)?;
        self.seen.iter_mut().try_for_each(|seen| seen.extend_to(blocks + OVERHANG / BLOCK, Floats::default()))?;
        self.obstacles.found.reserve(2 * blocks)
    }

    /// Adds the room that they need if any is unusual, sheared or jelly. `all` counts the sleeping particles too.
    fn make_room_for_kinds(&mut self, len: usize, kinds @ [.., jelly]: [bool; 3], all: usize) -> Result<()> {
        self.columns.reserve(len.div_ceil(BLOCK), kinds)?;
        self.ranks.extend_to(if jelly { all } else { 0 }, 0)
    }

    /// Works out where the particles go and how they push bodies, and wakes those bodies.
    pub fn flow(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        self.awake.clear();
        if (store.particles.len() == 0 && store.particles.pools.is_empty()) || step.frozen {
            return Ok(());
        }
        step.enter(Phase::Particles);
        self.carriers.clear(store)?;
        wake::near_bodies(store, &self.carriers, step.dt);
        wake::release(store)?;
        if store.particles.pooled == store.particles.len() {
            return Ok(());
        }
        let mut tuning = self.begin(store, step)?;
        if wake::near_particles(store, &self.order, &self.records[..self.awake.len()], step.dt) {
            wake::release(store)?;
            tuning = self.begin(store, step)?;
        }
        self.carriers.begin(store, step.dt, tuning.params.h)?;
        for (round, substeps) in tuning.rounds().enumerate() {
            let duration = substeps as f32 * tuning.params.h;
            if round > 0 {
                self.order.sort();
            }
            self.load(step, &tuning);
            self.search(store, step, &tuning, duration)?;
            self.take_substeps(store, step, &tuning, substeps);
            self.carriers.elapsed += duration;
            self.unload(step, &tuning);
        }
        self.carriers.wake(store)
    }

    /// Hands the solver the particles' pushes.
    pub fn push_bodies(&mut self, store: &mut Store, step: &Context<'_, '_>) {
        if !self.awake.is_empty() {
            self.carriers.push(store, step.dt);
        }
    }

    /// Moves the particles in the store, once the bodies have moved.
    pub fn finish(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        if self.awake.is_empty() {
            return;
        }
        step.enter(Phase::Particles);
        self.carriers.finish(store, step.dt);
        let written = transfer::write(store, &self.records[..self.awake.len()], step.dt, step.team);
        self.drowsy = written.rested
            && store.settings.sleep
            && (store.clock.steps - store.clock.cleared_at).is_multiple_of(settle::CHECK_INTERVAL);
        self.expiring = written.strayed || self.kinds & kinds::MORTAL != 0;
    }

    /// Puts calm particles to sleep with the bodies in them, keeps awake the bodies that others push, and destroys the
    /// particles whose time is up.
    pub fn settle(&mut self, store: &mut Store, dt: f32) {
        if self.awake.is_empty() {
            return;
        }
        if self.drowsy {
            self.put_to_sleep(store);
        }
        self.carriers.keep_awake(store);
        if self.expiring {
            transfer::expire(store, dt);
        }
    }

    fn put_to_sleep(&mut self, store: &mut Store) {
        let records = &self.records[..self.awake.len()];
        self.order.sort();
        if !self.settler.find_patches(store, &self.order, records, &self.ranks) {
            return;
        }
        self.settler.tie_surroundings(store, &self.order, records);
        self.settler.tie_islands(store);
        for block in self.obstacles.coupled.iter().map(|&block| block as usize) {
            let [first, end] = self.columns.reach[block].obstacles;
            for obstacle in &self.obstacles.all[first as usize..end as usize] {
                self.settler.tie_leaning(self.carriers.body(obstacle.carrier), block, &obstacle.ties[0][..]);
            }
        }
        self.settler.put_to_sleep(store, records);
    }

    /// Makes sorted records of the particles that are awake.
    fn begin(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<Tuning> {
        let all = &mut store.particles;
        let len = all.len() - all.pooled;
        all.pools.reserve(all.pools.len() + len)?;
        self.make_room(len, store.bodies.info.len())?;
        self.awake.clear();
        (0..)
            .zip(all.reposes.iter())
            .filter(|(_, repose)| repose.pool == NONE)
            .for_each(|(row, _)| self.awake.push(row));

        let mut tuning = Tuning::new(store, step.dt);
        let params = &mut tuning.params;
        let marker = self.order.marker(params.spacing);
        self.kinds = transfer::read(&store.particles, &self.awake, &mut self.records, &marker, params, step.team);
        params.sheared = self.kinds & kinds::SHEARED != 0;
        params.general = self.kinds & kinds::UNUSUAL != 0 || params.sheared;

        let jelly = self.kinds & kinds::JELLY != 0;
        self.make_room_for_kinds(len, [params.general, params.sheared, jelly], store.particles.len())?;
        self.order.sort();
        Ok(tuning)
    }

    fn stage(&self) -> Stage {
        Stage { blocks: self.order.records.len().div_ceil(BLOCK), grain: GRAIN }
    }

    /// Fills the blocks from the records, in order.
    fn load(&mut self, step: &mut Context<'_, '_>, tuning: &Tuning) {
        let (stage, isa, jelly) = (self.stage(), step.isa, self.kinds & kinds::JELLY != 0);
        let (records, order) = (&self.records[..], &self.order.records[..]);
        // SAFETY: each worker fills blocks of its own, the order names only records, and there is a rank for each row.
        let (all, sources, seen, ranks) = unsafe {
            let seen = self.seen.each_mut().map(|seen| ViewMut::new(seen));
            (self.columns.alone(), View::new(records), seen, ViewMut::new(&mut self.ranks))
        };
        step.team.for_each(stage, |blocks, _| {
            isa.load_particles(&all, &tuning.params, sources, order, seen, blocks.clone());
            if jelly {
                for rank in blocks.start * BLOCK..order.len().min(blocks.end * BLOCK) {
                    // SAFETY: each row has one record, and each record one rank.
                    *unsafe { ranks.get_mut(records[order[rank] as usize].row) } = rank as u32;
                }
            }
        });
    }

    /// Lists each block's neighbours, springs and obstacles for the next `duration`.
    fn search(&mut self, store: &Store, step: &mut Context<'_, '_>, tuning: &Tuning, duration: f32) -> Result<()> {
        let (stage, isa, jelly) = (self.stage(), step.isa, self.kinds & kinds::JELLY != 0);
        // SAFETY: each worker makes the lists of blocks of its own.
        let (params, gain, all) = (&tuning.params, tuning.gain, unsafe { self.columns.alone() });
        let seen = self.seen.each_ref().map(|seen| bytemuck::cast_slice(seen));
        let grid = Grid { len: self.order.records.len(), cells: &self.order.cells, seen };
        let region = self.order.bounds(params.spacing).inflated(gain * duration);
        let longest_sweep = self.carriers.longest_sweep(store, region, duration);
        let scout = Scout { store, carriers: &self.carriers, duration, gain, longest_sweep };
        loop {
            let open = self.obstacles.found.open();
            step.team.for_each(stage, |blocks, _| {
                isa.find_neighbors(&all, params, &grid, blocks.clone());
                let mut out = open.writer();
                for index in blocks {
                    // SAFETY: the block is this worker's, and the kernel has finished with it.
                    let (block, reach) =
                        (all.blocks.read().get(index as u32), unsafe { all.reach.get_mut(index as u32) });
                    reach.pace = scout.visit(index, block, reach.len as usize, &mut out);
                    (reach.obstacles, reach.coupled) = ([0; 2], false);
                    reach.linked = jelly && {
                        // SAFETY: as above, and jelly has links for every block.
                        let lists = unsafe { all.links.get_mut(index as u32) };
                        list_links(&store.particles, &self.ranks, &block.rows[..reach.len as usize], index, lists)
                    };
                }
            });
            drop(open);
            require_room(
                &store.capacities,
                self.obstacles.found.offered(),
                Capacities::obstacles,
                "shapes near particles",
            )?;
            if !self.obstacles.found.overflowed() {
                return self.obstacles.list(store, &mut self.carriers, &mut self.columns.reach);
            }
            self.obstacles.found.reserve(self.obstacles.found.offered())?;
        }
    }

    fn take_substeps(&mut self, store: &Store, step: &mut Context<'_, '_>, tuning: &Tuning, substeps: u32) {
        let (pass, isa, params, mover) = (self.stage(), step.isa, &tuning.params, self.carriers.mover());
        // SAFETY: `search` has just made the lists, and each stage gives a block to one worker.
        let all = unsafe { self.columns.among(&mut self.obstacles.all, mover.carriers, &store.shapes.hulls.outlines) };
        let (dynamic, coupled) = (&self.obstacles.dynamic[..], &self.obstacles.coupled[..]);
        let serial = |needed: bool| Stage { blocks: needed.into(), grain: 1 };
        let follow = Stage { blocks: coupled.len(), grain: 2 * GRAIN };
        let stages = [pass, pass, serial(!coupled.is_empty()), follow, serial(!mover.is_idle())];
        step.team.run_stages(&stages, substeps as usize, |_, stage, blocks, _| match stage {
            0 => isa.press(&all, params, blocks),
            1 => isa.propel(&all, params, blocks),
            // SAFETY: the stage has one block.
            2 => unsafe { mover.kick(dynamic.iter().map(|&index| all.obstacles.read().get(index))) },
            3 => isa.follow(&all, params, &coupled[blocks]),
            // SAFETY: the stage has one block.
            _ => unsafe { mover.advance() },
        });
    }

    /// Writes the blocks to the records, and marks their cells.
    fn unload(&mut self, step: &mut Context<'_, '_>, tuning: &Tuning) {
        let (stage, isa, len) = (self.stage(), step.isa, self.order.records.len());
        // SAFETY: each worker takes blocks of its own, and writes the records at the same places.
        let (all, records) = unsafe { (self.columns.alone(), ViewMut::new(&mut self.records)) };
        let marker = self.order.marker(tuning.params.spacing);
        step.team.for_each(stage, |blocks, _| {
            let indices = blocks.start * BLOCK..len.min(blocks.end * BLOCK);
            isa.unload_particles(&all, records, blocks);
            // SAFETY: these are the places of this worker's blocks.
            unsafe { marker.mark(indices.clone(), records.read().slice(indices)) };
        });
    }
}

/// Lists the other ends of a block's springs, and returns whether it has any.
fn list_links(particles: &Particles, ranks: &[u32], rows: &[u32], index: usize, lists: &mut [Ids]) -> bool {
    let mut any = false;
    lists.fill(Ids::run(index * BLOCK, (index + 1) * BLOCK));
    for (slot, &row) in rows.iter().enumerate() {
        for (list, other) in lists.iter_mut().zip(particles.links[row as usize]).filter(|&(_, other)| other != NONE) {
            list[slot] = ranks[particles.rows[other as usize] as usize];
            any = true;
        }
    }
    any
}
