//! Painting a world.

use talux::{
    Aabb, BodyState, Draw, DrawLayers, DrawnCharacter, DrawnContact, DrawnJoint, DrawnParticle, DrawnShape, DrawnWater,
    Vec2, World,
};
use tiny_skia::{Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::camera::{Area, Projection};
use super::clip::{Pixel, Window};
use super::stamp::Stamp;
use crate::look::Look;
use crate::palette::{self, Rgb};
use crate::{Picture, Quality};

// Sizes in pixels.
/// A shape thinner than this has no room for an outline.
const MIN_OUTLINED: f64 = 3.0;
/// A circle thinner than this has no room for the spoke that shows how it has turned.
const MIN_SPOKED: f64 = 10.0;
/// Nothing is drawn thinner than this, so that a segment or a speck stays visible.
const MIN_THICKNESS: f64 = 1.5;

pub struct Canvas<'a> {
    pixmap: &'a mut Pixmap,
    projection: Projection,
    window: Window,
    look: &'a Look,
    /// The static shapes in view, if there is water: it fills its whole box, so its banks are painted again over it.
    banks: Option<Vec<DrawnShape>>,
}

impl<'a> Canvas<'a> {
    pub fn new(picture: &'a mut Picture, projection: Projection, look: &'a Look) -> Self {
        Self { window: Window::around(picture.size()), pixmap: &mut picture.0, projection, look, banks: None }
    }

    pub fn paint(&mut self, world: &World, layers: DrawLayers) {
        let [red, green, blue] = palette::BACKGROUND;
        self.pixmap.fill(Color::from_rgba8(red, green, blue, u8::MAX));
        self.banks = world.waters().next().map(|_| Vec::new());
        world.draw(layers, self);
    }

    fn pixels(&self, meters: f32) -> f64 {
        f64::from(meters) * self.projection.pixels_per_meter
    }

    /// The radius of the dot that marks a contact or an anchor: 6 cm, but neither invisible nor a blot.
    fn dot_radius(&self) -> f64 {
        self.pixels(0.06).clamp(1.0, 3.5)
    }

    fn fill(&mut self, path: &Path, color: Rgb) {
        self.pixmap.fill_path(path, &paint(color), FillRule::Winding, Transform::identity(), None);
    }

    fn stroke(&mut self, path: &Path, color: Rgb, width: f32) {
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint(color), &stroke, Transform::identity(), None);
    }

    fn line(&mut self, points: &[Pixel], color: Rgb, width: f32) {
        let mut path = PathBuilder::new();
        for ends in points.windows(2) {
            let Some([a, b]) = self.window.segment([ends[0], ends[1]]) else { continue };
            if let Some(stamp) = self.stamp(&[a, b], 0.5 * f64::from(width)) {
                stamp.press(self.pixmap, color, None);
            } else {
                path.move_to(a[0] as f32, a[1] as f32);
                path.line_to(b[0] as f32, b[1] as f32);
            }
        }
        if let Some(path) = path.finish() {
            self.stroke(&path, color, width);
        }
    }

    /// The [`rounded`] outline of a core, cut down to the window.
    fn outline(&self, core: &[Pixel], radius: f64) -> Option<Path> {
        if self.window.holds(core, radius) {
            return rounded(&narrowed(core), radius as f32);
        }
        let mut path = polyline(&narrowed(&self.window.outline(core, radius)));
        path.close();
        path.finish()
    }

    fn stamp(&self, core: &[Pixel], radius: f64) -> Option<Stamp> {
        if self.look.quality == Quality::Draft { Stamp::new(core, radius) } else { None }
    }

    /// Fills everything within `radius` of a core, and draws its `edge` if it has one, in that colour and width.
    fn solid(&mut self, core: &[Pixel], radius: f64, color: Rgb, edge: Option<(Rgb, f32)>) {
        if let Some(stamp) = self.stamp(core, radius) {
            stamp.press(self.pixmap, color, edge);
        } else if let Some(path) = self.outline(core, radius) {
            self.fill(&path, color);
            edge.into_iter().for_each(|(color, width)| self.stroke(&path, color, width));
        }
    }

    fn disc(&mut self, center: Pixel, radius: f64, color: Rgb) {
        self.solid(&[center], radius, color, None);
    }

    fn dot(&mut self, at: Pixel, color: Rgb) {
        self.disc(at, self.dot_radius() + 1.0, palette::BACKGROUND);
        self.disc(at, self.dot_radius(), color);
    }
}

