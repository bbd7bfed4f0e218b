//! Runs a job on Box2D, with its default settings.

mod build;
mod hooks;
mod queries;

use boxdd_sys::ffi::*;
use peers_protocol::queries::Queries;
use peers_protocol::race::{Race, Rigid, Threads};
use peers_protocol::scene::{Pose, Scene};
use peers_protocol::{Job, Result, serve};
use talux_scheduler::Pool;

/// Its ids are those of a world that lives as long as it does.
struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
    dt: f32,
    substeps: i32,
    /// What the last overlap query found.
    found: Vec<b2ShapeId>,
    /// The world holds its address.
    _pool: Option<Box<Pool>>,
}

impl Box2d {
    fn new(scene: &Scene, workers: usize, threads: Threads) -> Result<Self> {
        // The calling thread sleeps while it waits for a task, so the pool has a thread for every worker.
        let pool = (threads == Threads::TaluxPool).then(|| Pool::new(workers).map(Box::new)).transpose()?;
        // SAFETY: it only fills in a structure.
        let mut def = unsafe { b2DefaultWorldDef() };
        (def.gravity, def.enableSleep, def.workerCount) = (vector(scene.gravity), scene.sleep, workers.try_into()?);
        if let Some(pool) = &pool {
            hooks::install(&mut def, pool);
        }
        // SAFETY: the definition is complete, and its pool is kept until the world has been destroyed.
        let world = unsafe { b2CreateWorld(&def) };
        let (dt, substeps) = (scene.dt, scene.substeps.try_into()?);
        let mut this = Self { world, bodies: Vec::new(), dt, substeps, found: Vec::new(), _pool: pool };
        this.fill(scene)?;
        Ok(this)
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and is not used again.
        unsafe { b2DestroyWorld(self.world) }
    }
}

impl Rigid for Box2d {
    fn step(&mut self) -> Result<()> {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, self.dt, self.substeps) };
        Ok(())
    }

    fn poses(&self) -> Result<Vec<Pose>> {
        // SAFETY: no body is ever destroyed.
        let transforms = self.bodies.iter().map(|&body| unsafe { b2Body_GetTransform(body) });
        Ok(transforms.map(|b2Transform { p, q }| Pose::new([p.x, p.y], [q.c, q.s])).collect())
    }
}

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn main() -> Result<()> {
    if std::env::args().nth(1).as_deref() == Some(Queries::<Scene>::NAME) {
        serve(|Queries { scene, plan }| plan.time(&mut Box2d::new(&scene, 1, Threads::Own)?))
    } else {
        serve(|Race { scene, plan }| plan.time(&mut Box2d::new(&scene, plan.workers, plan.threads)?))
    }
}
