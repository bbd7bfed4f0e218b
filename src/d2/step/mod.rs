//! One step. [`Stepper::step`] is the list of its phases, and each phase has a file or a folder here.
//!
//! `&mut store.into()` hands a phase its [scope](crate::d2::store::scope): the parts of the store that it has declared.

mod advance;
mod assembly;
mod budget;
mod characters;
mod collider;
mod continuous;
mod direct;
mod lists;
mod loads;
mod narrow;
mod pairs;
mod particles;
mod report;
mod sleep;
mod solve;
mod surface;
mod views;

use talux_kernels::Isa;
use talux_kernels::d2::joint::JointKernel;

use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::d2::character::prepare_characters;
use crate::d2::def::Capacities;
use crate::d2::edit::placement::{move_origin, reserve_sleep};
use crate::d2::store::{Store, speed_caps};
use crate::graph::caches::Cache;
use crate::schedule::{Schedules, checks};
pub(crate) use crate::step::Context;
use crate::step::Phase;
use crate::step::pairs::Pairs;
use crate::step::shortlist::Shortlist;
use crate::step::transitions::{Changes, Transitions};
use assembly::{Assemblies, AssemblyScope, Axles, Ballast, fit_steadiness};
use characters::Plans;
use continuous::{Continuous, Foresight};
use loads::Loads;
use particles::Fluid;
use solve::Solver;
use surface::curve;

/// A step's caches and scratch. All of it can be rebuilt from the [`Store`], and none of it reaches a result.
pub(crate) struct Stepper {
    pairs: Pairs,
    changes: Changes,
    foresight: Foresight,
    transitions: Transitions,
    schedules: Schedules<JointKernel>,
    assemblies: Assemblies,
    ballast: Ballast,
    /// The contacts that have begun, and may change some body's inertia or follow a curve.
    notable: Shortlist,
    axles: Axles,
    solver: Solver,
    continuous: Continuous,
    loads: Loads,
    plans: Plans,
    fluid: Fluid,
}

impl Stepper {
    pub fn new(memory: &Memory) -> Self {
        Self {
            pairs: Pairs::new(memory),
            changes: Changes::new(memory),
            foresight: Foresight::new(memory),
            transitions: Transitions::new(memory),
            schedules: Schedules::new(memory),
            assemblies: Assemblies::new(memory),
            ballast: Ballast::new(memory),
            notable: Shortlist::new(memory),
            axles: Axles::new(memory),
            solver: Solver::new(memory),
            continuous: Continuous::new(memory),
            loads: Loads::new(memory),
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
            transitions,
            schedules,
            assemblies,
            ballast,
            notable,
            axles,
            solver,
            continuous,
            loads,
            plans,
            fluid,
        } = self;
        pairs.take_memory(budget::candidate_room(capacities), capacities.shapes as usize)?;
        changes.take_memory(budget::candidate_room(capacities), capacities.contacts as usize)?;
        foresight.take_memory(capacities)?;
        transitions.reserve(2 * capacities.contacts as usize)?;
        schedules.take_memory(capacities.body_slots(), capacities.contacts as usize, capacities.joints as usize)?;
        assemblies.take_memory(capacities)?;
        ballast.reserve(capacities.body_slots(), capacities.body_slots())?;
        notable.reserve(capacities.contacts as usize)?;
        axles.reserve(capacities.joints as usize)?;
        solver.take_memory(capacities)?;
        continuous.take_memory(capacities)?;
        loads.take_memory(capacities)?;
        plans.take_memory(capacities)?;
        fluid.take_memory(capacities)
    }

    pub fn dropped_contacts(&self) -> usize {
        self.changes.dropped.saturating_add(self.continuous.dropped).saturating_add(self.plans.dropped)
    }

