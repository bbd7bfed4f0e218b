//! Columns on which any 3D kernel can run alone. The benchmarks time it, and a test compares the back ends on it.

#![allow(unsafe_code, reason = "kernels take unchecked views")]

mod random;

use bytemuck::{Zeroable, cast_slice};
use talux_kernels::boxes::{Boxes, Proxies};
use talux_kernels::d3::body::{Bodies, Extent, Foresight, Mass, Motion, Rest, Thresholds};
use talux_kernels::d3::collide::{Class, Core, Found, Hull, Pairs, Probe, Sifted, Tolerances, Triangle};
use talux_kernels::d3::contact::{self, Sharing};
use talux_kernels::d3::joint::direct::{Branch, Forest, TREES, scratch_for};
use talux_kernels::d3::joint::{self, Axes, Axis, Joint, JointKernel, Pass, Style};
use talux_kernels::d3::manifold::Contact;
use talux_kernels::{Advance, BLOCK, Floats, Ids, Isa, Softness, View, ViewMut};

const DT: f32 = 1.0 / 60.0;
const H: f32 = DT / 4.0;
const FORESIGHT: Foresight = Foresight { dt: DT, least: 0.01 };
const TOLERANCES: Tolerances =
    Tolerances { margin: 0.02, met: 0.001, foresight: FORESIGHT, deepest_only: false, down: [0.0, -1.0, 0.0] };
const PASSES: [Pass; 4] = [Pass::Prepare, Pass::Push, Pass::Relax, Pass::Store];

/// One call of one kernel.
#[derive(Clone, Copy, Debug)]
pub enum Job {
    TurnInertias,
    IntegrateVelocities,
    IntegratePositions,
    StopRunaways,
    Advance,
    FitBoxes,
    BoxPaths,
    FindStale,
    FindBlows,
    FindNearBalls,
    PlaceProbes,
    SiftTriangles,
    Collide([Class; 2]),
    Contacts(Pass),
    /// By sweeps.
    Joints(Pass, JointKernel),
    /// Directly, as trees of one joint.
    Trees(Pass, JointKernel),
}

/// Every job.
pub fn jobs() -> Vec<Job> {
    use Job::*;
    let mut jobs = vec![TurnInertias, IntegrateVelocities, IntegratePositions, StopRunaways, Advance];
    jobs.extend([FitBoxes, BoxPaths, FindStale, FindBlows, FindNearBalls, PlaceProbes, SiftTriangles]);
    // A large hull runs the code of a small one.
    let classes = || Class::ALL.into_iter().filter(|&class| class != Class::LargeHull);
    let pairs = classes().flat_map(|first| classes().map(move |second| [first, second]));
    jobs.extend(pairs.filter(|&[first, second]| second <= first && second != Class::Triangle).map(Collide));
    jobs.extend(PASSES.map(Contacts));
    for kernel in [JointKernel::Ball, JointKernel::Hinge, JointKernel::General] {
        jobs.extend(PASSES.into_iter().flat_map(|pass| [Joints(pass, kernel), Trees(pass, kernel)]));
    }
    jobs
}

/// The only one of a tree.
fn branch(kernel: JointKernel) -> Branch {
    Branch { nodes: [0, 1], parent: 0, kernel, rows: if kernel == JointKernel::Ball { 0b111 } else { 0b11_1111 } }
}

/// Pairs of bodies that are near each other. Each pair has a contact and a joint, and each body a shape of every class.
#[derive(Clone, Default)]
pub struct Workbench {
    rows: Vec<u32>,
    centers: Vec<[f64; 4]>,
    /// At the start, as turned, and of the principal axes.
    rotations: [Vec<[f32; 4]>; 3],
    masses: Vec<Mass>,
    inertias: Vec<[[f32; 4]; 2]>,
    extents: Vec<Extent>,
    thresholds: Vec<Thresholds>,
    /// Velocities, coasting velocities, displacements, accelerations and damping.
    motions: [Vec<Motion>; 5],
    rest: Vec<Rest>,
    /// One of each class, which all bodies share.
    cores: Vec<Core>,
    hulls: Vec<Hull>,
    triangles: [Triangle; BLOCK],
    proxies: Vec<Proxies<3>>,
    boxes: [Vec<Boxes<3>>; 2],
    /// The pairs of each block, and their first and second bodies.
    ids: [Vec<Ids>; 3],
    contacts: Vec<Contact>,
    blocks: Vec<contact::Block>,
    marks: Vec<contact::Marks>,
    joints: Vec<Joint>,
    axes: Vec<Axes>,
    scratch: Vec<Floats>,
    /// What the kernels returned.
    output: Vec<u32>,
}

