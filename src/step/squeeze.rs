//! Which bodies keep their ballast although they move.
//!
//! A light body at the bottom of a heap of heavy ones is crushed as soon as it is left its own mass, and is then shot out at a speed
//! that crushes others. A heap in which that happens boils for ever. So a body that is squeezed may have ballast as if it stood still.
//! It goes where its neighbours take it, whatever its mass, and the ballast goes with the load.

use crate::base::float::max;

/// A load crushes a body if it is this many times one that strains it. The foot of a column of 300 like bodies has as much.
pub(crate) const CRUSHING: f32 = 10.0;
/// The greatest speed of a point of such a body, in m/s. A heap flows more slowly, and anything faster is a blow.
const FLOWING: f32 = 6.0;
/// The sum of the forces on it is less than this share of the greatest.
const UNBALANCED: f32 = 0.9;

/// Whether a body is squeezed, given its `speed` in m/s and its solved `contacts`. `load` gives a contact's normal force, and `normal`
/// its direction from A to B.
pub(crate) fn is_squeezed<const N: usize, Contacts: Iterator<Item = (u32, usize)>>(
    speed: f32,
    contacts: impl Fn() -> Contacts,
    load: impl Fn(u32) -> f32,
    normal: impl Fn(u32) -> [f32; N],
) -> bool {
    /// The forces are summed in whole parts of the greatest, so that their order does not matter.
    const PARTS: f32 = 1024.0;
    const MOST: f32 = UNBALANCED * PARTS;
    let greatest = if speed < FLOWING { contacts().map(|(slot, _)| load(slot)).fold(0.0, max) } else { 0.0 };
    let mut sum = [0_i64; N];
    for (slot, side) in contacts().take_while(|_| greatest > 0.0) {
        let parts = load(slot) / greatest * [-PARTS, PARTS][side];
        if parts != 0.0 {
            sum.iter_mut().zip(normal(slot)).for_each(|(sum, along)| *sum += (along * parts) as i64);
        }
    }
    greatest > 0.0 && sum.map(|along| along as f32 * along as f32).iter().sum::<f32>() < MOST * MOST
}
