//! Pictures of two-dimensional worlds.

mod camera;
mod canvas;
mod clip;

use anyhow::Result;
use talux::{BodyState, Draw, DrawLayers, DrawnParticle, DrawnShape, World};
use tiny_skia::Pixmap;

use super::framing::{Framing, Outlines};
use super::palette::{self, Rgb};
use super::{Args, Colors, Overlay, Painter};
pub use camera::View;
use camera::{Area, Camera};
use canvas::Canvas;

/// A canvas, and what is to be drawn on it.
pub struct Easel {
    canvas: Canvas,
    layers: DrawLayers,
}

impl Painter<2> for Easel {
    type World = World;
    const COLOR_STRIDE: usize = 1;

    fn palette() -> Vec<Rgb> {
        palette::flat()
    }

    fn outlines(world: &World) -> Outlines<2> {
        let mut outlines = Outlines::default();
        world.draw(DrawLayers::default(), &mut outlines);
        outlines
    }

    fn new(args: &Args, framing: &Framing<2>, colors: Colors) -> Result<Self> {
        let view = args.view.unwrap_or_else(|| View::framed(framing, args.size));
        let shown = |overlay| args.show.contains(&overlay);
        let layers = DrawLayers::default()
            .bounds(shown(Overlay::Bounds))
            .contacts(shown(Overlay::Contacts))
            .joints(shown(Overlay::Joints));
        Ok(Self { canvas: Canvas::new(args.size, Camera::new(view, args.size), colors)?, layers })
    }

    fn paint(&mut self, world: &World) -> &Pixmap {
        self.canvas.paint(world, self.layers)
    }
}

impl Draw for Outlines<2> {
    fn shape(&mut self, shape: &DrawnShape) {
        let list = if shape.state == BodyState::Static { &mut self.fixed } else { &mut self.moving };
        list.push(Area::of(shape));
    }

    fn particle(&mut self, particle: &DrawnParticle) {
        self.moving.push(Area::around(particle.position, particle.radius.into()));
    }
}
