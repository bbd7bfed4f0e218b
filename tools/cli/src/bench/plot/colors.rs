//! As many colours as there are series, no two the same.

use std::collections::HashSet;

use plotters::prelude::*;

/// Okabe and Ito's colours, which stay distinct under colour blindness, and five more: one for each stage.
const CHOSEN: [(u8, u8, u8); 12] = [
    (0, 114, 178),
    (230, 159, 0),
    (0, 158, 115),
    (213, 94, 0),
    (86, 180, 233),
    (204, 121, 167),
    (51, 34, 136),
    (240, 228, 66),
    (136, 34, 85),
    (120, 126, 138),
    (110, 75, 30),
    (20, 20, 20),
];

/// The first `count` colours of an endless list.
pub fn distinct(count: usize) -> Vec<RGBColor> {
    // Irrational strides never come back to the same place, and keep neighbours in the list far apart.
    let spread = (0..).map(|index| {
        let along = |stride: f64| (f64::from(index) * stride).fract();
        HSLColor(along(0.618_033_989), 0.95 - 0.5 * along(0.732_050_808), 0.3 + 0.4 * along(0.414_213_562)).rgb()
    });
    let mut seen = HashSet::new();
    let unseen = CHOSEN.into_iter().chain(spread).filter(|&color| seen.insert(color));
    unseen.take(count).map(|(red, green, blue)| RGBColor(red, green, blue)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_series_share_a_colour() {
        assert_eq!(distinct(2000).iter().map(Color::rgb).collect::<HashSet<_>>().len(), 2000);
    }
}
