//! What the window needs of a world, beyond what every command does.

use talux::{Aabb, BodyId, JointId, QueryFilter, Result, Shape, Spring, World, d3};
use talux_render::Drawable;

use super::message::Engine;
use crate::sight::AnyCamera;
use crate::simulation::Simulation;

/// A hand follows the pointer as a spring of this frequency and damping ratio would.
const HAND: [f32; 2] = [5.0, 0.7];
/// The most that it accelerates what it holds, in m/s²: enough to haul a pile, and not to force a body through a wall.
const HAND_STRENGTH: f32 = 1000.0;
/// In 2D, a press finds a shape that is within this many pixels, so that a thin one can be caught.
const SLOP: f32 = 3.0;

pub type Pixel = [f32; 2];

/// The state of a world of either dimensions, and the hand in it.
pub trait Viewable: Simulation + Pointable + Send + Sized {
    type Checkpoint: Send;

    fn steps(&self) -> u64;
    fn set_engine(&mut self, engine: Engine) -> Result<()>;
    fn clear_profile(&mut self);
    fn checkpoint(&self) -> Result<Self::Checkpoint>;
    fn restore(&mut self, checkpoint: &Self::Checkpoint) -> Result<()>;
    /// Makes a joint that holds a body at a point.
    fn grip(&mut self, body: BodyId, point: Self::Point) -> Result<JointId>;
    fn pull(&mut self, grip: JointId, target: Self::Point) -> Result<()>;
    fn let_go(&mut self, grip: JointId) -> Result<()>;
    /// Where the point that a joint holds is now.
    fn held_point(&self, grip: JointId) -> Option<Self::Point>;
    fn panned(sight: &Self::Projection, by: Pixel) -> Self::Camera;
    fn zoomed(sight: &Self::Projection, at: Pixel, factor: f32) -> Self::Camera;
    fn pixel_of(sight: &Self::Projection, point: Self::Point) -> Option<Pixel>;
    fn any_camera(camera: Self::Camera) -> AnyCamera;
}

/// What a pointer means in it, which is where the dimensions differ.
pub trait Pointable: Drawable<Camera: Send> {
    type Point: Copy + PartialEq + Send;

    /// The dynamic body that is seen at a pixel, and the point of it.
    fn pick(&self, sight: &Self::Projection, pixel: Pixel) -> Option<(BodyId, Self::Point)>;
    /// Where a drag to a pixel takes the point `from`.
    fn dragged(sight: &Self::Projection, from: Self::Point, to: Pixel) -> Self::Point;
    fn turned(sight: &Self::Projection, by: Pixel) -> Self::Camera;
}

macro_rules! viewable {
    ($($engine:ident)::+, $variant:ident) => {
        impl Viewable for $($engine)::+::World {
            type Checkpoint = $($engine)::+::Checkpoint;

            fn steps(&self) -> u64 {
                self.steps()
            }

            fn set_engine(&mut self, engine: Engine) -> Result<()> {
                self.set_backend(engine.backend)?;
                self.set_workers(engine.workers)
            }

            fn clear_profile(&mut self) {
                self.clear_profile();
            }

            fn checkpoint(&self) -> Result<Self::Checkpoint> {
                self.checkpoint()
            }

            fn restore(&mut self, checkpoint: &Self::Checkpoint) -> Result<()> {
                self.restore(checkpoint)
            }

            fn grip(&mut self, body: BodyId, point: Self::Point) -> Result<JointId> {
                let force = self.body(body)?.mass_data().mass * HAND_STRENGTH * self.settings().length_unit();
                let spring = Spring::new(HAND[0], HAND[1]).max_force(force.min(talux::limits::MAX_FORCE));
                self.create_joint($($engine)::+::JointDef::mouse(body, point).spring(spring))
            }

            fn pull(&mut self, grip: JointId, target: Self::Point) -> Result<()> {
                self.joint_mut(grip)?.set_target(target).map(drop)
            }

            fn let_go(&mut self, grip: JointId) -> Result<()> {
                self.destroy_joint(grip)
            }

            fn held_point(&self, grip: JointId) -> Option<Self::Point> {
                self.joint(grip).ok().map(|joint| joint.anchors()[1])
            }

            fn panned(sight: &Self::Projection, by: Pixel) -> Self::Camera {
                sight.panned(by)
            }

            fn zoomed(sight: &Self::Projection, at: Pixel, factor: f32) -> Self::Camera {
                sight.zoomed(at, factor)
            }

            fn pixel_of(sight: &Self::Projection, point: Self::Point) -> Option<Pixel> {
                sight.pixel_of(point).into()
            }

            fn any_camera(camera: Self::Camera) -> AnyCamera {
                AnyCamera::$variant(camera)
            }
        }
    };
}

viewable!(talux, D2);
viewable!(talux::d3, D3);

/// Finds only what can be dragged, so a wall that is drawn as its edges does not stand in the way.
fn dynamic_shapes() -> QueryFilter {
    QueryFilter::new().fixed(false).kinematic(false).sensors(true)
}

impl Pointable for World {
    type Point = talux::Position;

    fn pick(&self, sight: &Self::Projection, [x, y]: Pixel) -> Option<(BodyId, Self::Point)> {
        let (point, mut found) = (sight.point_at([x, y]), Vec::new());
        let region = Aabb::new(sight.point_at([x - SLOP, y + SLOP]), sight.point_at([x + SLOP, y - SLOP]));
        self.overlap_box(region, dynamic_shapes(), &mut found).ok()?;
        let shapes = found.iter().filter_map(|&shape| self.shape(shape).ok());
        let nearest = |shape: &Shape| if shape.contains(point)? { Ok(point) } else { shape.closest_point(point) };
        let places = shapes.filter_map(|shape| Some((shape.body(), nearest(&shape).ok()?)));
        places.min_by(|(_, a), (_, b)| (*a - point).length().total_cmp(&(*b - point).length()))
    }

    fn dragged(sight: &Self::Projection, _: Self::Point, to: Pixel) -> Self::Point {
        sight.point_at(to)
    }

    fn turned(sight: &Self::Projection, by: Pixel) -> Self::Camera {
        sight.panned(by)
    }
}

impl Pointable for d3::World {
    type Point = d3::Position;

    fn pick(&self, sight: &Self::Projection, pixel: Pixel) -> Option<(BodyId, Self::Point)> {
        let hit = self.cast_ray(sight.ray_at(pixel), dynamic_shapes().initial_overlaps(false)).ok()??;
        Some((hit.body, hit.point))
    }

    fn dragged(sight: &Self::Projection, from: Self::Point, to: Pixel) -> Self::Point {
        sight.point_at(to, from)
    }

    fn turned(sight: &Self::Projection, by: Pixel) -> Self::Camera {
        sight.orbited(by)
    }
}
