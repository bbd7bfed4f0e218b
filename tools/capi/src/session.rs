//! What a world's handle holds, in either number of dimensions.
//!
//! The engine's two worlds have methods of the same names, but no public trait in common. So code that needs only a few
//! of them is generic in [`Dimension`], and a call that serves both worlds is written once inside [`either`].

use talux::{BodyId, d3};

use crate::checkpoint::Checkpoints;
use crate::host::{Heap, Hosting};
use crate::pose_format::Scratch;
use crate::status::{Failure, Outcome};

/// A world, and the helpers that a Rust program would keep beside it.
pub(crate) struct Session<W: Dimension = talux::World> {
    pub engine: Engine<W>,
    /// Makes another world on the same threads and memory.
    pub builder: W::Builder,
    pub poses: Scratch<W::Pose>,
    pub checkpoints: Checkpoints<W::Checkpoint>,
    pub ring: Option<W::Ring>,
    pub clock: Option<W::Clock>,
    /// Bytes of the journal that the caller has not taken yet.
    pub journal: Vec<u8>,
}

impl<W: Dimension> Session<W> {
    /// `most_bodies` is that of a world whose capacities are fixed.
    pub fn new(world: W, builder: W::Builder, heap: Heap, most_bodies: Option<usize>) -> Outcome<Self> {
        Ok(Self {
            engine: Engine::Live(world),
            builder,
            poses: Scratch::new(heap, most_bodies)?,
            checkpoints: Checkpoints::new(heap),
            ring: None,
            clock: None,
            journal: Vec::new(),
        })
    }
}

#[allow(clippy::large_enum_variant, reason = "it never moves in a loop, and a box would not be the host's memory")]
pub(crate) enum AnySession {
    D2(Session),
    D3(Session<d3::World>),
}

pub(crate) enum Engine<W: Dimension> {
    Live(W),
    Replaying(W::Replay),
    /// Only while one of the others turns into the other.
    Changing,
}

impl<W: Dimension> Engine<W> {
    pub fn world(&self) -> Outcome<&W> {
        match self {
            Self::Live(world) => Ok(world),
            Self::Replaying(replay) => Ok(W::of_replay(replay)),
            Self::Changing => Err(Failure::Panic),
        }
    }

    pub fn world_mut(&mut self) -> Outcome<&mut W> {
        match self {
            Self::Live(world) => Ok(world),
            _ => Err(Failure::invalid("a world cannot be changed while it replays a journal")),
        }
    }
}

/// One of the engine's worlds. The methods that take `self` are its own of the same names.
pub(crate) trait Dimension: Sized {
    type Builder;
    type Pose: Copy + Default;
    type Velocity: Copy + Default;
    type Checkpoint;
    type Ring;
    type Clock;
    type Replay;

    /// The session, if it is of this dimension.
    fn session(any: &AnySession) -> Outcome<&Session<Self>>;
    fn session_mut(any: &mut AnySession) -> Outcome<&mut Session<Self>>;
    fn hosted(hosting: &Hosting) -> Self::Builder;
    fn of_replay(replay: &Self::Replay) -> &Self;
    /// Where a clock draws a body.
    fn drawn_pose(&self, clock: &Self::Clock, id: BodyId) -> talux::Result<Self::Pose>;
    fn fraction(clock: &Self::Clock) -> f32;

    fn contains_body(&self, id: BodyId) -> bool;
    fn read_poses(&self, ids: &[BodyId], poses: &mut [Self::Pose]) -> talux::Result<usize>;
    fn write_poses(&mut self, ids: &[BodyId], poses: &[Self::Pose]) -> talux::Result<usize>;
    fn write_target_poses(&mut self, ids: &[BodyId], poses: &[Self::Pose], dt: f32) -> talux::Result<usize>;
    fn read_velocities(&self, ids: &[BodyId], velocities: &mut [Self::Velocity]) -> talux::Result<usize>;
}

macro_rules! dimension {
    ($module:ident, $variant:ident, $refusal:literal) => {
        impl Dimension for $module::World {
            type Builder = $module::WorldBuilder;
            type Pose = $module::Pose;
            type Velocity = $module::Velocity;
            type Checkpoint = $module::Checkpoint;
            type Ring = $module::CheckpointRing;
            type Clock = $module::FixedStep;
            type Replay = $module::Replay;

            fn session(any: &AnySession) -> Outcome<&Session<Self>> {
                if let AnySession::$variant(session) = any { Ok(session) } else { Err(Failure::invalid($refusal)) }
            }

            fn session_mut(any: &mut AnySession) -> Outcome<&mut Session<Self>> {
                if let AnySession::$variant(session) = any { Ok(session) } else { Err(Failure::invalid($refusal)) }
            }

            fn hosted(hosting: &Hosting) -> Self::Builder {
                let mut builder = Self::builder().workers(hosting.workers).backend(hosting.backend);
                if let Some(executor) = hosting.executor() {
                    builder = builder.executor(executor);
                }
                if let Some(allocator) = hosting.heap.host() {
                    builder = builder.allocator(allocator);
                }
                builder
            }

            fn of_replay(replay: &Self::Replay) -> &Self {
                replay.world()
            }

            fn drawn_pose(&self, clock: &Self::Clock, id: BodyId) -> talux::Result<Self::Pose> {
                self.body(id).map(|body| clock.pose(body))
            }

            fn fraction(clock: &Self::Clock) -> f32 {
                clock.fraction()
            }

            fn contains_body(&self, id: BodyId) -> bool {
                self.contains_body(id)
            }

            fn read_poses(&self, ids: &[BodyId], poses: &mut [Self::Pose]) -> talux::Result<usize> {
                self.read_poses(ids, poses)
            }

            fn write_poses(&mut self, ids: &[BodyId], poses: &[Self::Pose]) -> talux::Result<usize> {
                self.write_poses(ids, poses)
            }

            fn write_target_poses(&mut self, ids: &[BodyId], poses: &[Self::Pose], dt: f32) -> talux::Result<usize> {
                self.write_target_poses(ids, poses, dt)
            }

            fn read_velocities(&self, ids: &[BodyId], velocities: &mut [Self::Velocity]) -> talux::Result<usize> {
                self.read_velocities(ids, velocities)
            }
        }
    };
}
dimension!(talux, D2, "this call is for a 2D world, and the world is 3D; look for a tlx3_ call of the same name");
dimension!(d3, D3, "a tlx3_ call is for a 3D world, and the world is 2D; create it with tlx3_world_create");

/// Evaluates an expression on an [`AnySession`]'s [`Session`]. It is compiled once for each dimension.
macro_rules! either {
    ($any:expr, |$session:pat_param| $work:expr) => {
        match $any {
            $crate::session::AnySession::D2($session) => $work,
            $crate::session::AnySession::D3($session) => $work,
        }
    };
}
pub(crate) use either;
