//! Sets back the bodies whose moves have taken the middle of a shape, an end of a slender one or the edge of a flat one
//! into something.
//!
//! Contacts foresee the straight moves that bodies start a step with. This catches what they cannot: a body that is knocked on
//! a new course within the step, or swings into something. It keeps its velocity, and meets the obstacle in the next step.
//! Static shapes and kinematic meshes stop every body, and other shapes stop only bullets.

use talux_kernels::BLOCK;
use talux_kernels::boxes::Boxes;
use talux_scheduler::Stage;

use super::flight::{Flight, graze_of};
use super::setbacks::{move_by, set_linkages_back, shorten_step};
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::broad::Place;
use crate::broad::cast::Among;
use crate::d3::collide::orbit;
use crate::d3::geometry::Aabb;
use crate::d3::math::{Pose, Vec3};
use crate::d3::store::shapes::MOVING_MESH;
use crate::d3::store::{Space, Store, space};
use crate::schedule::shared::SharedList;
use crate::step::Context;

/// The most times in a step that a linkage is set back whole. A body of it that is still stopped is then set back alone.
const MOST_SETBACKS: usize = 3;
/// The most times that a body is set back alone. Each can take it into another wall, and a corner has three.
const MOST_SHIFTS: usize = 4;
/// A body that is still stopped after that has no room for all of its turn. It keeps each of these shares of what is left of
/// its step, until it is clear.
const SHARES: [f32; 5] = [0.5, 0.5, 0.5, 0.5, 0.0];

/// The setback that a shape needs. It is all in bits, by which cuts are ordered: floats that are not negative are in the same
/// order as those, so the longest comes last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    length: u32,
    setback: [u32; 3],
    /// Whether the obstacle is static, so that the body would be clear of it if it stayed where it was.
    is_static: bool,
}

impl Cut {
    fn new(setback: Vec3, is_static: bool) -> Self {
        Self { length: setback.length().to_bits(), setback: bytemuck::cast(setback), is_static }
    }

    fn setback(self) -> Vec3 {
        bytemuck::cast(self.setback)
    }
}

/// The longest cut of the body in a row, from a sorted list.
fn cut_of(cuts: &[(u32, Cut)], row: u32) -> Option<Cut> {
    cuts[..cuts.partition_point(|it| it.0 <= row)].last().filter(|it| it.0 == row).map(|it| it.1)
}

pub(super) struct Continuous {
    /// For each shape that has hit something, its body's row and its cut.
    cuts: SharedList<(u32, Cut)>,
    /// The cuts that were made last, whose bodies' new paths have yet to be checked.
    made: SharedList<(u32, Cut)>,
    /// The blocks of awake shapes that are to be checked again.
    blocks: Buffer<u32>,
}

impl Continuous {
    pub fn new(memory: &Memory) -> Self {
        Self { cuts: SharedList::new(memory), made: SharedList::new(memory), blocks: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, store: &Store) -> Result<()> {
        let most = if store.settings.continuous { store.broad.awake.len() } else { 0 };
        // A shape is listed for its own cut, and for its linkage's.
        self.blocks.reserve(2 * most)?;
        self.cuts.reserve(most).and_then(|()| self.made.reserve(most))
    }

    pub fn sweep(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        if !store.settings.continuous {
            return;
        }
        store.lift_centers();
        find_cuts(&mut self.cuts, store, step, None, None);
        for _ in 0..MOST_SETBACKS {
            let (cuts, blocks) = (self.cuts.items(), &mut self.blocks);
            let setback_of = |row| cut_of(cuts, row).map(Cut::setback);
            blocks.clear();
            set_linkages_back(store, cuts.iter().map(|it| it.0), setback_of, |store, body| list(blocks, store, body));
            if blocks.is_empty() {
                break;
            }
            add_stopped(blocks, store, cuts);
            // A linkage may have been moved into the way of any bullet.
            find_cuts(&mut self.cuts, store, step, (store.bodies.bullets == 0).then_some(&blocks[..]), None);
        }
        for round in 0..MOST_SHIFTS + SHARES.len() {
            if self.cuts.items().is_empty() {
                break;
            }
            for &(row, cut) in self.cuts.items().chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last) {
                if round >= MOST_SHIFTS && cut.is_static {
                    shorten_step(store, row as usize, SHARES[round - MOST_SHIFTS]);
                } else {
                    move_by(store, row as usize, cut.setback());
                }
            }
            std::mem::swap(&mut self.cuts, &mut self.made);
            self.blocks.clear();
            add_stopped(&mut self.blocks, store, self.made.items());
            find_cuts(&mut self.cuts, store, step, Some(&self.blocks), Some(self.made.items()));
        }
    }
}

