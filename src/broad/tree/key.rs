//! The order of the leaves: by size class, then along Hilbert's curve, which fills a plane or space without a jump.
//!
//! Classes keep a floor or a wall out of the nodes of the pebbles near its middle, which it would inflate. Each class
//! has a grid of its own scale, so that those bits serve both millimetres and the whole world.

use talux_kernels::boxes::Bounds;

use crate::base::float::max;

/// The bits of a place along the curve, which the axes share.
const PLACE_BITS: u32 = 60;
/// The sizes in a class span a factor of 2⁴. Each class in use costs a search one more way down the tree.
const CLASS_BITS: i32 = 4;
/// Sizes in class 0 are under 2⁻⁶ m, which puts the usual 0.25 to 4 m in one class.
const FIRST_CLASS_LOG2: i32 = -6;
/// The last class reaches 2³⁴ m, past the ends of the world, and leaves `u64::MAX` unused.
const LAST_CLASS: i32 = 10;
/// The largest size in a class spans 2⁸ cells of its grid.
const CELL_BITS: i32 = 8;
/// The bias of a 32-bit float's exponent.
const BIAS: i32 = f32::MAX_EXP - 1;
const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;

/// The key of a box.
#[inline]
pub(super) fn of<const N: usize>(Bounds { low, high }: Bounds<N>) -> u64 {
    let (grid_bits, middle): (_, [f32; N]) =
        (PLACE_BITS / N as u32, std::array::from_fn(|axis| 0.5 * (low[axis] + high[axis])));
    // A box too far out for the grid of its size moves up to a class whose grid reaches it.
    let remoteness = middle.into_iter().map(f32::abs).fold(0.0, max) * power_of_two(CELL_BITS + 1 - grid_bits as i32);
    let size = (0..N).map(|axis| high[axis] - low[axis]).fold(remoteness, max);
    let size_log2 = (size.to_bits() >> MANTISSA_BITS) as i32 - BIAS;
    let class = ((size_log2 - FIRST_CLASS_LOG2 + CLASS_BITS) / CLASS_BITS).clamp(0, LAST_CLASS);
    let cells_per_metre = power_of_two(CELL_BITS - FIRST_CLASS_LOG2 - class * CLASS_BITS);
    let cell = |coordinate: f32| {
        let half = 1 << (grid_bits - 1);
        (((coordinate * cells_per_metre) as i32).clamp(-half, half - 1) + half) as u32
    };
    let place = match middle.map(cell)[..] {
        [x, y] => hilbert(x, y),
        [x, y, z] => hilbert_in_space(x, y, z),
        _ => unreachable!("a world has two axes or three"),
    };
    (class as u64) << PLACE_BITS | place
}

#[inline]
fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent + BIAS) as u32) << MANTISSA_BITS)
}

/// How far along the Hilbert curve a cell is, found four bits of each coordinate at a time.
#[inline]
fn hilbert(x: u32, y: u32) -> u64 {
    let (mut distance, mut frame) = (0, 0);
    for shift in (0..u32::BITS / 4).rev().map(|digit| 4 * digit) {
        let step = STEPS[(frame | (x >> shift & 15) << 4 | (y >> shift & 15)) as usize];
        distance = distance << 8 | u64::from(step & 0xff);
        frame = u32::from(step & 0x300);
    }
    distance
}

/// From a frame and four bits each of x and y, to the next frame and eight bits of distance. A frame says how the
/// curve lies in the current square: bit 0 swaps the axes, and bit 1 reverses both.
static STEPS: [u16; 1024] = {
    let mut steps = [0; 1024];
    let mut index = 0;
    while index < steps.len() {
        let (mut frame, mut distance, mut bit) = (index >> 8, 0, 4);
        while bit > 0 {
            bit -= 1;
            let (x, y) = ((index >> (4 + bit) & 1) ^ (frame >> 1), (index >> bit & 1) ^ (frame >> 1));
            let (x, y) = if frame & 1 == 1 { (y, x) } else { (x, y) };
            // The curve goes up the left half and down the right, and is mirrored in its first and last quarters.
            let quarter = (3 * x) ^ y;
            distance = distance << 2 | quarter;
            frame ^= [0b01, 0, 0, 0b11][quarter];
        }
        steps[index] = (frame << 8 | distance) as u16;
        index += 1;
    }
    steps
};

