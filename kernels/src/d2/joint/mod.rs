//! The joint solver: soft constraints over blocks of joints that share no dynamic body.
//!
//! A step runs [`prepare_joints`](Isa::prepare_joints) once; then each substep runs [`push_joints`](Isa::push_joints)
//! before positions move and [`relax_joints`](Isa::relax_joints), at least once, after.
//!
//! Unlike a contact's, a joint's Jacobian `J` turns with its bodies. The relax sweep measures it again and keeps it
//! for the next push. The next substep is warm-started with whatever each body was given in this one, partly along the
//! old `J`, so relax also notes `(J_new − J_old)ᵀ λ` and the next push begins by applying it. Every impulse then acts
//! along the Jacobian of the pose at which it is given, which is why a pendulum keeps its energy.

pub mod articulation;
mod axis;
mod coupled;
mod ends;
mod gauge;
mod hinge;
mod jacobian;
mod kinds;
mod record;
mod registry;

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use self::ends::Ends;
pub use self::gauge::{Coordinates, Gauge, Reading, Shift};
use self::kinds::Kind;
pub use self::record::{Axis, AxisForces, Joint, Reaction, Spring, UNLIMITED, Winding};
pub use self::registry::{JointKernel, KernelCode};
use crate::d2::body::Bodies;
use crate::d2::contact::Strain;
use crate::dispatch::{Isa, Kernel};
use crate::lanes::{BLOCK, Floats, Ids, Lanes, live_parts};
use crate::softness::Softness;
use crate::view::{View, ViewMut};

/// A bit for each joint of a block, set by [`store_joints`](Isa::store_joints).
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Marks {
    /// Those that carry more than [`Params::strain`] allows.
    pub strained: u16,
    /// Those whose force or torque passed its threshold in any substep.
    pub broken: u16,
}

/// Consecutive blocks of one colour and one kernel.
pub struct Batch<'a> {
    /// The kernel of every joint in the batch.
    pub kernel: JointKernel,
    /// The joints' slots.
    pub ids: &'a [Ids],
    /// How many joints there are from the first block on, which may be more than the batch holds.
    pub len: usize,
    /// Scratch that lasts for the step: [`JointKernel::scratch_per_block`] for each block of `ids`.
    pub scratch: &'a mut [Floats],
    /// One for each block.
    pub marks: &'a mut [Marks],
}

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The step's length in seconds.
    pub dt: f32,
    /// The substep's length in seconds.
    pub h: f32,
    /// Turns last step's force into this step's first impulse: `h`, or less when that force is suspect.
    pub warm_start: f32,
    /// Of whatever a joint holds rigidly, limits included.
    pub softness: Softness,
    /// Which joints to mark as strained.
    pub strain: Strain,
    /// Whether any body has a locked axis.
    pub general: bool,
}

impl Isa {
    /// Fills the batch's scratch from the bodies' present poses, and applies the forces of the last step.
    #[inline]
    pub fn prepare_joints(self, bodies: &Bodies<'_>, joints: View<'_, Joint>, params: &Params, batch: &mut Batch<'_>) {
        (batch.kernel.sweeps().prepare)(self, bodies, params, batch, Prepare(joints));
    }

    /// Solves the joints as springs, which pull their errors in.
    #[inline]
    pub fn push_joints(self, bodies: &Bodies<'_>, params: &Params, batch: &mut Batch<'_>) {
        (batch.kernel.sweeps().push)(self, bodies, params, batch, Push);
    }

    /// Measures the joints again, and takes back the speed that pulling their errors in gave.
    #[inline]
    pub fn relax_joints(self, bodies: &Bodies<'_>, params: &Params, batch: &mut Batch<'_>) {
        (batch.kernel.sweeps().relax)(self, bodies, params, batch, Relax);
    }

    /// Writes the forces back to the joints, and marks the strained and the broken ones.
    #[inline]
    pub fn store_joints(self, bodies: &Bodies<'_>, joints: ViewMut<'_, Joint>, params: &Params, batch: &mut Batch<'_>) {
        (batch.kernel.sweeps().store)(self, bodies, params, batch, Store(joints));
    }
}