impl Draw for Canvas<'_> {
    fn shape(&mut self, shape: &DrawnShape) {
        let area = Area::of(shape);
        if area.intersection(self.projection.visible).is_none() {
            return;
        }
        if let (Some(banks), BodyState::Static) = (&mut self.banks, shape.state) {
            banks.push(*shape);
        }
        let own = self.look.color(shape.body, shape.state == BodyState::Static);
        let color = match shape.state {
            BodyState::Asleep | BodyState::Disabled => palette::shade(own, palette::ASLEEP),
            _ => own,
        };
        let core: Vec<_> = shape.vertices().map(|vertex| self.projection.project(vertex)).collect();
        let thickness = self.pixels(thickness(shape));
        let radius = self.pixels(shape.geometry.radius()) + 0.5 * (MIN_THICKNESS - thickness).max(0.0);
        if shape.sensor {
            return self.outline(&core, radius).into_iter().for_each(|path| self.stroke(&path, color, 1.0));
        }
        let (edge, edge_width) = (palette::shade(color, palette::OUTLINE), (0.1 * thickness as f32).min(1.5));
        self.solid(&core, radius, color, (thickness >= MIN_OUTLINED).then_some((edge, edge_width)));
        if let (&[center], true) = (core.as_slice(), thickness >= MIN_SPOKED) {
            let heading = Vec2::new(shape.pose.rotation.cos, shape.pose.rotation.sin);
            self.line(&[center, moved(center, heading, radius)], edge, edge_width);
        }
    }

    fn water(&mut self, water: &DrawnWater) {
        let Some(area) = Area::from(water.region).intersection(self.projection.visible) else { return };
        // On whole pixels, so that volumes side by side show no seam.
        let [[left, bottom], [right, top]] =
            [area.lower, area.upper].map(|corner| self.projection.project(corner.into()).map(f64::round));
        let Some(rect) = Rect::from_ltrb(left as f32, top as f32, right as f32, bottom as f32) else { return };
        let ([red, green, blue], mut tint) = (palette::WATER, Paint::default());
        tint.set_color_rgba8(red, green, blue, palette::WATER_OPACITY);
        self.pixmap.fill_rect(rect, &tint, Transform::identity(), None);
        if area.upper[1] == water.region.max.y {
            self.line(&[[left, top], [right, top]], palette::SURFACE, 1.5);
        }
        let banks = self.banks.take();
        banks
            .iter()
            .flatten()
            .filter(|bank| Area::of(bank).intersection(area).is_some())
            .for_each(|bank| self.shape(bank));
        self.banks = banks;
    }

    /// An eye on the side that it walks to, and a mark where it stands.
    fn character(&mut self, character: &DrawnCharacter) {
        let [[left, _], [right, top]] =
            [character.bounds.min, character.bounds.max].map(|corner| self.projection.project(corner));
        let radius = 0.5 * (right - left);
        let side = if character.walk_speed == 0.0 { 0.0 } else { f64::from(character.walk_speed.signum()) };
        self.disc([left + radius * (1.0 + 0.4 * side), top + radius], 0.3 * radius, palette::BACKGROUND);
        if let Some(ground) = character.ground {
            let at = self.projection.project(ground.point);
            self.line(&[-radius, radius].map(|reach| moved(at, ground.normal.perp(), reach)), palette::MARK, 1.5);
        }
    }

    fn particle(&mut self, particle: &DrawnParticle) {
        // Just large enough to leave no gaps in a pool.
        let radius = self.pixels(1.45 * particle.radius).max(0.5 * MIN_THICKNESS);
        self.disc(self.projection.project(particle.position), radius, palette::particle(particle));
    }

    fn bounds(&mut self, bounds: Aabb) {
        let (a, b) = (self.projection.project(bounds.min), self.projection.project(bounds.max));
        self.line(&[a, [b[0], a[1]], b, [a[0], b[1]], a], palette::BOUNDS, 1.0);
    }

    fn contact(&mut self, contact: &DrawnContact) {
        let at = self.projection.project(contact.point);
        let color = contact.color.map_or(palette::MARK, palette::graph);
        self.line(&[at, moved(at, contact.normal, 4.0 * self.dot_radius())], palette::MARK, 1.0);
        self.dot(at, color);
    }

    fn joint(&mut self, joint: &DrawnJoint) {
        let [a, b] = joint.anchors.map(|anchor| self.projection.project(anchor));
        let [from, to] = joint.centers.map(|center| self.projection.project(center));
        let [over_a, over_b] = joint.wheels.map_or([a, b], |wheels| wheels.map(|wheel| self.projection.project(wheel)));
        self.line(&[from, a, over_a, over_b, b, to], palette::shade(palette::MARK, palette::ASLEEP), 1.0);
        self.dot(a, palette::MARK);
        self.dot(b, palette::MARK);
    }
}

