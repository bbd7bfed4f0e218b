//! Pictures of two-dimensional worlds.

mod camera;
mod canvas;
mod clip;

use talux::{BodyId, BodyState, BodyType, Draw, DrawLayers, DrawnParticle, DrawnShape, World};

use crate::framing::{Framing, Outlines};
use crate::look::Look;
use crate::palette::{self, Rgb};
use crate::renderer::Paint;
use crate::{Drawable, Overlay, Picture};
pub use camera::Camera;
use camera::{Area, Projection, View};
use canvas::Canvas;

impl Drawable for World {
    type Camera = Camera;
}

impl Paint<Camera> for World {
    type Framing = Framing<2>;
    const COLOR_STRIDE: usize = 1;

    fn palette() -> Vec<Rgb> {
        palette::flat()
    }

    fn all_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.bodies().map(|body| body.id())
    }

    fn is_dynamic(&self, body: BodyId) -> bool {
        self.body(body).is_ok_and(|body| body.body_type() == BodyType::Dynamic)
    }

    fn framed(&self, before: Option<Framing<2>>) -> Framing<2> {
        let mut outlines = Outlines::default();
        self.draw(DrawLayers::default(), &mut outlines);
        outlines.framed(before)
    }

    fn paint(&self, camera: Camera, framing: Option<&Framing<2>>, look: &Look, picture: &mut Picture) {
        let size = picture.size();
        let view = camera.view.unwrap_or_else(|| match framing {
            Some(framing) => View::framed(framing, size),
            None => View::framed(&self.framed(None), size),
        });
        let shown = |overlay| look.overlays.contains(&overlay);
        let layers = DrawLayers::default()
            .bounds(shown(Overlay::Bounds))
            .contacts(shown(Overlay::Contacts))
            .joints(shown(Overlay::Joints));
        Canvas::new(picture, Projection::new(view, size), look).paint(self, layers);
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
