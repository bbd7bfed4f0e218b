//! Scenes in which joints do most of the work.

use std::f64::consts::PI;

use talux::d3::{Pose, Vec3};

use super::parts::{Layers, dynamic, floor, tilt};
use crate::common::{Random, cell, side_of_square};
use crate::d3::{Body, BodyKind, Joint, JointKind, Scene, Shape};

const BALL: JointKind = JointKind::Ball { axis: None };

/// Figures in every attitude fall on each other. A larger crowd is wider and no taller.
pub(super) fn ragdolls(bodies: usize) -> Scene {
    const PARTS: usize = 11;
    const LAYERS: f64 = 12.0;
    let figures = ((bodies + PARTS / 2) / PARTS).max(1);
    let layers = Layers { counts: [side_of_square(figures as f64 / LAYERS); 2], spacing: 2.0, lowest: 1.2 };
    let (mut random, mut scene) = (Random(34), Scene { sleep: false, ..Scene::new([floor(layers.width())]) });
    for index in 0..figures {
        Figure { scene: &mut scene, pose: Pose::new(layers.place(index), tilt(&mut random, PI)) }.assemble();
    }
    scene
}

/// A ragdoll that is being added to a scene. In its own frame it stands with its arms spread, and faces along z.
struct Figure<'a> {
    scene: &'a mut Scene,
    pose: Pose,
}

impl Figure<'_> {
    fn assemble(&mut self) {
        let pelvis = self.part([0.0, 0.06, 0.0], limb(Vec3::X * 0.06, 0.11));
        let torso = self.part([0.0, 0.37, 0.0], Shape::cuboid(0.17, 0.18, 0.1));
        let head = self.part([0.0, 0.69, 0.0], Shape::sphere(0.115));
        self.hinge([pelvis, torso], [0.0, 0.18, 0.0], Vec3::X, [-0.35, 1.0]);
        self.ball([torso, head], [0.0, 0.56, 0.0]);
        for side in [-1.0, 1.0] {
            let [thigh, shin] = [-0.24, -0.68].map(|y| self.part([0.1 * side, y, 0.0], limb(Vec3::Y * 0.14, 0.075)));
            self.ball([pelvis, thigh], [0.1 * side, -0.03, 0.0]);
            self.hinge([thigh, shin], [0.1 * side, -0.46, 0.0], Vec3::X, [-0.05, 2.3]);
            let [arm, forearm] = [0.34, 0.66].map(|x| self.part([x * side, 0.49, 0.0], limb(Vec3::X * 0.1, 0.055)));
            self.ball([torso, arm], [0.18 * side, 0.49, 0.0]);
            self.hinge([arm, forearm], [0.5 * side, 0.49, 0.0], Vec3::Y * -side, [-0.05, 2.4]);
        }
    }

    fn part(&mut self, center: [f32; 3], shape: Shape) -> usize {
        self.scene.add(dynamic(self.pose.to_world(center).into(), self.pose.rotation, shape))
    }

    fn ball(&mut self, [a, b]: [usize; 2], anchor: [f32; 3]) {
        self.scene.joints.push(Joint::new(BALL, a, b, self.pose.to_world(anchor).into()));
    }

    fn hinge(&mut self, [a, b]: [usize; 2], anchor: [f32; 3], axis: Vec3, limits: [f32; 2]) {
        let kind = JointKind::Revolute { axis: (self.pose.rotation * axis).into() };
        let joint = Joint::new(kind, a, b, self.pose.to_world(anchor).into());
        self.scene.joints.push(Joint { limits: Some(limits), ..joint });
    }
}

/// A capsule about the origin, one of whose ends is centred on `end`.
fn limb(end: Vec3, radius: f32) -> Shape {
    Shape::capsule((Vec3::ZERO - end).into(), end.into(), radius)
}

/// A level square of beads, each joined to its neighbours. The first row is fixed, and no two beads collide.
pub(super) fn joint_grid(bodies: usize) -> Scene {
    let side = side_of_square(bodies as f64).max(2);
    let bead = Shape { category: 2, mask: 1, ..Shape::sphere(0.4) };
    let mut scene = Scene { sleep: false, ..Scene::default() };
    for index in 0..side * side {
        let (x, z) = cell(index, side);
        if index < side {
            scene.add(Body::new(BodyKind::Static, [x, 0.0, z], [bead.clone()]));
            continue;
        }
        scene.add(Body::new(BodyKind::Dynamic, [x, 0.0, z], [bead.clone()]));
        scene.joints.push(Joint::new(BALL, index - side, index, [x, 0.0, z - 0.5]));
        if x > 0.0 {
            scene.joints.push(Joint::new(BALL, index - 1, index, [x - 0.5, 0.0, z]));
        }
    }
    scene
}
