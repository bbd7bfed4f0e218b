//! Keeps a body's mass up to date as its shapes change, in a time that does not grow with their number.

use super::lifecycle::{mass_changed, recompute_mass};
use crate::d3::geometry::Mass;
use crate::d3::store::Store;
use crate::def::BodyType;

/// A body that has no more shapes than this is summed afresh after each change.
const FEW_SHAPES: usize = 32;

/// What a shape now gives to its body's mass.
pub(super) fn part_of(store: &Store, shape: u32) -> Mass {
    let info = &store.bodies.info[store.shapes.body(shape) as usize];
    if info.traits.kind == BodyType::Static || info.mass_overridden {
        return Mass::default();
    }
    store.shapes.geometry(shape).precise_mass(store.shapes.info[shape as usize].material.density)
}

/// Takes the `old` part of a shape from its body, and adds that of the `new` shape if it is still there.
///
/// Subtraction leaves rounding errors of the size of what there was before. So the sum is taken afresh whenever the mass or
/// the inertia has fallen past a power of two, which also shrinks the sphere that is kept around the shapes.
pub(super) fn replace_part(store: &mut Store, body: u32, old: &Mass, new: Option<u32>) {
    let info = &mut store.bodies.info[body as usize];
    if info.traits.kind == BodyType::Static || store.graph.shapes_of(body).nth(FEW_SHAPES).is_none() {
        return recompute_mass(store, body);
    }
    let before = octaves(&info.mass);
    if let Some(shape) = new {
        info.add_shape(store.shapes.geometry(shape), store.shapes.info[shape as usize].material.density);
    }
    info.mass.remove(old);
    if octaves(&info.mass).into_iter().zip(before).any(|(after, before)| after < before) {
        recompute_mass(store, body);
    } else {
        mass_changed(store, body);
    }
}

/// The binary exponents of the mass and of the sum of the moments, for those that are above zero.
fn octaves(Mass { mass, inertia, .. }: &Mass) -> [Option<i32>; 2] {
    [*mass, inertia[0][0] + inertia[1][1] + inertia[2][2]].map(|value| (value > 0.0).then(|| libm::ilogb(value)))
}
