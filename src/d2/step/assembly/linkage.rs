//! Linkages: the dynamic bodies that joints connect. A linkage is solved directly as a whole, or not at all.

use std::ops::Range;

use talux_kernels::d2::joint::JointKernel;
use talux_kernels::d2::joint::{Axis, Joint, UNLIMITED};

use super::AssemblyScope;
use super::articulation::{self, Branch, Fiber};
use super::spanning;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d2::def::Settings;
use crate::d2::math::{Vec2, max, min};
use crate::graph::caches::{Cache, Change};
use crate::graph::colors::UNSOLVED;

/// A linkage with more loops than this is a net, which would cost too much to factor and shares its load out anyway.
const MOST_LOOPS: usize = 128;
/// The fewest bodies of a limp linkage. Fewer, such as a cart on two wheels, cannot fold under a load.
pub(super) const LIMP_BODIES: usize = 6;
/// The greatest ratio of masses in a limp or a wheeled linkage.
pub(super) const LIMP_RATIO: f32 = 16.0;
/// A motor that gives the lighter body less than this angular acceleration, in rad/s², leaves a hinge limp.
const LIMP_DRIVE: f32 = 500.0;
/// Above this spin of its heaviest body, in rad/s, sweeps would take a noticeable share of a free linkage's energy.
const LIMP_SPIN: f32 = 6.0;
/// The same for a vehicle, whose wheels hang far from its centre.
const WHEELED_SPIN: f32 = 2.0;
/// A wheel's axle is within this share of its size from its centre of mass.
const BALANCE: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Build {
    /// It is always solved directly.
    Stiff,
    /// It is a loose thing of like parts on free hinges and springs, such as a ragdoll. It cannot pass a load along a
    /// lever, so sweeps hold it together until it is struck, strained or spun.
    Limp,
    /// It is a vehicle: one body on balanced wheels that are not far lighter. It has no lever, so sweeps hold it as well
    /// as they hold a box on two others, until it lands hard, is loaded or tumbles.
    Wheeled,
    /// It is a net, or the world's joints have been made soft. It is left to the sweeps, unless a joint has been opened.
    Swept,
}

#[derive(Clone, Copy)]
pub(super) struct Linkage {
    bodies: [u32; 2],
    joints: [u32; 2],
    /// The lowest slot of its bodies.
    pub root: u32,
    /// Whether a joint holds it to a static or a kinematic body.
    is_anchored: bool,
    pub is_net: bool,
    /// How many of its joints close loops among its own bodies.
    pub loops: usize,
    /// A hash of the shape of its tree, which is zero for a row. If it has loops, this lasts only as long as its judgement.
    pub shape: u32,
    pub build: Build,
    /// The inverse mass of its heaviest body.
    pub heft: f32,
    /// What kind of articulation it is, if any.
    pub fiber: Option<Fiber>,
    /// Those three as they were last judged, unless something has changed since.
    judged: Option<((Build, f32), Option<Fiber>)>,
    /// Whether this step solves it directly.
    pub is_direct: bool,
    /// Whether its joints are marked so.
    is_marked: bool,
    /// Whether this step has found a joint of it [open](super::opened).
    pub is_opened: bool,
    /// Whether a body of it is refined.
    pub is_refined: bool,
    /// Whether it is stiff and awake, and a body of it has a contact.
    pub is_touched: bool,
}

impl Linkage {
    pub fn len(&self) -> usize {
        span(self.bodies).len()
    }
}

fn span([start, end]: [u32; 2]) -> Range<usize> {
    start as usize..end as usize
}

pub(super) struct Linkages {
    pub list: Buffer<Linkage>,
    /// By body slot, the index of its linkage or [`NONE`].
    of: Buffer<u32>,
    bodies: Buffer<u32>,
    joints: Buffer<u32>,
    /// One for each of those, which means nothing in a net.
    branches: Buffer<Branch>,
}