/// The phases of one [`Solver`].
struct Sweeps {
    /// How many [`Floats`] of scratch a block of joints needs.
    scratch: usize,
    prepare: fn(Isa, &Bodies<'_>, &Params, &mut Batch<'_>, Prepare<'_>),
    push: fn(Isa, &Bodies<'_>, &Params, &mut Batch<'_>, Push),
    relax: fn(Isa, &Bodies<'_>, &Params, &mut Batch<'_>, Relax),
    store: fn(Isa, &Bodies<'_>, &Params, &mut Batch<'_>, Store<'_>),
}

impl Sweeps {
    const fn of<S: Solver>() -> Self {
        fn run<S: Solver>(isa: Isa, bodies: &Bodies<'_>, params: &Params, batch: &mut Batch<'_>, phase: impl Phase) {
            isa.run(Sweep { bodies, params, batch, phase, solver: PhantomData::<S> });
        }
        // The closures leave the phase's lifetime open, which naming `run` would fix.
        Self {
            scratch: floats_in::<Ends>() + S::SCRATCH,
            prepare: |isa, bodies, params, batch, phase| run::<S>(isa, bodies, params, batch, phase),
            push: run::<S>,
            relax: run::<S>,
            store: |isa, bodies, params, batch, phase| run::<S>(isa, bodies, params, batch, phase),
        }
    }
}

const fn floats_in<T>() -> usize {
    size_of::<T>() / size_of::<Floats>()
}

/// The start of the scratch as a `T`, and the rest.
#[inline(always)]
fn split<T: Pod>(scratch: &mut [Floats]) -> (&mut T, &mut [Floats]) {
    let (first, rest) = scratch.split_at_mut(floats_in::<T>());
    (&mut bytemuck::cast_slice_mut(first)[0], rest)
}

/// One vector's worth of a block.
struct Part<'a> {
    bodies: &'a Bodies<'a>,
    params: &'a Params,
    ids: &'a Ids,
    ends: &'a mut Ends,
    at: usize,
}

/// The four phases of one kernel. Every method must be `#[inline(always)]`.
trait Solver {
    /// Its geometry.
    type Kind: Kind;
    /// How many of that kind's coordinates it solves.
    const COORDINATES: usize = Self::Kind::COORDINATES;
    /// How much scratch it needs beside the [`Ends`].
    const SCRATCH: usize;
    /// How many cache lines of a joint's record it reads.
    const RECORD_LINES: usize;
    /// Whether it runs on [`Lanes::Paired`], in the blocks that fill more than one vector.
    const IS_PAIRED: bool;
    fn prepare<L: Lanes>(part: Part<'_>, scratch: &mut [Floats], joints: View<'_, Joint>);
    fn push<L: Lanes>(part: Part<'_>, scratch: &mut [Floats]);
    fn relax<L: Lanes>(part: Part<'_>, scratch: &mut [Floats]);
    /// Returns a bit for each lane.
    fn store<L: Lanes>(part: Part<'_>, scratch: &mut [Floats], joints: ViewMut<'_, Joint>) -> Marks;
}

/// Picks a method of a [`Solver`].
trait Phase: Copy {
    /// Runs before the parts of each block, with the `ids` of its live vectors.
    #[inline(always)]
    fn begin<S: Solver>(
        self,
        _bodies: &Bodies<'_>,
        _ids: &[u32],
        _next: Option<&Ids>,
        _ends: &mut Ends,
        _marks: &mut Marks,
    ) {
    }
    fn run<S: Solver, L: Lanes>(self, part: Part<'_>, scratch: &mut [Floats]) -> Option<Marks>;
}

#[derive(Clone, Copy)]
struct Prepare<'a>(View<'a, Joint>);
#[derive(Clone, Copy)]
struct Push;
#[derive(Clone, Copy)]
struct Relax;
#[derive(Clone, Copy)]
struct Store<'a>(ViewMut<'a, Joint>);

impl Phase for Prepare<'_> {
    #[inline(always)]
    fn begin<S: Solver>(self, bodies: &Bodies<'_>, ids: &[u32], next: Option<&Ids>, ends: &mut Ends, _: &mut Marks) {
        if let Some(next) = next {
            (0..S::RECORD_LINES).for_each(|line| self.0.prefetch(&next[..], line * align_of::<Joint>()));
        }
        ends.find_rows(bodies, self.0, ids);
    }

