//! Which linkages are limp: loose trees of like parts on free joints, such as ragdolls, which cannot pass a load along a lever.
//! The sweeps hold those well, at a fraction of the direct solver's cost.

use std::f32::consts::TAU;

use talux_kernels::d3::joint::JointKernel;

use crate::base::float::{max, min};
use crate::d3::def::Settings;
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::graph::colors::UNSOLVED;

/// Fewer bodies than this, such as a cart on four wheels, cannot fold under a load.
const FEWEST_BODIES: usize = 6;
/// The sweeps cannot hold a hub of more joints than this steady while it spins.
const MOST_JOINTS: usize = 4;
/// The greatest ratio of masses.
const MOST_RATIO: f32 = 16.0;
/// The farthest that an anchor is from a body, as a multiple of its reach. A longer arm is a lever.
const MOST_ARM: f32 = 1.5;
/// A motor that gives the lighter body less than this angular acceleration, in rad/s², leaves a hinge free.
const MOST_DRIVE: f32 = 500.0;
/// A soft joint gives way by a length that does not shrink with its bodies. With the whole linkage hanging from its lightest
/// body under this gravity, in m/s², that length may be this share of the smallest body's reach.
const GRAVITY: f32 = 10.0;
const MOST_SAG: f32 = 0.05;

/// Takes the slots of a linkage's joints, and of all the bodies that they join.
pub(super) fn is_limp(store: &Store, bodies: &[u32], joints: &[u32]) -> bool {
    bodies.len() >= FEWEST_BODIES
        && joints.len() < bodies.len()
        && bodies.iter().all(|&body| is_loose(store, body))
        && joints.iter().all(|&joint| is_free(store, joint))
        && are_alike(store, bodies)
}

fn is_loose(store: &Store, body: u32) -> bool {
    let (graph, traits) = (&store.graph, &store.bodies.info[body as usize].traits);
    let solved = graph.joints_of(body).filter(|&(slot, _)| graph.joints.edges[slot as usize].color != UNSOLVED);
    graph.is_dynamic(body)
        && !store.bodies.info[body as usize].is_slender()
        && solved.count() <= MOST_JOINTS
        && [traits.locks(), traits.rotation_locks] == [[false; 3]; 2]
}

fn is_free(store: &Store, slot: u32) -> bool {
    let joint = &store.joints.records[slot as usize];
    let is_weak =
        |&body: &u32| joint.motor_torque * store.bodies.info[body as usize].own.inverse_moments[1] < MOST_DRIVE;
    let is_near = |(&body, &anchor): (&u32, &[f32; 4])| {
        let extent = store.bodies.rows.extents[store.bodies.rows.row(body)];
        (Vec3::of(anchor) - extent.local_center.into()).length() <= MOST_ARM * extent.reach
    };
    let turns_freely = match store.joints.info[slot as usize].kernel {
        JointKernel::Ball => true,
        JointKernel::Hinge => joint.limits[0] < joint.limits[1] && joint.bodies.iter().all(is_weak),
        JointKernel::General => false,
    };
    turns_freely && joint.bodies.iter().zip(&joint.anchors).all(is_near)
}

/// Whether their masses are near each other's, and none is so small that the joints would sag beside it.
fn are_alike(store: &Store, bodies: &[u32]) -> bool {
    let (mut lightest, mut heaviest, mut total, mut smallest) = (f32::MAX, 0.0, 0.0, f32::MAX);
    for &body in bodies {
        let mass = 1.0 / store.bodies.info[body as usize].own.inverse_mass;
        (lightest, heaviest, total) = (min(lightest, mass), max(heaviest, mass), total + mass);
        smallest = min(smallest, store.bodies.rows.extents[store.bodies.rows.row(body)].reach);
    }
    let omega = TAU * Settings::RIGID_HERTZ;
    let sag = total / lightest * GRAVITY * store.settings.length_unit / (omega * omega);
    heaviest <= MOST_RATIO * lightest && sag <= MOST_SAG * smallest
}
