//! One random public call.

use talux::limits::{MAX_DENSITY, MAX_FORCE, MAX_INERTIA, MAX_LENGTH, MAX_MASS, MAX_SPEED};
use talux::{
    BodyId, ChainDef, Explosion, JointDef, JointId, MassData, Motor, Result, ShapeId, Spring, Velocity, Wind, World,
};

use super::dice::Dice;

/// Makes the same calls on any world of the same history.
#[derive(Clone)]
pub struct Caller {
    pub dice: Dice,
    /// The bits of ids that were once alive, of any kind.
    old_ids: Vec<u64>,
}

impl Caller {
    pub fn new(dice: Dice) -> Self {
        Self { dice, old_ids: vec![0, u64::MAX, 1 << 32] }
    }

    fn id(&mut self, live: impl Iterator<Item = u64>) -> u64 {
        let live = Vec::from_iter(live);
        let id =
            if live.is_empty() || self.dice.one_in(20) { self.dice.pick(&self.old_ids) } else { self.dice.pick(&live) };
        self.old_ids.push(id);
        id
    }

    fn body(&mut self, world: &World) -> BodyId {
        BodyId::from_bits(self.id(world.bodies().map(|body| body.id().to_bits())))
    }

    fn shape(&mut self, world: &World) -> ShapeId {
        ShapeId::from_bits(self.id(world.shapes().map(|shape| shape.id().to_bits())))
    }

    fn joint(&mut self, world: &World) -> JointId {
        JointId::from_bits(self.id(world.joints().map(|joint| joint.id().to_bits())))
    }

    /// Adds a body with a shape, unless either is refused.
    pub fn populate(&mut self, world: &mut World) -> Result<()> {
        let body = world.create_body(self.dice.body())?;
        world.create_shape(body, self.dice.shape()?).map(drop)
    }

    /// Makes one call that is not a step.
    pub fn edit(&mut self, world: &mut World) -> Result<()> {
        let (body, shape, joint) = (self.body(world), self.shape(world), self.joint(world));
        let dice = &mut self.dice;
        match dice.below(40) {
            0..2 => world.create_body(dice.body()).map(drop),
            2..6 => world.create_shape(body, dice.shape()?).map(drop),
            6 => world.destroy_body(body),
            7 => world.destroy_shape(shape),
            8 => world.destroy_joint(joint),
            9..11 => self.create_joint(world, body),
            11..13 => self.change_joint(world, joint),
            13..28 => self.change_body(world, body),
            28..33 => self.change_shape(world, shape),
            33..35 => self.write_many(world),
            35..37 => self.change_settings(world),
            37 => {
                let blast =
                    Explosion::new(dice.point(), dice.number(0.0, 3.0, MAX_LENGTH), dice.signed(5.0, MAX_FORCE));
                world.explode(blast.falloff(dice.number(0.0, 2.0, MAX_LENGTH)))
            }
            38 => {
                let wind = Wind::new(dice.vector(20.0, MAX_SPEED)).density(dice.number(0.0, 1.0, MAX_DENSITY));
                world.apply_wind(wind.lift(dice.coefficient(1.0)).wakes(dice.one_in(2)), dice.time_step())
            }
            _ if dice.one_in(20) => world.clear(),
            _ if dice.one_in(2) => {
                let chain = ChainDef::open([(); 4].map(|()| dice.vector(3.0, MAX_LENGTH)));
                world.create_chain(body, &chain).map(drop)
            }
            _ => world.create_shape(world.ground(), dice.shape()?).map(drop),
        }
    }

    fn change_body(&mut self, world: &mut World, id: BodyId) -> Result<()> {
        let (mut body, dice) = (world.body_mut(id)?, &mut self.dice);
        let changed = match dice.below(26) {
            0..3 => body.set_pose(dice.pose()),
            3 => body.set_target_pose(dice.pose(), 10.0 * dice.time_step()),
            4 => body.set_velocity(dice.vector(10.0, MAX_SPEED)),
            5 => body.set_angular_velocity(dice.signed(10.0, MAX_SPEED)),
            6 => body.apply_force_at(dice.vector(100.0, MAX_FORCE), dice.point()),
            7 => body.apply_impulse_at(dice.vector(5.0, MAX_FORCE), dice.point()),
            8..11 => body.set_body_type(dice.body_type()),
            11..13 => body.set_enabled(!dice.one_in(3)),
            13 => {
                let (mass, inertia) = (dice.number(0.1, 50.0, MAX_MASS), dice.number(0.1, 50.0, MAX_INERTIA));
                let data = MassData::new(mass, dice.vector(1.0, MAX_LENGTH), inertia);
                body.set_mass_data(dice.one_in(2).then_some(data))
            }
            14 => body.wake(),
            15..18 => body.sleep(),
            18 => body.set_can_sleep(!dice.one_in(3))?.set_bullet(dice.one_in(2)),
            19 => body.set_lock_x(dice.one_in(3))?.set_lock_y(dice.one_in(3))?.set_fixed_rotation(dice.one_in(3)),
            20 => body.set_dominance(dice.pick(&[0, 1, i8::MIN])),
            21 => body.set_linear_damping(dice.coefficient(5.0)),
            22 => body.set_gravity_scale(dice.coefficient(2.0)),
            23 => body.set_sleep_speed(dice.number(0.0, 1.0, MAX_SPEED)),
            24 => body.clear_forces(),
            _ => body.clear_contact_cache(),
        };
        changed.map(drop)
    }

