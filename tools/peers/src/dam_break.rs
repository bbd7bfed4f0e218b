//! A dam break on Talux and Salva.

use std::collections::HashMap;
use std::f64::consts::PI;

use anyhow::Result;
use peers_protocol::dam_break::{DT, DamBreak, Flood, SPACING};
use peers_protocol::scene::Point;

use crate::accuracy::mean;
use crate::runner::{self, Engine, best, interleave};
use crate::table::Table;

const ENGINES: [Engine; 2] = [Engine::Talux, Engine::Salva];
/// How many times in a run the compression is measured.
const MOMENTS: u32 = 8;
/// The reach of the kernel that measures density, in spacings. It is wide, so that disorder does not count as squeezing.
const REACH: f64 = 4.0;

#[derive(clap::Args)]
pub struct Args {
    /// Counts of particles. More make the block longer and no deeper.
    #[arg(long, value_delimiter = ',', default_value = "20000,200000", value_parser = runner::count())]
    particles: Vec<u32>,
    /// The depth of the block, in particles.
    #[arg(long, default_value_t = 100, value_parser = runner::count())]
    depth: u32,
    /// Counts of workers.
    #[arg(long, value_delimiter = ',', default_value = "1,2", value_parser = runner::workers())]
    workers: Vec<usize>,
    /// Frames of 1/60 s.
    #[arg(long, default_value_t = 120, value_parser = runner::count())]
    frames: u32,
    /// How many times each engine runs each case.
    #[arg(long, default_value_t = 1, value_parser = runner::count())]
    rounds: u32,
    /// Talux's speed of sound in m/s. A higher one compresses less and costs more.
    #[arg(long, default_value_t = 50.0)]
    sound_speed: f32,
    /// How many steps Salva takes in a frame.
    #[arg(long, default_value_t = 4, value_parser = runner::count())]
    salva_steps: u32,
    /// The mean excess of density at which Salva stops iterating. This is its default.
    #[arg(long, default_value_t = 0.05)]
    salva_tolerance: f32,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { depth: rows, frames, rounds, salva_steps, salva_tolerance, .. } = *args;
    let sound_speed = Some(args.sound_speed);
    Engine::Salva.build(&args.workers)?;
    let table = Table::start(
        &format!(
            "Seconds for each second simulated, over {:.1} s of a block {rows} particles deep, the best of {rounds} \
             rounds. Pairs are Talux / Salva;",
            DT * frames as f32
        ),
        &[
            "Particles",
            "Workers",
            "Talux",
            "Salva",
            "Ratio",
            "Compression (%)",
            "At its peak (%)",
            "    Front (m)",
            "Escaped",
        ],
    );
    for &particles in &args.particles {
        for &workers in &args.workers {
            let columns = particles.div_ceil(rows);
            let job =
                DamBreak { columns, rows, workers, frames, moments: 0, sound_speed, salva_steps, salva_tolerance };
            let floods = interleave(&ENGINES, rounds, |engine, round| {
                engine.run(workers, &DamBreak { moments: if round == 0 { MOMENTS } else { 0 }, ..job })
            })?;
            let [own, peer] = [0, 1].map(|engine| Mark::of(&job, &floods[engine]));
            table.row(&[
                (columns * rows).to_string(),
                workers.to_string(),
                format!("{:.3}", own.pace),
                format!("{:.3}", peer.pace),
                format!("{:.2}×", peer.pace / own.pace),
                format!("{:.2} / {:.2}", 100.0 * own.compression, 100.0 * peer.compression),
                format!("{:.2} / {:.2}", 100.0 * own.peak, 100.0 * peer.peak),
                format!("{:.1} / {:.1}", own.front, peer.front),
                format!("{} / {}", own.escaped, peer.escaped),
            ]);
        }
    }
    Ok(())
}

struct Mark {
    pace: f64,
    /// The mean over the moments, and the greatest of them.
    compression: f64,
    peak: f64,
    /// How far past the dam the leading hundredth of the water has come at the end.
    front: f32,
    /// How many particles end outside the tank.
    escaped: usize,
}

impl Mark {
    fn of(job: &DamBreak, floods: &[Flood]) -> Self {
        let (moments, [length, _]) = (&floods[0].moments, job.tank());
        let compressions: Vec<_> = moments.iter().map(|points| compression(points)).collect();
        let last = &moments[moments.len() - 1];
        let is_inside = |&&[x, y]: &&Point| (-SPACING..length + SPACING).contains(&x) && y > -SPACING;
        let mut along: Vec<_> = last.iter().filter(is_inside).map(|point| point[0] - 0.5 * length).collect();
        along.sort_by(|a, b| b.total_cmp(a));
        Self {
            pace: best(floods.iter().map(|flood| flood.pace)),
            compression: mean(compressions.iter().copied()),
            peak: compressions.iter().copied().fold(0.0, f64::max),
            front: along.get(along.len() / 100).copied().unwrap_or(0.0),
            escaped: last.len() - along.len(),
        }
    }
}

/// The mean share by which the water is denser than at rest. Where it is thinner, as at the surface, it counts as zero.
fn compression(points: &[Point]) -> f64 {
    let scaled = points.iter().map(|point| point.map(|value| f64::from(value) / (REACH * f64::from(SPACING))));
    let cell = |point: [f64; 2]| point.map(|value| value.floor() as i32);
    let mut grid = HashMap::<_, Vec<_>>::new();
    scaled.clone().for_each(|point| grid.entry(cell(point)).or_default().push(point));
    mean(scaled.map(|[x, y]| {
        let [column, row] = cell([x, y]);
        let around = (0..9).map(|index| [column.wrapping_add(index % 3 - 1), row.wrapping_add(index / 3 - 1)]);
        let neighbours = around.filter_map(|cell| grid.get(&cell)).flatten();
        // Over the unit disc, (1 - r²)³ integrates to π / 4.
        let weights = neighbours.map(|[u, v]| (1.0 - (u - x) * (u - x) - (v - y) * (v - y)).max(0.0));
        let density = weights.map(|weight| weight * weight * weight).sum::<f64>() * 4.0 / (PI * REACH * REACH);
        (density - 1.0).max(0.0)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_squeezed_lattice_is_compressed_by_its_loss_of_area() {
        for (height, expected) in [(1.0, 0.0), (1.0 / 1.1, 0.1), (1.2, 0.0)] {
            let lattice = (0..200 * 200).map(|index| [(index % 200) as f32, height * (index / 200) as f32]);
            let found = compression(&Vec::from_iter(lattice.map(|point| point.map(|value| SPACING * value))));
            // Within a twentieth, which is the share that lies near an edge.
            assert!((found - expected).abs() < 0.005, "{found}");
        }
    }
}
