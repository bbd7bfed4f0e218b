use std::f64::consts::PI;

use super::*;

fn geometry_of(sim: &Sim, shape: u64) -> Vec<f32> {
    let total = result(|total| unsafe { tlx3_shape_geometry(sim.0, shape, null_mut(), 0, total) });
    let mut list = vec![0.0; total as usize];
    result(|again| unsafe { tlx3_shape_geometry(sim.0, shape, list.as_mut_ptr(), total, again) });
    list
}

#[test]
fn each_form_has_its_volume_and_centre_and_is_read_back_as_the_same_solid() {
    let placed = form![TLX3_BOX, 1, 2, 3, TLX3_TRANSLATED, 1, 0, 0, TLX3_ROTATED, 0, 0.6, 0, 0.8];
    let cases: [(&[f32], f64, [f64; 3]); 7] = [
        (&form![TLX3_SPHERE, 2, TLX3_TRANSLATED, 1, 2, 3], 32.0 / 3.0 * PI, [1.0, 2.0, 3.0]),
        (&placed, 48.0, [0.28, 0.0, -0.96]),
        (&form![TLX3_BOX, 1, 1, 1, TLX3_ROUNDED, 1], 8.0 + 24.0 + 6.0 * PI + 4.0 / 3.0 * PI, [0.0; 3]),
        (&form![TLX3_CAPSULE, 0, 0, 0, 0, 2, 0, 1], 10.0 / 3.0 * PI, [0.0, 1.0, 0.0]),
        (&form![TLX3_CYLINDER, 0, 0, 0, 0, 0, 3, 2], 12.0 * PI, [0.0, 0.0, 1.5]),
        (&form![TLX3_CONE, 0, 0, 0, 0, 3, 0, 2], 4.0 * PI, [0.0, 0.75, 0.0]),
        (&form![TLX3_HULL, 4, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3], 1.0, [0.25, 0.5, 0.75]),
    ];
    let sim = Sim::new3(&[]);
    for (form, volume, center) in cases {
        let (first, second) = (sim.body3(&[]), sim.body3(&[]));
        let read_back = geometry_of(&sim, sim.shape3(first, form, &[]));
        ok!(tlx3_shape_set_geometry(sim.0, sim.shape3(second, &CUBE, &[]), read_back.as_ptr(), read_back.len() as u32));
        for body in [first, second] {
            assert_near(sim.get(body, TLX_BODY_MASS), volume, 1e-3);
            assert_all_near(
                &[TLX_BODY_CENTER_X, TLX_BODY_CENTER_Y, TLX3_BODY_CENTER_Z].map(|key| sim.get(body, key)),
                &center,
                1e-5,
            );
        }
    }
}

#[test]
fn a_height_field_has_its_holes_and_materials_in_each_world_that_shares_it() {
    let sims = [(); 2].map(|()| Sim::new3(&[]));
    let (heights, materials) = ([1.0; 8], [0.1, 0.0, 0.9, 0.0]);
    let field = result(|field| unsafe { tlx3_height_field_create(0, 4, 2, 2.0, 3.0, heights.as_ptr(), &1, 1, field) });
    ok!(tlx3_geometry_set_materials(0, field, materials.as_ptr(), 2, [0, 0, 1].as_ptr(), 3));
    let lifted = [&shared(field)[..], &form![TLX3_TRANSLATED, 0, 4, 0]].concat();
    let shapes =
        [sims[0].shape3(sims[0].ground(), &shared(field), &[]), sims[1].shape3(sims[1].ground(), &lifted, &[])];
    ok!(tlx3_geometry_destroy(field));
    for ((sim, shape), height) in sims.iter().zip(shapes).zip([1.0, 5.0]) {
        let (ids, numbers) = sim.drop_ray(5.0, 2.5, &[]);
        assert_eq!(ids, [shape, sim.ground(), 2, 1]);
        assert_all_near(&numbers, &[5.0, height, 2.5, 0.0, 1.0, 0.0, (10.0 - height) / 20.0, 0.0], 1e-5);
        assert_eq!(sim.drop_ray(3.0, 2.5, &[]), ([0, 0, NONE, NONE], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]));
    }
}

#[test]
fn a_bad_triangle_is_named_or_mended_and_the_mesh_is_read_back() {
    let sim = Sim::new3(&[]);
    let vertices = form![-5, 0, -5, -5, 0, 5, 5, 0, -5, 5, 0, 5];
    let (points, triangles, mut mesh) = (vertices.as_ptr(), [0, 1, 2, 1, 1, 2, 2, 1, 3], 0);
    assert_eq!(unsafe { tlx3_mesh_create(sim.0, points, 4, triangles.as_ptr(), 3, &mut mesh) }, TLX_ERROR_DEGENERATE);
    assert_eq!((mesh, sim.last_error().as_str()), (0, "triangle 1 has no area"));
    ok!(tlx3_mended_mesh_create(sim.0, points, 4, triangles.as_ptr(), 3, 5e-4, &mut mesh));
    let shape = sim.shape3(sim.ground(), &shared(mesh), &[]);
    ok!(tlx3_geometry_destroy(mesh));
    assert_eq!(sim.drop_ray(3.0, 3.0, &[]).0, [shape, sim.ground(), 2, NONE]);

    let (copy, list) = (Sim::new3(&[]), geometry_of(&sim, shape));
    assert_eq!(list[..2], form![TLX3_TRIANGLES, 2]);
    copy.shape3(copy.ground(), &list, &[]);
    let cube = copy.cube(1.0, 0.6, 1.0);
    copy.run(30);
    assert_all_near(&copy.position(cube), &[1.0, 0.5, 1.0], 5e-3);
}
