//! The points of a fast shape that [continuous collision](super::continuous) follows, and how far its body is set back when
//! one has gone into something.

use talux_kernels::d3::SLENDER;

use crate::base::float::{max, min};
use crate::d3::geometry::Geometry;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::store::Space;

/// The ends of a tapering shape are followed at this share of the way to its tips, where it still has some thickness.
const TAPER: f32 = 0.75;
/// The edge of a flat shape may go into something by this share of its half width, or by the contact margin if that is less.
const GRAZE: f32 = 0.1;
/// The straight pieces that the arc of a swinging point is followed in.
const PIECES: u32 = 16;

/// How a shape has moved in this step.
pub(super) struct Flight {
    /// Where its body's centre of mass was.
    center: Position,
    /// The move of that.
    moved: Vec3,
    /// Its body's rotation at the start and at the end.
    rotations: [Rotation; 2],
    /// The sum of its body's turns.
    turn: Vec3,
    /// From the centre of mass to its middle, in the body's frame.
    middle: Vec3,
    /// The same to its two ends, if it is slender.
    ends: Option<[Vec3; 2]>,
    /// A point that moves no farther than this passes through nothing, and one that is stopped is left this far outside.
    pub safe_travel: f32,
}

/// The straight way of one point of a shape.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub from: Position,
    pub by: Vec3,
    /// From the centre of mass to its start.
    arm: Vec3,
    /// From its start to that of the shape's middle, if it is an end.
    inwards: Option<Vec3>,
}

/// The two points within a slender shape that are near its tips, in its own frame.
fn ends_of(geometry: &Geometry) -> Option<[Vec3; 2]> {
    let Vec3 { x, y, z } = geometry.half;
    let (axis, length, width) = match (x >= max(y, z), y >= z) {
        (true, _) => (Vec3::X, x, max(y, z)),
        (_, true) => (Vec3::Y, y, max(x, z)),
        _ => (Vec3::Z, z, max(x, y)),
    };
    (length + geometry.radius > SLENDER * (width + geometry.radius)).then(|| {
        [-axis, axis].map(|way| match (geometry.polyhedron(), geometry.revolved()) {
            (Some(_), _) => geometry.support(way) * TAPER,
            (_, Some(revolved)) if revolved.radii[usize::from(way.x > 0.0)] == 0.0 => way * (length * TAPER),
            _ => way * (length - width),
        })
    })
}

/// How deep the edge of a shape may go into a convex `obstacle`, if the shape is flat. Short of its middle, contacts push it out.
pub(super) fn graze_of(geometry: &Geometry, obstacle: &Geometry, margin: f32) -> Option<f32> {
    let Vec3 { x, y, z } = geometry.half + Vec3::all(geometry.radius);
    let (thickness, width) = (min(x, min(y, z)), max(min(x, y), min(max(x, y), z)));
    (width > SLENDER * thickness).then(|| max(min(GRAZE * width, margin), obstacle.inner_radius()))
}

impl Flight {
    pub fn of(space: &Space<'_>, shape: u32) -> Self {
        let (body, geometry, rows) = (space.shapes.body(shape), space.shapes.geometry(shape), &space.bodies.rows);
        let (row, start) = (rows.row(body), space.bodies.center_pose(body));
        let middle = geometry.center - space.bodies.local_center(body);
        Self {
            center: start.position,
            moved: rows.displacements[row].linear.into(),
            rotations: [start.rotation, rows.turned[row].into()],
            turn: rows.displacements[row].angular.into(),
            middle,
            ends: ends_of(geometry).map(|ends| ends.map(|end| middle + geometry.rotation * end)),
            safe_travel: rows.thresholds[row].safe_travel,
        }
    }

    fn path_of(&self, point: Vec3, inwards: Option<Vec3>) -> Path {
        let arm = self.rotations[0] * point;
        Path { from: self.center + arm, by: self.moved + (self.rotations[1] * point - arm), arm, inwards }
    }

    /// That of its middle.
    pub fn path(&self) -> Path {
        self.path_of(self.middle, None)
    }

