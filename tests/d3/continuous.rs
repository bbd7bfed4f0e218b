//! Fast bodies.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;
use crate::tour::{any_convex, any_rotation};

#[test]
fn no_shape_at_any_speed_passes_a_thin_box_or_a_mesh() {
    let mut dice = Dice(6);
    for floor in [Geometry::cuboid(900.0, 0.01, 900.0).unwrap(), terrain(40, |_, _| 0.0)] {
        for trial in 0..250 {
            let mut world = weightless();
            add(&mut world, BodyDef::fixed(), floor.clone());
            let launch = Vec3::new(dice.between(-0.2, 0.2), -1.0, dice.between(-0.2, 0.2)) * dice.between(20.0, 400.0);
            let def = at(0.0, dice.between(1.0, 4.0).into(), 0.0).rotation(any_rotation(&mut dice)).velocity(launch);
            let def = def.angular_velocity(dice.vector::<3, Vec3>() * 5.0);
            let body = add(&mut world, def, any_convex(&mut dice).unwrap());
            for _ in 0..15 {
                run(&mut world, 1);
                let center = world.body(body).unwrap().center_of_mass();
                assert!(center.y > 0.0 || center.x.abs().max(center.z.abs()) > 40.0, "trial {trial}");
            }
        }
    }
}

#[test]
fn a_bullet_gives_its_momentum_to_a_thin_dynamic_plate() {
    let mut world = weightless();
    let plate = add(&mut world, at(0.0, 0.0, 0.0), slab(1.0, 1.0, 0.02));
    let bullet = add(&mut world, at(0.0, 0.0, -7.0).velocity([0.0, 0.0, 300.0]).bullet(true), ball(0.05).density(10.0));
    let [heavy, light] = [plate, bullet].map(|body| world.body(body).unwrap().mass_data().mass);
    run(&mut world, 10);
    assert!(position(&world, bullet).z < position(&world, plate).z);
    assert_near(heavy * velocity(&world, plate).z + light * velocity(&world, bullet).z, 300.0 * light, light);
}

#[test]
fn a_near_miss_changes_nothing() {
    let mut world = weightless();
    add(&mut world, BodyDef::fixed(), cube());
    let body = add(&mut world, at(-5.0, 0.8, 0.0).velocity([200.0, 0.0, 0.0]), ball(0.25));
    run(&mut world, 5);
    assert_eq!(velocity(&world, body), Vec3::new(200.0, 0.0, 0.0));
}

/// Bodies whose shapes swing far when they turn.
fn slender_bodies() -> [Vec<ShapeDef>; 5] {
    let moved = |geometry: Result<Geometry>, by: [f32; 3]| ShapeDef::from(geometry.unwrap().translated(by).unwrap());
    let spike = [[0.0, 0.3, 0.0], [0.02, -0.3, 0.02], [-0.02, -0.3, 0.02], [0.0, -0.3, -0.02]];
    [
        vec![Geometry::cone([0.0, -0.3, 0.0], [0.0, 0.3, 0.0], 0.02).unwrap().into()],
        vec![Geometry::cylinder([0.0, -0.6, 0.0], [0.0, 0.6, 0.0], 0.01).unwrap().into()],
        vec![Geometry::hull(spike).unwrap().into()],
        [-0.4, 0.4].map(|x| moved(Geometry::sphere(0.05), [x, 0.0, 0.0])).into(),
        vec![moved(Geometry::cuboid(0.08, 0.03, 0.03), [0.0, 0.2, 0.0]).density(8.0), slab(0.015, 0.2, 0.015)],
    ]
}

/// Adds a body that meets only the scenery, and returns it with the middles of its shapes.
fn add_loner(world: &mut World, def: BodyDef, shapes: &[ShapeDef]) -> (BodyId, Vec<Vec3>) {
    let body = world.create_body(def).unwrap();
    let middle_of = |shape: &ShapeDef| {
        let shape = world.create_shape(body, shape.clone().filter(Filter::default().group(-1))).unwrap();
        world.shape(shape).unwrap().geometry().center()
    };
    (body, shapes.iter().map(middle_of).collect())
}

/// Steps the world, and checks that each of those middles is always `inside`.
#[track_caller]
fn assert_kept(
    world: &mut World,
    bodies: &[(BodyId, Vec<Vec3>)],
    steps: u32,
    inside: impl Fn(&World, Position) -> bool,
) {
    for step in 0..steps {
        run(world, 1);
        for (index, (body, middles)) in bodies.iter().enumerate() {
            let pose = world.body(*body).unwrap().pose();
            assert!(middles.iter().all(|&it| inside(world, pose.to_world(it))), "body {index} in step {step}");
        }
    }
}

#[test]
fn no_shape_swings_through_the_floor_that_its_body_has_hit() {
    let mut dice = Dice(7);
    let sheet = [[-400.0, 0.0, -400.0], [-400.0, 0.0, 900.0], [900.0, 0.0, -400.0]];
    for floor in [Geometry::cuboid(400.0, 0.01, 400.0), Geometry::mesh(sheet, [[0, 1, 2]])] {
        let (mut world, mut bodies) = (World::new(), Vec::new());
        add(&mut world, BodyDef::fixed(), floor.unwrap());
        for shapes in slender_bodies().iter().cycle().take(60) {
            let def = at(0.0, dice.between(1.0, 2.0).into(), 0.0).rotation(any_rotation(&mut dice));
            bodies.push(add_loner(&mut world, def.velocity([0.0, -dice.between(0.0, 40.0), 0.0]), shapes));
        }
        assert_kept(&mut world, &bodies, 60, |_, middle| middle.y > 0.0);
    }
}

