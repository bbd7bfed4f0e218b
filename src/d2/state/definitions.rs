//! The fields of the public types, which snapshots and journals both hold.

use crate::base::error::Error;
use crate::d2::def::{
    BodyDef, BodyTraits, CharacterDef, CharacterSettings, Material, ParticleDef, ParticleMaterial, ParticleSettings,
    ShapeDef, Sides, WaterDef, Wind,
};
use crate::d2::geometry::{Aabb, Geometry, MassData};
use crate::d2::joint::{JointDef, JointKind, LinearMotor};
use crate::d2::math::{Pose, Position, Rotation, Vec2};
use crate::state::field::{Field, Reader, Sink, fields, variants};

fields! {
    Vec2 { x, y }
    Position { x, y }
    Rotation { cos, sin }
    Pose { position, rotation }
    Aabb { min, max }
    MassData { mass, center, inertia }

    BodyTraits {
        kind, enabled, bullet, can_sleep, lock_x, lock_y, fixed_rotation, dominance, linear_damping, angular_damping,
        gravity_scale, sleep_speed, user_data,
    }
    BodyDef { traits, pose, velocity, angular_velocity, asleep, sleep_speed_given since 2 or true }

    Material {
        density, friction, restitution, conveyor_speed, rolling_resistance, friction_combine added 3,
        restitution_combine added 3,
    }
    ShapeDef {
        geometry, material, filter, sides, sensor, hit_events, user_data, density_given since 2 or true,
        detects_sensors added 3,
    }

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

    LinearMotor { velocity, max_force }
    JointDef {
        kind, bodies, anchors, local_anchors, axis, wheels, ratio, tooth, starting_angle, motor, limits, spring,
        linear_motor, linear_spring, target, break_force, break_torque, collide_connected, user_data,
        collision_chosen since 2 or true,
    }
}

variants! {
    Sides {
        0 => All,
        1 => OneWay(direction),
        2 => Link { onward },
    }
}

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

/// A geometry is always valid, so unlike other fields it is checked as it is read.
impl Field for Geometry {
    fn write(&self, sink: &mut impl Sink) {
        let (center, vertices, radius) = self.parts();
        sink.field("center", &center);
        sink.field("radius", &radius);
        sink.list(vertices);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let (center, radius) = (reader.field()?, reader.field()?);
        let vertices: Vec<Vec2> = reader.field()?;
        reader.accept(Self::from_parts(center, &vertices, radius))
    }
}
