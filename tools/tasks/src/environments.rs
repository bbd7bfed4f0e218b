//! Many environments of one task, with their time limits and resets.

use talux::{BatchError, Error, Member, Result, Snapshot, World, WorldBatch};

use crate::episode::Episode;
use crate::random::Random;
use crate::task::{DT, Ending, Task};

/// When an environment whose episode is over begins the next one. The names are Gymnasium's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autoreset {
    /// In place of its next step, whose action is ignored.
    NextStep,
    /// At once.
    SameStep,
    /// Only when it is [reset](Environments::reset). Until then it goes on.
    Disabled,
}

/// What the last step or reset gave in one environment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transition<O> {
    /// What the agent sees now.
    pub observation: O,
    /// Under [`Autoreset::SameStep`], the last observation of an episode that this step has ended.
    pub final_observation: Option<O>,
    /// What the step earned.
    pub reward: f64,
    /// Whether the task has ended the episode.
    pub terminated: bool,
    /// Whether the time limit has.
    pub truncated: bool,
}

#[derive(Clone, Default)]
struct Environment<O> {
    episode: Episode,
    transition: Transition<O>,
}

/// Environments of one task, which one call steps. Each depends only on its own seed and actions.
pub struct Environments<T: Task> {
    task: T,
    /// Each world's start is an empty one.
    batch: WorldBatch,
    list: Vec<Environment<T::Observation>>,
    autoreset: Autoreset,
    time_limit: Option<u32>,
}

impl<T: Task> Environments<T> {
    /// So many environments, whose episodes are truncated after `time_limit` steps. [Seed](Self::seed) and
    /// [reset](Self::reset) them before the first step.
    pub fn new(task: T, count: usize, autoreset: Autoreset, time_limit: Option<u32>) -> Result<Self> {
        let empty = World::builder().settings(task.settings()).build()?;
        // A batch groups its worlds by their sizes, so it is shown full ones.
        let mut full = empty.try_clone()?;
        task.begin(&mut full, &mut Episode::default())?;
        let mut batch = WorldBatch::copies(&full, count)?;
        for index in 0..count {
            let mut member = batch.member(index)?;
            member.replace(empty.try_clone()?)?;
            member.keep_as_start()?;
        }
        Ok(Self { task, batch, list: vec![Environment::default(); count], autoreset, time_limit })
    }

    /// Sets how many threads a call may keep busy. No result changes.
    pub fn set_workers(&mut self, workers: usize) -> Result<()> {
        self.batch.set_workers(workers)
    }

    /// Gives each environment a new generator, or with `None` leaves it its own.
    pub fn seed(&mut self, generators: &[Option<Random>]) -> Result<()> {
        self.check_rows(generators.len(), 1)?;
        for (Environment { episode, .. }, generator) in self.list.iter_mut().zip(generators) {
            episode.random = generator.unwrap_or(episode.random);
        }
        Ok(())
    }

    /// Begins a new episode wherever `mask` is true.
    pub fn reset(&mut self, mask: &[bool]) -> Result<(), BatchError> {
        self.check_rows(mask.len(), 1)?;
        self.batch.for_each(&mut self.list, |member, environment| match mask[member.index()] {
            true => environment.begin(&self.task, member),
            false => Ok(()),
        })
    }

