//! The substeps: sweeps over the colours, between passes over the bodies.

#![allow(unsafe_code, reason = "makes the views that the stages write through")]

mod findings;
mod kicks;
mod runaway;
mod small;
mod steadying;
mod sweep;

use bytemuck::{Pod, Zeroable};
pub(super) use talux_kernels::d2::Columns;
use talux_kernels::d2::joint::JointKernel;
use talux_kernels::d2::{contact, joint};
use talux_kernels::steadying::Steadying;
use talux_kernels::{BLOCK, Floats, Short, Softness, ViewMut};
use talux_scheduler::Team;

use super::assembly::{Views, strain};
use super::{Context, direct, views};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::def::Capacities;
use crate::d2::store::scope::scope;
use crate::d2::store::shapes::Shapes;
use crate::graph::Graph;
use crate::schedule::plan::{self, Effort, Plan};
use crate::schedule::shared::Apart;
use crate::schedule::{CROWD, Schedule, most_contact_blocks, most_spare_lines};
use findings::Marked;
use steadying::Exempt;
pub(super) use steadying::Steadier;
use sweep::{Scratch, Solve, Sweeper};

/// A point that ends the step nearer than this, in metres, has met the other shape.
pub(super) const MET: f32 = 1e-3;

/// So few blocks of contacts, and lines of scratch for joints, lie on the stack, or they would be a third of a tiny world's memory.
const STACKED: [usize; 2] = [8, 256];

scope! {
    /// What the solver may touch.
    SolveScope {
        reads: settings, capacities, graph, shapes;
        writes: bodies, contacts, joints, clock;
    }
}

/// The solver's blocks, which live for one step.
pub(super) struct Solver {
    blocks: Buffer<contact::Block>,
    /// How many blocks and how much `joint_scratch` this step needs, which those need not hold if that is little.
    needed: [usize; 2],
    extras: Buffer<contact::Extras>,
    pub impacts: Buffer<contact::Impacts>,
    pub marks: Buffer<contact::Marks>,
    joint_scratch: Buffer<Floats>,
    pub joint_marks: Buffer<joint::Marks>,
    pub marked: Marked,
    exempt: Exempt,
    plan: Plan,
    /// The shape key, slot and speed of each hit.
    pub hits: Buffer<(u64, u32, f32)>,
    /// The slots of the joints that have broken.
    pub broken: Buffer<u32>,
}

/// How much a solve has of each thing that takes memory.
struct Room {
    /// The blocks of contacts that are solved at one time, and those of them that have extras.
    blocks: usize,
    extras: usize,
    /// The blocks of contacts in the schedule's lists, and those of them that have impacts.
    listed: usize,
    impacts: usize,
    joint_scratch: usize,
    joint_blocks: usize,
    /// The sweeps of a substep and the runs of joints in each, if the stages are to be posted to all workers.
    sweeps: Option<(u32, usize)>,
    hits: usize,
    joints: usize,
    /// The bodies that may be both steadied and solved directly.
    exempt: usize,
}

/// Whether any contact could bounce, or be reported as a hit.
fn has_impacts(store: &SolveScope<'_>) -> bool {
    store.shapes.bouncy + store.shapes.listening > 0
}

/// Whether any body or shape needs the general kernels.
fn is_general(store: &SolveScope<'_>) -> bool {
    store.bodies.special + store.shapes.special > 0
}

/// The most hits that a step can report.
pub(super) fn most_hits(shapes: &Shapes, graph: &Graph) -> usize {
    if shapes.listening > 0 { graph.contacts.len() } else { 0 }
}

/// At least the `needed` items: those that are `held`, or else new ones on the `stack`.
#[inline(always)]
fn held_or_stacked<'a, T: Pod, const N: usize>(
    needed: usize,
    held: &'a mut [T],
    stack: &'a mut Short<T, N>,
) -> &'a mut [T] {
    if needed <= held.len() {
        return held;
    }
    stack.fill_with_anything(needed);
    stack
}

