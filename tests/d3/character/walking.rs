//! Floors, walls, steps and slopes, made of solids and made of triangles.

use super::*;

#[test]
fn it_falls_lands_and_then_stands_perfectly_still() {
    for made in BOTH_WAYS {
        let mut level = Level::with(made, []);
        level.teleport([0.3, 5.0, 0.3]);
        level.run(30);
        assert_close(level.at(), [0.3, 3.75, 0.3], 1e-4);
        level.run(35);
        let landed = level.hero().position();
        assert_close(level.at(), [0.3, 0.0, 0.3], 1e-4);
        level.watch(30, |level| assert_eq!((level.hero().position(), level.hero().velocity()), (landed, Vec3::ZERO)));
    }
}

#[test]
fn it_crosses_the_seams_of_a_floor_at_constant_velocity() {
    let (mut tiled, mut meshed, velocity) = (Level::empty(), Level::empty(), Vec3::new(3.0, 0.0, 2.0));
    for [x, z] in (0..100).map(|tile| [tile / 10, tile % 10].map(|at| at as f32 - 1.0)) {
        tiled.fixed(block([x, -1.0, z], [x + 1.0, 0.0, z + 1.0]));
    }
    meshed.fixed(terrain(10, |_, _| 0.0));
    for mut level in [tiled, meshed] {
        level.walk(velocity, 10);
        let mut last = level.at();
        level.watch(120, |level| {
            assert_close(level.at() - std::mem::replace(&mut last, level.at()), velocity * DT, 1e-5);
            assert_eq!(level.hero().contacts().filter(|contact| contact.surface != Surface::Ground).count(), 0);
        });
    }
}

#[test]
fn it_keeps_its_heading_and_its_footing_over_hills() {
    let mut level = Level::empty();
    level.fixed(terrain(20, |x, z| 0.5 * libm::sinf(x) * libm::sinf(0.8 * z)));
    level.run(30);
    let start = level.at();
    level.walk_on_the_ground([4.0, 0.0, 3.0], 200);
    let moved = level.at() - start;
    assert_near(moved.z / moved.x, 0.75, 1e-3);
    // No slope is steeper than 30°.
    assert!((0.86 * 13.1..13.3).contains(&moved.x), "{moved:?}");
}

#[test]
fn it_slides_along_a_wall_of_tiles_and_stops_in_a_corner() {
    for made in BOTH_WAYS {
        let tiles = (-1..8).map(|z| block([1.0, 0.0, z as f32], [2.0, 3.0, z as f32 + 1.0]));
        let mut level = Level::with(made, tiles.chain([block([-5.0, 0.0, 8.0], [2.0, 3.0, 9.0])]));
        level.walk([3.0, 0.0, 3.0], 40);
        let before = level.at();
        level.walk_on_the_ground([3.0, 0.0, 3.0], 60);
        assert_close(level.at() - before, [0.0, 0.0, 3.0], 5e-3);
        assert_close(level.hero().velocity(), [0.0, 0.0, 3.0], 0.01);
        level.run(90);
        level.watch(10, |level| assert_close(level.at(), [0.6, 0.0, 7.6], 1.5e-3));
        assert_close(level.hero().velocity(), Vec3::ZERO, 1e-3);
    }
}

#[test]
fn it_stops_in_a_sharp_crease_or_under_a_sloping_ceiling_and_gets_out_again() {
    for made in BOTH_WAYS {
        let wall = |side: f32| {
            Geometry::hull(
                [[8.0, 0.0], [0.0, 2.0], [8.0, 2.0]].iter().flat_map(|&[x, z]| [0.0, 3.0].map(|y| [x, y, side * z])),
            )
        };
        let wedge = Level::with(made, [wall(1.0).unwrap(), wall(-1.0).unwrap()]);
        let attic = Level::with(made, [prism(&[[0.0, 3.0], [12.0, 0.0], [12.0, 3.0]], [-9.0, 9.0])]);
        // A sphere of 0.4 m touches a side that slopes by one in four from 0.4 √17 m short of where that reaches its centre.
        for (mut level, x) in [(wedge, 8.0 - 1.649), (attic, 12.0 - 4.0 * 1.4 - 1.649)] {
            level.walk_on_the_ground([5.0, 0.0, 0.0], 120);
            level.watch(10, |level| assert_close(level.at(), [x, 0.0, 0.0], 6e-3));
            level.walk_on_the_ground([-5.0, 0.0, 0.0], 30);
            assert!(level.at().x < x - 2.0);
        }
    }
}

#[test]
fn it_climbs_a_step_under_its_limit_and_not_one_over_it() {
    for (made, velocity) in BOTH_WAYS
        .into_iter()
        .flat_map(|made| [[0.5, 0.0, 0.0], [3.0, 0.0, 0.0], [1.0, 0.0, 5.0], [20.0, 0.0, 1.0]].map(|it| (made, it)))
    {
        for (height, climbs) in [(0.05, true), (0.2, true), (0.34, true), (0.37, false), (0.6, false)] {
            let mut level = Level::with(made, [block([0.6, 0.0, -90.0], [90.0, height, 90.0])]);
            level.walk_on_the_ground(velocity, 100);
            let at = level.at();
            assert_eq!(at.x > 0.6, climbs, "{made:?} {velocity:?} {height} {at:?}");
            assert_near(at.y, if climbs { height } else { 0.0 }, 1e-3);
        }
    }
}

