//! The fields of the public types that snapshots and journals both hold, other than those of geometries and joints.

use crate::d3::def::{BodyDef, BodyTraits, Material, ShapeDef};
use crate::d3::geometry::MassData;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::state::field::fields;

fields! {
    Vec3 { x, y, z }
    Position { x, y, z }
    Rotation { x, y, z, w }
    Pose { position, rotation }
    MassData { mass, center, inertia }

    BodyTraits {
        kind, enabled, bullet, can_sleep, lock_x, lock_y, lock_z, rotation_locks, linear_damping, angular_damping,
        gravity_scale, sleep_speed, user_data,
    }
    BodyDef { traits, pose, velocity, angular_velocity, asleep, sleep_speed }

    Material { density, friction, restitution, friction_combine added 3, restitution_combine added 3 }
    ShapeDef { geometry, material, density_given, filter, sensor, hit_events, user_data, detects_sensors added 3 }
}
