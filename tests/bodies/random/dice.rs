//! Seeded arguments: mostly ordinary, sometimes invalid, and if asked, at the ends of their ranges.

use talux::{BodyDef, BodyType, Filter, Geometry, Material, Pose, Result, ShapeDef, limits};

#[derive(Clone)]
pub struct Dice {
    state: u64,
    /// Whether valid numbers can be extreme.
    pub wild: bool,
}

impl Dice {
    pub fn new(seed: u64, wild: bool) -> Self {
        Self { state: seed, wild }
    }

    /// Steele, Lea and Flood's SplitMix64.
    pub fn below(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % count as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A number that is usually from `low` to `high`, for an argument whose size may be up to `limit`.
    pub fn number(&mut self, low: f32, high: f32, limit: f32) -> f32 {
        if self.one_in(100) {
            self.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN])
        } else if self.wild && self.one_in(8) {
            self.pick(&[limit, -limit, limit, 0.01 * limit, limit.sqrt(), 0.0, 1e-3, 1e-6, 1e-9, 1e-40])
        } else {
            low + (high - low) * self.below(1001) as f32 / 1000.0
        }
    }

    pub fn coefficient(&mut self, high: f32) -> f32 {
        self.number(0.0, high, limits::MAX_COEFFICIENT)
    }

    pub fn signed(&mut self, size: f32, limit: f32) -> f32 {
        self.number(-size, size, limit)
    }

    pub fn vector(&mut self, size: f32, limit: f32) -> [f32; 2] {
        [self.signed(size, limit), self.signed(size, limit)]
    }

    pub fn point(&mut self) -> [f64; 2] {
        self.vector(3.0, limits::MAX_POSITION as f32).map(f64::from)
    }

    pub fn pose(&mut self) -> Pose {
        Pose::new(self.point(), self.signed(4.0, 1e30))
    }

    pub fn time_step(&mut self) -> f32 {
        self.number(0.005, 0.03, limits::MAX_TIME_STEP)
    }

    pub fn body_type(&mut self) -> BodyType {
        self.pick(&[BodyType::Static, BodyType::Kinematic, BodyType::Dynamic, BodyType::Dynamic, BodyType::Dynamic])
    }

    pub fn body(&mut self) -> BodyDef {
        let pose = self.pose();
        let def = BodyDef::new(self.body_type()).position(pose.position).rotation(pose.rotation);
        let def = def.asleep(self.one_in(4)).enabled(!self.one_in(12)).bullet(self.one_in(6));
        if self.one_in(2) { def } else { def.velocity(self.vector(10.0, limits::MAX_SPEED)) }
    }

    pub fn geometry(&mut self) -> Result<Geometry> {
        let [one, two] = [(); 2].map(|()| self.number(0.1, 1.2, limits::MAX_LENGTH));
        let [a, b, c, d] = [(); 4].map(|()| self.vector(1.0, limits::MAX_LENGTH));
        match self.below(7) {
            0 => Geometry::circle(one),
            1 => Geometry::circle(one)?.translated(a),
            2 => Geometry::capsule(a, b, one),
            3 => Geometry::segment(a, b),
            4 => Geometry::polygon([a, b, c, d]),
            5 => Geometry::rectangle(one, two)?.rounded(0.1)?.translated(a),
            _ => Geometry::rectangle(one, two),
        }
    }

    pub fn material(&mut self) -> Material {
        let mut material = Material::default();
        (material.density, material.friction) = (self.number(0.1, 20.0, limits::MAX_DENSITY), self.coefficient(1.0));
        if self.one_in(3) {
            material.restitution = self.number(0.0, 1.0, 1.0);
        }
        if self.one_in(10) {
            material.conveyor_speed = self.signed(2.0, limits::MAX_SPEED);
            material.rolling_resistance = self.coefficient(0.3);
        }
        material
    }

    pub fn filter(&mut self) -> Filter {
        Filter::default()
            .category(self.pick(&[1, 1, 2]))
            .mask(self.pick(&[3, 3, 3, 1]))
            .group(self.pick(&[0, 0, 0, 1, -1]))
    }

    pub fn shape(&mut self) -> Result<ShapeDef> {
        let def = ShapeDef::new(self.geometry()?).material(self.material()).filter(self.filter());
        let def = if self.one_in(12) { def.one_way(self.vector(1.0, 1e30)) } else { def };
        Ok(def.sensor(self.one_in(8)).hit_events(self.one_in(3)))
    }
}
