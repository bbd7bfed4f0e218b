//! Files that are wrong, with checksums that are right.

use talux::{BodyDef, FileError, Geometry, JointDef, Snapshot, World};
use talux_scenes::{BuiltIn, Scene};

use crate::damage::{mutated, with_seeds};
use crate::{cramped, exercise, file_error, framing, journal, tour, toured};

#[test]
fn a_mutated_snapshot_is_refused_or_runs() {
    let files = [cramped(3), toured(90)].map(|world| world.snapshot().into_bytes());
    with_seeds(1500, |dice| exercise::snapshot(&mutated(&files[dice.below(2)], dice)));
}

#[test]
fn a_mutated_journal_is_refused_or_plays() {
    let file = journal::recorded(12, 4);
    with_seeds(300, |dice| exercise::journal(&mutated(&file, dice)));
}

/// The built-in scenes that are small, or can be made so.
pub fn small_scenes() -> impl Iterator<Item = (&'static str, Scene)> {
    let all = BuiltIn::all().iter().map(|each| (each.name, each.scaled(6).unwrap_or_else(|_| each.scene())));
    all.filter(|(name, scene)| scene.bodies.len() < 100 && !["water", "jelly"].contains(name))
}

#[test]
fn a_mutated_scene_is_refused_or_runs() {
    const WORDS: [&str; 12] = ["0", "-1", "1e-45", "0.001", "64", "1e5", "-1e9", "3e38", "1e999", "[]", "null", "\""];
    let files: Vec<_> = small_scenes().map(|(_, scene)| scene.to_json()).collect();
    with_seeds(600, |dice| {
        let mut words: Vec<_> = files[dice.below(files.len())].split_inclusive([' ', ',', '[', ']', '}']).collect();
        let numbers: Vec<_> = (0..words.len()).filter(|&at| words[at].contains(|c: char| c.is_ascii_digit())).collect();
        let at = if dice.below(4) == 0 { dice.below(words.len()) } else { numbers[dice.below(numbers.len())] };
        let word = [WORDS[dice.below(WORDS.len())], &words[at][words[at].len() - 1..]].concat();
        words[at] = &word;
        exercise::scene(words.concat().as_bytes())
    });
}

/// Three balls in a row on the ground, which is shape 0. The first two are joined, and the last two touch.
fn row() -> Vec<u8> {
    let mut world = World::new();
    world.create_shape(world.ground(), Geometry::segment([-9.0, 0.0], [9.0, 0.0]).unwrap()).unwrap();
    let balls = [0.0, 1.0, 2.0].map(|x| world.create_body(BodyDef::dynamic().position([x, 0.5])).unwrap());
    for ball in balls {
        world.create_shape(ball, Geometry::circle(0.5).unwrap()).unwrap();
    }
    world.create_joint(JointDef::weld(balls[0], balls[1], [0.5, 0.5])).unwrap();
    world.step(1.0 / 60.0, 4).unwrap();
    world.snapshot().into_bytes()
}

#[test]
fn a_state_that_would_mislead_a_kernel_is_refused_with_its_cause() {
    let file = row();
    // A section, its number of records, one of those, an offset in it, and the bytes to put there.
    type Change = (&'static [u8; 4], usize, usize, usize, &'static [u8]);
    let cases: [(Change, &str); 12] = [
        ((b"CONT", 4, 3, 8, &[0]), "another contact or joint of its colour"),
        ((b"CONT", 4, 3, 8, &[12]), "colour does not suit"),
        ((b"CONT", 4, 0, 8, &[1]), "colour does not suit"),
        ((b"CONT", 4, 0, 8, &[34]), "colour does not suit"),
        ((b"CONT", 4, 3, 4, &[200]), "one of its shapes does not exist"),
        ((b"CONT", 4, 1, 4, &[1]), "repeated or out of order"),
        ((b"CONT", 4, 0, 17, &[255; 4]), "separation is NaN"),
        ((b"JOIN", 1, 0, 4, &[28]), "colour does not suit"),
        ((b"JOIN", 1, 0, 18, &[9]), "its kind or its kernel is unknown"),
        ((b"JOIN", 1, 0, 22, &[77]), "one of its bodies does not exist"),
        ((b"SHAP", 1, 0, 8, &[0; 4]), "not in one list"),
        ((b"BODY", 4, 0, 40, &[1]), "awake, but static"),
    ];
    for ((tag, records, record, offset, bytes), cause) in cases {
        let changed = framing::rewritten(&file, |frames| {
            let (_, body) = frames.iter_mut().find(|(own, _)| own == tag).unwrap();
            let at = body.len() / records * record + offset;
            body[at..at + bytes.len()].copy_from_slice(bytes);
        });
        let error = file_error(World::new().load(&Snapshot::from_bytes(changed).unwrap()));
        assert!(matches!(&error, FileError::Corrupt(text) if text.contains(cause)), "{error}, and not {cause}");
    }
}

/// Warm starts have no bound but to be finite, so a file can make a step overflow. That must stay a matter of numbers.
#[test]
fn the_greatest_number_in_any_field_of_every_constraint_breaks_nothing() {
    let (mut world, mut accepted) = (World::new(), 0);
    tour::build(&mut world).unwrap();
    // With no slot vacant and no joint seated in the ground, the records are all of one size.
    let joints: Vec<_> = world.joints().map(|joint| joint.id()).collect();
    joints
        .into_iter()
        .for_each(|id| _ = world.joint_mut(id).unwrap().set_break_force(None).unwrap().set_collide_connected(false));
    world.step(1.0 / 60.0, 4).unwrap();
    let (file, counters) = (world.snapshot().into_bytes(), world.counters());
    // Each section, its number of records, and the offset from which they have only fields of four and eight bytes.
    for (tag, records, first) in
        [(b"CONT", counters.contacts + counters.sensor_overlaps, 9), (b"JOIN", counters.joints, 14)]
    {
        let frames = framing::frames(&file);
        let index = frames.iter().position(|(own, _)| own == tag).unwrap();
        let size = frames[index].1.len() / records;
        assert_eq!(size * records, frames[index].1.len());
        for offset in (first..size - 3).step_by(4) {
            let changed = framing::rewritten(&file, |frames| {
                let fields = frames[index].1.chunks_mut(size).map(|record| &mut record[offset..offset + 4]);
                fields.for_each(|field| field.copy_from_slice(&f32::MAX.to_le_bytes()));
            });
            accepted += usize::from(exercise::snapshot(&changed));
        }
    }
    assert!(accepted > 30, "{accepted}");
}

#[test]
fn memory_is_bounded_by_the_size_of_the_file() {
    // Nothing is smaller in a file, for what it takes in memory, than a slot that has retired.
    let retired = (u32::MAX - 1).to_le_bytes().repeat(20_000);
    for tag in [b"BODY", b"SHAP", b"JOIN"] {
        let file = framing::rewritten(&row(), |frames| {
            frames.iter_mut().find(|(own, _)| own == tag).unwrap().1.extend(&retired);
        });
        let mut world = World::new();
        world.load(&Snapshot::from_bytes(&file[..]).unwrap()).unwrap();
        assert!(world.counters().bytes < 200 * file.len(), "{} for {}", world.counters().bytes, file.len());
    }
}
