//! What makes a task, and what both tasks have in common.

use talux::{Member, Result, Settings, World};

use crate::episode::Episode;
use crate::picture::Picture;

/// Steps in a second.
pub(crate) const RATE: f32 = 50.0;
/// The length of a step, in seconds.
pub(crate) const DT: f32 = 1.0 / RATE;
/// The originals give lengths in pixels. This is one, in metres.
pub(crate) const PIXEL: f32 = 1.0 / 30.0;
/// What a picture shows, in metres. Observations are scaled by it.
pub(crate) const VIEW: [f32; 2] = [600.0 * PIXEL, 400.0 * PIXEL];
/// The reward of a step that ends in a crash or a fall.
pub(crate) const FAILURE: f64 = -100.0;

/// The rules that [`Environments`](crate::Environments) follow: those of the [`Lander`](crate::Lander) or of the
/// [`Walker`](crate::Walker).
pub trait Task: Send + Sync {
    /// How many numbers an action has. Each counts from −1 to 1.
    const ACTIONS: usize;
    /// How many substeps a step has.
    const SUBSTEPS: u32;
    /// What the agent sees.
    type Observation: AsRef<[f32]> + Copy + Default + Send;

    /// Those of its worlds.
    fn settings(&self) -> Settings;

    /// Fills an empty world for a new episode.
    fn begin(&self, world: &mut World, episode: &mut Episode) -> Result<()>;

    /// Carries out the episode's latest action.
    fn act(&self, member: &mut Member<'_>, episode: &mut Episode) -> Result<()>;

    /// Reads the observation.
    fn observe(&self, member: &Member<'_>, episode: &mut Episode) -> Result<Self::Observation>;

    /// The part of the reward that depends only on the state. A step earns its change.
    fn potential(&self, member: &Member<'_>, observation: &Self::Observation) -> Result<f64>;

    /// What the latest action takes from the reward.
    fn cost(&self, episode: &Episode) -> f32;

    /// Whether the last step has ended the episode, and how.
    fn ending(&self, member: &Member<'_>, episode: &Episode) -> Result<Option<Ending>>;

    /// Makes a picture.
    fn draw(&self, member: &Member<'_>, episode: &Episode) -> Result<Picture>;
}

/// How an episode has ended.
pub enum Ending {
    /// The step earns this reward in place of its usual one.
    Worth(f64),
    /// The step earns its usual reward.
    Plain,
}

/// The settings that both tasks start from.
pub(crate) fn base_settings(gravity: f32) -> Settings {
    // The contact margin follows the unit. This makes it the 5 mm by which a foot must rise in Box2D to leave the ground.
    let mut settings = Settings::for_length_unit(0.25);
    settings.gravity = [0.0, gravity].into();
    settings.push_speed = Settings::default().push_speed;
    // Just below the frequency at which joints become rigid, so that the sweeps fill the lanes with them across worlds.
    settings.joint_hertz = 59.0;
    // Sweeping would take a third of a step's time. The tasks look for what has gone under the ground themselves.
    settings.continuous = false;
    settings
}
