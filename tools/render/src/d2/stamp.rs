//! Painting a small shape pixel by pixel, from each pixel's distance to its outline.
//!
//! The rasteriser of paths spends far longer setting up for such a shape than filling it, and a pile has thousands.

use talux::Vec2;
use talux::limits::MAX_POLYGON_VERTICES;
use tiny_skia::Pixmap;

use super::clip::Pixel;
use crate::palette::Rgb;

/// The most pixels that a stamp is wide or high. Beyond that, filling whole runs of pixels is quicker.
const MAX_SIDE: f64 = 96.0;
/// A corner that is rounded by fewer pixels than this looks sharp.
const SHARP: f32 = 0.25;

/// Everything within a radius of a convex core, in pixels.
pub struct Stamp {
    edges: [Edge; MAX_POLYGON_VERTICES],
    count: usize,
    radius: f32,
    lower: Pixel,
    upper: Pixel,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    start: Vec2,
    /// Of unit length.
    along: Vec2,
    length: f32,
}

impl Edge {
    /// How far outside the edge's line a point is, and how far beyond its ends.
    fn offsets(&self, point: Vec2) -> [f32; 2] {
        let [x, y] = [point.x - self.start.x, point.y - self.start.y];
        let progress = x * self.along.x + y * self.along.y;
        [y * self.along.x - x * self.along.y, (-progress).max(progress - self.length).max(0.0)]
    }
}

impl Stamp {
    /// The stamp of a core that runs counter-clockwise on the screen, unless it is too large.
    pub fn new(core: &[Pixel], radius: f64) -> Option<Self> {
        let extreme = |pick: fn(f64, f64) -> f64, reach: f64| {
            [0, 1].map(|axis| core.iter().map(|corner| corner[axis]).fold(core[0][axis], pick) + reach)
        };
        let (lower, upper) = (extreme(f64::min, -radius), extreme(f64::max, radius));
        if !(0..2).all(|axis| upper[axis] - lower[axis] <= MAX_SIDE) {
            return None;
        }
        let corner = |index: usize| Vec2::new(core[index % core.len()][0] as f32, core[index % core.len()][1] as f32);
        let mut edges = [Edge::default(); MAX_POLYGON_VERTICES];
        for (index, edge) in edges.iter_mut().enumerate().take(core.len()) {
            let (start, span) = (corner(index), corner(index + 1) - corner(index));
            *edge = Edge { start, along: span.normalized().unwrap_or(Vec2::new(1.0, 0.0)), length: span.length() };
        }
        // A segment's way back is the same edge again.
        let count = if core.len() == 2 { 1 } else { core.len() };
        Some(Self { edges, count, radius: radius as f32, lower, upper })
    }

    /// Fills it, and then draws its `outline` if it has one, in that colour and that many pixels wide.
    pub fn press(&self, pixmap: &mut Pixmap, color: Rgb, outline: Option<(Rgb, f32)>) {
        let (outline_color, width) = outline.unwrap_or((color, 0.0));
        // As far from the outline as a pixel's centre can be and yet be touched by it.
        let reach = 0.5 * (width + 1.0);
        let size = [pixmap.width() as usize, pixmap.height() as usize];
        let [columns, rows] = [0, 1].map(|axis| {
            let first_at = |place: f64| ((place + 0.5) as usize).min(size[axis]);
            first_at(self.lower[axis] - f64::from(reach))..first_at(self.upper[axis] + f64::from(reach))
        });
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
        for row in rows {
            for column in columns.clone() {
                let distance = self.distance(Vec2::new(column as f32 + 0.5, row as f32 + 0.5));
                let pixel = &mut pixels[row * size[0] + column];
                if distance <= -reach {
                    pixel[..3].copy_from_slice(&color);
                } else if distance < reach {
                    blend(pixel, color, 0.5 - distance);
                    blend(pixel, outline_color, (reach - distance.abs()).min(width));
                }
            }
        }
    }

    /// From its outline, and negative inside.
    fn distance(&self, point: Vec2) -> f32 {
        let offsets = self.edges[..self.count].iter().map(|edge| edge.offsets(point));
        let beyond_faces = offsets.clone().map(|[outside, _]| outside).fold(f32::MIN, f32::max);
        if self.count > 2 && (beyond_faces <= 0.0 || self.radius < SHARP) {
            return beyond_faces - self.radius;
        }
        offsets.map(|[outside, past]| outside * outside + past * past).fold(f32::MAX, f32::min).sqrt() - self.radius
    }
}

fn blend(pixel: &mut [u8; 4], color: Rgb, coverage: f32) {
    let share = (coverage.clamp(0.0, 1.0) * 256.0) as u32;
    for (channel, new) in pixel.iter_mut().zip(color) {
        *channel = ((u32::from(*channel) * (256 - share) + u32::from(new) * share + 128) >> 8) as u8;
    }
}