impl Workbench {
    /// Runs what must come before a job, on the back end that will run it, since each lays out its scratch its own way.
    pub fn make_ready_for(&mut self, isa: Isa, job: Job) {
        let mut before = |pass, job: &dyn Fn(Pass) -> Job| {
            PASSES.into_iter().take_while(|&it| it != pass).for_each(|pass| self.run(isa, job(pass)));
        };
        match job {
            Job::Contacts(pass) => before(pass, &Job::Contacts),
            Job::Joints(pass, kernel) => before(pass, &|pass| Job::Joints(pass, kernel)),
            Job::Trees(pass, kernel) => before(pass, &|pass| Job::Trees(pass, kernel)),
            _ => {}
        }
    }

    /// Runs a job on every body or pair.
    pub fn run(&mut self, isa: Isa, job: Job) {
        let ([rotations, turned, principals], [velocities, coasting, displacements, accelerations, damping]) =
            (&mut self.rotations, &mut self.motions);
        // SAFETY: every id is of a body or a pair that exists, no two pairs share a body, and there is one thread.
        let (bodies, cores, contacts, joints) = unsafe {
            let bodies = Bodies {
                rows: View::new(&self.rows),
                centers: ViewMut::new(&mut self.centers),
                rotations: ViewMut::new(rotations),
                turned: ViewMut::new(turned),
                principals: View::new(principals),
                masses: View::new(&self.masses),
                inertias: ViewMut::new(&mut self.inertias),
                extents: View::new(&self.extents),
                thresholds: View::new(&self.thresholds),
                velocities: ViewMut::new(velocities),
                coasting: ViewMut::new(coasting),
                displacements: ViewMut::new(displacements),
                accelerations: View::new(accelerations),
                damping: View::new(damping),
                rest: ViewMut::new(&mut self.rest),
            };
            let joints = joint::Records { joints: ViewMut::new(&mut self.joints), axes: ViewMut::new(&mut self.axes) };
            (bodies, View::new(&self.cores), ViewMut::new(&mut self.contacts), joints)
        };
        let (rows, poses, [ids, firsts, seconds]) = (0..self.rows.len(), bodies.poses(), &self.ids);
        let pairs: [_; BLOCK] = std::array::from_fn(|slot| [slot % Class::ALL.len(), slot % 7].map(|it| it as u32));
        let ([boxes, parents], output, len) = (&mut self.boxes, &mut self.output, ids.len() * BLOCK);
        let softness = Softness::new(60.0, 2.0, H);
        let joint_params = joint::Params { h: H, warm_start: H, softness, push_speed: 3.0, is_frozen: false };
        match job {
            Job::TurnInertias => isa.turn_inertias(&bodies, rows),
            Job::IntegrateVelocities => isa.integrate_velocities_3d(&bodies, rows, H, true),
            Job::IntegratePositions => isa.integrate_positions_3d(&bodies, rows, H),
            Job::StopRunaways => isa.stop_runaways(&bodies, rows),
            Job::Advance => {
                let step = Advance { dt: DT, max_speed: 1.0, max_spin: 1.0, time_to_sleep: 0.5, look_back: 0.06 };
                output.push(isa.advance_3d(&bodies, rows, &step, FORESIGHT).travel.to_bits());
            }
            Job::FitBoxes => isa.fit_boxes_3d(&poses, [0.0; 3], &self.proxies, 0.01, FORESIGHT, boxes, parents),
            Job::BoxPaths => {
                output.extend(
                    self.proxies.iter().zip(boxes).map(|(it, boxes)| isa.box_paths(&poses, [0.0; 3], it, 1.0, boxes)),
                );
            }
            Job::FindStale => {
                let mut stale = vec![0; ids.len()];
                isa.find_stale_3d(&poses, contacts.read(), ids, 0.005, &mut stale);
                output.extend(stale.into_iter().map(u32::from));
            }
            Job::FindBlows => {
                let mut found = vec![0; ids.len()];
                isa.find_blows(&poses, contacts.read(), ids, [0.0, 0.5], &mut found);
                output.extend(found.into_iter().map(u32::from));
            }
            Job::FindNearBalls => {
                output.extend(ids.iter().map(|_| isa.find_near_balls(&poses, cores, &pairs, &TOLERANCES)));
            }
            Job::PlaceProbes => {
                let mut probes = [Probe::default(); BLOCK];
                ids.iter().for_each(|_| isa.place_probes(&poses, cores, &pairs, &TOLERANCES, &mut probes));
                output.extend_from_slice(cast_slice(&probes));
            }
            Job::SiftTriangles => {
                let boxes = [Boxes([[Floats([-1.0; BLOCK]); 3], [Floats([1.0; BLOCK]); 3]])];
                let (triangles, mut sifted) = (std::slice::from_ref(&self.triangles), Sifted::default());
                let probe = Probe { corners: [[-2.0; 4], [2.0; 4]], half: [0.3; 4], margin: 0.02, ..Probe::default() };
                for (&rotation, motion) in bodies.rotations.read().slice(0..ids.len()).iter().zip(accelerations.iter())
                {
                    let probe = Probe { center: motion.linear, rotation, ..probe };
                    isa.sift_triangles(&boxes, triangles, &[0], &probe, &[], &mut sifted);
                    output.extend([sifted.before as u32, sifted.behind as u32]);
                }
            }
            Job::Collide(classes) => {
                let (shapes, mut found) = (classes.map(|class| Ids([class as u32; BLOCK])), [Found::zeroed(); BLOCK]);
                let (hulls, triangles) = ([[&self.hulls[0]; BLOCK]; 2], self.triangles.each_ref());
                for ((ids, &first), &second) in ids.iter().zip(firsts).zip(seconds) {
                    let (rows, swapped) = ([first, second], Floats::default());
                    let pairs = Pairs { classes, len: BLOCK, shapes, rows, swapped, wanted: 0xffff, hulls, triangles };
                    let touching = isa.collide_3d(&poses, cores, &pairs, TOLERANCES, &mut found);
                    for slot in (0..BLOCK).filter(|slot| touching >> slot & 1 != 0) {
                        // SAFETY: as above.
                        unsafe { contacts.get_mut(ids[slot]) }.manifold = found[slot].manifold;
                    }
                    output.push(touching);
                }
            }
            Job::Contacts(pass) => {
                // SAFETY: only a contact with a mesh reads these.
                let (further, starts) = unsafe { (ViewMut::new(&mut []), View::new(&[])) };
                let (records, params) = (contact::Records { first: contacts, further, starts }, contact_params());
                let (blocks, marks, sharing) = (&mut self.blocks[..], &mut self.marks[..], Sharing::Exclusive);
                let batch = contact::Batch { ids, len, sharing, blocks, further: &mut [], kicks: &mut [], marks };
                match pass {
                    Pass::Prepare => isa.prepare_contacts_3d(&bodies, &records, &params, batch),
                    Pass::Push => isa.push_contacts_3d(&bodies, &params, batch),
                    Pass::Relax => isa.relax_contacts_3d(&bodies, &params, batch, true),
                    Pass::Store => isa.store_contacts_3d(&bodies, &records, &params, batch),
                }
            }
            Job::Joints(pass, kernel) => {
                let scratch = &mut self.scratch[..ids.len() * kernel.scratch_per_block()];
                isa.sweep_joints_3d(&bodies, joints, &joint_params, pass, joint::Batch { kernel, ids, len, scratch });
            }
            Job::Trees(pass, kernel) => {
                let branches = &[branch(kernel)];
                for (first, scratch) in
                    (0..len).step_by(TREES).zip(self.scratch.chunks_mut(scratch_for(TREES, branches, 2)))
                {
                    let lanes =
                        |ids: &[Ids]| Ids(std::array::from_fn(|lane| ids[first / BLOCK][first % BLOCK + lane % TREES]));
                    let (ids, rows) = (&[lanes(ids)], &[lanes(firsts), lanes(seconds)]);
                    let forest = Forest { branches, joints: ids, rows, len: TREES, scratch };
                    isa.solve_trees(&bodies, joints, &joint_params, pass, forest);
                }
            }
        }
    }

    /// All that kernels write, apart from their scratch.
    pub fn bytes(&self) -> Vec<u8> {
        let mut columns: Vec<&[u8]> =
            vec![cast_slice(&self.centers), cast_slice(&self.inertias), cast_slice(&self.rest)];
        columns.extend([
            cast_slice(&self.contacts),
            cast_slice(&self.joints),
            cast_slice(&self.axes),
            cast_slice(&self.output),
            cast_slice(&self.boxes[0]),
        ]);
        columns.extend(self.rotations.iter().map(|column| cast_slice(column)));
        columns.extend(self.motions.iter().map(|column| cast_slice(column)));
        columns.concat()
    }
}

fn contact_params() -> contact::Params {
    contact::Params {
        dt: DT,
        h: H,
        warm_start: H,
        softness: [35.0, 70.0].map(|hertz| Softness::new(hertz, 15.0, H)),
        push_speed: 3.0,
        slop: 0.001,
        gap_share: 1.0,
        bounce_speed: 1.0,
        hit_speed: f32::INFINITY,
        met: 0.001,
        strain: 0.01,
        up: [0.0, 1.0, 0.0],
        steadying: talux_kernels::steadying::Steadying::new(0.1, 0.1),
    }
}
