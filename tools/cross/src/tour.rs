//! A small world that uses every feature, and a script that makes every kind of edit.
//!
//! The script keeps no state of its own, so it can go on in any copy of the world. The tests, the comparison of
//! platforms and the fixtures all use it: a new feature or edit belongs here too.

use talux::*;

pub use crate::dice::Dice;

/// The user data of the bodies and joints that the script may do anything to.
const LOOSE: u64 = 1;

/// Room for all that the tour makes but its contacts, some of which are dropped.
pub fn cramped() -> Capacities {
    let mut capacities = Capacities::new(200, 300, 40);
    (capacities.joints, capacities.waters, capacities.characters, capacities.particles) = (60, 20, 4, 300);
    capacities
}

/// Fills an empty world.
pub fn build(world: &mut World) -> Result<()> {
    let (ground, mut dice) = (world.ground(), Dice(0));
    world.create_shape(ground, ShapeDef::new(Geometry::segment([-60.0, 0.0], [60.0, 0.0])?).hit_events(true))?;
    world.create_shape(ground, ShapeDef::new(Geometry::circle(1.5)?.translated([0.0, 1.5])?).sensor(true))?;
    let belt = Geometry::rectangle(2.0, 0.2)?.translated([4.0, 0.2])?;
    world.create_shape(ground, ShapeDef::new(belt).conveyor_speed(-1.0))?;
    world.create_chain(ground, &ChainDef::open([[-4.0, 0.1], [-5.0, 0.3], [-6.0, 1.0], [-6.5, 4.0]]))?;
    world.create_shape(ground, ShapeDef::new(Geometry::segment([1.0, 2.0], [3.0, 2.2])?).one_way([0.0, 1.0]))?;
    for x in [-1.0, -0.2, 0.6] {
        add(world, BodyDef::fixed().position([x, 0.2]).user_data(LOOSE), Geometry::rectangle(0.4, 0.2)?)?;
    }
    for _ in 0..12 {
        drop_body(world, &mut dice)?;
    }
    let paddle = BodyDef::kinematic().position([-3.0, 1.0]).angular_velocity(1.0);
    add(world, paddle, Geometry::capsule([-0.8, 0.0], [0.8, 0.0], 0.1)?)?;

    // One that falls asleep, one that starts so, and one far from the origin.
    let cube = Geometry::rectangle(0.5, 0.5)?;
    add(world, BodyDef::dynamic().position([-20.0, 0.5]), cube)?;
    add(world, BodyDef::dynamic().position([-22.0, 0.5]).asleep(true), cube)?;
    add(world, BodyDef::dynamic().position([1e8, -1e8]).angular_velocity(3.0).linear_damping(1.0), cube)?;
    // A load that asks for finer substeps.
    add(world, BodyDef::dynamic().position([-25.0, 0.5]).can_sleep(false), cube)?;
    add(world, BodyDef::dynamic().position([-25.0, 1.5]), ShapeDef::new(cube).density(1000.0))?;
    // A plank with more contacts than there are colours.
    add(world, BodyDef::dynamic().position([20.0, 0.1]), Geometry::rectangle(3.5, 0.1)?)?;
    for index in 0..15 {
        add(world, BodyDef::dynamic().position([17.2 + 0.4 * f64::from(index), 0.4]), Geometry::circle(0.15)?)?;
    }
    let bullet = BodyDef::dynamic().position([-10.0, 6.0]).velocity([100.0, -60.0]).bullet(true);
    add(world, bullet, Geometry::circle(0.05)?)?;
    add_particles(world)?;
    add_joints(world)?;
    add_pond(world)
}