    /// Those of its middle and its ends.
    pub fn paths(&self) -> impl Iterator<Item = Path> {
        let of_end = |&end| self.path_of(end, Some(self.rotations[0] * (self.middle - end)));
        std::iter::once(self.path()).chain(self.ends.iter().flatten().map(of_end))
    }

    /// What must be added to the body's move for a point to end outside an obstacle that it has entered. The obstacle's frame
    /// has gone from one of the `frames` to the other.
    ///
    /// The body keeps its turn. A slender one spins so much more easily about its length that no other rotation would fit both
    /// its momentum and its energy.
    pub fn setback(&self, path: Path, obstacle: &Geometry, frames: [Pose; 2]) -> Option<Vec3> {
        let from = frames[0].to_local(path.from);
        let by = frames[1].to_local(path.from + path.by) - from;
        let entry = obstacle.entry(from, by)?;
        let (gap, normal) = (entry.fraction * entry.closing, frames[1].rotation * entry.normal);
        // No contact pushes an end away from its own middle, so one that was stopped on that side would hang there.
        let is_beyond = path.inwards.is_some_and(|inwards| (frames[0].rotation * entry.normal).dot(inwards) < -gap);
        if is_beyond || self.has_swung_around(path, obstacle, frames[0].rotation, [from, by]) {
            return None;
        }
        // A middle that has flown in goes back the way it came, to meet the obstacle there. The rest is made up along the
        // normal, so that a body which slides or swings loses none of its way.
        let flown = frames[1].rotation * by - (path.by - self.moved);
        let has_flown_in = path.inwards.is_none() && -normal.dot(flown) > 2.0 * self.safe_travel;
        let back = if has_flown_in { flown * (entry.short_by(self.safe_travel) - 1.0) } else { Vec3::ZERO };
        Some(back + normal * max(entry.closing - gap + self.safe_travel - normal.dot(back), 0.0))
    }

    /// What must be added to the body's move for the edge of its flat `shape` to be no deeper in a fixed convex obstacle than it
    /// was, or than a `graze`. Once that edge is through a thin wall, the shortest way out may be along the wall.
    pub fn edge_setback(&self, (shape, graze): (&Geometry, f32), obstacle: &Geometry, frame: Pose) -> Option<Vec3> {
        let Path { from, by, .. } = self.path();
        let middle = frame.to_local(from + by);
        let (distance, outwards) = obstacle.surface_distance(middle);
        let normal = frame.rotation * outwards;
        let [before, after] = self.rotations.map(|rotation| (rotation * shape.rotation).inverse() * -normal);
        let (depth, former) = (shape.extent(after) - distance, shape.extent(before) - distance + normal.dot(by));
        if depth <= max(former, graze) {
            return None;
        }
        // It may have reached past the obstacle's plane beside the obstacle.
        let edge = self.rotations[1] * (shape.rotation * (shape.support(after) + after * shape.radius));
        obstacle.entry(middle, frame.rotation.inverse() * edge)?;
        Some(normal * (depth - max(former, graze) + 0.5 * graze))
    }

    /// Whether a point's arc misses an obstacle that its chord enters, as a ring's does the shaft that it spins on. The chord is
    /// in the obstacle's frame, which has this `rotation`.
    fn has_swung_around(&self, path: Path, obstacle: &Geometry, rotation: Rotation, [from, by]: [Vec3; 2]) -> bool {
        let angle = self.turn.length();
        // An arc strays from its chord by no more than an eighth of its length times its angle.
        if self.turn.cross(path.arm).length() * angle <= 8.0 * self.safe_travel {
            return false;
        }
        let swing = |share: f32| Rotation::from_axis_angle(self.turn, angle * share) * path.arm - path.arm;
        let (chord, mut last) = (swing(1.0), from);
        (1..=PIECES).all(|piece| {
            let share = piece as f32 / PIECES as f32;
            let next = from + by * share + rotation.inverse() * (swing(share) - chord * share);
            let start = std::mem::replace(&mut last, next);
            obstacle.entry(start, next - start).is_none()
        })
    }
}
