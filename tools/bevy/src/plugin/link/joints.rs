//! Creates, changes and destroys joints.

use bevy_ecs::entity::{EntityHashMap, EntityIndexSet};
use bevy_ecs::prelude::*;
use talux::{BodyId, Error, JointId, Result};

use super::super::dim::{self, JointKind};
use super::super::engine::{JointMut, World};
use super::super::prelude::Joint;
use super::super::vector_out;
use super::{Bodies, Editor};

#[derive(Clone, Default)]
pub struct Joints {
    /// Each joint in the engine, with the component that it was last given.
    links: EntityHashMap<(JointId, Joint)>,
    /// The joints that lack a body, and are tried again whenever one is made.
    waiting: EntityIndexSet,
}

impl Joints {
    pub fn id(&self, entity: Entity) -> Option<JointId> {
        self.links.get(&entity).map(|&(id, _)| id)
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.links.keys().copied()
    }

    pub fn waiting(&self) -> impl Iterator<Item = Entity> {
        self.waiting.iter().copied()
    }

    /// Forgets a joint that the engine has destroyed.
    pub fn forget(&mut self, entity: Entity) {
        self.links.remove(&entity);
    }

    /// Brings the joints of the edited entities into line.
    pub fn update(&mut self, bodies: &Bodies, editor: &mut Editor, commands: &mut Commands) {
        for entity in editor.in_order(|entity| self.id(entity).map(JointId::slot)) {
            let (wanted, was_waiting) = (editor.scene.joints.get(entity).ok(), self.waiting.swap_remove(&entity));
            let was = self.links.remove(&entity);
            if let Some((id, was)) = was.filter(|&(id, _)| editor.world.contains_joint(id)) {
                if let Some(joint) = wanted.filter(|joint| is_same_mechanism(joint, &was)) {
                    self.tune(entity, id, *joint, &was, editor);
                    continue;
                }
                editor.errors.check(entity, "removal", editor.world.destroy_joint(id));
            }
            let Some(&joint) = wanted else { continue };
            let [Some(a), Some(b)] = [joint.body1, joint.body2].map(|body| bodies.get(body).map(|link| link.id)) else {
                self.waiting.insert(entity);
                // Despawning a body is no mistake, but making a joint to none most likely is.
                if !was_waiting && was.is_none_or(|(_, was)| [was.body1, was.body2] != [joint.body1, joint.body2]) {
                    let cause = Error::Invalid("both of its entities must be bodies; it waits until they are");
                    editor.errors.check::<()>(entity, "Joint", Err(cause));
                }
                continue;
            };
            if let Some((id, made)) = editor.errors.check(entity, "Joint", create(entity, joint, [a, b], editor.world))
            {
                // The engine makes a distance joint rigid, at its present length.
                let limits = editor.world.joint(id).ok().and_then(|it| it.limits());
                let limits = limits.filter(|_| made.kind == JointKind::Distance);
                let bare = Joint { limits, ..Joint::new(made.kind.untuned(), made.body1, made.body2) };
                self.tune(entity, id, made, &bare, editor);
                if joint.anchor.is_some() {
                    commands.entity(entity).try_insert(made);
                }
            }
        }
    }

    /// Passes on each setting that differs by itself, so that a bad one does not hold back the others.
    fn tune(&mut self, entity: Entity, id: JointId, it: Joint, was: &Joint, editor: &mut Editor) {
        let mut set = |differs: bool, change: &dyn Fn(&mut JointMut) -> Result<()>| {
            if differs {
                editor.errors.check(
                    entity,
                    "Joint",
                    editor.world.joint_mut(id).and_then(|mut joint| change(&mut joint)),
                );
            }
        };
        set(it.kind != was.kind, &|joint| it.kind.tune(joint));
        set(it.limits != was.limits, &|joint| joint.set_limits(it.limits).map(drop));
        set(it.motor != was.motor, &|joint| joint.set_motor(it.motor).map(drop));
        set(it.spring != was.spring, &|joint| joint.set_spring(it.spring).map(drop));
        set(it.break_force != was.break_force, &|joint| joint.set_break_force(it.break_force).map(drop));
        set(it.break_torque != was.break_torque, &|joint| joint.set_break_torque(it.break_torque).map(drop));
        let collides = it.collide_connected;
        set(collides != was.collide_connected, &|joint| joint.set_collide_connected(collides).map(drop));
        self.links.insert(entity, (id, it));
    }
}

/// Whether one joint can be turned into the other without being made again.
fn is_same_mechanism(a: &Joint, b: &Joint) -> bool {
    let mechanism = |it: &Joint| {
        (it.kind.untuned(), [it.body1, it.body2], [it.local_anchor1, it.local_anchor2], it.rest_rotation, it.anchor)
    };
    mechanism(a) == mechanism(b)
}

/// Makes a joint with none of its settings. Returns it, and its component with any anchor in the world worked out.
fn create(entity: Entity, mut joint: Joint, bodies: [BodyId; 2], world: &mut World) -> Result<(JointId, Joint)> {
    let poses = [world.body(bodies[0])?.pose(), world.body(bodies[1])?.pose()];
    if let Some(anchor) = joint.anchor.take() {
        [joint.local_anchor1, joint.local_anchor2] = poses.map(|pose| vector_out(pose.to_local(dim::point_in(anchor))));
        joint.rest_rotation = dim::rotation_out(poses[0].rotation.inverse() * poses[1].rotation);
    }
    let def = joint.kind.def(bodies, poses, dim::rotation_in(joint.rest_rotation))?;
    let def = def.local_anchors(joint.local_anchor1.to_array(), joint.local_anchor2.to_array());
    Ok((world.create_joint(def.user_data(entity.to_bits()))?, joint))
}
