//! Solves strands: bodies in a row on hinges, such as ropes, pendulums, bridges and arms.
//!
//! The impulses of a strand's hinges are the solution of a system that is tridiagonal in 2×2 blocks, which one pass along the
//! strand and one back solve exactly. Each lane has a strand of its own, and a shorter one ends in dead hinges, so strands of
//! any lengths share a vector. Every solve is for a change of the impulses, so 32 bits are enough for most. Hinges that
//! have motors or limits, or are welded, have a third row: see [`drives`].
//!
//! The solver runs after the sweeps in each half of a substep, so to them a strand is one more constraint. The halves are those
//! of RATTLE (Andersen 1983): [`push`] so that the hinges will hold where the substep ends, and there [`relax`] the
//! velocities. That neither makes nor loses energy.

mod algebra;
mod drive_records;
mod drives;
mod members;
mod push;
mod records;
mod relax;
mod turning;

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::Joint;
use crate::d2::body::Bodies;
use crate::dispatch::{Isa, Kernel};
use crate::lanes::double::Doubles;
use crate::lanes::{Floats, Ids, Lanes, Mask};
use crate::view::ViewMut;
use members::{Drive, Hinge, Node, Whole};

/// One body of each strand of a bundle, and the hinge that leads on from it. Only the first and the last body of a strand may
/// be static or kinematic.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Place {
    /// The bodies' rows. Past the end of a strand, that of any static body.
    pub rows: Ids,
    /// The hinges' slots. Past the end of a strand, that of its last one.
    pub joints: Ids,
    /// Bits such as [`Self::LIVE`].
    pub flags: Ids,
}

impl Place {
    /// A hinge leads on from the body.
    pub const LIVE: u32 = 1;
    /// The body is that hinge's body B.
    pub const REVERSED: u32 = 2;
    /// The sweeps have a contact of the body.
    pub const TOUCHED: u32 = 4;
    /// The hinge is a [revolute joint](super::JointKernel::Revolute), with neither a spring nor a force that breaks it.
    pub const DRIVEN: u32 = 8;

    #[inline(always)]
    fn has<L: Lanes>(&self, flag: u32) -> L::Mask {
        L::load(bytemuck::cast_ref(&self.flags), 0).has(flag)
    }
}

/// Strands that are solved side by side. Lanes that have none of their own repeat another.
pub struct Bundle<'a> {
    /// As many as the longest strand has bodies.
    pub places: &'a [Place],
    /// As much as [`scratch_for`] says. It lasts for the step.
    pub scratch: &'a mut [Floats],
    /// What all of them need.
    pub grade: Grade,
}

/// What it takes to solve a strand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// 32 bits.
    Plain,
    /// 64 bits: it has two fixed ends, and so a matrix that is all but singular when it is taut, or masses or levers that differ by
    /// more than 32 bits can span.
    Precise,
    /// 64 bits, and a third row for each hinge, since some are [`Place::DRIVEN`].
    Driven,
}

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The substep's length in seconds.
    pub h: f32,
    /// Turns last step's force into this step's first impulse.
    pub warm_start: f32,
    /// The world's units of length in a metre.
    pub metre: f32,
    /// Whether positions stay as they are.
    pub frozen: bool,
}

/// What a call is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Measures the strands, and applies the forces of the last step.
    Prepare,
    /// The first half of a substep.
    Push,
    /// The second half.
    Relax,
    /// The second half of the last substep, which also writes the forces to the joints.
    Store,
}

/// The cache lines that a bundle of so many `places` needs, in so many [`lanes`](Isa::strand_lanes).
pub const fn scratch_for(places: usize, lanes: usize, grade: Grade) -> usize {
    let plain = size_of::<Whole<f32>>() + places * (size_of::<Node<f32>>() + size_of::<Hinge<f32>>());
    let bytes = match grade {
        Grade::Plain => plain,
        Grade::Precise => 2 * plain,
        Grade::Driven => 2 * (plain + (places - 1) * size_of::<Drive<f32>>()),
    };
    (bytes * lanes).div_ceil(size_of::<Floats>())
}

