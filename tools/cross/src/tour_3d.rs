//! A small 3D world that uses every feature, and a script that makes every kind of edit.

use talux::d3::*;

use crate::dice::Dice;

/// The user data of the bodies that the script may do anything to.
const LOOSE: u64 = 1;

/// Fills an empty world.
pub fn build(world: &mut World) -> Result<()> {
    let (ground, mut dice, cube) = (world.ground(), Dice(0), Geometry::cuboid(0.5, 0.5, 0.5)?);
    let floor = Geometry::cuboid(60.0, 1.0, 60.0)?.translated([0.0, -1.0, 0.0])?;
    world.create_shape(ground, ShapeDef::new(floor).hit_events(true))?;
    let funnel = [[0.0, 0.1, 0.0], [-4.0, 1.0, -4.0], [-4.0, 1.0, 4.0], [4.0, 1.0, 4.0], [4.0, 1.0, -4.0]];
    world.create_shape(ground, Geometry::mesh(funnel, [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]])?)?;
    for _ in 0..16 {
        drop_body(world, &mut dice)?;
    }
    let paddle = BodyDef::kinematic().position([-2.0, 1.5, 0.0]).angular_velocity([0.0, 1.0, 0.0]);
    add(world, paddle, Geometry::capsule([-0.8, 0.0, 0.0], [0.8, 0.0, 0.0], 0.1)?)?;
    // A slider on flush tiles.
    for x in [10.0, 11.0, 12.0] {
        add(world, BodyDef::fixed().position([x, 0.5, 0.0]), cube.clone())?;
    }
    add(world, BodyDef::dynamic().position([10.0, 1.5, 0.0]).velocity([4.0, 0.0, 0.0]), cube.clone())?;
    add_deck(world)?;
    // One that falls asleep, one that starts so, and one far from the origin.
    add(world, BodyDef::dynamic().position([-20.0, 0.5, 0.0]), cube.clone())?;
    add(world, BodyDef::dynamic().position([-22.0, 0.5, 0.0]).asleep(true), cube.clone())?;
    let far = BodyDef::dynamic().position([1e8, -1e8, 1e8]).angular_velocity([3.0, 1.0, 2.0]).linear_damping(1.0);
    add(world, far, Geometry::cuboid(0.2, 0.4, 0.8)?)?;
    // A heavy load on a light one.
    add(world, BodyDef::dynamic().position([-25.0, 0.5, 0.0]).can_sleep(false), cube.clone())?;
    add(world, BodyDef::dynamic().position([-25.0, 1.5, 0.0]), ShapeDef::new(cube).density(1000.0))?;
    // A plank with more contacts than there are colours.
    add(world, BodyDef::dynamic().position([20.0, 0.1, 0.0]), Geometry::cuboid(4.5, 0.1, 0.5)?)?;
    for index in 0..24 {
        add(world, BodyDef::dynamic().position([16.0 + 0.34 * f64::from(index), 0.4, 0.0]), Geometry::sphere(0.15)?)?;
    }
    let bullet = BodyDef::dynamic().position([-10.0, 6.0, 0.0]).velocity([100.0, -60.0, 3.0]).bullet(true);
    add(world, bullet, Geometry::sphere(0.05)?)?;
    // A sensor that the bullet crosses, and one that bodies fall into.
    add(world, BodyDef::fixed().position([-7.5, 4.5, 0.0]), ShapeDef::new(Geometry::sphere(0.2)?).sensor(true))?;
    world.create_shape(ground, ShapeDef::new(Geometry::cuboid(1.0, 1.5, 1.0)?).sensor(true))?;
    add_cradle(world)?;
    world.create_character(CharacterDef::new([2.0, 0.6, 2.0]))?;
    add_chains(world)
}

/// A deck that rises and turns under two riders. It is two tiles of one height field, with a hole and two materials.
fn add_deck(world: &mut World) -> Result<()> {
    let materials = [SurfaceMaterial::new(0.1, 0.0), SurfaceMaterial::new(0.9, 0.3)];
    let tile = Geometry::height_field([3, 3], [1.0; 2], [0.0; 9], [3])?.with_materials(materials, [0, 1, 1, 0])?;
    let def = BodyDef::kinematic().position([0.0, 1.0, -20.0]).velocity([0.0, 1.0, 0.0]);
    let deck = add(world, def.angular_velocity([0.0, 0.5, 0.1]), tile.clone())?;
    world.create_shape(deck, tile.translated([-2.0, 0.0, 0.0])?)?;
    for (shape, z) in [(Geometry::cuboid(0.3, 0.2, 0.3)?, -19.5), (Geometry::sphere(0.2)?, -18.7)] {
        add(world, BodyDef::dynamic().position([-1.0, 1.2, z]).velocity([3.0, 0.0, 0.0]), shape)?;
    }
    Ok(())
}

