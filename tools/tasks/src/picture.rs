//! Draws an environment.

use talux::{BodyId, Member, Position, Result, Vec2};
use tiny_skia::{Color, FillRule, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::ground::{Block, Ground};
use crate::task::{PIXEL, VIEW};

/// The width and the height of a picture, in pixels.
pub const PICTURE_SIZE: [u32; 2] = [600, 400];

pub(crate) type Rgb = [u8; 3];

/// A picture that is being drawn, in metres and with y up.
pub struct Picture {
    pixels: Pixmap,
    view: Transform,
}

impl Picture {
    /// An empty one, whose lower left corner is at `corner`.
    pub(crate) fn new(corner: Vec2, [red, green, blue]: Rgb) -> Self {
        let mut pixels = Pixmap::new(PICTURE_SIZE[0], PICTURE_SIZE[1]).expect("the size is not zero");
        pixels.fill(Color::from_rgba8(red, green, blue, u8::MAX));
        let view = Transform::from_scale(1.0 / PIXEL, -1.0 / PIXEL).pre_translate(-corner.x, -corner.y - VIEW[1]);
        Self { pixels, view }
    }

    pub(crate) fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, color: Rgb) {
        if let Some(path) = path(points) {
            self.pixels.fill_path(&path, &paint(color), FillRule::Winding, self.view, None);
        }
    }

    /// A line that is `width` pixels wide.
    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Rgb) {
        if let Some(path) = path(points) {
            let stroke = Stroke { width: width * PIXEL, ..Stroke::default() };
            self.pixels.stroke_path(&path, &paint(color), &stroke, self.view, None);
        }
    }

    pub(crate) fn part(&mut self, member: &Member<'_>, body: BodyId, color: Rgb) -> Result<()> {
        let body = member.body(body)?;
        for shape in body.shapes() {
            let geometry = member.shape(shape)?.geometry();
            let place = |&vertex| body.pose().to_world(geometry.center() + vertex) - Position::ORIGIN;
            self.polygon(geometry.vertices().iter().map(place), color);
        }
        Ok(())
    }

    pub(crate) fn ground(&mut self, ground: &Ground, [soil, surface, block]: [Rgb; 3]) {
        /// How far down the soil is drawn, in metres.
        const DEPTH: f32 = 100.0;
        let profile = (0..ground.heights.len()).map(|index| ground.point(index));
        let floor = [ground.cells() as f32 * ground.cell, 0.0].map(|x| Vec2::new(x, -DEPTH));
        self.polygon(profile.clone().chain(floor), soil);
        self.line(profile, 2.0, surface);
        for &Block { low, high } in &ground.blocks {
            self.polygon([low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)], block);
        }
    }

    pub(crate) fn rgb(&self) -> Vec<u8> {
        let mut rgb = Vec::with_capacity(self.pixels.data().len() / 4 * 3);
        self.pixels.data().chunks_exact(4).for_each(|rgba| rgb.extend_from_slice(&rgba[..3]));
        rgb
    }
}

fn path(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let (mut points, mut path) = (points.into_iter(), PathBuilder::new());
    let first = points.next()?;
    path.move_to(first.x, first.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn paint([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
