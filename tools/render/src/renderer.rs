//! Drawing a world of any dimensions.

use std::num::NonZeroUsize;

use talux::BodyId;

use crate::look::Look;
use crate::palette::{self, Rgb};
use crate::{Overlay, Picture, Quality, Result};

/// A world that a [`Renderer`] can draw: the 2D one, and with the `d3` feature the 3D one.
pub trait Drawable: Paint<Self::Camera, Self::Projection> {
    /// What says which part of it is seen. Its default frames whatever moves.
    type Camera: Copy + Default;
    /// What maps it onto the pixels of one picture.
    type Projection;
}

/// What differs between the dimensions. Other crates cannot name it, which seals [`Drawable`].
pub trait Paint<Camera, Projection> {
    type Framing: Send + Sync;
    /// Bodies take every so many of the palette's colours.
    const COLOR_STRIDE: usize;

    fn palette() -> Vec<Rgb>;

    fn all_bodies(&self) -> impl Iterator<Item = BodyId>;

    fn is_dynamic(&self, body: BodyId) -> bool;

    /// Adds the present state to a framing, or starts one with it.
    fn framed(&self, before: Option<Self::Framing>) -> Self::Framing;

    fn shorten_trail(framing: &mut Self::Framing);

    /// Whatever the camera leaves open comes from `framing`, or else from the present state.
    fn project(&self, camera: Camera, framing: Option<&Self::Framing>, size: [u32; 2]) -> Projection;

    fn paint(&self, camera: Camera, framing: Option<&Self::Framing>, look: &Look, picture: &mut Picture);
}

/// Draws worlds of the kind `W` into a picture that it owns.
///
/// Dynamic bodies are coloured from blue to red, and are dimmed while they sleep. Static bodies are grey, and kinematic ones
/// are pale.
///
/// ```
/// use talux::{Geometry, World};
/// use talux_render::{Camera, Renderer};
///
/// let mut world = World::new();
/// world.create_shape(world.ground(), Geometry::rectangle(10.0, 1.0)?)?;
///
/// let mut renderer = Renderer::new([320, 180])?;
/// let whole = renderer.draw(&world).png();
/// renderer.set_camera(Camera::new([10.0, 1.0], 4.0)?);
/// let corner = renderer.draw(&world).rgb();
/// assert!(whole.starts_with(b"\x89PNG") && corner.len() == 320 * 180 * 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Renderer<W: Drawable> {
    camera: W::Camera,
    /// The states that were to be kept in view, if there were any.
    framing: Option<W::Framing>,
    look: Look,
    /// Whether the order of the colours was given, and so is not to be found again for each picture.
    is_order_given: bool,
    picture: Picture,
}

impl<W: Drawable> Renderer<W> {
    /// A renderer of pictures of this width and height, whose camera frames whatever moves in each one.
    ///
    /// # Errors
    /// If a side is 0, or above [`Picture::MAX_SIDE`].
    pub fn new(size: [u32; 2]) -> Result<Self> {
        let (camera, picture) = (W::Camera::default(), Picture::new(size)?);
        Ok(Self { camera, framing: None, look: Look::default(), is_order_given: false, picture })
    }

    /// Changes the width and height of its pictures.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn set_size(&mut self, size: [u32; 2]) -> Result<()> {
        if size != self.picture.size() {
            self.picture = Picture::new(size)?;
        }
        Ok(())
    }

    /// Chooses the part of the world that is seen.
    pub fn set_camera(&mut self, camera: W::Camera) {
        self.camera = camera;
    }

    /// Chooses what is drawn over the shapes. By default nothing is.
    pub fn set_overlays(&mut self, overlays: &[Overlay]) {
        overlays.clone_into(&mut self.look.overlays);
    }

    /// Trades the pictures' quality for speed. By default they are [fine](Quality::Fine).
    pub fn set_quality(&mut self, quality: Quality) {
        self.look.quality = quality;
    }

    /// Lets this many threads share a picture of a 3D world, the caller's included. No pixel changes. By default it is 1.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.look.helpers = threads.get() - 1;
    }

    /// Gives a body of any type a colour of its own.
    pub fn set_color(&mut self, body: BodyId, color: Rgb) {
        self.look.chosen.insert(body, color);
    }

    /// Colours the dynamic ones among `bodies` from blue to red in this order, and leaves any others pale.
    ///
    /// Without this, each picture spreads the colours over the dynamic bodies that the world then has.
    pub fn color_in_order(&mut self, world: &W, bodies: impl IntoIterator<Item = BodyId>) {
        self.spread_colors(world, bodies.into_iter());
        self.is_order_given = true;
    }

    /// Makes the automatic camera stand still, and show this state of the world as well as any that were given before.
    ///
    /// To frame an animation, run it once and call this for each frame, and then run it again to draw it.
    pub fn keep_in_view(&mut self, world: &W) {
        self.framing = Some(world.framed(self.framing.take()));
    }

    /// Does the same, but lets go of the places that things have left far behind. Called before each picture, it gives a
    /// camera that stands still while things stay near, and goes along with them when they travel.
    pub fn follow(&mut self, world: &W) {
        self.keep_in_view(world);
        self.framing.iter_mut().for_each(W::shorten_trail);
    }

    /// Forgets the states that were to be kept in view.
    pub fn reframe(&mut self) {
        self.framing = None;
    }

    /// How a picture of the world as it is now would map it onto pixels. That tells what is under a pointer, and gives the
    /// cameras for panning and zooming.
    pub fn projection(&self, world: &W) -> W::Projection {
        world.project(self.camera, self.framing.as_ref(), self.picture.size())
    }

    /// Draws the world as it is now.
    pub fn draw(&mut self, world: &W) -> &Picture {
        if !self.is_order_given {
            self.spread_colors(world, world.all_bodies());
        }
        world.paint(self.camera, self.framing.as_ref(), &self.look, &mut self.picture);
        &self.picture
    }

    /// Fewer than 256 colours that come close to all those in its pictures, apart from any given to
    /// [`set_color`](Self::set_color). A GIF that has them as its one palette does not flicker.
    pub fn palette(&self) -> Vec<Rgb> {
        W::palette()
    }

    fn spread_colors(&mut self, world: &W, bodies: impl Iterator<Item = BodyId>) {
        let dynamic: Vec<_> = bodies.filter(|&body| world.is_dynamic(body)).collect();
        let color = |index| palette::body(index, dynamic.len(), W::COLOR_STRIDE);
        self.look.ramp = dynamic.iter().enumerate().map(|(index, &body)| (body, color(index))).collect();
    }
}