#[test]
fn it_steps_over_a_log_a_fence_and_a_bevel_but_not_under_a_low_ceiling() {
    let ends = [-9.0, 9.0].map(|z| Vec3::new(2.0, 0.15, z));
    let bevelled = prism(&[[2.0, 0.0], [2.0, 0.2], [2.04, 0.3], [3.0, 0.3], [3.0, 0.0]], [-9.0, 9.0]);
    let fence = block([2.0, 0.0, -9.0], [2.01, 0.3, 9.0]);
    for obstacle in [
        Geometry::cylinder(ends[0], ends[1], 0.15).unwrap(),
        Geometry::capsule(ends[0], ends[1], 0.15).unwrap(),
        mesh_of([bevelled]),
        fence,
    ] {
        for has_room in [true, false] {
            let mut level = Level::flat();
            level.fixed(obstacle.clone());
            level.fixed(block([-9.0, if has_room { 2.2 } else { 1.9 }, -9.0], [9.0, 3.0, 9.0]));
            level.walk([2.0, 0.0, 0.5], 120);
            assert_eq!(level.at().x > 3.5, has_room, "{obstacle:?} {:?}", level.at());
        }
    }
}

#[test]
fn it_takes_stairs_up_and_down_without_leaving_them_even_along_a_wall() {
    for (made, aside) in BOTH_WAYS.into_iter().flat_map(|made| [(made, 0.0), (made, 2.0)]) {
        let steps = (1..=10).map(|step| block([0.7 + 0.3 * step as f32, 0.0, -9.0], [20.0, 0.2 * step as f32, 9.0]));
        let mut level = Level::with(made, steps.chain([block([-20.0, 0.0, 0.5], [20.0, 9.0, 1.0])]));
        level.walk_on_the_ground([3.0, 0.0, aside], 120);
        assert!(level.at().x > 5.2, "{made:?} {aside} {:?}", level.at());
        assert_near(level.at().y, 2.0, 1e-3);
        level.walk_on_the_ground([-3.0, 0.0, aside], 140);
        assert_near(level.at().y, 0.0, 1e-3);
    }
}

#[test]
fn it_walks_a_slope_at_its_speed_in_any_heading_and_stands_on_it() {
    for (made, degrees) in BOTH_WAYS.into_iter().flat_map(|made| [10.0, 30.0, 44.5].map(|degrees| (made, degrees))) {
        let mut level = Level::with(made, [ramp(degrees)]);
        level.walk_on_the_ground([4.0, 0.0, 0.0], 120);
        for velocity in [[3.0, 0.0, 4.0], [0.0, 0.0, -5.0], [-3.0, 0.0, 4.0], [0.0; 3]].map(Vec3::from) {
            level.walk_on_the_ground(velocity, 12);
            let before = level.at();
            level.walk_on_the_ground(velocity, 30);
            let moved = level.at() - before;
            assert_near(moved.length(), 0.5 * velocity.length(), 2e-3);
            assert_near(moved.cross(velocity).y, 0.0, 2e-3);
        }
    }
}

#[test]
fn it_cannot_walk_or_hop_up_a_steeper_slope_and_slides_down_it() {
    for made in BOTH_WAYS {
        let mut level = Level::with(made, [ramp(50.0)]);
        level.walk_on_the_ground([3.0, 0.0, 1.0], 120);
        assert_near(level.at().y, 0.0, 1e-3);
        assert_near(level.at().z, 2.0, 0.1);
        for _ in 0..400 {
            if level.hero().ground().is_some() {
                level.steer().jump(4.0).unwrap();
            }
            level.watch(1, |level| assert!(level.at().y < 1.4, "{:?}", level.at()));
        }
        level.teleport([10.0, 9.8, 0.0]);
        level.walk(Vec3::ZERO, 150);
        assert_near(level.at().y, 0.0, 1e-3);
    }
}

#[test]
fn it_sticks_to_the_ground_over_a_crest_unless_snapping_is_off() {
    for (made, snap) in BOTH_WAYS.into_iter().flat_map(|made| [(made, 0.35), (made, 0.0)]) {
        let mut level = Level::with(made, [prism(&[[1.0, 0.0], [4.0, 2.0], [7.0, 0.0]], [-9.0, 9.0])]);
        let (mut settings, mut flew) = (level.hero().settings(), false);
        settings.snap_distance = snap;
        level.steer().set_settings(settings).unwrap().walk([8.0, 0.0, 1.0]).unwrap();
        level.watch(80, |level| flew |= level.hero().ground().is_none());
        assert_eq!(flew, snap == 0.0);
    }
}

