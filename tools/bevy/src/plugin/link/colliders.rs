//! Creates, changes and destroys shapes.

use std::sync::Arc;

use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_math::DAffine3;
use talux::{BodyId, Result, ShapeId};

use super::super::engine::{Geometry, Material, ShapeDef, ShapeMut, World};
use super::super::prelude::Collider;
use super::{Bodies, Editor};
use crate::base::collisions::Collisions;
use crate::base::components::{CollisionLayers, Friction, Restitution};
use crate::base::frame::is_near;

/// All of a collider but its form.
#[derive(Clone, Copy, PartialEq)]
struct Surface {
    density: f32,
    friction: Friction,
    restitution: Restitution,
    layers: CollisionLayers,
    is_sensor: bool,
    reports_hits: bool,
}

#[derive(Clone)]
struct ColliderLink {
    body: BodyId,
    owner: Entity,
    shapes: Arc<[ShapeId]>,
    collider: Collider,
    /// From the collider's own space to its body's.
    placement: DAffine3,
    /// `None` while its shapes are new.
    surface: Option<Surface>,
}

#[derive(Clone, Default)]
pub struct Colliders {
    links: EntityHashMap<ColliderLink>,
    /// The listeners that may have been touching something before they began to listen.
    pub new_listeners: Vec<Entity>,
}

impl Colliders {
    pub fn shapes(&self, entity: Entity) -> &[ShapeId] {
        self.links.get(&entity).map_or(&[], |link| &link.shapes)
    }

    /// Brings the shapes of the edited entities into line.
    pub fn update(&mut self, bodies: &mut Bodies, collisions: &mut Collisions, editor: &mut Editor) {
        let scene = editor.scene;
        for entity in editor.in_order(|entity| self.shapes(entity).first().map(|id| id.slot())) {
            let components = scene.colliders.get(entity).ok();
            let body = components.as_ref().and_then(|_| bodies.get(scene.tree.body_of(entity).unwrap_or(entity)));
            let place = body.map(|it| {
                (it.id, it.entity, DAffine3::from_mat3(it.stretch) * scene.tree.frame_within(entity, it.entity).affine)
            });
            if let Some(link) = self.links.get(&entity).filter(|link| place.is_none_or(|(id, ..)| id != link.body)) {
                destroy(&link.shapes, editor.world);
                bodies.reweigh(link.owner, editor);
                self.links.remove(&entity);
            }
            if components.as_ref().is_some_and(|it| it.listens) {
                if collisions.listeners.insert(entity) || scene.has_new_set(entity) {
                    self.new_listeners.push(entity);
                }
            } else {
                collisions.listeners.remove(&entity);
            }
            let (Some(it), Some((body, owner, placement))) = (components, place) else { continue };

            let is_formed = |link: &ColliderLink| link.collider == *it.collider && is_near(&link.placement, &placement);
            let is_reformed = !self.links.get(&entity).is_some_and(is_formed);
            if is_reformed {
                let link = self.form(entity, (body, owner), it.collider, placement, editor.world);
                self.links.extend(editor.errors.check(entity, "Collider", link).map(|link| (entity, link)));
            }
            let Some(link) = self.links.get_mut(&entity) else { continue };

            let [own, inherited] = [entity, owner].map(|it| scene.surfaces.get(it).unwrap_or_default());
            let surface = Surface {
                density: if it.is_sensor { 0.0 } else { it.density.copied().unwrap_or_default().0 },
                friction: own.0.or(inherited.0).copied().unwrap_or_default(),
                restitution: own.1.or(inherited.1).copied().unwrap_or_default(),
                layers: it.layers.copied().unwrap_or_default(),
                is_sensor: it.is_sensor,
                reports_hits: it.reports_hits,
            };
            let was = link.surface.replace(surface);
            if was != Some(surface) {
                coat(entity, &link.shapes, surface, editor);
            }
            if is_reformed || was.is_none_or(|was| was.density != surface.density) {
                bodies.reweigh(owner, editor);
            }
        }
    }

    /// Gives an entity the shapes of a collider. If it is refused, the entity keeps those that it had.
    fn form(
        &self,
        entity: Entity,
        (body, owner): (BodyId, Entity),
        collider: &Collider,
        placement: DAffine3,
        world: &mut World,
    ) -> Result<ColliderLink> {
        let (mut parts, was) = (collider.placed(&placement)?, self.links.get(&entity));
        let link =
            |shapes, surface| ColliderLink { body, owner, shapes, collider: collider.clone(), placement, surface };
        if let Some(was) = was.filter(|was| was.shapes.len() == parts.len()) {
            // Changing shapes in place keeps their contacts.
            for (&shape, part) in was.shapes.iter().zip(parts.drain(..)) {
                world.shape_mut(shape)?.set_geometry(part)?;
            }
            return Ok(link(was.shapes.clone(), was.surface));
        }
        let shapes = create(entity, body, parts, world)?;
        destroy(self.shapes(entity), world);
        Ok(link(shapes.into(), None))
    }
}

/// Makes all of the shapes, or none.
fn create(entity: Entity, body: BodyId, parts: Vec<Geometry>, world: &mut World) -> Result<Vec<ShapeId>> {
    let mut shapes = Vec::with_capacity(parts.len());
    for part in parts {
        let shape = world.create_shape(body, ShapeDef::new(part).user_data(entity.to_bits()));
        shapes.push(shape.inspect_err(|_| destroy(&shapes, world))?);
    }
    Ok(shapes)
}

fn destroy(shapes: &[ShapeId], world: &mut World) {
    for &shape in shapes {
        // It is gone already if its body is.
        _ = world.destroy_shape(shape);
    }
}

/// Passes on each component by itself, so that a bad one is named and the others still hold.
fn coat(entity: Entity, shapes: &[ShapeId], it: Surface, editor: &mut Editor) {
    let mut set = |what, change: &dyn Fn(&mut ShapeMut) -> Result<()>| {
        let changed = shapes.iter().try_for_each(|&shape| change(&mut editor.world.shape_mut(shape)?));
        editor.errors.check(entity, what, changed);
    };
    let material = |shape: &mut ShapeMut, change: &dyn Fn(&mut Material)| {
        let mut material = shape.get().material();
        change(&mut material);
        shape.set_material(material).map(drop)
    };
    set("Sensor", &|shape| shape.set_sensor(it.is_sensor)?.set_detects_sensors(it.is_sensor).map(drop));
    set("ColliderDensity", &|shape| shape.set_density(it.density).map(drop));
    set("Friction", &|shape| {
        material(shape, &|to| (to.friction, to.friction_combine) = (it.friction.coefficient, it.friction.combine_rule))
    });
    set("Restitution", &|shape| {
        let Restitution { coefficient, combine_rule } = it.restitution;
        material(shape, &|to| (to.restitution, to.restitution_combine) = (coefficient, combine_rule))
    });
    set("CollisionLayers", &|shape| {
        let mut filter = shape.get().filter();
        (filter.category, filter.mask) = (it.layers.memberships, it.layers.filters);
        shape.set_filter(filter).map(drop)
    });
    set("HitEventsEnabled", &|shape| shape.set_hit_events(it.reports_hits).map(drop));
}
