//! Asking questions of a world whose bodies all move.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::race::Rigid;
use crate::scene::Point;
use crate::{Job, Result, seconds};

/// The radius of the circle that is cast, in metres.
pub const CAST_RADIUS: f32 = 0.25;
/// Half the side of the square that overlaps are found with, in metres.
pub const OVERLAP_REACH: f32 = 2.0;

/// A world that answers queries. Casts leave out the shapes in which they start.
pub trait Searchable: Rigid {
    /// The seconds that the last step spent on moving boxes, keeping its index and finding pairs in it.
    fn upkeep(&self) -> f64;

    /// The fraction at which a ray first hits.
    fn cast_ray(&self, probe: Probe) -> Result<Option<f32>>;

    /// The fraction at which a circle first hits.
    fn cast_circle(&self, probe: Probe) -> Result<Option<f32>>;

    /// Lists the shapes that overlap a square, and returns how many they are.
    fn overlap_square(&mut self, center: Point) -> Result<usize>;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Probe {
    pub origin: Point,
    pub translation: Point,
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
pub struct Queries<S> {
    pub scene: S,
    pub plan: Plan,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub warmup: u32,
    /// How many times each kind of query is timed.
    pub batches: u32,
    pub probes: Vec<Probe>,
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

impl<S: Serialize + DeserializeOwned> Job for Queries<S> {
    const NAME: &str = "queries";
    /// In the order of [`Kind::ALL`].
    type Report = [Batch; 3];
}

impl Plan {
    /// Each batch comes straight after a step, so it pays for any work that the engine puts off until it is asked.
    pub fn time(&self, world: &mut impl Searchable) -> Result<[Batch; 3]> {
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

fn ask(world: &mut impl Searchable, kind: Kind, probe: Probe) -> Result<f64> {
    Ok(match kind {
        Kind::Rays => world.cast_ray(probe)?.unwrap_or(1.0).into(),
        Kind::Casts => world.cast_circle(probe)?.unwrap_or(1.0).into(),
        Kind::Overlaps => world.overlap_square(probe.origin)? as f64,
    })
}
