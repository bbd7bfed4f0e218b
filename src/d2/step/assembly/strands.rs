//! Strands: linkages whose bodies are in a row on hinges, which a [wide kernel](strand) solves exactly.
//!
//! That kernel knows no contacts. So a strand is solved as an assembly in any step in which it has one that the sweeps could
//! not hold.

use std::cmp::Reverse;

use talux_kernels::Isa;
use talux_kernels::d2::joint::JointKernel;
use talux_kernels::d2::joint::strand::{self, Grade, Place};

use super::linkage::{LIMP_BODIES, LIMP_RATIO, Linkage, Linkages};
use super::load_path::refine;
use super::{Assemblies, AssemblyScope, Entry, Job, Marks};
use crate::base::bits::set_bits;
use crate::base::error::Result;
use crate::base::sort::SortShort;
use crate::d2::math::{Vec2, max, min};
use crate::d2::store::GROUND;
use crate::graph::colors::UNSOLVED;
use crate::schedule::Schedule;

/// The greatest ratios of a strand's whole mass to the least that any of its anchors has, for solves in 32 and in 64 bits. Each
/// solve then leaves less than a hundredth of its error to the next.
const MOST_SPREADS: [f32; 2] = [2e4, 1e10];
/// The sweeps hold a link against a force that would give it this acceleration, in m/s², with a sag of a quarter of a millimetre.
const GENTLE_LOAD: f32 = 50.0;
/// And they stop it as they do a loose body if it comes no faster than this, in m/s.
const GENTLE_SPEED: f32 = 1.0;
/// Between two fixed ends, more motors than this slip and stick in ways that only a line search sorts out quickly.
const MOST_TAUT_MOTORS: usize = 4;
/// A bundle takes at most this many times the memory that its strands would take alone.
pub(super) const MOST_WASTE: usize = 2;

/// What a strand's masses and ends make of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fiber {
    grade: Grade,
    /// Whether it has many links of like masses on free hinges, as a rope has. It then gives way to a contact, and levers nothing on to it.
    pub is_supple: bool,
}

impl Fiber {
    /// That of a linkage whose `joints` are in a row, unless the kernel cannot solve it.
    pub fn of(store: &AssemblyScope<'_>, joints: &[u32]) -> Option<Self> {
        let (rows, mut fixed_ends, mut is_driven, mut motors) = (&store.bodies.rows, 0, false, 0);
        let (mut heaviest, mut lightest, mut mass, mut length) = (f32::MAX, 0.0, 0.0, 0.0);
        let (mut response, mut nimblest) = (0.0, 0.0);
        for joint in joints.iter().map(|&slot| &store.joints.records[slot as usize]) {
            if !joint.kernel.is(JointKernel::Hinge) {
                let (axis, may_break) = (&joint.axes[0], min(joint.break_force, joint.break_torque) < f32::MAX);
                if !joint.kernel.is(JointKernel::Revolute) || axis.spring.hertz > 0.0 || may_break {
                    return None;
                }
                (is_driven, motors) = (true, motors + usize::from(axis.motor_force > 0.0));
            }
            for (body, anchor) in joint.bodies.into_iter().zip(joint.anchors) {
                let (row, frame) = (rows.row(body), rows.frames[rows.row(body)]);
                if frame.inverse_mass == 0.0 {
                    fixed_ends += 1;
                    continue;
                }
                if rows.mobility[row].free != [1.0; 2] {
                    return None;
                }
                let arm = (Vec2::from(anchor) - rows.extents[row].local_center.into()).length();
                (heaviest, lightest) = (min(heaviest, frame.inverse_mass), max(lightest, frame.inverse_mass));
                // Most bodies are met twice.
                (mass, length) = (mass + 0.5 / frame.inverse_mass, length + arm);
                response = max(response, frame.inverse_mass + frame.inverse_inertia * arm * arm);
                nimblest = max(nimblest, frame.inverse_inertia);
            }
        }
        // A drive passes the lever of the whole strand on to a single body.
        let spread = mass * if is_driven { max(response, nimblest * length * length) } else { response };
        let grade = match is_driven {
            true => Grade::Driven,
            false if fixed_ends == 2 || spread > MOST_SPREADS[0] => Grade::Precise,
            false => Grade::Plain,
        };
        let is_supple = !is_driven && joints.len() >= LIMP_BODIES && lightest <= LIMP_RATIO * heaviest;
        (spread <= MOST_SPREADS[1] && (fixed_ends < 2 || motors <= MOST_TAUT_MOTORS))
            .then_some(Self { grade, is_supple })
    }
}

