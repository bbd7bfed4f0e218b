//! Snapshots and journals at the command line.

#[path = "../../../../tests/state/framing.rs"]
mod framing;

use serde_json::json;
use talux::{BodyDef, World};

use crate::common::{DROP, Folder, number};

#[test]
fn a_run_from_a_snapshot_goes_on_where_the_saved_one_stopped() {
    let folder = Folder::new();
    folder.write("slow.json", DROP.replacen('{', r#"{"dt": 0.02, "substeps": 3,"#, 1));
    let whole = folder.json("run slow.json --steps 100");
    folder.stdout("run slow.json --warmup 30 --steps 37 --save saved");
    folder.stdout("run saved --steps 3 --save saved");
    let rest = folder.json("run saved --steps 30 --backend scalar --workers 2");
    assert_eq!((&rest["hash"], &rest["bodies"]), (&whole["hash"], &whole["bodies"]));
    assert_eq!(rest["bodies"][1]["name"], "ball");
    assert_eq!(folder.json("bench saved --workers 1 --rounds 1 --steps 30")["results"][0]["hash"], whole["hash"]);
}

#[test]
fn a_snapshot_that_a_program_saved_runs_at_sixty_hertz() {
    let (folder, mut world) = (Folder::new(), World::new());
    world.create_body(BodyDef::dynamic()).unwrap();
    folder.write("game", world.snapshot().with_attachment(b"\xff").as_bytes());
    let velocity = number(&folder.json("run game --steps 60")["bodies"][0]["velocity"][1]);
    assert!((velocity + 10.0).abs() < 1e-3, "{velocity}");
}

#[test]
fn a_replay_prints_the_report_of_the_run() {
    let folder = Folder::new();
    let run = folder.json("run drop.json --warmup 20 --steps 80 --record tape");
    let replay = folder.json("replay tape --backend portable --workers 2");
    assert_eq!((&replay["hash"], &replay["bodies"]), (&run["hash"], &run["bodies"]));
    assert_eq!(replay["journal"], json!({"steps": 100, "cut": false, "hashes_apply": true, "divergence": null}));
    assert!(run.as_object().unwrap().keys().all(|key| !replay[key].is_null()) && replay["backend"] == "portable");

    folder.stdout("replay tape --steps 40 --save replayed");
    folder.stdout("run drop.json --steps 40 --save run");
    assert_eq!(folder.read("replayed"), folder.read("run"));
}

#[test]
fn a_replay_says_what_is_amiss_with_its_journal() {
    let folder = Folder::new();
    folder.stdout("run drop.json --steps 10 --record tape --hash-every 1");
    let tape = folder.read("tape");
    let end = framing::frames(&tape).last().unwrap().1.len() + 20;
    let other_substeps = framing::rewritten(&tape, |frames| frames[1 + 7].1[4] += 1);
    let cases = [
        (tape[..tape.len() - end - 1].to_vec(), 0, "cut short, after 9 whole steps"),
        (framing::rewritten(&other_substeps, |frames| frames[0].1[0] ^= 1), 0, "its hashes no longer apply"),
        (other_substeps, 1, "diverges at step 7: the hash of the bodies"),
    ];
    for (file, status, message) in cases {
        folder.write("tape", file);
        let outcome = folder.run("replay tape");
        assert!(outcome.status == Some(status) && outcome.stderr.contains(message), "{}", outcome.stderr);
        assert!(outcome.stdout.contains("ball"));
    }
}

#[test]
fn a_diff_names_the_first_body_and_field() {
    let folder = Folder::new();
    folder.write("higher.json", DROP.replace("9.5", "9.75"));
    folder.stdout("run drop.json --steps 0 --save a");
    folder.stdout("run higher.json --steps 0 --save b");
    let outcome = folder.run("diff a b");
    let expected = "bodies[1] \"ball\", the body in slot 2: center.y is 9.5 in the first and 9.75 in the second\n";
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), expected));
    assert_eq!(folder.json("diff a a"), json!([]));
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let folder = Folder::new();
    folder.stdout("run drop.json --steps 1 --save good --record tape");
    let good = folder.read("good");
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    folder.write("cut", &good[..good.len() / 2]);
    folder.write("corrupt", changed(40));
    folder.write("newer", changed(8));
    let cases = [
        ("run cut", "cut: the file is cut short"),
        ("run corrupt", "corrupt: the file is corrupt"),
        ("diff good newer", "newer: the file is of format 5"),
        ("run tape", "tape: this is not a Talux snapshot"),
        ("replay good", "good: this is not a Talux journal"),
        ("replay absent", "cannot read absent"),
        ("scenes good", "good is a snapshot"),
        ("run drop.json --save no/such", "there is no folder no"),
        ("run drop.json --save same --record same", "two different files"),
    ];
    for (arguments, cause) in cases {
        folder.assert_refused(arguments, cause);
    }
}
