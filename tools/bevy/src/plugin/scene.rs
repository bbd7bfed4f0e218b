//! Reads the entities: what has changed, and what each should be now.

use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;

use super::link::Bodies;
use super::prelude::*;
use crate::base::frame::Frame;
use crate::base::prelude::*;

/// No walk goes farther up a hierarchy than this, so one that is a cycle cannot hang a step.
const MAX_DEPTH: usize = 10_000;

#[derive(QueryData)]
pub struct BodyComponents {
    pub kind: Option<&'static RigidBody>,
    pub transform: &'static Transform,
    pub is_disabled: Has<RigidBodyDisabled>,
    pub is_bullet: Has<SweptCcd>,
    pub stays_awake: Has<SleepingDisabled>,
    pub is_sleeping: Has<Sleeping>,
    pub locks: Option<&'static LockedAxes>,
    pub linear_damping: Option<&'static LinearDamping>,
    pub angular_damping: Option<&'static AngularDamping>,
    pub gravity_scale: Option<&'static GravityScale>,
    pub mass: Option<&'static Mass>,
    pub center_of_mass: Option<&'static CenterOfMass>,
}

#[derive(QueryData)]
pub struct ColliderComponents {
    pub collider: &'static Collider,
    pub is_sensor: Has<Sensor>,
    pub reports_hits: Has<HitEventsEnabled>,
    pub listens: Has<CollisionEventsEnabled>,
    pub density: Option<&'static ColliderDensity>,
    pub layers: Option<&'static CollisionLayers>,
}

type Markers = (
    (RigidBodyDisabled, SweptCcd, SleepingDisabled, Sleeping),
    (Sensor, ColliderDisabled, HitEventsEnabled, CollisionEventsEnabled, CollidingEntities),
    (JointDisabled, JointBroken, Disabled),
);
type Values = (
    (LockedAxes, LinearDamping, AngularDamping, GravityScale, Mass, CenterOfMass),
    (Friction, Restitution, ColliderDensity, CollisionLayers),
);
type ValueChanged = Or<(
    Or<(Changed<LockedAxes>, Changed<LinearDamping>, Changed<AngularDamping>, Changed<GravityScale>)>,
    Or<(Changed<Mass>, Changed<CenterOfMass>, Changed<Friction>, Changed<Restitution>)>,
    Or<(Changed<ColliderDensity>, Changed<CollisionLayers>, Changed<Joint>)>,
)>;
type IsPhysical = Or<(With<RigidBody>, With<Collider>)>;
/// An entity that is physical, or may have a descendant that is.
type MayMatter = Or<(With<RigidBody>, With<Collider>, With<Children>)>;
type Observed<'w, 's> = Query<'w, 's, (), (Or<(MayMatter, With<Joint>)>, Allow<Disabled>)>;

/// Observers keep the order of spawning, which a query does not, and which decides the ids and so the bits.
pub fn note_addition(
    add: On<Add<(RigidBody, Collider, Joint, Markers)>>,
    seen: Observed,
    mut physics: ResMut<Physics>,
) {
    physics.pending.extend(seen.contains(add.entity).then_some(add.entity));
}

/// `RemovedComponents` forgets after two frames, and more than that may pass between fixed steps.
pub fn note_removal(
    remove: On<Remove<(RigidBody, Collider, Joint, ChildOf, Markers, Values)>>,
    seen: Observed,
    mut physics: ResMut<Physics>,
) {
    physics.pending.extend(seen.contains(remove.entity).then_some(remove.entity));
}

