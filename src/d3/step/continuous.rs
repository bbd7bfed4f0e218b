//! Cuts short the moves that have taken the middle of a shape into something.
//!
//! Contacts foresee the moves that bodies start a step with. This catches what they cannot: a body that is knocked on a new
//! course within the step, or spins too fast for a contact to hold it. It keeps its velocity, and meets the obstacle in the
//! next step. Static shapes and kinematic meshes stop every body, and other shapes stop only bullets.

use talux_kernels::BLOCK;
use talux_kernels::boxes::Boxes;
use talux_scheduler::Stage;

use super::setbacks::set_linkages_back;
use crate::base::bits::set_bits;
use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::base::float::min;
use crate::broad::cast::Among;
use crate::d3::collide::orbit;
use crate::d3::geometry::Aabb;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::store::shapes::MOVING_MESH;
use crate::d3::store::{Space, Store, space};
use crate::schedule::shared::SharedList;
use crate::step::Context;

/// The most times in a step that a linkage is set back whole. A body of it that is still stopped is then cut short alone.
const MOST_SETBACKS: usize = 3;

/// What is left of a move that has hit something. It is all in bits, by which cuts are ordered: floats that are not negative
/// are in the same order as those, so the least share comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    /// The share of its move that the body may keep.
    share: u32,
    /// The move of the mesh that it hit, which carries it for the rest of the step. It is zero for anything else.
    carried: [u32; 3],
}

impl Cut {
    fn new(share: f32, carried: Vec3) -> Self {
        Self { share: share.to_bits(), carried: bytemuck::cast(carried) }
    }

    fn applied_to(self, moved: Vec3) -> Vec3 {
        let share = f32::from_bits(self.share);
        moved * share + bytemuck::cast::<_, Vec3>(self.carried) * (1.0 - share)
    }
}

pub(super) struct Continuous {
    /// For each shape that has hit something, its body's row and its cut.
    cuts: SharedList<(u32, Cut)>,
}

impl Continuous {
    pub fn new(memory: &Memory) -> Self {
        Self { cuts: SharedList::new(memory) }
    }

    pub fn reserve(&mut self, store: &Store) -> Result<()> {
        self.cuts.reserve(if store.settings.continuous { store.broad.awake.len() } else { 0 })
    }

    pub fn sweep(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        if !store.settings.continuous {
            return;
        }
        for setbacks in 0.. {
            self.find_cuts(store, step);
            let cuts = self.cuts.items();
            let setback_of = |store: &Store, row: usize| {
                let (_, cut) =
                    cuts.get(cuts.partition_point(|it| (it.0 as usize) < row)).filter(|it| it.0 as usize == row)?;
                let moved = Vec3::from(store.bodies.rows.displacements[row].linear);
                Some(cut.applied_to(moved) - moved)
            };
            if setbacks == MOST_SETBACKS || !set_linkages_back(store, cuts.iter().map(|it| it.0), setback_of) {
                break;
            }
        }
        for cuts in self.cuts.items().chunk_by(|a, b| a.0 == b.0) {
            let moved = &mut store.bodies.rows.displacements[cuts[0].0 as usize].linear;
            *moved = cuts[0].1.applied_to(Vec3::from(*moved)).into();
        }
    }

    /// Lists the cuts by row, and for each row the shortest first.
    #[allow(unsafe_code, reason = "calls the kernel on the shapes of the broad phase")]
    fn find_cuts(&mut self, store: &Store, step: &mut Context<'_, '_>) {
        let (space, isa, cuts) = (space!(store), step.isa, self.cuts.open());
        // SAFETY: each proxy names a body that exists, and a hole names the ground.
        let poses = unsafe { space.bodies.rows.poses() };
        step.team.for_each(Stage { blocks: space.broad.awake.proxies.len(), grain: 16 }, |blocks, _| {
            let (mut cuts, mut paths) = (cuts.writer(), Boxes::EMPTY);
            for proxies in &space.broad.awake.proxies[blocks] {
                let fast = isa.box_paths(&poses, space.broad.origin(), proxies, &mut paths);
                if fast == 0 {
                    continue;
                }
                let (mut shares, bounds) = ([1.0; BLOCK], paths.union());
                let test = |node| if bounds.overlaps(&node) { paths.overlapping(node) } else { 0 };
                space.broad.statics.descend(test, |other, slots| {
                    set_bits(slots).for_each(|slot| {
                        shares[slot] = min(shares[slot], free_share(space, proxies.shapes[slot], other))
                    });
                });
                for slot in set_bits(fast) {
                    let (shape, body) = (proxies.shapes[slot], proxies.bodies[slot]);
                    if space.bodies.bullets > 0 && space.bodies.info[body as usize].traits.bullet {
                        shares[slot] = min(shares[slot], free_share_among_movers(space, shape));
                    }
                    let mut cut = (shares[slot] < 1.0).then(|| Cut::new(shares[slot], Vec3::ZERO));
                    if space.shapes.moving_meshes > 0 {
                        cut = cut.into_iter().chain(cut_by_moving_meshes(space, shape)).min();
                    }
                    if let Some(cut) = cut {
                        cuts.push((space.bodies.rows.order.of[body as usize], cut));
                    }
                }
            }
        });
        drop(cuts);
        self.cuts.items_mut().sort_unstable();
    }
}

