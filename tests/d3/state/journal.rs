use super::*;
use crate::framing;
use crate::rig::*;

#[test]
fn a_replay_makes_every_edit_again_and_seeks_both_ways() {
    let mut world = toured(5);
    let journal = Journal::from_bytes(recorded(&mut world, 300)).unwrap();
    let mut replay = Replay::new(journal, elsewhere()).unwrap();
    while replay.step().unwrap() {}
    assert_eq!(replay.divergence(), None);
    assert_same(replay.world(), &world);
    replay.seek(40).unwrap();
    assert_same(replay.world(), &toured(45));
}

#[test]
fn a_journal_has_a_mesh_once_however_often_it_is_used_or_rolled_back() {
    let (mut world, mesh) = (World::new(), hills());
    add(&mut world, at(0.0, 1.0, 0.0), cube());
    world.start_recording(Recording::default().hash_interval(1)).unwrap();
    let bare = world.checkpoint().unwrap();
    // The first edit that has the mesh is rolled back, and later ones must still find it.
    world.create_shape(world.ground(), mesh.clone()).unwrap();
    world.restore(&bare).unwrap();
    let mut hashes = Vec::new();
    for _ in 0..10 {
        let shape = world.create_shape(world.ground(), mesh.clone()).unwrap();
        run(&mut world, 1);
        hashes.push(world.hash());
        world.restore(&world.checkpoint().unwrap()).unwrap();
        world.destroy_shape(shape).unwrap();
    }
    let bytes = world.stop_recording().unwrap();
    assert!(bytes.len() < 2 * with_meshes(1, hills).snapshot().as_bytes().len(), "{}", bytes.len());

    let mut replay = Replay::new(Journal::from_bytes(bytes).unwrap(), World::new()).unwrap();
    for step in [10, 3, 7, 1] {
        replay.seek(step).unwrap();
        assert_eq!((replay.world().hash(), replay.divergence()), (hashes[step as usize - 1], None));
    }
}

#[test]
fn a_journal_that_is_cut_anywhere_plays_its_whole_steps() {
    let bytes = recorded(&mut toured(0), 40);
    let opening = framing::rewritten(&bytes, |frames| frames.truncate(2)).len();
    let mut steps = 0;
    for length in (opening..bytes.len()).step_by((bytes.len() - opening) / 12) {
        let mut replay = Replay::new(Journal::from_bytes(&bytes[..length]).unwrap(), World::new()).unwrap();
        while replay.step().unwrap() {}
        assert!(replay.journal().is_cut() && replay.divergence().is_none() && replay.position() >= steps);
        steps = replay.position();
    }
    assert!(steps > 30);
}

#[test]
fn a_changed_step_is_found() {
    let changed = framing::rewritten(&recorded(&mut toured(0), 10), |frames| {
        let (_, body) = frames.iter_mut().filter(|(tag, _)| tag == b"STEP").nth(6).unwrap();
        body[..4].copy_from_slice(&0.02_f32.to_le_bytes());
    });
    let mut replay = Replay::new(Journal::from_bytes(changed).unwrap(), World::new()).unwrap();
    while replay.step().unwrap() {}
    assert_eq!(replay.divergence().map(|it| (it.last_agreed, it.step)), Some((6, 7)));
}
