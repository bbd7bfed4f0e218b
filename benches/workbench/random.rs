//! Fills a workbench from a seed.

use std::array::from_fn;
use std::f32::consts::{PI, TAU};

use bytemuck::Zeroable;
use talux::Rotation;
use talux_kernels::d2::joint::{Axis, Spring};
use talux_kernels::d2::manifold::{Forces, Surface};

use super::*;

/// Knuth's MMIX generator.
struct Random(u64);

impl Random {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn pair(&mut self, size: f32) -> [f32; 2] {
        from_fn(|_| self.between(-size, size))
    }

    /// Zero half of the time.
    fn maybe(&mut self, most: f32) -> f32 {
        self.between(-most, most).max(0.0)
    }

    fn motion(&mut self, size: f32, inverse_mass: f32) -> Motion {
        Motion { linear: self.pair(size), angular: self.between(-size, size), inverse_mass }
    }
}

/// A regular polygon of radius 0.4. Two vertices make a segment, and one a point.
fn regular_hull(vertices: usize) -> Hull {
    let towards = |corner: f32| Rotation::from_angle(corner * TAU / vertices as f32) * talux::Vec2::new(1.0, 0.0);
    Hull(from_fn(|index| {
        let index = if index < vertices { index as f32 } else { 0.0 };
        let (vertex, normal) = (towards(index) * 0.4, towards(index + 0.5));
        if vertices == 1 { [0.0; 4] } else { [vertex.x, vertex.y, normal.x, normal.y] }
    }))
}

fn rectangle(x: f32, y: f32) -> Hull {
    let outline = [[-x, -y, 0.0, -1.0], [x, -y, 1.0, 0.0], [x, y, 0.0, 1.0], [-x, y, -1.0, 0.0]];
    Hull(from_fn(|index| outline[if index < 4 { index } else { 0 }]))
}

impl Workbench {
    /// `blocks` blocks of pairs, which must be a multiple of eight.
    pub fn new(seed: u64, blocks: usize) -> Self {
        let (mut random, pairs) = (Random(seed), (blocks * BLOCK) as u32);
        let most_rows = JointKernel::ALL.iter().map(|kernel| kernel.scratch_per_block()).max().unwrap_or(0);
        let mut bench = Self {
            hulls: vec![regular_hull(1), regular_hull(2), rectangle(0.35, 0.2), regular_hull(8)],
            boxes: vec![Boxes::EMPTY; 2 * blocks],
            parents: vec![Boxes::EMPTY; 2 * blocks / BLOCK],
            proxies: vec![Zeroable::zeroed(); 2 * blocks],
            owned: vec![Zeroable::zeroed(); 2 * blocks],
            ids: (0..blocks).map(|block| Ids::run(block * BLOCK, (block + 1) * BLOCK)).collect(),
            blocks: vec![Zeroable::zeroed(); blocks],
            extras: vec![Zeroable::zeroed(); blocks],
            impacts: vec![Zeroable::zeroed(); blocks],
            marks: vec![Zeroable::zeroed(); blocks],
            joint_scratch: vec![Floats::default(); blocks * most_rows],
            joint_marks: vec![Zeroable::zeroed(); blocks],
            ..Self::default()
        };
        (0..2 * pairs).for_each(|body| bench.add_body(body, &mut random));
        (0..pairs).for_each(|pair| bench.add_constraints([2 * pair, 2 * pair + 1], &mut random));
        // Each later class replaces the manifolds of the pairs that it touches, which leaves some of every kind.
        [[3, 3], [2, 2], [1, 1], [2, 0]]
            .into_iter()
            .for_each(|classes| bench.run(Isa::PORTABLE, Job::Collide(classes, false)));
        for center in &mut bench.centers {
            center[0] += f64::from(random.maybe(0.02));
        }
        bench
    }

    fn add_body(&mut self, body: u32, random: &mut Random) {
        let ([x, y], turn) = (random.pair(0.45), Rotation::from_angle(random.between(-PI, PI)));
        let (inverse_mass, inverse_inertia) = (random.between(0.2, 3.0), random.between(0.0, 9.0));
        let direction = turn * talux::Vec2::new(1.0, 0.0);
        self.rows.push(body);
        self.centers.push([1e4 + f64::from(body / 2) + f64::from(x), f64::from(y)]);
        self.frames.push(Frame { cos: direction.x, sin: direction.y, inverse_mass, inverse_inertia });
        self.extents.push(Extent { local_center: random.pair(0.05), reach: 0.5, safe_travel: 0.02 });
        let free = [1.0, f32::from(!body.is_multiple_of(5))];
        self.mobility.push(Mobility { free, dominance: f32::from(body.is_multiple_of(7)), crowding: 0.0 });
        let sizes = [(3.0, inverse_mass), (3.0, inverse_mass), (0.02, 0.0), (10.0, 0.0), (0.5, 0.0)];
        for (column, (size, inverse_mass)) in self.motions.iter_mut().zip(sizes) {
            column.push(random.motion(size, inverse_mass));
        }
        self.rest.push(Rest { time: random.maybe(1.0), speed: random.maybe(6.0), ..Rest::default() });
        for class in 0..4 {
            let (center, radius) = (random.pair(0.05), if class < 2 { 0.2 } else { random.maybe(0.1) });
            self.cores.push(Core { center, radius, hull: class.into(), body, class, reach: 0.5, ..Core::default() });
        }

        let (block, slot) = (body as usize / BLOCK, body as usize % BLOCK);
        let proxies = &mut self.proxies[block];
        (proxies.shapes[slot], proxies.bodies[slot], proxies.radius[slot]) = (4 * body, body, random.maybe(0.1));
        (proxies.half[0][slot], proxies.half[1][slot]) = (0.4, 0.3);
        self.owned[block][0][slot] = if random.maybe(1.0) > 0.0 { body } else { u32::MAX };
    }

    fn add_constraints(&mut self, bodies: [u32; 2], random: &mut Random) {
        let forces = Forces { normal: [random.maybe(50.0), 0.0], friction: random.between(-5.0, 5.0), rolling: 0.0 };
        let [friction, restitution, conveyor_speed, rolling_arm] = from_fn(|_| random.maybe(1.0));
        let surface = Surface { friction, restitution, conveyor_speed, rolling_arm };
        self.contacts.push(Contact { bodies, forces, surface, ..Contact::default() });

        let axes = from_fn(|_| Axis {
            spring: Spring { hertz: random.maybe(5.0), damping: 0.5, target: 0.1, max_force: 1e3 },
            motor_speed: random.between(-1.0, 1.0),
            motor_force: random.maybe(100.0),
            limits: [-random.maybe(1.0), random.maybe(1.0)],
            ..Axis::default()
        });
        self.joints.push(Joint {
            bodies,
            anchors: from_fn(|_| random.pair(0.5)),
            held: [random.between(-9.0, 9.0), random.between(-9.0, 9.0), 0.0, 0.0],
            direction: [0.6, 0.8],
            ratio: random.between(0.5, 2.0),
            break_force: 500.0,
            break_torque: 500.0,
            axes,
            fixed: bodies.map(|body| self.centers[body as usize].map(|coordinate| coordinate + 2.0)),
            ..Joint::default()
        });
    }
}
