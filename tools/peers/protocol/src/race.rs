//! Stepping a scene of rigid bodies.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::scene::{Pose, Scene};
use crate::{Job, Result, ends_a_part, scene3d, seconds};

/// A description of a scene that can be raced.
pub trait Course: Serialize + DeserializeOwned {
    /// The name of the job that races it.
    const JOB: &str;
    type Pose: Serialize + DeserializeOwned;
}

impl Course for Scene {
    const JOB: &str = "race";
    type Pose = Pose;
}

impl Course for scene3d::Scene {
    const JOB: &str = "race-3d";
    type Pose = scene3d::Pose;
}

/// A world of rigid bodies, each of which has a pose `P`.
pub trait Rigid<P = Pose> {
    fn step(&mut self) -> Result<()>;

    /// In the scene's order.
    fn poses(&self) -> Result<Vec<P>>;

    /// The settings that it was given for this scene in place of its defaults, by the engine's own names.
    fn tuning(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Whose threads a world runs on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Threads {
    /// The engine's own.
    Own,
    /// Those of a Talux pool, through the engine's hooks.
    TaluxPool,
}

#[derive(Serialize, Deserialize)]
pub struct Race<S> {
    pub scene: S,
    pub plan: Plan,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Plan {
    pub workers: usize,
    pub threads: Threads,
    pub warmup: u32,
    pub steps: u32,
    /// How many times to report the poses, evenly through the steps and last at their end.
    pub moments: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Lap<P = Pose> {
    /// The mean time of a step after the warm-up, in seconds.
    pub mean: f64,
    /// The time of the slowest step, those of the warm-up included.
    pub slowest: f64,
    pub moments: Vec<Vec<P>>,
    /// What [`Rigid::tuning`] gives.
    pub tuning: Vec<String>,
}

impl<S: Course> Job for Race<S> {
    const NAME: &str = S::JOB;
    type Report = Lap<S::Pose>;
}

impl Plan {
    pub fn time<P>(&self, world: &mut impl Rigid<P>) -> Result<Lap<P>> {
        let mut lap = Lap { mean: 0.0, slowest: 0.0, moments: Vec::new(), tuning: world.tuning() };
        for step in 0..self.warmup + self.steps {
            let (time, ()) = seconds(|| world.step())?;
            lap.slowest = lap.slowest.max(time);
            if let Some(done) = step.checked_sub(self.warmup) {
                lap.mean += time / f64::from(self.steps);
                if ends_a_part(done, self.steps, self.moments) {
                    lap.moments.push(world.poses()?);
                }
            }
        }
        Ok(lap)
    }
}
