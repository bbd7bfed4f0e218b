//! Random columns on which any kernel can run alone. The benchmarks time it, and a test compares the back ends on it.

#![allow(unsafe_code, reason = "kernels take unchecked views")]

mod random;

use bytemuck::cast_slice;
use talux_kernels::Advance;
use talux_kernels::boxes::{Balls, Bounded, Boxes, Leaves, Overlaps, Proxies};
use talux_kernels::d2::aim::Aims;
use talux_kernels::d2::body::{Bodies, Extent, Frame, Mobility, Motion, Rest};
use talux_kernels::d2::closing::{Convoy, Fleet, Traffic};
use talux_kernels::d2::collide::{Core, Hull, Links, Pairs, Shapes, Tolerances};
use talux_kernels::d2::contact::{self, Sharing, Strain};
use talux_kernels::d2::joint::{self, Joint, JointKernel};
use talux_kernels::d2::manifold::{Contact, Manifold};
use talux_kernels::{BLOCK, Floats, Ids, Isa, Softness, View, ViewMut};

const DT: f32 = 1.0 / 60.0;
const H: f32 = DT / 4.0;
const STRAIN: Strain = Strain { ratio: 2.0, light: 1.0, heavy: 0.1, small: 0.15 };

/// The passes over a constraint, in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pass {
    Prepare,
    Push,
    Relax,
    Store,
    Bounce,
}

const PASSES: [Pass; 5] = [Pass::Prepare, Pass::Push, Pass::Relax, Pass::Store, Pass::Bounce];

/// One call of one kernel.
#[derive(Clone, Copy, Debug)]
pub enum Job {
    IntegrateVelocities,
    IntegratePositions,
    Advance,
    FitBoxes,
    SweepBoxes,
    Forecast,
    FindClosing,
    FindOverlaps,
    FindReached,
    Aim,
    Rotations,
    PackIds,
    FindStale,
    MayMeet,
    /// Shapes of these two classes, and whether they are taken as rectangles.
    Collide([u16; 2], bool),
    /// With or without extras.
    Contacts(Pass, bool),
    /// Joints of this kernel.
    Joints(Pass, JointKernel),
}

/// Every job, with a name.
pub fn jobs() -> Vec<(String, Job)> {
    use Job::*;
    let plain = [
        IntegrateVelocities,
        IntegratePositions,
        Advance,
        FitBoxes,
        SweepBoxes,
        Forecast,
        FindClosing,
        FindOverlaps,
        FindReached,
        Aim,
        Rotations,
        PackIds,
        FindStale,
        MayMeet,
    ];
    let mut jobs: Vec<_> = plain.into_iter().map(|job| (format!("{job:?}"), job)).collect();
    for classes in (0..4).flat_map(|first| (0..=first).map(move |second| [first, second])) {
        jobs.push((format!("Collide {} and {} vertices", 1 << classes[0], 1 << classes[1]), Collide(classes, false)));
    }
    jobs.push(("Collide rectangles".into(), Collide([2, 2], true)));
    for (name, general) in [("plain", false), ("general", true)] {
        jobs.extend(PASSES.map(|pass| (format!("{pass:?} {name} contacts"), Contacts(pass, general))));
    }
    for &kernel in JointKernel::ALL {
        let name = format!("{kernel:?}").to_lowercase();
        jobs.extend(PASSES[..4].iter().map(|&pass| (format!("{pass:?} {name} joints"), Joints(pass, kernel))));
    }
    jobs
}

/// Pairs of overlapping bodies. Each pair has a contact and a joint, and each body a shape of every class.
#[derive(Clone, Default)]
pub struct Workbench {
    rows: Vec<u32>,
    centers: Vec<[f64; 2]>,
    frames: Vec<Frame>,
    extents: Vec<Extent>,
    mobility: Vec<Mobility>,
    /// Velocities, coasting velocities, displacements, accelerations and damping.
    motions: [Vec<Motion>; 5],
    rest: Vec<Rest>,
    cores: Vec<Core>,
    hulls: Vec<Hull>,
    proxies: Vec<Proxies<2>>,
    boxes: Vec<Boxes<2>>,
    parents: Vec<Boxes<2>>,
    owned: Vec<[Ids; 16]>,
    /// The slots of the contacts, and of the joints.
    ids: Vec<Ids>,
    contacts: Vec<Contact>,
    convoys: Vec<Convoy>,
    blocks: Vec<contact::Block>,
    extras: Vec<contact::Extras>,
    impacts: Vec<contact::Impacts>,
    marks: Vec<contact::Marks>,
    joints: Vec<Joint>,
    joint_scratch: Vec<Floats>,
    joint_marks: Vec<joint::Marks>,
    /// What the last kernel returned.
    output: Vec<u32>,
}

