//! Stabilizing, warm starts, explosions and the fixed step.

use std::f32::consts::PI;

use talux::d3::*;

use crate::rig::*;

fn load_on(world: &World, floor: BodyId) -> f32 {
    world.body(floor).unwrap().contacts().map(|contact| contact.force().y).sum()
}

#[test]
fn stabilize_loads_contacts_and_joints_and_moves_nothing() {
    let mut world = World::new();
    let floor = add_floor(&mut world, 0.6);
    let boxes = [0.5, 1.5, 2.5, 3.5, 4.5].map(|y| add(&mut world, at(0.0, y, 0.0), cube()));
    let bob = add(&mut world, at(9.0, 5.0, 0.0), cube());
    let rod = world.create_joint(JointDef::ball(world.ground(), bob, [9.0, 7.0, 0.0])).unwrap();
    let poses = |world: &World| Vec::from_iter(world.bodies().map(|body| body.pose()));
    let before = poses(&world);
    world.body_mut(bob).unwrap().apply_force([0.0, -5.0, 0.0]).unwrap();
    world.stabilize(DT, 4).unwrap();
    assert_eq!(world.events().count(), 5);
    (0..60).for_each(|_| world.stabilize(DT, 4).unwrap());
    assert_eq!((poses(&world), world.steps()), (before, 0));
    assert_near(load_on(&world, floor), 50.0, 0.1);
    assert_close(world.joint(rod).unwrap().reaction_force(), [0.0, 15.0, 0.0], 0.05);
    assert_close(velocity(&world, boxes[4]), Vec3::ZERO, 1e-3);
    assert!(world.body(boxes[4]).unwrap().is_awake());
}

#[test]
fn stabilize_shares_momentum_through_a_joint_and_the_next_step_sees_the_new_path() {
    let mut world = weightless();
    let light = add(&mut world, at(0.0, 0.0, 0.0).velocity([400.0, 0.0, 0.0]), cube());
    let heavy = add(&mut world, at(2.0, 0.0, 0.0), cube().density(3.0));
    add(&mut world, at(4.0, 0.0, 0.0), cube().density(4.0));
    world.create_joint(JointDef::weld(light, heavy, [1.0, 0.0, 0.0])).unwrap();
    world.stabilize(DT, 4).unwrap();
    assert_eq!([light, heavy].map(|body| position(&world, body).x), [0.0, 2.0]);
    let momentum = |world: &World| world.bodies().map(|it| it.velocity().x * it.mass_data().mass).sum();
    assert_near(velocity(&world, light).x, velocity(&world, heavy).x, 0.1);
    assert_near(momentum(&world), 400.0, 0.1);
    run(&mut world, 1);
    assert_eq!(world.body(heavy).unwrap().contacts().count(), 1);
}

#[test]
fn a_cleared_contact_carries_nothing_until_the_next_step() {
    let mut world = World::builder().sleep(false).build().unwrap();
    world.create_shape(world.ground(), terrain(2, |x, _| x.abs())).unwrap();
    let body = add(&mut world, at(0.0, 0.71, 0.3), ball(0.5).density(6.0 / PI));
    run(&mut world, 30);
    assert_near(load_on(&world, world.ground()), 10.0, 0.1);
    world.body_mut(body).unwrap().clear_contact_cache().unwrap();
    assert_eq!((load_on(&world, world.ground()), world.contacts().next().unwrap().normal_impulse()), (0.0, 0.0));
    run(&mut world, 1);
    assert_eq!(world.events().count(), 0);
    assert_near(load_on(&world, world.ground()), 10.0, 2.0);
}