/// The same in space, two bits of each coordinate at a time.
#[inline]
fn hilbert_in_space(x: u32, y: u32, z: u32) -> u64 {
    let (mut distance, mut frame) = (0, 0);
    for shift in (0..PLACE_BITS / 6).rev().map(|digit| 2 * digit) {
        let step = STEPS_IN_SPACE[(frame | (z >> shift & 3) << 4 | (y >> shift & 3) << 2 | (x >> shift & 3)) as usize];
        distance = distance << 6 | u64::from(step & 0x3f);
        frame = u32::from(step & !0x3f);
    }
    distance
}

/// From a frame and two bits each of z, y and x, to the next frame and six bits of distance. A frame's low three bits are
/// the corner at which the curve enters the current cube, and the rest are how far its axes are rolled (Hamilton 2006).
static STEPS_IN_SPACE: [u16; 24 * 64] = {
    /// For each eighth of a cube in the curve's order, the corner at which the curve enters it, and the roll that it adds.
    const EIGHTHS: [(usize, usize); 8] = [(0, 1), (0, 2), (0, 2), (3, 0), (3, 0), (6, 2), (6, 2), (5, 1)];
    const fn rolled(corner: usize, by: usize) -> usize {
        (corner << by | corner >> (3 - by)) & 7
    }
    let mut steps = [0; _];
    let mut index = 0;
    while index < steps.len() {
        let (mut entry, mut roll, mut distance, mut bit) = (index >> 6 & 7, index >> 9, 0, 2);
        while bit > 0 {
            bit -= 1;
            let corner = (index >> bit & 1) | (index >> (2 + bit) & 1) << 1 | (index >> (4 + bit) & 1) << 2;
            // In its own frame, the curve takes the corners in the order of the Gray code.
            let gray = rolled(corner ^ entry, 3 - roll);
            let eighth = gray ^ gray >> 1 ^ gray >> 2;
            distance = distance << 3 | eighth;
            entry ^= rolled(EIGHTHS[eighth].0, roll);
            roll = (roll + EIGHTHS[eighth].1) % 3;
        }
        steps[index] = (roll << 9 | entry << 6 | distance) as u16;
        index += 1;
    }
    steps
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_fills_a_square_from_neighbour_to_neighbour() {
        let mut cells: Vec<(u32, u32)> = (0..64 * 64).map(|i| (4096 + i % 64, 640 + i / 64)).collect();
        cells.sort_by_key(|&(x, y)| hilbert(x, y));
        for pair in cells.windows(2) {
            let [(x0, y0), (x1, y1)] = [pair[0], pair[1]];
            assert_eq!(hilbert(x1, y1), hilbert(x0, y0) + 1);
            assert_eq!(x0.abs_diff(x1) + y0.abs_diff(y1), 1);
        }
    }

    #[test]
    fn the_curve_fills_a_cube_from_neighbour_to_neighbour() {
        let place = |[x, y, z]: [u32; 3]| hilbert_in_space(x, y, z);
        let mut cells: Vec<_> =
            (0..32 * 32 * 32).map(|i| [4096 + i % 32, 640 + i / 32 % 32, (1 << 19) + i / 1024]).collect();
        cells.sort_by_key(|&cell| place(cell));
        for pair in cells.windows(2) {
            assert_eq!(place(pair[1]), place(pair[0]) + 1);
            assert_eq!((0..3).map(|axis| pair[0][axis].abs_diff(pair[1][axis])).sum::<u32>(), 1);
        }
    }
}
