//! Where a picture is taken from.

use std::f32::consts::PI;

use talux::d3::{Position, Ray, Vec3};
use talux::limits::{MAX_LENGTH, MAX_POSITION, MIN_LENGTH};

use super::raster::{Lens, Vertex};
use crate::framing::Area;
use crate::{Error, Result};

/// From the target towards the usual camera: in front, to the right and above, so that a box shows three sides.
const USUAL_BEARING: Vec3 = Vec3::new(0.55, 0.55, 1.0);
/// In degrees. A long lens keeps near bodies from dwarfing far ones.
const USUAL_FOV: f32 = 30.0;
/// The clear border around what is framed, as a share of the picture.
const MARGIN: f32 = 0.08;
/// The same in metres, so that a lone ball is seen with some of its floor.
const CLEARANCE: f64 = 0.25;
/// Whatever is nearer than this share of the target's distance is clipped away.
const NEAR: f32 = 1e-4;
/// The nearest and the farthest that zooming takes the eye from its target, in metres.
const MIN_DEPTH: f32 = 10.0 * MIN_LENGTH;
const MAX_DEPTH: f32 = 100.0 * MAX_LENGTH;
/// In radians. Orbiting stops just short of the poles, beyond which the picture would turn over.
const MAX_PITCH: f32 = 1.56;

/// Where a picture of a 3D world is taken from, with y as up. The default one frames whatever moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    eye: Option<Position>,
    target: Option<Position>,
    fov: Option<f32>,
}

impl Camera {
    /// A camera that stands at `eye`, has `target` at the middle of the picture, and sees `fov` degrees from the picture's
    /// top to its bottom.
    ///
    /// Without an eye, it stands in front, to the right and above, just far enough away to see whatever moves. Without a
    /// target, it looks at the middle of whatever moves. The usual field of view is 30 degrees.
    ///
    /// # Errors
    /// If a point is outside the world's limits, the two are the same, or the field of view is not from 1 to 150 degrees.
    pub fn new(eye: Option<Position>, target: Option<Position>, fov: Option<f32>) -> Result<Self> {
        if !eye.into_iter().chain(target).flat_map(<[f64; 3]>::from).all(|number| number.abs() <= MAX_POSITION) {
            return Err(Error::Position);
        }
        if eye.zip(target).is_some_and(|(eye, target)| (eye - target).length() < MIN_LENGTH) {
            return Err(Error::NoDirection);
        }
        match fov {
            Some(degrees) if !(1.0..=150.0).contains(&degrees) => Err(Error::FieldOfView(degrees)),
            _ => Ok(Self { eye, target, fov }),
        }
    }
}

/// The axes of a view, which is never rolled.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
}

impl Axes {
    pub fn looking_along(direction: Vec3) -> Self {
        let forward = direction.normalized().or((-USUAL_BEARING).normalized()).unwrap_or(-Vec3::Z);
        // A view straight up or down has no horizon to be level with.
        let right = forward.cross(Vec3::Y).normalized().unwrap_or(Vec3::X);
        Self { right, up: right.cross(forward), forward }
    }

    /// The nearest eye that sees all of `points`, through a frustum whose sides have these `slopes` to its axis. That
    /// axis goes through the origin, unless the eye `may_shift` sideways to centre the points.
    fn nearest_eye(self, points: impl Iterator<Item = Vec3> + Clone, slopes: [f32; 2], may_shift: bool) -> Vec3 {
        // Each side is pushed in until it touches a point. Two opposite sides then meet along a line, on which an eye
        // would just see everything, and the eye goes as far back as the farther of the two lines.
        let meeting = |axis: Vec3, slope: f32| {
            let outermost = |normal: Vec3| points.clone().map(|point| point.dot(normal)).fold(f32::MIN, f32::max);
            let [high, low] = [axis, -axis].map(|side| outermost(side - self.forward * slope));
            let shift = if may_shift { 0.5 * (high - low) } else { 0.0 };
            (axis * shift, f32::max(high - shift, low + shift) / slope)
        };
        let [(aside, back), (above, further_back)] = [meeting(self.right, slopes[0]), meeting(self.up, slopes[1])];
        aside + above - self.forward * back.max(further_back)
    }
}

/// Maps a 3D world onto the pixels of a picture, as a pinhole camera does. They count from its top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    camera: Camera,
    pub(super) eye: Position,
    pub(super) axes: Axes,
    /// The distance at which a metre covers a pixel.
    pub(super) focal_length: f32,
    size: [f32; 2],
    near: f32,
    /// How far ahead the target is.
    depth: f32,
}

