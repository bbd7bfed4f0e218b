//! Talux's runner.

use std::marker::PhantomData;

use peers_protocol::dam_break::{DT, DamBreak, GRAVITY, Liquid, SPACING};
use peers_protocol::queries::{CAST_RADIUS, OVERLAP_REACH, Probe, Queries, Searchable};
use peers_protocol::race::{Course, Race, Rigid};
use peers_protocol::scene::{Point, Pose};
use peers_protocol::{Job, Result, scene, scene3d};
use serde::{Deserialize, Serialize};
use talux::{Aabb, Backend, BodyId, Geometry, Phase, Position, Profiling, QueryFilter, Ray, Rotation, ShapeId, World};
use talux::{ParticleDef, ParticleSettings, d3};
use talux_scenes::Scene;

/// What Talux builds its world from, where the peers are given an `S`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Setup<S = scene::Scene> {
    /// The text of a scene file.
    file: String,
    backend: String,
    course: PhantomData<S>,
}

impl<S> Setup<S> {
    pub fn new(file: String, backend: Backend) -> Self {
        Self { file, backend: backend.name().to_owned(), course: PhantomData }
    }
}

impl<S: Course> Course for Setup<S> {
    const JOB: &str = S::JOB;
    type Pose = S::Pose;
}

pub fn backend(name: &str) -> Result<Backend> {
    let known = || Backend::ALL.iter().copied().chain([Backend::Auto]);
    let names = || Vec::from_iter(known().map(Backend::name)).join(", ");
    Ok(known().find(|backend| backend.name() == name).ok_or_else(|| format!("expected one of: {}", names()))?)
}

pub fn serve(job: &str) -> Result<()> {
    match job {
        Race::<Setup>::NAME => {
            peers_protocol::serve(|Race { scene, plan }| plan.time(&mut Talux::new(&scene, plan.workers)?))
        }
        Race::<Setup<scene3d::Scene>>::NAME => {
            peers_protocol::serve(|Race { scene, plan }| plan.time(&mut Talux3d::new(&scene, plan.workers)?))
        }
        Queries::<Setup>::NAME => peers_protocol::serve(|Queries { scene, plan }| {
            let mut talux = Talux::new(&scene, 1)?;
            talux.world.set_profiling(Profiling::Times);
            plan.time(&mut talux)
        }),
        Queries::<Setup<scene3d::Scene>, scene3d::Point>::NAME => {
            peers_protocol::serve(|job: Queries<_, scene3d::Point>| job.plan.time(&mut Talux3d::new(&job.scene, 1)?))
        }
        DamBreak::NAME => peers_protocol::serve(|job: DamBreak| job.time(&mut Tank::new(&job)?)),
        _ => Err(format!("there is no job {job:?}").into()),
    }
}

struct Talux {
    world: World,
    bodies: Vec<BodyId>,
    dt: f32,
    substeps: u32,
    circle: Geometry,
    /// What the last overlap query found.
    found: Vec<ShapeId>,
}

impl Talux {
    fn new(setup: &Setup, workers: usize) -> Result<Self> {
        let scene: Scene = setup.file.parse()?;
        let (world, bodies) = scene.build(World::builder().workers(workers).backend(backend(&setup.backend)?))?;
        let circle = Geometry::circle(CAST_RADIUS)?;
        Ok(Self { world, bodies, dt: scene.dt, substeps: scene.substeps, circle, found: Vec::new() })
    }
}

impl Rigid for Talux {
    fn step(&mut self) -> Result<()> {
        self.world.clear_profile();
        Ok(self.world.step(self.dt, self.substeps)?)
    }

    fn poses(&self) -> Result<Vec<Pose>> {
        let pose = |&id| {
            let talux::Pose { position, rotation } = self.world.body(id)?.pose();
            Ok(Pose { position: position.into(), rotation: [rotation.cos, rotation.sin] })
        };
        self.bodies.iter().map(pose).collect()
    }
}

struct Talux3d {
    world: d3::World,
    bodies: Vec<BodyId>,
    dt: f32,
    substeps: u32,
    sphere: d3::Geometry,
    /// What the last overlap query found.
    found: Vec<ShapeId>,
}

impl Talux3d {
    fn new(setup: &Setup<scene3d::Scene>, workers: usize) -> Result<Self> {
        let scene: talux_scenes::d3::Scene = setup.file.parse()?;
        let (world, bodies) = scene.build(d3::World::builder().workers(workers).backend(backend(&setup.backend)?))?;
        let sphere = d3::Geometry::sphere(CAST_RADIUS)?;
        Ok(Self { world, bodies, dt: scene.dt, substeps: scene.substeps, sphere, found: Vec::new() })
    }
}

