//! Finds the vertices that stand for one place.

use crate::base::id::NONE;
use crate::d3::math::Vec3;

/// The side of a cell of the grid, in tolerances. Most vertices are then near only one or two cells, and few fit in one.
const CELL: f64 = 8.0;
/// Shifts the grid by this share of a cell, so that its walls miss the round numbers at which vertices tend to be.
const ASKEW: f64 = 0.437;

/// For each vertex, the first that is kept and is within `tolerance` of it along each axis. It is itself kept if there is
/// none. So no vertex moves farther than that, however long a row of near ones is.
pub(super) fn representatives(vertices: &[Vec3], tolerance: f32) -> Vec<u32> {
    // The kept vertices are in a hash table of cells, with a chain for each bucket.
    let bits = vertices.len().next_power_of_two().ilog2() + 1;
    let (mut heads, mut chains) = (vec![NONE; 1 << bits], vec![NONE; vertices.len()]);
    let bucket = |cell: [i64; 3]| {
        let mix = |hash: u64, part: i64| (hash.rotate_left(26) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (cell.into_iter().fold(0, mix) >> (u64::BITS - bits)) as usize
    };
    let cell_of = |vertex: Vec3, shift: f64| {
        <[f32; 3]>::from(vertex).map(|part| match tolerance > 0.0 {
            true => libm::floor(f64::from(part) / (CELL * f64::from(tolerance)) + (ASKEW + shift / CELL)) as i64,
            false => part.to_bits().into(),
        })
    };
    let representative = |(index, &vertex): (u32, &Vec3)| {
        let ([x0, y0, z0], [x1, y1, z1], mut first) = (cell_of(vertex, -1.0), cell_of(vertex, 1.0), index);
        for cell in (x0..=x1).flat_map(|x| (y0..=y1).flat_map(move |y| (z0..=z1).map(move |z| [x, y, z]))) {
            let mut other = heads[bucket(cell)];
            while other != NONE {
                let apart = (vertices[other as usize] - vertex).abs();
                if apart.x <= tolerance && apart.y <= tolerance && apart.z <= tolerance {
                    first = first.min(other);
                }
                other = chains[other as usize];
            }
        }
        if first == index {
            chains[index as usize] = std::mem::replace(&mut heads[bucket(cell_of(vertex, 0.0))], index);
        }
        first
    };
    (0..).zip(vertices).map(representative).collect()
}
