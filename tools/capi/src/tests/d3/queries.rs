use super::*;
use crate::d3::{overlap::*, planes::*, shape_query::*};
use crate::query_filter::TLX_QUERY_EXCLUDE;

static BALL: [f32; 2] = [TLX3_SPHERE as f32, 0.5];

/// A floor, and a cube whose top is at 3 m over (0, 2).
fn scene() -> (Sim, u64, u64, u64) {
    let sim = Sim::new3(&list![TLX_WORLD_WORKERS => 2]);
    let (floor, cube) = (sim.floor(), sim.cube(0.0, 2.5, 2.0));
    let shape = sim.list(TLX_LIST_BODY_SHAPES, cube)[0];
    (sim, floor, cube, shape)
}

#[test]
fn casts_meet_the_cube_and_then_the_floor_singly_and_in_batches() {
    let (sim, floor, cube, shape) = scene();
    let (w, start) = (sim.0, at(0.0, 10.0, 2.0));
    let (on_cube, on_floor) = (sim.drop_ray(0.0, 2.0, &[]), sim.drop_ray(0.0, 2.0, &bits(TLX_QUERY_EXCLUDE, cube)));
    assert_eq!((on_cube.0, on_floor.0[0]), ([shape, cube, NONE, NONE], floor));
    assert_all_near(&on_cube.1, &[0.0, 3.0, 2.0, 0.0, 1.0, 0.0, 0.35, 0.0], 1e-5);
    let all = records(|ids, numbers, room, total| unsafe {
        tlx3_cast_ray_all(w, 0.0, 10.0, 2.0, 0.0, -20.0, 0.0, null(), 0, ids, numbers, room, total)
    });
    assert_eq!(all, [on_cube, on_floor]);
    assert_eq!(
        [2.0, 0.0].map(|z| result(|hit| unsafe { tlx3_cast_ray_any(w, 0.0, 10.0, z, 0.0, -8.0, 0.0, null(), 0, hit) })),
        [1, 0]
    );

    let (mut ids, mut numbers) = ([[0_u64; 4]; 2], [[0.0; 8]; 2]);
    let (to_ids, to_numbers) = (ids.as_mut_ptr().cast(), numbers.as_mut_ptr().cast());
    let rays = [2.0, 0.0].map(|z| [0.0, 10.0, z, 0.0, -20.0, 0.0]);
    ok!(tlx3_cast_rays(w, rays.as_ptr().cast(), 2, null(), 0, to_ids, to_numbers));
    assert_eq!((ids, numbers[0]), ([on_cube.0, on_floor.0], on_cube.1));
    let sweeps = [2.0, 0.0].map(|z| [0.0, 10.0, z, 0.0, 0.0, 0.0, 1.0, 0.0, -20.0, 0.0]);
    ok!(tlx3_cast_shapes(w, BALL.as_ptr(), 2, sweeps.as_ptr().cast(), 2, null(), 0, to_ids, to_numbers));
    assert_all_near(&numbers.map(|hit| hit[6]), &[6.5 / 20.0, 9.5 / 20.0], 1e-3);
    let all = records::<4, 8>(|ids, numbers, room, total| unsafe {
        tlx3_cast_shape_all(w, BALL.as_ptr(), 2, start.as_ptr(), 0.0, -20.0, 0.0, null(), 0, ids, numbers, room, total)
    });
    assert_eq!((all.len(), all[0]), (2, (ids[0], numbers[0])));
    ok!(tlx3_shape_cast_shape(w, floor, BALL.as_ptr(), 2, start.as_ptr(), 0.0, -20.0, 0.0, to_ids, to_numbers));
    assert_eq!((ids[0], numbers[0]), all[1]);
    ok!(tlx3_cast_shape(w, BALL.as_ptr(), 2, start.as_ptr(), 0.0, -20.0, 0.0, null(), 0, to_ids, to_numbers));
    assert_eq!((ids[0], numbers[0]), all[0]);
    ok!(tlx3_shape_cast_ray(w, floor, 0.0, 10.0, 2.0, 0.0, -20.0, 0.0, to_ids, to_numbers));
    assert_eq!((ids[0], numbers[0]), on_floor);
}

