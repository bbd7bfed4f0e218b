//! The colours of a picture. They are few, so that one GIF palette holds them all and an animation does not flicker.

use talux::DrawnParticle;

/// A colour's red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

pub const BACKGROUND: Rgb = [18, 22, 33];
pub const STATIC: Rgb = [104, 116, 140];
pub const KINEMATIC: Rgb = [176, 190, 214];
/// Joints, and contacts that have no graph colour.
pub const MARK: Rgb = [245, 247, 252];
pub const BOUNDS: Rgb = [214, 112, 226];
/// A volume of water, its surface, and how much it hides out of 255. Over the background it makes one of the shades.
pub const WATER: Rgb = RAMP[0];
pub const SURFACE: Rgb = RAMP[1];
pub const WATER_OPACITY: u8 = (OUTLINE * 255.0) as u8;

/// How much of its colour a sleeping body keeps.
pub const ASLEEP: f32 = 0.5;
/// The same in 3D, where shadow takes away more.
#[cfg(feature = "d3")]
pub const ASLEEP_IN_LIGHT: f32 = 0.7;
/// How much of a shape's colour its outline keeps.
pub const OUTLINE: f32 = 0.35;

/// Dynamic bodies take their colours from this ramp in the order of the scene, which makes mixing visible.
const RAMP: [Rgb; 6] = [[74, 134, 247], [46, 196, 222], [78, 217, 160], [247, 214, 92], [250, 146, 72], [240, 88, 118]];
const RAMP_STEPS: usize = 36;
/// The strengths at which each colour is in a GIF's palette. Edges fall on the nearest.
const SHADES: [f32; 6] = [1.0, 0.83, 0.66, ASLEEP, OUTLINE, ASLEEP * OUTLINE];

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

/// A colour faded towards the background.
pub fn shade(color: Rgb, strength: f32) -> Rgb {
    mix(BACKGROUND, color, strength)
}

/// The mean of some colours, each faded to its own strength.
#[cfg(feature = "d3")]
pub fn mean_shade(shades: impl ExactSizeIterator<Item = (Rgb, f32)>) -> Rgb {
    let (share, background) = ((shades.len() as f32).recip(), BACKGROUND.map(f32::from));
    let add = |sum: [f32; 3], (color, strength): (Rgb, f32)| {
        [0, 1, 2].map(|i| sum[i] + (f32::from(color[i]) - background[i]) * strength * share)
    };
    shades.fold(background, add).map(|channel| (channel + 0.5) as u8)
}

fn ramp(step: usize) -> Rgb {
    let along = step as f32 / RAMP_STEPS as f32 * (RAMP.len() - 1) as f32;
    mix(RAMP[along as usize], RAMP[along as usize + 1], along.fract())
}

/// Light and shadow need more shades of each colour, so a 3D picture takes only every so many steps of the ramp.
#[cfg(feature = "d3")]
pub const LIT_STRIDE: usize = 2;

/// The colour of the body at `index` among `count`, out of every `stride`th of the ramp.
pub fn body(index: usize, count: usize, stride: usize) -> Rgb {
    ramp((index * RAMP_STEPS / count.max(1)).min(RAMP_STEPS - 1) / stride * stride)
}

/// The colour that stands for one colour of the constraint graph.
pub fn graph(index: usize) -> Rgb {
    /// Shares no factor with the number of steps, and sets the first few far apart.
    const STRIDE: usize = 13;
    ramp(index * STRIDE % RAMP_STEPS)
}

/// Water, from still to rushing.
const LIQUID: [Rgb; 2] = [[32, 104, 222], [196, 234, 255]];
const LIQUID_STEPS: usize = 12;

fn liquid(step: usize) -> Rgb {
    mix(LIQUID[0], LIQUID[1], step as f32 / (LIQUID_STEPS - 1) as f32)
}

/// Water gets paler with speed, powder is yellow and syrup orange. Jelly goes from green to red as it gets stiffer.
pub fn particle(particle: &DrawnParticle) -> Rgb {
    /// The speed of the palest water, over the square root of its particles' radius.
    const RUSHING: f32 = 75.0;
    let step = match (particle.stiffness, particle.material) {
        (Some(stiffness), _) => (10 + (stiffness * 50.0) as usize).min(RAMP_STEPS - 1),
        (_, material) if material.powder > 0.0 => 21,
        (_, material) if material.viscosity > 0.25 => 27,
        _ => {
            let haste = particle.velocity.length() / (RUSHING * particle.radius.sqrt());
            return liquid(((haste * LIQUID_STEPS as f32) as usize).min(LIQUID_STEPS - 1));
        }
    };
    ramp(step)
}

/// Every colour of a 2D picture, at every shade. There are fewer than 256.
pub fn flat() -> Vec<Rgb> {
    let colors = (0..RAMP_STEPS).map(ramp).chain([STATIC, KINEMATIC, MARK, BOUNDS]);
    let shaded = colors.flat_map(|color| SHADES.map(|strength| shade(color, strength)));
    [BACKGROUND].into_iter().chain(shaded).chain((0..LIQUID_STEPS).map(liquid)).collect()
}

/// The same for a 3D picture. Scenery has the most shades, since bands show most on large surfaces.
#[cfg(feature = "d3")]
pub fn lit() -> Vec<Rgb> {
    let shades = |color, count: u8| (1..=count).map(move |step| shade(color, f32::from(step) / f32::from(count)));
    let bodies = (0..RAMP_STEPS).step_by(LIT_STRIDE).flat_map(|step| shades(ramp(step), 11));
    [BACKGROUND, MARK, BOUNDS]
        .into_iter()
        .chain(bodies)
        .chain(shades(STATIC, 36))
        .chain(shades(KINEMATIC, 16))
        .collect()
}