impl Workbench {
    /// Runs the kernels whose results `job` starts from.
    pub fn make_ready_for(&mut self, job: Job) {
        let before = |pass| PASSES.into_iter().take_while(move |&earlier| earlier != pass);
        match job {
            Job::FindOverlaps | Job::FindReached => self.run(Isa::PORTABLE, Job::FitBoxes),
            Job::FindClosing => self.run(Isa::PORTABLE, Job::Forecast),
            Job::Collide(..) => self.contacts.iter_mut().for_each(|contact| contact.manifold = Manifold::default()),
            Job::Contacts(pass, general) => {
                before(pass).for_each(|pass| self.run(Isa::PORTABLE, Job::Contacts(pass, general)));
            }
            Job::Joints(pass, kernel) => {
                before(pass).for_each(|pass| self.run(Isa::PORTABLE, Job::Joints(pass, kernel)))
            }
            _ => {}
        }
    }

    /// All that a kernel can hand on.
    pub fn bytes(&self) -> Vec<u8> {
        let bodies = [cast_slice(&self.centers), cast_slice(&self.frames), cast_slice(&self.rest)];
        let courses = Vec::from_iter(self.convoys.iter().map(|convoy| convoy.courses));
        let boxes =
            [cast_slice(&self.boxes), cast_slice(&self.parents), cast_slice(&courses), cast_slice(&self.output)];
        let contacts = [cast_slice(&self.contacts), cast_slice(&self.blocks), cast_slice(&self.marks)];
        let joints = [cast_slice(&self.joints), cast_slice(&self.joint_scratch), cast_slice(&self.joint_marks)];
        let motions = self.motions.each_ref().map(|column| cast_slice(column));
        [&bodies[..], &motions, &boxes, &contacts, &joints].concat::<&[u8]>().concat()
    }

