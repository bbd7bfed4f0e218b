//! Which facets meet at each edge.

use super::soup::Soup;

/// An edge of a real surface has one neighbour, or a few. Trying all of very many would take the square of their number.
const MOST_NEIGHBORS: usize = 8;

/// The edges that leave each vertex.
pub(super) struct Edges {
    /// Where each vertex's edges start in `leaving`, and at last where they all end.
    starts: Vec<u32>,
    /// The vertex that an edge goes to, and its facet. Those of one vertex are sorted.
    leaving: Vec<(u32, u32)>,
}

impl Edges {
    /// By a counting sort, in linear time.
    pub fn new(Soup { vertices, facets, .. }: &Soup) -> Self {
        let (mut starts, mut leaving) = (vec![0; vertices.len() + 1], vec![(0, 0); 3 * facets.len()]);
        facets.iter().flat_map(|facet| facet.corners).for_each(|from| starts[from as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        // Each is now where its vertex's edges end, and filling them in from there brings it back to where they start.
        for (facet, index) in facets.iter().zip(0..) {
            for [from, to] in facet.edges() {
                starts[from as usize] -= 1;
                leaving[starts[from as usize] as usize] = (to, index);
            }
        }
        starts.windows(2).for_each(|run| leaving[run[0] as usize..run[1] as usize].sort_unstable());
        Self { starts, leaving }
    }

    /// The facets that run along an edge the other way, as its neighbours do.
    pub fn neighbors(&self, [from, to]: [u32; 2]) -> impl Iterator<Item = usize> {
        let run = &self.leaving[self.starts[to as usize] as usize..self.starts[to as usize + 1] as usize];
        let back = run[run.partition_point(|edge| edge.0 < from)..].iter().take_while(move |edge| edge.0 == from);
        back.take(MOST_NEIGHBORS).map(|edge| edge.1 as usize)
    }
}