/// If no body of a tree has more than two of its `joints`, puts them in their order along it, and returns the side of the first
/// at which that starts. It starts at a fixed end if it has one, and otherwise goes by slots, since its sums depend on the order.
pub(super) fn put_in_order(store: &AssemblyScope<'_>, joints: &mut [u32]) -> Option<u8> {
    let (graph, edges) = (&store.graph, &store.graph.joints.edges);
    // The other joints of the body on one side of a joint, if that is dynamic.
    let beyond = |slot: u32, side: usize| {
        let body = edges[slot as usize].bodies[side];
        let others = graph.joints_of(body).take_while(move |_| store.bodies.is_dynamic(body));
        others.filter(move |&(other, _)| other != slot && edges[other as usize].color != UNSOLVED)
    };
    let sides = || joints.iter().flat_map(|&slot| [(slot, 0), (slot, 1)]);
    if sides().any(|(slot, side)| beyond(slot, side).nth(1).is_some()) {
        return None;
    }
    let ends = sides().filter(|&(slot, side)| beyond(slot, side).next().is_none());
    let first = ends.min_by_key(|&(slot, side)| (store.bodies.is_dynamic(edges[slot as usize].bodies[side]), slot))?;
    let walk = std::iter::successors(Some(first), |&(slot, side)| beyond(slot, 1 - side).next());
    joints.iter_mut().zip(walk).for_each(|(joint, (slot, _))| *joint = slot);
    Some(first.1 as u8)
}

/// A strand that the kernel is to solve in this step. Those that sort together may share a bundle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strand {
    /// The number of the schedule's group that it is in.
    group: usize,
    grade: Grade,
    hinges: Reverse<usize>,
    pub linkage: u32,
}

impl Strand {
    /// The linkage of this `index`, if it is a strand and the sweeps can have all its contacts.
    pub fn of(
        store: &AssemblyScope<'_>,
        linkages: &Linkages,
        index: u32,
        schedule: &Schedule<JointKernel>,
    ) -> Option<Self> {
        let linkage = &linkages.list[index as usize];
        let Fiber { grade, is_supple } = linkage.fiber.filter(|_| !linkage.is_refined)?;
        for &body in linkages.bodies_of(linkage).iter().take_while(|_| linkage.is_touched) {
            for (slot, side) in store.graph.solved_contacts_of(body) {
                let other = store.graph.contacts.edges[slot as usize].bodies[1 - side];
                // Whether a loose body presses too hard is for the load paths to say.
                let is_loose = store.bodies.is_dynamic(other) && linkages.of(other).is_none_or(|it| !it.is_direct);
                if !(is_loose || (is_supple && is_gentle(store, slot, body))) {
                    return None;
                }
            }
        }
        let group = schedule.group_of(store.bodies.rows.row(linkage.root));
        Some(Self { group, grade, hinges: Reverse(linkages.joints_of(linkage).len()), linkage: index })
    }
}

/// Whether a contact of a `body` neither presses nor strikes it hard.
fn is_gentle(store: &AssemblyScope<'_>, slot: u32, body: u32) -> bool {
    let ([one, two], rows) = (store.contacts.records[slot as usize].forces.normal, &store.bodies.rows);
    (one + two) * rows.frames[rows.row(body)].inverse_mass <= GENTLE_LOAD * store.settings.length_unit
        && store.contacts.approach(slot, store.bodies).1 <= GENTLE_SPEED * store.settings.length_unit
}

/// How many of some strands, longest first, make the next bundle. Returns that, its back end and its lanes.
fn next_bundle(strands: &[Strand], widest: Isa) -> (usize, Isa, usize) {
    let Strand { grade, hinges: Reverse(longest), .. } = strands[0];
    let mut len = strands.len().min(widest.strand_lanes(grade));
    loop {
        let isa = match len {
            1 => widest.narrowed_to(1),
            _ if grade != Grade::Plain => widest,
            _ => widest.narrowed_to(len.max(4)),
        };
        let (lanes, places) = (isa.strand_lanes(grade), strands[..len].iter().map(|it| it.hinges.0 + 1).sum::<usize>());
        // One that would be more than half empty is no faster than its parts.
        if len == 1 || lanes * (longest + 1) <= 2 * places {
            return (len, isa, lanes);
        }
        len -= 1;
    }
}

