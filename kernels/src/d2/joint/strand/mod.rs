//! Solves strands: bodies in a row on plain hinges, such as ropes, pendulums and bridges.
//!
//! The impulses of a strand's hinges are the solution of a system that is tridiagonal in 2×2 blocks, which one pass along the
//! strand and one back solve exactly. Each lane has a strand of its own, and a shorter one ends in dead hinges, so strands of
//! any lengths share a vector. Every solve is for a change of the impulses, so 32 bits are enough for most.
//!
//! The solver runs after the sweeps in each half of a substep, so to them a strand is one more constraint. The halves are those
//! of RATTLE (Andersen 1983): [`push`] so that the hinges will hold where the substep ends, and there [`relax`] the
//! velocities. That neither makes nor loses energy.

mod algebra;
mod members;
mod push;
mod records;
mod relax;

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::Joint;
use crate::d2::body::Bodies;
use crate::dispatch::{Isa, Kernel};
use crate::lanes::double::Doubles;
use crate::lanes::{Floats, Ids, Lanes, Mask};
use crate::view::ViewMut;
use members::{Hinge, Node, Whole};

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
    /// Whether they are solved in 64 bits. That takes a strand with two fixed ends, whose matrix is all but singular when it is
    /// taut, and one whose masses or levers differ by more than 32 bits can span.
    pub is_precise: bool,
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
pub const fn scratch_for(places: usize, lanes: usize, is_precise: bool) -> usize {
    let bytes = size_of::<Whole<f32>>() + places * (size_of::<Node<f32>>() + size_of::<Hinge<f32>>());
    (bytes * lanes * if is_precise { 2 } else { 1 }).div_ceil(size_of::<Floats>())
}

/// A [`Bundle`] during a pass. Hinge `k` joins nodes `k` and `k + 1`.
struct Strands<'a, L> {
    bodies: &'a Bodies<'a>,
    params: Params,
    places: &'a [Place],
    whole: &'a mut Whole<L>,
    nodes: &'a mut [Node<L>],
    hinges: &'a mut [Hinge<L>],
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
    /// How many strands a bundle can have, in 64 bits if it `is_precise` and otherwise in 32.
    pub fn strand_lanes(self, is_precise: bool) -> usize {
        match self.run(Width) {
            width if is_precise => precise_lanes(width),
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
        if call.bundle.is_precise { self.run(PreciseCall(call)) } else { self.run(call) }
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
        let Self { bodies, joints, params, pass, bundle: Bundle { places, scratch, .. } } = self;
        let (whole, rest) = cast_slice_mut::<_, u8>(scratch).split_at_mut(size_of::<Whole<L>>());
        let (nodes, rest) = rest.split_at_mut(places.len() * size_of::<Node<L>>());
        let mut strands = Strands::<L> {
            // A copy, which the compiler knows that no scatter can change.
            bodies: &{ *bodies },
            params: *params,
            places,
            whole: bytemuck::from_bytes_mut(whole),
            nodes: cast_slice_mut(nodes),
            hinges: cast_slice_mut(&mut rest[..(places.len() - 1) * size_of::<Hinge<L>>()]),
        };
        if pass == Pass::Prepare {
            strands.load(joints.read());
        } else if pass != Pass::Push || strands.whole.staleness.gt(L::zero()).any() {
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
