//! One step, as a list of phases.

mod advance;
mod assembly;
mod budget;
mod burdens;
mod characters;
mod collider;
mod continuous;
mod direct;
mod narrow;
mod pairs;
mod particles;
mod report;
mod schedule;
mod shared;
mod sleep;
mod solve;
mod surface;
mod transitions;

use talux_kernels::Isa;
use talux_scheduler::Team;

use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::d2::def::Capacities;
use crate::d2::store::Store;
pub(crate) use assembly::HOLD;
use assembly::{Assemblies, Ballast};
use burdens::Burdens;
use characters::Plans;
use continuous::{Continuous, Foresight};
use narrow::Changes;
use pairs::Pairs;
use particles::Fluid;
use schedule::Schedules;
use solve::Solver;

/// A part of the step that is timed on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Putting the awake bodies back in spatial order, which few steps need.
    Sort,
    /// Moving particles, and finding how they push bodies.
    Particles,
    /// Finding the pairs whose boxes overlap.
    Pairs,
    /// Making and checking manifolds.
    Narrow,
    /// Beginning and ending contacts, and listing them by colour.
    Transitions,
    /// The substeps.
    Solve,
    /// Sweeping fast bodies.
    Continuous,
    /// Writing poses and refitting boxes.
    Advance,
    /// Putting islands to sleep.
    Sleep,
    /// Buoyancy and drag in volumes of water.
    Water,
    /// Moving the characters.
    Characters,
}

impl Phase {
    /// Every phase, in the order of a step.
    pub const ALL: &'static [Self] = &[
        Self::Sort,
        Self::Particles,
        Self::Pairs,
        Self::Narrow,
        Self::Transitions,
        Self::Water,
        Self::Solve,
        Self::Continuous,
        Self::Advance,
        Self::Characters,
        Self::Sleep,
    ];

    /// The phase's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sort => "sort",
            Self::Particles => "particles",
            Self::Pairs => "pairs",
            Self::Narrow => "narrow",
            Self::Transitions => "transitions",
            Self::Solve => "solve",
            Self::Continuous => "continuous",
            Self::Advance => "advance",
            Self::Sleep => "sleep",
            Self::Water => "water",
            Self::Characters => "characters",
        }
    }

    /// Its number in a [`Profile`](crate::Profile).
    pub fn index(self) -> usize {
        self as usize
    }
}

/// What every phase of one step is given.
pub(crate) struct Context<'a, 'team> {
    pub isa: Isa,
    pub team: &'a mut Team<'team>,
    pub dt: f32,
    pub substeps: u32,
    /// Solve velocities, and move nothing.
    pub frozen: bool,
}

impl Context<'_, '_> {
    fn enter(&mut self, phase: Phase) {
        self.team.phase(phase as u8);
    }
}

/// A step's caches and scratch. All of it can be rebuilt from the [`Store`], and none of it reaches a result.
pub(crate) struct Stepper {
    pairs: Pairs,
    changes: Changes,
    foresight: Foresight,
    schedules: Schedules,
    assemblies: Assemblies,
    ballast: Ballast,
    solver: Solver,
    continuous: Continuous,
    burdens: Burdens,
    plans: Plans,
    fluid: Fluid,
}

impl Stepper {
    pub fn new(memory: &Memory) -> Self {
        Self {
            pairs: Pairs::new(memory),
            changes: Changes::new(memory),
            foresight: Foresight::new(memory),
            schedules: Schedules::new(memory),
            assemblies: Assemblies::new(memory),
            ballast: Ballast::new(memory),
            solver: Solver::new(memory),
            continuous: Continuous::new(memory),
            burdens: Burdens::new(memory),
            plans: Plans::new(memory),
            fluid: Fluid::new(memory),
        }
    }

