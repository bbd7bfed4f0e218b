use super::*;
use crate::{draw::*, event::*, query::*, query_filter::*, settings::*, shape_query::*, stats::*};

#[test]
fn a_short_array_gets_the_first_results_and_the_true_total_and_loses_nothing() {
    let sim = Sim::new(&[]);
    sim.tower(5);
    sim.run(1);
    let events = |capacity: u32| {
        let (mut events, mut total) = ([[u64::MAX; 3]; 6], 0);
        (unsafe { tlx_world_events(sim.0, events.as_mut_ptr().cast(), capacity, &mut total) }, total, events)
    };
    let (short, whole) = (events(2), events(6));
    assert_eq!([(short.0, short.1), (whole.0, whole.1)], [(TLX_INCOMPLETE, 5), (TLX_OK, 5)]);
    assert_eq!((&short.2[..2], short.2[2], whole.2[5]), (&whole.2[..2], [u64::MAX; 3], [u64::MAX; 3]));
    assert!(whole.2[..5].iter().all(|event| event[0] == u64::from(TLX_EVENT_CONTACT_BEGIN)));

    let (mut counters, mut total) = ([u64::MAX; 4], 0);
    assert_eq!(unsafe { tlx_world_counters(sim.0, counters.as_mut_ptr(), 3, &mut total) }, TLX_INCOMPLETE);
    assert_eq!((counters[TLX_COUNTER_BODIES as usize], counters[3], sim.misuse()), (5, u64::MAX, 0));
    assert!(!tlx_counter_name(total - 1).is_null() && tlx_counter_name(total).is_null());
}

#[test]
fn a_hit_has_the_speed_of_its_fall_and_a_resting_contact_the_weight() {
    let sim = Sim::new(&[]);
    sim.tower(0);
    let ball = sim.body(&list![TLX_BODY_Y => 5.5]);
    let shape = sim.shape(ball, &[TLX_CIRCLE as f32, 0.5], &list![TLX_SHAPE_HIT_EVENTS => 1]);
    let (mut ids, mut numbers) = ([0; 5], [0.0; 12]);
    let landed = (0..90).any(|_| {
        sim.run(1);
        result(|total| unsafe { tlx_world_hits(sim.0, ids.as_mut_ptr(), numbers.as_mut_ptr(), 1, total) }) == 1
    });
    assert!(landed && ids[1] == shape);
    assert_near(numbers[4], 10.0, 0.3);
    let mass = std::f64::consts::PI / 4.0;
    result(|total| unsafe { tlx_world_hit_impulses(sim.0, ids.as_mut_ptr(), numbers.as_mut_ptr(), 1, total) });
    assert_near(numbers[0], 10.0 * mass, 0.3);

    sim.run(60);
    let total = result(|n| unsafe {
        tlx_contacts(sim.0, TLX_CONTACTS_OF_BODY, ball, ids.as_mut_ptr(), numbers.as_mut_ptr(), 1, n)
    });
    assert_eq!((total, ids[3], ids[4]), (1, ball, 1));
    assert_near(numbers[3], 10.0 * mass, 0.05);
    result(|n| unsafe {
        tlx_contact_impulses(sim.0, TLX_CONTACTS_OF_SHAPE, shape, ids.as_mut_ptr(), numbers.as_mut_ptr(), 1, n)
    });
    assert_near(numbers[0], 10.0 * mass / 60.0, 0.002);
}