/// Water with a raft and a crate in it, and two characters, of whom one starts on a one-way ledge.
fn add_pond(world: &mut World) -> Result<()> {
    world.create_water(WaterDef::new(Aabb::new([-55.0, 0.0], [-35.0, 1.0])).flow([0.3, 0.0]))?;
    add(world, BodyDef::dynamic().position([-45.0, 1.0]), Geometry::rectangle(2.0, 0.3)?)?;
    add(world, BodyDef::dynamic().position([-41.0, 2.0]), Geometry::rectangle(0.5, 0.5)?)?;
    let ledge = ShapeDef::new(Geometry::segment([-44.0, 3.5], [-36.0, 3.5])?).one_way([0.0, 1.0]);
    world.create_shape(world.ground(), ledge)?;
    world.create_character(CharacterDef::new([-45.0, 1.4]))?;
    world.create_character(CharacterDef::new([-40.0, 3.5]).height(1.2).user_data(5)).map(drop)
}

/// A puddle with a float in it, and a lump of jelly, away from what should sleep.
fn add_particles(world: &mut World) -> Result<()> {
    world.set_particle_settings(ParticleSettings::default().spacing(0.25).sound_speed(20.0))?;
    world.create_chain(world.ground(), &ChainDef::open([[52.0, 3.0], [51.5, 1.0], [50.5, 1.0], [50.0, 3.0]]))?;
    world.fill_particles(Geometry::rectangle(0.5, 0.375)?, Pose::new([51.0, 1.5], 0.0), ParticleDef::water())?;
    world.fill_jelly(Geometry::rectangle(0.375, 0.25)?, Pose::new([55.0, 0.6], 0.3), ParticleDef::sand(), 0.3)?;
    let float = ShapeDef::new(Geometry::circle(0.25)?).density(0.5);
    add(world, BodyDef::dynamic().position([51.0, 2.2]), float).map(drop)
}

fn edit_particles(world: &mut World, dice: &mut Dice) -> Result<()> {
    let id = dice.pick(world.particle_ids().iter().copied()).unwrap_or_default();
    let place = Position::new(51.0, 2.5) + dice.vector::<2, Vec2>() * 0.1;
    let def = ParticleDef::water().viscosity(0.5).tension(0.5).lifetime(dice.between(0.0, 2.0)).user_data(LOOSE);
    match dice.below(30) {
        0..=2 => world.create_particle(place, def).map(drop),
        3 => world.fill_jelly(Geometry::circle(0.25)?, Pose::new(place, 0.0), def, 0.5).map(drop),
        4 => world.destroy_particle(id).map(drop),
        5 => world.destroy_particles_in(Aabb::new(place, [60.0, 9.0])).map(drop),
        6 => world.set_particle_position(id, place).map(drop),
        7 => world.set_particle_velocity(id, dice.vector::<2, Vec2>()).map(drop),
        8 => world.set_particle_settings(world.particle_settings().sound_speed(dice.between(15.0, 25.0))),
        _ => Ok(()),
    }
}

/// Makes this step's edits, and takes it.
pub fn advance(world: &mut World) -> Result<()> {
    let mut dice = Dice(world.steps());
    edit(world, &mut dice)?;
    let (dt, substeps) = if dice.below(10) == 0 { (1.0 / 144.0, 2) } else { (1.0 / 60.0, 4) };
    world.step(dt, substeps)
}