/// An entity's place in its hierarchy.
pub type Node = (Option<&'static Transform>, Option<&'static ChildOf>, Option<&'static RigidBody>);

#[derive(SystemParam)]
pub struct Tree<'w, 's>(Query<'w, 's, Node, Allow<Disabled>>);

impl Tree<'_, '_> {
    /// An entity and then its ancestors, each with its transform and its kind of body.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = (Entity, Transform, Option<RigidBody>)> {
        let mut next = Some(entity);
        let step = move || {
            let entity = next?;
            let (transform, parent, body) = self.0.get(entity).ok()?;
            next = parent.map(ChildOf::parent);
            Some((entity, transform.copied().unwrap_or_default(), body.copied()))
        };
        std::iter::from_fn(step).take(MAX_DEPTH)
    }

    /// The nearest entity with a `RigidBody`, from this one up.
    pub fn body_of(&self, entity: Entity) -> Option<Entity> {
        self.lineage(entity).find_map(|(entity, _, body)| body.map(|_| entity))
    }

    /// The frame of an entity's parent, if it has one.
    pub fn parent_frame(&self, entity: Entity) -> Option<Frame> {
        let ancestors: Vec<_> = self.lineage(entity).skip(1).map(|(_, transform, _)| transform).collect();
        (!ancestors.is_empty()).then(|| ancestors.iter().rfold(Frame::WORLD, |frame, local| frame.then(local)))
    }

    /// An entity's frame within that of `ancestor`, which may be the entity itself.
    pub fn frame_within(&self, entity: Entity, ancestor: Entity) -> Frame {
        let path: Vec<_> = self.lineage(entity).take_while(|&(it, ..)| it != ancestor).collect();
        path.iter().rfold(Frame::WORLD, |frame, (_, local, _)| frame.then(local))
    }
}

/// Each of these scans visits only the archetypes that have its components.
#[derive(SystemParam)]
struct Changes<'w, 's> {
    kinds: Query<'w, 's, Entity, Or<(Changed<RigidBody>, Changed<Collider>)>>,
    values: Query<'w, 's, Entity, ValueChanged>,
    parents: Query<'w, 's, Entity, (Changed<ChildOf>, MayMatter)>,
    transforms: Query<'w, 's, (Entity, &'static Transform), (Changed<Transform>, MayMatter)>,
    velocities: Query<'w, 's, Entity, Or<(Changed<LinearVelocity>, Changed<AngularVelocity>)>>,
}

#[derive(SystemParam)]
pub struct Scene<'w, 's> {
    pub bodies: Query<'w, 's, BodyComponents, IsPhysical>,
    pub velocities: Query<'w, 's, (Option<&'static LinearVelocity>, Option<&'static AngularVelocity>)>,
    pub colliders: Query<'w, 's, ColliderComponents, Without<ColliderDisabled>>,
    pub surfaces: Query<'w, 's, (Option<&'static Friction>, Option<&'static Restitution>)>,
    pub joints: Query<'w, 's, &'static Joint, (Without<JointDisabled>, Without<JointBroken>)>,
    pub tree: Tree<'w, 's>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    new_sets: Query<'w, 's, (), Added<CollidingEntities>>,
    changes: Changes<'w, 's>,
}

impl Scene<'_, '_> {
    /// Every entity that may differ from what the engine has, but for its velocity. The `pending` ones come first.
    pub fn edited(&self, pending: &mut Vec<Entity>, bodies: &Bodies) -> EntityIndexSet {
        let Changes { kinds, values, parents, transforms, .. } = &self.changes;
        let mut edited: EntityIndexSet = pending.drain(..).collect();
        edited.extend(kinds.iter().chain(values).chain(parents));
        // Interpolation marks a transform as changed, and leaves it as it was.
        let is_moved = |&(entity, now): &(_, &Transform)| bodies.get(entity).is_none_or(|link| link.transform != *now);
        edited.extend(transforms.iter().filter(is_moved).map(|(entity, _)| entity));
        let mut visited = 0;
        while let Some(&entity) = edited.get_index(visited) {
            edited.extend(self.children.get(entity).into_iter().flatten().copied());
            visited += 1;
        }
        edited
    }

    /// Whether an entity has just been given `CollidingEntities`.
    pub fn has_new_set(&self, entity: Entity) -> bool {
        self.new_sets.contains(entity)
    }

    /// The entities whose velocities have been written to.
    pub fn sped(&self) -> impl Iterator<Item = Entity> {
        self.changes.velocities.iter()
    }
}
