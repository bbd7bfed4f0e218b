//! The picture of a world, and what the pointer does in it.

use std::num::NonZeroUsize;
use std::thread;

use anyhow::Result;
use talux::BodyId;
use talux_render::{Picture, Quality, Renderer};

use super::message::{Gesture, Place, Settings, Tool};
use super::timeline::Pull;
use super::world::{Pixel, Viewable};

/// The most pixels in a picture that moves, and in one that rests. On a larger screen the picture is stretched.
const MOST_PIXELS_IN_MOTION: f32 = 1.5e6;
const MOST_PIXELS_AT_REST: f32 = 4e6;
/// The longest side of a texture that every version of OpenGL takes.
const MAX_SIDE: f32 = 2048.0;

enum Drag<P> {
    Body(Pull<P>),
    /// With the place that the pointer was last at.
    Camera(Tool, Place),
}

pub struct Viewport<W: Viewable> {
    renderer: Renderer<W>,
    pub camera: W::Camera,
    /// The pixels of the screen that it covers, and those of the renderer's picture.
    screen: [f32; 2],
    size: [f32; 2],
    drag: Option<Drag<W::Point>>,
}

impl<W: Viewable> Viewport<W> {
    /// Bodies get their colours in the order of `bodies`.
    pub fn new(world: &W, camera: W::Camera, bodies: impl Iterator<Item = BodyId>) -> Result<Self> {
        let mut renderer = Renderer::new([1, 1])?;
        renderer.set_camera(camera);
        renderer.set_threads(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
        renderer.color_in_order(world, bodies);
        renderer.keep_in_view(world);
        Ok(Self { renderer, camera, screen: [1.0; 2], size: [1.0; 2], drag: None })
    }

    pub fn configure(&mut self, settings: &Settings) -> Result<()> {
        self.screen = settings.size.map(|side| side.max(1.0));
        self.renderer.set_overlays(&settings.overlays);
        self.resize(MOST_PIXELS_IN_MOTION)
    }

    /// What the hand is doing.
    pub fn pull(&self) -> Option<Pull<W::Point>> {
        if let Some(Drag::Body(pull)) = self.drag { Some(pull) } else { None }
    }

    pub fn let_go(&mut self) {
        self.drag.take_if(|drag| matches!(drag, Drag::Body(_)));
    }

    pub fn point(&mut self, world: &W, gesture: Gesture) {
        let (sight, size) = (self.renderer.projection(world), self.size);
        let pixel = |place: Place| -> Pixel { [place[0] * size[0], place[1] * size[1]] };
        match (gesture, &mut self.drag) {
            (Gesture::Press(place, tool), drag) => {
                let hold = if tool == Tool::Grab { world.pick(&sight, pixel(place)) } else { None };
                *drag = Some(hold.map_or(Drag::Camera(tool, place), |hold| Drag::Body(Pull { hold, target: hold.1 })));
            }
            (Gesture::Move(place), Some(Drag::Body(pull))) => {
                pull.target = W::dragged(&sight, pull.target, pixel(place))
            }
            (Gesture::Move(place), Some(Drag::Camera(tool, last))) => {
                let by = pixel([place[0] - last[0], place[1] - last[1]]);
                self.camera = if *tool == Tool::Pan { W::panned(&sight, by) } else { W::turned(&sight, by) };
                *last = place;
            }
            (Gesture::Move(_), None) => {}
            (Gesture::Release, drag) => *drag = None,
            (Gesture::Zoom(place, factor), _) => self.camera = W::zoomed(&sight, pixel(place), factor),
            (Gesture::Fit, _) => {
                self.camera = W::Camera::default();
                self.renderer.reframe();
                self.renderer.keep_in_view(world);
            }
        }
        self.renderer.set_camera(self.camera);
    }

    /// Where a point of the world is seen.
    pub fn place_of(&self, world: &W, point: W::Point) -> Option<Place> {
        let [x, y] = W::pixel_of(&self.renderer.projection(world), point)?;
        Some([x / self.size[0], y / self.size[1]])
    }

    /// The automatic camera follows whatever moves, but does not slide from under the hand.
    pub fn draw(&mut self, world: &W, quality: Quality) -> Result<&Picture> {
        if self.pull().is_none() {
            self.renderer.follow(world);
        }
        self.resize(if quality == Quality::Draft { MOST_PIXELS_IN_MOTION } else { MOST_PIXELS_AT_REST })?;
        self.renderer.set_quality(quality);
        Ok(self.renderer.draw(world))
    }

    fn resize(&mut self, most_pixels: f32) -> Result<()> {
        let [width, height] = self.screen;
        let scale = (most_pixels / (width * height)).sqrt().min(MAX_SIDE / width.max(height)).min(1.0);
        self.size = self.screen.map(|side| (side * scale).round().max(1.0));
        Ok(self.renderer.set_size(self.size.map(|side| side as u32))?)
    }
}
