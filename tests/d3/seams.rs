//! Floors that are level, however they are put together, and edges that are real.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;

/// Each triangle has vertices of its own, as in an export with flat shading.
type Soup = Vec<[Vec3; 3]>;

fn unindexed(soup: &Soup) -> (impl Iterator<Item = Vec3>, impl Iterator<Item = [u32; 3]>) {
    (soup.iter().flatten().copied(), (0..soup.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]))
}

fn strict(soup: &Soup) -> Geometry {
    let (vertices, triangles) = unindexed(soup);
    Geometry::mesh(vertices, triangles).unwrap()
}

fn mended(soup: &Soup) -> Geometry {
    let (vertices, triangles) = unindexed(soup);
    Geometry::mended_mesh(vertices, triangles, Geometry::MESH_TOLERANCE).unwrap()
}

/// A parallelogram that faces along `one × two`.
fn quad(corner: Vec3, one: Vec3, two: Vec3) -> [[Vec3; 3]; 2] {
    [[corner, corner + one, corner + two], [corner + one, corner + one + two, corner + two]]
}

/// The corners of the squares of this `side` that cover a rectangle of the floor.
fn squares([x0, x1]: [f32; 2], side: f32) -> impl Iterator<Item = Vec3> {
    let (across, along) = (((x1 - x0) / side).round() as u32, (12.0 / side).round() as u32);
    (0..across * along)
        .map(move |at| Vec3::new(x0 + (at % across) as f32 * side, 0.0, (at / across) as f32 * side - 6.0))
}

fn sheet(xs: [f32; 2], side: f32) -> Soup {
    squares(xs, side).flat_map(|corner| quad(corner, Vec3::Z * side, Vec3::X * side)).collect()
}

/// A closed cube of 2 m that hangs from a corner of its top.
fn block(corner: Vec3) -> Soup {
    let (x, y, z) = (Vec3::X * 2.0, Vec3::Y * 2.0, Vec3::Z * 2.0);
    let faces = |(a, b, c)| [quad(corner - y, b, a), quad(corner - y + c, a, b)];
    [(x, y, z), (y, z, x), (z, x, y)].into_iter().flat_map(faces).flatten().collect()
}

fn shaken(soup: Soup, by: f32) -> Soup {
    let mut dice = Dice(1);
    let mut shake = |corner| corner + Vec3::from([(); 3].map(|()| dice.between(-by, by)));
    soup.into_iter().map(|corners| corners.map(&mut shake)).collect()
}

/// Splits each triangle at a point that is `width` from the middle of an edge, and `off` its plane.
fn with_slivers(soup: Soup, width: f32, off: f32) -> Soup {
    let split = |[a, b, c]: [Vec3; 3]| {
        let middle = (a + b) * 0.5;
        let point = middle + (c - middle).normalized().unwrap() * width + Vec3::Y * off;
        [[a, b, point], [b, c, point], [c, a, point]]
    };
    soup.into_iter().flat_map(split).collect()
}

