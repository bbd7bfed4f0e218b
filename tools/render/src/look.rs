//! The choices that decide how a picture looks, whatever the world's dimensions.

use std::collections::HashMap;
use std::str::FromStr;

use talux::BodyId;

use crate::palette::{self, Rgb};
use crate::{Error, Result};

/// Something to draw over the shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// The box around each shape.
    Bounds,
    /// Contact points and normals. In 2D, each point has its colour in the constraint graph.
    Contacts,
    /// Joint anchors, with a line to each body.
    Joints,
}

impl Overlay {
    /// Every overlay.
    pub const ALL: &[Self] = &[Self::Bounds, Self::Contacts, Self::Joints];

    /// Its name in lower case, which [`str::parse`] reads in any case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bounds => "bounds",
            Self::Contacts => "contacts",
            Self::Joints => "joints",
        }
    }
}

impl FromStr for Overlay {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|overlay| overlay.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| Error::Overlay(name.to_owned()))
    }
}

/// How much time a picture is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// For a picture that is seen for one frame. In 2D its edges are a little less exact. In 3D it has one sample to a
    /// pixel, and coarser shadows.
    Draft,
    /// For a picture that is kept. In 3D it has nine samples to a pixel.
    #[default]
    Fine,
}

#[derive(Clone, Default)]
pub struct Look {
    pub overlays: Vec<Overlay>,
    pub quality: Quality,
    /// The threads that may be started to share a picture.
    pub helpers: usize,
    /// The colours that dynamic bodies have from their order.
    pub ramp: HashMap<BodyId, Rgb>,
    /// The colours that were asked for, which win over those.
    pub chosen: HashMap<BodyId, Rgb>,
}

impl Look {
    /// The colour of a body while it is awake.
    pub fn color(&self, body: BodyId, is_static: bool) -> Rgb {
        let usual = || if is_static { palette::STATIC } else { *self.ramp.get(&body).unwrap_or(&palette::KINEMATIC) };
        self.chosen.get(&body).copied().unwrap_or_else(usual)
    }
}
