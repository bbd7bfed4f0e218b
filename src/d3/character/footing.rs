//! What a character stands on.

use super::planes::{Plane, Planes, nearest};
use super::probe::Probe;
use crate::base::float::max;
use crate::d3::math::{Position, Vec3};
use crate::d3::query::{Subject, triangle_of};
use crate::d3::store::characters::{Ground, Walker};

/// A surface whose normal rises less than this is sheer, and does not hinder a fall.
const SHEER: f32 = 1e-3;
/// Heights are corrected as if no normal rose less than this, since a steeper one is on a curve.
const STEEPEST_CORRECTION: f32 = 0.2;
/// A surface whose normal rises more than this is level, and no other beside it is more so.
const LEVEL: f32 = 1.0 - 1e-6;
/// How far its toes reach past where it touches a rounded or bevelled step, as a share of its half width.
const TOES: f32 = 0.15;

/// What is under a character.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Footing {
    /// The ground, and how far it must sink to stand on that.
    pub ground: Option<(f32, Ground)>,
    /// The normal of the nearest surface that is too steep to stand on.
    pub steep: Option<Vec3>,
}

impl Probe<'_> {
    /// Whether a character stays or lands on ground that is `drop` below it.
    pub fn can_stand(&self, walker: &Walker, drop: f32, ground: &Ground) -> bool {
        let leaving = (walker.velocity() - ground.velocity).dot(ground.normal) > self.tolerance;
        walker.ground.is_some() || !leaving && drop <= self.tolerance
    }

    /// Looks down as far as `reach`, and a little more.
    pub fn footing(&self, at: Position, reach: f32) -> Footing {
        // Each with how far the character must sink to rest on it, in place of its gap.
        let (reach, mut under) = (reach + self.skin, Planes::default());
        self.sweep(at, self.up * -reach, |share, plane| {
            if self.rise(plane.normal) <= SHEER {
                return 1.0;
            }
            let drop = share * reach + (plane.gap - self.skin) / max(self.rise(plane.normal), STEEPEST_CORRECTION);
            under.insert(Plane { gap: max(drop, -2.0 * self.skin), ..plane });
            share + self.skin / reach
        });
        let Some(&first) = under.first() else { return Footing::default() };
        let within_room = under.iter().take_while(|plane| plane.gap <= max(first.gap, 0.0) + self.tolerance);
        let mut treads =
            within_room.filter_map(|plane| Some((plane.gap, self.tread(at - self.up * plane.gap, plane)?)));
        let ground = treads.next().or_else(|| self.crevice(at, &first));
        Footing {
            ground: ground.map(|(drop, plane)| (drop, self.ground(&plane))),
            steep: Some(first.normal).filter(|&normal| !self.is_walkable(normal)),
        }
    }

    pub fn ground(&self, plane @ &Plane { shape, point, normal, piece, .. }: &Plane) -> Ground {
        let (bodies, body) = (&self.store.bodies, self.body(plane));
        // A body that is about to sleep counts as still, or the character would keep it awake.
        let resting = self.is_dynamic(plane) && bodies.rows.rest[bodies.rows.row(body)].time > 0.0;
        let velocity = if resting { Vec3::ZERO } else { bodies.velocity_at(body, point) + Vec3::ZERO };
        let (triangle, material) = triangle_of(self.store.shapes.geometry(shape.slot()), piece);
        Ground { shape, body: bodies.id(body), point, normal, velocity, triangle, material }
    }

    /// The surface that a character at `at` stands on by touching `plane`, if it can stand there.
    ///
    /// A round foot meets the edge of a step at a steep angle. That still counts as ground, provided that the step is
    /// low and there is a floor below: so it climbs and descends stairs, but does not hang from a cliff.
    fn tread(&self, at: Position, plane: &Plane) -> Option<Plane> {
        if self.rise(plane.normal) > LEVEL {
            return Some(*plane);
        }
        let top = || Some(Plane { normal: self.feel(plane.point, self.skin)?.normal, ..*plane });
        if self.is_walkable(plane.normal) {
            return top().or(Some(*plane));
        }
        let headroom = self.settings.step_height + self.tolerance - self.height_of(plane.point, at);
        if headroom < 0.0 {
            return None;
        }
        let toes = plane.point - self.level(plane.normal).normalized()? * (TOES * self.build.half_width);
        let tread = top().or_else(|| {
            self.feel(toes, headroom).filter(|top| top.gap >= 0.0 && self.rise(top.point - toes) <= headroom)
        })?;
        let depth = self.settings.step_height + max(self.settings.step_height, self.settings.snap_distance);
        // On narrow stairs, its middle is over the second tread down.
        self.feel(at + self.build.feet - self.up * (depth + self.skin), depth + 2.0 * self.skin).map(|_| tread)
    }

    /// Lowers a bead from `height` above a point to the point, and returns what it lands on, if that is walkable.
    ///
    /// On a face, that has the face's normal. On an edge or a corner it has the most level one that the shape has there,
    /// whatever kind of shape it is, and whichever shapes or triangles meet there.
    fn feel(&self, point: Position, height: f32) -> Option<Plane> {
        let height = height + self.skin;
        let bead = Subject::point(point + self.up * height).padded(self.tolerance);
        let (_, plane) = self.first_in_the_way(&bead, self.up * -height)?;
        self.is_walkable(plane.normal).then_some(plane)
    }

    /// Steep sides that meet make a crevice, which holds a character up as well as any floor if its bottom is not too steep.
    /// Returns how far it must sink, too.
    fn crevice(&self, at: Position, side: &Plane) -> Option<(f32, Plane)> {
        if side.gap > self.skin {
            return None;
        }
        let sides = self.planes(at, 2.0 * self.skin);
        let slide = nearest(-self.up, &sides, 1.0, |side| Some((side.normal, 0.0)));
        let normal = (self.up + slide).normalized()?;
        // The triangles of one edge may have such normals between them too, but they do not face each other.
        let is_between = sides.iter().any(|other| (other.point - side.point).dot(self.level(side.normal)) > self.skin);
        // It sinks to the bottom a little at a time, or pressing on a side would work it up and out.
        let sink = nearest(normal * -self.skin, &sides, self.unit, |side| Some((side.normal, side.gap - self.skin)));
        let drop = (-self.rise(sink)).clamp(0.0, self.tolerance);
        (is_between && self.is_walkable(normal)).then_some((drop, Plane { normal, ..*side }))
    }
}
