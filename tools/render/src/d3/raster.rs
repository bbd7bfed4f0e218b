//! Clipping polygons, and filling them behind a depth buffer.

use talux::d3::Vec3;

/// A projection onto a grid of samples, whose y runs down. Each vector gives one coordinate of a [`Vertex`].
pub struct Lens {
    pub across: Vec3,
    pub down: Vec3,
    pub divisor: Vec3,
    pub closeness: Vec3,
    pub offsets: [f32; 4],
    /// The least divisor that is drawn.
    pub near: f64,
}

impl Lens {
    pub fn vertex(&self, point: Vec3, normal: Vec3) -> Vertex {
        let rows = [self.across, self.down, self.divisor, self.closeness];
        let [x, y, w, z] = [0, 1, 2, 3].map(|row| wide_dot(rows[row], point) + f64::from(self.offsets[row]));
        Vertex { x, y, w, z, normal }
    }
}

/// A floor's corners may be millions of samples away, where 32 bits would leave its edges ragged.
fn wide_dot(a: Vec3, b: Vec3) -> f64 {
    f64::from(a.x) * f64::from(b.x) + f64::from(a.y) * f64::from(b.y) + f64::from(a.z) * f64::from(b.z)
}

/// A point in homogeneous coordinates. It lies at (x/w, y/w) on the grid, and its nearness is z/w, which is greater for
/// nearer points and changes linearly across the picture of a plane.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub z: f64,
    pub normal: Vec3,
}

impl Vertex {
    fn towards(self, other: Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        let normal = self.normal + (other.normal - self.normal) * share as f32;
        Self {
            x: mix(self.x, other.x),
            y: mix(self.y, other.y),
            w: mix(self.w, other.w),
            z: mix(self.z, other.z),
            normal,
        }
    }

    /// The same point with a divisor of 1.
    fn divided(self) -> Self {
        let scale = self.w.recip();
        Self { x: self.x * scale, y: self.y * scale, w: 1.0, z: self.z * scale, ..self }
    }
}

/// The near plane, and the four planes through the edges of the grid.
const PLANES: usize = 5;

/// A grid of samples, with the nearness of what each one sees. Whoever draws keeps all else: each method calls `plot`
/// with the index of every sample that it takes over, and the normal there.
pub struct Raster {
    pub lens: Lens,
    pub size: [usize; 2],
    pub nearness: Vec<f32>,
}

impl Raster {
    /// The nearness of a sample that sees nothing.
    const NOTHING: f32 = f32::MIN;

    pub fn new(lens: Lens, size: [usize; 2]) -> Self {
        Self { lens, size, nearness: vec![Self::NOTHING; size[0] * size[1]] }
    }

    /// For each plane, a number that is negative if the vertex is beyond it.
    fn margins(&self, vertex: &Vertex) -> [f64; PLANES] {
        let (&Vertex { x, y, w, .. }, [width, height]) = (vertex, self.size.map(|samples| samples as f64));
        [w - self.lens.near, x, width * w - x, y, height * w - y]
    }

    /// A bit for each plane that the vertex is beyond.
    fn outcode(&self, vertex: &Vertex) -> u8 {
        self.margins(vertex).iter().rev().fold(0, |code, &margin| code << 1 | u8::from(margin < 0.0))
    }

    /// Whether the hull of these points is sure to be out of view.
    pub fn misses(&self, points: &[Vec3]) -> bool {
        points.iter().fold(u8::MAX, |code, &point| code & self.outcode(&self.lens.vertex(point, Vec3::ZERO))) != 0
    }

    /// Draws a triangle if it is seen from the side on which it runs counter-clockwise.
    pub fn triangle(&mut self, corners: [Vertex; 3], plot: &mut impl FnMut(usize, Vec3)) {
        let [a, b, c] = corners.each_ref().map(|corner| self.outcode(corner));
        if a | b | c == 0 {
            self.fill(corners.map(Vertex::divided), plot);
        } else if a & b & c == 0 {
            let crossed = (0..PLANES).filter(|plane| (a | b | c) >> plane & 1 == 1);
            let polygon = crossed.fold(corners.to_vec(), |polygon, plane| self.clipped(&polygon, plane));
            for index in 2..polygon.len() {
                self.fill([polygon[0], polygon[index - 1], polygon[index]].map(Vertex::divided), plot);
            }
        }
    }

    /// Draws a line of this width in samples, with square caps. One that is `on_top` is hidden by nothing.
    pub fn line(&mut self, ends: [Vec3; 2], width: f64, on_top: bool, plot: &mut impl FnMut(usize, Vec3)) {
        let ends = ends.map(|end| self.lens.vertex(end, Vec3::ZERO));
        let Some(ends) = self.clipped_line(ends) else { return };
        let [from, to] =
            ends.map(Vertex::divided).map(|end| Vertex { z: if on_top { f32::MAX.into() } else { end.z }, ..end });
        let (sin, cos) = libm::sincos(libm::atan2(to.y - from.y, to.x - from.x));
        let corner = |end: Vertex, along: f64, aside: f64| Vertex {
            x: end.x + 0.5 * width * (along * cos - aside * sin),
            y: end.y + 0.5 * width * (along * sin + aside * cos),
            ..end
        };
        let [a, b, c, d] =
            [corner(from, -1.0, -1.0), corner(from, -1.0, 1.0), corner(to, 1.0, 1.0), corner(to, 1.0, -1.0)];
        self.fill([a, b, c], plot);
        self.fill([a, c, d], plot);
    }