// These methods take and give points from the eye, which 32 bits can hold wherever the eye is.
impl Projection {
    /// Whatever the camera leaves open is chosen so as to show `areas`.
    pub(super) fn new(camera: Camera, areas: &[Area<3>], size: [u32; 2]) -> Self {
        let size = size.map(|pixels| pixels as f32);
        let focal_length = 0.5 * size[1] / libm::tanf(0.5 * camera.fov.unwrap_or(USUAL_FOV).to_radians());
        let target =
            camera.target.unwrap_or_else(|| areas.iter().copied().fold(Area::EMPTY, Area::union).center().into());
        let axes = Axes::looking_along(camera.eye.map_or(-USUAL_BEARING, |eye| target - eye));
        let eye = camera.eye.unwrap_or_else(|| {
            let slopes = size.map(|pixels| 0.5 * pixels / (focal_length * (1.0 + MARGIN)));
            let points = areas.iter().flat_map(|area| corners(area.grown(CLEARANCE))).map(|corner| corner - target);
            target + axes.nearest_eye(points, slopes, camera.target.is_none())
        });
        let near = NEAR * (target - eye).length().max(MIN_LENGTH);
        Self { camera, eye, axes, focal_length, size, near, depth: axes.forward.dot(target - eye).max(MIN_DEPTH) }
    }

    /// Maps points onto a grid of `samples` to the side of a pixel, which starts at the picture's row `top`.
    pub(super) fn lens(&self, samples: usize, top: usize) -> Lens {
        let (Axes { right, up, forward }, scale) = (self.axes, samples as f32);
        Lens {
            across: (right * self.focal_length + forward * (0.5 * self.size[0])) * scale,
            down: (up * -self.focal_length + forward * (0.5 * self.size[1] - top as f32)) * scale,
            divisor: forward,
            closeness: Vec3::ZERO,
            offsets: [0.0, 0.0, 0.0, 1.0],
            near: self.near.into(),
        }
    }

    /// The point that is seen at a place in the picture, at this distance along the camera's axis.
    pub(super) fn unproject(&self, [x, y]: [f32; 2], depth: f32) -> Vec3 {
        let Axes { right, up, forward } = self.axes;
        let aside = right * (x - 0.5 * self.size[0]) + up * (0.5 * self.size[1] - y);
        (forward + aside * self.focal_length.recip()) * depth
    }
}

impl Projection {
    /// Where a point of the world is seen, unless it is behind the eye.
    pub fn pixel_of(&self, point: Position) -> Option<[f32; 2]> {
        let Vertex { x, y, w, .. } = self.lens(1, 0).vertex(point - self.eye, Vec3::ZERO);
        (w > 0.0).then(|| [(x / w) as f32, (y / w) as f32])
    }

    /// The point that is seen at a pixel, and is as far ahead as the point `beside`.
    pub fn point_at(&self, pixel: [f32; 2], beside: Position) -> Position {
        self.eye + self.unproject(pixel, self.axes.forward.dot(beside - self.eye))
    }

    /// The line of sight through a pixel, to a hundred times the depth of the target.
    pub fn ray_at(&self, pixel: [f32; 2]) -> Ray {
        Ray::new(self.eye, self.unproject(pixel, 100.0 * self.depth))
    }

    /// The camera in whose picture the target has moved by these pixels.
    pub fn panned(&self, [right, down]: [f32; 2]) -> Camera {
        let target = self.eye + self.unproject([0.5 * self.size[0] - right, 0.5 * self.size[1] - down], self.depth);
        self.moved_to(target, self.axes.forward * -self.depth)
    }

    /// The camera that is `factor` times as near to its target, and has moved along the line of sight `at` one pixel.
    pub fn zoomed(&self, at: [f32; 2], factor: f32) -> Camera {
        let depth = (self.depth / factor).clamp(MIN_DEPTH, MAX_DEPTH);
        let ahead = self.axes.forward * depth;
        self.moved_to(self.eye + self.unproject(at, self.depth - depth) + ahead, -ahead)
    }

    /// The camera that has gone round its target, as if the world were turned by a drag of these pixels. A drag of the
    /// picture's height is half a turn.
    pub fn orbited(&self, by: [f32; 2]) -> Camera {
        let ([aside, down], Axes { right, forward, .. }) = (by.map(|pixels| PI * pixels / self.size[1]), self.axes);
        let (east, south) = libm::sincosf(libm::atan2f(-right.z, right.x) - aside);
        let pitch = libm::asinf(-forward.y.clamp(-1.0, 1.0)) + down;
        let (above, level) = libm::sincosf(pitch.clamp(-MAX_PITCH, MAX_PITCH));
        self.moved_to(self.eye + forward * self.depth, Vec3::new(east * level, above, south * level) * self.depth)
    }

    /// A camera that cannot go there stays where it is.
    fn moved_to(&self, target: Position, to_eye: Vec3) -> Camera {
        Camera::new(Some(target + to_eye), Some(target), self.camera.fov).unwrap_or(self.camera)
    }
}

/// Bit `axis` of a corner's index says whether it is at the upper end of that axis.
pub fn corners(area: Area<3>) -> [Position; 8] {
    std::array::from_fn(|index| [0, 1, 2].map(|axis| [area.lower, area.upper][index >> axis & 1][axis]).into())
}