impl Solver {
    pub fn new(memory: &Memory) -> Self {
        Self {
            blocks: Buffer::new(memory),
            needed: [0; 2],
            extras: Buffer::new(memory),
            impacts: Buffer::new(memory),
            marks: Buffer::new(memory),
            joint_scratch: Buffer::new(memory),
            joint_marks: Buffer::new(memory),
            marked: Marked::default(),
            exempt: Exempt::new(memory),
            plan: Plan::new(memory),
            hits: Buffer::new(memory),
            broken: Buffer::new(memory),
        }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        let (contacts, joints) = (capacities.contacts as usize, capacities.joints as usize);
        let (blocks, listed) = (contacts / BLOCK + CROWD + 1, most_contact_blocks(capacities.body_slots(), contacts));
        let largest = JointKernel::ALL.iter().map(|kernel| kernel.scratch_per_block()).fold(0, usize::max);
        // Any joint may be crowded, and so have a block and a run to itself.
        let (joint_scratch, joint_blocks, joint_runs) =
            (joints.saturating_mul(largest).saturating_add(most_spare_lines(joints)), joints, joints);
        let (extras, impacts) = (blocks, listed);
        self.make_room(
            &Room {
                blocks,
                extras,
                listed,
                impacts,
                joint_scratch,
                joint_blocks,
                sweeps: Some((capacities.iterations, joint_runs)),
                hits: contacts,
                joints,
                exempt: capacities.body_slots(),
            },
            None,
        )
    }

    /// Takes the memory for this step's solve.
    pub fn reserve(
        &mut self,
        store: &SolveScope<'_>,
        schedule: &Schedule<JointKernel>,
        team: &mut Team<'_>,
    ) -> Result<()> {
        let [blocks, joint_scratch] = match store.capacities {
            Some(_) => schedule.scratch,
            None => plan::ample_scratch(schedule, team.workers(), [size_of::<contact::Block>(), size_of::<Floats>()]),
        };
        let (listed, iterations) =
            (schedule.contact_ids.len(), store.settings.solver_iterations + store.settings.relax_iterations);
        self.needed = [blocks, joint_scratch];
        self.make_room(
            &Room {
                blocks: if blocks > STACKED[0] { blocks } else { 0 },
                extras: if is_general(store) { blocks } else { schedule.crowd_blocks.len() },
                listed,
                impacts: if has_impacts(store) { listed } else { 0 },
                joint_scratch: if joint_scratch > STACKED[1] { joint_scratch } else { 0 },
                joint_blocks: schedule.joint_ids.len(),
                sweeps: (!plan::is_too_small_to_share(schedule)).then(|| (iterations, schedule.joint_runs())),
                hits: most_hits(store.shapes, store.graph),
                joints: store.graph.joints.len(),
                exempt: if store.bodies.rows.has_steadied { store.bodies.refined.len() } else { 0 },
            },
            Some(team),
        )
    }

    fn make_room(&mut self, room: &Room, team: Option<&mut Team<'_>>) -> Result<()> {
        self.blocks.extend_amply(room.blocks, Zeroable::zeroed(), team)?;
        self.extras.extend_to(room.extras, Zeroable::zeroed())?;
        self.impacts.extend_to(room.impacts, Zeroable::zeroed())?;
        self.marks.extend_to(room.listed, Zeroable::zeroed())?;
        self.joint_scratch.extend_to(room.joint_scratch, Floats::default())?;
        self.joint_marks.extend_to(room.joint_blocks, Zeroable::zeroed())?;
        room.sweeps.map_or(Ok(()), |(iterations, joint_runs)| self.plan.reserve(iterations, joint_runs))?;
        self.exempt.reserve(room.exempt)?;
        self.hits.reserve(room.hits)?;
        self.broken.reserve(room.joints)
    }

