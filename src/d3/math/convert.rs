//! Conversions to and from arrays, and the types of `glam` and `mint`.

use super::{Position, Rotation, Vec3};

/// Converts both ways between one of our types and others, by way of an array of its components.
macro_rules! conversions {
    ($($own:ty as $array:ty { $($(#[$feature:meta])* $other:ty),* })+) => {$(
        impl From<$array> for $own {
            #[inline]
            fn from(array: $array) -> Self {
                bytemuck::cast(array)
            }
        }

        impl From<$own> for $array {
            #[inline]
            fn from(own: $own) -> Self {
                bytemuck::cast(own)
            }
        }
        $(
            $(#[$feature])*
            impl From<$other> for $own {
                #[inline]
                fn from(other: $other) -> Self {
                    Into::<$array>::into(other).into()
                }
            }

            $(#[$feature])*
            impl From<$own> for $other {
                #[inline]
                fn from(own: $own) -> Self {
                    bytemuck::cast::<_, $array>(own).into()
                }
            }
        )*
    )+};
}

conversions! {
    Vec3 as [f32; 3] {
        #[cfg(feature = "glam")] glam::Vec3,
        #[cfg(feature = "glam")] glam::Vec3A,
        #[cfg(feature = "mint")] mint::Vector3<f32>,
        #[cfg(feature = "mint")] mint::Point3<f32>
    }
    Position as [f64; 3] {
        #[cfg(feature = "glam")] glam::DVec3,
        #[cfg(feature = "mint")] mint::Vector3<f64>,
        #[cfg(feature = "mint")] mint::Point3<f64>
    }
    Rotation as [f32; 4] {
        #[cfg(feature = "mint")] mint::Quaternion<f32>
    }
}

impl From<Vec3> for Position {
    /// The point that is this far from the world's origin.
    #[inline]
    fn from(offset: Vec3) -> Self {
        offset.wide().into()
    }
}

#[cfg(feature = "glam")]
impl From<glam::Vec3> for Position {
    #[inline]
    fn from(point: glam::Vec3) -> Self {
        point.as_dvec3().into()
    }
}

#[cfg(feature = "glam")]
impl From<glam::Quat> for Rotation {
    #[inline]
    fn from(rotation: glam::Quat) -> Self {
        rotation.to_array().into()
    }
}

#[cfg(feature = "glam")]
impl From<Rotation> for glam::Quat {
    #[inline]
    fn from(rotation: Rotation) -> Self {
        Self::from_array(rotation.into())
    }
}
