//! Draws what the engine has.

use bevy_math::Vec3;
use talux::BodyType;

use super::dim;
use super::engine::Position;
use super::prelude::Physics;
use crate::base::lines::Depicted;

/// The length at which a contact's normal is drawn, in metres.
const NORMAL_LENGTH: f32 = 0.2;

impl Physics {
    /// Gives `line` the ends of each line of a drawing of the things that are `wanted`, as the last step left them. A 2D
    /// drawing lies at z = 0.
    pub fn debug_lines(&self, wanted: impl Fn(Depicted) -> bool, mut line: impl FnMut(Vec3, Vec3, Depicted)) {
        let world = &self.world;
        let mut line = |ends: [Position; 2], depicted| {
            let [a, b] = ends.map(|end| dim::lift(dim::point_out(end)));
            line(a, b, depicted);
        };
        for shape in world.shapes() {
            let Some(body) = world.body(shape.body()).ok().filter(|body| body.is_enabled()) else { continue };
            let depicted = match body.body_type() {
                _ if shape.is_sensor() => Depicted::Sensor,
                BodyType::Static => Depicted::Static,
                _ if body.is_awake() => Depicted::Awake,
                _ => Depicted::Asleep,
            };
            if wanted(depicted) {
                let pose = body.pose();
                dim::outline(&shape, &mut |a, b| line([a, b].map(|end| pose.to_world(end)), depicted));
            }
        }
        for joint in world.joints().take_while(|_| wanted(Depicted::Joint)) {
            let origins = joint.bodies().map(|id| world.body(id).map_or(Position::ORIGIN, |body| body.position()));
            let [a, b] = joint.anchors();
            [[origins[0], a], [a, b], [b, origins[1]]].into_iter().for_each(|ends| line(ends, Depicted::Joint));
        }
        let length = NORMAL_LENGTH * world.settings().length_unit();
        for contact in world.contacts().take_while(|_| wanted(Depicted::Contact)) {
            for point in contact.points() {
                line([point.position, point.position + contact.normal() * length], Depicted::Contact);
            }
        }
    }
}

#[cfg(feature = "gizmos")]
pub use gizmos::PhysicsDebugPlugin;

#[cfg(feature = "gizmos")]
mod gizmos {
    use bevy_app::{App, Plugin, PostUpdate};
    use bevy_ecs::system::Res;
    use bevy_gizmos::AppGizmoBuilder;
    use bevy_gizmos::gizmos::Gizmos;

    use super::Physics;
    use crate::base::lines::PhysicsGizmos;

    /// Draws colliders, joints and contacts in the gizmo group [`PhysicsGizmos`]. It needs the crate's `gizmos` feature, and
    /// goes after Bevy's `GizmoPlugin`, which is among the `DefaultPlugins`.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct PhysicsDebugPlugin;

    impl Plugin for PhysicsDebugPlugin {
        fn build(&self, app: &mut App) {
            app.init_gizmo_group::<PhysicsGizmos>().add_systems(PostUpdate, draw);
        }
    }

    fn draw(physics: Res<Physics>, mut gizmos: Gizmos<PhysicsGizmos>) {
        let (is_on, colors) = (gizmos.config.enabled, gizmos.config_ext);
        let wanted = |depicted| is_on && colors.color(depicted).is_some();
        physics.debug_lines(wanted, |a, b, depicted| gizmos.line(a, b, colors.color(depicted).unwrap_or_default()));
    }
}