    /// Takes all the memory that steps can need within `capacities`.
    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        let Self {
            pairs,
            changes,
            foresight,
            schedules,
            assemblies,
            ballast,
            solver,
            continuous,
            burdens,
            plans,
            fluid,
        } = self;
        pairs.take_memory(capacities)?;
        changes.take_memory(capacities)?;
        foresight.take_memory(capacities)?;
        schedules.take_memory(capacities)?;
        assemblies.take_memory(capacities)?;
        ballast.reserve(capacities.body_slots())?;
        solver.take_memory(capacities)?;
        continuous.take_memory(capacities)?;
        burdens.take_memory(capacities)?;
        plans.take_memory(capacities)?;
        fluid.take_memory(capacities)
    }

    pub fn dropped_contacts(&self) -> usize {
        self.changes.dropped.saturating_add(self.continuous.dropped).saturating_add(self.plans.dropped)
    }

    pub fn candidate_pairs(&self) -> usize {
        self.pairs.candidates().len()
    }

    pub fn refined_bodies(&self) -> usize {
        self.assemblies.members()
    }

    /// Fits the boxes of all awake shapes, after their bodies were moved outside a step.
    pub fn fit_awake_boxes(&mut self, store: &mut Store, isa: Isa) {
        self.pairs.fit(store, isa, 0.0, |stage, work| work(0..stage.blocks));
    }

    pub fn step(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        step.enter(Phase::Sort);
        store.events.begin_step();
        store.prepare_characters()?;
        self.burdens.begin(store)?;
        let walking = store.characters.need_a_step() && !step.frozen;
        if walking {
            step.enter(Phase::Characters);
            self.plans.make(store, &mut self.burdens, step.dt)?;
            step.enter(Phase::Sort);
        }
        if self.pairs.sort_if_due(store) {
            self.schedules.note_sort();
        }
        self.fluid.flow(store, step)?;
        self.schedules.refresh_contacts(store, step)?;

        step.enter(Phase::Pairs);
        self.pairs.find(store, step)?;

        step.enter(Phase::Narrow);
        self.changes.find(store, step, self.pairs.candidates(), &self.schedules)?;
        if store.outdated.pairs {
            budget::collide_unlisted(store, step, &mut self.changes)?;
        }

        step.enter(Phase::Continuous);
        self.foresight.look(store, step, &mut self.changes)?;

        step.enter(Phase::Transitions);
        budget::admit(store, &mut self.changes);
        transitions::apply(store, &mut self.changes, &mut self.pairs)?;

        // Before anything else can run out of memory, and leave contacts that are only half made.
        step.enter(Phase::Narrow);
        self.changes.make_manifolds(store, step, &self.foresight);

        step.enter(Phase::Transitions);
        self.schedules.batch(store, &self.changes.begun, step.team.workers())?;
        self.schedules.refresh_contacts(store, step)?;
        self.assemblies.gather(store, &self.changes.begun, &self.schedules.awake, step.dt)?;
        self.schedules.refresh_joints(store)?;
        self.ballast.reserve(store.bodies.ballasted.len())?;
        self.solver.reserve(store, &self.schedules.awake, step.team.workers())?;
        self.continuous.reserve(store, &self.foresight)?;
        store.reserve_sparing()?;

        if !store.waters.is_empty() {
            step.enter(Phase::Water);
            self.burdens.add_water(store, step);
        }

        step.enter(Phase::Solve);
        debug_assert!(self.schedules.are_complete(store, &self.assemblies), "a constraint is not solved exactly once");
        self.fluid.push_bodies(store, step);
        surface::curve::follow(store, &self.changes.begun, step.dt);
        self.burdens.apply(store, step.dt);
        self.ballast.apply(store);
        self.solver.solve(store, step, &self.schedules.awake, &mut self.assemblies);
        self.ballast.remove(store);
        self.burdens.remove(store);
        report::hits(store, &mut self.solver.hits, &self.foresight);
        if step.frozen {
            self.assemblies.review(store);
            store.cap_velocities();
            self.solver.break_joints(store);
            store.events.publish();
            return Ok(());
        }
        if walking {
            self.plans.hold(store);
        }

        step.enter(Phase::Continuous);
        self.continuous.sweep(store, step, &self.foresight);

        step.enter(Phase::Solve);
        self.assemblies.review(store);

        step.enter(Phase::Advance);
        let advanced = store.sparing_speeders(|store| advance::bodies(store, step));
        self.pairs.refit(store, step, advanced.travel);
        self.fluid.finish(store, step);

        if walking {
            step.enter(Phase::Characters);
            self.plans.carry_out(store, step.dt);
        }

        step.enter(Phase::Sleep);
        self.solver.break_joints(store);
        self.fluid.settle(store, step.dt);
        sleep::check(store, step.dt, advanced.drowsy);
        store.events.publish();
        Ok(())
    }
}
