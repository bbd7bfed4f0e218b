//! Joints that break.

use super::*;

const ORIGIN: Position = Position::ORIGIN;

fn breaks(world: &World) -> Vec<(JointId, u64)> {
    world
        .events()
        .filter_map(|event| if let Event::JointBreak(id, data) = event { Some((id, data)) } else { None })
        .collect()
}

#[test]
fn a_joint_breaks_just_above_its_threshold_and_not_below() {
    // The cube weighs 60 N, and is half a metre out.
    for (force, torque, holds) in [(90.0, 45.0, true), (58.0, 45.0, false), (90.0, 29.0, false)] {
        for mut world in both_solvers(10.0) {
            let weld = |a, b| JointDef::weld(a, b, ORIGIN).break_force(force).break_torque(torque).user_data(7);
            let (body, id) = tied(&mut world, at(0.5, 0.0, 0.0), weld);
            run(&mut world, 1);
            assert_eq!(breaks(&world), if holds { vec![] } else { vec![(id, 7)] });
            run(&mut world, 60);
            assert_eq!(world.joint(id).is_ok(), holds);
            assert_near(velocity(&world, body).y, if holds { 0.0 } else { -10.0 }, 0.05);
        }
    }
}

#[test]
fn a_jerk_that_is_over_within_the_step_breaks_a_rope() {
    for mut world in both_solvers(0.0) {
        let rope = |a, b| JointDef::rope(a, b, ORIGIN, [1.0, 0.0, 0.0], 1.001).break_force(500.0);
        let (_, id) = tied(&mut world, at(1.0, 0.0, 0.0).velocity([2.0, 0.0, 0.0]), rope);
        run(&mut world, 1);
        assert_eq!(breaks(&world), [(id, 0)]);
    }
}

#[test]
fn only_the_overloaded_link_of_a_chain_breaks() {
    let (mut world, mut links) = (World::new(), Vec::new());
    (0..4).fold(world.ground(), |above, index| {
        let link = add(&mut world, at(0.0, -2.0 * f64::from(index) - 1.0, 0.0), cube());
        let def = JointDef::ball(above, link, [0.0, -2.0 * f64::from(index), 0.0]).break_force(35.0);
        links.push(world.create_joint(def).unwrap());
        link
    });
    run(&mut world, 1);
    assert_eq!(breaks(&world), [(links[0], 0)]);
    run(&mut world, 30);
    assert_eq!(world.joints().count(), 3);
}
