//! The robot: a hull on two legs, with a motor in each hip and knee.

use talux::{BodyDef, BodyId, Geometry, JointDef, JointId, Member, Motor, Position, Result, Rotation, Vec2, World};

use super::terrain::START;
use crate::ground::Ground;
use crate::part::{PLAIN_FRICTION, Part};
use crate::task::{DT, PIXEL};

/// In m/s².
pub(super) const GRAVITY: f32 = -10.0;

/// The hull's outline, in pixels.
const HULL: [[f32; 2]; 5] = [[-30.0, 9.0], [6.0, 9.0], [34.0, 1.0], [34.0, -8.0], [-30.0, -8.0]];
/// Where both hips are in its frame.
const HIP: Vec2 = Vec2::new(0.0, -8.0 * PIXEL);
/// The length of a thigh and of a shin, and the width of each.
const BONE_LENGTH: f32 = 34.0 * PIXEL;
const BONE_WIDTHS: [f32; 2] = [8.0 * PIXEL, 6.4 * PIXEL];
/// The limits of a hip and of a knee.
const LIMITS: [[f32; 2]; 2] = [[-0.8, 1.1], [-1.6, -0.1]];

/// The angles of each leg's hip and knee at the start. The original creates its joints apart, and takes one idle step
/// before its first observation; these are the angles that it then reports.
const STANCE: [[f32; 2]; 2] = [[0.092, -0.14], [0.032, -0.146]];
/// The height of the hull's origin at which that stance has its feet on the ground, in metres.
const STANDING_HEIGHT: f32 = 2.552;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg {
    /// The thigh and the shin.
    pub bones: [BodyId; 2],
    /// The hip and the knee.
    pub joints: [JointId; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Robot {
    pub hull: BodyId,
    pub legs: [Leg; 2],
}

impl Robot {
    /// Lifts a bone whose middle has gone under the ground's line, where the ground would no longer hold it. That takes a
    /// shin which is slammed down flat.
    pub fn unearth(&self, member: &mut Member<'_>, ground: &Ground) -> Result<()> {
        for bone in self.legs.iter().flat_map(|leg| leg.bones) {
            let middle = member.body(bone)?.position();
            let depth = ground.depth(middle - Position::ORIGIN);
            if depth > 0.0 {
                member.body_mut(bone)?.set_position(middle + Vec2::new(0.0, depth + 0.5 * BONE_WIDTHS[1]))?;
            }
        }
        Ok(())
    }
}

pub(super) struct Design {
    pub hull: Part,
    bones: [Part; 2],
}

impl Design {
    pub fn new() -> Result<Self> {
        let hull = Part::new(Geometry::polygon(HULL.map(|point| Vec2::from(point) * PIXEL))?, 5.0, 0.1)?;
        let bone = |width: f32| Part::new(Geometry::rectangle(0.5 * width, 0.5 * BONE_LENGTH)?, 1.0, PLAIN_FRICTION);
        Ok(Self { hull, bones: [bone(BONE_WIDTHS[0])?, bone(BONE_WIDTHS[1])?] })
    }

    /// Creates the robot, with a hull that has had a sideways `impulse` and has fallen for one step.
    pub fn stand(&self, world: &mut World, impulse: f32) -> Result<Robot> {
        let (origin, velocity) =
            (START + Vec2::new(0.0, STANDING_HEIGHT), [impulse / self.hull.mass.mass, GRAVITY * DT]);
        let hull = self.hull.create(world, BodyDef::dynamic().position(origin).velocity(velocity))?;
        let mut leg = |stance| self.create_leg(world, hull, origin + HIP, stance);
        Ok(Robot { hull, legs: [leg(STANCE[0])?, leg(STANCE[1])?] })
    }

    fn create_leg(&self, world: &mut World, hull: BodyId, hip: Position, stance: [f32; 2]) -> Result<Leg> {
        let (mut parent, mut top, mut angle) = (hull, hip, 0.0);
        let mut hang = |index: usize| {
            angle += stance[index];
            let (rotation, [lower, upper]) = (Rotation::from_angle(angle), LIMITS[index]);
            let down = rotation * Vec2::new(0.0, -BONE_LENGTH);
            let bone =
                self.bones[index].create(world, BodyDef::dynamic().position(top + down * 0.5).rotation(rotation))?;
            let hinge = JointDef::revolute(parent, bone, top).starting_angle(stance[index]).limits(lower, upper);
            (parent, top) = (bone, top + down);
            world.create_joint(hinge.motor(Motor::new(0.0, 0.0))).map(|joint| (bone, joint))
        };
        let ((thigh, hip), (shin, knee)) = (hang(0)?, hang(1)?);
        Ok(Leg { bones: [thigh, shin], joints: [hip, knee] })
    }
}
