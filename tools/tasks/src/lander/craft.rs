//! The craft: a hull, and two legs that motors hold out and a hard landing folds up.

use talux::{BodyDef, BodyId, Geometry, JointDef, MassData, Motor, Pose, Position, Result, Rotation, Vec2, World};

use crate::part::{PLAIN_FRICTION, Part};
use crate::task::{DT, PIXEL, VIEW};

/// The hull's outline, in pixels.
const HULL: [[f32; 2]; 6] = [[-14.0, 17.0], [-17.0, 0.0], [-17.0, -10.0], [17.0, -10.0], [17.0, 0.0], [14.0, 17.0]];
/// The right leg turns about the hull's origin, which is this point of the leg's own frame. The left one mirrors it.
const PIVOT: Vec2 = Vec2::new(-20.0 * PIXEL, 18.0 * PIXEL);
/// The right leg's angles when it is fully out and fully folded.
const TRAVEL: [f32; 2] = [0.4, 0.9];
/// The motor that holds it out: its speed in rad/s and its torque in N·m.
const SPRING: [f32; 2] = [-0.3, 40.0];
/// A leg's mass in kg and its inertia in kg·m². The original's is 70 times lighter than the hull, which takes 180 iterations
/// to hold. These borrow from the hull, so that the whole craft keeps its mass, its centre of mass and its inertia.
const LEG_MASS: f32 = 0.25;
const LEG_INERTIA: f32 = 0.08;
/// The speed below which the craft is at rest, in m/s.
const REST_SPEED: f32 = 0.01;
/// In the original a throw also spins the craft, by this many rad/s for each m/s sideways. Its joints start apart, so the
/// legs drag at the wrong points.
const SPIN_OF_THROW: f32 = -0.1133;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Craft {
    pub hull: BodyId,
    /// The right one, and the left.
    pub legs: [BodyId; 2],
}

pub(super) struct Design {
    pub hull: Part,
    leg: Part,
    /// The centre of mass of the original's hull, whose velocity is the one observed and at which the wind pushes.
    pub hull_center: Vec2,
    /// Of the hull and its legs, when those are out.
    pub whole: MassData,
}

/// Where a leg is in the hull's frame when it is fully out. `side` is 1 for the right and −1 for the left.
fn leg_place(side: f32) -> (Vec2, Rotation) {
    let rotation = Rotation::from_angle(side * TRAVEL[0]);
    (-(rotation * Vec2::new(side * PIVOT.x, PIVOT.y)), rotation)
}

/// Adds two legs that have this mass and inertia, or with negative ones takes them away.
fn with_legs(hull: MassData, mass: f32, inertia: f32) -> MassData {
    let (place, total) = (leg_place(1.0).0, hull.mass + 2.0 * mass);
    let height = (hull.mass * hull.center.y + 2.0 * mass * place.y) / total;
    let about_origin =
        hull.inertia + hull.mass * hull.center.dot(hull.center) + 2.0 * (inertia + mass * place.dot(place));
    MassData::new(total, [0.0, height], about_origin - total * height * height)
}

impl Design {
    pub fn new() -> Result<Self> {
        let mut hull = Part::new(Geometry::polygon(HULL.map(|point| Vec2::from(point) * PIXEL))?, 5.0, 0.1)?;
        let mut leg = Part::new(Geometry::rectangle(2.0 * PIXEL, 8.0 * PIXEL)?, 1.0, PLAIN_FRICTION)?;
        let (whole, hull_center) = (with_legs(hull.mass, leg.mass.mass, leg.mass.inertia), hull.mass.center);
        hull.mass = with_legs(whole, -LEG_MASS, -LEG_INERTIA);
        leg.mass = MassData::new(LEG_MASS, Vec2::ZERO, LEG_INERTIA);
        Ok(Self { hull, leg, hull_center, whole })
    }

    /// Creates the craft, one step after it has left the top of the view with this `velocity` and angular `impulse`.
    pub fn launch(&self, world: &mut World, velocity: Vec2, impulse: f32) -> Result<Craft> {
        let spin = SPIN_OF_THROW * velocity.x + impulse / self.whole.inertia;
        let top = Position::new(0.5 * f64::from(VIEW[0]), VIEW[1].into());
        let pose = Pose::new(top + velocity * DT, spin * DT);
        let mut create = |part: &Part, (place, rotation): (Vec2, Rotation)| {
            let arm = pose.rotation * (place + rotation * part.mass.center - self.whole.center);
            let def = BodyDef::dynamic().position(pose.to_world(place)).rotation(pose.rotation * rotation);
            let def = def.velocity(velocity + arm.perp() * spin).angular_velocity(spin).sleep_speed(REST_SPEED);
            part.create(world, def)
        };
        let hull = create(&self.hull, (Vec2::ZERO, Rotation::IDENTITY))?;
        let legs = [create(&self.leg, leg_place(1.0))?, create(&self.leg, leg_place(-1.0))?];
        for (leg, side) in legs.into_iter().zip([1.0, -1.0]) {
            let [out, folded] = TRAVEL.map(|angle| side * angle);
            let hinge = JointDef::revolute(hull, leg, pose.position).starting_angle(out);
            let motor = Motor::new(side * SPRING[0], SPRING[1]);
            world.create_joint(hinge.limits(out.min(folded), out.max(folded)).motor(motor))?;
        }
        Ok(Craft { hull, legs })
    }
}