    fn change_shape(&mut self, world: &mut World, id: ShapeId) -> Result<()> {
        let (mut shape, dice) = (world.shape_mut(id)?, &mut self.dice);
        let changed = match dice.below(6) {
            0..2 => shape.set_geometry(dice.geometry()?),
            2 => shape.set_material(dice.material()),
            3 => shape.set_filter(dice.filter()),
            4 => shape.set_sensor(dice.one_in(3)),
            _ => shape.set_hit_events(dice.one_in(2)),
        };
        changed.map(drop)
    }

    fn create_joint(&mut self, world: &mut World, b: BodyId) -> Result<()> {
        let a = if self.dice.one_in(4) { world.ground() } else { self.body(world) };
        let dice = &mut self.dice;
        let (anchor, other, axis, ratio) = (dice.point(), dice.point(), dice.vector(1.0, 1e30), dice.coefficient(3.0));
        let def = match dice.below(12) {
            0 => JointDef::revolute(a, b, anchor),
            1 => JointDef::prismatic(a, b, anchor, axis),
            2 => JointDef::distance(a, b, anchor, other),
            3 => JointDef::rope(a, b, anchor, other, ratio),
            4 => JointDef::weld(a, b, anchor),
            5 => JointDef::wheel(a, b, anchor, axis),
            6 => JointDef::motor_joint(a, b, anchor),
            7 => JointDef::mouse(b, anchor),
            8 => JointDef::gear(a, b, ratio),
            9 => JointDef::pulley(a, b, [anchor, other], [dice.point(), dice.point()], ratio),
            10 => JointDef::ratchet(a, b, ratio),
            _ => JointDef::filter(a, b),
        };
        world.create_joint(def).map(drop)
    }

    fn change_joint(&mut self, world: &mut World, id: JointId) -> Result<()> {
        let (mut joint, dice) = (world.joint_mut(id)?, &mut self.dice);
        let changed = match dice.below(7) {
            0 => joint.set_motor(Motor::new(dice.signed(5.0, MAX_SPEED), dice.number(0.0, 100.0, MAX_FORCE))),
            1 => joint.set_limits([dice.number(-1.0, 0.5, MAX_LENGTH), dice.number(0.0, 3.0, MAX_LENGTH)]),
            2 => joint.set_spring(Spring::new(dice.coefficient(10.0), dice.coefficient(2.0))),
            3 => joint.set_target(dice.point()),
            4 => joint.set_break_force(dice.number(0.0, 100.0, MAX_FORCE)),
            5 => joint.set_collide_connected(dice.one_in(2)),
            _ => joint.reset_warm_start(),
        };
        changed.map(drop)
    }

    fn write_many(&mut self, world: &mut World) -> Result<()> {
        let ids = Vec::from_iter((0..self.dice.below(6)).map(|_| self.body(world)));
        let dice = &mut self.dice;
        let poses = Vec::from_iter(ids.iter().map(|_| dice.pose()));
        let velocities = Vec::from_iter(ids.iter().map(|_| Velocity::new(dice.vector(5.0, MAX_SPEED), 0.0)));
        let skipped = match dice.below(3) {
            0 => world.write_poses(&ids, &poses),
            1 => world.write_target_poses(&ids, &poses, 10.0 * dice.time_step()),
            _ => world.write_velocities(&ids, &velocities),
        };
        skipped.map(drop)
    }

    fn change_settings(&mut self, world: &mut World) -> Result<()> {
        let (mut settings, dice) = (world.settings(), &mut self.dice);
        match dice.below(12) {
            0 => settings.gravity = dice.vector(10.0, MAX_SPEED).into(),
            1 => (settings.sleep, settings.time_to_sleep) = (!dice.one_in(4), dice.coefficient(0.1)),
            2 => (settings.solver_iterations, settings.relax_iterations) = (dice.below(4) as u32, dice.below(4) as u32),
            3 => (settings.contact_hertz, settings.contact_damping) = (dice.coefficient(60.0), dice.coefficient(20.0)),
            4 => (settings.joint_hertz, settings.joint_damping) = (dice.coefficient(60.0), dice.coefficient(5.0)),
            5 => settings.push_speed = dice.number(0.0, 5.0, MAX_SPEED),
            6 => {
                (settings.allowed_penetration, settings.gap_share) =
                    (dice.number(0.0, 0.1, 1.0), dice.number(0.1, 1.0, 1.0))
            }
            7 => settings.restitution_threshold = dice.number(0.0, 2.0, MAX_SPEED),
            8 => (settings.persistent_manifolds, settings.deepest_point_only) = (dice.one_in(2), dice.one_in(3)),
            9 => settings.max_speed = dice.number(5.0, 100.0, MAX_SPEED),
            10 => settings.max_angular_speed = dice.number(5.0, 100.0, MAX_SPEED),
            _ => settings.continuous = !dice.one_in(3),
        }
        world.set_settings(settings)
    }
}
