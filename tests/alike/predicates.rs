//! A test of one's own in a query.

use super::rig::*;

#[test]
fn every_query_finds_only_what_the_predicate_and_the_rest_of_the_filter_accept() {
    let mut world = World::builder().workers(2).build().unwrap();
    // A row of balls that overlap, on bodies of both kinds of index.
    let row = [0, 1, 2, 3, 4].map(|index| {
        let body = if index % 2 == 0 { at(index as f32, 0.0) } else { fixed_at(index as f32, 0.0) };
        add(&mut world, body.user_data(index), ball(3.0).user_data(10 + index))
    });
    let is_wanted = |it: Identity| {
        assert_eq!(((it.body, it.shape), it.shape_user_data), (row[it.body_user_data as usize], 10 + it.body_user_data));
        ![0, 3].contains(&it.body_user_data)
    };
    let (filter, wanted) = (QueryFilter::new().matching(is_wanted).exclude(row[1].0), [row[2].1, row[4].1]);
    let (ray, probe) = (Ray::new(place(-9.0, 0.0), v(20.0, 0.0)), world.shape(row[0].1).unwrap().geometry().to_owned());
    let pose = |x| Pose { position: place(x, 0.0), ..Pose::default() };
    let shapes = |hits: &[CastHit]| hits.iter().map(|hit| hit.shape).collect::<Vec<_>>();

    assert_eq!(world.cast_ray(ray, filter).unwrap().map(|hit| (hit.shape, hit.fraction)), Some((wanted[0], 0.4)));
    assert_eq!(world.cast_shape(&probe, pose(-9.0), v(20.0, 0.0), filter).unwrap().unwrap().shape, wanted[0]);
    assert_eq!(world.cast_ray_any(ray, filter), Ok(true));
    assert_eq!(world.cast_ray_any(ray, QueryFilter::new().matching(|_| false)), Ok(false));
    let (mut hits, mut batch) = (Vec::new(), [None; 300]);
    world.cast_ray_all(ray, filter, &mut hits).unwrap();
    assert_eq!(shapes(&hits), wanted);
    world.cast_rays(&[ray; 300], filter, &mut batch).unwrap();
    assert_eq!(batch, [Some(hits[0]); 300]);
    world.cast_shape_all(&probe, pose(-9.0), v(20.0, 0.0), filter, &mut hits).unwrap();
    assert_eq!(shapes(&hits), wanted);

    let (mut found, mut planes) = ([Vec::new(), Vec::new(), Vec::new()], Vec::new());
    world.overlap_point(place(2.0, 0.0), filter, &mut found[0]).unwrap();
    world.overlap_box(Aabb::new(place(1.0, -1.0), place(3.0, 1.0)), filter, &mut found[1]).unwrap();
    world.overlap_shape(&probe, pose(2.0), filter, &mut found[2]).unwrap();
    assert_eq!(found, [wanted; 3]);
    world.collect_planes(&probe, pose(2.5), 0.1, filter, &mut planes).unwrap();
    assert_eq!(planes.iter().map(|plane| plane.shape).collect::<Vec<_>>(), wanted);
}

#[test]
fn a_filter_without_a_predicate_needs_no_type_named() {
    struct Eyes(QueryFilter);
    let (world, ray) = (World::new(), Ray::new(place(0.0, 0.0), v(1.0, 0.0)));
    assert_eq!(world.cast_ray(ray, Default::default()), world.cast_ray(ray, Eyes(QueryFilter::default()).0));
}
