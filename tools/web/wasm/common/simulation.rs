//! A world, and what the wrapper keeps beside it.

use std::rc::Rc;

use talux::BodyId;
use talux_scenes::{BodyKind, BodyRef};

use super::call::Result;
use crate::own::copy_turning;
use crate::space::engine::{FixedStep, Geometry, World};
use crate::space::scenes::{Body, Scene, Shape};

/// How many geometries are kept for queries. A game has a few probes, and uses each in every frame.
const KEPT_GEOMETRIES: usize = 16;
/// The longest text of one that is kept, in bytes. It holds a hull of a thousand points.
const KEPT_TEXT: usize = 1 << 16;

pub struct Simulation {
    pub world: World,
    /// Shared with checkpoints until a body is added. A world from a snapshot has none.
    pub source: Option<Rc<Source>>,
    /// What `advance` last stepped by, with its time step, substeps and most steps.
    pub clock: Option<(FixedStep, (f32, u32, u32))>,
    geometries: Vec<(String, Geometry)>,
}

/// What a world does not keep: its bodies' names, and their shapes as they were written.
#[derive(Clone)]
pub struct Source {
    /// It has no bodies.
    scene: Rc<Scene>,
    /// The bodies of each of the scene's joints.
    jointed: Rc<[[BodyId; 2]]>,
    /// In the order in which they came. Those that have been removed since are swept out when the list has to grow.
    bodies: Vec<(BodyId, Rc<Body>)>,
}

impl Source {
    pub fn new(mut scene: Scene, ids: Vec<BodyId>) -> Result<Rc<Self>> {
        let jointed = scene.jointed_bodies()?.into_iter().map(|bodies| bodies.map(|index| ids[index])).collect();
        let bodies = ids.into_iter().zip(std::mem::take(&mut scene.bodies).into_iter().map(Rc::new)).collect();
        Ok(Rc::new(Self { scene: Rc::new(scene), jointed, bodies }))
    }

    /// The same settings, with nothing in the world.
    pub fn cleared(&self) -> Result<Rc<Self>> {
        let (old, mut new) = (&self.scene, Scene::default());
        (new.gravity, new.dt, new.substeps) = (old.gravity, old.dt, old.substeps);
        (new.sleep, new.settings) = (old.sleep, old.settings);
        Self::new(new, Vec::new())
    }
}

impl Simulation {
    pub fn new(world: World, source: Option<Rc<Source>>) -> Self {
        Self { world, source, clock: None, geometries: Vec::new() }
    }

    /// Notes that these bodies were made from `body`.
    pub fn describe(&mut self, ids: &[BodyId], body: Body) {
        let Some(Source { bodies, .. }) = self.source.as_mut().map(Rc::make_mut) else { return };
        if bodies.len() + ids.len() > bodies.capacity() {
            bodies.retain(|&(id, _)| self.world.contains_body(id));
            // As much room again, so that the sweeps cost no more than the additions between them.
            bodies.reserve(bodies.len());
        }
        let body = Rc::new(body);
        bodies.extend(ids.iter().map(|&id| (id, body.clone())));
    }

    /// The geometry of a shape, as in a scene file.
    pub fn geometry(&mut self, text: &str) -> Result<Geometry> {
        if let Some((_, known)) = self.geometries.iter().find(|(kept, _)| kept == text) {
            return Ok(Geometry::clone(known));
        }
        let geometry = text.parse::<Shape>()?.geometry(&self.world)?;
        if text.len() <= KEPT_TEXT {
            self.geometries.truncate(KEPT_GEOMETRIES - 1);
            self.geometries.insert(0, (text.to_owned(), Geometry::clone(&geometry)));
        }
        Ok(geometry)
    }

    /// The scene, with each body where it is now.
    ///
    /// A joint is described by the poses in which it is made, so the bodies that the scene joins stay as they started.
    pub fn to_scene(&self) -> Result<Scene> {
        let source = self.source.as_deref().ok_or("a world from a snapshot has no scene")?;
        let (mut scene, mut indices) = (Scene::clone(&source.scene), vec![0; self.slots()]);
        let mut is_jointed = vec![false; indices.len()];
        let exist = |bodies: &[BodyId; 2]| bodies.iter().all(|&id| self.world.contains_body(id));
        for id in source.jointed.iter().filter(|bodies| exist(bodies)).flatten() {
            is_jointed[id.slot() as usize] = true;
        }
        for (id, body) in self.described() {
            let (mut body, now) = (body.clone(), self.world.body(id)?);
            if !is_jointed[id.slot() as usize] {
                (body.position, body.velocity) = (now.position().into(), now.velocity().into());
                copy_turning(&now, &mut body);
                body.asleep = body.kind == BodyKind::Dynamic && !now.is_awake();
            }
            indices[id.slot() as usize] = scene.add(body);
        }
        for (mut joint, bodies) in std::mem::take(&mut scene.joints).into_iter().zip(&*source.jointed) {
            if exist(bodies) {
                [joint.a, joint.b] = bodies.map(|id| BodyRef::Index(indices[id.slot() as usize]));
                scene.joints.push(joint);
            }
        }
        Ok(scene)
    }

    /// Every body and its name: those of the scene in its order, and then the rest, such as characters.
    pub fn named_bodies(&self) -> Vec<(BodyId, Option<&str>)> {
        let mut bodies: Vec<_> = self.described().map(|(id, body)| (id, body.name.as_deref())).collect();
        let mut listed = vec![false; self.slots()];
        bodies.iter().for_each(|(id, _)| listed[id.slot() as usize] = true);
        bodies.extend(self.world.bodies().map(|body| (body.id(), None)).filter(|(id, _)| !listed[id.slot() as usize]));
        bodies
    }

    fn described(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let bodies = self.source.iter().flat_map(|source| &source.bodies);
        bodies.filter(|(id, _)| self.world.contains_body(*id)).map(|(id, body)| (*id, &**body))
    }

    /// One more than the highest slot of a body.
    fn slots(&self) -> usize {
        self.world.bodies().last().map_or(0, |body| body.id().slot() as usize + 1)
    }
}
