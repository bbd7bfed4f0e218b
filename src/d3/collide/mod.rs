//! Sorts pairs by the classes of their shapes, and collides them a block at a time.

#![allow(unsafe_code, reason = "calls the kernels on checked slots")]

mod mesh;
mod rolling;
mod seams;

use talux_kernels::d3::body::{Foresight, Poses};
use talux_kernels::d3::collide::{Class, Core, Found, Hull, Merging, Pairs, Patches, Tolerances, Triangle};
use talux_kernels::d3::manifold::Manifold;
use talux_kernels::{BLOCK, Isa, View, prefetch};

use crate::base::bits::set_bits;
use crate::base::float::min;
use crate::base::id::NONE;
use crate::d3::geometry::Form;
use crate::d3::math::Vec3;
use crate::d3::store::Space;
use crate::d3::store::shapes::MAY_ABUT;
use mesh::Waiting;
pub(crate) use mesh::orbit;

/// A point nearer than this to the other shape, in metres, has met it.
pub(crate) const MET: f32 = 1e-3;

/// The classes that the second shape of a pair can have: all but a mesh's.
const CONVEX: usize = Class::ALL.len() - 1;

/// What stands in a lane that has no use for one.
static NO_HULL: Hull = Hull::EMPTY;
static NO_TRIANGLE: Triangle = Triangle { corners: [[0.0; 4]; 3], normal: [0.0; 3], sharp: 0, material: 0 };

/// Pairs of one kind.
struct Bucket<'a> {
    pairs: Pairs<'a>,
    tags: [u32; BLOCK],
    /// A bit for each pair of which a shape may abut another, or for each triangle that is the last of its pair's.
    marks: u32,
}

/// Gets each pair's tag, its shapes, and its manifolds if it touches. A pair whose tag is [`NONE`] is only asked about: it
/// may get no manifolds although it touches, and no call if it does not.
pub(crate) trait Done: FnMut(u32, [u32; 2], Option<&[Manifold]>) {}

impl<F: FnMut(u32, [u32; 2], Option<&[Manifold]>)> Done for F {}

/// One worker's waiting pairs.
pub(crate) struct Collider<'a, F> {
    space: &'a Space<'a>,
    isa: Isa,
    tolerances: Tolerances,
    buckets: [Option<Bucket<'a>>; Class::ALL.len() * CONVEX],
    /// For each class that meets meshes, what has been found of the pair whose triangles are being collided.
    patches: [Patches; CONVEX],
    found: [Found; BLOCK],
    waiting: Waiting,
    /// Whether the mesh of the pair with a tag has been holding the other shape along a normal of its body's frame.
    pub holds: &'a dyn Fn(u32, Vec3) -> bool,
    done: F,
}

impl<'a, F: Done> Collider<'a, F> {
    pub fn new(space: &'a Space<'a>, isa: Isa, foresight: Foresight, done: F) -> Self {
        let settings = space.settings;
        let (margin, met) = (settings.contact_margin(), MET * settings.length_unit);
        let down = settings.gravity.normalized().unwrap_or_default().into();
        let tolerances = Tolerances { margin, met, foresight, deepest_only: settings.deepest_point_only, down };
        Self {
            space,
            isa,
            tolerances,
            buckets: [const { None }; _],
            patches: Default::default(),
            found: Default::default(),
            waiting: Waiting::default(),
            holds: &|_, _| false,
            done,
        }
    }

    /// Starts to bring what a pair will need into the cache.
    #[inline(always)]
    pub fn expect(&self, shapes: [u32; 2]) {
        shapes.into_iter().for_each(|shape| prefetch(self.space.shapes.cores.as_ptr().wrapping_add(shape as usize)));
    }

    /// Adds those of some new `pairs` that are near enough to touch and are `wanted`, only to ask whether they do.
    #[inline]
    pub fn ask(&mut self, pairs: &[[u32; 2]], wanted: impl Fn([u32; 2]) -> bool) {
        let space = self.space;
        let (poses, cores) = views(space);
        for pairs in pairs.chunks(BLOCK) {
            assert!(
                pairs.as_flattened().iter().fold(0, |most, &shape| shape.max(most)) < space.shapes.cores.len() as u32
            );
            let near = self.isa.find_near_balls(&poses, cores, pairs, &self.tolerances);
            for pair in set_bits(near).map(|slot| pairs[slot]).filter(|&pair| wanted(pair)) {
                self.push(NONE, pair);
            }
        }
    }

    /// Adds a pair, as A and B.
    #[inline(always)]
    pub fn push(&mut self, tag: u32, shapes @ [a, b]: [u32; 2]) {
        let (one, other) = (&self.space.shapes.cores[a as usize], &self.space.shapes.cores[b as usize]);
        if one.class == Class::Triangle as u32 {
            return self.push_mesh(tag, shapes);
        }
        // Of two boxes the larger is first, since only the first is cropped.
        let is_swapped = (other.class > one.class) | ((other.class == one.class) & (other.reach > one.reach));
        let first = std::hint::select_unpredictable(is_swapped, b, a);
        let may_abut = (one.flags | other.flags) & MAY_ABUT != 0;
        let classes = [one.class.max(other.class), one.class.min(other.class)];
        self.add(tag, [first, a ^ b ^ first], classes, [is_swapped, may_abut | (tag != NONE), may_abut], &NO_TRIANGLE);
    }