    /// Takes one step. `actions` has [`Task::ACTIONS`] numbers for each environment, which are clipped to ±1.
    pub fn step(&mut self, actions: &[f32]) -> Result<(), BatchError> {
        self.check_rows(actions.len(), T::ACTIONS)?;
        if actions.iter().any(|action| action.is_nan()) {
            return Err(Error::Invalid("an action holds NaN; it takes numbers from -1 to 1").into());
        }
        let Self { ref task, ref mut batch, ref mut list, autoreset, time_limit } = *self;
        let is_due = |episode: &Episode| episode.is_over && autoreset == Autoreset::NextStep;
        let act = |member: &mut Member<'_>, Environment { episode, .. }: &mut Environment<_>| {
            let given = &actions[member.index() * T::ACTIONS..][..T::ACTIONS];
            episode.action.iter_mut().zip(given).for_each(|(action, given)| *action = given.clamp(-1.0, 1.0));
            // A world that is due for a reset steps with the others, since holding it back would cost more.
            if is_due(episode) { Ok(()) } else { task.act(member, episode) }
        };
        batch.step_with(DT, T::SUBSTEPS, list, act, |member, environment| {
            if is_due(&environment.episode) {
                return environment.begin(task, member);
            }
            environment.judge(task, member, time_limit)?;
            if environment.episode.is_over && autoreset == Autoreset::SameStep {
                let last = environment.transition;
                environment.begin(task, member)?;
                let observation = environment.transition.observation;
                environment.transition = Transition { observation, final_observation: Some(last.observation), ..last };
            }
            Ok(())
        })
    }

    /// What the last step or reset gave in each environment.
    pub fn transitions(&self) -> impl ExactSizeIterator<Item = &Transition<T::Observation>> {
        self.list.iter().map(|environment| &environment.transition)
    }

    /// A picture of one environment, of [`PICTURE_SIZE`](crate::PICTURE_SIZE): rows from the top, with three bytes a pixel.
    pub fn render(&mut self, index: usize) -> Result<Vec<u8>> {
        let member = self.batch.member(index)?;
        Ok(self.task.draw(&member, &self.list[index].episode)?.rgb())
    }

    /// The whole state of each environment, as the bytes of a [`Snapshot`].
    pub fn save(&mut self) -> Result<Vec<Vec<u8>>> {
        let save = |(index, Environment { episode, .. }): (usize, &Environment<_>)| {
            Ok(self.batch.world_mut(index)?.snapshot().with_attachment(&episode.to_bytes()).into_bytes())
        };
        self.list.iter().enumerate().map(save).collect()
    }

    /// Takes up what [`save`](Self::save) gave for as many environments of the same task.
    pub fn load(&mut self, saved: Vec<Vec<u8>>) -> Result<()> {
        self.check_rows(saved.len(), 1)?;
        for (index, (environment, bytes)) in self.list.iter_mut().zip(saved).enumerate() {
            let (snapshot, mut member) = (Snapshot::from_bytes(bytes)?, self.batch.member(index)?);
            let mut episode = Episode::from_bytes(snapshot.attachment())?;
            member.world_mut()?.load(&snapshot)?;
            let has_begun = episode.ground.cells() > 0;
            let observation = if has_begun { self.task.observe(&member, &mut episode)? } else { Default::default() };
            *environment = Environment { episode, transition: Transition { observation, ..Transition::default() } };
        }
        Ok(())
    }

    fn check_rows(&self, len: usize, width: usize) -> Result<()> {
        if len == self.list.len() * width { Ok(()) } else { Err(Error::Invalid("each environment needs one row")) }
    }
}

impl<O: Default> Environment<O> {
    /// The world is built from nothing, so that no trace of an earlier episode can reach this one.
    fn begin(&mut self, task: &impl Task<Observation = O>, member: &mut Member<'_>) -> Result<()> {
        self.episode = Episode { random: self.episode.random, ..Episode::default() };
        member.reset()?;
        task.begin(member.world_mut()?, &mut self.episode)?;
        let observation = task.observe(member, &mut self.episode)?;
        self.episode.potential = task.potential(member, &observation)?;
        self.transition = Transition { observation, ..Transition::default() };
        Ok(())
    }

    fn judge(&mut self, task: &impl Task<Observation = O>, member: &Member<'_>, time_limit: Option<u32>) -> Result<()> {
        let episode = &mut self.episode;
        episode.steps = episode.steps.saturating_add(1);
        let observation = task.observe(member, episode)?;
        let (potential, ending) = (task.potential(member, &observation)?, task.ending(member, episode)?);
        let reward = match ending {
            Some(Ending::Worth(reward)) => reward,
            Some(Ending::Plain) | None => potential - episode.potential - f64::from(task.cost(episode)),
        };
        let (terminated, truncated) = (ending.is_some(), time_limit.is_some_and(|limit| episode.steps >= limit));
        (episode.potential, episode.is_over) = (potential, terminated || truncated);
        self.transition = Transition { observation, final_observation: None, reward, terminated, truncated };
        Ok(())
    }
}
