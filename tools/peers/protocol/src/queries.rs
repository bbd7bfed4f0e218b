//! Asking questions of a world whose bodies all move.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::race::Rigid;
use crate::scene::Point;
use crate::{Job, Result, scene, scene3d, seconds};

/// The radius of the circle or the sphere that is cast, in metres.
pub const CAST_RADIUS: f32 = 0.25;
/// Half the side of the square or the cube that overlaps are found with, in metres.
pub const OVERLAP_REACH: f32 = 2.0;

/// A point with two axes or three.
pub trait Place: Copy + Serialize + DeserializeOwned {
    const JOB: &str;
    type Pose;
}

impl Place for Point {
    const JOB: &str = "queries";
    type Pose = scene::Pose;
}

impl Place for scene3d::Point {
    const JOB: &str = "queries-3d";
    type Pose = scene3d::Pose;
}

/// A world that answers queries. In 2D, casts leave out the shapes in which they start. In 3D they start in none.
pub trait Searchable<P: Place = Point>: Rigid<P::Pose> {
    /// The seconds that the last step spent on moving boxes, keeping its index and finding pairs in it, if it can tell.
    fn upkeep(&self) -> f64 {
        0.0
    }

    /// The fraction at which a ray first hits.
    fn cast_ray(&self, probe: Probe<P>) -> Result<Option<f32>>;

    /// The fraction at which a circle or a sphere first hits.
    fn cast_ball(&self, probe: Probe<P>) -> Result<Option<f32>>;

    /// Lists the shapes that overlap a square or a cube, and returns how many they are.
    fn overlap_box(&mut self, center: P) -> Result<usize>;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Probe<P = Point> {
    pub origin: P,
    pub translation: P,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Rays,
    Casts,
    Overlaps,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Rays, Self::Casts, Self::Overlaps];
}

#[derive(Serialize, Deserialize)]
pub struct Queries<S, P = Point> {
    pub scene: S,
    pub plan: Plan<P>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan<P = Point> {
    pub warmup: u32,
    /// How many times each kind of query is timed.
    pub batches: u32,
    pub probes: Vec<Probe<P>>,
}

/// The means over the batches of one kind.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Batch {
    /// In seconds.
    pub queries: f64,
    /// In seconds, of the step before.
    pub upkeep: f64,
    /// For each query, the fraction that it travelled or the shapes that it found.
    pub answer: f64,
}

impl<S: Serialize + DeserializeOwned, P: Place> Job for Queries<S, P> {
    const NAME: &str = P::JOB;
    /// In the order of [`Kind::ALL`].
    type Report = [Batch; 3];
}

impl<P: Place> Plan<P> {
    /// Each batch comes straight after a step, so it pays for any work that the engine puts off until it is asked.
    pub fn time(&self, world: &mut impl Searchable<P>) -> Result<[Batch; 3]> {
        (0..self.warmup).try_for_each(|_| world.step())?;
        let (mut means, batches) = ([Batch::default(); 3], f64::from(self.batches));
        for _ in 0..self.batches {
            for (kind, mean) in Kind::ALL.into_iter().zip(&mut means) {
                world.step()?;
                let (time, sum) =
                    seconds(|| self.probes.iter().map(|&probe| ask(world, kind, probe)).sum::<Result<f64>>())?;
                mean.queries += time / batches;
                mean.upkeep += world.upkeep() / batches;
                mean.answer += sum / (batches * self.probes.len() as f64);
            }
        }
        Ok(means)
    }
}

fn ask<P: Place>(world: &mut impl Searchable<P>, kind: Kind, probe: Probe<P>) -> Result<f64> {
    Ok(match kind {
        Kind::Rays => world.cast_ray(probe)?.unwrap_or(1.0).into(),
        Kind::Casts => world.cast_ball(probe)?.unwrap_or(1.0).into(),
        Kind::Overlaps => world.overlap_box(probe.origin)? as f64,
    })
}