#[test]
fn overlaps_and_nearest_points_find_what_is_there() {
    let (sim, floor, _, shape) = scene();
    let (w, poses) = (sim.0, [at(0.0, 3.4, 2.0), at(0.0, 9.0, 0.0), at(0.0, 0.4, 0.0)]);
    let shapes = |call: &dyn Fn(*mut u64, u32, *mut u32) -> tlx_status| -> Vec<_> {
        records::<1, 0>(|ids, _, room, total| call(ids, room, total)).into_iter().map(|([id], _)| id).collect()
    };
    assert_eq!(
        shapes(&|to, room, total| unsafe { tlx3_overlap_point(w, 0.0, 2.5, 2.0, null(), 0, to, room, total) }),
        [shape]
    );
    assert_eq!(
        shapes(&|to, room, total| unsafe {
            tlx3_overlap_box(w, -1.0, -0.5, 0.0, 1.0, 9.0, 1.0, null(), 0, to, room, total)
        }),
        [floor]
    );
    let (ball, poses, counts) = (BALL.as_ptr(), poses.as_ptr().cast(), std::cell::Cell::new([9_u32; 3]));
    assert_eq!(
        shapes(&|to, room, total| unsafe { tlx3_overlap_shape(w, ball, 2, poses, null(), 0, to, room, total) }),
        [shape]
    );
    let found = shapes(&|to, room, total| unsafe {
        tlx3_overlap_shapes(w, ball, 2, poses, 3, null(), 0, counts.as_ptr().cast(), to, room, total)
    });
    assert_eq!((found, counts.get()), (vec![shape, floor], [1, 0, 1]));

    let (mut ids, mut numbers, points) = ([[7_u64; 4]; 2], [[7.0; 7]; 2], [0.0, 2.5, 4.0, 50.0, 9.0, 0.0]);
    ok!(tlx3_closest_points(
        w,
        points.as_ptr(),
        2,
        2.0,
        null(),
        0,
        ids.as_mut_ptr().cast(),
        numbers.as_mut_ptr().cast()
    ));
    assert_eq!(ids.map(|ids| ids[0]), [shape, 0]);
    assert_all_near(&numbers[0], &[0.0, 2.5, 2.5, 0.0, 0.0, 1.0, 1.5], 1e-5);
    ok!(tlx3_closest_point(w, 0.0, 2.5, 4.0, 2.0, null(), 0, ids[1].as_mut_ptr(), numbers[1].as_mut_ptr()));
    assert_eq!((ids[1], numbers[1]), (ids[0], numbers[0]));
    let point: [f64; 3] =
        result(|point: *mut [f64; 3]| unsafe { tlx3_shape_closest_point(w, floor, 1.0, 2.0, 3.0, point.cast()) });
    assert_all_near(&point, &[1.0, 0.0, 3.0], 1e-5);
    assert_eq!(result(|inside| unsafe { tlx3_shape_contains(w, shape, 0.0, 2.5, 2.0, inside) }), 1);
    assert_near(result(|gap| unsafe { tlx3_shape_distance(w, floor, ball, 2, poses, gap) }).into(), 2.9, 1e-4);
}

#[test]
fn the_planes_of_a_floor_stop_a_move_and_a_velocity() {
    let (sim, floor, ..) = scene();
    let (pose, mut blocking) = (at(9.0, 0.75, 0.0), 0);
    let found = records::<1, 7>(|shapes, planes, room, total| unsafe {
        tlx3_planes_collect(sim.0, BALL.as_ptr(), 2, pose.as_ptr(), 1.0, null(), 0, shapes, planes, room, total)
    });
    let [([shape], plane)] = found[..] else { panic!("{found:?}") };
    assert_eq!(shape, floor);
    assert_all_near(&plane, &[0.0, 1.0, 0.0, 0.25, 9.0, 0.0, 0.0], 1e-4);
    let solved = result(|to: *mut [f32; 3]| unsafe {
        tlx3_planes_solve_move(plane.as_ptr(), 1, 1.0, -1.0, 2.0, to.cast(), &mut blocking)
    });
    let clipped = result(|to: *mut [f32; 3]| unsafe {
        tlx3_planes_clip_velocity(plane.as_ptr(), &blocking, 1, 1.0, -1.0, 2.0, to.cast())
    });
    assert_all_near(
        [solved, clipped].map(|it| it.map(f64::from)).as_flattened(),
        &[1.0, -0.25, 2.0, 1.0, 0.0, 2.0],
        1e-4,
    );
}