fn level_floors() -> Vec<(&'static str, Vec<Geometry>)> {
    let strips = || [1.0, 0.4, 1.5, 0.6].into_iter().zip([-6.0, -2.0, 0.0, 3.0, 6.0].windows(2));
    let strips: Soup = strips().flat_map(|(side, xs)| sheet([xs[0], xs[1]], side)).collect();
    let whole = sheet([-6.0, 6.0], 1.0);
    let repeated = whole.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [a, c, b], [a, a, b]]).collect();
    let tile = Geometry::height_field([3, 3], [1.0; 2], [0.0; 9], []).unwrap();
    let cube = Geometry::cuboid(1.0, 1.0, 1.0).unwrap().translated([1.0, -1.0, 1.0]).unwrap();
    let tiled = |kinds: &[Geometry]| {
        let place = |(at, corner): (usize, _)| kinds[(at + at / 6) % kinds.len()].clone().translated(corner).unwrap();
        squares([-6.0, 6.0], 2.0).enumerate().map(place).collect()
    };
    let closed = strict(&block(Vec3::ZERO));
    vec![
        ("T-junctions", vec![strict(&strips)]),
        ("cracks", vec![strict(&shaken(whole.clone(), 1e-4))]),
        (
            "wide cracks",
            vec![strict(&whole.iter().map(|it| it.map(|at| at + (it[0] + it[1] + it[2] - at * 3.0) * 2e-4)).collect())],
        ),
        ("overlaps", vec![strict(&[sheet([-6.0, 0.0], 1.0), sheet([-0.3, 5.7], 1.5)].concat())]),
        ("thin triangles", vec![strict(&with_slivers(whole.clone(), 1e-4, 0.0))]),
        ("near duplicates", vec![mended(&shaken(strips, 1e-4))]),
        ("steep slivers", vec![mended(&with_slivers(whole.clone(), 3e-4, 2e-4))]),
        ("folded slivers", vec![mended(&with_slivers(whole.clone(), -1e-4, 1e-4))]),
        ("repeats", vec![mended(&repeated)]),
        ("buried faces", vec![strict(&squares([-6.0, 6.0], 2.0).flat_map(block).collect())]),
        ("height fields", tiled(std::slice::from_ref(&tile))),
        ("closed meshes", tiled(std::slice::from_ref(&closed))),
        ("meshes and boxes", tiled(&[tile, cube, closed])),
    ]
}