fn paint([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

/// Twice the distance from a shape's centre to its nearest edge, in metres.
fn thickness(shape: &DrawnShape) -> f32 {
    let geometry = &shape.geometry;
    let depths = geometry.vertices().iter().zip(geometry.normals()).map(|(vertex, &normal)| vertex.dot(normal));
    2.0 * (geometry.radius() + depths.reduce(f32::min).unwrap_or(0.0))
}

/// The place that is `pixels` from another in a `direction` of the world, whose y runs up.
fn moved([x, y]: Pixel, direction: Vec2, pixels: f64) -> Pixel {
    [x + f64::from(direction.x) * pixels, y - f64::from(direction.y) * pixels]
}

fn narrowed(points: &[Pixel]) -> Vec<Vec2> {
    points.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect()
}

fn polyline(points: &[Vec2]) -> PathBuilder {
    let mut path = PathBuilder::new();
    points.iter().for_each(|&point| extend(&mut path, point));
    path
}

fn extend(path: &mut PathBuilder, to: Vec2) {
    if path.is_empty() { path.move_to(to.x, to.y) } else { path.line_to(to.x, to.y) }
}

/// The outline of everything within `radius` of a convex `core`, whose corners run counter-clockwise on the screen.
fn rounded(core: &[Vec2], radius: f32) -> Option<Path> {
    let count = core.len();
    let outward = |i: usize| (core[(i + 1) % count] - core[i]).perp().normalized();
    let Some(normals) = (0..count).map(outward).collect::<Option<Vec<_>>>() else {
        // One point, or so small that its corners have run together.
        return PathBuilder::from_circle(core.first()?.x, core.first()?.y, radius);
    };
    let mut path = if radius > 0.0 { PathBuilder::new() } else { polyline(core) };
    for (i, &corner) in core.iter().enumerate().filter(|_| radius > 0.0) {
        let (before, after) = (normals[(i + count - 1) % count], normals[i]);
        // The normals at the end of a capsule are opposite, so the way between them comes from their difference.
        let between = (before - after).perp().normalized().map_or(after, |direction| -direction);
        extend(&mut path, corner + before * radius);
        arc(&mut path, corner, radius, before, between);
        arc(&mut path, corner, radius, between, after);
    }
    path.close();
    path.finish()
}

/// Adds an arc of at most a quarter turn between two unit directions, as one cubic curve.
fn arc(path: &mut PathBuilder, center: Vec2, radius: f32, from: Vec2, to: Vec2) {
    // The control points lie 4/3 tan(θ/4) along the tangents, and tan(θ/4) = sin(θ/2) / (1 + cos(θ/2)).
    let handle = 4.0 / 3.0 * (to - from).length() / (2.0 + (to + from).length());
    let [a, b, end] = [from - from.perp() * handle, to + to.perp() * handle, to].map(|unit| center + unit * radius);
    path.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y);
}
