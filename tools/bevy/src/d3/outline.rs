//! Lines and points on the surface of a 3D geometry.

use std::f32::consts::{PI, TAU};

use talux::Rotation as Turn;
use talux::d3::{Geometry, GeometryKind, Shape, Vec3};

/// The straight sides that stand for a circle. They are within 2% of its radius, and a sphere of them is a small hull.
const SIDES: usize = 16;

/// The corners of a circle with these two radii, from the end of the first towards that of the second.
fn circle(center: Vec3, first: Vec3, second: Vec3) -> [Vec3; SIDES] {
    std::array::from_fn(|corner| {
        let turn = Turn::from_angle(TAU * corner as f32 / SIDES as f32);
        center + first * turn.cos + second * turn.sin
    })
}

/// A circle about the x axis.
fn ring(x: f32, radius: f32) -> [Vec3; SIDES] {
    circle(Vec3::X * x, Vec3::Y * radius, Vec3::Z * radius)
}

/// Bit `i` of a corner's index tells which way it lies along axis `i`.
fn corners(half: Vec3) -> [Vec3; 8] {
    let side = |corner: usize, bit: usize, half: f32| if corner & bit == 0 { -half } else { half };
    std::array::from_fn(|corner| Vec3::new(side(corner, 1, half.x), side(corner, 2, half.y), side(corner, 4, half.z)))
}

/// Points in its own frame whose hull is close to a convex geometry.
pub fn surface_points(geometry: &Geometry) -> Vec<Vec3> {
    let (half, radius) = (geometry.half_extents(), geometry.radius());
    let core = match geometry.kind() {
        GeometryKind::Sphere => vec![Vec3::ZERO],
        GeometryKind::Capsule => vec![-half, half],
        GeometryKind::Cylinder => [ring(-half.x, half.y), ring(half.x, half.y)].concat(),
        GeometryKind::Cone => [&ring(-half.x, half.y)[..], &[Vec3::X * half.x]].concat(),
        GeometryKind::Cuboid => corners(half).to_vec(),
        _ => geometry.vertices().collect(),
    };
    if radius == 0.0 {
        return core;
    }
    let latitudes = (0..=SIDES / 2).map(|latitude| Turn::from_angle(PI * latitude as f32 / (SIDES / 2) as f32));
    let ball = latitudes.flat_map(|turn| ring(radius * turn.cos, radius * turn.sin));
    ball.flat_map(|offset| core.iter().map(move |&point| point + offset)).collect()
}

/// Gives `line` the lines that show a shape, in its body's frame. A rounded hull is shown by its core.
pub fn outline(shape: &Shape, line: &mut dyn FnMut(Vec3, Vec3)) {
    let geometry = shape.geometry();
    let in_body = |point| geometry.center() + geometry.rotation() * point;
    let mut path = |points: &[Vec3], is_closed: bool| {
        let next = points.iter().cycle().skip(1).take(points.len() - usize::from(!is_closed));
        points.iter().zip(next).for_each(|(&a, &b)| line(in_body(a), in_body(b)));
    };
    let radius = geometry.radius();
    let half = geometry.half_extents() + Vec3::new(radius, radius, radius);
    match geometry.kind() {
        GeometryKind::Sphere | GeometryKind::Capsule => {
            let end = geometry.half_extents();
            [-end.x, end.x].into_iter().for_each(|x| path(&ring(x, radius), true));
            for across in [Vec3::Y * radius, Vec3::Z * radius] {
                let caps = [1.0, -1.0].map(|way| circle(end * way, across * way, Vec3::X * (radius * way)));
                path(&[&caps[0][..=SIDES / 2], &caps[1][..=SIDES / 2]].concat(), true);
            }
        }
        kind @ (GeometryKind::Cylinder | GeometryKind::Cone) => {
            let (base, top) =
                (ring(-half.x, half.y), ring(half.x, if kind == GeometryKind::Cone { 0.0 } else { half.y }));
            path(&base, true);
            path(&top, true);
            (0..SIDES).step_by(SIDES / 4).for_each(|corner| path(&[base[corner], top[corner]], false));
        }
        GeometryKind::Cuboid => {
            let corners = corners(half);
            for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
                if corner & bit == 0 {
                    path(&[corners[corner], corners[corner | bit]], false);
                }
            }
        }
        _ => geometry.triangles().for_each(|triangle| path(&triangle, true)),
    }
}