#[test]
fn nothing_catches_on_a_level_floor_however_it_is_made() {
    let capsule = Geometry::capsule(Vec3::X * -0.5, Vec3::X * 0.5, 0.3).unwrap();
    let sliders = [slab(0.4, 0.3, 0.4), ball(0.3), capsule.into()];
    let askew = Pose::new([30.0, -7.0, 11.0], Rotation::from_axis_angle([0.6, 0.0, 0.8], 0.7));
    let mut faults = Vec::new();
    for (name, floor) in level_floors() {
        for (kind, pose) in [(BodyDef::fixed(), Pose::default()), (BodyDef::kinematic(), askew)] {
            let mut world = under_gravity(pose.rotation * Vec3::Y * -10.0);
            for (part, def) in floor.iter().zip([kind, BodyDef::fixed()].iter().cycle()) {
                add(&mut world, def.position(pose.position).rotation(pose.rotation), part.clone());
            }
            let mut runs = Vec::new();
            for (start, launch) in [([-4.5, -4.0], [9.0, 0.0]), ([-4.3, -4.4], [7.0, 8.0]), ([0.7, 0.6], [-1.0, -0.9])]
            {
                let launch = pose.rotation * Vec3::new(launch[0], 0.0, launch[1]);
                let def = BodyDef::dynamic().position(pose.to_world([start[0], 0.3, start[1]])).rotation(pose.rotation);
                for slider in &sliders {
                    let slider = slider.clone().friction(0.0).filter(Filter::default().group(-1));
                    runs.push((add(&mut world, def.velocity(launch), slider), launch, [0.0_f32; 2]));
                }
            }
            for _ in 0..60 {
                run(&mut world, 1);
                for (body, launch, [jolt, hop]) in &mut runs {
                    *jolt = jolt.max((velocity(&world, *body) - *launch).length());
                    *hop = hop.max((pose.to_local(world.body(*body).unwrap().position()).y - 0.3).abs());
                }
            }
            let caught = runs.iter().enumerate().filter(|(_, (.., [jolt, hop]))| *jolt > 0.05 || *hop > 0.003);
            faults.extend(caught.map(|(run, (.., worst))| format!("{name} {}, run {run}: {worst:?}", pose == askew)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_ball_rolls_over_tiles_of_hills_as_it_does_over_one_field() {
    let field = |first: u32, samples: u32| {
        let heights = (0..samples * 3).map(|at| 0.3 * libm::sinf((first + at % samples) as f32));
        let field = Geometry::height_field([samples, 3], [1.0; 2], heights, []).unwrap();
        field.translated([first as f32, 0.0, 0.0]).unwrap()
    };
    let [whole, tiled] = [vec![field(0, 13)], (0..12).map(|at| field(at, 2)).collect()].map(|parts| {
        let mut world = World::new();
        parts.into_iter().for_each(|part| world.create_shape(world.ground(), part).map(drop).unwrap());
        let body = add(&mut world, at(1.5, 0.765, 0.7).velocity([2.5, 0.0, 0.0]), ball(0.5).friction(0.0));
        run(&mut world, 100);
        (position(&world, body), velocity(&world, body))
    });
    assert!(whole.0.x > 5.0, "{whole:?}");
    assert_close(tiled.0, whole.0, 0.05);
    assert_close(tiled.1, whole.1, 0.1);
}

#[test]
fn a_low_step_stops_a_box_and_a_rim_lets_a_ball_fall() {
    let mut world = World::new();
    world.create_shape(world.ground(), strict(&sheet([-6.0, 0.0], 1.0))).unwrap();
    world.create_shape(world.ground(), strict(&block(Vec3::new(0.0, 0.05, -1.0)))).unwrap();
    let crate_ = add(&mut world, at(-1.5, 0.05, 0.0).velocity([2.0, 0.0, 0.0]), slab(0.5, 0.05, 0.5).friction(0.0));
    let marble = add(&mut world, at(-0.2, 0.3, 4.0).velocity([0.5, 0.0, 0.0]), ball(0.3).friction(0.0));
    let before = energy(&world) - 0.5 * world.body(crate_).unwrap().mass_data().mass * 4.0;
    run(&mut world, 60);
    assert_close(position(&world, crate_), [-0.5, 0.05, 0.0], 0.01);
    // The rim pushes it outwards as it tips over, and does no work.
    assert!(position(&world, marble).y < 0.0 && velocity(&world, marble).x > 0.7);
    assert_near(energy(&world), before, 0.03);
}

#[test]
fn a_plank_that_leans_in_a_trench_is_held_in_the_corner() {
    let walls = [
        quad(Vec3::new(0.0, 0.0, -1.0), Vec3::Z * 2.0, Vec3::Y * 4.0),
        quad(Vec3::new(-2.0, 0.0, -1.0), Vec3::Y * 4.0, Vec3::Z * 2.0),
    ];
    let mut world = World::new();
    world.create_shape(world.ground(), strict(&[sheet([-2.0, 0.0], 2.0), walls.concat()].concat())).unwrap();
    // A wedge, so that its very tip is in the corner.
    let points = [[0.0, 0.0], [-2.0, 2.0], [-1.9, 2.0]].into_iter().flat_map(|[x, y]| [[x, y, -0.5], [x, y, 0.5]]);
    let body = add(&mut world, at(0.0, 0.0, 0.0), ShapeDef::new(Geometry::hull(points).unwrap()).friction(0.0));
    run(&mut world, 120);
    assert_close(position(&world, body), Vec3::ZERO, 0.01);
}

#[test]
fn a_wall_stops_a_coin_on_a_floor_that_is_thinner_than_the_contact_margin() {
    let mut world = World::new();
    add(&mut world, BodyDef::fixed().position([0.0, -0.005, 0.0]), slab(1.01, 0.005, 1.0).friction(0.0));
    add(&mut world, BodyDef::fixed().position([1.005, 0.49, 0.0]), slab(0.005, 0.5, 1.0));
    let coin = Geometry::cylinder(Vec3::ZERO, Vec3::Y * 0.004, 0.1).unwrap();
    let coin = add(&mut world, at(0.0, 0.0, 0.0).velocity([1.0, 0.0, 0.0]), coin);
    run(&mut world, 90);
    assert_close(position(&world, coin), [0.9, 0.0, 0.0], 0.005);
}