impl Linkages {
    pub fn new(memory: &Memory) -> Self {
        Self {
            list: Buffer::new(memory),
            of: Buffer::new(memory),
            bodies: Buffer::new(memory),
            joints: Buffer::new(memory),
            branches: Buffer::new(memory),
        }
    }

    pub fn take_memory(&mut self, bodies: usize, joints: usize) -> Result<()> {
        self.list.reserve(joints.min(bodies))?;
        self.reserve(bodies, joints)
    }

    fn reserve(&mut self, bodies: usize, joints: usize) -> Result<()> {
        self.branches.extend_to(joints, Branch::default())?;
        self.of.reserve(if joints > 0 { bodies } else { 0 })?;
        self.bodies.reserve(bodies.min(2 * joints))?;
        self.joints.reserve(joints)
    }

    #[inline]
    pub fn index_of(&self, body: u32) -> Option<usize> {
        self.of.get(body as usize).filter(|&&index| index != NONE).map(|&index| index as usize)
    }

    #[inline]
    pub fn of(&self, body: u32) -> Option<&Linkage> {
        self.index_of(body).map(|index| &self.list[index])
    }

    #[inline]
    pub fn is_limp(&self, body: u32) -> bool {
        self.of(body).is_some_and(|linkage| linkage.build == Build::Limp)
    }

    #[inline]
    pub fn is_rope(&self, body: u32) -> bool {
        self.of(body).is_some_and(|linkage| linkage.fiber.is_some_and(|fiber| fiber.is_rope))
    }

    /// Whether both `bodies` are in one stiff linkage, whose own solve has their contacts whatever those carry.
    #[inline]
    pub fn is_within_stiff(&self, [a, b]: [u32; 2]) -> bool {
        self.index_of(a).is_some_and(|index| self.index_of(b) == Some(index) && self.list[index].build == Build::Stiff)
    }

    pub fn bodies_of(&self, linkage: &Linkage) -> &[u32] {
        &self.bodies[span(linkage.bodies)]
    }

    pub fn joints_of(&self, linkage: &Linkage) -> &[u32] {
        &self.joints[span(linkage.joints)]
    }

    pub fn branches_of(&self, linkage: &Linkage) -> &[Branch] {
        &self.branches[span(linkage.joints)]
    }

    /// The bodies of the stiff linkages that are awake and touch anything.
    pub fn stiff_bodies(&self) -> impl Iterator<Item = &u32> {
        let stiff = self.list.iter().filter(|linkage| linkage.is_touched);
        stiff.flat_map(|linkage| &self.bodies[span(linkage.bodies)])
    }

