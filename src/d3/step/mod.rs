//! One step. [`Stepper::step`] is the list of its phases. Those that no dimension changes are in [`crate::step`].

mod advance;
mod ballast;
mod breaking;
mod characters;
mod continuous;
mod crossings;
mod flight;
mod forests;
mod impact;
mod layers;
mod limp;
mod linkage;
mod lists;
mod narrow;
mod pairs;
mod report;
mod sensors;
mod setbacks;
mod sleep;
mod solve;
mod towers;

use talux_kernels::Isa;
use talux_kernels::d3::joint::JointKernel;

use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::d3::store::Store;
use crate::edit::Editable;
use crate::graph::caches::Cache;
use crate::schedule::{Schedules, checks};
use crate::step::pairs::Pairs;
use crate::step::transitions::{Changes, Transitions};
use crate::step::{Context, Phase};
use ballast::Ballast;
use breaking::Breakable;
use characters::Plans;
use continuous::Continuous;
use crossings::Crossings;
use forests::Forests;
use impact::Impacts;
use linkage::Linkages;
use report::Hits;
use solve::Solver;

/// A step's caches and scratch. All of it can be rebuilt from the [`Store`], and none of it reaches a result.
pub(crate) struct Stepper {
    pairs: Pairs,
    changes: Changes,
    transitions: Transitions,
    schedules: Schedules<JointKernel>,
    linkages: Linkages,
    forests: Forests,
    impacts: Impacts,
    ballast: Ballast,
    solver: Solver,
    hits: Hits,
    breakable: Breakable,
    continuous: Continuous,
    characters: Plans,
    crossings: Crossings,
}

impl Stepper {
    pub fn new(memory: &Memory) -> Self {
        Self {
            pairs: Pairs::new(memory),
            changes: Changes::new(memory),
            transitions: Transitions::new(memory),
            schedules: Schedules::new(memory),
            linkages: Linkages::new(memory),
            forests: Forests::new(memory),
            impacts: Impacts::new(memory),
            ballast: Ballast::new(memory),
            solver: Solver::new(memory),
            hits: Hits::new(memory),
            breakable: Breakable::new(memory),
            continuous: Continuous::new(memory),
            characters: Plans::new(memory),
            crossings: Crossings::new(memory),
        }
    }

