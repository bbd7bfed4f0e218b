//! The fields of the public types that every dimension has.

use super::field::{Field, Reader, Sink, fields, variants};
use crate::base::id::{BodyId, CharacterId, JointId, ParticleId, ShapeId, WaterId};
use crate::def::{BodyType, CombineRule, Explosion, Filter, Motor, Settings, Spring};

fields!(<V> Settings<V> {
    gravity, sleep, time_to_sleep, continuous, solver_iterations, relax_iterations, contact_hertz, contact_damping,
    joint_hertz, joint_damping, push_speed, allowed_penetration, gap_share, restitution_threshold, hit_speed,
    persistent_manifolds, manifold_drift, deepest_point_only, max_speed, max_angular_speed,
    length_unit since 2 or 1.0,
});

fields!(<P> Explosion<P> { center, radius, impulse, falloff, mask });

fields! {
    Filter { category, mask, group }
    Motor { speed, max_force }
    Spring { hertz, damping, target, max_force }
}

variants! {
    BodyType {
        0 => Static,
        1 => Kinematic,
        2 => Dynamic,
    }

    CombineRule {
        0 => Default,
        1 => Average,
        2 => GeometricMean,
        3 => Min,
        4 => Multiply,
        5 => Max,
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