/// Where the middle of a shape was at the start of the step, and how it has moved.
fn path(space: &Space<'_>, shape: u32) -> (Position, Vec3) {
    let (body, rows) = (space.shapes.body(shape), &space.bodies.rows);
    let (start, arm) =
        (space.bodies.center_pose(body), space.shapes.geometry(shape).center - space.bodies.local_center(body));
    let swung = Rotation::from(rows.turned[rows.row(body)]) * arm - start.rotation * arm;
    (start.to_world(arm), Vec3::from(rows.displacements[rows.row(body)].linear) + swung)
}

/// The share of its move after which the middle of a shape is still well outside the `other`.
fn free_share(space: &Space<'_>, shape: u32, other: u32) -> f32 {
    if !space.may_collide([shape, other]) {
        return 1.0;
    }
    let ((from, by), frame, rows) = (path(space, shape), space.frame_of(other), &space.bodies.rows);
    let by = by - Vec3::from(rows.displacements[rows.row(space.shapes.body(other))].linear);
    let entry = space.shapes.geometry(other).entry(frame.to_local(from), frame.rotation.inverse() * by);
    entry.map_or(1.0, |entry| entry.short_by(rows.thresholds[rows.row(space.shapes.body(shape))].safe_travel))
}

/// The same for all the convex shapes of other moving bodies that started the step in its way.
fn free_share_among_movers(space: &Space<'_>, shape: u32) -> f32 {
    let ((from, by), mut share) = (path(space, shape), 1.0);
    let bounds = Aabb::new(from, from).swept(by);
    space.broad.within(Among { fixed: false, moving: true }, bounds, |other| {
        // The broad phase only proposes, so what counts is a test that it is sure to have passed.
        let frame = space.frame_of(other);
        if !space.shapes.is_mesh(other)
            && space.shapes.geometry(other).entry(frame.to_local(from), frame.rotation.inverse() * by).is_some()
        {
            share = min(share, free_share(space, shape, other));
        }
    });
    share
}

/// The first cut that a kinematic mesh makes. The middle of the shape is followed in the mesh's frame, which moves and turns.
fn cut_by_moving_meshes(space: &Space<'_>, shape: u32) -> Option<Cut> {
    let ((from, by), rows, mut first) = (path(space, shape), &space.bodies.rows, None);
    let bounds = Aabb::new(from, from).swept(by);
    space.broad.within(Among { fixed: false, moving: true }, bounds, |mesh| {
        if !space.shapes.has(mesh, MOVING_MESH) || !space.may_collide([shape, mesh]) {
            return;
        }
        let (body, geometry) = (space.shapes.body(mesh), space.shapes.geometry(mesh));
        let (center, moved) = (space.bodies.center_pose(body), Vec3::from(rows.displacements[rows.row(body)].linear));
        // The broad phase only proposes, so what counts is a test that it is sure to have passed.
        let own = orbit(space, mesh)
            .map_or_else(|| geometry.bounds(space.bodies.pose(body)), |radius| Aabb::around(center.position, radius));
        if !own.swept(moved).overlaps(bounds) {
            return;
        }
        let end = Pose::new(center.position + moved, rows.turned[rows.row(body)]);
        let end = geometry.frame(Pose { position: end.to_world(-space.bodies.local_center(body)), ..end });
        let start = space.frame_of(mesh).to_local(from);
        let seen = end.to_local(from + by) - start;
        let cut = geometry.entry(start, seen).map(|entry| {
            let row = rows.row(space.shapes.body(shape));
            let carried = Vec3::from(rows.displacements[row].linear) - end.rotation * seen;
            Cut::new(entry.short_by(rows.thresholds[row].safe_travel), carried)
        });
        first = first.into_iter().chain(cut).min();
    });
    first
}
