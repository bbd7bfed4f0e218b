//! A convex polyhedron as the narrow phase reads it, and one of them in each lane.

#![allow(unsafe_code, reason = "gathers from lists whose lengths it has checked")]

use std::marker::PhantomData;

use crate::d3::math::Vec3;
use crate::lanes::{BLOCK, Lanes, Locate, Quad};

/// The most vertices of a hull. A face names each by one byte.
pub const MAX_HULL_VERTICES: usize = 256;
/// The most corners of a face that contacts are made with. Of a face that has more, they are an even choice.
pub const MAX_FACE_CORNERS: usize = 16;
/// A hull of more vertices than this is collided apart from the small ones.
const FEW_VERTICES: usize = 20;
/// The lists of such a hull have room for at least this many.
const MANY_VERTICES: usize = 64;

/// A convex polyhedron. Its lists are filled up with copies of their first items, to lengths that most hulls of its class
/// share, so lanes can read past their own ends with no test.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    /// How many vertices count.
    pub vertex_count: u32,
    /// The fourth float is unused.
    pub vertices: Vec<Quad>,
    /// Each face's outward normal, and its distance from the origin.
    pub planes: Vec<Quad>,
    /// Each face's outline. This list is not filled up.
    pub polygons: Vec<Polygon>,
}

/// The outline of a hull's face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Polygon {
    /// Its vertices, counter-clockwise from outside, and then copies of the first.
    pub(super) corners: [u8; MAX_FACE_CORNERS],
    pub(super) count: u8,
}

impl Polygon {
    /// From the indices of its vertices, which run counter-clockwise from outside.
    pub fn new(outline: &[usize]) -> Self {
        let count = outline.len().min(MAX_FACE_CORNERS);
        let corner = |index: usize| outline[if index < count { index * outline.len() / count } else { 0 }] as u8;
        Self { corners: std::array::from_fn(corner), count: count as u8 }
    }
}

impl Hull {
    /// It has no vertices and no faces.
    pub const EMPTY: Self = Self { vertex_count: 0, vertices: Vec::new(), planes: Vec::new(), polygons: Vec::new() };

    /// From its vertices, and the plane and the outline of each face.
    pub fn new(mut vertices: Vec<Quad>, faces: impl IntoIterator<Item = (Quad, Polygon)>) -> Self {
        let (vertex_count, (mut planes, polygons)) =
            (vertices.len(), faces.into_iter().unzip::<_, _, Vec<_>, Vec<_>>());
        let room = if vertex_count <= FEW_VERTICES { FEW_VERTICES } else { MANY_VERTICES };
        // By Euler's formula, so many vertices have no more faces than this.
        for (list, room) in [(&mut vertices, room), (&mut planes, 2 * room - 4)] {
            list.resize(room.max(list.len()), list.first().copied().unwrap_or_default());
        }
        Self { vertex_count: vertex_count as u32, vertices, planes, polygons }
    }

    /// Whether the lanes of small hulls should not wait for it.
    pub fn is_large(&self) -> bool {
        self.vertex_count as usize > FEW_VERTICES
    }
}

/// One list of each hull of a vector.
pub(super) struct Lists<'a, L> {
    starts: [*const Quad; BLOCK],
    /// The length of the shortest, among the vector's own slots.
    shortest: usize,
    hulls: &'a [&'a Hull; BLOCK],
    list: fn(&Hull) -> &[Quad],
    at: usize,
    lanes: PhantomData<L>,
}

impl<'a, L: Lanes> Lists<'a, L> {
    #[inline(always)]
    pub fn new(hulls: &'a [&'a Hull; BLOCK], list: fn(&Hull) -> &[Quad], at: usize) -> Self {
        let (mut starts, mut shortest) = ([std::ptr::null(); BLOCK], usize::MAX);
        for slot in at..at + L::WIDTH {
            (starts[slot], shortest) = (list(hulls[slot]).as_ptr(), shortest.min(list(hulls[slot]).len()));
        }
        Self { starts, shortest, hulls, list, at, lanes: PhantomData }
    }

    /// The item that has this `index` in each list, or the first of a list that is too short.
    #[inline(always)]
    pub fn get(&self, index: usize) -> (Vec3<L>, L) {
        let others;
        let items = if index < self.shortest {
            Items(&self.starts, index)
        } else {
            others = items_or_first(self.hulls, self.list, index);
            Items(&others, 0)
        };
        // SAFETY: for each of the vector's slots, it names an item of a list that is borrowed, or a constant.
        Vec3::split(unsafe { L::gather(std::ptr::null(), 0, &items, self.at) })
    }
}

#[inline(never)]
fn items_or_first(hulls: &[&Hull; BLOCK], list: fn(&Hull) -> &[Quad], index: usize) -> [*const Quad; BLOCK] {
    hulls.map(list).map(|list| std::ptr::from_ref(list.get(index).or(list.first()).unwrap_or(&[0.0; 4])))
}

/// The item that lies so far past each of a block's pointers.
struct Items<'a>(&'a [*const Quad; BLOCK], usize);

impl Locate for Items<'_> {
    #[inline(always)]
    unsafe fn address(&self, _: *const u8, slot: usize, _: usize) -> *const u8 {
        // Volatile for the same reason as an index's.
        // SAFETY: it reads through a reference.
        unsafe { std::ptr::read_volatile(&self.0[slot % BLOCK]) }.wrapping_add(self.1).cast()
    }
}
