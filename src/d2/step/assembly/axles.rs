//! Keeps the axles of the vehicles that the sweeps have from sagging.
//!
//! There a joint is a spring, which opens by F / (M Ω²) under a force F. So for the solve its anchor on the chassis is moved by as
//! much the other way, as a spring is preloaded, and a steady load leaves the true anchors together.

use std::f32::consts::TAU;

use talux_kernels::d2::joint::JointKernel;

use super::Assemblies;
use super::linkage::Build;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::math::{Vec2, max};
use crate::d2::store::scope::scope;

scope! {
    /// What preloading the axles may touch.
    AxleScope {
        reads: settings, bodies;
        writes: joints;
    }
}

pub(in crate::d2::step) struct Axles {
    /// The slot of each preloaded joint, and its true anchors.
    originals: Buffer<(u32, [[f32; 2]; 2])>,
}

impl Axles {
    pub fn new(memory: &Memory) -> Self {
        Self { originals: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, joints: usize) -> Result<()> {
        self.originals.reserve(joints)
    }

    /// Makes room for the axles of this step's vehicles.
    pub fn reserve_for(&mut self, Assemblies { linkages, .. }: &Assemblies) -> Result<()> {
        let vehicles = linkages.list.iter().filter(|linkage| linkage.build == Build::Wheeled);
        self.reserve(vehicles.map(|linkage| linkages.joints_of(linkage).len()).sum())
    }

    /// Moves the anchors for a solve in substeps of `h` seconds, to suit the forces of the last step.
    pub fn preload(&mut self, store: &mut AxleScope<'_>, assemblies: &Assemblies, h: f32) {
        let (linkages, rows) = (&assemblies.linkages, &store.bodies.rows);
        let (rate, gravity) = (TAU * store.settings.hertz_within(h)[1], store.settings.gravity.length());
        for linkage in linkages.list.iter().filter(|linkage| linkage.build == Build::Wheeled && !linkage.is_direct) {
            for &slot in linkages.joints_of(linkage) {
                let joint = &mut store.joints.records[slot as usize];
                let force = Vec2::from(joint.reaction.force);
                // A suspension is meant to give.
                if joint.solved_by() == JointKernel::Wheel || force.dot(force) == 0.0 {
                    continue;
                }
                // More than the vehicle's weight is a blow, which will be over.
                let weight = gravity / linkage.heft;
                let force = force * (weight / max(weight, force.length()));

                let bodies = joint.bodies.map(|body| rows.row(body));
                let arms = [0, 1]
                    .map(|side| Vec2::from(joint.anchors[side]) - Vec2::from(rows.extents[bodies[side]].local_center));
                let chassis = usize::from(arms[1].dot(arms[1]) > arms[0].dot(arms[0]));
                let (frame, arm) = (&rows.frames[bodies[chassis]], arms[chassis]);
                let force = store.bodies.center_pose(joint.bodies[chassis]).rotation.inverse() * force;
                let linear = frame.inverse_mass + rows.frames[bodies[1 - chassis]].inverse_mass;
                let response = force * linear + arm.perp() * (arm.cross(force) * frame.inverse_inertia);
                let shift = response * (if chassis == 0 { 1.0 } else { -1.0 } / (rate * rate));
                self.originals.push((slot, joint.anchors));
                joint.anchors[chassis] = (Vec2::from(joint.anchors[chassis]) + shift).into();
            }
        }
    }

    pub fn restore(&mut self, store: &mut AxleScope<'_>) {
        while let Some((slot, anchors)) = self.originals.pop() {
            store.joints.records[slot as usize].anchors = anchors;
        }
    }
}
