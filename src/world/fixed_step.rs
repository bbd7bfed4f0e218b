//! Equal steps under a frame rate that varies.

use std::fmt::Debug;

use talux_scheduler::FloatMode;

use crate::base::error::{Result, check};
use crate::base::id::BodyId;
use crate::edit::{Bodies, Editable};
use crate::host::check_step;
use crate::saving::Saveable;

/// What a [`FixedStep`] needs of a dimension's world.
pub(crate) trait Paced: Saveable {
    type Pose: Copy + Debug + Default + PartialEq;

    fn moved_bodies(&self) -> impl Iterator<Item = BodyId>;
    /// The pose of a body's centre of mass.
    fn center_pose(&self, slot: u32) -> Self::Pose;
    /// What that was `dt` seconds ago, if the body's velocity has not changed since.
    fn earlier_pose(&self, slot: u32, dt: f32) -> Self::Pose;
}

/// Turns the time that frames take into equal steps, and gives poses between two steps for drawing.
///
/// It is no part of a world's state. Use one for each world.
#[derive(Debug)]
pub struct FixedStep<W: Paced> {
    dt: f32,
    substeps: u32,
    max_steps: u32,
    /// Seconds that have passed and not been stepped.
    owed: f64,
    /// By body slot, how the bodies moved in the last step of a frame.
    paths: Vec<Path<W::Pose>>,
    /// How many steps' paths have been recorded. An entry of another number is out of date.
    recorded: u64,
}

/// The poses of a body's centre of mass on either side of a step.
#[derive(Clone, Copy, Debug, Default)]
struct Path<Pose> {
    id: BodyId,
    number: u64,
    from: Pose,
    to: Pose,
}

impl<W: Paced> FixedStep<W> {
    /// Takes steps of `dt` seconds and `substeps` substeps, at most eight in a frame.
    ///
    /// # Errors
    /// As for [`World::step`](crate::World::step).
    pub fn new(dt: f32, substeps: u32) -> Result<Self> {
        check_step(dt, substeps)?;
        Ok(Self { dt, substeps, max_steps: 8, owed: 0.0, paths: Vec::new(), recorded: 0 })
    }

    /// Sets the most steps that can be due at once, which must be at least one. Time past that is dropped, so that a
    /// slow frame does not make the next one slower still.
    pub fn max_steps(self, max_steps: u32) -> Result<Self> {
        check("the most steps in a frame", max_steps, 1, u32::MAX)?;
        Ok(Self { max_steps, ..self })
    }

    /// Adds the seconds that a frame took, and returns how many steps are due.
    pub fn add_time(&mut self, elapsed: f32) -> Result<u32> {
        FloatMode::apply(|| {
            check("the elapsed time", elapsed, 0.0, f32::MAX)?;
            let (dt, most) = (f64::from(self.dt), f64::from(self.max_steps));
            self.owed += f64::from(elapsed);
            if self.owed >= (most + 1.0) * dt {
                self.owed = most * dt + self.owed % dt;
            }
            Ok((self.owed / dt) as u32)
        })
    }

    /// Takes one step if one is due, and says whether it did.
    pub fn step(&mut self, world: &mut W) -> Result<bool> {
        let _mode = FloatMode::standard();
        let dt = f64::from(self.dt);
        if self.owed < dt {
            return Ok(false);
        }
        let last = self.owed < 2.0 * dt;
        if last {
            self.record_starts(world);
        }
        world.take_step(self.dt, self.substeps)?;
        if last {
            self.record_ends(world);
        }
        self.owed -= dt;
        Ok(true)
    }

    /// Adds the seconds that a frame took, takes the steps that are due, and returns how many.
    ///
    /// Only the last step's events can be read afterwards. To read them all, call [`step`](Self::step) in a loop.
    pub fn advance(&mut self, world: &mut W, elapsed: f32) -> Result<u32> {
        self.add_time(elapsed)?;
        let mut steps = 0;
        while self.step(world)? {
            steps += 1;
        }
        Ok(steps)
    }

    /// The share of a step, from 0 to 1, that has passed and not been stepped.
    pub fn fraction(&self) -> f32 {
        FloatMode::apply(|| (self.owed / f64::from(self.dt)).min(1.0) as f32)
    }

    /// The poses of a body's centre of mass on either side of the last step, unless it has been created or moved since.
    pub(crate) fn path(&self, id: BodyId, now: W::Pose) -> Option<[W::Pose; 2]> {
        let current = |path: &&Path<W::Pose>| (path.id, path.number, path.to) == (id, self.recorded, now);
        self.paths.get(id.slot() as usize).filter(current).map(|path| [path.from, path.to])
    }

    fn record_starts(&mut self, world: &W) {
        let (slots, order) = (world.store().bodies().slots(), world.store().bodies().order());
        self.recorded += 1;
        self.paths.resize(slots.generations.len(), Path::default());
        for &slot in &order.slots[..order.awake] {
            let (id, from) = (BodyId::from_bits(slots.id(slot)), world.center_pose(slot));
            self.paths[slot as usize] = Path { id, number: self.recorded, from, to: from };
        }
    }

    fn record_ends(&mut self, world: &W) {
        for id in world.moved_bodies() {
            let path = &mut self.paths[id.slot() as usize];
            if path.number != self.recorded {
                // It woke in this step. Recording every sleeper against that would cost more than this estimate is off.
                path.from = world.earlier_pose(id.slot(), self.dt);
            }
            *path = Path { id, number: self.recorded, to: world.center_pose(id.slot()), ..*path };
        }
    }
}

impl<W: Paced> Clone for FixedStep<W> {
    fn clone(&self) -> Self {
        Self { paths: self.paths.clone(), ..*self }
    }
}
