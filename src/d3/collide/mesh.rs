//! Picks the triangles of a mesh that a convex shape may touch, and foresees how the mesh moves.

use talux_kernels::BLOCK;
use talux_kernels::d3::body::Foresight;
use talux_kernels::d3::collide::{Class, Probe, Sifted, Triangle};

use super::{Collider, Done, views};
use crate::d3::geometry::Form;
use crate::d3::math::{Position, Vec3};
use crate::d3::store::Space;

/// Pairs with meshes whose triangles have yet to be picked.
#[derive(Default)]
pub(super) struct Waiting {
    pairs: [[u32; 2]; BLOCK],
    tags: [u32; BLOCK],
    len: usize,
}

impl<'a, F: Done> Collider<'a, F> {
    #[inline]
    pub(super) fn push_mesh(&mut self, tag: u32, shapes: [u32; 2]) {
        let Waiting { pairs, tags, len } = &mut self.waiting;
        (pairs[*len], tags[*len]) = (shapes, tag);
        *len += 1;
        if *len == BLOCK {
            self.flush_meshes();
        }
    }

    /// Adds the triangles of the waiting pairs to their buckets.
    #[inline(never)]
    pub(super) fn flush_meshes(&mut self) {
        let (Waiting { pairs, tags, len }, (poses, cores)) = (std::mem::take(&mut self.waiting), views(self.space));
        if len == 0 {
            return;
        }
        let (mut probes, mut sifted) = ([Probe::default(); BLOCK], Sifted::default());
        self.isa.place_probes(&poses, cores, &pairs[..len], &self.tolerances, &mut probes);
        for ((shapes, tag), probe) in pairs.into_iter().zip(tags).zip(&probes[..len]) {
            let (classes, mut last) = (shapes.map(|shape| self.space.shapes.cores[shape as usize].class), None);
            self.for_each_triangle((tag, shapes), probe, &mut sifted, |collider, triangle| {
                if let Some(earlier) = last.replace(triangle) {
                    collider.add(tag, shapes, classes, [false, true, false], earlier);
                }
            });
            match last {
                Some(triangle) => self.add(tag, shapes, classes, [false, true, true], triangle),
                None => (self.done)(tag, shapes, None),
            }
        }
    }

    /// Visits them in the mesh's own order.
    ///
    /// A triangle acts only on a shape whose centre is on its solid side, unless the mesh holds the shape along that normal
    /// already. So a thin plate that a load presses halfway into the floor is not let through.
    #[inline(always)]
    fn for_each_triangle(
        &mut self,
        (tag, [mesh, convex]): (u32, [u32; 2]),
        probe: &Probe,
        sifted: &mut Sifted,
        mut visit: impl FnMut(&mut Self, &'a Triangle),
    ) {
        let (shapes, geometry) = (self.space.shapes, self.space.shapes.geometry(mesh));
        let Form::Mesh(surface) = &geometry.form else { return };
        let is_hull = shapes.cores[convex as usize].class == Class::Hull as u32;
        let vertices = match is_hull.then(|| &shapes.geometry(convex).form) {
            Some(Form::Hull(polyhedron)) => &polyhedron.hull.vertices[..polyhedron.hull.vertex_count as usize],
            _ => &[],
        };
        let (mut chosen, mut blocks) = ([0; Sifted::BLOCKS], surface.index.blocks_near(probe.bounds()).fuse());
        loop {
            let mut count = 0;
            for (place, block) in chosen.iter_mut().zip(&mut blocks) {
                (*place, count) = (block as u32, count + 1);
            }
            if count == 0 {
                return;
            }
            let boxes = &surface.index.levels()[0];
            self.isa.sift_triangles(boxes, &surface.blocks, &chosen[..count], probe, vertices, sifted);
            let mut bits = sifted.before | sifted.behind;
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                let triangle = &surface.triangles()[sifted.index(bit)];
                if sifted.before >> bit & 1 != 0 || (self.holds)(tag, geometry.rotation * Vec3::from(triangle.normal)) {
                    visit(self, triangle);
                }
                bits &= bits - 1;
            }
        }
    }
}

/// The move that is foreseen for a convex shape whose centre is at `center`, less that of the mesh there.
#[inline]
pub(super) fn foreseen_move(space: &Space<'_>, shapes: [u32; 2], center: Position, foresight: &Foresight) -> Vec3 {
    let [mesh, convex] = shapes.map(|shape| space.shapes.body(shape));
    let move_at = |velocity: Vec3| Vec3::from(foresight.move_of(velocity.into()));
    let own = move_at(space.bodies.velocity(convex).0);
    if space.bodies.rows.is_awake(mesh) { own - move_at(space.bodies.velocity_at(mesh, center)) } else { own }
}

/// For a mesh that is turning, the radius about its body's centre of mass within which it does.
///
/// Boxes hold only the straight move of other shapes, since one that turns into a body pushes it back out. A mesh has no
/// inside to do that with.
pub(crate) fn orbit(space: &Space<'_>, shape: u32) -> Option<f32> {
    let (body, core) = (space.shapes.body(shape), &space.shapes.cores[shape as usize]);
    (space.shapes.is_mesh(shape) && space.bodies.velocity(body).1 != Vec3::ZERO)
        .then(|| (Vec3::from(core.center) - space.bodies.local_center(body)).length() + core.reach)
}