    /// The part of a line that is beyond the near plane. Filling keeps to the grid, so the other planes can wait.
    fn clipped_line(&self, [from, to]: [Vertex; 2]) -> Option<[Vertex; 2]> {
        let [first, second] = [from, to].map(|end| end.w - self.lens.near);
        let crossing = || from.towards(to, first / (first - second));
        match (first >= 0.0, second >= 0.0) {
            (true, true) => Some([from, to]),
            (true, false) => Some([from, crossing()]),
            (false, true) => Some([crossing(), to]),
            (false, false) => None,
        }
    }

    /// The part of a convex polygon that is within one plane, by Sutherland and Hodgman's method.
    fn clipped(&self, polygon: &[Vertex], plane: usize) -> Vec<Vertex> {
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let [first, second] = [from, to].map(|end| self.margins(&end)[plane]);
            // A crossing is always found from the inner end, so that two triangles agree on that of a shared edge.
            match (first >= 0.0, second >= 0.0) {
                (true, true) => kept.push(from),
                (true, false) => kept.extend([from, from.towards(to, first / (first - second))]),
                (false, true) => kept.push(to.towards(from, second / (second - first))),
                (false, false) => {}
            }
        }
        kept
    }

    /// Fills a triangle of divided vertices, a row at a time.
    fn fill(&mut self, [a, b, c]: [Vertex; 3], plot: &mut impl FnMut(usize, Vec3)) {
        // With y running down, this is twice the area of a triangle that is seen counter-clockwise.
        let area = (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
        if area <= 0.0 || !area.is_finite() {
            return;
        }
        // The first sample whose centre is at or past a coordinate. The cast saturates, so none is off the grid.
        let first_at = |place: f64, count: usize| ((place + 0.5) as usize).min(count);
        let [width, height] = self.size;
        let rows = first_at(a.y.min(b.y).min(c.y), height)..first_at(a.y.max(b.y).max(c.y), height);
        // In a large pile, most triangles fall between the samples.
        if rows.is_empty() || first_at(a.x.min(b.x).min(c.x), width) == first_at(a.x.max(b.x).max(c.x), width) {
            return;
        }
        let edges =
            [[&a, &b], [&b, &c], [&c, &a]].map(|[from, to]| if from.y <= to.y { [from, to] } else { [to, from] });
        for row in rows {
            let y = row as f64 + 0.5;
            let crossed = edges.iter().filter(|[upper, lower]| upper.y < y && y <= lower.y);
            let mut ends = crossed.map(|&[upper, lower]| upper.towards(*lower, (y - upper.y) / (lower.y - upper.y)));
            let (Some(one), Some(other)) = (ends.next(), ends.next()) else { continue };
            let (left, right) = if one.x <= other.x { (one, other) } else { (other, one) };
            let per_sample = (right.x - left.x).recip();
            for column in first_at(left.x, width)..first_at(right.x, width) {
                let here = left.towards(right, (column as f64 + 0.5 - left.x) * per_sample);
                let index = row * width + column;
                if here.z as f32 >= self.nearness[index] {
                    self.nearness[index] = here.z as f32;
                    plot(index, here.normal);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Eight samples square, seen from the origin along −z with a right angle of view.
    fn raster() -> Raster {
        let (across, down) = (Vec3::new(4.0, 0.0, -4.0), Vec3::new(0.0, -4.0, -4.0));
        let offsets = [0.0, 0.0, 0.0, 1.0];
        Raster::new(Lens { across, down, divisor: -Vec3::Z, closeness: Vec3::ZERO, offsets, near: 1e-3 }, [8, 8])
    }

    /// How often each sample is drawn by the two halves of a quadrilateral.
    fn draw(raster: &mut Raster, corners: [[f32; 3]; 4]) -> [u8; 64] {
        let [a, b, c, d] = corners.map(|corner| raster.lens.vertex(corner.into(), Vec3::ZERO));
        let mut counts = [0; 64];
        for half in [[a, b, c], [a, c, d]] {
            raster.triangle(half, &mut |index, _| counts[index] += 1);
        }
        counts
    }

    #[test]
    fn a_floor_that_runs_behind_the_eye_covers_each_sample_below_the_horizon_once() {
        let (mut raster, far) = (raster(), 1e5);
        let counts = draw(&mut raster, [[-far, -1.0, far], [far, -1.0, far], [far, -1.0, -far], [-far, -1.0, -far]]);
        assert_eq!((&counts[..32], &counts[32..]), (&[0; 32][..], &[1; 32][..]));
        // The last row looks down by 3.5 in 4, and so meets the floor at a depth of 4 / 3.5.
        assert!((raster.nearness[60] - 3.5 / 4.0).abs() < 1e-5);
    }

    #[test]
    fn neither_a_farther_face_nor_the_back_of_one_is_drawn() {
        let wall = |z: f32| [[-9.0, -9.0, z], [9.0, -9.0, z], [9.0, 9.0, z], [-9.0, 9.0, z]];
        let (mut raster, mut turned) = (raster(), wall(-1.0));
        turned.reverse();
        assert_eq!([wall(-3.0), wall(-4.0), turned, wall(-2.0)].map(|face| draw(&mut raster, face)[10]), [1, 0, 0, 1]);
    }
}
