//! The narrow phase: a manifold for each of a block of shape pairs.
//!
//! Every shape is a convex core of one to eight vertices, swept by a radius. Pairs are collided in the frame of the
//! first shape, which never has fewer vertices than the second.

mod approach;
mod hulls;
pub mod link;
mod placing;
mod rectangles;
mod round;

use bytemuck::{Pod, Zeroable};

use crate::d2::body::Poses;
use crate::d2::manifold::Manifold;
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Held, Ids, Lanes, Mask, Quad, live_parts};
use crate::view::{View, load_quads};
use placing::{Lookup, Placing, Side};

/// The most vertices that a core has.
pub const MAX_VERTICES: usize = 8;

/// What the narrow phase needs of a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Core {
    /// The point in the body's frame that the vertices are relative to.
    pub center: [f32; 2],
    /// The rounding, added outside the core.
    pub radius: f32,
    /// The distance from `center` to the farthest point of the shape.
    pub reach: f32,
    /// The index of its [`Hull`].
    pub hull: u32,
    /// The slot of its body.
    pub body: u32,
    /// The base-two logarithm of its vertex count, rounded up.
    pub class: u8,
    /// One if its hull [is a rectangle](Hull::is_rectangle), and otherwise zero.
    pub rectangle: u8,
    /// The world's own flags. No kernel reads them.
    pub flags: u16,
    /// The world's own collision group. No kernel reads it.
    pub group: i32,
}

/// A core's counter-clockwise vertices, each with the outward normal of the edge that starts at it. Unused entries
/// repeat the first, so a kernel may read more than there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Hull(pub [Quad; MAX_VERTICES]);

impl Hull {
    /// Whether it is a rectangle along its frame's axes and about its origin, which starts at the lower left.
    pub fn is_rectangle(&self) -> bool {
        let [x, y, ..] = self.0[2];
        let outline = [[-x, -y, 0.0, -1.0], [x, -y, 1.0, 0.0], [x, y, 0.0, 1.0], [-x, y, -1.0, 0.0]];
        self.0[..4] == outline && self.0[4] == outline[0]
    }
}

/// The shape columns.
#[derive(Clone, Copy)]
pub struct Shapes<'a> {
    /// By shape slot.
    pub cores: View<'a, Core>,
    /// By [`Core::hull`].
    pub hulls: View<'a, Hull>,
}

/// Pairs whose shapes have the same two classes.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct Pairs {
    /// The slots of the first and the second shapes. Slots past `len` must hold some valid shape.
    pub shapes: [Ids; 2],
    /// A bit for each pair whose first shape is the contact's B.
    pub swapped: u32,
    /// The [`Core::class`] of the first shapes, and that of the second, which is no greater.
    pub classes: [u16; 2],
    /// Whether all the shapes are rectangles.
    pub rectangles: bool,
    /// How many slots are in use.
    pub len: usize,
}

/// Which pairs of a block have a link of a chain as their A.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct Links {
    /// A bit for each.
    pub slots: u32,
    /// For each, the directions in which the chain goes on from its start and from its end, or zero.
    pub onward: [Quad; BLOCK],
}

/// A bit for each pair of a block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Collided {
    /// Its shapes touch.
    pub touching: u32,
    /// It has a link, and its manifold is right for the whole chain.
    pub mended: u32,
}

/// How manifolds are made.
#[derive(Clone, Copy, Debug)]
pub struct Tolerances {
    /// Shapes nearer than this touch.
    pub margin: f32,
    /// The world's units of length in a metre.
    pub metre: f32,
    /// Keep only the deeper of two points.
    pub deepest_only: bool,
}

/// A manifold in the first shape's frame.
struct Touch<L: Lanes> {
    /// The second shape is the reference.
    second: L::Mask,
    corner: L::Mask,
    two_points: L::Mask,
    /// Away from the reference.
    normal: Vec2<L>,
    /// A vertex of the reference core: on the plane, or the corner itself.
    base: Vec2<L>,
    /// On the incident core, in order along the normal's left-hand perpendicular.
    points: [Vec2<L>; 2],
    /// Each point's distance from the reference core. Infinite where the shapes pass each other by.
    heights: [L; 2],
}

impl<L: Lanes> Touch<L> {
    #[inline(always)]
    fn separation(&self, radii: L) -> L {
        self.heights[0].min(self.heights[1]) - radii
    }

    #[inline(always)]
    fn replace_where(&mut self, mask: L::Mask, other: &Self) {
        self.second = (self.second & !mask) | (other.second & mask);
        self.corner = (self.corner & !mask) | (other.corner & mask);
        self.two_points = (self.two_points & !mask) | (other.two_points & mask);
        self.normal = Vec2::select(mask, other.normal, self.normal);
        self.base = Vec2::select(mask, other.base, self.base);
        for index in 0..2 {
            self.points[index] = Vec2::select(mask, other.points[index], self.points[index]);
            self.heights[index] = L::select(mask, other.heights[index], self.heights[index]);
        }
    }
}

