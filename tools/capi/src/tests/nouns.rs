use super::header::constants;
use super::*;
use crate::{body_edit::*, character::*, field::*, joint::*, joint_key::*, particle::*, settings::*, water::*};

fn joint(sim: &Sim, kind: u32, [a, b]: [u64; 2], options: &[f64]) -> u64 {
    result(|joint| unsafe { tlx_joint_create(sim.0, kind, a, b, options.as_ptr(), options.len() as u32, joint) })
}

/// A thing of the kind that a key of this name belongs to, if it can be read at all.
fn owner(sim: &Sim, name: &str) -> Option<u64> {
    let bodies = [sim.unit_box(0.0, 0.0), sim.unit_box(3.0, 0.0)];
    Some(match name.split('_').nth(1)? {
        "WORLD" => 0,
        "BODY" => bodies[0],
        "SHAPE" => sim.list(TLX_LIST_BODY_SHAPES, bodies[0])[0],
        "JOINT" => {
            let drives = list![
                TLX_JOINT_LOWER => -1, TLX_JOINT_UPPER => 1, TLX_JOINT_SPRING_HERTZ => 2,
                TLX_JOINT_LINEAR_SPRING_HERTZ => 2, TLX_JOINT_MOTOR_MAX_FORCE => 3, TLX_JOINT_LINEAR_MOTOR_MAX_FORCE => 3,
            ];
            joint(sim, TLX_MOTOR, bodies, &drives)
        }
        "WATER" => result(|id| unsafe { tlx_water_create(sim.0, -1.0, -1.0, 1.0, 1.0, null(), 0, id) }),
        "CHARACTER" => result(|id| unsafe { tlx_character_create(sim.0, 9.0, 0.0, null(), 0, id) }),
        "PARTICLE" => result(|id| unsafe { tlx_particle_create(sim.0, 9.0, 0.0, null(), 0, id) }),
        _ => return None,
    })
}

/// Reads and sets a key of `handle` as far as its comment allows, and no further.
pub fn check_key(sim: &Sim, handle: u64, (comment, name, key): (&str, &str, u32)) {
    let (mut old, mut old_bits, has_bits) = (0.0, 0, comment.contains("Bits."));
    let statuses = unsafe { [tlx_get(sim.0, handle, key, &mut old), tlx_get_bits(sim.0, handle, key, &mut old_bits)] };
    let readable = !comment.contains("At creation.");
    assert_eq!(statuses.map(|status| status == TLX_OK), [readable && !has_bits, readable && has_bits], "{name}");

    let change = |value| unsafe { tlx_set(sim.0, handle, key, value) };
    if ["At creation.", "Read only.", "Fixed at creation."].iter().any(|mark| comment.contains(mark)) {
        assert_eq!(change(1.0), TLX_ERROR_UNKNOWN, "{name}");
    } else if has_bits {
        ok!(tlx_set_bits(sim.0, handle, key, 0xfedc_ba98_7654_3211));
        assert_eq!(sim.get_bits(handle, key), 0xfedc_ba98_7654_3211, "{name}");
    } else {
        let before = sim.snapshot();
        assert_eq!((change(f64::NAN), sim.snapshot()), (TLX_ERROR_RANGE, before), "{name}");
        // The first of these that it does not have already and that is in its range.
        let new = [0.015625, 0.5, 1.0, 0.0, 2.0].into_iter().find(|&new| new != old && change(new) == TLX_OK);
        assert!((sim.get(handle, key) - new.expect(name)).abs() < 1e-7, "{name}");
    }
}

#[test]
fn every_key_is_read_and_set_as_its_comment_says() {
    let mut tried = 0;
    for (comment, name, key) in constants().filter(|&(_, name, key)| key >= 200 && name.starts_with("TLX_")) {
        let (sim, key) = (Sim::new(&[]), key as u32);
        let Some(handle) = owner(&sim, name) else { continue };
        check_key(&sim, handle, (&comment, name, key));
        tried += 1;
    }
    assert!(tried > 120);
}

