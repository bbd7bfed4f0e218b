//! Playing one scene: when to step, when to draw, and what each command does.

use std::any::Any;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use talux::{World, d3};
use talux_render::{Picture, Quality};

use super::message::{Command, Engine, Gesture, Settings, Status, Timing};
use super::plot;
use super::timeline::{Limits, Timeline};
use super::viewport::Viewport;
use super::world::Viewable;
use crate::setup::Setup;
use crate::sight::AnyCamera;
use crate::simulation::Run;
use crate::source::Source;

/// The least time from one picture to the next. It is under a step at 60 Hz, so that each of those gets its picture.
pub const FRAME: Duration = Duration::from_millis(12);
/// A world that has fallen farther behind the clock than this slows down, and does not make it up later.
const MOST_LAG: Duration = Duration::from_millis(100);
/// A picture that has not changed for this long is drawn again, finely.
const REST: Duration = Duration::from_millis(300);
/// That takes about ten times as long as a draft and cannot be interrupted, so it is left out if a draft takes this long.
const SLOW_DRAFT: Duration = Duration::from_millis(80);
/// [`Command::RunAgain`] goes back at least this many steps.
const STEPS_TO_RUN_AGAIN: u64 = 60;

/// What a player does next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Step,
    Draw(Quality),
    /// Nothing until then, or until a command comes.
    Wait(Option<Instant>),
}

/// A scene of either dimensions that is being played.
pub trait Player: Send {
    fn obey(&mut self, command: Command, now: Instant) -> Result<()>;
    /// It is given no picture to draw unless it `may_draw`.
    fn next_task(&self, now: Instant, may_draw: bool) -> Task;
    /// Takes one step. If that fails, it pauses.
    fn step(&mut self, now: Instant) -> Result<()>;
    fn draw(&mut self, quality: Quality) -> Result<Picture>;
    fn status(&self) -> Status;
    fn camera(&self) -> AnyCamera;
}

/// Builds a scene's world. A `camera` of the wrong dimensions is passed over.
pub fn start(source: Source, camera: Option<AnyCamera>, settings: &Settings, paused: bool) -> Result<Box<dyn Player>> {
    match (source.is_3d(), camera) {
        (false, Some(AnyCamera::D2(camera))) => Session::<World>::start(source, camera, settings, paused),
        (false, _) => Session::<World>::start(source, Default::default(), settings, paused),
        (true, Some(AnyCamera::D3(camera))) => Session::<d3::World>::start(source, camera, settings, paused),
        (true, _) => Session::<d3::World>::start(source, Default::default(), settings, paused),
    }
}

/// A step to hurry to.
#[derive(Clone, Copy)]
struct Goal {
    step: u64,
    /// Whether a checkpoint may save it some of the steps on the way.
    may_jump: bool,
}

struct Session<W: Viewable> {
    name: String,
    is_3d: bool,
    timeline: Timeline<W>,
    viewport: Viewport<W>,
    paused: bool,
    speed: f32,
    /// When the next step is due, while it plays.
    due: Instant,
    /// Until it is there, the window goes on showing the step and hash in `shown`.
    goal: Option<Goal>,
    shown: (u64, u64),
    timings: VecDeque<Timing>,
    /// The picture that is owed.
    owed: Option<Quality>,
    /// When the last draft was begun, and how long it took.
    drafted: (Instant, Duration),
}

impl<W: Viewable> Session<W> {
    fn start(source: Source, camera: W::Camera, settings: &Settings, paused: bool) -> Result<Box<dyn Player>> {
        let Engine { backend, workers } = settings.engine;
        let Run { world, label } = Run::new(&source, Setup { backend, workers, pin: false })?;
        let world: W =
            *(world as Box<dyn Any>).downcast().map_err(|_| anyhow!("{} has other dimensions", source.name))?;
        let mut viewport = Viewport::new(&world, camera, label.bodies().map(|(id, _)| id))?;
        viewport.configure(settings)?;
        let limits = Limits::for_world(world.counters().bytes);
        let (shown, now) = ((world.steps(), world.hash()), Instant::now());
        Ok(Box::new(Self {
            is_3d: source.is_3d(),
            name: source.name,
            timeline: Timeline::new(world, label.dt, label.substeps, limits)?,
            viewport,
            paused,
            speed: settings.speed,
            due: now,
            goal: None,
            shown,
            timings: VecDeque::new(),
            owed: Some(Quality::Draft),
            drafted: (now, Duration::ZERO),
        }))
    }

    /// This does no work yet, so that of many requests in a row only the last costs anything.
    fn head_for(&mut self, goal: Option<Goal>) {
        self.goal = goal.filter(|goal| goal.step != self.timeline.now());
        if self.goal.is_none() {
            self.shown = (self.timeline.now(), self.timeline.hash());
            self.owed = Some(Quality::Draft);
        }
    }

