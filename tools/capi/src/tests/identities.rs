use std::ffi::c_void;

use talux::CombineRule;

use super::*;
use crate::d3::geometry::TLX3_BOX;
use crate::{event::*, query::*, query_filter::*};

fn identified(sim: &Sim) -> Vec<[u64; 11]> {
    let mut records = [[0; 11]; 8];
    let total =
        result(|total| unsafe { tlx_world_events_with_identities(sim.0, records.as_mut_ptr().cast(), 8, total) });
    records[..total as usize].to_vec()
}

#[test]
fn a_paused_world_reports_the_bodies_and_user_data_of_what_is_gone() {
    for (sim, body) in Sim::both() {
        let [floor, shape] = sim.list(TLX_LIST_SHAPES, 0)[..] else { panic!("there are two shapes") };
        ok!(tlx_set_bits(sim.0, shape, TLX_SHAPE_USER_DATA, u64::MAX));
        ok!(tlx_set_bits(sim.0, body, TLX_BODY_USER_DATA, 7));
        let expected = |kind: u32| [kind.into(), floor, shape, floor, sim.ground(), 0, 0, shape, body, u64::MAX, 7];
        ok!(tlx_world_update_contacts(sim.0));
        ok!(tlx_body_destroy(sim.0, body));
        assert_eq!(identified(&sim), [expected(TLX_EVENT_CONTACT_BEGIN)]);
        ok!(tlx_world_update_contacts(sim.0));
        assert_eq!(identified(&sim), [expected(TLX_EVENT_CONTACT_END)]);
    }
}

/// Accepts a shape unless it is on a body whose user data is in the context. It reads the world too.
unsafe extern "C" fn is_other(context: *mut c_void, shape: u64, body: u64, _: u64, body_user_data: u64) -> u32 {
    let (world, unwanted) = *context.cast::<(tlx_world, u64)>();
    (result(|bits| tlx_get_bits(world, shape, TLX_SHAPE_BODY, bits)) == body && body_user_data != unwanted).into()
}

#[test]
fn a_ray_passes_through_what_its_predicate_refuses() {
    for (dimensions, (sim, body)) in (2..).zip(Sim::both()) {
        ok!(tlx_set_bits(sim.0, body, TLX_BODY_USER_DATA, 7));
        for (unwanted, expected) in [(7_u64, sim.ground()), (8, body)] {
            let context = (sim.0, unwanted);
            let addresses = [(is_other as *const ()).expose_provenance(), (&raw const context).expose_provenance()];
            let options =
                [bits(TLX_QUERY_PREDICATE, addresses[0] as u64), bits(TLX_QUERY_CONTEXT, addresses[1] as u64)];
            let (options, mut ids, mut numbers) = (options.as_flattened(), [0; 2], [0.0; 6]);
            if dimensions == 2 {
                ok!(tlx_cast_ray(
                    sim.0,
                    0.0,
                    9.0,
                    0.0,
                    -20.0,
                    options.as_ptr(),
                    8,
                    ids.as_mut_ptr(),
                    numbers.as_mut_ptr()
                ));
            } else {
                ids[1] = sim.drop_ray(0.0, 0.0, options).0[1];
            }
            assert_eq!(ids[1], expected);
        }
    }
}

#[test]
fn rules_and_detection_that_are_given_at_creation_apply() {
    let values = [
        TLX_COMBINE_DEFAULT,
        TLX_COMBINE_AVERAGE,
        TLX_COMBINE_GEOMETRIC_MEAN,
        TLX_COMBINE_MIN,
        TLX_COMBINE_MULTIPLY,
        TLX_COMBINE_MAX,
    ];
    let names = values.map(|value| CombineRule::ALL[value as usize].name());
    assert_eq!(
        (names, CombineRule::ALL.len()),
        (["default", "average", "geometric_mean", "min", "multiply", "max"], 6)
    );

    for (dimensions, (sim, body)) in (2..).zip(Sim::both()) {
        let options = list![
            TLX_SHAPE_FRICTION_COMBINE => TLX_COMBINE_MIN, TLX_SHAPE_RESTITUTION_COMBINE => TLX_COMBINE_MULTIPLY,
            TLX_SHAPE_SENSOR => 1, TLX_SHAPE_DETECTS_SENSORS => 1,
        ];
        let shape = match dimensions {
            2 => sim.shape(body, &UNIT_BOX, &options),
            _ => sim.shape3(body, &[TLX3_BOX as f32, 1.0, 1.0, 1.0], &options),
        };
        options.chunks(2).for_each(|pair| assert_eq!(sim.get(shape, pair[0] as u32), pair[1]));
        let floor = sim.list(TLX_LIST_SHAPES, 0)[0];
        ok!(tlx_set(sim.0, floor, TLX_SHAPE_SENSOR, 1.0));
        sim.run(3);
        assert_eq!(sim.list(TLX_LIST_SENSOR_OVERLAPS, shape), [floor]);
    }
}