    /// Swaps the memory that holds nothing between steps with another's.
    pub fn trade_scratch(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.solver, &mut other.solver);
    }

    pub fn candidate_pairs(&self) -> usize {
        self.pairs.candidates().len()
    }

    pub fn refined_bodies(&self) -> usize {
        self.assemblies.members()
    }

    /// Fits the boxes of all awake shapes, after their bodies were moved outside a step.
    pub fn fit_awake_boxes(&mut self, store: &mut Store, isa: Isa) {
        pairs::fit(&mut self.pairs, &mut store.into(), isa, 0.0, None);
    }

    pub fn step(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        store.events.begin_step();
        self.sort(store, step);
        self.plan_characters(store, step)?;
        self.fluid.flow(store, step)?;
        self.find_pairs(store, step)?;
        self.collide(store, step)?;
        self.foresee(store, step)?;
        self.begin_and_end_contacts(store, step)?;
        self.schedule(store, step)?;
        if step.is_instant() {
            store.events.publish();
            return Ok(());
        }
        self.reserve_the_rest(store, step)?;

        // Nothing below can fail, so a step that runs out of memory has moved no body.
        self.float_bodies(store, step);
        self.solve(store, step);
        if step.frozen {
            self.review_loads(store, step);
            speed_caps::cap_velocities(&mut store.bodies, &store.settings);
            report::break_joints(store, &mut self.solver.broken);
        } else {
            self.sweep_fast_bodies(store, step);
            let drowsy = self.advance(store, step);
            self.fluid.finish(store, step);
            self.move_characters(store, step);
            self.sleep(store, step, drowsy);
        }
        store.events.publish();
        Ok(())
    }

    fn sort(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        step.enter(Phase::Sort);
        if let Some(origin) = self.pairs.due_origin(&store.broad, store.shapes.slots.live, store.settings.length_unit) {
            move_origin(store, origin);
        }
        if pairs::sort_if_due(&mut self.pairs, &mut store.into(), step.team, self.schedules.is_batched()) {
            self.schedules.note_sort();
        }
    }

    fn plan_characters(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        prepare_characters(store)?;
        self.loads.begin(store)?;
        if is_walking(store, step) {
            step.enter(Phase::Characters);
            self.plans.make(store, &mut self.loads, step.dt)?;
        }
        Ok(())
    }

    fn find_pairs(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        step.enter(Phase::Pairs);
        lists::refresh_contacts(&mut self.schedules, &mut store.into(), step)?;
        pairs::find(&mut self.pairs, &mut store.into(), step)
    }

    fn collide(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        step.enter(Phase::Narrow);
        narrow::find(&mut self.changes, &mut store.into(), step, self.pairs.candidates(), &self.schedules)?;
        if store.caches.is_stale(Cache::Candidates) {
            budget::collide_unlisted(&store.into(), step, &mut self.changes)?;
        }
        Ok(())
    }

    fn foresee(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        step.enter(Phase::Continuous);
        store.lift_centers();
        self.foresight.look(&mut store.into(), step, &mut self.changes)
    }

    fn begin_and_end_contacts(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        step.enter(Phase::Transitions);
        budget::admit(&store.capacities, &store.graph, &mut self.changes);
        self.transitions.apply(store, step.team, &mut self.changes, &mut self.pairs, store.broad.skin > 0.0)?;
        // Before anything else can run out of memory, and leave contacts that are only half made.
        narrow::make_manifolds(&self.changes, &mut store.into(), step, &self.foresight);
        Ok(())
    }

    /// Decides who solves each constraint: which group, and whether the sweeps or the direct solver.
    fn schedule(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        let begun = &self.changes.begun[..];
        lists::batch(&mut self.schedules, &mut store.into(), begun, step.team)?;
        self.notable.reserve(begun.len())?;
        let scope = &mut AssemblyScope::from(&mut *store);
        // A sensor's contact must change nothing.
        let is_notable = |slot| {
            scope.graph.contacts.is_solved(slot)
                && (Ballast::is_changed_by(scope, slot) || curve::is_on_link((scope.graph, scope.shapes), slot))
        };
        self.notable.make(step.team, begun, is_notable);
        self.ballast.begin(scope, step, self.notable.among(begun))?;
        self.assemblies.gather(scope, step, begun, &self.schedules.awake)?;
        lists::refresh(&mut self.schedules, &mut store.into(), step)
    }

    /// Takes all the memory that the rest of the step can need.
    fn reserve_the_rest(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        self.ballast.reserve(store.bodies.ballasted.len(), store.graph.bodies.len())?;
        self.axles.reserve_for(&self.assemblies)?;
        self.solver.reserve(&store.into(), &self.schedules.awake, step.team)?;
        self.continuous.reserve(&store.into(), &self.foresight)?;
        speed_caps::reserve_sparing(&mut store.bodies)?;
        // A broken joint wakes nobody, since its bodies are awake. Then any awake body may fall asleep.
        let sleeps = if store.settings.sleep { reserve_sleep(store).map(|()| store.bodies.slots.live)? } else { 0 };
        let hits = solve::most_hits(&store.shapes, &store.graph);
        store.events.hits.reserve(hits)?;
        store.events.reserve(hits + store.joints.slots.live + sleeps)
    }

    fn float_bodies(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        if !store.waters.is_empty() {
            step.enter(Phase::Water);
            self.loads.add_water(&store.into(), step);
        }
    }

    #[allow(unsafe_code, reason = "the solver trusts the schedule")]
    fn solve(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        step.enter(Phase::Solve);
        let (schedule, graph) = (&self.schedules.awake, (&store.graph, &store.bodies.rows.order));
        let direct = || self.assemblies.joints();
        debug_assert!(checks::is_complete(schedule, graph, direct()), "a constraint is not solved exactly once");
        debug_assert!(checks::is_disjoint(schedule, graph, &mut store.walks.marks), "two workers could meet in a body");

        self.fluid.push_bodies(store, step);
        curve::follow(&mut store.into(), self.notable.among(&self.changes.begun), step.dt);
        self.loads.apply(&mut store.bodies, step.dt);
        self.ballast.apply(&mut store.into());
        self.axles.preload(&mut store.into(), &self.assemblies, step.dt / step.substeps as f32);
        // SAFETY: `schedule` has brought the lists and the assemblies up to date, and nothing since has changed the graph.
        unsafe { self.solver.solve(&mut store.into(), step, schedule, self.assemblies.views()) };
        self.axles.restore(&mut store.into());
        self.ballast.remove(&mut store.into());
        self.loads.remove(&mut store.bodies);
        report::swept(&mut store.into(), (&self.schedules, step.team), &mut self.solver, &mut self.assemblies);
        report::direct(&store.into(), &self.assemblies, &mut self.solver, step.dt / step.substeps as f32);
        fit_steadiness(&mut store.into(), step, &self.schedules, &self.solver);
        report::hits(&mut store.into(), &mut self.solver.hits, &self.foresight);
    }

    fn sweep_fast_bodies(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        step.enter(Phase::Continuous);
        if is_walking(store, step) {
            self.plans.hold(store);
        }
        store.lift_centers();
        self.continuous.sweep(&mut store.into(), step, &self.foresight);
    }

    /// Returns whether any body has been slow for long enough to sleep.
    fn advance(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> bool {
        step.enter(Phase::Advance);
        self.review_loads(store, step);
        let advanced = advance::bodies(&mut store.into(), step);
        store.lift_centers();
        pairs::refit(&mut self.pairs, &mut store.into(), step, advanced.travel);
        advanced.drowsy
    }

    fn review_loads(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        self.assemblies.unstrain(&mut store.joints.records);
        self.assemblies.review(&mut store.into());
        self.ballast.trim(&mut store.into(), step);
    }

    fn move_characters(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        if is_walking(store, step) {
            step.enter(Phase::Characters);
            self.plans.carry_out(store, step.dt);
        }
    }

    fn sleep(&mut self, store: &mut Store, step: &mut Context<'_, '_>, drowsy: bool) {
        step.enter(Phase::Sleep);
        let is_due = sleep::is_due(store, step.dt, drowsy);
        report::break_joints(store, &mut self.solver.broken);
        self.fluid.settle(store, step.dt);
        if is_due {
            sleep::check(store, step.team);
        }
    }
}

fn is_walking(store: &Store, step: &Context<'_, '_>) -> bool {
    store.characters.need_a_step() && !step.frozen
}