    #[inline(always)]
    fn run<S: Solver, L: Lanes>(self, part: Part<'_>, scratch: &mut [Floats]) -> Option<Marks> {
        S::prepare::<L>(part, scratch, self.0);
        None
    }
}

impl Phase for Push {
    #[inline(always)]
    fn run<S: Solver, L: Lanes>(self, part: Part<'_>, scratch: &mut [Floats]) -> Option<Marks> {
        S::push::<L>(part, scratch);
        None
    }
}

impl Phase for Relax {
    #[inline(always)]
    fn run<S: Solver, L: Lanes>(self, part: Part<'_>, scratch: &mut [Floats]) -> Option<Marks> {
        S::relax::<L>(part, scratch);
        None
    }
}

impl Phase for Store<'_> {
    #[inline(always)]
    fn begin<S: Solver>(self, _: &Bodies<'_>, _: &[u32], next: Option<&Ids>, _: &mut Ends, marks: &mut Marks) {
        if let Some(next) = next {
            self.0.read().prefetch(&next[..], 0);
        }
        *marks = Marks::default();
    }

    #[inline(always)]
    fn run<S: Solver, L: Lanes>(self, part: Part<'_>, scratch: &mut [Floats]) -> Option<Marks> {
        Some(S::store::<L>(part, scratch, self.0))
    }
}

/// One phase of one kernel over a batch.
struct Sweep<'a, 'b, S, P> {
    bodies: &'a Bodies<'a>,
    params: &'a Params,
    batch: &'a mut Batch<'b>,
    phase: P,
    solver: PhantomData<S>,
}

impl<S: Solver, P: Phase> Kernel for Sweep<'_, '_, S, P> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        // Copies, which the compiler knows that no scatter can change.
        let (bodies, params, batch) = (&{ *self.bodies }, &{ *self.params }, self.batch);
        let blocks = batch.scratch.chunks_exact_mut(floats_in::<Ends>() + S::SCRATCH);
        for (index, ((ids, scratch), marks)) in batch.ids.iter().zip(blocks).zip(&mut *batch.marks).enumerate() {
            let (ends, scratch) = split::<Ends>(scratch);
            let len = (batch.len - index * BLOCK).min(BLOCK);
            let live = if len > L::WIDTH { &ids[..] } else { &ids[..L::WIDTH] };
            self.phase.begin::<S>(bodies, live, batch.ids.get(index + 1), ends, marks);
            let block = Part { bodies, params, ids, ends, at: 0 };
            // Every phase makes the same choice for a block, so each finds filled the vectors that it reads.
            if S::IS_PAIRED && L::Paired::WIDTH > L::WIDTH && len > L::WIDTH {
                sweep_block::<S, L::Paired>(self.phase, block, len, scratch, marks);
            } else {
                sweep_block::<S, L>(self.phase, block, len, scratch, marks);
            }
        }
    }
}

/// Runs a phase on the vectors that hold the first `len` joints of a block.
#[inline(always)]
fn sweep_block<S: Solver, L: Lanes>(
    phase: impl Phase,
    Part { bodies, params, ids, ends, .. }: Part<'_>,
    len: usize,
    scratch: &mut [Floats],
    marks: &mut Marks,
) {
    for at in live_parts::<L>(len) {
        if let Some(found) = phase.run::<S, L>(Part { bodies, params, ids, ends, at }, scratch) {
            let live = u16::MAX >> (BLOCK - len);
            marks.strained |= (found.strained << at) & live;
            marks.broken |= (found.broken << at) & live;
        }
    }
}