impl Assemblies {
    /// Puts the strands in bundles. Which of them share one reaches no result, since no lane depends on another.
    pub(super) fn lay_out_strands(&mut self, store: &AssemblyScope<'_>, widest: Isa) -> Result<()> {
        self.strands.sort_short();
        for mut alike in self.strands.chunk_by(|a, b| (a.group, a.grade) == (b.group, b.grade)) {
            while let Some(&Strand { group, grade, hinges: Reverse(longest), .. }) = alike.first() {
                let ((len, isa, lanes), start) = (next_bundle(alike, widest), self.end);
                let lines = start.lines + strand::scratch_for(longest + 1, lanes, grade);
                let end = Marks { places: start.places + longest + 1, lines, tears: start.tears + 1, ..start };
                self.arrays.extend_to(&end)?;
                self.entries.try_push(Entry { group, job: Job::Strands { len, isa, grade }, start, end })?;
                for lane in 0..lanes {
                    let strand = &alike[lane.min(len - 1)];
                    let linkage = &self.linkages.list[strand.linkage as usize];
                    let places = &mut self.arrays.places[start.places..end.places];
                    fill_lane(store, (linkage, self.linkages.joints_of(linkage)), grade, places, lane);
                }
                (self.end, alike) = (end, &alike[len..]);
            }
        }
        Ok(())
    }

    /// Gives each strand that the kernel has failed to keep shut to the direct solver, which can brace it while it closes. One
    /// whose fixed ends are too far apart never does close, and stays there. A plain one hangs free, and always closes by itself.
    pub(super) fn note_tears(&self, store: &mut AssemblyScope<'_>) {
        let mut keep = |row: usize| {
            let body = store.bodies.rows.order.slots[row];
            if self.linkages.of(body).and_then(|it| it.fiber).is_some_and(|fiber| fiber.grade != Grade::Plain) {
                refine(store.bodies, &self.linkages, store.clock.steps, body);
            }
        };
        for Entry { job, start, end, .. } in self.entries.iter() {
            match *job {
                // A strand's second body is always dynamic.
                Job::Strands { len, .. } => set_bits(self.arrays.tears[start.tears] & ((1 << len) - 1))
                    .for_each(|lane| keep(self.arrays.places[start.places + 1].rows[lane] as usize)),
                Job::Assembly if self.arrays.progress[start.progress].is_open => {
                    self.arrays.bodies[start.bodies..][..end.columns - start.columns]
                        .iter()
                        .for_each(|it| keep(it.row()));
                }
                _ => {}
            }
        }
    }
}

fn fill_lane(
    store: &AssemblyScope<'_>,
    (linkage, joints): (&Linkage, &[u32]),
    grade: Grade,
    places: &mut [Place],
    lane: usize,
) {
    let (edges, row_of) = (&store.graph.joints.edges[..], &store.bodies.rows.order.of[..]);
    let mut body = edges[joints[0] as usize].bodies[linkage.first_side.map_or(0, usize::from)];
    for (index, place) in places.iter_mut().enumerate() {
        let has_contact = linkage.is_touched
            && store.bodies.is_dynamic(body)
            && store.graph.solved_contacts_of(body).next().is_some();
        let (slot, mut flags) = (joints[index.min(joints.len() - 1)], u32::from(has_contact) * Place::TOUCHED);
        if grade == Grade::Driven && index < joints.len() {
            flags |= u32::from(store.joints.records[slot as usize].kernel.is(JointKernel::Revolute)) * Place::DRIVEN;
        }
        place.rows[lane] = row_of[body as usize];
        (flags, body) = match edges[slot as usize].bodies {
            _ if index >= joints.len() => (flags, GROUND),
            [a, b] if a == body => (flags | Place::LIVE, b),
            [a, _] => (flags | Place::LIVE | Place::REVERSED, a),
        };
        (place.joints[lane], place.flags[lane]) = (slot, flags);
    }
}
