//! Transforms composed down a hierarchy.
//!
//! `GlobalTransform` will not do: it is a frame old, and its SIMD arithmetic rounds differently on different CPUs. The
//! double-precision types of `glam` are scalar everywhere.

use bevy_math::{DAffine3, DMat3, DQuat, DVec3};
use bevy_transform::components::Transform;

/// Two maps that differ by less than this share differ only by the rounding of the single-precision numbers in them.
pub const ROUNDING: f64 = 1e-6;

/// Where an entity is in the world, with the scales of its ancestors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub affine: DAffine3,
    /// How it is turned, with all scale left out.
    pub rotation: DQuat,
    /// −1 for each axis that is mirrored, and otherwise 1.
    signs: DVec3,
}

impl Frame {
    pub const WORLD: Self = Self { affine: DAffine3::IDENTITY, rotation: DQuat::IDENTITY, signs: DVec3::ONE };

    /// The frame of a child.
    pub fn then(&self, local: &Transform) -> Self {
        let (scale, rotation) = (local.scale.as_dvec3(), local.rotation.as_dquat());
        let rotation = rotation / rotation.length();
        let affine = DAffine3 { matrix3: stretched(rotation, scale), translation: local.translation.as_dvec3() };
        Self {
            affine: self.affine * affine,
            rotation: self.rotation * self.mirrored(rotation),
            signs: self.signs * scale.signum(),
        }
    }

    /// The transform of a child that is at this place in the world, unless this frame is flat.
    pub fn local(&self, translation: DVec3, rotation: DQuat, like: &Transform) -> Option<Transform> {
        let matrix = self.affine.matrix3.try_inverse()?;
        let translation = (matrix * (translation - self.affine.translation)).as_vec3();
        let rotation = self.mirrored(self.rotation.conjugate() * rotation).as_quat();
        translation.is_finite().then_some(Transform { translation, rotation, ..*like })
    }

    /// A turn as it looks in this frame's mirrors. Its axis is a pseudovector, so an odd number of them also negates it.
    fn mirrored(&self, rotation: DQuat) -> DQuat {
        let axis = rotation.xyz() * self.signs * self.signs.element_product();
        DQuat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }
}

/// The map that scales and then turns. The rotation's matrix is built by hand, since `glam`'s may assert on a NaN.
fn stretched(rotation: DQuat, scale: DVec3) -> DMat3 {
    let (axis, w) = (rotation.xyz(), rotation.w);
    let [x, y, z] = DVec3::AXES.map(|unit| unit + 2.0 * axis.cross(axis.cross(unit) + w * unit));
    DMat3::from_cols(x * scale.x, y * scale.y, z * scale.z)
}

/// Whether two placements are the same but for rounding.
pub fn is_near(a: &DAffine3, b: &DAffine3) -> bool {
    let columns = |it: &DAffine3| [it.matrix3.x_axis, it.matrix3.y_axis, it.matrix3.z_axis, it.translation];
    columns(a).into_iter().zip(columns(b)).all(|(a, b)| a.distance(b) <= ROUNDING * a.length())
}

/// Whether two lengths are the same but for rounding.
pub fn is_alike(a: f64, b: f64) -> bool {
    (a - b).abs() <= ROUNDING * a.abs()
}
