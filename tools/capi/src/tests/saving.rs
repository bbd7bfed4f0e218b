use super::*;
use crate::{body_edit::*, checkpoint::*, journal::*, settings::*};

fn toppling() -> Sim {
    let sim = Sim::new(&[]);
    ok!(tlx_body_apply_impulse(sim.0, sim.tower(5)[2], 3.0, 0.0));
    sim.run(5);
    sim
}

#[test]
fn a_snapshot_goes_on_in_another_world_with_its_attachment() {
    let (sim, other) = (toppling(), Sim::new(&list![TLX_WORLD_BACKEND => TLX_BACKEND_SCALAR]));
    let diff =
        || all_bytes(|text, capacity, total| unsafe { tlx_world_diff(sim.0, other.0, text.cast(), capacity, total) });
    let bytes = all_bytes(|bytes, capacity, total| unsafe {
        tlx_snapshot_save(sim.0, b"mine".as_ptr(), 4, bytes, capacity, total)
    });
    let size = bytes.len() as u64;
    assert_eq!(
        all_bytes(|to, capacity, total| unsafe { tlx_snapshot_attachment(bytes.as_ptr(), size, to, capacity, total) }),
        b"mine"
    );
    assert!(String::from_utf8(diff()).unwrap().contains("body"));
    ok!(tlx_snapshot_load(other.0, bytes.as_ptr(), size));
    [&sim, &other].iter().for_each(|sim| sim.run(30));
    assert_eq!((sim.hash(), diff()), (other.hash(), vec![0]));
}

#[test]
fn checkpoints_and_the_ring_go_back() {
    let sim = toppling();
    let (w, hash, checkpoint) = (sim.0, sim.hash(), result(|handle| unsafe { tlx_checkpoint_create(sim.0, handle) }));
    ok!(tlx_ring_reset(w, 3));
    let hashes = [(); 5].map(|()| {
        sim.run(1);
        ok!(tlx_ring_save(w));
        sim.hash()
    });
    assert_eq!(result::<[u64; 2]>(|steps| unsafe { tlx_ring_steps(w, steps.cast()) }), [8, 11]);
    assert_eq!(unsafe { tlx_ring_rewind(w, 7) }, TLX_ERROR_RANGE);
    ok!(tlx_ring_rewind(w, 9));
    assert_eq!((sim.hash(), sim.get_bits(0, TLX_WORLD_STEPS)), (hashes[3], 9));
    ok!(tlx_checkpoint_restore(w, checkpoint));
    assert_eq!(sim.hash(), hash);
    ok!(tlx_checkpoint_destroy(w, checkpoint));
    assert_eq!(unsafe { tlx_checkpoint_save(w, checkpoint) }, TLX_ERROR_STALE);
}

#[test]
fn a_journal_that_is_drained_through_a_small_array_replays() {
    let (sim, mut journal) = (toppling(), Vec::new());
    let mut drain = || {
        let (mut piece, mut total) = ([0; 50], 0);
        let status = unsafe { tlx_journal_drain(sim.0, piece.as_mut_ptr(), 50, &mut total) };
        journal.extend(&piece[..total.min(50) as usize]);
        status
    };
    ok!(tlx_journal_start(sim.0, 1, null(), 0));
    let hashes = [(); 10].map(|()| {
        sim.unit_box(5.0, 0.5 + sim.get_bits(0, TLX_WORLD_STEPS) as f64);
        sim.run(1);
        assert_eq!(drain(), TLX_INCOMPLETE);
        sim.hash()
    });
    ok!(tlx_journal_stop(sim.0));
    while drain() == TLX_INCOMPLETE {}

    let copy = Sim::new(&[]);
    ok!(tlx_replay_begin(copy.0, journal.as_ptr(), journal.len() as u64));
    assert_eq!(unsafe { tlx_world_step(copy.0, DT, 4) }, TLX_ERROR_INVALID);
    while result(|played| unsafe { tlx_replay_step(copy.0, played) }) == 1 {}
    let mut state = [0; 8];
    result(|total| unsafe { tlx_replay_state(copy.0, state.as_mut_ptr(), 8, total) });
    assert_eq!((state, copy.hash()), ([10, 10, 0, 1, 0, 0, 0, 0], hashes[9]));
    ok!(tlx_replay_seek(copy.0, 4));
    ok!(tlx_replay_end(copy.0));
    assert_eq!(copy.hash(), hashes[3]);
    copy.run(1);
}
