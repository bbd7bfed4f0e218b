//! Convex shapes by their distance fields and their extents, which share no code with the engine.

use talux::d3::*;

use crate::dice::Dice;

pub const KINDS: usize = 10;

/// A shape at a pose. Cylinders, cones and capsules lie along y.
pub struct Model {
    kind: GeometryKind,
    half: Vec3,
    radius: f32,
    pub pose: Pose,
}

pub fn direction(dice: &mut Dice) -> Vec3 {
    dice.vector::<3, Vec3>().normalized().unwrap_or(Vec3::X)
}

/// A third are not turned, since parallel faces and edges are the hard cases.
pub fn pose(dice: &mut Dice, spread: f32) -> Pose {
    let angle = if dice.below(3) == 0 { 0.0 } else { dice.between(0.0, 6.0) };
    let position = Position::ORIGIN + dice.vector::<3, Vec3>() * (spread / 3.0);
    Pose::new(position, Rotation::from_axis_angle(direction(dice), angle))
}

fn from_segment(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let share = ((point - from).dot(to - from) / (to - from).dot(to - from)).clamp(0.0, 1.0);
    (point - from - (to - from) * share).length()
}

impl Model {
    /// The last four of the [`KINDS`] are rounded.
    pub fn new(dice: &mut Dice, number: usize, pose: Pose) -> Self {
        use GeometryKind::*;
        let kind = [Sphere, Capsule, Cuboid, Hull, Cylinder, Cone, Cuboid, Hull, Cylinder, Cone][number % KINDS];
        let [x, y, z, radius] = [(); 4].map(|()| dice.between(0.1, 1.0));
        let half = match kind {
            Sphere => Vec3::ZERO,
            Capsule => Vec3::Y * y,
            _ => Vec3::new(x, y, z),
        };
        Self { kind, half, radius: if (2..6).contains(&(number % KINDS)) { 0.0 } else { 0.5 * radius }, pose }
    }

    pub fn geometry(&self) -> Geometry {
        let (Vec3 { x, y, z }, up) = (self.half, Vec3::Y * self.half.y);
        let corner = |bits: u32| [(1, x), (2, y), (4, z)].map(|(bit, half)| if bits & bit == 0 { half } else { -half });
        let core = match self.kind {
            GeometryKind::Sphere => return Geometry::sphere(self.radius).unwrap(),
            GeometryKind::Capsule => return Geometry::capsule(-up, up, self.radius).unwrap(),
            GeometryKind::Cuboid => Geometry::cuboid(x, y, z),
            GeometryKind::Cylinder => Geometry::cylinder(-up, up, x),
            GeometryKind::Cone => Geometry::cone(-up, up, x),
            _ => Geometry::hull((0..8).map(corner)),
        };
        core.unwrap().rounded(self.radius).unwrap()
    }

    pub fn add_to(&self, world: &mut World, body: BodyDef) -> ShapeId {
        let body = world.create_body(body.position(self.pose.position).rotation(self.pose.rotation)).unwrap();
        world.create_shape(body, self.geometry()).unwrap()
    }

    fn top_radius(&self) -> Option<f32> {
        [(GeometryKind::Cylinder, self.half.x), (GeometryKind::Cone, 0.0)]
            .into_iter()
            .find_map(|(kind, radius)| (kind == self.kind).then_some(radius))
    }

    /// Below zero inside.
    pub fn distance(&self, point: Position) -> f32 {
        let (Vec3 { x, y, z }, half) = (self.pose.to_local(point), self.half);
        let Some(top) = self.top_radius() else {
            let beyond = [x.abs() - half.x, y.abs() - half.y, z.abs() - half.z];
            let inside = beyond.into_iter().fold(f32::MIN, f32::max).min(0.0);
            return Vec3::from(beyond.map(|part| part.max(0.0))).length() + inside - self.radius;
        };
        let at = Vec3::new((x * x + z * z).sqrt(), y, 0.0);
        let outline = [[-half.x, -half.y], [half.x, -half.y], [top, half.y], [-half.x, half.y]];
        let outline = outline.map(|[x, y]| Vec3::new(x, y, 0.0));
        let edges = &outline[..if top > 0.0 { 4 } else { 3 }];
        let distance = edges.windows(2).map(|edge| from_segment(at, edge[0], edge[1])).fold(f32::MAX, f32::min);
        let is_inside = y.abs() < half.y && at.x < half.x + (top - half.x) * (y + half.y) / (2.0 * half.y);
        (if is_inside { -distance } else { distance }) - self.radius
    }

    /// How far it reaches from the world's origin along a unit direction.
    pub fn extent(&self, direction: Vec3) -> f32 {
        let (Vec3 { x, y, z }, half) = (self.pose.rotation.inverse() * direction, self.half);
        let across = (x * x + z * z).sqrt();
        let core = match self.top_radius() {
            Some(top) => (half.x * across - half.y * y).max(top * across + half.y * y),
            None => half.dot(Vec3::new(x.abs(), y.abs(), z.abs())),
        };
        direction.dot(self.pose.position - Position::ORIGIN) + core + self.radius
    }

    /// The gap from it to another along a unit direction. The greatest of these is their distance.
    pub fn gap(&self, other: &Self, direction: Vec3) -> f32 {
        -other.extent(-direction) - self.extent(direction)
    }

    /// A point that is in it, but not far in.
    pub fn inner_point(&self, dice: &mut Dice) -> Position {
        let way = direction(dice);
        let points = (0..250).rev().map(|step| self.pose.position + way * (0.01 * step as f32));
        points.into_iter().find(|&point| self.distance(point) < -0.002).unwrap()
    }
}
