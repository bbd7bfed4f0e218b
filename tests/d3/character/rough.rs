//! Ground that nobody has tidied.

use super::*;
use crate::dice::Dice;

/// A square of so many cells along each side, about the origin.
fn field(cells: u32, cell: f32, mut height: impl FnMut(f32, f32) -> f32) -> Geometry {
    let (side, half) = (cells + 1, 0.5 * cell * cells as f32);
    let heights = (0..side * side).map(|at| height(cell * (at % side) as f32 - half, cell * (at / side) as f32 - half));
    let field = Geometry::height_field([side; 2], [cell; 2], heights.collect::<Vec<_>>(), []).unwrap();
    field.translated([-half, 0.0, -half]).unwrap()
}

#[test]
fn on_jagged_ground_it_always_comes_to_stand_still() {
    for (seed, cell, depth) in [(0, 1.0, 0.5), (1, 1.0, 2.0), (2, 0.3, 0.3), (3, 0.3, 1.0), (4, 0.5, 3.0)] {
        let (mut dice, mut level) = (Dice(seed), Level::empty());
        level.fixed(field((12.0 / cell) as u32, cell, |_, _| dice.between(-depth, 0.0)));
        for _ in 0..3 {
            level.teleport([dice.between(-1.0, 1.0), 0.0, dice.between(-1.0, 1.0)].map(f64::from));
            level.walk(dice.vector::<3, Vec3>(), 40);
            level.walk(Vec3::ZERO, 90);
            let before = level.at();
            level.walk_on_the_ground(Vec3::ZERO, 10);
            assert_close(level.at(), before, 1e-4);
            assert!(before.y > -depth);
        }
    }
}

#[test]
fn it_stands_still_on_the_edge_of_a_step() {
    for (made, x) in BOTH_WAYS.into_iter().flat_map(|made| [0.1, 0.25, 0.3, 0.37].map(|x| (made, x))) {
        let mut level = Level::with(made, [block([x, 0.0, -9.0], [9.0, 0.3, 9.0])]);
        level.teleport([0.0, 0.3 - 0.4 + f64::from(0.16 - x * x).sqrt(), 0.0]);
        level.run(5);
        let before = level.at();
        level.walk_on_the_ground(Vec3::ZERO, 60);
        assert_close(level.at(), before, 1e-4);
        assert_near(before.x, 0.0, 0.01);
    }
}

#[test]
fn it_takes_a_kerb_and_a_wall_in_a_mesh_of_tiny_triangles() {
    let mut level = Level::empty();
    level.fixed(field(100, 0.05, |x, z| {
        if z > 0.7 {
            3.0
        } else if x > 0.7 {
            0.25
        } else {
            0.0
        }
    }));
    level.walk_on_the_ground([2.0, 0.0, 1.0], 55);
    assert!(level.at().x > 1.5, "{:?}", level.at());
    assert_near(level.at().y, 0.25, 1e-3);
    assert_eq!(
        level.hero().contacts().map(|contact| contact.surface).collect::<Vec<_>>(),
        [Surface::Ground, Surface::Wall]
    );
}

#[test]
fn it_goes_round_a_pillar_and_along_the_inside_of_a_faceted_tower() {
    let mut level = Level::flat();
    level.fixed(Geometry::cylinder([2.0, 0.0, 0.3], [2.0, 3.0, 0.3], 1.0).unwrap());
    level.walk_on_the_ground([3.0, 0.0, 0.0], 120);
    assert!(level.at().x > 4.0 && level.at().z < -1.09, "{:?}", level.at());

    let facet = |index: u16| {
        block([2.0, 0.0, -0.3], [2.5, 3.0, 0.3])
            .rotated(Rotation::from_axis_angle(Vec3::Y, f32::from(index) * std::f32::consts::TAU / 24.0))
    };
    for made in BOTH_WAYS {
        let mut level = Level::with(made, (0..24).map(|index| facet(index).unwrap()));
        level.teleport([1.59, 0.0, 0.0]);
        for step in 0..90 {
            let outwards = level.at().normalized().unwrap();
            level.walk_on_the_ground(Vec3::Y.cross(outwards) * 4.0 + outwards, 1);
            assert!(step < 10 || level.hero().velocity().length() > 3.5, "{:?}", level.hero().velocity());
        }
    }
}