    /// Finds the linkages again if joints have changed, and says of each awake one how it is built.
    pub fn refresh(&mut self, store: &mut AssemblyScope<'_>) -> Result<()> {
        if store.caches.is_stale(Cache::Linkages) {
            self.reserve(store.graph.bodies.len(), store.joints.slots.live)?;
            self.find(store)?;
            store.caches.note_rebuilt(Cache::Linkages);
        }
        if store.caches.is_stale(Cache::Builds) {
            self.list.iter_mut().for_each(|linkage| linkage.judged = None);
            store.caches.note_rebuilt(Cache::Builds);
        }
        for (index, linkage) in (0..).zip(self.list.iter_mut()) {
            (linkage.is_direct, linkage.is_opened, linkage.is_refined) = (false, false, false);
            (linkage.build, linkage.fiber, linkage.is_touched) = (Build::Swept, None, false);
            if linkage.is_net
                || store.settings.joint_hertz < Settings::RIGID_HERTZ
                || !store.bodies.rows.is_awake(linkage.root)
            {
                continue;
            }
            let (bodies, joints) = (&mut self.bodies[span(linkage.bodies)], &mut self.joints[span(linkage.joints)]);
            // Which joints are to close the loops depends on their settings.
            if linkage.loops > 0 && linkage.judged.is_none() {
                let branches = &mut self.branches[span(linkage.joints)];
                spanning::put_closers_last(store, bodies, joints, (&mut self.of, branches));
                bodies.iter().for_each(|&body| self.of[body as usize] = index);
                linkage.shape = articulation::branch_out(store, joints, bodies, branches, linkage.loops);
            }
            let (bodies, joints, branches) = (&*bodies, &*joints, &self.branches[span(linkage.joints)]);
            let judge = || {
                let (build, heft) = judge(store, bodies, joints, linkage.is_anchored);
                let is_row = linkage.shape == 0 && build == Build::Stiff;
                ((build, heft), Fiber::of(store, bodies, branches, linkage.loops, is_row))
            };
            debug_assert!(linkage.judged.is_none_or(|it| it == judge()), "a change to a linkage has not been noted");
            let judged @ ((build, heft), fiber) = linkage.judged.unwrap_or_else(judge);
            (linkage.judged, linkage.build, linkage.heft, linkage.fiber) = (Some(judged), build, heft, fiber);

            linkage.is_touched =
                build == Build::Stiff && bodies.iter().any(|&body| store.graph.contacts_of(body).next().is_some());

            let most_spin = if build == Build::Limp { LIMP_SPIN } else { WHEELED_SPIN };
            let spins = |&body: &u32| {
                let velocity = &store.bodies.rows.velocities[store.bodies.rows.row(body)];
                (velocity.inverse_mass == heft) & (velocity.angular.abs() > most_spin)
            };
            // Each joint takes a colour from both its bodies, and any other colour is a contact's.
            let colors = || bodies.iter().map(|&body| store.graph.colors[body as usize].count_ones() as usize);
            linkage.is_direct =
                build == Build::Stiff || (bodies.iter().any(spins) && colors().sum::<usize>() <= 2 * joints.len());
        }
        Ok(())
    }

    fn find(&mut self, store: &mut AssemblyScope<'_>) -> Result<()> {
        let Self { list, of, bodies, joints, branches } = self;
        list.clear();
        of.clear();
        bodies.clear();
        joints.clear();
        store.graph.joints.edges.iter_mut().for_each(|joint| joint.is_direct = false);
        store.caches.note(Change::JointSolver);
        if store.joints.slots.live == 0 {
            return Ok(());
        }
        of.resize(store.graph.bodies.len(), NONE);
        let solved = |body: u32| {
            store.graph.joints_of(body).filter(|&(slot, _)| store.graph.joints.edges[slot as usize].color != UNSOLVED)
        };
        for seed in store.joints.slots.iter().flat_map(|slot| store.graph.joints.edges[slot as usize].bodies) {
            if of[seed as usize] != NONE || !store.bodies.is_dynamic(seed) || solved(seed).next().is_none() {
                continue;
            }
            let (first_body, first_joint, mut anchors) = (bodies.len(), joints.len(), 0);
            of[seed as usize] = list.len() as u32;
            bodies.push(seed);
            for next in first_body.. {
                let Some(&body) = bodies.get(next) else { break };
                store.graph.joints_owned_by(body).for_each(|slot| joints.push(slot));
                for other in solved(body).map(|(slot, side)| store.graph.joints.edges[slot as usize].bodies[1 - side]) {
                    if !store.bodies.is_dynamic(other) {
                        anchors += 1;
                    } else if std::mem::replace(&mut of[other as usize], list.len() as u32) == NONE {
                        bodies.push(other);
                    }
                }
            }
            let loops = (joints.len() - first_joint - anchors + 1) - (bodies.len() - first_body);
            let branches = &mut branches[first_joint..joints.len()];
            let shape = match loops {
                0 => {
                    articulation::branch_out(store, &mut joints[first_joint..], &mut bodies[first_body..], branches, 0)
                }
                _ => 0,
            };
            list.try_push(Linkage {
                bodies: [first_body as u32, bodies.len() as u32],
                joints: [first_joint as u32, joints.len() as u32],
                root: bodies[first_body..].iter().copied().fold(seed, u32::min),
                is_anchored: anchors > 0,
                is_net: loops > MOST_LOOPS,
                loops,
                shape,
                build: Build::Swept,
                heft: 0.0,
                fiber: None,
                judged: None,
                is_direct: false,
                is_marked: false,
                is_opened: false,
                is_refined: false,
                is_touched: false,
            })?;
        }
        Ok(())
    }