/// Makes a few edits of any kind.
pub fn edit(world: &mut World, dice: &mut Dice) -> Result<()> {
    let mut loose = || dice.pick(world.bodies().filter(|body| body.user_data() == LOOSE).map(|body| body.id()));
    let (Some(body), Some(other)) = (loose(), loose()) else { return drop_body(world, dice) };
    let (shape, position) = (dice.pick(world.body(body)?.shapes()), world.body(body)?.position());
    match (dice.below(20), shape) {
        (0 | 1, _) => drop_body(world, dice)?,
        (2, _) => world.destroy_body(body)?,
        (3, _) => _ = world.create_shape(body, any_shape(dice)?)?,
        (4, Some(shape)) => world.destroy_shape(shape)?,
        (5, _) if body != other => {
            let rope = JointDef::rope(body, other, position, world.body(other)?.position(), 3.0);
            world.create_joint(rope.break_force(dice.between(1.0, 100.0)).user_data(LOOSE))?;
        }
        (6, _) => {
            let loose = world.joints().filter(|joint| joint.user_data() == LOOSE).map(|joint| joint.id());
            dice.pick(loose).map_or(Ok(()), |joint| world.destroy_joint(joint))?;
        }
        (7, _) => {
            let mut settings = world.settings();
            (settings.relax_iterations, settings.deepest_point_only) = (1 + dice.below(2) as u32, dice.below(8) == 0);
            world.set_settings(settings)?;
        }
        (8, _) => world.explode(Explosion::new(position + dice.vector::<2, Vec2>(), 1.0, 0.5).falloff(1.0))?,
        (9, _) => world
            .apply_wind(Wind::new(dice.vector::<2, Vec2>()).region(Aabb::new([-9.0, 0.0], [9.0, 9.0])), 1.0 / 60.0)?,
        (10, _) => world.stabilize(1.0 / 60.0, 2)?,
        (11, _) => _ = world.write_poses(&[body, BodyId::NULL], &[Pose::new(position, 1.0); 2])?,
        (12, _) => _ = world.write_velocities(&[body, other], &[Velocity::new(dice.vector::<2, Vec2>(), 1.0); 2])?,
        (13, _) => shoot(world, position, dice)?,
        _ => {}
    }
    // These may be refused, as when the body has just gone or the joint has no motor. That must leave no trace.
    let _ = edit_body(world, body, dice);
    let _ = edit_shape(world, shape.unwrap_or_default(), dice);
    let _ = edit_joint(world, dice);
    edit_particles(world, dice)?;
    let _ = edit_water(world, dice);
    let _ = edit_character(world, dice);
    Ok(())
}

fn edit_water(world: &mut World, dice: &mut Dice) -> Result<()> {
    let Some(id) = dice.pick(world.waters().map(|water| water.id())) else { return Ok(()) };
    match dice.below(20) {
        0 => world.water_mut(id)?.set_surface(dice.between(0.5, 1.5).into()).map(drop),
        1 => world.water_mut(id)?.set_flow(dice.vector::<2, Vec2>() * 0.2).map(drop),
        2 => world.create_water(WaterDef::new(Aabb::new([-50.0, 0.0], [-40.0, 2.0])).density(0.2)).map(drop),
        3 | 4 if id.slot() > 0 => world.destroy_water(id),
        _ => Ok(()),
    }
}

fn edit_character(world: &mut World, dice: &mut Dice) -> Result<()> {
    let Some(id) = dice.pick(world.characters().map(|character| character.id())) else { return Ok(()) };
    let (mut character, vector) = (world.character_mut(id)?, dice.vector::<2, Vec2>());
    let mut settings = character.get().settings();
    settings.mass = dice.between(1.0, 3.0);
    match dice.below(30) {
        0..=3 => character.walk(vector.x).map(drop),
        4 => character.jump(3.0).map(drop),
        5 => character.drop_through().map(drop),
        6 => character.set_velocity(vector).map(drop),
        7 => character.set_settings(settings).map(drop),
        8 => {
            world.destroy_character(id).and_then(|()| world.create_character(CharacterDef::new([-43.0, 4.0]))).map(drop)
        }
        _ => Ok(()),
    }
}

/// Pushes what a ray and a cast shape hit, so that the answers to queries reach the state too.
fn shoot(world: &mut World, at: Position, dice: &mut Dice) -> Result<()> {
    let (way, filter) = (dice.vector::<2, Vec2>(), QueryFilter::default());
    let by_ray = world.cast_ray(Ray::new(at - way, way), filter)?;
    let by_shape = world.cast_shape(&any_geometry(dice)?, Pose::new(at - way, 1.0), way, filter)?;
    for hit in [by_ray, by_shape].into_iter().flatten() {
        if hit.body != world.ground() {
            world.body_mut(hit.body)?.apply_impulse_at(hit.normal * -hit.fraction, hit.point)?;
        }
    }
    Ok(())
}

