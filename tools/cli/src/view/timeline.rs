//! A world and its past.
//!
//! Only some steps have a checkpoint. Any other is reached from the checkpoint before it, by taking the steps between again
//! with the same pulls of the hand. That gives the same bits, which each step's hash confirms.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use talux::{BodyId, JointId, Phase, Profiling, Result};

use super::message::{Engine, STAGES, Timing, Verdict};
use super::world::Viewable;

/// A checkpoint costs a fraction of a step, so at this many steps apart they go unnoticed.
const STEPS_PER_CHECKPOINT: u64 = 20;
/// More checkpoints than this would save little time in going back, however small they are.
const MOST_CHECKPOINTS: usize = 256;

/// How much of the past is kept.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The bytes of all checkpoints. The oldest is kept whatever its size.
    pub bytes: usize,
    pub steps: usize,
}

impl Limits {
    /// Ten minutes at 60 Hz, and room for a few checkpoints of a world that takes these bytes, within reason.
    pub fn for_world(bytes: usize) -> Self {
        Self { bytes: bytes.saturating_mul(4).clamp(256 << 20, 1 << 30), steps: 36_000 }
    }
}

/// What the hand does during a step.
#[derive(Clone, Copy, PartialEq)]
pub struct Pull<P> {
    /// The body, and the point of the world at which it was caught.
    pub hold: (BodyId, P),
    pub target: P,
}

/// The joint that serves a [`Pull::hold`].
type Grip<P> = Option<((BodyId, P), JointId)>;

/// How a step was first taken, and the hash after it.
struct Record<P> {
    pull: Option<Pull<P>>,
    engine: Engine,
    hash: u64,
}

struct Saved<W: Viewable> {
    step: u64,
    checkpoint: W::Checkpoint,
    grip: Grip<W::Point>,
    bytes: usize,
}

pub struct Timeline<W: Viewable> {
    pub world: W,
    pub dt: f32,
    substeps: u32,
    limits: Limits,
    grip: Grip<W::Point>,
    hash: u64,
    /// In the order of their steps. There is at least one.
    saved: Vec<Saved<W>>,
    /// One for each step from that of the first checkpoint on.
    records: VecDeque<Record<W::Point>>,
    pub verdict: Option<Verdict>,
}

impl<W: Viewable> Timeline<W> {
    pub fn new(mut world: W, dt: f32, substeps: u32, limits: Limits) -> Result<Self> {
        world.set_profiling(Profiling::Times);
        let (hash, saved, records) = (world.hash(), Vec::new(), VecDeque::new());
        let mut timeline = Self { world, dt, substeps, limits, grip: None, hash, saved, records, verdict: None };
        timeline.records.push_back(Record { pull: None, engine: timeline.engine(), hash });
        timeline.save()?;
        Ok(timeline)
    }

    pub fn engine(&self) -> Engine {
        Engine { backend: self.world.backend(), workers: self.world.workers() }
    }

    pub fn now(&self) -> u64 {
        self.world.steps()
    }

    /// The hash of the present state.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The steps that it can go back or forwards to.
    pub fn reach(&self) -> RangeInclusive<u64> {
        self.saved[0].step..=self.saved[0].step + (self.records.len() - 1) as u64
    }

    /// Where the hand holds a body, and where it pulls it to: by this pull, or else by that of the last step.
    pub fn tether(&self, pull: Option<Pull<W::Point>>) -> Option<[W::Point; 2]> {
        let Pull { hold, target } = pull.or(self.records[self.index()].pull)?;
        let held = self.grip.filter(|&(held, _)| held == hold).and_then(|(_, joint)| self.world.held_point(joint));
        Some([held.unwrap_or(hold.1), target])
    }

    /// Takes a step. A `pull` starts a new future. Without one, a step that has been taken before is taken as it was then.
    pub fn advance(&mut self, pull: Option<Pull<W::Point>>) -> Result<Timing> {
        let next = self.index() + 1;
        if pull.is_some() {
            self.forget_future();
        }
        let pull = self.records.get(next).map_or(pull, |record| record.pull);
        self.use_hand(pull);
        self.world.clear_profile();
        self.world.step(self.dt, self.substeps)?;

        let (engine, hash, timing) = (self.engine(), self.world.hash(), self.timing());
        self.hash = hash;
        match self.records.get(next) {
            Some(record) => self.judge(record.hash == hash, record.engine, engine),
            None => self.records.push_back(Record { pull, engine, hash }),
        }
        self.keep_past()?;
        Ok(timing)
    }

