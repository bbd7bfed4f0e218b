//! A world, and the scene that describes it.

use std::rc::Rc;

use talux::BodyId;
use talux_scenes::{BodyKind, BodyRef};

use super::call::Result;
use crate::space::copy_turning;
use crate::space::engine::World;
use crate::space::scenes::{Body, Scene};

pub struct Simulation {
    pub world: World,
    /// Shared with checkpoints until a body is added or removed. A world from a snapshot has none.
    pub source: Option<Rc<Source>>,
}

/// What a world does not keep: its bodies' names, and their shapes as they were written.
#[derive(Clone)]
pub struct Source {
    /// Its joints refer to bodies by index.
    pub scene: Scene,
    /// The id of each body of the scene.
    pub ids: Vec<BodyId>,
}

impl Simulation {
    pub fn new(mut scene: Scene, (world, ids): (World, Vec<BodyId>)) -> Result<Self> {
        for (index, bodies) in scene.jointed_bodies()?.into_iter().enumerate() {
            [scene.joints[index].a, scene.joints[index].b] = bodies.map(BodyRef::Index);
        }
        Ok(Self { world, source: Some(Rc::new(Source { scene, ids })) })
    }

    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        let id = body.add_to(&mut self.world)?;
        if let Some(source) = self.source.as_mut().map(Rc::make_mut) {
            source.scene.add(body);
            source.ids.push(id);
        }
        Ok(id)
    }

    pub fn remove_body(&mut self, id: BodyId) -> Result {
        self.world.destroy_body(id)?;
        let Some(Source { scene, ids }) = self.source.as_mut().map(Rc::make_mut) else { return Ok(()) };
        let Some(removed) = ids.iter().position(|&other| other == id) else { return Ok(()) };
        ids.remove(removed);
        scene.bodies.remove(removed);
        scene.joints.retain(|joint| ![&joint.a, &joint.b].contains(&&BodyRef::Index(removed)));
        for end in scene.joints.iter_mut().flat_map(|joint| [&mut joint.a, &mut joint.b]) {
            if let BodyRef::Index(index) = end {
                *index -= usize::from(*index > removed);
            }
        }
        Ok(())
    }

    /// The scene, with each body where it is now.
    ///
    /// A joint is described by the poses in which it is made, so the bodies that the scene joins stay as they started.
    pub fn to_scene(&self) -> Result<Scene> {
        let Source { scene, ids } = self.source.as_deref().ok_or("a world from a snapshot has no scene")?;
        let mut jointed = vec![false; ids.len()];
        scene.jointed_bodies()?.into_iter().flatten().for_each(|index| jointed[index] = true);
        let mut scene = scene.clone();
        for ((body, &id), _) in scene.bodies.iter_mut().zip(ids).zip(jointed).filter(|(_, jointed)| !jointed) {
            let now = self.world.body(id)?;
            (body.position, body.velocity) = (now.position().into(), now.velocity().into());
            copy_turning(&now, body);
            body.asleep = body.kind == BodyKind::Dynamic && !now.is_awake();
        }
        Ok(scene)
    }

    /// Every body and its name: those of the scene in its order, and then the rest, such as characters.
    pub fn named_bodies(&self) -> Vec<(BodyId, &str)> {
        let described = self.source.iter().flat_map(|source| source.ids.iter().zip(&source.scene.bodies));
        let mut bodies: Vec<_> = described.map(|(&id, body)| (id, body.name.as_deref().unwrap_or_default())).collect();
        let mut listed = vec![false; self.world.bodies().last().map_or(0, |body| body.id().slot() as usize + 1)];
        bodies.iter().for_each(|(id, _)| listed[id.slot() as usize] = true);
        bodies.extend(self.world.bodies().map(|body| (body.id(), "")).filter(|(id, _)| !listed[id.slot() as usize]));
        bodies
    }
}
