//! Equal steps under a frame rate that varies.

use super::{Body, World, check_step};
use crate::base::error::{Result, check};
use crate::base::id::BodyId;
use crate::d2::math::{Pose, Rotation};

/// Turns the time that frames take into equal steps, and gives poses between two steps for drawing.
///
/// It is no part of a world's state. Use one for each world.
///
/// ```
/// use talux::{BodyDef, FixedStep, World};
///
/// let mut world = World::new();
/// let puck = world.create_body(BodyDef::kinematic().velocity([1.0, 0.0]))?;
/// let mut clock = FixedStep::new(0.01, 4)?;
///
/// clock.add_time(0.025)?;
/// while clock.step(&mut world)? {
///     // Read the step's events here.
/// }
/// // Two steps are done. Drawing is one step behind the time that has passed.
/// assert!((clock.pose(world.body(puck)?).position.x - 0.015).abs() < 1e-6);
/// # Ok::<(), talux::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    dt: f32,
    substeps: u32,
    max_steps: u32,
    /// Seconds that have passed and not been stepped.
    owed: f64,
    /// By body slot, how the bodies moved in the last step of a frame.
    paths: Vec<Path>,
    /// How many steps' paths have been recorded. An entry of another number is out of date.
    recorded: u64,
}

/// The poses of a body's centre of mass on either side of a step.
#[derive(Clone, Copy, Debug, Default)]
struct Path {
    id: BodyId,
    number: u64,
    from: Pose,
    to: Pose,
}

impl FixedStep {
    /// Takes steps of `dt` seconds and `substeps` substeps, at most eight in a frame.
    ///
    /// # Errors
    /// As for [`World::step`].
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
        check("the elapsed time", elapsed, 0.0, f32::MAX)?;
        let (dt, most) = (f64::from(self.dt), f64::from(self.max_steps));
        self.owed += f64::from(elapsed);
        if self.owed >= (most + 1.0) * dt {
            self.owed = most * dt + self.owed % dt;
        }
        Ok((self.owed / dt) as u32)
    }

    /// Takes one step if one is due, and says whether it did.
    pub fn step(&mut self, world: &mut World) -> Result<bool> {
        let dt = f64::from(self.dt);
        if self.owed < dt {
            return Ok(false);
        }
        let last = self.owed < 2.0 * dt;
        if last {
            self.record_starts(world);
        }
        world.step(self.dt, self.substeps)?;
        if last {
            self.record_ends(world);
        }
        self.owed -= dt;
        Ok(true)
    }

    /// Adds the seconds that a frame took, takes the steps that are due, and returns how many.
    ///
    /// Only the last step's events can be read afterwards. To read them all, call [`step`](Self::step) in a loop.
    pub fn advance(&mut self, world: &mut World, elapsed: f32) -> Result<u32> {
        self.add_time(elapsed)?;
        let mut steps = 0;
        while self.step(world)? {
            steps += 1;
        }
        Ok(steps)
    }

    /// The share of a step, from 0 to 1, that has passed and not been stepped.
    pub fn fraction(&self) -> f32 {
        (self.owed / f64::from(self.dt)).min(1.0) as f32
    }

    /// Where to draw a body: that [fraction](Self::fraction) of the way through the last step.
    ///
    /// A body that was created or teleported since is drawn where it is.
    pub fn pose(&self, body: Body<'_>) -> Pose {
        let (now, share) = (body.store.bodies.center_pose(body.slot), self.fraction());
        let current = |path: &&Path| (path.id, path.number, path.to) == (body.id(), self.recorded, now);
        let Some(&Path { from, to, .. }) = self.paths.get(body.slot as usize).filter(current) else {
            return body.pose();
        };
        let turn = (from.rotation.inverse() * to.rotation).angle();
        let center = Pose {
            position: from.position + (to.position - from.position) * share,
            rotation: from.rotation * Rotation::from_angle(turn * share),
        };
        Pose { position: center.to_world(-body.store.bodies.local_center(body.slot)), ..center }
    }

    fn record_starts(&mut self, world: &World) {
        let bodies = &world.store.bodies;
        self.recorded += 1;
        self.paths.resize(bodies.info.len(), Path::default());
        for &slot in &bodies.rows.order.slots[..bodies.rows.order.awake] {
            let from = bodies.center_pose(slot);
            self.paths[slot as usize] = Path { id: bodies.id(slot), number: self.recorded, from, to: from };
        }
    }

    fn record_ends(&mut self, world: &World) {
        for id in world.moved_bodies() {
            let (path, to) = (&mut self.paths[id.slot() as usize], world.store.bodies.center_pose(id.slot()));
            if path.number != self.recorded {
                // It woke in this step. Recording every sleeper against that would cost more than this estimate is off.
                let (linear, angular) = world.store.bodies.velocity(id.slot());
                path.from = Pose::new(to.position - linear * self.dt, to.rotation * Rotation::from(-angular * self.dt));
            }
            *path = Path { id, number: self.recorded, to, ..*path };
        }
    }
}