/// Adds the block of each of a body's awake shapes.
fn list(blocks: &mut Buffer<u32>, store: &Store, body: u32) {
    for shape in store.graph.shapes_of(body) {
        if let Place::Awake(index) = store.shapes.info[shape as usize].place {
            blocks.push(index / BLOCK as u32);
        }
    }
}

/// Adds the blocks of the bodies that have cuts, and leaves each block once.
fn add_stopped(blocks: &mut Buffer<u32>, store: &Store, cuts: &[(u32, Cut)]) {
    cuts.chunk_by(|a, b| a.0 == b.0)
        .for_each(|own| list(blocks, store, store.bodies.rows.order.slots[own[0].0 as usize]));
    blocks.sort_unstable();
    let mut last = None;
    blocks.retain(|&block| last.replace(block) != Some(block));
}

/// Lists the cuts in order, `among` some blocks or all, and of all bodies or `only` of those that have one in another list.
#[allow(unsafe_code, reason = "calls the kernel on the shapes of the broad phase")]
fn find_cuts(
    list: &mut SharedList<(u32, Cut)>,
    store: &Store,
    step: &mut Context<'_, '_>,
    among: Option<&[u32]>,
    only: Option<&[(u32, Cut)]>,
) {
    let (space, isa, cuts) = (space!(store), step.isa, list.open());
    // A body that has been set back may be left so near a surface that even a short move is not safe.
    let leeway = if only.is_some() { 0.0 } else { 1.0 };
    // SAFETY: each proxy names a body that exists, and a hole names the ground.
    let poses = unsafe { space.bodies.rows.box_poses(&space.graph.members) };
    let all = &space.broad.awake.proxies;
    step.team.for_each(Stage { blocks: among.map_or(all.len(), <[_]>::len), grain: 16 }, |blocks, _| {
        let (mut cuts, mut paths) = (cuts.writer(), Boxes::EMPTY);
        for proxies in blocks.map(|index| &all[among.map_or(index, |among| among[index] as usize)]) {
            let row_of = |slot: usize| space.bodies.rows.order.of[proxies.bodies[slot] as usize];
            let mut fast = isa.box_paths(&poses, space.broad.origin(), proxies, leeway, &mut paths);
            if let Some(only) = only {
                fast = set_bits(fast).filter(|&slot| cut_of(only, row_of(slot)).is_some()).map(|slot| 1 << slot).sum();
            }
            if fast == 0 {
                continue;
            }
            let (mut longest, bounds) = ([None; BLOCK], paths.union());
            let test = |node| paths.overlapping(node) & fast;
            space.broad.statics.descend(&bounds, test, |other, slots| {
                for slot in set_bits(slots) {
                    longest[slot] = longest[slot].max(cut_by_static(space, [proxies.shapes[slot], other], leeway));
                }
            });
            for slot in set_bits(fast) {
                let (shape, mut cut) = (proxies.shapes[slot], longest[slot]);
                if space.bodies.bullets > 0 && space.bodies.info[proxies.bodies[slot] as usize].traits.bullet {
                    cut = cut.max(cut_by_movers(space, shape));
                }
                if space.shapes.moving_meshes > 0 {
                    cut = cut.max(cut_by_moving_meshes(space, shape));
                }
                if let Some(cut) = cut {
                    cuts.push((row_of(slot), cut));
                }
            }
        }
    });
    drop(cuts);
    list.items_mut().sort_unstable();
}

