//! One piece of a surface, and a shape that touches it.

use talux_kernels::d2::collide::link::{ALIGNED, GENTLE, SIMILAR};
use talux_kernels::d2::manifold::Manifold;

use super::clip::{Clip, Visitor, slack};
use super::{greatest, is_reference};
use crate::d2::def::Sides;
use crate::d2::geometry::seam::{Face, SEAM, SQUARE, runs_against};
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Pose, Vec2, max, min};
use crate::d2::store::shapes::flags::SENSOR;
use crate::d2::store::space::Space;

/// All in the frame of the piece's vertices.
pub(super) struct Meeting<'a> {
    space: &'a Space<'a>,
    /// The piece's side of the contact.
    side: usize,
    /// The slots of the piece and of the visitor.
    shapes: [u32; 2],
    frame: Pose,
    /// Its outline, which has neither its centre nor its radius.
    piece: Geometry,
    visitor: Visitor<'a>,
    radii: f32,
    /// For a link, the directions in which its chain goes on.
    onward: Option<[Vec2; 2]>,
}

impl<'a> Meeting<'a> {
    pub fn new(space: &'a Space<'a>, shapes: [u32; 2], side: usize) -> Self {
        let shapes @ [own, other] = [shapes[side], shapes[1 - side]];
        let [own_core, other_core] = [&space.shapes.cores[own as usize], &space.shapes.cores[other as usize]];
        let (frame, Pose { position, rotation }) = (space.frame_of(own), space.frame_of(other));
        let visitor = Visitor {
            outline: space.shapes.hulls.outline(other_core.hull),
            center: frame.to_local(position),
            turn: frame.rotation.inverse() * rotation,
        };
        let onward = match space.shapes.info[own as usize].sides {
            Sides::Link { onward } => Some(onward),
            _ => None,
        };
        let (piece, radii) = (space.shapes.hulls.copy_of_outline(own_core), own_core.radius + other_core.radius);
        Self { space, side, shapes, frame, piece, visitor, radii, onward }
    }

    /// Keeps `manifold` or replaces it, or returns false if the piece does not touch the visitor after all.
    pub fn refine(&self, held: bool, manifold: &mut Manifold) -> bool {
        let normal = self.normal(manifold);
        let found = if self.onward.is_some() && self.piece.edge(0).height(self.visitor.center) < 0.0 {
            // A chain lets a body through from behind, but holds on to one that is being pressed through from the front.
            let front = self.piece.edge(0);
            if held && self.is_over(&front) { self.clip(front) } else { None }
        } else if self.is_real(normal, manifold) {
            return true;
        } else {
            let buried = self.piece.encloses(self.visitor.center);
            let found = self.best_open_face(normal, buried);
            if found.is_none() && buried {
                return true;
            }
            found
        };
        found.map(|clip| *manifold = self.manifold(&clip)).is_some()
    }

    /// The manifold's normal, away from the piece.
    fn normal(&self, manifold: &Manifold) -> Vec2 {
        let normal = Vec2::from(manifold.normal);
        if is_reference(self.side, manifold) { normal } else { -(self.visitor.turn * normal) }
    }

    /// Whether the whole surface has the manifold's normal where the manifold is.
    fn is_real(&self, normal: Vec2, manifold: &Manifold) -> bool {
        if !manifold.has(Manifold::CORNER) {
            let (index, cosine) = greatest(self.piece.normals().iter().map(|own| own.dot(normal)));
            let is_open = || {
                let clip = || Clip::new(self.piece.edge(index), &self.visitor, slack(self.radii, self.unit()));
                !self.may_be_hidden(index) || clip().is_none_or(|clip| self.is_open(&clip))
            };
            if is_reference(self.side, manifold) {
                return self.is_front(index) && is_open();
            }
            // A link's own plane is exact however the visitor wobbles, so a row of links agrees on it.
            if cosine > ALIGNED && (self.onward.is_some() || !is_open()) {
                return false;
            }
        }
        let (index, _) = greatest(self.piece.vertices().iter().map(|vertex| vertex.dot(normal)));
        if let Some(onward) = self.onward {
            let (direction, front) = (onward[index], self.piece.normals()[0]);
            let faces_front = normal.dot(front) > -SQUARE;
            if direction != Vec2::ZERO {
                return !runs_against(direction, normal) && (faces_front || direction.dot(front) < 0.0);
            }
            if !faces_front {
                return false;
            }
        }
        let corner = self.piece.vertices()[index];
        !self.any_neighbor([corner; 2], |neighbor| neighbor.hides_corner(corner, normal, self.unit()))
    }

    /// Of the open faces that may stand in for `normal`, the one that the visitor is least deep in.
    fn best_open_face(&self, normal: Vec2, buried: bool) -> Option<Clip> {
        let faces_visitor = |face: &Face| {
            face.height(self.visitor.center) >= 0.0 && (face.normal.dot(normal) > SIMILAR || self.is_over(face))
        };
        if let Some(onward) = self.onward {
            // A link has only its front, which nothing hides.
            let front = self.piece.edge(0);
            let deepest = self.visitor.deepest(front.normal);
            let is_stabbed = front.overhang(deepest)
                <= slack(self.radii, self.unit()) + min(front.height(deepest), 0.0) * GENTLE
                && onward[usize::from(front.normal.cross(normal) > 0.0)].dot(front.normal) > GENTLE;
            return if is_stabbed || faces_visitor(&front) { self.clip(front) } else { None };
        }
        // A sharp tip beside a seam is in one tile, although the visitor's centre may be over the next.
        let is_stabbed = |face: &Face| {
            face.height(self.visitor.center) >= 0.0 && self.piece.encloses(self.visitor.deepest(face.normal))
        };
        let faces =
            self.piece.edges().enumerate().filter(|(_, face)| buried || faces_visitor(face) || is_stabbed(face));
        let open = faces.filter_map(|(index, face)| {
            self.clip(face).filter(|clip| !self.may_be_hidden(index) || self.is_open(clip))
        });
        open.max_by(|a, b| a.least().total_cmp(&b.least()))
    }

