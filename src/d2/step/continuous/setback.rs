//! Takes a linkage back with a part of it that continuous collision has stopped.
//!
//! A part that lost time alone would be torn from the rest. Its joints would then drag it at what it struck, faster the wider
//! they were, and it would be stopped again in every step. So its neighbours lose as much of the step as keeps their joints
//! shut, and theirs in turn. Each ends on the path that has been cleared for it, and parts that barely move lose nothing, so
//! the tip of a whip does not hold up its handle.

use talux_kernels::d2::body::Motion;
use talux_kernels::d2::joint::{Joint, JointKernel, UNLIMITED};

use super::ContinuousScope;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::joint::Reading;
use crate::d2::math::{Vec2, max, min};
use crate::graph::colors::UNSOLVED;

/// A joint may be left this far open, in metres, which is too little to throw anything.
const PLAY: f32 = 0.004;

/// Shares of a body's move in this step.
#[derive(Clone, Copy, Default)]
struct Loss {
    /// What it has lost by its own strike.
    own: f32,
    /// What it is to lose in all.
    whole: f32,
}

pub(super) struct Setbacks {
    /// By row. All are zero between uses.
    losses: Buffer<Loss>,
    /// The slots of the bodies that lose anything.
    losers: Buffer<u32>,
}

impl Setbacks {
    pub fn new(memory: &Memory) -> Self {
        Self { losses: Buffer::new(memory), losers: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, rows: usize) -> Result<()> {
        self.losses.extend_to(rows, Loss::default())?;
        self.losers.reserve(rows)
    }

    /// Notes that a jointed body has been given another displacement in place of the one that it had `before`.
    pub fn note(&mut self, store: &mut ContinuousScope<'_>, body: u32, before: Motion) {
        store.bodies.note_displaced(body);
        let (rows, row) = (&store.bodies.rows, store.bodies.rows.row(body));
        let reach = rows.extents[row].reach;
        let along = |moved: Motion| {
            Vec2::from(moved.linear).dot(before.linear.into()) + moved.angular * before.angular * reach * reach
        };
        // One that slides on, or rides what it struck, loses little.
        let kept = along(rows.displacements[row]) / along(before);
        if kept < 1.0 {
            let own = min(1.0 - kept, 1.0);
            self.losses[row] = Loss { own, whole: own };
            self.losers.push(body);
        }
    }

    /// Passes the losses on from joint to joint. They only grow, and end the same in whatever order that is done.
    pub fn pass_on(&mut self, store: &mut ContinuousScope<'_>) {
        let (rows, mut has_grown) = (&store.bodies.rows, true);
        while std::mem::take(&mut has_grown) {
            for next in 0.. {
                let Some(&body) = self.losers.get(next) else { break };
                for (slot, side) in store.graph.joints_of(body) {
                    let joint = &store.joints.records[slot as usize];
                    let other = joint.bodies[1 - side];
                    if store.graph.joints.edges[slot as usize].color == UNSOLVED || !store.bodies.is_dynamic(other) {
                        continue;
                    }
                    let Loss { own, whole } = self.losses[rows.row(other)];
                    let needed = self.losses[rows.row(body)].whole - leeway(store, joint, 1 - side) * (1.0 - own);
                    if needed > whole {
                        if whole == 0.0 {
                            self.losers.push(other);
                        }
                        (self.losses[rows.row(other)].whole, has_grown) = (needed, true);
                    }
                }
            }
        }
        while let Some(body) = self.losers.pop() {
            let row = store.bodies.rows.row(body);
            let (Loss { own, whole }, moved) =
                (std::mem::take(&mut self.losses[row]), &mut store.bodies.rows.displacements[row]);
            if whole > own {
                let share = (1.0 - whole) / (1.0 - own);
                (moved.linear, moved.angular) = (moved.linear.map(|part| share * part), share * moved.angular);
            }
        }
    }
}

/// The share of its present displacement by which the body on one `side` of a joint may get ahead of the other.
fn leeway(store: &ContinuousScope<'_>, joint: &Joint, side: usize) -> f32 {
    let reading = Reading { joint, poses: joint.bodies.map(|body| store.bodies.pose(body)) };
    let slack = match joint.solved_by() {
        JointKernel::Hinge | JointKernel::Revolute | JointKernel::Prismatic | JointKernel::Wheel => 0.0,
        JointKernel::Distance => max(joint.axes[0].limits[1] - reading.length(), 0.0),
        JointKernel::Pulley | JointKernel::Gear | JointKernel::Motor => UNLIMITED,
    };
    let body = joint.bodies[side];
    let (moved, arm) = (
        store.bodies.rows.displacements[store.bodies.rows.row(body)],
        reading.anchors()[side] - store.bodies.center_pose(body).position,
    );
    let way = (Vec2::from(moved.linear) + arm.perp() * moved.angular).length();
    let play = PLAY * store.settings.length_unit;
    (play + slack) / max(way, 1e-3 * play)
}