#[test]
fn options_at_creation_are_what_is_read_back() {
    let sim = Sim::new(&list![TLX_WORLD_GRAVITY_X => 2, TLX_WORLD_SLEEP => 0]);
    assert_eq!(
        [TLX_WORLD_GRAVITY_X, TLX_WORLD_GRAVITY_Y, TLX_WORLD_SLEEP].map(|key| sim.get(0, key)),
        [2.0, -10.0, 0.0]
    );
    for key in TLX_BODY_TYPE..TLX_BODY_USER_DATA {
        let value = f64::from(sim.get(sim.body(&[]), key) != 1.0);
        assert_near(sim.get(sim.body(&list![key => value]), key), value, 1e-7);
    }
    let options = [&bits(TLX_SHAPE_MASK, !2)[..], &list![TLX_SHAPE_CATEGORY => 4, TLX_SHAPE_ONE_WAY_Y => 3]].concat();
    let shape = sim.shape(sim.body(&[]), &UNIT_BOX, &options);
    assert_eq!((sim.get_bits(shape, TLX_SHAPE_MASK), sim.get_bits(shape, TLX_SHAPE_CATEGORY)), (!2, 4));
    assert_eq!(sim.get(shape, TLX_SHAPE_ONE_WAY_Y), 1.0);
}

#[test]
fn every_geometry_has_its_area_and_comes_back_as_an_equal_one() {
    let (sim, pi) = (Sim::new(&[]), std::f64::consts::PI);
    let cases: [(u32, &[f32], f64); 5] = [
        (TLX_CIRCLE, &[2.0, 1.0, 1.0], 4.0 * pi),
        (TLX_BOX, &[1.0, 2.0, 5.0, 0.0, 0.3, 0.5], 8.0 + 12.0 * 0.5 + 0.25 * pi),
        (TLX_CAPSULE, &[0.0, 0.0, 3.0, 4.0, 1.0], 10.0 + pi),
        (TLX_POLYGON, &[0.0, 0.0, 0.0, 0.0, 2.0, 0.5, 0.5, 3.0, 0.0], 3.0),
        (TLX_SEGMENT, &[0.0, 0.0, 1.0, 0.0], 0.0),
    ];
    for (kind, sizes, area) in cases {
        let (bodies, mut form) = ([sim.body(&[]), sim.body(&[])], [0.0; TLX_MAX_GEOMETRY as usize]);
        let shape = sim.shape(bodies[0], &[&[kind as f32], sizes].concat(), &[]);
        let length =
            result(|total| unsafe { tlx_shape_geometry(sim.0, shape, form.as_mut_ptr(), TLX_MAX_GEOMETRY, total) });
        let copy = sim.shape(bodies[1], &form[..length as usize], &[]);
        (TLX_SHAPE_MIN_X..=TLX_SHAPE_MAX_Y).for_each(|key| assert_near(sim.get(copy, key), sim.get(shape, key), 1e-5));
        bodies.iter().filter(|_| area > 0.0).for_each(|&body| assert_near(sim.get(body, TLX_BODY_MASS), area, 1e-4));
    }
}

#[test]
fn the_pieces_of_a_concave_outline_add_up_and_a_chain_holds_them() {
    let sim = Sim::new(&[]);
    let (outline, mut pieces) = ([0.0, 0.0, 2.0, 0.0, 2.0, 1.0, 1.0, 1.0, 1.0, 2.0, 0.0, 2.0], [[0.0_f32; 19]; 4]);
    let count = result(|total| unsafe { tlx_split_concave(outline.as_ptr(), 6, pieces.as_mut_ptr().cast(), 4, total) });
    let body = sim.body(&list![TLX_BODY_Y => 1]);
    pieces[..count as usize].iter().for_each(|piece| _ = sim.shape(body, &piece[1..=piece[0] as usize], &[]));
    assert_near(sim.get(body, TLX_BODY_MASS), 3.0, 1e-5);

    let (floor, mut links) = ([9.0, 0.0, 1.0, 0.0, -9.0, 0.0], [0; 3]);
    let total = result(|total| unsafe {
        tlx_chain_create(sim.0, tlx_world_ground(sim.0), floor.as_ptr(), 3, 0, null(), 0, links.as_mut_ptr(), total)
    });
    assert_eq!((total, sim.get(links[1], TLX_SHAPE_EXISTS), links[2]), (2, 1.0, 0));
    sim.run(120);
    assert_near(sim.get(body, TLX_BODY_Y), 0.0, 0.01);
}