/// Three elastic balls that hang side by side. The first swings into the others.
fn add_cradle(world: &mut World) -> Result<()> {
    for (x, speed) in [(-30.5, 3.0), (-30.0, 0.0), (-29.6, 0.0)] {
        let def = BodyDef::dynamic().position([x, 1.0, 10.0]).velocity([speed, 0.0, 0.0]);
        let ball = add(world, def, ShapeDef::new(Geometry::sphere(0.2)?).restitution(1.0))?;
        world.create_joint(JointDef::ball(world.ground(), ball, [x, 2.0, 10.0]))?;
    }
    Ok(())
}

/// Chains of each kind of joint that hang from the ground. The last is closed into a loop.
fn add_chains(world: &mut World) -> Result<()> {
    type Maker = fn(BodyId, BodyId, [f64; 3]) -> JointDef;
    let makers: [Maker; 5] = [
        |a, b, at| JointDef::weld(a, b, at),
        |a, b, at| JointDef::revolute(a, b, at, [0.0, 0.3, 1.0]).limits(-0.5, 0.5),
        |a, b, at| JointDef::revolute(a, b, at, Vec3::Y).motor(Motor::new(2.0, 5.0)),
        |a, b, at| JointDef::ball(a, b, at),
        |a, b, at| JointDef::ball(a, b, at).collide_connected(true),
    ];
    let mut links = [world.ground(); 5];
    for (make, z) in makers.into_iter().zip([10.0, 12.0, 14.0, 16.0, 18.0]) {
        for index in 1..links.len() {
            let x = index as f64;
            links[index] = add(world, BodyDef::dynamic().position([x, 4.0, z]), Geometry::cuboid(0.4, 0.1, 0.2)?)?;
            world.create_joint(make(links[index - 1], links[index], [x - 0.5, 4.0, z]))?;
        }
    }
    world.create_joint(JointDef::ball(links[1], links[4], [2.5, 5.0, 18.0]))?;
    add_arms(world)
}

/// Three arms of one shape, which share the direct solver's lanes, with a different general joint in each place. They are
/// flung hard enough to need mending.
fn add_arms(world: &mut World) -> Result<()> {
    let (dice, mut kinds) = (&mut Dice(1), (3..JOINT_KINDS).cycle());
    for z in [22.0, 25.0, 28.0] {
        let mut last = world.ground();
        for (x, kind) in [1.0, 2.0, 3.0].into_iter().zip(&mut kinds) {
            let def = BodyDef::dynamic().position([x, 4.0, z]).velocity(dice.vector::<3, Vec3>() * 10.0);
            let link = add(world, def, Geometry::cuboid(0.4, 0.1, 0.2)?)?;
            world.create_joint(joint_of(kind, [std::mem::replace(&mut last, link), link], [x - 0.5, 4.0, z].into()))?;
        }
    }
    Ok(())
}

const JOINT_KINDS: usize = 11;

/// The first three are plain.
fn joint_of(kind: usize, [a, b]: [BodyId; 2], at: Position) -> JointDef {
    let (spring, motor, turning) = (Spring::new(4.0, 0.5), Motor::new(1.0, 2.0), AngularMotor::new(Vec3::Y, 0.05));
    let freedom = Freedom::limited(-0.3, 0.4).motor(motor).spring(spring);
    match kind {
        0 => JointDef::ball(a, b, at),
        1 => JointDef::weld(a, b, at),
        2 => JointDef::revolute(a, b, at, Vec3::X),
        3 => JointDef::ball(a, b, at).axis(Vec3::X).cone(0.6).limits(-0.3, 0.3).angular_motor(turning),
        4 => JointDef::prismatic(a, b, at, Vec3::X).limits(-0.2, 0.2).motor(motor),
        5 => JointDef::wheel(a, b, at, Vec3::Y, Vec3::X).spring(spring).motor(motor).steering(Steering::new(0.3)),
        6 => JointDef::rope(a, b, at, at + Vec3::X * 0.2, 0.5),
        7 => JointDef::six_axis(a, b, at, Rotation::IDENTITY)
            .freedom(JointAxis::Y, freedom)
            .freedom(JointAxis::TurnX, freedom),
        8 => JointDef::weld(a, b, at).spring(spring).break_torque(2.0),
        9 => JointDef::motor_joint(a, b, at).spring(spring).linear_spring(spring.max_force(20.0)),
        _ => JointDef::ball(a, b, at).spring(spring),
    }
}

