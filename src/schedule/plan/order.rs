//! What a solve is made of, and in which order.

use std::ops::Range;

use talux_kernels::BLOCK;

use crate::base::bits::set_bits;
use crate::graph::colors::{CROWDED, SHARED_COLORS};
use crate::schedule::{CROWD, Group, Kernel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    Prepare,
    Push,
    Relax,
    /// The last relax of a substep.
    LastRelax,
    /// The last relax of the last substep, which also stores the forces.
    Store,
    Bounce,
}

/// What an assembly does before the substeps, and after the sweeps in each half of one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Half {
    Prepare,
    Push,
    Relax,
}

/// Constraints that can be solved at the same time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Color {
    /// An index into [`Group::contacts`].
    pub contacts: Option<usize>,
    /// A range of [`Group::joints`].
    pub joints: [usize; 2],
    /// The blocks of both.
    pub blocks: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    /// Gravity and forces for the first substep.
    FirstVelocities,
    /// Gravity, forces and the warm start for each later one.
    NextVelocities,
    /// Whatever is done to the velocities after the last substep.
    LastVelocities,
    Positions,
    Sweep(Pass, Color),
    /// Adds up what the crowded contacts asked for in the stage before.
    Kicks,
    /// Each of its blocks is a cluster of bodies, whose bounces it orders before they move.
    Impacts,
    /// Each of its blocks is an assembly.
    Assemblies(Half),
}

/// One group's solve, as a dimension does it.
pub(crate) trait GroupSolver: Sync {
    type Kernel: Kernel;

    fn group(&self) -> &Group<'_, Self::Kernel>;

    fn effort(&self) -> Effort;

    /// How many assemblies the group has.
    fn assemblies(&self) -> usize;

    /// How many clusters of impacts it has apart from those.
    fn clusters(&self) -> usize {
        0
    }

    /// Whether any contact may bounce. It is asked once they are prepared.
    fn bounces(&self) -> bool;

    /// Starts to [take from other cores](talux_kernels::prefetch_to_write) what some blocks of a stage will write. For a
    /// sweep after the first, that is its bodies.
    ///
    /// # Safety
    /// The caller must be about to [`perform`](Self::perform) those blocks.
    #[allow(unsafe_code, reason = "it may read the blocks' scratch")]
    unsafe fn prefetch(&self, task: &Task, blocks: Range<usize>);

    /// Does some blocks of a stage.
    ///
    /// # Safety
    /// The stages must come in the order of this module, and each block of a stage must be done once. Each stage must end
    /// before the next begins, in this group and in any other that has the same bodies.
    #[allow(unsafe_code, reason = "workers write the same columns, and the order of the stages keeps them apart")]
    unsafe fn perform(&self, task: &Task, blocks: Range<usize>, last_substep: bool);
}

/// How often each part of a solve is done.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub substeps: usize,
    /// In each substep.
    pub pushes: u32,
    pub relaxes: u32,
}

/// A stretch of a solve that is repeated as a whole.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Start,
    Substep,
    Finish,
}

/// Calls `run` with each part of a solve, and how often it is repeated.
#[inline]
pub(super) fn for_each_part(solver: &impl GroupSolver, mut run: impl FnMut(Part, usize)) {
    if solver.group().rows().next().is_some() {
        [(Part::Start, 1), (Part::Substep, solver.effort().substeps), (Part::Finish, 1)]
            .into_iter()
            .for_each(|(part, rounds)| run(part, rounds));
    }
}

/// Something that all of a group goes through.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// A pass over the bodies, a sweep, or the one and then the other.
    Sweep { bodies: Option<Task>, pass: Option<Pass> },
    /// A task of so many blocks, each of which may have any bodies.
    Direct(Task, usize),
}

/// Calls `add` with each move of a part. Whether anything `bounces` matters only to the last part.
#[inline]
pub(super) fn for_each_move(
    solver: &impl GroupSolver,
    part: Part,
    bounces: bool,
    add: &mut (impl FnMut(Move) + ?Sized),
) {
    let (Effort { pushes, relaxes, .. }, assemblies, clusters) =
        (solver.effort(), solver.assemblies(), solver.clusters());
    let sweep = |bodies: Option<Task>, pass: Option<Pass>| Move::Sweep { bodies, pass };
    let mut add = |next: Move| match next {
        Move::Direct(_, 0) => {}
        _ => add(next),
    };
    match part {
        Part::Start if assemblies == 0 => add(sweep(Some(Task::FirstVelocities), Some(Pass::Prepare))),
        Part::Start => {
            add(sweep(Some(Task::FirstVelocities), None));
            add(Move::Direct(Task::Assemblies(Half::Prepare), assemblies));
            add(sweep(None, Some(Pass::Prepare)));
        }
        Part::Substep => {
            (1..=pushes).for_each(|push| add(sweep((push == 1).then_some(Task::NextVelocities), Some(Pass::Push))));
            add(Move::Direct(Task::Impacts, clusters));
            add(Move::Direct(Task::Assemblies(Half::Push), assemblies));
            for relax in 1..=relaxes {
                let pass = if relax == relaxes { Pass::LastRelax } else { Pass::Relax };
                add(sweep((relax == 1).then_some(Task::Positions), Some(pass)));
            }
            add(Move::Direct(Task::Assemblies(Half::Relax), assemblies));
        }
        Part::Finish => add(sweep(Some(Task::LastVelocities), bounces.then_some(Pass::Bounce))),
    }
}

