//! Two tasks of reinforcement learning, on a [batch](talux::WorldBatch) of worlds. The Python package offers them as
//! `talux.envs`.
//!
//! They follow Gymnasium's `LunarLander-v3` and `BipedalWalker-v3`, which Oleg Klimov created and the Farama Foundation
//! maintains. The sizes, forces, observations, rewards and endings are theirs, and so is the order of the random draws,
//! so that a seed gives the same terrain.

mod environments;
mod episode;
mod ground;
mod lander;
mod part;
mod picture;
mod random;
mod task;
mod walker;

pub use environments::{Autoreset, Environments, Transition};
pub use lander::{Lander, Wind};
pub use picture::PICTURE_SIZE;
pub use random::Random;
pub use task::Task;
pub use walker::Walker;
