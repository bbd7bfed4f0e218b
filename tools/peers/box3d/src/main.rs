//! Runs a job on Box3D, with its default settings.

mod build;
mod queries;

use boxddd_sys::ffi::*;
use peers_protocol::queries::Queries;
use peers_protocol::race::{Race, Rigid};
use peers_protocol::scene3d::{Point, Pose, Scene};
use peers_protocol::{Job, Result, serve};

/// Its ids are those of a world that lives as long as it does.
struct Box3d {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
    /// These two are owned, and not null. The world's shapes may point to them.
    hulls: Vec<*mut b3HullData>,
    meshes: Vec<*mut b3MeshData>,
    dt: f32,
    substeps: i32,
    /// What the last overlap query found.
    found: Vec<b3ShapeId>,
}

impl Box3d {
    fn new(scene: &Scene, workers: usize) -> Result<Self> {
        // SAFETY: it only fills in a structure.
        let mut def = unsafe { b3DefaultWorldDef() };
        (def.gravity, def.enableSleep, def.workerCount) = (vector(scene.gravity), scene.sleep, workers.try_into()?);
        let (dt, substeps) = (scene.dt, scene.substeps.try_into()?);
        // SAFETY: the definition is complete.
        let world = unsafe { b3CreateWorld(&def) };
        let (bodies, hulls, meshes, found) = Default::default();
        let mut this = Self { world, bodies, hulls, meshes, dt, substeps, found };
        this.fill(scene)?;
        Ok(this)
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: each is alive and is not used again, and the world goes before the geometry that it points to.
        unsafe {
            b3DestroyWorld(self.world);
            self.hulls.iter().for_each(|&hull| b3DestroyHull(hull));
            self.meshes.iter().for_each(|&mesh| b3DestroyMesh(mesh));
        }
    }
}

impl Rigid<Pose> for Box3d {
    fn step(&mut self) -> Result<()> {
        // SAFETY: the world is alive.
        unsafe { b3World_Step(self.world, self.dt, self.substeps) };
        Ok(())
    }

    fn poses(&self) -> Result<Vec<Pose>> {
        // SAFETY: no body is ever destroyed.
        let transforms = self.bodies.iter().map(|&body| unsafe { b3Body_GetTransform(body) });
        Ok(transforms.map(|b3Transform { p, q }| Pose::new([p.x, p.y, p.z], [q.v.x, q.v.y, q.v.z, q.s])).collect())
    }
}

fn vector([x, y, z]: Point) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn main() -> Result<()> {
    if std::env::args().nth(1).as_deref() == Some(Queries::<Scene, Point>::NAME) {
        serve(|job: Queries<Scene, Point>| job.plan.time(&mut Box3d::new(&job.scene, 1)?))
    } else {
        serve(|Race { scene, plan }| plan.time(&mut Box3d::new(&scene, plan.workers)?))
    }
}
