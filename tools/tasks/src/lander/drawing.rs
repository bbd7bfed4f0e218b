//! The lander's picture.

use talux::{Member, Position, Result, Vec2};

use super::craft::Craft;
use super::engines::Throttles;
use super::moon::PAD;
use crate::episode::Episode;
use crate::picture::{Picture, Rgb};

const SPACE: Rgb = [12, 14, 28];
const DUST: Rgb = [150, 152, 162];
const RIM: Rgb = [215, 217, 225];
const FLAG: Rgb = [250, 205, 60];
const HULL: Rgb = [90, 160, 240];
const LEG: Rgb = [190, 215, 245];
const FLAME: Rgb = [255, 140, 50];

pub(super) fn draw(member: &Member<'_>, craft: &Craft, episode: &Episode) -> Result<Picture> {
    let mut picture = Picture::new(Vec2::ZERO, SPACE);
    let (Throttles { main, side }, pose) = (Throttles::of(episode), member.body(craft.hull)?.pose());
    let main_flame = [[-0.25, -0.33], [0.25, -0.33], [0.0, -0.33 - 1.2 * main]];
    let wall = -0.47 * side.signum();
    let side_flame = [[wall, 0.3], [wall, 0.55], [wall - 0.7 * side, 0.43]];
    for (flame, _) in [(main_flame, main), (side_flame, side)].into_iter().filter(|&(_, throttle)| throttle != 0.0) {
        picture.polygon(flame.map(|point| pose.to_world(point) - Position::ORIGIN), FLAME);
    }
    picture.ground(&episode.ground, [DUST, RIM, DUST]);
    for foot in PAD {
        picture.line([foot, foot + Vec2::new(0.0, 1.6)], 1.5, RIM);
        picture.polygon([[0.0, 1.6], [0.0, 1.2], [0.8, 1.4]].map(|corner| foot + Vec2::from(corner)), FLAG);
    }
    for leg in craft.legs {
        let leg_top = member.body(leg)?.pose().to_world([0.0, 0.25]);
        picture.line([pose.position, leg_top].map(|end| end - Position::ORIGIN), 1.5, LEG);
        picture.part(member, leg, LEG)?;
    }
    picture.part(member, craft.hull, HULL)?;
    Ok(picture)
}