impl Rigid<scene3d::Pose> for Talux3d {
    fn step(&mut self) -> Result<()> {
        Ok(self.world.step(self.dt, self.substeps)?)
    }

    fn poses(&self) -> Result<Vec<scene3d::Pose>> {
        let pose = |&id| {
            let d3::Pose { position, rotation } = self.world.body(id)?.pose();
            Ok(scene3d::Pose { position: position.into(), rotation: rotation.into() })
        };
        self.bodies.iter().map(pose).collect()
    }
}

impl Searchable<scene3d::Point> for Talux3d {
    fn cast_ray(&self, Probe { origin, translation }: Probe<scene3d::Point>) -> Result<Option<f32>> {
        let ray = d3::Ray::new(origin.map(f64::from), translation);
        Ok(self.world.cast_ray(ray, QueryFilter::new())?.map(|hit| hit.fraction))
    }

    fn cast_ball(&self, Probe { origin, translation }: Probe<scene3d::Point>) -> Result<Option<f32>> {
        let start = d3::Pose::new(origin.map(f64::from), d3::Rotation::IDENTITY);
        Ok(self.world.cast_shape(&self.sphere, start, translation, QueryFilter::new())?.map(|hit| hit.fraction))
    }

    fn overlap_box(&mut self, center: scene3d::Point) -> Result<usize> {
        let [low, high] = [-OVERLAP_REACH, OVERLAP_REACH].map(|reach| center.map(|value| f64::from(value + reach)));
        self.world.overlap_box(d3::Aabb::new(low, high), QueryFilter::new(), &mut self.found)?;
        Ok(self.found.len())
    }
}

fn position(point: Point) -> Position {
    point.map(f64::from).into()
}

impl Searchable for Talux {
    fn upkeep(&self) -> f64 {
        let phases = [Phase::Advance, Phase::Sort, Phase::Pairs];
        phases.iter().map(|phase| self.world.profile().phases()[phase.index()].wall.as_secs_f64()).sum()
    }

    fn cast_ray(&self, Probe { origin, translation }: Probe) -> Result<Option<f32>> {
        let filter = QueryFilter::new().initial_overlaps(false);
        Ok(self.world.cast_ray(Ray::new(position(origin), translation), filter)?.map(|hit| hit.fraction))
    }

    fn cast_ball(&self, Probe { origin, translation }: Probe) -> Result<Option<f32>> {
        let start = talux::Pose::new(position(origin), Rotation::IDENTITY);
        let hit =
            self.world.cast_shape(&self.circle, start, translation, QueryFilter::new().initial_overlaps(false))?;
        Ok(hit.map(|hit| hit.fraction))
    }

    fn overlap_box(&mut self, center: Point) -> Result<usize> {
        let [low, high] = [-OVERLAP_REACH, OVERLAP_REACH].map(|reach| position(center.map(|value| value + reach)));
        self.world.overlap_box(Aabb::new(low, high), QueryFilter::new(), &mut self.found)?;
        Ok(self.found.len())
    }
}

struct Tank(World);

impl Tank {
    fn new(job: &DamBreak) -> Result<Self> {
        let mut world = World::builder().workers(job.workers).gravity([0.0, -GRAVITY]).build()?;
        let mut settings = ParticleSettings::default().spacing(SPACING);
        settings.sound_speed = job.sound_speed;
        world.set_particle_settings(settings)?;
        let [x, y] = job.tank().map(|size| 0.5 * size);
        for (center, half) in [([x, -1.0], [x + 2.0, 1.0]), ([-1.0, y], [1.0, y]), ([2.0 * x + 1.0, y], [1.0, y])] {
            world.create_shape(world.ground(), Geometry::rectangle(half[0], half[1])?.translated(center)?)?;
        }
        for point in job.block() {
            world.create_particle(position(point), ParticleDef::water())?;
        }
        Ok(Self(world))
    }
}

impl Liquid for Tank {
    fn step(&mut self) -> Result<()> {
        Ok(self.0.step(DT, 4)?)
    }

    fn positions(&self) -> Vec<Point> {
        self.0.particle_positions().iter().map(|position| [position.x as f32, position.y as f32]).collect()
    }
}
