//! The bipedal walker: reach the far end of the terrain, with little torque and a level hull.

mod lidar;
mod paving;
mod robot;
mod terrain;

use talux::{Member, Motor, Position, Result, Settings, Vec2, World};

use crate::episode::Episode;
use crate::part::touches_ground;
use crate::picture::{Picture, Rgb};
use crate::task::{DT, Ending, FAILURE, RATE, Task, VIEW, base_settings};
use lidar::Lidar;
use robot::{Design, GRAVITY, Robot};

/// The speeds of a hip's and a knee's motor, in rad/s. An action's sign says which way it turns.
const SPEEDS: [f32; 2] = [4.0, 6.0];
/// A motor's torque at full throttle, in N·m. An action's size says how much of that it has.
const TORQUE: f32 = 80.0;
/// The force that nudges the hull in its first step is up to this many newtons, forwards or backwards.
const NUDGE: f32 = 5.0;
/// The original draws this many numbers for its clouds, between the terrain and the nudge.
const CLOUD_DRAWS: usize = 110;
/// The damping ratio of the joints. It and the number of substeps are fitted, so that Gymnasium's heuristic controller
/// falls about as often as it does in the original.
const JOINT_DAMPING: f32 = 1.8;

const SKY: Rgb = [214, 232, 250];
const TERRAIN: [Rgb; 3] = [[122, 160, 92], [70, 120, 50], [140, 128, 116]];
const BEAM: Rgb = [240, 160, 150];
const HULL: Rgb = [50, 110, 200];
const LEGS: [Rgb; 2] = [[170, 95, 40], [235, 150, 70]];

/// The bipedal walker. An action is the throttles of the first leg's hip and knee, and then of the second's.
pub struct Walker {
    hardcore: bool,
    design: Design,
    /// The ids that the robot has in every episode.
    robot: Robot,
    lidar: Lidar,
}

impl Walker {
    /// The task on rolling ground, or if it is `hardcore` among stumps, stairs and pits.
    pub fn new(hardcore: bool) -> Result<Self> {
        let design = Design::new()?;
        let robot = design.stand(&mut World::new(), 0.0)?;
        Ok(Self { hardcore, design, robot, lidar: Lidar::new() })
    }
}

impl Task for Walker {
    const ACTIONS: usize = 4;
    const SUBSTEPS: u32 = 6;
    type Observation = [f32; 24];

    fn settings(&self) -> Settings {
        let mut settings = base_settings(GRAVITY);
        (settings.sleep, settings.joint_damping) = (false, JOINT_DAMPING);
        settings
    }

    fn begin(&self, world: &mut World, episode: &mut Episode) -> Result<()> {
        episode.ground = terrain::survey(&mut episode.random, self.hardcore);
        paving::pave(
            world,
            &episode.ground,
            &mut episode.laid,
            paving::needed(&episode.ground, terrain::START.x as f32),
        )?;
        episode.random.skip(CLOUD_DRAWS);
        let robot = self.design.stand(world, episode.random.within(NUDGE) * DT)?;
        debug_assert_eq!(robot, self.robot);
        Ok(())
    }

    fn act(&self, member: &mut Member<'_>, episode: &mut Episode) -> Result<()> {
        let needed = paving::needed(&episode.ground, member.body(self.robot.hull)?.position().x as f32);
        if needed.start < episode.laid.start || needed.end > episode.laid.end {
            paving::pave(member.world_mut()?, &episode.ground, &mut episode.laid, needed)?;
        }
        self.robot.unearth(member, &episode.ground)?;
        let motors = self.robot.legs.iter().flat_map(|leg| leg.joints.into_iter().zip(SPEEDS));
        for ((joint, speed), throttle) in motors.zip(episode.action) {
            member.joint_mut(joint)?.set_motor(Motor::new(speed.copysign(throttle), TORQUE * throttle.abs()))?;
        }
        Ok(())
    }

    fn observe(&self, member: &Member<'_>, episode: &mut Episode) -> Result<[f32; 24]> {
        let (hull, mut observation) = (member.body(self.robot.hull)?, [0.0; 24]);
        let (velocity, hull_spin) = (hull.velocity() * (0.3 / RATE), hull.angular_velocity());
        let angle = episode.follow_angle(hull.angle());
        observation[..4].copy_from_slice(&[angle, 2.0 * hull_spin / RATE, velocity.x * VIEW[0], velocity.y * VIEW[1]]);
        for (leg, readings) in self.robot.legs.iter().zip(observation[4..14].chunks_exact_mut(5)) {
            let [thigh, shin] = leg.bones;
            let (thigh_spin, shin_spin) =
                (member.body(thigh)?.angular_velocity(), member.body(shin)?.angular_velocity());
            readings.copy_from_slice(&[
                member.joint(leg.joints[0])?.angle(),
                (thigh_spin - hull_spin) / SPEEDS[0],
                member.joint(leg.joints[1])?.angle() + 1.0,
                (shin_spin - thigh_spin) / SPEEDS[1],
                // It starts on both feet, though only a step finds contacts.
                f32::from(episode.steps == 0 || touches_ground(member, shin)?),
            ]);
        }
        observation[14..].copy_from_slice(&self.lidar.read(&episode.ground, hull.position() - Position::ORIGIN));
        Ok(observation)
    }

    fn potential(&self, member: &Member<'_>, &[angle, ..]: &[f32; 24]) -> Result<f64> {
        // The whole way earns about 360, of which a good gait spends 50 or 60.
        Ok(130.0 / 30.0 * member.body(self.robot.hull)?.position().x - 5.0 * f64::from(angle.abs()))
    }

    fn cost(&self, episode: &Episode) -> f32 {
        0.00035 * TORQUE * episode.action.iter().map(|throttle| throttle.abs()).sum::<f32>()
    }

    fn ending(&self, member: &Member<'_>, episode: &Episode) -> Result<Option<Ending>> {
        let hull = member.body(self.robot.hull)?;
        let x = hull.position().x;
        let has_fallen = x < 0.0 || self.design.hull.has_struck(&hull, &episode.ground);
        Ok(if has_fallen { Some(Ending::Worth(FAILURE)) } else { (x > terrain::FINISH).then_some(Ending::Plain) })
    }

    fn draw(&self, member: &Member<'_>, episode: &Episode) -> Result<Picture> {
        let eye = member.body(self.robot.hull)?.position() - Position::ORIGIN;
        // The view rises and sinks only to keep the robot in its middle half.
        let bottom = (eye.y - 0.75 * VIEW[1]).max(0.0).min(eye.y - 0.25 * VIEW[1]);
        let mut picture = Picture::new(Vec2::new(eye.x - 0.2 * VIEW[0], bottom), SKY);
        for (ray, fraction) in self.lidar.rays.into_iter().zip(self.lidar.read(&episode.ground, eye)) {
            picture.line([eye, eye + ray * fraction], 1.0, BEAM);
        }
        picture.ground(&episode.ground, TERRAIN);
        for (leg, color) in self.robot.legs.iter().zip(LEGS) {
            leg.bones.into_iter().try_for_each(|bone| picture.part(member, bone, color))?;
        }
        picture.part(member, self.robot.hull, HULL)?;
        Ok(picture)
    }
}