    pub fn run(&mut self, isa: Isa, job: Job) {
        let (count, len) = (self.rows.len(), self.contacts.len());
        let [velocities, coasting, displacements, accelerations, damping] = &mut self.motions;
        // SAFETY: `new` made every index in range, no two pairs share a body, and there is one thread.
        let (bodies, shapes, contacts, joints) = unsafe {
            let bodies = Bodies {
                rows: View::new(&self.rows),
                centers: ViewMut::new(&mut self.centers),
                frames: ViewMut::new(&mut self.frames),
                extents: View::new(&self.extents),
                mobility: View::new(&self.mobility),
                velocities: ViewMut::new(velocities),
                coasting: ViewMut::new(coasting),
                displacements: ViewMut::new(displacements),
                accelerations: View::new(accelerations),
                damping: View::new(damping),
                rest: ViewMut::new(&mut self.rest),
            };
            let shapes = Shapes { cores: View::new(&self.cores), hulls: View::new(&self.hulls) };
            (bodies, shapes, ViewMut::new(&mut self.contacts), ViewMut::new(&mut self.joints))
        };
        let output = &mut self.output;
        output.clear();
        match job {
            Job::IntegrateVelocities => isa.integrate_velocities(&bodies, 0..count, H, true),
            Job::IntegratePositions => isa.integrate_positions(&bodies, 0..count, H),
            Job::Advance => {
                let step = Advance { dt: DT, max_speed: 2.0, max_spin: 1.0, time_to_sleep: 0.5, look_back: 0.06 };
                let found = isa.advance(&bodies, 0..count, &step);
                output.extend([found.travel.to_bits(), found.drowsy.into()]);
            }
            Job::FitBoxes => {
                isa.fit_boxes(&bodies.poses(), [0.0; 2], &self.proxies, 0.01, 0.001, &mut self.boxes, &mut self.parents)
            }
            Job::SweepBoxes => {
                for (first, boxes) in (0..).step_by(BLOCK).zip(&mut self.boxes) {
                    let moves = isa.judge_moves(&bodies.poses(), bodies.rest.read(), first..first + BLOCK, DT);
                    isa.sweep_boxes(&bodies.poses(), [0.0; 2], first..first + BLOCK, moves.fast, boxes);
                    output.extend([moves.fast, moves.checked]);
                }
            }
            Job::Forecast => {
                self.convoys.resize(count / BLOCK, bytemuck::Zeroable::zeroed());
                for (first, convoy) in (0..).step_by(BLOCK).zip(&mut self.convoys) {
                    let (rows, courses) = (first..first + BLOCK, Some(&mut convoy.courses));
                    let paces = isa.forecast(&bodies.poses(), [0.0; 2], rows, DT, 0.01, courses);
                    *convoy = Convoy {
                        paces,
                        bodies: Ids::run(first, first + BLOCK),
                        live: 0xffff,
                        exacting: 0x0f0f,
                        ..*convoy
                    };
                    output.extend([paces.fast, paces.brisk, paces.moving]);
                }
            }
            Job::FindClosing => {
                let (mut fleets, mut pairs) = (
                    vec![Fleet::EMPTY; self.convoys.len().div_ceil(BLOCK)],
                    <Overlaps as bytemuck::Zeroable>::zeroed(),
                );
                self.convoys.iter().enumerate().for_each(|(index, it)| fleets[index / BLOCK].add(index % BLOCK, it));
                let traffic = Traffic { convoys: &self.convoys, fleets: &fleets, least: 0.01 };
                for own in 0..self.convoys.len() {
                    let mut left = u32::MAX;
                    while left != 0 {
                        left = isa.find_closing(&traffic, own, own / BLOCK, left, &mut pairs);
                        output.extend(pairs.drain().flatten());
                    }
                }
            }
            Job::FindOverlaps => {
                let leaves = Leaves { proxies: &self.proxies, boxes: &self.boxes, parents: &self.parents };
                let (mut overlaps, mut work) = (<Overlaps as bytemuck::Zeroable>::zeroed(), 0);
                for own in 0..self.boxes.len() {
                    isa.find_overlaps(
                        &leaves,
                        own,
                        own / BLOCK,
                        0b11 << (own % BLOCK) & 0xffff,
                        &mut overlaps,
                        &mut work,
                    );
                    output.extend(overlaps.drain().flatten());
                }
            }
            Job::FindReached => {
                let mut overlaps = <Overlaps as bytemuck::Zeroable>::zeroed();
                for (Proxies { shapes, radius, .. }, boxes) in self.proxies.iter().zip(&self.boxes) {
                    let own = Bounded { shapes, boxes, balls: &Balls { centers: boxes.0[0], radii: *radius } };
                    isa.find_reached(&own, 0x7fff, (shapes, boxes), BLOCK - 1, &mut overlaps);
                    output.extend(overlaps.drain().flatten());
                }
            }
            Job::Aim => {
                output.extend(cast_slice::<_, u32>(accelerations));
                output.chunks_exact_mut(size_of::<Aims>() / 4).for_each(|words| {
                    let mut aims = [bytemuck::pod_read_unaligned(cast_slice(words))];
                    isa.aim(&mut aims, BLOCK, DT, 1.0, [400.0, 100.0]);
                    words.copy_from_slice(cast_slice::<Aims, _>(&aims));
                });
            }
            Job::Rotations => {
                output.resize(8 * count, 0);
                isa.likely_rotations(cast_slice(accelerations), bytemuck::cast_slice_mut(output));
            }
            Job::PackIds => {
                output.resize(count + BLOCK, 0);
                let packed = isa.pack_ids(&self.owned, 0, 3..count - 2, output);
                output.truncate(packed);
            }
            Job::FindStale => {
                output.resize(self.ids.len() / 2, 0);
                isa.find_stale(&bodies.poses(), contacts.read(), &self.ids, 0.01, bytemuck::cast_slice_mut(output));
            }
            Job::MayMeet => output.extend(self.ids.iter().map(|ids| {
                let side = |side: usize| Ids(ids.map(|id| 4 * contacts.read().get(id).bodies[side] + id % 4));
                isa.may_meet(&bodies.poses(), shapes, &[side(0), side(1)], BLOCK, DT)
            })),
            Job::Collide(classes, rectangles) => {
                for ids in &self.ids {
                    collide(isa, &bodies, shapes, contacts, ids, (classes, rectangles));
                }
            }
            Job::Contacts(pass, general) => {
                let batch = contact::Batch {
                    ids: &self.ids,
                    len,
                    sharing: Sharing::Exclusive,
                    blocks: &mut self.blocks,
                    extras: if general { &mut self.extras } else { &mut [] },
                    impacts: &mut self.impacts,
                    marks: &mut self.marks,
                };
                let params = contact_params();
                match pass {
                    Pass::Prepare => output.push(isa.prepare_contacts(&bodies, contacts.read(), &params, batch).into()),
                    Pass::Push => isa.push_contacts(&bodies, &params, batch),
                    Pass::Relax => isa.relax_contacts(&bodies, &params, batch, true),
                    Pass::Store => isa.store_contacts(&bodies, contacts, &params, batch),
                    Pass::Bounce => isa.bounce_contacts(&bodies, contacts, &params, batch),
                }
            }
            Job::Joints(pass, kernel) => {
                let scratch = &mut self.joint_scratch[..self.ids.len() * kernel.scratch_per_block()];
                let batch = &mut joint::Batch { kernel, ids: &self.ids, len, scratch, marks: &mut self.joint_marks };
                let softness = Softness::new(60.0, 2.0, H);
                let params = joint::Params { dt: DT, h: H, warm_start: H, softness, strain: STRAIN, general: false };
                match pass {
                    Pass::Prepare => isa.prepare_joints(&bodies, joints.read(), &params, batch),
                    Pass::Push => isa.push_joints(&bodies, &params, batch),
                    Pass::Relax => isa.relax_joints(&bodies, &params, batch),
                    Pass::Store | Pass::Bounce => isa.store_joints(&bodies, joints, &params, batch),
                }
            }
        }
    }
}

