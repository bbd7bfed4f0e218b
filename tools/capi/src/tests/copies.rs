use super::*;
use crate::{checkpoint::*, copy::*};

fn clone(sim: &Sim) -> Sim {
    Sim(result(|clone| unsafe { tlx_world_clone(sim.0, clone) }))
}

#[test]
fn a_clone_outlives_its_original_and_has_the_same_future() {
    for (sim, _) in Sim::both() {
        sim.run(3);
        let twin = clone(&sim);
        sim.run(5);
        let expected = sim.snapshot();
        drop(sim);
        twin.run(5);
        assert_eq!(twin.snapshot(), expected);
    }
}

#[test]
fn a_state_or_a_checkpoint_goes_into_another_world_or_its_own() {
    for (sim, body) in Sim::both() {
        let (other, start) = (clone(&sim), sim.snapshot());
        let checkpoint = result(|checkpoint| unsafe { tlx_checkpoint_create(sim.0, checkpoint) });
        ok!(tlx_body_destroy(sim.0, body));
        sim.run(2);
        let later = sim.snapshot();
        for world in [&other, &sim] {
            ok!(tlx_world_copy(world.0, sim.0));
            assert_eq!(world.snapshot(), later);
            ok!(tlx_checkpoint_restore_from(world.0, sim.0, checkpoint));
            assert_eq!(world.snapshot(), start);
        }
    }
}

#[test]
fn a_source_that_does_not_suit_is_refused() {
    let [(flat, _), (solid, _)] = Sim::both();
    let (twin, before) = (clone(&flat), flat.snapshot());
    misuse::refused! {
        flat, before;
        TLX_ERROR_INVALID: tlx_world_copy(flat.0, solid.0);
        TLX_ERROR_NULL: tlx_world_copy(flat.0, 0);
        TLX_ERROR_NULL: tlx_world_clone(flat.0, null_mut());
        TLX_ERROR_STALE: tlx_checkpoint_restore_from(flat.0, twin.0, 1);
    }
}
