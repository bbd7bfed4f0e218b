//! Reports the shapes that pass right through a sensor within one step, and so never have an overlap with it.

use talux_kernels::Isa;
use talux_scheduler::Stage;

use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::broad::cast::Among;
use crate::d3::math::{Pose, Vec3};
use crate::d3::query::{Obstacle, Range, Subject};
use crate::d3::store::{Space, Store, space};
use crate::edit::contacts::sensor_first;
use crate::graph::events::EventKind;
use crate::graph::pair_set::{key, pair};
use crate::schedule::shared::SharedList;
use crate::step::Context;

/// The key of each such pair. A pair may be listed twice.
pub(super) struct Crossings(SharedList<u64>);

impl Crossings {
    pub fn new(memory: &Memory) -> Self {
        Self(SharedList::new(memory))
    }

    /// Gives each a begin and an end, once the moves of the step are final. If there is no memory for all, none is reported.
    pub fn report(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        if store.shapes.sensors == 0 || !store.settings.continuous {
            return Ok(());
        }
        self.0.reserve(store.shapes.slots.live)?;
        self.find(space!(store), step);
        if self.0.overflowed() {
            self.0.reserve(self.0.offered())?;
            self.find(space!(store), step);
        }
        self.0.sort_and_dedup();
        // On top of the room that the rest of the step counts on.
        store.events.reserve(2 * self.0.items().len() + store.joints.slots.live + store.bodies.slots.live)?;
        for &key in self.0.items() {
            let ids = sensor_first(&store.shapes, pair(key)).map(|it| store.shapes.slots.id(it));
            store.events.push(EventKind::SensorBegin, ids);
            store.events.push(EventKind::SensorEnd, ids);
        }
        Ok(())
    }

    fn find(&mut self, space: &Space<'_>, step: &mut Context<'_, '_>) {
        let (crossings, isa, blocks) = (self.0.open(), step.isa, &space.broad.awake.proxies);
        step.team.for_each(Stage { blocks: blocks.len(), grain: 16 }, |part, _| {
            let mut crossings = crossings.writer();
            let slots = blocks[part].iter().flat_map(|block| block.shapes.iter().zip(block.radius.iter()));
            for (&shape, _) in slots.filter(|&(_, &radius)| radius >= 0.0) {
                for_each_crossed(space, isa, shape, |other| crossings.push(key([shape, other])));
            }
        });
    }
}

/// The pose of a shape's body at the start of the step and at its end.
fn poses(space: &Space<'_>, shape: u32) -> [Pose; 2] {
    let body = space.shapes.body(shape);
    [space.bodies.pose(body), space.bodies.end_pose(body)]
}

/// How far the middle of a shape moves between those.
fn move_of(space: &Space<'_>, shape: u32, [start, end]: [Pose; 2]) -> Vec3 {
    let center = space.shapes.geometry(shape).center;
    end.to_world(center) - start.to_world(center)
}

/// Visits what a shape overlaps on its way but at neither end, if either of them is a sensor.
fn for_each_crossed(space: &Space<'_>, isa: Isa, shape: u32, mut visit: impl FnMut(u32)) {
    let (geometry, own @ [start, end]) = (space.shapes.geometry(shape), poses(space, shape));
    let by = move_of(space, shape, own);
    // One that moves less than its own thickness can do no more than graze what it overlaps at neither end.
    if by.length() <= geometry.inner_radius() {
        return;
    }
    let (Ok(before), Ok(after)) = (Subject::new(geometry, start), Subject::new(geometry, end)) else { return };
    let bounds = geometry.bounds(start).swept(by);
    space.broad.within(Among { fixed: true, moving: true }, space.lifted(shape, bounds), |other| {
        let pair = [shape, other];
        if !space.shapes.is_sensed(pair) || !space.may_touch(pair) || space.graph.contacts.pairs.contains(key(pair)) {
            return;
        }
        let (obstacle, its) = (space.shapes.geometry(other), poses(space, other));
        let [met, left] = its.map(|pose| Obstacle::new(obstacle, obstacle.frame(pose), isa));
        // The broad phase only proposes, so what counts is a test that it is sure to have passed.
        if obstacle.bounds(its[0]).overlaps(bounds)
            && met.cast_shape(&before, by - move_of(space, other, its), Range::WHOLE).is_some()
            && !left.overlaps(&after)
        {
            visit(other);
        }
    });
}