/// A [`Bundle`] during a pass. Hinge `k` joins nodes `k` and `k + 1`.
struct Strands<'a, L> {
    bodies: &'a Bodies<'a>,
    params: Params,
    places: &'a [Place],
    whole: &'a mut Whole<L>,
    nodes: &'a mut [Node<L>],
    hinges: &'a mut [Hinge<L>],
    /// One for each hinge, or none.
    drives: &'a mut [Drive<L>],
}

impl<L: Lanes> Strands<'_, L> {
    /// If so, the hinges' own factors stay zero, and the solves with them change nothing.
    #[inline(always)]
    fn is_driven(&self) -> bool {
        Whole::<L>::IS_PRECISE && !self.drives.is_empty()
    }
}

/// A call of [`Isa::solve_strands`].
struct Call<'a> {
    bodies: &'a Bodies<'a>,
    joints: ViewMut<'a, Joint>,
    params: &'a Params,
    pass: Pass,
    bundle: Bundle<'a>,
}

/// The same, on lanes of 64 bits.
struct PreciseCall<'a>(Call<'a>);

/// Asks how many lanes there are.
struct Width;

impl Isa {
    /// How many strands a bundle of this `grade` can have.
    pub fn strand_lanes(self, grade: Grade) -> usize {
        match self.run(Width) {
            width if grade != Grade::Plain => precise_lanes(width),
            width => width,
        }
    }

    /// Does one pass over a bundle. [`Pass::Store`] returns a bit for each lane whose strand it has failed to keep shut.
    pub fn solve_strands(
        self,
        bodies: &Bodies<'_>,
        joints: ViewMut<'_, Joint>,
        params: &Params,
        pass: Pass,
        bundle: Bundle<'_>,
    ) -> u32 {
        let call = Call { bodies, joints, params, pass, bundle };
        if call.bundle.grade == Grade::Plain { self.run(call) } else { self.run(PreciseCall(call)) }
    }
}

/// The lanes of 64 bits on a back end of this `width`. WebAssembly has to be downloaded, and one lane takes less code.
const fn precise_lanes(width: usize) -> usize {
    if width == 1 || cfg!(target_family = "wasm") { 1 } else { 4 }
}

impl Kernel for Width {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        L::WIDTH
    }
}

impl Kernel for PreciseCall<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u32 {
        if const { precise_lanes(L::WIDTH) == 1 } { self.0.run::<Doubles<1>>() } else { self.0.run::<Doubles<4>>() }
    }
}

impl Kernel for Call<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u32 {
        let Self { bodies, joints, params, pass, bundle: Bundle { places, scratch, grade } } = self;
        let (whole, rest) = cast_slice_mut::<_, u8>(scratch).split_at_mut(size_of::<Whole<L>>());
        let (nodes, rest) = rest.split_at_mut(places.len() * size_of::<Node<L>>());
        let (hinges, rest) = rest.split_at_mut((places.len() - 1) * size_of::<Hinge<L>>());
        let drives = if grade == Grade::Driven { places.len() - 1 } else { 0 };
        let mut strands = Strands::<L> {
            // A copy, which the compiler knows that no scatter can change.
            bodies: &{ *bodies },
            params: *params,
            places,
            whole: bytemuck::from_bytes_mut(whole),
            nodes: cast_slice_mut(nodes),
            hinges: cast_slice_mut(hinges),
            drives: cast_slice_mut(&mut rest[..drives * size_of::<Drive<L>>()]),
        };
        if pass == Pass::Prepare {
            strands.load(joints.read());
        } else if pass != Pass::Push || (strands.whole.staleness.gt(L::zero()).any() && !strands.is_driven()) {
            // A push goes on with the factors of the pass before it.
            strands.settle(pass);
        }
        match pass {
            Pass::Prepare => {}
            Pass::Push => {
                strands.push();
                return 0;
            }
            Pass::Relax | Pass::Store => strands.relax(),
        }
        strands.warm(pass);
        if pass == Pass::Store { strands.store(joints) } else { 0 }
    }
}