/// Changes a setting, unless the joint is of a kind that refuses it.
fn edit_joint(mut joint: JointMut<'_>, dice: &mut Dice) {
    let _ = match dice.below(6) {
        0 => joint.set_collide_connected(dice.flip()),
        1 => joint.set_motor(Motor::new(dice.between(-2.0, 2.0), 3.0)),
        2 => joint.set_spring(dice.flip().then_some(Spring::new(3.0, 1.0))),
        3 => joint.set_limits([0.1, 0.5]),
        4 => joint.set_break_force(dice.between(0.0, 50.0)),
        _ => joint.reset_warm_start(),
    };
}

/// Makes an [`edit`], and takes a step.
pub fn advance(world: &mut World, seed: u64) -> Result<()> {
    edit(world, seed)?;
    world.step(1.0 / 60.0, 4)
}

/// Makes an edit that depends only on the world and the seed.
pub fn edit(world: &mut World, seed: u64) -> Result<()> {
    let dice = &mut Dice(seed << 32 | world.steps());
    let body = dice.pick(world.bodies().filter(|body| body.user_data() == LOOSE).map(|body| body.id()));
    let shape = body.and_then(|body| dice.pick(world.body(body).ok()?.shapes()));
    let joint = dice.pick(world.joints().map(|joint| joint.id()));
    match (dice.below(16), body, shape, joint) {
        (0, ..) => drop_body(world, dice)?,
        (1, Some(body), ..) => world.destroy_body(body)?,
        (2, Some(body), ..) => world.create_shape(body, any_shape(dice)?).map(drop)?,
        (3, _, Some(shape), _) => world.destroy_shape(shape)?,
        (4, _, Some(shape), _) => world.shape_mut(shape)?.set_geometry(any_convex(dice)?).map(drop)?,
        (5, _, Some(shape), _) => {
            let filter = Filter::default().category(1 << dice.below(2));
            world.shape_mut(shape)?.set_density(dice.between(0.5, 4.0))?.set_filter(filter).map(drop)?;
        }
        (6, Some(body), ..) => tie(world, body, dice)?,
        (7, .., Some(joint)) => world.destroy_joint(joint)?,
        (8, .., Some(joint)) => edit_joint(world.joint_mut(joint)?, dice),
        (9, Some(body), ..) if dice.flip() => disturb(world, body, dice)?,
        (10, _, Some(shape), _) if dice.flip() => world.shape_mut(shape)?.set_sensor(dice.below(3) == 0).map(drop)?,
        (_, Some(body), ..) => edit_body(world, body, dice)?,
        _ => {}
    }
    steer(world, dice)
}

/// Has the character act on what a query finds, so that the answers reach the hash.
fn steer(world: &mut World, dice: &mut Dice) -> Result<()> {
    let Some((id, body, feet)) = world.characters().next().map(|it| (it.id(), it.body(), it.position())) else {
        return Ok(());
    };
    let (eye, by, others) = (feet + Vec3::Y, dice.vector::<3, Vec3>() * 2.0, QueryFilter::new().exclude(body));
    let seen = match dice.below(12) {
        0 => world.cast_ray(Ray::new(eye, by), others)?.map(|hit| hit.point),
        1 => world.cast_shape(&any_convex(dice)?, Pose::new(eye, any_rotation(dice)), by, others)?.map(|hit| hit.point),
        2 => world.closest_point(eye, 5.0, others.fixed(false))?.map(|nearest| nearest.point),
        _ => None,
    };
    let mut character = world.character_mut(id)?;
    match (seen, dice.below(60)) {
        (Some(point), _) => character.walk((point - feet) * 2.0),
        (_, 0) => character.jump(3.0),
        (_, 1) => character.set_velocity(by),
        (_, 2) => character.set_up(Vec3::Y + by * 0.02),
        (_, 3) => character.reset_up()?.set_settings(CharacterSettings::default()),
        _ => return Ok(()),
    }
    .map(drop)
}

/// Makes one of the calls that act on many bodies.
fn disturb(world: &mut World, body: BodyId, dice: &mut Dice) -> Result<()> {
    let center = world.body(body)?.position() + dice.vector::<3, Vec3>();
    match dice.below(4) {
        0 => world.explode(Explosion::new(center, 1.0, 0.5).falloff(2.0)),
        1 => world.stabilize(1.0 / 60.0, 2),
        2 => world.write_velocities(&[body; 20], &[Velocity::new(Vec3::Y, Vec3::X); 20]).map(drop),
        _ => world.body_mut(body)?.clear_contact_cache().map(drop),
    }
}

