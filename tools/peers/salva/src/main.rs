//! Runs a job on Salva, with its divergence-free solver and no viscosity.

use peers_protocol::dam_break::{DT, DamBreak, GRAVITY, Liquid, SPACING};
use peers_protocol::scene::Point;
use peers_protocol::{Result, serve};
use salva2d::LiquidWorld;
use salva2d::math::Vector;
use salva2d::object::interaction_groups::InteractionGroups;
use salva2d::object::{Boundary, Fluid};
use salva2d::solver::{DFSPHSolver, DfsphParameters};

/// The share of the square around it that Salva takes a particle to fill.
const FILL: f32 = 0.8;
/// The reach of the smoothing kernel, in spacings: the usual one, with the fewest neighbours.
const SUPPORT: f32 = 2.0;
/// How far outside the tank its particles lie, in spacings, for the water beside them to start at its rest density.
const WALL_GAP: f32 = 0.62;

struct Salva {
    world: LiquidWorld,
    steps: u32,
}

impl Salva {
    fn new(job: &DamBreak) -> Result<Self> {
        #[cfg(feature = "parallel")]
        rayon::ThreadPoolBuilder::new().num_threads(job.workers).use_current_thread().build_global()?;
        if job.workers > 1 && cfg!(not(feature = "parallel")) {
            return Err("this runner was built for one worker".into());
        }
        // At this radius a particle stands for the same area as one of Talux's.
        let radius = 0.5 * SPACING / FILL.sqrt();
        let parameters = DfsphParameters { max_density_error: job.salva_tolerance, ..DfsphParameters::default() };
        let solver: DFSPHSolver = DFSPHSolver::with_parameters(parameters);
        let mut world = LiquidWorld::new(solver, radius, SUPPORT * SPACING / (2.0 * radius), 1.0);
        let groups = InteractionGroups::default();
        world.add_fluid(Fluid::new(job.block().map(Vector::from).collect(), radius, 1.0, groups));
        world.add_boundary(Boundary::new(walls(job.tank()).map(Vector::from).collect(), groups));
        Ok(Self { world, steps: job.salva_steps })
    }
}

fn walls([length, height]: Point) -> impl Iterator<Item = Point> {
    let gap = WALL_GAP * SPACING;
    let along = |size: f32| (0..(size / SPACING).round() as u32).map(|index| SPACING * (index as f32 + 0.5));
    let floor = along(length).chain([-gap, length + gap]).map(move |x| [x, -gap]);
    floor.chain(along(height).flat_map(move |y| [[-gap, y], [length + gap, y]]))
}

impl Liquid for Salva {
    fn step(&mut self) -> Result<()> {
        for _ in 0..self.steps {
            self.world.step(DT / self.steps as f32, &Vector::new(0.0, -GRAVITY));
        }
        Ok(())
    }

    fn positions(&self) -> Vec<Point> {
        self.world.fluids().values().flat_map(|fluid| &fluid.positions).map(|&point| point.into()).collect()
    }
}

fn main() -> Result<()> {
    serve(|job: DamBreak| job.time(&mut Salva::new(&job)?))
}
