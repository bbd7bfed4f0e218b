//! Brings convex shapes into the frames of the meshes that they may touch.

use bytemuck::{Pod, Zeroable};

use super::{Core, Side, Tolerances};
use crate::boxes::Bounds;
use crate::d3::body::Poses;
use crate::d3::math::Vec3;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Ids, Quad, live_parts};
use crate::view::{View, store_quads};

/// A convex shape in a mesh's frame. Each vector fills a quad.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Probe {
    /// The least and the greatest corner of a box around it and its path.
    pub corners: [Quad; 2],
    /// Its centre.
    pub center: [f32; 3],
    /// Its radius.
    pub radius: f32,
    /// From its own frame to the mesh's.
    pub rotation: Quad,
    /// Its foreseen move.
    pub path: [f32; 3],
    /// It touches what is nearer than this.
    pub margin: f32,
    /// The half extents of the box that holds its core.
    pub half: Quad,
}

impl Probe {
    /// The box around it and its path.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds<3> {
        let [[a, b, c, _], [x, y, z, _]] = self.corners;
        Bounds { low: [a, b, c], high: [x, y, z] }
    }
}

/// The shapes of up to a block of pairs, and the rows of their bodies. The last pair is repeated.
#[inline(always)]
pub(super) fn look_up(bodies: &Poses<'_>, cores: View<'_, Core>, pairs: &[[u32; 2]]) -> [[Ids; 2]; 2] {
    let [mut shapes, mut rows] = [[Ids::default(); 2]; 2];
    for slot in 0..BLOCK {
        let pair = pairs[slot.min(pairs.len() - 1)];
        for side in 0..2 {
            (shapes[side][slot], rows[side][slot]) = (pair[side], bodies.row(cores.get(pair[side]).body));
        }
    }
    [shapes, rows]
}

kernel! {
    /// Makes a probe for each of up to a block of `pairs`, whose first shapes are meshes.
    pub fn place_probes<L>(
        bodies: &'a Poses<'a>,
        cores: View<'a, Core>,
        pairs: &'a [[u32; 2]],
        tolerances: &'a Tolerances,
        probes: &'a mut [Probe; BLOCK],
    ) {
        let ([shapes, rows], margin) = (look_up(bodies, cores, pairs), L::splat(tolerances.margin));
        for at in live_parts::<L>(pairs.len()) {
            let mut mesh = Side::<L>::gather(bodies, cores, (&shapes[0], &rows[0]), *tolerances, at);
            let own = Side::<L>::gather(bodies, cores, (&shapes[1], &rows[1]), *tolerances, at);
            let arm = bodies.offsets(&rows, at) + own.arm;
            mesh.foresee_turn(bodies, (&rows[0], at), arm, tolerances);
            let (center, path) = (mesh.rotation.unrotate(arm - mesh.arm), mesh.rotation.unrotate(own.ahead - mesh.ahead));
            let rotation = mesh.rotation.inverse() * own.rotation;
            let half = rotation.axes().abs().apply(own.half) + Vec3::all(own.radius);
            let half = half.min(Vec3::all(own.reach)) + Vec3::all(margin);
            let quads = [
                (center - half + path.min(Vec3::zero())).quad(L::zero()),
                (center + half + path.max(Vec3::zero())).quad(L::zero()),
                center.quad(own.radius),
                rotation.quad(),
                path.quad(margin),
                own.half.quad(L::zero()),
            ];
            for (index, quad) in quads.into_iter().enumerate() {
                store_quads(probes, index * size_of::<Quad>(), at, quad);
            }
        }
    }
}
