//! The fields of the public types, which snapshots and journals both hold.

use crate::base::error::Error;
use crate::base::id::{BodyId, CharacterId, JointId, ParticleId, ShapeId, WaterId};
use crate::d2::def::{
    BodyDef, BodyTraits, BodyType, CharacterDef, CharacterSettings, Explosion, Filter, Material, ParticleDef,
    ParticleMaterial, ParticleSettings, Settings, ShapeDef, Sides, WaterDef, Wind,
};
use crate::d2::geometry::{Aabb, Geometry, MassData};
use crate::d2::joint::{JointDef, JointKind, LinearMotor, Motor, Spring};
use crate::d2::math::{Pose, Position, Rotation, Vec2};
use crate::state::field::{Field, Reader, Sink, fields, variants};

fields! {
    Vec2 { x, y }
    Position { x, y }
    Rotation { cos, sin }
    Pose { position, rotation }
    Aabb { min, max }
    MassData { mass, center, inertia }

    Settings {
        gravity, sleep, time_to_sleep, continuous, solver_iterations, relax_iterations, contact_hertz, contact_damping,
        joint_hertz, joint_damping, push_speed, allowed_penetration, gap_share, restitution_threshold, hit_speed,
        persistent_manifolds, manifold_drift, deepest_point_only, max_speed, max_angular_speed,
        length_unit since 2 or 1.0,
    }

    BodyTraits {
        kind, enabled, bullet, can_sleep, lock_x, lock_y, fixed_rotation, dominance, linear_damping, angular_damping,
        gravity_scale, sleep_speed, user_data,
    }
    BodyDef { traits, pose, velocity, angular_velocity, asleep, sleep_speed_given since 2 or true }

    Filter { category, mask, group }
    Material { density, friction, restitution, conveyor_speed, rolling_resistance }
    ShapeDef { geometry, material, filter, sides, sensor, hit_events, user_data, density_given since 2 or true }

    Explosion { center, radius, impulse, falloff, mask }
    Wind { velocity, density, drag, lift, region, mask, wakes }

    WaterDef { region, density, drag, angular_drag, flow, mask, user_data }
    CharacterSettings {
        max_slope, step_height, snap_distance, acceleration, air_acceleration, gravity_scale, mass, push_force,
        gravity since 2 or None,
    }
    CharacterDef { position, radius, height, filter, settings, user_data, given since 2 or u8::MAX, up since 2 or None }

    ParticleSettings { spacing, sound_speed, filter }
    ParticleMaterial { density, viscosity, tension, powder, friction }
    ParticleDef { material, velocity, lifetime, user_data }

    Motor { speed, max_force }
    LinearMotor { velocity, max_force }
    Spring { hertz, damping, target, max_force }
    JointDef {
        kind, bodies, anchors, local_anchors, axis, wheels, ratio, tooth, starting_angle, motor, limits, spring,
        linear_motor, linear_spring, target, break_force, break_torque, collide_connected, user_data,
        collision_chosen since 2 or true,
    }
}

variants! {
    BodyType {
        0 => Static,
        1 => Kinematic,
        2 => Dynamic,
    }
    Sides {
        0 => All,
        1 => OneWay(direction),
        2 => Link { onward },
    }
}

macro_rules! ids {
    ($($type:ty),+) => {$(
        impl Field for $type {
            fn write(&self, sink: &mut impl Sink) {
                sink.number(self.to_bits());
            }

            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                reader.field().map(Self::from_bits)
            }
        }
    )+};
}

ids!(BodyId, ShapeId, JointId, WaterId, CharacterId, ParticleId);

/// A geometry is always valid, so unlike other fields it is checked as it is read.
/// As its place in the registry.
impl Field for JointKind {
    fn write(&self, sink: &mut impl Sink) {
        sink.variant(*self as u8, Self::NAMES[*self as usize]);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let kind = Self::ALL.get(usize::from(reader.field::<u8>()?)).copied();
        kind.or_else(|| reader.fail(Error::Invalid("no JointKind has this tag")))
    }
}

impl Field for Geometry {
    fn write(&self, sink: &mut impl Sink) {
        let (center, vertices, radius) = self.parts();
        sink.field("center", &center);
        sink.field("radius", &radius);
        sink.list(vertices);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let (center, radius) = (reader.field()?, reader.field()?);
        Self::from_parts(center, &reader.field::<Vec<Vec2>>()?, radius).map_or_else(|error| reader.fail(error), Some)
    }
}
