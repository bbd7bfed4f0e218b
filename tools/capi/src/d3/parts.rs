//! Vectors, rotations and poses, as the separate numbers that C has them in.

use bytemuck::Pod;
use talux::d3::{Pose, Position, Rotation, Vec3};

use crate::args::{Loose, Place, loose_input};
use crate::pose_format::{Format, Real, coordinate};
use crate::status::Outcome;
use crate::value::Value;

/// What stands for no triangle or no material, as a number of any width.
pub(crate) fn index_or_none(index: Option<impl Into<u32>>) -> u32 {
    index.map_or(super::mesh::TLX3_NONE, Into::into)
}

/// The part of a vector or a rotation that is so far after its x.
pub(crate) fn part(vector: impl Pod, index: u32) -> Value {
    bytemuck::cast_slice::<_, f32>(&[vector])[index as usize].into()
}

/// The same part, to change.
pub(crate) fn part_mut(vector: &mut impl Pod, index: u32) -> &mut f32 {
    &mut bytemuck::cast_slice_mut(std::slice::from_mut(vector))[index as usize]
}

/// A record's three numbers for a vector.
pub(crate) fn wide(vector: Vec3) -> [f64; 3] {
    [vector.x, vector.y, vector.z].map(f64::from)
}

/// The vector in three of a record's numbers.
pub(crate) fn narrow(vector: [f64; 3]) -> Vec3 {
    vector.map(|part| part as f32).into()
}

/// A record that starts with a point and a vector, and ends with `rest`.
pub(crate) fn placed<const REST: usize, const ALL: usize>(
    point: Position,
    vector: Vec3,
    rest: [f32; REST],
) -> [f64; ALL] {
    const { assert!(ALL == 6 + REST) };
    let head: [f64; 6] = bytemuck::cast([point.into(), wide(vector)]);
    std::array::from_fn(|index| head.get(index).copied().unwrap_or_else(|| rest[index - 6].into()))
}

/// The pose in the caller's seven numbers.
pub(crate) unsafe fn read_pose(pose: *const f64) -> Outcome<Pose> {
    Ok(loose_input(pose.cast::<[f64; 7]>(), 1_u32, "pose")?[0].get().decode())
}

impl<R: Real> Format for [R; 7] {
    type Pose = Pose;

    const EXACT: bool = size_of::<R>() == size_of::<f64>();

    #[inline]
    fn encode(poses: &[Pose], out: &mut [Place<Self>]) {
        for (&Pose { position, rotation: Rotation { x, y, z, w } }, out) in poses.iter().zip(out) {
            let at = [position.x, position.y, position.z].map(R::round);
            out.write([at[0], at[1], at[2], x.into(), y.into(), z.into(), w.into()]);
        }
    }

    #[inline]
    fn decode(self) -> Pose {
        let [x, y, z, rotation @ ..] = self.map(R::into);
        Pose::new([x, y, z], rotation.map(|part: f64| part as f32))
    }

    #[inline]
    fn decode_over(given: &[Loose<Self>], poses: &mut [Pose]) {
        for (pose, given) in poses.iter_mut().zip(given.iter().map(|given| given.get())) {
            let old = <[f64; 3]>::from(pose.position);
            *pose = Pose::new([0, 1, 2].map(|axis| coordinate(given[axis], old[axis])), given.decode().rotation);
        }
    }
}