#[test]
fn it_falls_from_a_cliff_and_does_not_hang_from_the_edge() {
    for (made, x) in BOTH_WAYS.into_iter().flat_map(|made| [(made, 0.2), (made, 0.35)]) {
        let mut level = Level::with(made, [block([-5.0, 0.0, -5.0], [0.0, 3.0, 5.0])]);
        level.teleport([x, 3.0, 0.0]);
        level.run(150);
        // Its round foot is on a slope of 45° from 0.28 m past the edge.
        assert_eq!(level.at().y > 2.0, x < 0.28, "{:?}", level.at());
    }
}

#[test]
fn it_never_passes_through_a_thin_wall_or_floor() {
    for (made, speed) in BOTH_WAYS.into_iter().flat_map(|made| [(made, 100.0), (made, 900.0)]) {
        let mut level = Level::with(made, [block([3.0, 0.0, -40.0], [3.01, 40.0, 40.0])]);
        for way in [[1.0, 0.0, 0.0], [0.6, 0.1, 0.1], [0.3, -0.9, 0.0]] {
            level.steer().set_velocity(Vec3::from(way) * speed).unwrap();
            level.watch(10, |level| assert!(level.at().x < 2.602 && level.at().y > -0.002, "{:?}", level.at()));
        }
    }
}

#[test]
fn a_jump_reaches_its_ballistic_height_against_a_wall_unless_a_ceiling_ends_it() {
    for (made, ceiling) in BOTH_WAYS.into_iter().flat_map(|made| [(made, 9.0), (made, 2.5)]) {
        let tiles = (0..10).map(|y| block([0.4, 0.5 * y as f32, -9.0], [1.0, 0.5 * (y + 1) as f32, 9.0]));
        let (mut level, mut highest) =
            (Level::with(made, tiles.chain([block([-9.0, ceiling, -9.0], [9.0, 10.0, 9.0])])), 0.0_f32);
        level.walk(Vec3::X, 5);
        level.steer().jump(6.0).unwrap();
        level.watch(73, |level| highest = highest.max(level.at().y));
        assert_near(highest, (ceiling - 1.8).min(1.8), 5e-3);
        assert!(level.hero().ground().is_some());
    }
}

#[test]
fn a_crevice_between_steep_sides_is_ground_that_leads_along_it() {
    for made in BOTH_WAYS {
        let side = |sign: f32| prism(&[[0.0, 1.0], [2.0 * sign, 5.0], [2.0 * sign, 1.0]], [-9.0, 9.0]);
        let mut level = Level::with(made, [side(1.0), side(-1.0)]);
        level.teleport([0.3, 4.0, 0.0]);
        level.run(90);
        level.walk_on_the_ground([1.0, 0.0, 2.0], 60);
        // The centre of its foot is 0.4 √5 m above the bottom.
        assert_close(level.at(), [0.0, 1.494, 1.98], 0.03);
    }
}

#[test]
fn it_gets_out_of_a_floor_that_it_was_made_in() {
    for made in BOTH_WAYS {
        let mut level = Level::with(made, []);
        level.teleport([5.0, -0.6, 0.0]);
        level.run(3);
        assert_close(level.at(), [5.0, 0.0, 0.0], 1e-3);
    }
}

#[test]
fn in_a_level_that_is_turned_it_does_what_it_does_in_an_upright_one() {
    let [upright, turned] = [0.0, 2.0].map(|angle| {
        let turn = Rotation::from_axis_angle([1.0, 0.3, -2.0], angle);
        let mut level = Level::new(CharacterDef::new(Position::ORIGIN).up(turn * Vec3::Y));
        for shape in [block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), block([1.0, 0.0, -9.0], [2.0, 0.3, 9.0]), ramp(30.0)]
        {
            level.fixed(shape.rotated(turn).unwrap());
        }
        level.walk_on_the_ground(turn * Vec3::new(3.0, 0.0, 1.0), 90);
        level.steer().jump(4.0).unwrap();
        level.run(90);
        turn.inverse() * level.at()
    });
    assert!(upright.y > 2.0);
    assert_close(turned, upright, 0.02);
}

#[test]
fn it_walks_round_a_planet_and_falls_to_a_ceiling() {
    let mut level = Level::new(CharacterDef::new([0.0, 5.0, 0.0]).gravity(10.0));
    level.fixed(ball(5.0));
    for _ in 0..240 {
        let up = level.at().normalized().unwrap();
        level.steer().set_up(up).unwrap();
        level.walk_on_the_ground(Vec3::X.cross(up) * 4.0, 1);
    }
    // The centre of its foot goes round at the walking speed, and its feet follow as it is stood upright again.
    assert_near(level.at().length(), 5.0, 2e-3);
    assert!(level.at().y < -4.9, "{:?}", level.at());

    let mut level = Level::with(Made::OfSolids, [block([-9.0, 4.0, -9.0], [9.0, 5.0, 9.0])]);
    level.steer().set_up(-Vec3::Y).unwrap();
    level.run(60);
    assert_close(level.at(), [0.0, 4.0, 0.0], 1e-3);
    level.steer().reset_up().unwrap();
    level.run(60);
    assert_close(level.at(), Vec3::ZERO, 1e-3);
}