    fn unit(&self) -> f32 {
        self.space.settings.length_unit
    }

    fn is_front(&self, face: usize) -> bool {
        self.onward.is_none() || face == 0
    }

    fn is_over(&self, face: &Face) -> bool {
        face.overhang(self.visitor.center) <= slack(self.radii, self.unit())
    }

    fn clip(&self, face: Face) -> Option<Clip> {
        let clip = Clip::new(face, &self.visitor, if self.radii > 0.0 { slack(self.radii, self.unit()) } else { 0.0 });
        clip.filter(|clip| clip.least() - self.radii <= self.space.settings.contact_margin())
    }

    /// A link has no sides to be caught on, so its front is always open.
    fn may_be_hidden(&self, face: usize) -> bool {
        self.onward.is_none() && self.space.shapes.info[self.shapes[0] as usize].seams.faces >> face & 1 != 0
    }

    /// Whether some of the place where the visitor presses on a face is not hidden from it.
    fn is_open(&self, clip: &Clip) -> bool {
        // A buried body must not sink deeper while it is pushed out, so for it nothing hides a floor.
        let gravity = self.frame.rotation.inverse() * self.space.settings.gravity;
        let is_floor = clip.face.normal.dot(gravity) < -SIMILAR * gravity.length();
        if is_floor && self.piece.encloses(self.visitor.center) {
            return true;
        }
        let is_hidden = |&point: &Vec2| {
            self.any_neighbor([point, self.visitor.center], |other| {
                other.hides_point(&clip.face, point, self.visitor.center, self.unit())
                    && !(is_floor && other.encloses(self.visitor.center))
            })
        };
        !clip.samples(self.radii, self.unit()).iter().all(is_hidden)
    }

    /// Whether `hides` holds for any static shape that is near both the piece and the line between `ends`, and that is
    /// solid for the visitor.
    fn any_neighbor(&self, ends: [Vec2; 2], hides: impl Fn(&Geometry) -> bool) -> bool {
        let (space, [own, visitor]) = (self.space, self.shapes);
        if !space.shapes.info[own as usize].seams.abuts {
            return false;
        }
        let [from, to] = ends.map(|end| self.frame.to_world(end)).map(|end| Aabb::new(end, end));
        let mut found = false;
        let bounds = from.union(to).clamped_to(space.bounds(own)).inflated(SEAM * self.unit());
        space.broad.statics.query(space.lifted(own, bounds), |other| {
            if space.can_abut(own, other) && !space.shapes.has(other, SENSOR) && space.may_touch([other, visitor]) {
                let neighbor = space.seen_from(other, self.frame);
                found = hides(&neighbor) && self.is_on_solid_side(other, &neighbor);
            }
            !found
        });
        found
    }

    fn is_on_solid_side(&self, shape: u32, geometry: &Geometry) -> bool {
        let direction = match self.space.shapes.info[shape as usize].sides {
            Sides::All => return true,
            Sides::OneWay(direction) => {
                self.frame.rotation.inverse() * (self.space.frame_of(shape).rotation * direction)
            }
            Sides::Link { .. } => return geometry.edge(0).height(self.visitor.center) >= 0.0,
        };
        geometry.vertices().iter().all(|&vertex| direction.dot(self.visitor.center - vertex) >= 0.0)
    }

    /// The manifold that has the piece's face as its plane.
    fn manifold(&self, clip: &Clip) -> Manifold {
        let (space, flipped) = (self.space, self.side == 1);
        let [piece, visitor] =
            [&space.shapes.cores[self.shapes[0] as usize], &space.shapes.cores[self.shapes[1] as usize]];
        let (own, other) = (space.bodies.center_pose(piece.body), space.bodies.center_pose(visitor.body));
        let two_points = clip.points[0] != clip.points[1] && !space.settings.deepest_point_only;
        let deeper = usize::from(clip.heights[1] < clip.heights[0]);
        let order = if two_points { [usize::from(flipped), usize::from(!flipped)] } else { [deeper; 2] };
        let point = |index: usize| other.to_local(self.frame.to_world(clip.points[index]));
        let points = [point(order[0]), point(order[1])];
        let (offset, turn) = (own.to_local(other.position), own.rotation.inverse() * other.rotation);
        let base = Vec2::from(piece.center) - space.bodies.local_center(piece.body) + clip.face.start;
        Manifold {
            flags: (u32::from(flipped) * Manifold::FLIPPED) | (u32::from(two_points) * Manifold::TWO_POINTS),
            reach: max(points[0].length(), points[1].length()),
            separation: clip.least() - self.radii,
            pose: [offset.x, offset.y, turn.cos, turn.sin],
            normal: clip.face.normal.into(),
            offset: self.radii + clip.face.normal.dot(base),
            radius: visitor.radius,
            points: points.map(Into::into),
            ..Manifold::default()
        }
    }
}