    /// Goes to the latest checkpoint that is not after `step`, or to the first.
    pub fn restore(&mut self, step: u64) -> Result<()> {
        let saved = &self.saved[self.latest_by(step)];
        self.world.restore(&saved.checkpoint)?;
        (self.grip, self.hash) = (saved.grip, self.world.hash());
        self.verdict.take_if(|verdict| matches!(verdict, Verdict::Same { .. }));
        Ok(())
    }

    /// Whether the best way to `step` starts at a checkpoint, and not at the present state.
    pub fn has_shortcut_to(&self, step: u64) -> bool {
        !(self.saved[self.latest_by(step)].step..=step).contains(&self.now())
    }

    /// How many steps that way takes.
    pub fn steps_to(&self, step: u64) -> u64 {
        step.saturating_sub(if self.has_shortcut_to(step) { self.saved[self.latest_by(step)].step } else { self.now() })
    }

    fn index(&self) -> usize {
        (self.now() - self.saved[0].step) as usize
    }

    fn latest_by(&self, step: u64) -> usize {
        self.saved.partition_point(|saved| saved.step <= step).saturating_sub(1)
    }

    fn forget_future(&mut self) {
        self.records.truncate(self.index() + 1);
        self.saved.truncate(self.latest_by(self.now()) + 1);
    }

    /// What the engine refuses, such as a pull to beyond the world's limits, is left undone, and will be again.
    fn use_hand(&mut self, pull: Option<Pull<W::Point>>) {
        if let Some((_, joint)) = self.grip.take_if(|(hold, _)| pull.is_none_or(|pull| pull.hold != *hold)) {
            let _ = self.world.let_go(joint);
        }
        let Some(Pull { hold, target }) = pull else { return };
        self.grip = self.grip.or_else(|| Some((hold, self.world.grip(hold.0, hold.1).ok()?)));
        if let Some((_, joint)) = self.grip {
            let _ = self.world.pull(joint, target);
        }
    }

    fn timing(&self) -> Timing {
        let profile = self.world.profile();
        let time = |stage| {
            Phase::ALL.get(stage).map_or(profile.handoff(), |phase: &Phase| profile.phases()[phase.index()].wall)
        };
        Timing {
            engine: self.engine(),
            stages: std::array::from_fn::<_, STAGES, _>(|stage| 1e3 * time(stage).as_secs_f32()),
        }
    }

    /// A difference is never taken back.
    fn judge(&mut self, is_same: bool, first: Engine, again: Engine) {
        let before = match self.verdict {
            Some(Verdict::Different { .. }) => return,
            Some(Verdict::Same { steps, first: was_first, again: was_again })
                if (was_first, was_again) == (first, again) =>
            {
                steps
            }
            _ => 0,
        };
        self.verdict = Some(if is_same {
            Verdict::Same { steps: before + 1, first, again }
        } else {
            Verdict::Different { step: self.now(), first, again }
        });
    }

    /// Takes a checkpoint if one is due, and keeps within the limits.
    fn keep_past(&mut self) -> Result<()> {
        let (now, latest) = (self.now(), &self.saved[self.latest_by(self.now())]);
        if now.is_multiple_of(STEPS_PER_CHECKPOINT) && latest.step != now && self.make_room(latest.bytes) {
            self.save()?;
        }
        if self.records.len() > self.limits.steps + 1 {
            if self.saved.len() == 1 {
                self.save()?;
            }
            let dropped = self.saved.remove(0);
            self.records.drain(..(self.saved[0].step - dropped.step) as usize);
        }
        Ok(())
    }

    /// Drops checkpoints until another of these `bytes` fits, and says whether it does. The first to go leaves the smallest
    /// gap for its distance from the present, so a short way back is always quick.
    fn make_room(&mut self, bytes: usize) -> bool {
        let now = self.now();
        while self.saved.len() >= MOST_CHECKPOINTS || self.bytes() + bytes > self.limits.bytes {
            let loss = |&index: &usize| {
                let next = self.saved.get(index + 1).map_or(*self.reach().end(), |saved| saved.step);
                (next - self.saved[index - 1].step) as f64 / self.saved[index].step.abs_diff(now) as f64
            };
            let Some(index) = (1..self.saved.len()).min_by(|a, b| loss(a).total_cmp(&loss(b))) else { return false };
            self.saved.remove(index);
        }
        true
    }

    fn bytes(&self) -> usize {
        self.saved.iter().map(|saved| saved.bytes).sum()
    }

    fn save(&mut self) -> Result<()> {
        // A checkpoint's memory counts as its world's.
        let (step, before) = (self.now(), self.world.counters().bytes);
        let checkpoint = self.world.checkpoint()?;
        let saved = Saved { step, checkpoint, grip: self.grip, bytes: self.world.counters().bytes - before };
        self.saved.insert(self.saved.partition_point(|saved| saved.step < step), saved);
        Ok(())
    }
}
