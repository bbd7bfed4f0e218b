//! Pictures of three-dimensional worlds.
//!
//! Shapes are drawn as triangles onto a grid that is finer than the pixels, and each sample keeps the nearest surface.
//! Each sample is then lit, once, and a pixel is the mean of its samples.

mod camera;
mod light;
mod overlay;
mod raster;
mod solid;

use std::sync::{Mutex, PoisonError};
use std::thread;

use talux::d3::{BodyId, BodyType, Shape, Vec3, World};

use crate::framing::{Area, Framing, Outlines, nth_least};
use crate::look::Look;
use crate::palette::{self, Rgb};
use crate::renderer::Paint;
use crate::{Drawable, Picture, Quality};
pub use camera::{Camera, Projection};
use light::Light;
use overlay::Stroke;
use raster::Raster;
use solid::{Detail, Solid, box_edges};

/// A picture is drawn in bands of about this many samples, so that the largest takes no more memory for them.
const BAND: usize = 1 << 21;
/// The same for a draft, which then has enough bands for several threads to share.
const DRAFT_BAND: usize = 1 << 16;
/// How much of its light a sample keeps at the edge of its shape. That tells apart boxes that lie flush.
const EDGE: f32 = 0.3;

/// What one picture is taken with. A pixel has `SAMPLES` samples to its side.
struct Studio<'a, const SAMPLES: usize> {
    camera: Projection,
    light: Light,
    look: &'a Look,
}

/// What a sample sees.
#[derive(Clone, Copy)]
struct Surface {
    color: Rgb,
    /// The index of the solid, if it is not a line or the background, which take no light.
    solid: Option<u32>,
    normal: Vec3,
}

impl Surface {
    const fn unlit(color: Rgb) -> Self {
        Self { color, solid: None, normal: Vec3::ZERO }
    }
}

impl Drawable for World {
    type Camera = Camera;
    type Projection = Projection;
}

impl Paint<Camera, Projection> for World {
    type Framing = Framing<3>;
    const COLOR_STRIDE: usize = palette::LIT_STRIDE;

    fn palette() -> Vec<Rgb> {
        palette::lit()
    }

    fn all_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.bodies().map(|body| body.id())
    }

    fn is_dynamic(&self, body: BodyId) -> bool {
        self.body(body).is_ok_and(|body| body.body_type() == BodyType::Dynamic)
    }

    fn framed(&self, before: Option<Framing<3>>) -> Framing<3> {
        let mut outlines = Outlines::default();
        for shape in self.shapes() {
            let is_static = self.body(shape.body()).is_ok_and(|body| body.body_type() == BodyType::Static);
            if is_static { &mut outlines.fixed } else { &mut outlines.moving }.push(area_of(&shape));
        }
        outlines.framed(before)
    }

    fn shorten_trail(framing: &mut Framing<3>) {
        framing.shorten_trail();
    }

    fn project(&self, camera: Camera, framing: Option<&Framing<3>>, size: [u32; 2]) -> Projection {
        match framing {
            Some(framing) => Projection::new(camera, &framing.parts(), size),
            None => Projection::new(camera, &self.framed(None).parts(), size),
        }
    }

    fn paint(&self, camera: Camera, framing: Option<&Framing<3>>, look: &Look, picture: &mut Picture) {
        let framing = match framing {
            Some(framing) => framing,
            None => &self.framed(None),
        };
        let camera = self.project(camera, Some(framing), picture.size());
        let longer_side = picture.width().max(picture.height()) as usize;
        let light = |samples| Light::new(&camera, framing.area(), samples);
        match look.quality {
            Quality::Draft => {
                Studio::<1> { light: light(2 * longer_side / 3), camera, look }.paint(self, DRAFT_BAND, picture)
            }
            Quality::Fine => Studio::<3> { light: light(2 * longer_side), camera, look }.paint(self, BAND, picture),
        }
    }
}

