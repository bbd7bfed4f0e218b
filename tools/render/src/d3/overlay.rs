//! The lines and dots that are drawn over the shapes.

use talux::d3::{Position, Vec3, World};

use super::area_of;
use super::camera::{Projection, corners};
use super::solid::box_edges;
use crate::Overlay;
use crate::palette::{self, Rgb};

// Sizes in pixels.
const LINE: f32 = 1.0;
const DOT: f32 = 3.5;
const NORMAL: f32 = 10.0;

/// A line between two points, which are given from the camera's eye.
pub struct Stroke {
    pub ends: [Vec3; 2],
    pub color: Rgb,
    /// In pixels.
    pub width: f32,
    /// Whether it is seen through the shapes.
    pub on_top: bool,
}

impl Stroke {
    /// An edge of a box, which the shapes in front of it hide.
    pub fn edge(ends: [Vec3; 2], color: Rgb) -> Self {
        Self { ends, color, width: LINE, on_top: false }
    }

    /// Contacts and anchors lie between or inside shapes, where they would never be seen.
    fn mark(ends: [Vec3; 2], color: Rgb, width: f32) -> Self {
        Self { ends, color, width, on_top: true }
    }
}

pub fn add(strokes: &mut Vec<Stroke>, overlay: Overlay, world: &World, camera: &Projection) {
    let seen = |point: Position| point - camera.eye;
    let faint = palette::shade(palette::MARK, palette::ASLEEP);
    match overlay {
        Overlay::Bounds => {
            let edges = world.shapes().flat_map(|shape| box_edges(corners(area_of(&shape)).map(seen)));
            strokes.extend(edges.map(|ends| Stroke::edge(ends, palette::BOUNDS)));
        }
        Overlay::Contacts => {
            for contact in world.contacts().flat_map(|contact| contact.points()) {
                let point = seen(contact.position);
                let tip = point + contact.normal * (NORMAL * point.length() / camera.focal_length);
                strokes.extend([Stroke::mark([point, tip], faint, LINE), Stroke::mark([point; 2], palette::MARK, DOT)]);
            }
        }
        Overlay::Joints => {
            for joint in world.joints() {
                let [a, b] = joint.anchors().map(seen);
                let center = |id, anchor| world.body(id).map_or(anchor, |body| seen(body.center_of_mass()));
                let [from, to] = [center(joint.bodies()[0], a), center(joint.bodies()[1], b)];
                strokes.extend([[from, a], [a, b], [b, to]].map(|ends| Stroke::mark(ends, faint, LINE)));
                strokes.extend([a, b].map(|anchor| Stroke::mark([anchor; 2], palette::MARK, DOT)));
            }
        }
    }
}