#[test]
fn casts_and_overlaps_find_what_geometry_says() {
    let sim = Sim::new(&[]);
    let (w, bodies) = (sim.0, [sim.unit_box(2.0, 0.0), sim.unit_box(6.0, 0.0)]);
    let (shapes, circle) = (sim.list(TLX_LIST_SHAPES, 0), [TLX_CIRCLE as f32, 0.5]);
    let (mut ids, mut hits) = ([[0; 2]; 2], [[0.0; 6]; 2]);
    let (to_ids, to_hits) = ((&raw mut ids).cast::<u64>(), (&raw mut hits).cast::<f64>());
    let first = || unsafe { (*to_ids, *to_hits, *to_hits.add(4)) };

    ok!(tlx_cast_ray(w, 0.0, 0.0, 8.0, 0.0, null(), 0, to_ids, to_hits));
    assert_eq!(first(), (shapes[0], 1.5, 1.5 / 8.0));
    ok!(tlx_cast_ray(w, 0.0, 0.0, 8.0, 0.0, bits(TLX_QUERY_EXCLUDE, bodies[0]).as_ptr(), 4, to_ids, to_hits));
    assert_eq!(first(), (shapes[1], 5.5, 5.5 / 8.0));
    ok!(tlx_cast_ray(w, 0.0, 0.0, 8.0, 0.0, list![TLX_QUERY_MASK => 2].as_ptr(), 2, to_ids, to_hits));
    assert_eq!(first(), (0, 0.0, 1.0));
    ok!(tlx_cast_shape(w, circle.as_ptr(), 2, 0.0, 0.0, 0.0, 8.0, 0.0, null(), 0, to_ids, to_hits));
    assert_near(first().2, 1.0 / 8.0, 1e-6);
    ok!(tlx_shape_cast_ray(w, shapes[1], 0.0, 0.0, 8.0, 0.0, to_ids, to_hits));
    assert_eq!(first().1, 5.5);
    assert_eq!(
        result(|total| unsafe { tlx_cast_ray_all(w, 8.0, 0.0, -8.0, 0.0, null(), 0, to_ids, to_hits, 2, total) }),
        2
    );
    assert_eq!(first().0, shapes[1]);
    ok!(tlx_cast_rays(w, [0.0, 3.0, 8.0, 0.0, 6.0, 3.0, 0.0, -5.0].as_ptr(), 2, null(), 0, to_ids, to_hits));
    assert_eq!((ids, hits[1]), ([[0; 2], [shapes[1], bodies[1]]], [6.0, 0.5, 0.0, 1.0, 0.5, 0.0]));

    let found = [
        result(|total| unsafe { tlx_overlap_point(w, 4.0, 0.0, null(), 0, null_mut(), 0, total) }),
        result(|total| unsafe {
            tlx_overlap_shape(w, circle.as_ptr(), 2, 2.9, 0.0, 0.0, null(), 0, null_mut(), 0, total)
        }),
        result(|total| unsafe { tlx_overlap_box(w, 2.0, -1.0, 6.0, 1.0, null(), 0, null_mut(), 0, total) }),
    ];
    assert_eq!(found, [0, 1, 2]);
    assert_eq!(result(|inside| unsafe { tlx_shape_contains(w, shapes[0], 2.2, 0.2, inside) }), 1);
    assert_eq!(result(|gap| unsafe { tlx_shape_distance(w, shapes[0], circle.as_ptr(), 2, 5.0, 0.0, 0.0, gap) }), 2.0);
    assert_eq!(
        result::<[f64; 2]>(|point| unsafe { tlx_shape_closest_point(w, shapes[0], 9.0, 9.0, point.cast()) }),
        [2.5, 0.5]
    );
}

#[test]
fn a_drawn_box_has_its_corners_and_its_contact_two_normals() {
    let sim = Sim::new(&[]);
    let shape = sim.list(TLX_LIST_BODY_SHAPES, sim.tower(1)[0])[0];
    let (mut ids, mut numbers) = ([[0_u64; 4]; 4], [[0.0; 17]; 4]);
    let mut draw = |layers| {
        result(|total| unsafe {
            tlx_world_draw(sim.0, layers, ids.as_mut_ptr().cast(), numbers.as_mut_ptr().cast(), 4, total)
        })
    };
    ok!(tlx_world_stabilize(sim.0, DT, 4));
    assert_eq!([0, TLX_DRAW_CONTACTS, TLX_DRAW_SHAPES | TLX_DRAW_BOUNDS].map(&mut draw), [0, 2, 4]);
    assert_eq!(ids[1], [TLX_DRAW_SHAPES.into(), shape, TLX_STYLE_AWAKE.into(), 4]);
    assert_eq!(numbers[1][..9], [0.0, -0.5, 0.0, 0.5, 0.0, 0.5, 1.0, -0.5, 1.0]);
}

#[test]
fn stages_are_timed_only_when_asked() {
    let sim = Sim::new(&[]);
    sim.tower(5);
    let total_time = || {
        let mut seconds = [0.0; 32];
        sim.run(1);
        let stages = result(|total| unsafe { tlx_world_stage_times(sim.0, seconds.as_mut_ptr(), 32, total) });
        assert!(!tlx_stage_name(stages - 1).is_null() && tlx_stage_name(stages).is_null());
        seconds.iter().sum::<f64>()
    };
    assert_eq!(total_time(), 0.0);
    ok!(tlx_set(sim.0, 0, TLX_WORLD_PROFILING, TLX_PROFILING_TIMES.into()));
    assert!(total_time() > 0.0);
}