impl<const SAMPLES: usize> Studio<'_, SAMPLES> {
    fn paint(mut self, world: &World, band: usize, picture: &mut Picture) {
        let solids: Vec<_> = world.shapes().filter_map(|shape| self.solid(world, &shape)).collect();
        let heart = heart(&solids);
        // A closed drum would show nothing but its outside, so the walls in the way are cut down to their edges.
        let (walls, solids): (Vec<_>, Vec<_>) =
            solids.into_iter().partition(|solid| heart.is_some_and(|heart| solid.walls_off(heart, Vec3::ZERO)));
        let frame = |wall: &Solid| {
            let color = palette::shade(wall.color, palette::ASLEEP);
            box_edges(wall.corners).map(move |ends| Stroke::edge(ends, color))
        };
        let mut strokes: Vec<_> = walls.iter().flat_map(frame).collect();
        self.look.overlays.iter().for_each(|&shown| overlay::add(&mut strokes, shown, world, &self.camera));
        self.light.cast(solids.iter(), heart, self.detail());

        let width = picture.width() as usize;
        let rows = (band / (width * SAMPLES * SAMPLES)).max(1);
        let bands = picture.0.data_mut().as_chunks_mut().0.chunks_mut(rows * width).enumerate();
        let (helpers, bands) = (self.look.helpers.min(bands.len() - 1), Mutex::new(bands));
        let next = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some((index, pixels)) = next() {
                let (top, size) = (index * rows, [width, pixels.len() / width].map(|pixels| pixels * SAMPLES));
                let mut band = Raster::new(self.camera.lens(SAMPLES, top), size);
                let surfaces = self.expose(&mut band, &solids, &strokes);
                self.develop(top, &band, &surfaces, pixels);
            }
        };
        thread::scope(|scope| {
            // If a helper cannot be started, the others do its share.
            (0..helpers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
    }

    fn detail(&self) -> Detail {
        Detail::new(self.look.quality, self.camera.focal_length)
    }

    fn solid<'a>(&self, world: &World, shape: &Shape<'a>) -> Option<Solid<'a>> {
        let body = world.body(shape.body()).ok()?;
        let own = self.look.color(body.id(), body.body_type() == BodyType::Static);
        let color = match body.body_type() {
            BodyType::Static => own,
            _ if body.is_awake() => own,
            _ => palette::shade(own, palette::ASLEEP_IN_LIGHT),
        };
        Some(Solid::new(shape.geometry(), body.pose(), self.camera.eye, color, body.body_type() == BodyType::Dynamic))
    }

    /// Finds what each sample of a band sees.
    fn expose(&self, band: &mut Raster, solids: &[Solid], strokes: &[Stroke]) -> Vec<Surface> {
        let mut surfaces = vec![Surface::unlit(palette::BACKGROUND); band.nearness.len()];
        for (solid, number) in solids.iter().zip(0..) {
            let mut plot =
                |index: usize, normal| surfaces[index] = Surface { color: solid.color, solid: Some(number), normal };
            solid.draw(band, self.detail(), &mut plot);
        }
        for &Stroke { ends, color, width, on_top } in strokes {
            band.line(ends, f64::from(width) * SAMPLES as f64, on_top, &mut |index, _| {
                surfaces[index] = Surface::unlit(color)
            });
        }
        surfaces
    }

    /// Lights the samples of the band that starts at the picture's row `top`, and makes its pixels of them.
    fn develop(&self, top: usize, band: &Raster, surfaces: &[Surface], pixels: &mut [[u8; 4]]) {
        let (columns, width) = (band.size[0], band.size[0] / SAMPLES);
        let sample = |column: usize, row: usize| {
            let index = row * columns + column;
            let Surface { color, solid: solid @ Some(_), normal } = surfaces[index] else {
                return (surfaces[index].color, 1.0);
            };
            let place = [column, top * SAMPLES + row].map(|samples| (samples as f32 + 0.5) / SAMPLES as f32);
            let strength = self.light.strength(self.camera.unproject(place, band.nearness[index].recip()), normal);
            let neighbors = [index - usize::from(column > 0), index - columns * usize::from(row > 0)];
            let is_edge = neighbors.iter().any(|&other| surfaces[other].solid != solid);
            (color, if is_edge { EDGE * strength } else { strength })
        };
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let (left, upper) = (index % width * SAMPLES, index / width * SAMPLES);
            let samples = (0..SAMPLES * SAMPLES).map(|place| sample(left + place % SAMPLES, upper + place / SAMPLES));
            let [red, green, blue] = palette::mean_shade(samples);
            *pixel = [red, green, blue, u8::MAX];
        }
    }
}

fn area_of(shape: &Shape) -> Area<3> {
    let bounds = shape.bounds();
    Area { lower: bounds.min.into(), upper: bounds.max.into() }
}

/// The middle of the dynamic shapes. It is their median along each axis, so that strays do not move it.
fn heart(solids: &[Solid]) -> Option<Vec3> {
    let dynamic = solids.iter().filter(|solid| solid.is_dynamic);
    let centers: Vec<[f32; 3]> = dynamic.map(|solid| solid.center().into()).collect();
    let median = |axis: usize| nth_least(centers.iter().map(|center| center[axis].into()), centers.len() / 2) as f32;
    (!centers.is_empty()).then(|| [0, 1, 2].map(median).into())
}
