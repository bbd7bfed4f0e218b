use super::*;
use crate::{character::*, draw::*, particle::*, planes::*, settings::*, water::*};

#[test]
fn a_box_of_half_the_density_floats_half_submerged_and_follows_the_surface() {
    let sim = Sim::new(&[]);
    let (raft, options) = (sim.body(&[]), list![TLX_WATER_DENSITY => 4]);
    sim.shape(raft, &[TLX_BOX as f32, 2.0, 0.5], &list![TLX_SHAPE_DENSITY => 2]);
    let water = result(|water| unsafe { tlx_water_create(sim.0, -9.0, -9.0, 9.0, 0.0, options.as_ptr(), 2, water) });
    ok!(tlx_set(sim.0, water, TLX_WATER_SURFACE, 1.0));
    sim.run(600);
    assert_near(sim.get(raft, TLX_BODY_Y), 1.0, 0.02);
    assert_near(result(|area| unsafe { tlx_water_submerged_area(sim.0, water, raft, area) }).into(), 2.0, 0.08);
    assert_eq!(result(|total| unsafe { tlx_world_draw(sim.0, TLX_DRAW_WATER, null_mut(), null_mut(), 0, total) }), 1);
    ok!(tlx_water_destroy(sim.0, water));
    assert_eq!((sim.get(water, TLX_WATER_EXISTS), sim.list(TLX_LIST_WATERS, 0)), (0.0, vec![]));
}

#[test]
fn a_character_walks_on_its_ground_and_jumps_as_high_as_its_speed_says() {
    let sim = Sim::new(&[]);
    sim.tower(0);
    let (floor, hero) =
        (sim.list(TLX_LIST_SHAPES, 0)[0], result(|id| unsafe { tlx_character_create(sim.0, 0.0, 0.0, null(), 0, id) }));
    ok!(tlx_set(sim.0, hero, TLX_CHARACTER_WALK_SPEED, 3.0));
    sim.run(60);
    assert_near(sim.get(hero, TLX_CHARACTER_X), 3.0, 0.1);
    assert_eq!(
        (sim.get_bits(hero, TLX_CHARACTER_GROUND_SHAPE), sim.get(hero, TLX_CHARACTER_GROUND_NORMAL_Y)),
        (floor, 1.0)
    );
    ok!(tlx_character_jump(sim.0, hero, 5.0));
    sim.run(30);
    assert_near(sim.get(hero, TLX_CHARACTER_Y), 1.25, 0.06);
    assert_eq!((sim.get_bits(hero, TLX_CHARACTER_GROUND_SHAPE), sim.list(TLX_LIST_CHARACTERS, 0)), (0, vec![hero]));
}

#[test]
fn a_mover_of_the_hosts_own_stops_at_a_wall() {
    let sim = Sim::new(&[]);
    sim.unit_box(2.0, 0.0);
    let (circle, mut shape, mut plane, mut blocking) = ([TLX_CIRCLE as f32, 1.0], 0, [0.0; 5], 0);
    let total = result(|total| unsafe {
        tlx_planes_collect(
            sim.0,
            circle.as_ptr(),
            2,
            0.0,
            0.0,
            0.0,
            3.0,
            null(),
            0,
            &mut shape,
            plane.as_mut_ptr(),
            1,
            total,
        )
    });
    assert_eq!((total, plane), (1, [-1.0, 0.0, 0.5, 1.5, 0.0]));
    let moved = result::<[f32; 2]>(|to| unsafe {
        tlx_planes_solve_move(plane.as_ptr(), 1, 2.0, 1.0, to.cast(), &mut blocking)
    });
    let velocity =
        result::<[f32; 2]>(|to| unsafe { tlx_planes_clip_velocity(plane.as_ptr(), &blocking, 1, 8.0, 4.0, to.cast()) });
    assert_eq!((moved, velocity), ([0.5, 1.0], [0.0, 4.0]));
}

#[test]
fn jelly_fills_its_shape_and_falls_freely() {
    let sim = Sim::new(&list![TLX_WORLD_PARTICLE_SPACING => 0.25]);
    let jelly = list![TLX_PARTICLE_STIFFNESS => 0.2];
    let count =
        result(|n| unsafe { tlx_particles_fill(sim.0, UNIT_BOX.as_ptr(), 3, 0.0, 0.0, 0.0, jelly.as_ptr(), 2, n) });
    assert_eq!((count, sim.list(TLX_LIST_PARTICLE_LINKS, sim.list(TLX_LIST_PARTICLES, 0)[0]).len()), (16, 3));
    sim.run(30);
    let (mut positions, mut velocities) = ([[0.0; 2]; 16], [[0.0_f32; 2]; 16]);
    result(|total| unsafe {
        tlx_particles_pull(sim.0, positions.as_mut_ptr().cast(), velocities.as_mut_ptr().cast(), 16, total)
    });
    assert_near(positions.iter().map(|position: &[f64; 2]| position[1] / 16.0).sum(), -1.25, 0.05);
    assert_near(velocities.iter().map(|velocity| f64::from(velocity[1]) / 16.0).sum(), -5.0, 0.01);
    assert_eq!(result(|total| unsafe { tlx_particles_in_box(sim.0, 0.0, -9.0, 9.0, 9.0, null_mut(), 0, total) }), 8);
    assert_eq!(result(|count| unsafe { tlx_particles_destroy_in_box(sim.0, 0.0, -9.0, 9.0, 9.0, count) }), 8);
}

#[test]
fn a_dead_particle_is_harmless_and_not_misuse() {
    let (sim, brief) = (Sim::new(&[]), list![TLX_PARTICLE_LIFETIME => 0.01]);
    let (dead, mut value) = (result(|id| unsafe { tlx_particle_create(sim.0, 0.0, 0.0, brief.as_ptr(), 2, id) }), 7.0);
    sim.run(1);
    assert_eq!(unsafe { tlx_get(sim.0, dead, TLX_PARTICLE_X, &mut value) }, TLX_GONE);
    assert_eq!(result(|skipped| unsafe { tlx_get_many(sim.0, &dead, 1, TLX_PARTICLE_X, &mut value, skipped) }), 1);
    ok!(tlx_set(sim.0, dead, TLX_PARTICLE_X, 1.0));
    ok!(tlx_particle_destroy(sim.0, dead));
    assert_eq!((sim.get(dead, TLX_PARTICLE_EXISTS), value, sim.misuse()), (0.0, 7.0, 0));
}