    #[inline(always)]
    fn add(
        &mut self,
        tag: u32,
        shapes: [u32; 2],
        classes: [u32; 2],
        [is_swapped, is_wanted, is_marked]: [bool; 3],
        triangle: &'a Triangle,
    ) {
        let kind = classes[0] as usize * CONVEX + classes[1] as usize;
        let Bucket { pairs, tags, marks } = self.buckets[kind].get_or_insert_with(|| Bucket::new(classes));
        let slot = pairs.len % BLOCK;
        (pairs.shapes[0][slot], pairs.shapes[1][slot], pairs.triangles[slot]) = (shapes[0], shapes[1], triangle);
        (pairs.swapped[slot], tags[slot], pairs.len) = (f32::from(is_swapped), tag, slot + 1);
        pairs.wanted |= u32::from(is_wanted) << slot;
        *marks |= u32::from(is_marked) << slot;
        if pairs.len == BLOCK {
            self.flush(kind);
        }
    }

    /// Collides what is still waiting.
    pub fn finish(&mut self) {
        self.flush_meshes();
        (0..self.buckets.len()).for_each(|kind| self.flush(kind));
    }

    #[inline(never)]
    fn flush(&mut self, kind: usize) {
        let Self { space, isa, tolerances, buckets, patches, found, done, .. } = self;
        let Some(bucket) = buckets[kind].as_mut().filter(|bucket| bucket.pairs.len > 0) else { return };
        bucket.fill(space);
        let Bucket { pairs, tags, marks } = bucket;
        let (poses, cores) = views(space);
        let touching = isa.collide_3d(&poses, cores, pairs, *tolerances, found);
        let shapes_in = |slot: usize| {
            let first = usize::from(pairs.swapped[slot] != 0.0);
            [pairs.shapes[first][slot], pairs.shapes[1 - first][slot]]
        };
        if pairs.classes[0] == Class::Triangle {
            let patches = &mut patches[kind % CONVEX];
            for slot in set_bits(touching | *marks) {
                let (triangle, found) = (pairs.triangles[slot], &mut found[slot]);
                let mut merging = Merging { margin: tolerances.margin, down: [0.0; 3] };
                if pairs.classes[1].is_revolved() {
                    let rotation = space.bodies.center_pose(space.shapes.body(pairs.shapes[0][slot])).rotation;
                    merging.down = (rotation.inverse() * Vec3::from(tolerances.down)).into();
                }
                if touching >> slot & 1 != 0
                    && (triangle.sharp == 0
                        || seams::mend_triangle(space, shapes_in(slot), triangle, tolerances, found))
                {
                    found.manifold.set_material(triangle.material);
                    patches.add(found, merging);
                }
                if *marks >> slot & 1 != 0 {
                    done(tags[slot], shapes_in(slot), Some(patches.finish(merging)).filter(|all| !all.is_empty()));
                    patches.clear();
                }
            }
        } else {
            for slot in set_bits(touching | pairs.wanted) {
                let (shapes, found) = (shapes_in(slot), &mut found[slot]);
                let touches =
                    touching >> slot & 1 != 0 && (*marks >> slot & 1 == 0 || seams::mend(space, shapes, found));
                let manifolds = if tags[slot] == NONE { &[] } else { std::slice::from_ref(&found.manifold) };
                done(tags[slot], shapes, touches.then_some(manifolds));
            }
        }
        (pairs.len, pairs.wanted, *marks) = (0, 0, 0);
    }
}

/// What the kernels read.
#[inline(always)]
fn views<'a>(space: &Space<'a>) -> (Poses<'a>, View<'a, Core>) {
    // SAFETY: `ask` and `push` check each shape's slot before a kernel has it, and each shape names a body that exists.
    unsafe { (space.bodies.rows.poses(), View::new(&space.shapes.cores)) }
}

impl<'a> Bucket<'a> {
    #[cold]
    fn new(classes: [u32; 2]) -> Self {
        let (classes, shapes, swapped) =
            (classes.map(|class| Class::ALL[class as usize]), Default::default(), Default::default());
        let pairs = Pairs {
            classes,
            len: 0,
            shapes,
            rows: shapes,
            swapped,
            wanted: 0,
            hulls: [[&NO_HULL; BLOCK]; 2],
            triangles: [&NO_TRIANGLE; BLOCK],
        };
        Self { pairs, tags: [NONE; BLOCK], marks: 0 }
    }

    /// Repeats the last pair to the end of the block, and looks up the rows and the hulls.
    fn fill(&mut self, space: &Space<'a>) {
        let Pairs { classes, len, shapes, rows, hulls, triangles, .. } = &mut self.pairs;
        let last = triangles[*len - 1];
        triangles[*len..].fill(last);
        for (((shapes, rows), hulls), class) in shapes.iter_mut().zip(rows).zip(hulls).zip(classes) {
            let last = shapes[*len - 1];
            shapes[*len..].fill(last);
            for (row, &shape) in rows.iter_mut().zip(shapes.iter()) {
                *row = space.bodies.rows.order.of[space.shapes.body(shape) as usize];
            }
            for (hull, &shape) in hulls.iter_mut().zip(shapes.iter()).take_while(|_| class.is_hull()) {
                if let Form::Hull(polyhedron) = &space.shapes.geometry(shape).form {
                    *hull = &polyhedron.hull;
                }
            }
        }
    }
}

/// The least separation of a pair, as A and B, if it is within the contact margin.
pub(crate) fn separation(space: &Space<'_>, shapes: [u32; 2]) -> Option<f32> {
    let mut least = None;
    let mut collider =
        Collider::new(space, Isa::PORTABLE, space.foresight(0.0), |_, _, manifolds: Option<&[Manifold]>| {
            least = manifolds.into_iter().flatten().map(|manifold| manifold.separation).reduce(min);
        });
    collider.push(0, shapes);
    collider.finish();
    drop(collider);
    least
}
