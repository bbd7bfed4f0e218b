//! Fills a workbench.

use talux::d3::{Rotation, Vec3};
use talux_kernels::d3::body::locks;
use talux_kernels::d3::collide::Polygon;

use super::*;
use crate::dice::Dice;

const UNTURNED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

impl Workbench {
    /// So many blocks of pairs.
    pub fn new(seed: u64, blocks: usize) -> Self {
        let (dice, pairs) = (&mut Dice(seed), blocks * BLOCK);
        let ids_of = |id: fn(u32) -> u32| {
            (0..blocks).map(|block| Ids(std::array::from_fn(|slot| id((block * BLOCK + slot) as u32)))).collect()
        };
        let mut bench = Self {
            rows: (0..2 * pairs as u32).collect(),
            cores: Class::ALL.map(|class| Core { body: class as u32, ..core(class) }).into(),
            hulls: vec![octahedron()],
            triangles: std::array::from_fn(|_| triangle(dice)),
            boxes: [vec![Boxes::EMPTY; 2 * blocks], vec![Boxes::EMPTY; blocks]],
            ids: [ids_of(|pair| pair), ids_of(|pair| 2 * pair), ids_of(|pair| 2 * pair + 1)],
            blocks: vec![Zeroable::zeroed(); blocks],
            marks: vec![Zeroable::zeroed(); blocks],
            scratch: vec![Floats::default(); pairs / TREES * scratch_for(TREES, &[branch(JointKernel::General)], 2)],
            ..Self::default()
        };
        for pair in 0..pairs as u32 {
            let (offset, bodies) =
                (Rotation::from(turn(dice)) * Vec3::X * dice.between(0.7, 0.8), [2 * pair, 2 * pair + 1]);
            [Vec3::ZERO, offset].into_iter().for_each(|at| bench.add_body(dice, at + Vec3::X * (3.0 * pair as f32)));
            bench.contacts.push(Contact { bodies, friction: 0.6, ..Contact::default() });
            let back = bodies.map(|body| Rotation::from(bench.rotations[0][body as usize]).inverse());
            let anchors = [back[0] * offset * 0.5, back[1] * offset * -0.49].map(|at| [at.x, at.y, at.z, 0.0]);
            let (frames, limits) = (back.map(Into::into), [-1.0, 1.0]);
            bench.joints.push(Joint { bodies, anchors, frames, limits, motor_torque: 1.0, ..Joint::default() });
            bench.axes.push(axes(dice));
        }
        let proxies = |&bodies: &Ids| Proxies { bodies, half: [Floats([0.4; BLOCK]); 3], ..Zeroable::zeroed() };
        bench.proxies = bench.ids[1..].iter().flatten().map(proxies).collect();
        bench.run(Isa::PORTABLE, Job::TurnInertias);
        bench.run(Isa::PORTABLE, Job::Collide([Class::Cuboid; 2]));
        bench
    }

    fn add_body(&mut self, dice: &mut Dice, center: Vec3) {
        let (rotation, inverse_mass, locks) = (turn(dice), dice.between(0.5, 2.0), locks([false; 3], [false; 3]));
        self.centers.push([center.x, center.y, center.z, 0.0].map(f64::from));
        self.rotations.iter_mut().zip([rotation, rotation, UNTURNED]).for_each(|(column, it)| column.push(it));
        self.masses.push(Mass { inverse_moments: [9.0, 7.0, 6.0].map(|it| it * inverse_mass), inverse_mass });
        self.inertias.push(Default::default());
        self.extents.push(Extent { local_center: [0.0; 3], reach: 0.7 });
        self.thresholds.push(Thresholds { sleep_speed: 0.05, safe_travel: 0.002, crowding: 1.0, keeps_spin: 0.0 });
        self.rest.push(Rest::default());
        for (column, scale) in self.motions.iter_mut().zip([0.3, 0.3, 0.001, 0.2, 0.0]) {
            let [linear, angular] = [(); 2].map(|()| (dice.vector::<3, Vec3>() * scale).into());
            column.push(Motion { linear, inverse_mass, angular, locks });
        }
    }
}

fn turn(dice: &mut Dice) -> [f32; 4] {
    dice.vector::<4, Rotation>().normalized().unwrap_or_default().into()
}

fn core(class: Class) -> Core {
    let (half, radius) = match class {
        Class::Sphere => ([0.0; 3], 0.4),
        Class::Capsule => ([0.3, 0.0, 0.0], 0.3),
        Class::Cylinder => ([0.35, 0.4, 0.4], 0.0),
        Class::Cone => ([0.5; 3], 0.0),
        Class::RoundedCuboid => ([0.3; 3], 0.1),
        Class::Cuboid => ([0.4; 3], 0.0),
        Class::Hull | Class::LargeHull | Class::Triangle => ([0.6; 3], 0.0),
    };
    let reach = Vec3::from(half).length() + radius;
    Core { radius, rotation: UNTURNED, half, reach, class: class as u32, ..Core::default() }
}

fn octahedron() -> Hull {
    let mut vertices = vec![[0.0; 4]; 6];
    (0..6).for_each(|vertex| vertices[vertex][vertex / 2] = [0.6, -0.6][vertex % 2]);
    let face = |face: usize| {
        let [a, b, c] = [0, 1, 2].map(|axis| 2 * axis + (face >> axis & 1));
        let [x, y, z] = [a, b, c].map(|vertex| [1.0, -1.0][vertex % 2] / 3.0_f32.sqrt());
        ([x, y, z, 0.6 / 3.0_f32.sqrt()], Polygon::new(&if x * y * z > 0.0 { [a, b, c] } else { [a, c, b] }))
    };
    Hull::new(vertices, (0..8).map(face))
}

fn triangle(dice: &mut Dice) -> Triangle {
    let rotation = Rotation::from(turn(dice));
    let corners = [[-1.0, 0.0, -1.0], [0.0, 0.0, 1.0], [1.0, 0.0, -1.0]].map(|at| rotation * Vec3::from(at));
    Triangle {
        corners: corners.map(|at| [at.x, at.y, at.z, Triangle::FLAT]),
        normal: (rotation * Vec3::Y).into(),
        sharp: 0,
        material: 0,
    }
}

/// Those of a general joint of any style, so that neighbouring lanes differ in all that they can.
fn axes(dice: &mut Dice) -> Axes {
    let driven = Axis { motor_speed: 0.3, motor_force: dice.between(0.0, 50.0), ..Axis::FREE };
    let sprung = Axis { hertz: dice.between(1.0, 90.0), damping: 0.5, spring_force: 20.0, ..driven };
    let choices = [Axis::LOCKED, Axis::FREE, Axis { limits: [-0.002, 0.002], ..sprung }, driven, sprung];
    let (style, each) = match dice.below(4) {
        0 => (Style::PINNED | Style::CONICAL | Style::ONE_TURN, [0, 0, 0, 2, 4, 2]),
        1 => (Style::RADIAL | Style::LOOSE, [1, 1, 2, 1, 1, 1]),
        2 => (Style::LOOSE | Style::ONE_PULL | Style::ONE_TURN, [3, 3, 3, 4, 4, 4]),
        _ => (Style::STEERED, std::array::from_fn(|_| dice.below(choices.len()))),
    };
    Axes {
        style: Style::new(style),
        thresholds: [30.0; 2],
        each: each.map(|choice| choices[choice]),
        ..Axes::default()
    }
}