kernel! {
    /// Makes a manifold for each pair that touches.
    pub fn collide<L>(
        bodies: &'a Poses<'a>,
        shapes: Shapes<'a>,
        pairs: &'a Pairs,
        links: &'a Links,
        tolerances: Tolerances,
        manifolds: &'a mut [Manifold; BLOCK],
    ) -> Collided {
        let Lookup { rows, hulls } = Lookup::new::<L>(bodies, shapes, &pairs.shapes, pairs.len);
        let (mut touching, mut mended) = (0, 0);
        for at in live_parts::<L>(pairs.len) {
            let first = Side::<L>::gather(bodies, shapes, &pairs.shapes[0], &rows[0], at);
            let second = Side::<L>::gather(bodies, shapes, &pairs.shapes[1], &rows[1], at);
            let turn = first.rotation.to(second.rotation);
            let between = first.rotation.unrotate(bodies.offsets(&rows, at));
            let center = between + turn.rotate(second.center) - first.center;
            let radii = first.radius + second.radius;

            let cores = hulls::Cores { table: shapes.hulls, ids: &hulls, at, turn, center };
            let (mut touch, facing) = match pairs.classes {
                [0, _] => (round::circles(center), [Edge::none(); 2]),
                [class, 0] => round::hull_and_circle(shapes.hulls, &Held::new::<L>(&hulls[0], at), 1 << class, center),
                classes => {
                    let Some(faces) = find_faces(&cores, classes, pairs.rectangles, radii, &tolerances) else { continue };
                    (faces.touch(radii, tolerances.metre), faces.of_link)
                }
            };
            // Each shape brings half of the margin, or of its size if that is less, so grains touch only their neighbours.
            let margin = L::splat(tolerances.margin);
            let margin = (first.reach.min(margin) + second.reach.min(margin)) * L::splat(0.5);
            let near = touch.separation(radii).le(margin);
            if (near.bits() << at) & links.slots != 0 {
                let visit = visit(&cores, pairs.classes[0] > 1, facing, links, radii);
                mended |= visit.mend(&mut touch, near & L::marked(links.slots, at), tolerances.metre).bits() << at;
            }
            let separation = touch.separation(radii);
            let near = separation.le(margin);
            if !near.any() {
                continue;
            }
            touching |= near.bits() << at;
            if tolerances.deepest_only {
                touch.points = [Vec2::select(touch.heights[1].lt(touch.heights[0]), touch.points[1], touch.points[0]); 2];
                touch.two_points = touch.two_points & !touch.two_points;
            }
            let flipped = L::marked(pairs.swapped, at);
            let flipped = (flipped & !touch.second) | (!flipped & touch.second);
            let placing = Placing { first, second, turn, between };
            placing.store(&touch, flipped, separation, manifolds, at);
        }
        Collided { touching: touching & ((1 << pairs.len) - 1), mended }
    }
}

#[inline(always)]
fn find_faces<L: Lanes>(
    cores: &hulls::Cores<'_, L>,
    classes: [u16; 2],
    rectangles: bool,
    radii: L,
    tolerances: &Tolerances,
) -> Option<hulls::Faces<L>> {
    // Constant sizes unroll the loops for the commonest pairs. A WebAssembly module has to be downloaded, so it does without.
    const UNROLLED: bool = cfg!(not(target_family = "wasm"));
    match classes {
        _ if rectangles => rectangles::find_faces(cores, radii, tolerances),
        [2, 2] if UNROLLED => hulls::find_faces(cores, [4, 4], radii, tolerances),
        [first, 1] if UNROLLED => hulls::find_faces(cores, [1 << first, 2], radii, tolerances),
        [first, second] => hulls::find_faces(cores, [1 << first, 1 << second], radii, tolerances),
    }
}

/// The links of one vector, in the first shape's frame.
#[inline(always)]
fn visit<L: Lanes>(
    cores: &hulls::Cores<'_, L>,
    is_second: bool,
    facing: [Edge<L>; 2],
    links: &Links,
    radii: L,
) -> link::Visit<L> {
    let hulls::Cores { table, ids, at, turn, center } = *cores;
    let (_, front) = vertex(table, &Held::new::<L>(&ids[usize::from(is_second)], at), 0);
    let [x0, y0, x1, y1] = load_quads(&links.onward, at);
    let (start, end) = (Vec2::new(x0, y0), Vec2::new(x1, y1));
    let (front, onward, center) = match is_second {
        true => (turn.rotate(front), [turn.rotate(start), turn.rotate(end)], Vec2::zero()),
        false => (front, [start, end], center),
    };
    link::Visit { is_second, facing, front, onward, center, radii }
}

/// Vertex `index` of each hull, and the normal of the edge that starts there.
#[inline(always)]
fn vertex<L: Lanes>(table: View<'_, Hull>, ids: &Held, index: usize) -> (Vec2<L>, Vec2<L>) {
    let [x, y, normal_x, normal_y] = table.gather_field(index % MAX_VERTICES * size_of::<Quad>(), ids, 0);
    (Vec2 { x, y }, Vec2::new(normal_x, normal_y))
}

/// The edge with the highest score so far. A tie keeps the earlier edge, so a hull's padding never wins.
#[derive(Clone, Copy)]
struct Edge<L> {
    score: L,
    start: Vec2<L>,
    end: Vec2<L>,
    normal: Vec2<L>,
}

impl<L: Lanes> Edge<L> {
    #[inline(always)]
    fn none() -> Self {
        Self { score: L::splat(f32::NEG_INFINITY), start: Vec2::zero(), end: Vec2::zero(), normal: Vec2::zero() }
    }

    #[inline(always)]
    fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self {
            score: L::select(mask, yes.score, no.score),
            start: Vec2::select(mask, yes.start, no.start),
            end: Vec2::select(mask, yes.end, no.end),
            normal: Vec2::select(mask, yes.normal, no.normal),
        }
    }

    #[inline(always)]
    fn consider(&mut self, other: Self) {
        *self = Self::select(other.score.gt(self.score), other, *self);
    }
}