fn edit_body(world: &mut World, id: BodyId, dice: &mut Dice) -> Result<()> {
    let (mut body, vector) = (world.body_mut(id)?, dice.vector::<2, Vec2>());
    let (near, kind) =
        (body.get().position() + vector * 0.1, [BodyType::Static, BodyType::Kinematic, BodyType::Dynamic]);
    match dice.below(20) {
        0 => body.set_velocity(vector),
        1 => body.set_pose(Pose::new(near, vector.x)),
        2 => body.set_target_pose(Pose::new(near, vector.x), 0.5),
        3 => body.set_body_type(kind[dice.below(6).min(2)]),
        4 => body.set_enabled(dice.below(4) > 0),
        5 => body.set_bullet(dice.flip())?.set_lock_y(dice.below(8) == 0),
        6 => body.set_mass_data(dice.flip().then_some(MassData::new(2.0, vector * 0.05, 0.5))),
        7 => body.apply_force_at(vector * 5.0, near),
        8 => body.apply_impulse(vector * 0.3),
        9 => body.apply_torque(vector.x)?.clear_forces(),
        10 => body.wake(),
        11 => body.sleep(),
        12 => body.clear_contact_cache(),
        _ => Ok(&mut body),
    }
    .map(drop)
}

fn edit_shape(world: &mut World, id: ShapeId, dice: &mut Dice) -> Result<()> {
    let mut shape = world.shape_mut(id)?;
    match dice.below(20) {
        0 => shape.set_geometry(any_geometry(dice)?),
        1 => shape.set_density(dice.between(0.5, 4.0))?.set_friction(dice.between(0.0, 1.0)),
        2 => shape.set_filter(Filter::default().category(1 << dice.below(2))),
        3 => shape.set_sensor(dice.below(4) == 0),
        4 => shape.set_hit_events(dice.flip()),
        5 => shape.set_user_data(dice.next()),
        6 => shape.set_one_way(dice.flip().then_some([0.0, 1.0].into())),
        _ => Ok(&mut shape),
    }
    .map(drop)
}

fn edit_joint(world: &mut World, dice: &mut Dice) -> Result<()> {
    let Some(id) = dice.pick(world.joints().map(|joint| joint.id())) else { return Ok(()) };
    let (mut joint, amount, set) = (world.joint_mut(id)?, dice.between(0.5, 3.0), dice.flip());
    match dice.below(11) {
        0 => joint.set_motor(set.then_some(Motor::new(amount, 20.0))),
        1 => joint.set_limits(set.then_some([0.0, amount])),
        2 => joint.set_spring(set.then_some(Spring::new(amount, 0.5))),
        3 => joint.set_linear_motor(set.then_some(LinearMotor::new([amount, 0.0], 5.0))),
        4 => joint.set_linear_spring(set.then_some(Spring::new(amount, 0.5))),
        5 => joint.set_target(joint.get().anchors()[1] + [amount, 0.0].into()),
        6 => joint.set_break_force(set.then_some(1e4 * amount)),
        7 => joint.set_break_torque(set.then_some(1e4 * amount)),
        8 => joint.reset_warm_start(),
        9 => joint.set_collide_connected(set),
        _ => joint.set_user_data(joint.get().user_data() * 3),
    }
    .map(drop)
}

fn add(world: &mut World, body: BodyDef, shape: impl Into<ShapeDef>) -> Result<BodyId> {
    let body = world.create_body(body)?;
    world.create_shape(body, shape).map(|_| body)
}

