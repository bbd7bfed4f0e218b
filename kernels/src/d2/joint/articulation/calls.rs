//! The ways into the kernel.
//!
//! It is the largest by far, and the time that the compiler takes grows with the square of a function's size. So a pass is two
//! calls, whose parts are kept [apart](mod@super::apart), and the lanes of 64 bits are compiled only twice: four wide for AVX2, and one wide for every narrower back end.

use bytemuck::cast_slice_mut;

use super::apart::apart;
use super::loops::Loops;
use super::{Bundle, Columns, Grade, Params, Trees, take};
use crate::dispatch::{Isa, Kernel};
use crate::lanes::double::Doubles;
use crate::lanes::{Lanes, Mask};
use crate::pass::Pass;

/// The parts of a pass.
const LOAD: u8 = 0;
const SOLVE: u8 = 1;
const FINISH: u8 = 2;

/// The width of the back end that has more than one lane of 64 bits, and how many it has.
const PRECISE_WIDTH: usize = 8;
const PRECISE_LANES: usize = 4;

/// One part of a call of [`Isa::solve_articulations`].
struct Call<'a, 'b, const PART: u8> {
    columns: &'a Columns<'a>,
    params: &'a Params,
    pass: Pass,
    bundle: &'a mut Bundle<'b>,
}

/// The same, on lanes of 64 bits.
struct Precise<C>(C);

/// Asks how many lanes there are.
struct Width;

impl Isa {
    /// How many trees a bundle of this `grade` can have.
    pub fn articulation_lanes(self, grade: Grade) -> usize {
        match self.run(Width) {
            PRECISE_WIDTH.. if grade.is_precise => PRECISE_LANES,
            _ if grade.is_precise => 1,
            width => width,
        }
    }

    /// Does one pass over a bundle. [`Pass::Store`] returns a bit for each lane whose tree it has failed to solve, or to keep
    /// shut and out of what it touches.
    pub fn solve_articulations(
        self,
        columns: &Columns<'_>,
        params: &Params,
        pass: Pass,
        bundle: &mut Bundle<'_>,
    ) -> u32 {
        match pass {
            Pass::Prepare => self.run_part(Call::<LOAD> { columns, params, pass, bundle }),
            _ => self.run_part(Call::<SOLVE> { columns, params, pass, bundle }),
        };
        if pass == Pass::Push { 0 } else { self.run_part(Call::<FINISH> { columns, params, pass, bundle }) }
    }

    #[inline]
    fn run_part<const PART: u8>(self, call: Call<'_, '_, PART>) -> u32 {
        if call.bundle.grade.is_precise { self.narrowed_to(PRECISE_WIDTH).run(Precise(call)) } else { self.run(call) }
    }
}

impl Kernel for Width {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        L::WIDTH
    }
}

impl<C: Kernel> Kernel for Precise<C> {
    type Output = C::Output;

    #[inline(always)]
    fn run<L: Lanes>(self) -> C::Output {
        if const { L::WIDTH == PRECISE_WIDTH } {
            self.0.run::<Doubles<PRECISE_LANES>>()
        } else {
            self.0.on_baseline::<Doubles<1>>()
        }
    }
}

impl<const PART: u8> Kernel for Call<'_, '_, PART> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u32 {
        let Self { columns, params, pass, bundle: &mut Bundle { places, contacts, sites, ref mut scratch, grade } } =
            self;
        let scratch = &mut cast_slice_mut(scratch);
        let [pivots, probes, entries] = grade.parts_of_loops(places.len(), contacts.len());
        let mut trees = Trees::<L> {
            // A copy, which the compiler knows that no scatter can change.
            bodies: &{ columns.bodies },
            params: *params,
            places,
            sites,
            whole: &mut take(scratch, 1)[0],
            links: take(scratch, places.len()),
            drives: take(scratch, if grade.is_driven { places.len() } else { 0 }),
            mobilities: take(scratch, if contacts.is_empty() { 0 } else { places.len() }),
            touches: take(scratch, contacts.len()),
            loops: Loops {
                pivots: take(scratch, pivots),
                probes: take(scratch, probes),
                entries: take(scratch, entries),
            },
        };
        if const { PART == LOAD } {
            trees.load(columns.joints.read());
            trees.load_touches(columns.contacts, contacts);
            if grade.braces > 0 {
                apart!(trees.share_with_braces(false));
            }
        } else if const { PART == SOLVE } {
            let mut trees = trees.without(grade.braces.into());
            trees.solve_half(pass == Pass::Push);
            if pass == Pass::Push {
                trees.advance();
            }
        } else {
            trees.without(grade.braces.into()).warm(pass);
            if pass == Pass::Store {
                if grade.braces > 0 {
                    apart!(trees.measure_braces());
                    apart!(trees.share_with_braces(true));
                }
                trees.store_touches(columns.contacts, contacts);
                trees.store(columns.joints);
                return trees.torn().bits();
            }
        }
        0
    }
}