fn tie(world: &mut World, a: BodyId, dice: &mut Dice) -> Result<()> {
    let others = world.bodies().filter(|body| body.user_data() == LOOSE && body.id() != a);
    let (b, at) = (dice.pick(others.map(|body| body.id())).unwrap_or(world.ground()), world.body(a)?.position());
    world.create_joint(joint_of(dice.below(JOINT_KINDS), [a, b], at)).map(drop)
}

fn edit_body(world: &mut World, id: BodyId, dice: &mut Dice) -> Result<()> {
    let (mut body, vector) = (world.body_mut(id)?, dice.vector::<3, Vec3>());
    let near = Pose::new(body.get().position() + vector * 0.1, any_rotation(dice));
    let mass = MassData::new(2.0, vector * 0.05, [[0.3, 0.1, 0.0], [0.1, 0.4, 0.0], [0.0, 0.0, 0.5]]);
    match dice.below(13) {
        0 => body.set_velocity(vector),
        1 => body.set_pose(near),
        2 => body.set_target_pose(near, 0.5),
        3 => body.set_body_type([BodyType::Static, BodyType::Kinematic, BodyType::Dynamic][dice.below(6).min(2)]),
        4 => body.set_enabled(dice.below(4) > 0),
        5 => body.set_bullet(dice.flip())?.set_lock_z(dice.below(8) == 0),
        6 => body.set_mass_data(dice.flip().then_some(mass)),
        7 => body.apply_force_at(vector * 5.0, near.position),
        8 => body.apply_impulse(vector * 0.1),
        9 => body.apply_torque(vector)?.clear_forces(),
        10 => body.set_rotation_locks([dice.flip(), false, dice.flip()]),
        11 => body.wake(),
        // An island that something keeps awake refuses.
        _ => return body.sleep().map(drop).or(Ok(())),
    }
    .map(drop)
}

fn add(world: &mut World, body: BodyDef, shape: impl Into<ShapeDef>) -> Result<BodyId> {
    let body = world.create_body(body)?;
    world.create_shape(body, shape).map(|_| body)
}

fn drop_body(world: &mut World, dice: &mut Dice) -> Result<()> {
    let position = [dice.between(-2.0, 2.0), dice.between(2.0, 5.0), dice.between(-2.0, 2.0)].map(f64::from);
    let def = BodyDef::dynamic().position(position).rotation(any_rotation(dice)).user_data(LOOSE);
    let def = match dice.below(10) {
        0 => def.lock_x(true),
        1 => def.fixed_rotation(true),
        2 => def.gravity_scale(2.0).angular_damping(1.0),
        _ => def,
    };
    add(world, def, any_shape(dice)?).map(drop)
}

/// A turn about any axis.
pub fn any_rotation(dice: &mut Dice) -> Rotation {
    dice.vector::<4, Rotation>().normalized().unwrap_or_default()
}

/// A convex shape of any kind.
pub fn any_geometry(dice: &mut Dice) -> Result<Geometry> {
    let size = dice.between(0.2, 0.6);
    match dice.below(6) {
        0 => Geometry::sphere(size)?.translated([0.1, 0.0, 0.0]),
        1 => Geometry::capsule([-size, 0.0, 0.0], [size, 0.1, 0.1], 0.2),
        2 => Geometry::cuboid(size, 0.3, 0.4),
        3 => Geometry::cuboid(size, 0.2, 0.1)?.rounded(0.1)?.rotated(any_rotation(dice)),
        kind => Geometry::hull((0..[12, 90][kind - 4]).map(|_| dice.vector::<3, Vec3>() * (size / 3.0))),
    }
}

/// As often one of those as a cylinder, a cone, or a hull of very many vertices, which may be rounded.
pub fn any_convex(dice: &mut Dice) -> Result<Geometry> {
    let (end, radius) = (Vec3::new(dice.between(0.05, 0.6), 0.02, 0.0), dice.between(0.15, 0.5));
    let core = match dice.below(10) {
        0 | 1 => Geometry::cylinder(-end, end, radius)?,
        2 | 3 => Geometry::cone(-end, end, radius)?,
        4 => Geometry::hull((0..[8, 100][dice.below(2)]).map(|_| any_rotation(dice) * Vec3::X * radius + end))?,
        _ => return any_geometry(dice),
    };
    core.rounded([0.0, 0.0, 0.05][dice.below(3)])
}

fn any_shape(dice: &mut Dice) -> Result<ShapeDef> {
    let def = ShapeDef::new(any_convex(dice)?).density(dice.between(0.5, 4.0)).friction(dice.between(0.0, 1.0));
    Ok(match dice.below(8) {
        0 => def.restitution(0.7),
        1 => def.filter(Filter::default().category(2).mask(1).group(-1)),
        _ => def,
    })
}
