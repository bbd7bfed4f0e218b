//! The lunar lander: bring a craft to rest on the pad, with little fuel.

mod craft;
mod drawing;
mod engines;
mod moon;
mod wind;

use talux::{Error, Member, Position, Result, Settings, Vec2, World};

use crate::episode::Episode;
use crate::part::touches_ground;
use crate::picture::Picture;
use crate::task::{DT, Ending, FAILURE, PIXEL, RATE, Task, VIEW, base_settings};
use craft::{Craft, Design};
use engines::Throttles;
pub use wind::Wind;

/// The origin of the observed position: about where the hull is when it stands in the middle of the pad.
const GOAL: Position = Position::new(0.5 * VIEW[0] as f64, 0.25 * VIEW[1] as f64 + 18.0 * PIXEL as f64);
/// The force that throws the craft in its first step is up to this many newtons along each axis.
const THROW: f32 = 1000.0;
/// The reward for coming to rest, wherever that is.
const LANDED: f64 = 100.0;
/// The damping ratio of the joints. With the usual one the hull goes on bobbing on its legs, and never comes to rest.
const JOINT_DAMPING: f32 = 8.0;

/// The lunar lander. An action is the throttles of the main engine and of the side engines.
pub struct Lander {
    gravity: f32,
    wind: Option<Wind>,
    design: Design,
    /// The ids that the craft has in every episode.
    craft: Craft,
}

impl Lander {
    /// The task under this `gravity`, in m/s².
    pub fn new(gravity: f32, wind: Option<Wind>) -> Result<Self> {
        if !(-12.0 < gravity && gravity < 0.0) {
            return Err(Error::Invalid("gravity must be above -12 and below 0"));
        }
        wind.as_ref().map_or(Ok(()), Wind::check)?;
        let design = Design::new()?;
        let craft = design.launch(&mut World::new(), Vec2::ZERO, 0.0)?;
        Ok(Self { gravity, wind, design, craft })
    }

    fn feet_down(&self, member: &Member<'_>) -> Result<[bool; 2]> {
        Ok([touches_ground(member, self.craft.legs[0])?, touches_ground(member, self.craft.legs[1])?])
    }
}

impl Task for Lander {
    const ACTIONS: usize = 2;
    const SUBSTEPS: u32 = 4;
    type Observation = [f32; 8];

    fn settings(&self) -> Settings {
        let mut settings = base_settings(self.gravity);
        settings.joint_damping = JOINT_DAMPING;
        settings
    }

    fn begin(&self, world: &mut World, episode: &mut Episode) -> Result<()> {
        let random = &mut episode.random;
        episode.ground = moon::survey(random);
        episode.ground.lay(world, 0..episode.ground.cells(), moon::FRICTION, 0)?;
        let (mut force, mut torque) = (Vec2::new(random.within(THROW), random.within(THROW)), 0.0);
        if let Some(wind) = &self.wind {
            episode.gusts = Wind::first_gusts(random);
            let (push, twist) = wind.blow(&mut episode.gusts);
            (force.x, torque) = (force.x + push, twist);
        }
        // The original takes one idle step before its first observation. Here the craft starts where that would leave it.
        engines::scatter(random);
        let velocity = (force * (1.0 / self.design.whole.mass) + Vec2::new(0.0, self.gravity)) * DT;
        let craft = self.design.launch(world, velocity, torque * DT)?;
        debug_assert_eq!(craft, self.craft);
        Ok(())
    }

    fn act(&self, member: &mut Member<'_>, episode: &mut Episode) -> Result<()> {
        let (scatter, throttles) = (engines::scatter(&mut episode.random), Throttles::of(episode));
        let rotation = member.body(self.craft.hull)?.rotation();
        let (center, mut force, mut torque) = (rotation * self.design.hull.mass.center, Vec2::ZERO, 0.0);
        let mut push =
            |push: Vec2, point: Vec2| (force, torque) = (force + push, torque + (point - center).cross(push));
        // An impulse is spread over the step. Given at once, it would carry the craft further than it does in Box2D,
        // which takes a step in one piece.
        throttles.impulses(rotation, scatter).into_iter().for_each(|(impulse, point)| push(impulse * RATE, point));
        if let Some(wind) = &self.wind
            && self.feet_down(member)? == [false; 2]
        {
            let (sideways, twist) = wind.blow(&mut episode.gusts);
            push(Vec2::new(sideways, 0.0), rotation * self.design.hull_center);
            torque += twist;
        }
        if force != Vec2::ZERO || torque != 0.0 {
            member.body_mut(self.craft.hull)?.apply_force(force)?.apply_torque(torque)?;
        }
        Ok(())
    }

    fn observe(&self, member: &Member<'_>, episode: &mut Episode) -> Result<[f32; 8]> {
        let (hull, [half_width, half_height]) = (member.body(self.craft.hull)?, VIEW.map(|size| 0.5 * size));
        let (pose, [right, left]) = (hull.pose(), self.feet_down(member)?.map(f32::from));
        let (offset, velocity) = (pose.position - GOAL, hull.velocity_at(pose.to_world(self.design.hull_center)));
        Ok([
            offset.x / half_width,
            offset.y / half_height,
            velocity.x * half_width / RATE,
            velocity.y * half_height / RATE,
            episode.follow_angle(pose.rotation.angle()),
            hull.angular_velocity() * 20.0 / RATE,
            right,
            left,
        ])
    }

    fn potential(&self, _: &Member<'_>, observation: &[f32; 8]) -> Result<f64> {
        let [x, y, speed_x, speed_y, angle, _, right, left] = observation.map(f64::from);
        let (distance, speed) = ((x * x + y * y).sqrt(), (speed_x * speed_x + speed_y * speed_y).sqrt());
        Ok(10.0 * (right + left) - 100.0 * (distance + speed + angle.abs()))
    }

    fn cost(&self, episode: &Episode) -> f32 {
        let Throttles { main, side } = Throttles::of(episode);
        0.3 * main + 0.03 * side.abs()
    }

    fn ending(&self, member: &Member<'_>, episode: &Episode) -> Result<Option<Ending>> {
        let hull = member.body(self.craft.hull)?;
        let has_failed =
            self.design.hull.has_struck(&hull, &episode.ground) || (hull.position().x - GOAL.x).abs() >= GOAL.x;
        Ok(if hull.is_awake() { has_failed.then_some(Ending::Worth(FAILURE)) } else { Some(Ending::Worth(LANDED)) })
    }

    fn draw(&self, member: &Member<'_>, episode: &Episode) -> Result<Picture> {
        drawing::draw(member, &self.craft, episode)
    }
}