fn drop_body(world: &mut World, dice: &mut Dice) -> Result<()> {
    let position = [dice.between(-4.0, 4.0), dice.between(1.0, 5.0)].map(f64::from);
    let def = BodyDef::dynamic().position(position).rotation(dice.between(-3.0, 3.0)).user_data(LOOSE);
    let def = match dice.below(10) {
        0 => def.lock_x(true),
        1 => def.fixed_rotation(true).dominance(1),
        2 => def.gravity_scale(2.0).angular_damping(1.0),
        3 => def.enabled(false),
        _ => def,
    };
    add(world, def, any_shape(dice)?).map(drop)
}

fn any_geometry(dice: &mut Dice) -> Result<Geometry> {
    let size = dice.between(0.2, 0.6);
    let corners =
        [[1.0, 0.0], [-0.7, 0.7], [-0.7, -0.7], [0.0, 1.0], [0.0, -1.0], [0.7, 0.7], [0.7, -0.7], [-1.0, 0.0]];
    Ok(match dice.below(5) {
        0 => Geometry::circle(size)?.translated([0.1, 0.0])?,
        1 => Geometry::capsule([-size, 0.0], [size, 0.1], 0.2)?,
        2 => Geometry::rectangle(size, 0.3)?,
        3 => Geometry::rectangle(size, 0.2)?.rounded(0.1)?.rotated(size)?,
        _ => Geometry::polygon(corners[..3 + dice.below(6)].iter().map(|corner| corner.map(|at| at * size)))?,
    })
}

fn any_shape(dice: &mut Dice) -> Result<ShapeDef> {
    let def = ShapeDef::new(any_geometry(dice)?).density(dice.between(0.5, 4.0)).friction(dice.between(0.0, 1.0));
    Ok(match dice.below(8) {
        0 => def.restitution(0.7),
        1 => def.rolling_resistance(0.1),
        2 => def.filter(Filter::default().category(2).mask(1).group(-1)),
        3 => def.sensor(true).user_data(7),
        _ => def,
    })
}

/// A joint of each kind, each between two bodies that hang from the ground.
fn add_joints(world: &mut World) -> Result<()> {
    type Maker = fn(BodyId, BodyId, [f64; 2], [f64; 2]) -> JointDef;
    let makers: [Maker; 12] = [
        |a, b, at, _| JointDef::revolute(a, b, at),
        |a, b, at, _| JointDef::revolute(a, b, at).break_force(1.0).user_data(9),
        |a, b, at, _| JointDef::prismatic(a, b, at, [1.0, 1.0]).limits(-1.0, 1.0),
        |a, b, at, to| JointDef::distance(a, b, at, to),
        |a, b, at, _| JointDef::weld(a, b, at),
        |a, b, _, to| JointDef::wheel(a, b, to, [0.0, 1.0]).spring(Spring::new(4.0, 0.7)).motor(Motor::new(9.0, 5.0)),
        |a, b, _, to| JointDef::motor_joint(a, b, to).linear_spring(Spring::new(3.0, 1.0)),
        |_, b, _, to| JointDef::mouse(b, to),
        |a, b, _, _| JointDef::gear(a, b, -2.0),
        |a, b, at, to| JointDef::pulley(a, b, [at, to], [[at[0], 9.0], [to[0], 9.0]], 1.5),
        |a, b, _, _| JointDef::ratchet(a, b, 0.3),
        |a, b, _, _| JointDef::filter(a, b),
    ];
    for (make, index) in makers.into_iter().zip(0..) {
        let x = 26.0 + 2.5 * f64::from(index);
        let (at, to, bar) = ([x, 4.0], [x + 1.0, 4.0], Geometry::rectangle(0.4, 0.1)?);
        let a = add(world, BodyDef::dynamic().position(at), bar)?;
        let b = add(world, BodyDef::dynamic().position(to), bar)?;
        world.create_joint(JointDef::revolute(world.ground(), a, [x - 0.3, 4.0]))?;
        world.create_joint(make(a, b, at, to))?;
    }
    Ok(())
}