/// The longest cut by a static shape, of the paths that are longer than `leeway` times the safe travel.
fn cut_by_static(space: &Space<'_>, [shape, other]: [u32; 2], leeway: f32) -> Option<Cut> {
    if !space.may_collide([shape, other]) {
        return None;
    }
    let (flight, obstacle, frame) = (Flight::of(space, shape), space.shapes.geometry(other), space.frame_of(other));
    let paths = flight.paths().filter(|path| path.by.length() > leeway * flight.safe_travel);
    let geometry = space.shapes.geometry(shape);
    let graze =
        (!space.shapes.is_mesh(other)).then(|| graze_of(geometry, obstacle, space.settings.contact_margin())).flatten();
    let of_edge = graze.and_then(|graze| flight.edge_setback((geometry, graze), obstacle, frame));
    let setbacks = paths.filter_map(|path| flight.setback(path, obstacle, [frame; 2])).chain(of_edge);
    setbacks.map(|setback| Cut::new(setback, true)).max()
}

/// The longest cut by the convex shapes of other moving bodies that started the step in the way of a shape's middle.
fn cut_by_movers(space: &Space<'_>, shape: u32) -> Option<Cut> {
    let (flight, rows, mut longest) = (Flight::of(space, shape), &space.bodies.rows, None);
    let path = flight.path();
    let bounds = space.lifted(shape, Aabb::new(path.from, path.from).swept(path.by));
    space.broad.within(Among { fixed: false, moving: true }, bounds, |other| {
        let (obstacle, start) = (space.shapes.geometry(other), space.frame_of(other));
        // The broad phase only proposes, so what counts is a test that it is sure to have passed.
        if !space.shapes.is_mesh(other)
            && obstacle.entry(start.to_local(path.from), start.rotation.inverse() * path.by).is_some()
            && space.may_collide([shape, other])
        {
            let moved = Vec3::from(rows.displacements[rows.row(space.shapes.body(other))].linear);
            let end = Pose { position: start.position + moved, ..start };
            longest = longest.max(flight.setback(path, obstacle, [start, end]).map(|setback| Cut::new(setback, false)));
        }
    });
    longest
}

/// The longest cut by a kinematic mesh. The shape is followed in the mesh's frame, which moves and turns.
fn cut_by_moving_meshes(space: &Space<'_>, shape: u32) -> Option<Cut> {
    let (flight, rows, mut longest) = (Flight::of(space, shape), &space.bodies.rows, None);
    for path in flight.paths() {
        let bounds = Aabb::new(path.from, path.from).swept(path.by);
        space.broad.within(Among { fixed: false, moving: true }, space.lifted(shape, bounds), |mesh| {
            if !space.shapes.has(mesh, MOVING_MESH) || !space.may_collide([shape, mesh]) {
                return;
            }
            let (body, geometry) = (space.shapes.body(mesh), space.shapes.geometry(mesh));
            let (center, moved) =
                (space.bodies.center_pose(body), Vec3::from(rows.displacements[rows.row(body)].linear));
            // The broad phase only proposes, so what counts is a test that it is sure to have passed.
            let own = orbit(space, mesh).map_or_else(
                || geometry.bounds(space.bodies.pose(body)),
                |radius| Aabb::around(center.position, radius),
            );
            if !own.swept(moved).overlaps(bounds) {
                return;
            }
            let end = geometry.frame(space.bodies.end_pose(body));
            let setback = flight.setback(path, geometry, [space.frame_of(mesh), end]);
            longest = longest.max(setback.map(|setback| Cut::new(setback, false)));
        });
    }
    longest
}