#[test]
fn forces_impulses_blasts_and_wind_act_by_mechanics() {
    let sim = Sim::new(&list![TLX_WORLD_GRAVITY_Y => 0]);
    let (w, [pushed, struck, blasted, blown]) = (sim.0, [0.0, 10.0, 20.0, 30.0].map(|x| sim.unit_box(x, 0.0)));
    ok!(tlx_body_set_mass(w, pushed, 2.0, 0.0, 0.0, 1.0));
    ok!(tlx_body_apply_force(w, pushed, 120.0, 0.0));
    ok!(tlx_body_apply_impulse_at(w, struck, 0.0, 1.0, 10.5, 0.0));
    ok!(tlx_world_explode(w, 18.0, 0.0, 3.0, 2.0, null(), 0));
    let wind = list![TLX_WIND_DENSITY => 0.12, TLX_WIND_MIN_X => 25];
    ok!(tlx_world_apply_wind(w, 10.0, 0.0, DT, wind.as_ptr(), 4));
    sim.run(1);
    assert_near(sim.get(pushed, TLX_BODY_VELOCITY_X), 1.0, 1e-5);
    assert_near(sim.get(struck, TLX_BODY_ANGULAR_VELOCITY), 0.5 * 6.0, 1e-5);
    assert_near(sim.get(blasted, TLX_BODY_VELOCITY_X), 2.0, 1e-5);
    assert_near(sim.get(blown, TLX_BODY_VELOCITY_X), 0.5 * 0.12 * 100.0 / 60.0, 1e-3);
}

#[test]
fn every_kind_of_joint_is_made_and_a_rope_and_a_motor_do_their_work() {
    let sim = Sim::new(&[]);
    for kind in TLX_REVOLUTE..=TLX_FILTER {
        let bodies = [sim.unit_box(f64::from(kind + 1) * 10.0, 0.0), sim.unit_box(f64::from(kind + 1) * 10.0, 2.0)];
        let made = joint(&sim, kind, bodies, &[]);
        assert_eq!((sim.get(made, TLX_JOINT_KIND), sim.get_bits(made, TLX_JOINT_BODY_B)), (kind.into(), bodies[1]));
        ok!(tlx_joint_destroy(sim.0, made));
    }
    let (ground, weight, wheel) =
        (unsafe { tlx_world_ground(sim.0) }, sim.unit_box(0.0, -1.0), sim.unit_box(-5.0, 0.0));
    let rope = joint(&sim, TLX_DISTANCE, [ground, weight], &list![TLX_JOINT_ANCHOR_B_Y => -1, TLX_JOINT_UPPER => 2]);
    let motor = list![TLX_JOINT_ANCHOR_A_X => -5, TLX_JOINT_MOTOR_SPEED => 3, TLX_JOINT_MOTOR_MAX_FORCE => 100];
    let hinge = joint(&sim, TLX_REVOLUTE, [ground, wheel], &motor);
    assert_eq!(unsafe { tlx_set(sim.0, hinge, TLX_JOINT_SPRING_DAMPING, 1.0) }, TLX_ERROR_INVALID);
    sim.run(120);
    assert_near(sim.get(weight, TLX_BODY_Y), -2.0, 0.01);
    assert_near(sim.get(rope, TLX_JOINT_REACTION_Y), 10.0, 0.1);
    assert_near(sim.get(hinge, TLX_JOINT_ANGLE), 6.0, 0.05);
}

#[test]
fn defaults_follow_the_length_unit_wherever_it_is_in_the_list() {
    let sim = Sim::new(&list![TLX_WORLD_HIT_SPEED => 1, TLX_WORLD_LENGTH_UNIT => 100]);
    let keys = [TLX_WORLD_LENGTH_UNIT, TLX_WORLD_GRAVITY_Y, TLX_WORLD_HIT_SPEED];
    assert_eq!(keys.map(|key| sim.get(0, key)), [100.0, -1000.0, 1.0]);
    let hero = result(|id| unsafe { tlx_character_create(sim.0, 0.0, 0.0, null(), 0, id) });
    assert_eq!(sim.get(hero, TLX_CHARACTER_STEP_HEIGHT), 35.0);
}

#[test]
fn a_character_that_is_turned_lands_on_a_wall_and_lists_it_as_ground() {
    let sim = Sim::new(&[]);
    let ground = unsafe { tlx_world_ground(sim.0) };
    let wall = sim.shape(ground, &[TLX_BOX as f32, 1.0, 9.0, -3.0, 0.0], &[]);
    let hero = result(|id| unsafe { tlx_character_create(sim.0, 0.0, 0.0, null(), 0, id) });
    ok!(tlx_character_set_up(sim.0, hero, 5.0, 0.0));
    sim.run(60);
    let (mut ids, mut numbers) = ([0; 3], [0.0; 4]);
    let total = result(|total| unsafe {
        tlx_character_contacts(sim.0, hero, ids.as_mut_ptr(), numbers.as_mut_ptr(), 1, total)
    });
    assert_eq!((total, ids, numbers[2]), (1, [wall, ground, TLX_SURFACE_GROUND.into()], 1.0));
    assert_near(sim.get(hero, TLX_CHARACTER_X), -2.0, 2e-3);
    ok!(tlx_character_reset_up(sim.0, hero));
    assert_eq!(sim.get(hero, TLX_CHARACTER_UP_Y), 1.0);
}
