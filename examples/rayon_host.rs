//! Steps a world on rayon's threads, so that physics and the rest of a program share one pool.

use std::sync::Arc;

use talux::{BodyDef, Executor, Geometry, World, WorldBuilder};

struct Rayon(rayon::ThreadPool);

impl Executor for Rayon {
    /// A task that rayon starts late, or only after others have finished, costs time and never a result.
    fn execute(&self, tasks: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
        self.0.in_place_scope(|scope| {
            for index in 0..tasks {
                scope.spawn(move |_| task(index));
            }
            caller();
        });
    }

    fn concurrency(&self) -> Option<usize> {
        Some(self.0.current_num_threads() + 1)
    }
}

/// The hash of a pyramid after two seconds.
fn simulate(builder: WorldBuilder) -> talux::Result<u64> {
    const BASE: u32 = 60;
    let mut world = builder.build()?;
    world.create_shape(world.ground(), Geometry::segment([-100.0, 0.0], [100.0, 0.0])?)?;
    for row in 0..BASE {
        for column in 0..BASE - row {
            let position = [f64::from(column) + 0.5 * f64::from(row), f64::from(row) + 0.5];
            let body = world.create_body(BodyDef::dynamic().position(position))?;
            world.create_shape(body, Geometry::rectangle(0.5, 0.5)?)?;
        }
    }
    for _ in 0..120 {
        world.step(1.0 / 60.0, 4)?;
    }
    Ok(world.hash())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build()?;
    let shared = simulate(World::builder().workers(4).executor(Arc::new(Rayon(pool))))?;
    let alone = simulate(World::builder())?;
    println!("on rayon: {shared:016x}\nalone:    {alone:016x}");
    if shared == alone { Ok(()) } else { Err("the hashes differ".into()) }
}
