//! The kernels of a two-dimensional world.

pub mod aim;
mod angles;
pub mod body;
pub mod closing;
pub mod collide;
pub mod contact;
pub mod course;
pub mod fit;
pub mod joint;
pub mod manifold;
pub(crate) mod math;
pub mod particle;

use crate::ViewMut;

/// What a solve changes in a world.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the types say it")]
pub struct Columns<'a> {
    pub bodies: body::Bodies<'a>,
    pub contacts: ViewMut<'a, manifold::Contact>,
    pub joints: ViewMut<'a, joint::Joint>,
}
