use super::*;
use crate::d3::character::*;
use crate::tests::header::constants;

/// A thing that has the key of this name.
fn owner(sim: &Sim, name: &str) -> Option<u64> {
    let bodies = [sim.cube(0.0, 0.0, 0.0), sim.cube(3.0, 0.0, 0.0)];
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    Some(match name.split('_').nth(1)? {
        "WORLD" => 0,
        "BODY" => bodies[0],
        "SHAPE" => sim.list(TLX_LIST_BODY_SHAPES, bodies[0])[0],
        "JOINT" if has(&["CONE"]) => sim.joint3(TLX3_BALL, bodies, &[]),
        "JOINT" if has(&["LINEAR", "ANGULAR"]) => {
            let drives = list![
                TLX_JOINT_LINEAR_SPRING_HERTZ => 2, TLX_JOINT_LINEAR_MOTOR_MAX_FORCE => 3,
                TLX3_JOINT_ANGULAR_MOTOR_MAX_FORCE => 3,
            ];
            sim.joint3(TLX_MOTOR, bodies, &drives)
        }
        "JOINT" => {
            let drives = list![
                TLX_JOINT_LOWER => -1, TLX_JOINT_UPPER => 1,
                TLX_JOINT_SPRING_HERTZ => 2, TLX_JOINT_MOTOR_MAX_FORCE => 3,
            ];
            sim.joint3(TLX_WHEEL, bodies, &drives)
        }
        "CHARACTER" => result(|id| unsafe { tlx3_character_create(sim.0, 9.0, 0.0, 0.0, null(), 0, id) }),
        _ => return None,
    })
}

#[test]
fn every_key_is_read_and_set_as_its_comment_says() {
    let mut tried = 0;
    for (comment, name, key) in constants().filter(|&(.., key)| (200..2000).contains(&key)) {
        let (sim, key) = (Sim::new3(&[]), key as u32);
        // That one is only ever added to an axis.
        let Some(handle) = owner(&sim, name).filter(|_| key != TLX3_JOINT_COORDINATE) else { continue };
        if comment.contains("2D only.") {
            let statuses = unsafe { [tlx_get(sim.0, handle, key, &mut 0.0), tlx_set(sim.0, handle, key, 1.0)] };
            assert_eq!(statuses, [TLX_ERROR_UNKNOWN; 2], "{name}");
        } else {
            crate::tests::nouns::check_key(&sim, handle, (&comment, name, key));
            tried += 1;
        }
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn options_at_creation_are_what_is_read_back() {
    let sim = Sim::new3(&list![TLX3_WORLD_GRAVITY_Z => 2, TLX_WORLD_LENGTH_UNIT => 100]);
    let keys = [TLX_WORLD_GRAVITY_Y, TLX3_WORLD_GRAVITY_Z, TLX_WORLD_DIMENSIONS];
    assert_eq!(keys.map(|key| sim.get(0, key)), [-1000.0, 2.0, 3.0]);
    let plain =
        [TLX_BODY_X, TLX_BODY_Y, TLX3_BODY_Z, TLX_BODY_VELOCITY_X, TLX_BODY_VELOCITY_Y, TLX_BODY_FIXED_ROTATION];
    for key in plain.into_iter().chain(TLX3_BODY_VELOCITY_Z..=TLX3_BODY_LOCK_ROTATION_Z) {
        assert_eq!(sim.get(sim.body3(&list![key => 1]), key), 1.0, "{key}");
    }
    let turned = sim.body3(&list![TLX3_BODY_ROTATION_Y => 0.6, TLX3_BODY_ROTATION_W => 0.8]);
    assert_all_near(
        &[0, 1, 2, 3].map(|part| sim.get(turned, TLX3_BODY_ROTATION_X + part)),
        &[0.0, 0.6, 0.0, 0.8],
        1e-7,
    );
}