#[test]
fn a_body_that_spins_in_a_gap_narrower_than_itself_stays_in_it() {
    let (mut dice, mut world, mut bodies) = (Dice(8), weightless(), Vec::new());
    for y in [-0.16, 0.16] {
        add(&mut world, BodyDef::fixed().position([0.0, y, 0.0]), slab(100.0, 0.01, 100.0));
    }
    for _ in 0..16 {
        let def = at(0.0, 0.0, 0.0).angular_velocity(dice.vector::<3, Vec3>() * 80.0);
        bodies.push(add_loner(&mut world, def, &slender_bodies()[3]));
    }
    assert_kept(&mut world, &bodies, 20, |_, middle| middle.y.abs() < 0.15);
}

#[test]
fn small_things_stay_in_a_mesh_that_turns() {
    let (mut dice, mut world, mut bodies) = (Dice(9), World::new(), Vec::new());
    let corners = (0..8).map(|index| [4, 2, 1].map(|bit| if index & bit == 0 { -2.0 } else { 2.0 }));
    let walls = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let mesh = Geometry::mesh(corners, walls.into_iter().flat_map(|[a, b, c, d]| [[a, c, b], [a, d, c]])).unwrap();
    let drum = add(&mut world, BodyDef::kinematic().angular_velocity([0.0, 0.0, 3.0]), mesh);
    let coin = Geometry::cylinder([0.0, -0.005, 0.0], [0.0, 0.005, 0.0], 0.1).unwrap();
    for shape in [ball(0.01), coin.into()].into_iter().cycle().take(24) {
        let def = at(0.0, 0.0, 0.0).rotation(any_rotation(&mut dice)).velocity(dice.vector::<3, Vec3>() * 20.0);
        bodies.push(add_loner(&mut world, def, &[shape]));
    }
    assert_kept(&mut world, &bodies, 120, |world, middle| {
        <[f32; 3]>::from(world.body(drum).unwrap().pose().to_local(middle)).iter().all(|it| it.abs() < 2.0001)
    });
}

#[test]
fn a_ring_spins_undisturbed_about_a_shaft_that_its_chords_would_cross() {
    let mut world = weightless();
    add(&mut world, BodyDef::fixed(), Geometry::cylinder([0.0, -1.0, 0.0], [0.0, 1.0, 0.0], 0.3).unwrap());
    let (ring, _) = add_loner(&mut world, at(0.0, 0.0, 0.0).angular_velocity([0.0, 100.0, 0.0]), &slender_bodies()[3]);
    run(&mut world, 1);
    assert_close(position(&world, ring), Vec3::ZERO, 1e-4);
    let angle = 100.0 * DT;
    assert_close(world.body(ring).unwrap().rotation() * Vec3::X, [libm::cosf(angle), 0.0, -libm::sinf(angle)], 1e-3);
}

#[test]
fn no_disc_or_tile_that_is_thrown_into_a_corner_of_thin_walls_lodges_in_one() {
    let mut dice = Dice(10);
    for (half_thickness, radius, wall) in [(0.002, 0.1, 0.005), (0.005, 0.2, 0.005), (0.01, 0.3, 0.02)] {
        // The room is 2 m wide, and its walls overlap at its edges.
        let mut world = World::new();
        for way in [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z] {
            let [x, y, z] = <[f32; 3]>::from(way).map(|part| if part == 0.0 { 1.0 + 2.0 * wall } else { wall });
            add(&mut world, BodyDef::fixed().position(way * (1.0 + wall)), slab(x, y, z));
        }
        let disc = Geometry::cylinder(Vec3::X * -half_thickness, Vec3::X * half_thickness, radius).unwrap();
        let throw = |index| {
            let way = Vec3::from([0; 3].map(|_| dice.between(0.8, 1.0) * [1.0, -1.0][dice.below(2)]));
            let rotation = Rotation::between(Vec3::X, way.cross(dice.vector::<3, Vec3>()).normalized().unwrap());
            let def = at(0.0, 0.0, 0.0).rotation(rotation).velocity(way.normalized().unwrap() * 30.0);
            let shape = if index % 4 == 0 { slab(half_thickness, radius, radius) } else { disc.clone().into() };
            add_loner(&mut world, def, &[shape]).0
        };
        let bodies: Vec<_> = (0..100).map(throw).collect();
        run(&mut world, 600);
        for (index, &body) in bodies.iter().enumerate() {
            let axis = world.body(body).unwrap().rotation() * Vec3::X;
            // The disc that a tile holds is as far in as the tile, or less.
            let reach = |cos: f32| radius * (1.0 - cos * cos).max(0.0).sqrt() + half_thickness * cos.abs();
            let along = |way: Vec3| position(&world, body).dot(way).abs() + reach(axis.dot(way));
            let farthest = [Vec3::X, Vec3::Y, Vec3::Z].map(along);
            let allowed = if world.body(body).unwrap().is_awake() { 1.02 } else { 1.001 };
            assert!(farthest.iter().all(|&it| it < allowed), "{radius}, {index}: {farthest:?}");
        }
    }
}