    /// Swaps the memory that holds nothing between steps with another's.
    pub fn trade_scratch(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.solver, &mut other.solver);
    }

    pub fn candidate_pairs(&self) -> usize {
        self.pairs.candidates().len()
    }

    pub fn refined_bodies(&self) -> usize {
        self.forests.bodies
    }

    /// Fits the boxes of all awake shapes, after their bodies were changed outside a step.
    pub fn fit_awake_boxes(&mut self, store: &mut Store, isa: Isa) {
        pairs::fit(&mut self.pairs, store, (isa, None), store.boxed_ahead.max(0.0), 0.0);
    }

    pub fn step(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        store.events.begin_step();
        self.prepare(store, step).inspect_err(|_| self.characters.abandon(store))?;
        if step.is_instant() {
            narrow::forget_unforeseeing(store);
            store.events.publish();
            return Ok(());
        }

        // Nothing below can fail, so a step that runs out of memory has moved no body.
        self.characters.load(store, step);
        self.solve(store, step);
        self.characters.unload(store);
        if step.frozen {
            advance::in_place(store);
        } else {
            self.advance(store, step);
        }
        store.events.publish();
        Ok(())
    }

    /// The phases that can run out of memory.
    fn prepare(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        self.characters.make(store, step)?;
        self.find_pairs(store, step)?;
        self.collide(store, step)?;
        self.schedule(store, step)?;
        self.reserve_the_rest(store, step)
    }

    fn find_pairs(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        step.enter(Phase::Sort);
        if pairs::sort_if_due(&mut self.pairs, store, step.team, self.schedules.is_batched()) {
            self.schedules.note_sort();
        }
        step.enter(Phase::Pairs);
        lists::refresh_contacts(&mut self.schedules, store, step)?;
        pairs::find(&mut self.pairs, store, step)
    }

    fn collide(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        step.enter(Phase::Narrow);
        narrow::find(&mut self.changes, store, step, self.pairs.candidates(), &self.schedules)?;
        step.enter(Phase::Transitions);
        self.ballast.reserve_for_begun(store, self.changes.begins.offered())?;
        self.transitions.apply(store, step.team, &mut self.changes, &mut self.pairs, store.broad.skin > 0.0)?;
        // Before anything else can run out of memory, and leave contacts that are only half made.
        step.enter(Phase::Narrow);
        sensors::set_aside(&mut self.changes.begun, store);
        narrow::make_manifolds(&self.changes.begun, store, step);
        self.ballast.begin(store, step, &self.changes.begun);
        Ok(())
    }

    fn advance(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        step.enter(Phase::Continuous);
        self.continuous.sweep(store, step);
        // The bodies have to move now, so these events are given up if there is no memory for them.
        _ = self.crossings.report(store, step);
        step.enter(Phase::Advance);
        let advanced = advance::bodies(store, step);
        pairs::refit(&mut self.pairs, store, step, advanced.travel);
        let is_check_due = sleep::is_due(store, step.dt, advanced.drowsy);
        self.characters.carry_out(store, step);
        self.breakable.destroy_broken(store);
        step.enter(Phase::Sleep);
        if is_check_due {
            sleep::check(store, step.team);
        }
    }

    /// Decides who solves each constraint: which group, and whether the sweeps or the direct solver.
    fn schedule(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        step.enter(Phase::Transitions);
        self.linkages.refresh(store)?;
        lists::batch(&mut self.schedules, store, &self.changes.begun, step.team)?;
        if store.caches.is_stale(Cache::JointLists) {
            self.forests.gather(store, &self.linkages, &self.schedules.awake)?;
        }
        lists::refresh(&mut self.schedules, store, step)?;
        layers::sort(&mut self.schedules.awake, store, step);
        self.impacts.gather(store, step, &self.schedules)
    }

    /// Takes all the memory that the rest of the step can need.
    fn reserve_the_rest(&mut self, store: &mut Store, step: &Context<'_, '_>) -> Result<()> {
        self.ballast.reserve(store)?;
        self.solver.reserve(store, &self.schedules.awake, step.team.workers())?;
        self.continuous.reserve(store)?;
        let sleeps = if store.settings.sleep { store.reserve_sleep().map(|()| store.bodies.slots.live)? } else { 0 };
        let hits = self.hits.reserve(store)?;
        let breaks = self.breakable.find(store, &self.schedules.awake, &self.forests)?;
        store.events.reserve(hits + breaks + sleeps + self.characters.most_events(store))
    }

    #[allow(unsafe_code, reason = "the solver trusts the schedule")]
    fn solve(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        step.enter(Phase::Solve);
        let (schedule, graph) = (&self.schedules.awake, (&store.graph, &store.bodies.rows.order));
        debug_assert!(
            checks::is_complete(schedule, graph, self.forests.joints_where(|_| true)),
            "a constraint is not solved exactly once"
        );
        debug_assert!(checks::is_disjoint(schedule, graph, &mut store.walks.marks), "two workers could meet in a body");

        self.forests.find_rows(&store.bodies.rows.order);
        let clusters = self.impacts.begin(store);
        // SAFETY: `schedule` has brought the lists, the forests and the clusters up to date, and nothing since has changed the graph.
        unsafe { self.solver.solve(store, step, schedule, &mut self.forests, clusters) };
        self.impacts.finish(store);
        let hits = self.solver.marked(schedule, |marks| marks.hit).chain(self.impacts.hits(store.settings.hit_speed));
        self.hits.report(store, hits);
        let strained = self.solver.marked(schedule, |marks| marks.strained);
        self.ballast.weigh(store, strained);
        towers::fit_steadiness(store, step, &self.schedules, &self.solver);
    }
}