#[test]
fn a_blast_pushes_by_the_area_that_a_shape_shows() {
    let cases = [
        (Geometry::sphere(0.5), 0.25 * PI),
        (Geometry::cuboid(0.5, 0.4, 0.3), 0.48),
        (Geometry::capsule([0.0, -0.5, 0.0], [0.0, 0.5, 0.0], 0.2), 0.4 + 0.04 * PI),
        (Geometry::cylinder([-0.5, 0.0, 0.0], [0.5, 0.0, 0.0], 0.3), 0.09 * PI),
        (
            Geometry::cuboid(0.5, 0.5, 0.5).and_then(|it| it.rotated(Rotation::from_axis_angle(Vec3::Y, 0.25 * PI))),
            2_f32.sqrt(),
        ),
    ];
    for (geometry, area) in cases {
        let mut world = weightless();
        let body = add(&mut world, at(3.0, 0.0, 0.0).asleep(true), geometry.unwrap());
        world.explode(Explosion::new([0.0; 3], 5.0, 2.0)).unwrap();
        let body = world.body(body).unwrap();
        assert_close(body.velocity() * body.mass_data().mass, [2.0 * area, 0.0, 0.0], 0.02 * area);
    }
}

#[test]
fn a_blast_fades_spins_and_spares_what_it_should() {
    let mut world = weightless();
    let faded = add(&mut world, at(0.0, 5.5, 0.0), cube());
    let askew = add(&mut world, at(2.0, 0.0, 0.25), cube());
    let spared = [
        add(&mut world, at(0.0, -8.6, 0.0), cube()),
        add(&mut world, at(-2.0, 0.0, 0.0), cube().filter(Filter::default().category(2))),
        add(&mut world, at(0.0, 0.0, 2.0), cube().density(1.0).sensor(true)),
    ];
    let hash = world.hash();
    assert!(world.explode(Explosion::new([f64::NAN; 3], 4.0, 1.0)).is_err() && world.hash() == hash);
    world.explode(Explosion::new([0.0; 3], 4.0, 1.0).falloff(4.0).mask(1)).unwrap();
    assert_close(velocity(&world, faded), [0.0, 0.75, 0.0], 1e-4);
    // The impulse of 1 along x acts 0.25 from the centre, and a unit cube's moment of inertia is a sixth.
    assert_close(world.body(askew).unwrap().angular_velocity(), [0.0, -1.5, 0.0], 1e-3);
    assert_eq!(spared.map(|body| velocity(&world, body)), [Vec3::ZERO; 3]);
    world.explode(Explosion::new([0.0; 3], 1e5, talux::limits::MAX_FORCE)).unwrap();
    assert_near(velocity(&world, faded).length(), world.settings().max_speed, 0.1);
}

#[test]
fn the_frame_rate_changes_no_bit_and_a_body_is_drawn_on_its_path() {
    let spin = Vec3::new(1.0, 2.0, -2.0);
    let [(mut direct, _), (mut paced, body)] = [(); 2].map(|()| {
        let mut world = weightless();
        // Its origin circles its centre of mass.
        let shape = Geometry::sphere(0.5).unwrap().translated(Vec3::X).unwrap();
        let body = add(&mut world, at(0.0, 0.0, 0.0).velocity([0.0, 0.0, 3.0]).angular_velocity(spin), shape);
        (world, body)
    });
    let (mut clock, mut time) = (FixedStep::new(DT, 4).unwrap(), 0.0);
    for frame in [0.05, 0.003, 0.0, 0.0211, 0.007].into_iter().cycle().take(25) {
        clock.advance(&mut paced, frame).unwrap();
        time += frame;
        let (drawn, shown) = (clock.pose(paced.body(body).unwrap()), time - DT);
        let arm = Rotation::from_axis_angle(spin, 3.0 * shown) * Vec3::X;
        assert_close(drawn.position - Position::ORIGIN, Vec3::new(1.0, 0.0, 3.0 * shown) - arm, 1e-3);
        assert_close(drawn.rotation * Vec3::X, arm, 1e-3);
    }
    run(&mut direct, (time / DT) as u32);
    assert_eq!(paced.hash(), direct.hash());
    paced.body_mut(body).unwrap().set_position([9.0; 3]).unwrap();
    assert_eq!(clock.pose(paced.body(body).unwrap()), paced.body(body).unwrap().pose());
}
