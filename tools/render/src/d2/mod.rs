//! Pictures of two-dimensional worlds.

mod camera;
mod canvas;
mod clip;
mod stamp;

use talux::{BodyId, BodyState, BodyType, Draw, DrawLayers, DrawnParticle, DrawnShape, World};

use crate::framing::{Framing, Outlines};
use crate::look::Look;
use crate::palette::{self, Rgb};
use crate::renderer::Paint;
use crate::{Drawable, Overlay, Picture};
use camera::{Area, View};
pub use camera::{Camera, Projection};
use canvas::Canvas;

impl Drawable for World {
    type Camera = Camera;
    type Projection = Projection;
}

impl Paint<Camera, Projection> for World {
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

    fn shorten_trail(framing: &mut Framing<2>) {
        framing.shorten_trail();
    }

    fn project(&self, camera: Camera, framing: Option<&Framing<2>>, size: [u32; 2]) -> Projection {
        let view = camera.view.unwrap_or_else(|| match framing {
            Some(framing) => View::framed(framing, size),
            None => View::framed(&self.framed(None), size),
        });
        Projection::new(view, size)
    }

    fn paint(&self, camera: Camera, framing: Option<&Framing<2>>, look: &Look, picture: &mut Picture) {
        let shown = |overlay| look.overlays.contains(&overlay);
        let layers = DrawLayers::default()
            .bounds(shown(Overlay::Bounds))
            .contacts(shown(Overlay::Contacts))
            .joints(shown(Overlay::Joints));
        let projection = self.project(camera, framing, picture.size());
        Canvas::new(picture, projection, look).paint(self, layers);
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