/// Gives each of a block of contacts the manifold between its bodies' shapes of these classes, if they touch.
fn collide(
    isa: Isa,
    bodies: &Bodies,
    shapes: Shapes,
    contacts: ViewMut<Contact>,
    ids: &Ids,
    (classes, rectangles): ([u16; 2], bool),
) {
    let side = |side: usize| Ids(ids.map(|id| 4 * contacts.read().get(id).bodies[side] + u32::from(classes[side])));
    let pairs = Pairs { shapes: [side(0), side(1)], classes, rectangles, len: BLOCK, ..Pairs::default() };
    let mut manifolds = [Manifold::default(); BLOCK];
    // Where there are segments, half are links of a chain that bends one way at their start and the other at their end.
    let links =
        Links { slots: if classes.contains(&1) { 0x5555 } else { 0 }, onward: [[0.8, 0.6, -0.96, -0.28]; BLOCK] };
    let tolerances = Tolerances { margin: 0.02, metre: 1.0, deepest_only: false };
    let touching = isa.collide(&bodies.poses(), shapes, &pairs, &links, tolerances, &mut manifolds).touching;
    for slot in (0..BLOCK).filter(|slot| touching >> slot & 1 != 0) {
        // SAFETY: there is one thread, and the borrow ends with this write.
        unsafe { contacts.get_mut(ids[slot]) }.manifold = manifolds[slot];
    }
}

fn contact_params() -> contact::Params {
    contact::Params {
        dt: DT,
        h: H,
        warm_start: H,
        softness: Softness::new(35.0, 15.0, H),
        anchored_softness: Softness::new(70.0, 15.0, H),
        push_speed: 3.0,
        slop: 0.001,
        gap_share: 1.0,
        bounce_speed: 0.1,
        hit_speed: 1.0,
        met: 0.001,
        strain: STRAIN,
        up: [0.0, 1.0],
        steadying: talux_kernels::steadying::Steadying::new(0.1, 0.1),
    }
}