/// Calls `run` with each move of a whole solve, and whether that is in the last substep.
#[inline]
pub(crate) fn for_each_move_in_order(solver: &impl GroupSolver, mut run: impl FnMut(Move, bool)) {
    for_each_part(solver, |part, rounds| {
        for round in 0..rounds {
            for_each_move(solver, part, solver.bounces(), &mut |mut next| {
                if let (0, Move::Sweep { bodies: bodies @ Some(Task::NextVelocities), .. }) = (round, &mut next) {
                    *bodies = None;
                }
                run(next, round + 1 == rounds);
            });
        }
    });
}

/// Calls `visit` with each colour of a group, in the order of a sweep.
#[inline]
pub(crate) fn for_each_color(group: &Group<'_, impl Kernel>, mut visit: impl FnMut(Color)) {
    add_sweep(group, Contents::of(group).contacts, Pass::Push, &mut |task, _| {
        if let Task::Sweep(_, color) = task {
            visit(color);
        }
    });
}

/// What a group has. It is found once for a solve, since in a small world to look at every colour in every sweep takes
/// longer than the sweeps.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    /// The blocks of rows that it integrates.
    pub body_blocks: usize,
    /// A bit for each of [`Group::contacts`] that has any.
    contacts: u32,
}

impl Contents {
    #[inline]
    pub fn of(group: &Group<'_, impl Kernel>) -> Self {
        let contacts = group.contacts.iter().rev().fold(0, |bits, run| bits << 1 | u32::from(run.len > 0));
        Self { body_blocks: group.bodies().div_ceil(BLOCK), contacts }
    }

    /// Calls `add` with each task of a move, and its blocks.
    pub fn for_each_task(self, group: &Group<'_, impl Kernel>, next: Move, add: &mut dyn FnMut(Task, usize)) {
        match next {
            Move::Sweep { bodies, pass } => {
                bodies.filter(|_| self.body_blocks > 0).into_iter().for_each(|task| add(task, self.body_blocks));
                pass.into_iter().for_each(|pass| add_sweep(group, self.contacts, pass, add));
            }
            Move::Direct(task, blocks) => add(task, blocks),
        }
    }
}

/// Adds the colours in the order in which they are solved: the last has the last word.
#[inline]
fn add_sweep(group: &Group<'_, impl Kernel>, contacts: u32, pass: Pass, add: &mut (impl FnMut(Task, usize) + ?Sized)) {
    const SHARED: u32 = (1 << SHARED_COLORS) - 1;
    let mut add_color = |contacts: Option<usize>, joints: [usize; 2], joint_blocks: usize| {
        let blocks = joint_blocks + contacts.map_or(0, |color| group.contacts[color].blocks());
        add(Task::Sweep(pass, Color { contacts, joints, blocks }), blocks);
        if contacts == Some(CROWD) {
            add(Task::Kicks, 1);
        }
    };
    let (runs, mut shared, mut first) =
        (if pass == Pass::Bounce { &[][..] } else { group.joints }, contacts & SHARED, 0);
    for joints in runs.chunk_by(|a, b| a.color == b.color && a.color != CROWDED) {
        let color = usize::from(joints[0].color).min(SHARED_COLORS);
        set_bits(shared & ((1 << color) - 1)).for_each(|earlier| add_color(Some(earlier), [0; 2], 0));
        let blocks = joints.iter().map(|joints| joints.run.blocks()).sum();
        add_color((shared >> color & 1 != 0).then_some(color), [first, first + joints.len()], blocks);
        (shared, first) = (shared & !1 << color, first + joints.len());
    }
    for colors in [shared, contacts & 1 << CROWD, contacts & !SHARED & !(1 << CROWD)] {
        set_bits(colors).for_each(|color| add_color(Some(color), [0; 2], 0));
    }
}