    /// Takes the joints of the direct linkages from the sweeps' lists, and gives the others back.
    pub fn mark_joints(&mut self, store: &mut AssemblyScope<'_>) {
        for linkage in self.list.iter_mut().filter(|linkage| linkage.is_marked != linkage.is_direct) {
            for &slot in &self.joints[span(linkage.joints)] {
                store.graph.joints.edges[slot as usize].is_direct = linkage.is_direct;
            }
            linkage.is_marked = linkage.is_direct;
            store.caches.note(Change::JointSolver);
        }
    }
}

/// The build of a linkage that may be solved directly, and the inverse mass of its heaviest body.
fn judge(store: &AssemblyScope<'_>, bodies: &[u32], joints: &[u32], is_anchored: bool) -> (Build, f32) {
    let rows = &store.bodies.rows;
    let inverse_masses = || bodies.iter().map(|&body| rows.velocities[rows.row(body)].inverse_mass);
    let (heaviest, lightest) = (inverse_masses().fold(f32::MAX, min), inverse_masses().fold(0.0, max));
    let records = || joints.iter().map(|&slot| &store.joints.records[slot as usize]);
    let build = if is_anchored || lightest > LIMP_RATIO * heaviest {
        Build::Stiff
    } else if bodies.len() >= LIMP_BODIES && records().all(|joint| is_limp(store, joint)) {
        Build::Limp
    } else if records().all(|joint| is_axle(store, joint)) {
        Build::Wheeled
    } else {
        Build::Stiff
    };
    (build, heaviest)
}

fn is_limp(store: &AssemblyScope<'_>, joint: &Joint) -> bool {
    let (axis, rows) = (&joint.axes[0], &store.bodies.rows);
    let is_weak =
        || joint.bodies.iter().all(|&body| axis.motor_force * rows.frames[rows.row(body)].inverse_inertia < LIMP_DRIVE);
    match joint.solved_by() {
        JointKernel::Hinge => true,
        JointKernel::Revolute => {
            axis.limits[0] < axis.limits[1] && axis.spring.hertz == 0.0 && (axis.motor_force == 0.0 || is_weak())
        }
        JointKernel::Distance => axis.limits[0] <= 0.0 && axis.limits[1] >= UNLIMITED && axis.motor_force == 0.0,
        _ => false,
    }
}

/// Whether a joint lets one of its bodies, which has no other joint, turn without end about its own centre of mass.
fn is_axle(store: &AssemblyScope<'_>, joint: &Joint) -> bool {
    let turns_freely = |axis: &Axis| axis.limits == [-UNLIMITED, UNLIMITED] && axis.spring.hertz == 0.0;
    let is_wheel = |side: usize| {
        let (body, rows) = (joint.bodies[side], &store.bodies.rows);
        let extent = &rows.extents[rows.row(body)];
        let off = Vec2::from(joint.anchors[side]) - Vec2::from(extent.local_center);
        off.x.abs() + off.y.abs() <= BALANCE * extent.reach && store.graph.joints_of(body).nth(1).is_none()
    };
    match joint.solved_by() {
        JointKernel::Hinge | JointKernel::Revolute => turns_freely(&joint.axes[0]) && (is_wheel(1) || is_wheel(0)),
        JointKernel::Wheel => turns_freely(&joint.axes[1]) && is_wheel(1),
        _ => false,
    }
}