    /// Takes the awake bodies through the substeps.
    ///
    /// # Safety
    /// The schedule must be up to date with the store, and the assemblies must have been gathered from both.
    pub unsafe fn solve(
        &mut self,
        store: &mut SolveScope<'_>,
        step: &mut Context<'_, '_>,
        schedule: &Schedule<JointKernel>,
        assemblies: Views<'_>,
    ) {
        let (settings, general, has_impacts) = (*store.settings, is_general(store), has_impacts(store));
        let (dt, h, last) = (step.dt, step.dt / step.substeps as f32, store.clock.last_substep);
        let warm_start = plan::warm_start(h, last);
        let [contact_hertz, joint_hertz] = settings.hertz_within(h);
        let (contact_damping, strain) = (settings.contact_damping, strain(settings.length_unit));
        let contact_params = contact::Params {
            dt,
            h,
            warm_start,
            softness: Softness::new(contact_hertz, contact_damping, h),
            anchored_softness: Softness::new(2.0 * contact_hertz, contact_damping, h),
            push_speed: settings.push_speed,
            slop: settings.allowed_penetration,
            gap_share: settings.gap_share,
            bounce_speed: settings.restitution_threshold,
            hit_speed: if store.shapes.listening > 0 { settings.hit_speed } else { f32::INFINITY },
            met: MET * settings.length_unit,
            strain,
            up: (-settings.gravity).normalized().unwrap_or_default().into(),
            steadying: Steadying::new(contact_hertz, settings.gravity.length()),
        };
        let softness = Softness::new(joint_hertz, settings.joint_damping, h);
        let joint_strain = contact::Strain { ratio: 2.0 * strain.ratio, ..strain };
        let workers = step.team.workers();
        let (mut stacked_blocks, mut stacked_lines) =
            (Short::<_, { STACKED[0] }>::new(), Short::<_, { STACKED[1] }>::new());
        let blocks = held_or_stacked(self.needed[0], &mut self.blocks, &mut stacked_blocks);
        let joint_scratch = held_or_stacked(self.needed[1], &mut self.joint_scratch, &mut stacked_lines);
        let usable = if general { blocks.len().min(self.extras.len()) } else { blocks.len() };
        let room = [usable / workers, joint_scratch.len() / workers];
        self.exempt.set_aside(store.bodies);
        let has_steadied = store.bodies.rows.has_steadied;
        // SAFETY: the caller vouches for the schedule, whose slots and ranges are all that these views are used with.
        // `Sweeper::perform` says why no two workers meet in them.
        let (columns, steadier, scratch) = unsafe {
            let (bodies, steadier) = views::bodies_to_steady(&mut store.bodies.rows);
            let columns = Columns {
                bodies,
                contacts: ViewMut::new(&mut store.contacts.records),
                joints: ViewMut::new(&mut store.joints.records),
            };
            let scratch = Scratch {
                blocks: ViewMut::new(blocks),
                extras: ViewMut::new(&mut self.extras),
                impacts: ViewMut::new(&mut self.impacts),
                marks: ViewMut::new(&mut self.marks),
                joints: ViewMut::new(joint_scratch),
                joint_marks: ViewMut::new(&mut self.joint_marks),
            };
            (columns, steadier, scratch)
        };
        let solve = Solve {
            isa: step.isa,
            columns,
            steadier: has_steadied.then_some(steadier),
            scratch,
            schedule,
            effort: Effort {
                substeps: step.substeps as usize,
                pushes: settings.solver_iterations,
                relaxes: settings.relax_iterations,
            },
            general,
            has_impacts,
            contact_params,
            joint_params: joint::Params { dt, h, warm_start, softness, strain: joint_strain, general },
            frozen: step.frozen,
            assemblies,
            articulation_params: joint::articulation::Params {
                h,
                warm_start,
                metre: settings.length_unit,
                push_speed: settings.push_speed,
                slop: settings.allowed_penetration,
                frozen: step.frozen,
            },
            direct_params: direct::Params {
                h: h.into(),
                warm_start: warm_start.into(),
                metre: settings.length_unit.into(),
                push_speed: settings.push_speed.into(),
                slop: settings.allowed_penetration.into(),
                bounce_speed: settings.restitution_threshold.into(),
            },
            findings: Apart::default(),
        };
        // SAFETY: the plan makes one solver for each group, and those that run at once have different parts of the scratch.
        let sweeper = |number, group, scratch| unsafe { Sweeper::new(&solve, number, group, scratch) };
        if small::is_small(schedule) {
            // SAFETY: it is the only group.
            unsafe { small::solve(&sweeper(0, schedule.common(), [0; 2])) };
        } else {
            self.plan.solve_groups(step.team, schedule, (room, step.substeps), sweeper);
        }
        let findings = solve.findings.0;
        self.marked = findings.marked();
        self.exempt.put_back(store.bodies);
        if findings.diverged.into_inner() {
            runaway::stop(store, schedule.rows.clone());
        }
        store.clock.last_substep = h;
    }
}