    /// Takes a step, or jumps to a checkpoint that is nearer to the goal.
    fn move_on(&mut self, now: Instant) -> Result<()> {
        if let Some(goal) = self.goal.filter(|goal| goal.may_jump && self.timeline.has_shortcut_to(goal.step)) {
            return Ok(self.timeline.restore(goal.step)?);
        }
        let timing = self.timeline.advance(self.viewport.pull())?;
        if self.timings.len() == plot::STEPS {
            self.timings.pop_front();
        }
        self.timings.push_back(timing);
        let lagging = now.checked_sub(MOST_LAG).unwrap_or(now);
        let period = Duration::from_secs_f32(self.timeline.dt / self.speed);
        self.due = if self.goal.is_some() { now } else { self.due.max(lagging) } + period;
        Ok(())
    }
}

impl<W: Viewable> Player for Session<W> {
    fn obey(&mut self, command: Command, now: Instant) -> Result<()> {
        let (here, (first, last)) =
            (self.goal.map_or(self.timeline.now(), |goal| goal.step), self.timeline.reach().into_inner());
        match command {
            Command::Configure(settings) => {
                if settings.speed != self.speed {
                    (self.speed, self.due) = (settings.speed, now);
                }
                self.owed = Some(Quality::Draft);
                self.viewport.configure(&settings)?;
                self.timeline.world.set_engine(settings.engine)?;
            }
            Command::TogglePause => (self.paused, self.due) = (!self.paused, now),
            Command::StepBy(steps) => {
                self.paused = true;
                let step = here.saturating_add_signed(steps).max(first);
                // A hand that held on would change the past that is being looked at.
                if step < self.timeline.now() {
                    self.viewport.let_go();
                }
                self.head_for(Some(Goal { step, may_jump: self.viewport.pull().is_none() }));
            }
            Command::Seek(step) => {
                self.paused = true;
                self.viewport.let_go();
                self.head_for(Some(Goal { step: step.clamp(first, last), may_jump: true }));
            }
            Command::RunAgain => {
                self.viewport.let_go();
                self.timeline.restore(here.saturating_sub(STEPS_TO_RUN_AGAIN))?;
                self.head_for(Some(Goal { step: here, may_jump: false }));
            }
            Command::Point(gesture) => {
                self.viewport.point(&self.timeline.world, gesture);
                // On the way to a goal, the world is not as the picture shows it.
                if self.goal.is_some() && matches!(gesture, Gesture::Press(..)) {
                    self.viewport.let_go();
                }
                self.owed = Some(Quality::Draft);
            }
        }
        Ok(())
    }

    fn next_task(&self, now: Instant, may_draw: bool) -> Task {
        let step_at = if self.goal.is_some() { Some(now) } else { (!self.paused).then_some(self.due) };
        let (is_behind, (begun, took)) = (step_at.is_some_and(|due| due <= now), self.drafted);
        let draw_at = match self.owed {
            // While steps are waiting, drawing gets at most half of the time.
            Some(Quality::Draft) => Some(begun + FRAME.max(if is_behind { 2 * took } else { took })),
            Some(_) if step_at.is_none() && took < SLOW_DRAFT => Some(begun + took + REST),
            _ => None,
        };
        match self.owed {
            Some(quality) if may_draw && draw_at.is_some_and(|due| due <= now) => Task::Draw(quality),
            _ if is_behind => Task::Step,
            _ => Task::Wait(step_at.into_iter().chain(draw_at.filter(|_| may_draw)).min()),
        }
    }

    fn step(&mut self, now: Instant) -> Result<()> {
        let outcome = self.move_on(now);
        self.paused |= outcome.is_err();
        self.head_for(self.goal.filter(|_| outcome.is_ok()));
        outcome
    }

    fn draw(&mut self, quality: Quality) -> Result<Picture> {
        let begun = Instant::now();
        self.owed = (quality == Quality::Draft).then_some(Quality::Fine);
        let picture = self.viewport.draw(&self.timeline.world, quality)?.clone();
        if quality == Quality::Draft {
            self.drafted = (begun, begun.elapsed());
        }
        Ok(picture)
    }

    fn status(&self) -> Status {
        let (timeline, world) = (&self.timeline, &self.timeline.world);
        let seen = |[a, b]: [W::Point; 2]| Some([self.viewport.place_of(world, a)?, self.viewport.place_of(world, b)?]);
        Status {
            scene: self.name.clone(),
            is_3d: self.is_3d,
            engine: timeline.engine(),
            paused: self.paused,
            step: self.shown.0,
            hash: self.shown.1,
            seeking: self.goal.map(|Goal { step, may_jump }| {
                (step, if may_jump { timeline.steps_to(step) } else { step - timeline.now() })
            }),
            reach: timeline.reach(),
            dt: timeline.dt,
            verdict: timeline.verdict,
            counters: world.counters(),
            timings: self.timings.clone(),
            drawing: 1e3 * self.drafted.1.as_secs_f32(),
            tether: timeline.tether(self.viewport.pull()).filter(|_| self.goal.is_none()).and_then(seen),
            error: None,
        }
    }

    fn camera(&self) -> AnyCamera {
        W::any_camera(self.viewport.camera)
    }
}
