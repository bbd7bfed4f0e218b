//! `talux run`, `talux scenes` and `talux info`.

mod common;
#[path = "run/destinations.rs"]
mod destinations;
#[path = "run/saving.rs"]
mod saving;

use std::process::Stdio;

use common::{DROP, Folder, number};

#[test]
fn a_ball_falls_for_the_warm_up_and_the_timed_steps() {
    let report = Folder::new().json("run drop.json --warmup 20 --steps 40");
    let ball = &report["bodies"][1];
    assert!((number(&ball["velocity"][1]) + 10.0).abs() < 1e-3);
    assert!((number(&ball["position"][1]) - 4.5).abs() < 0.03);
    assert_eq!((&ball["name"], &ball["awake"]), (&"ball".into(), &true.into()));
    assert_eq!((&report["steps"], &report["counters"]["bodies"]), (&40.into(), &2.into()));

    let time = |key| number(&report["step_us"][key]);
    assert!(time("p50") <= time("p99") && time("p99") <= time("max"));
    let stages: f64 = report["stages_us"].as_object().unwrap().values().map(number).sum();
    assert!(stages > 0.0 && stages <= time("mean"));
}

#[test]
fn the_columns_of_a_table_allow_for_wide_characters() {
    let folder = Folder::new();
    folder.write("names.json", r#"{"bodies": [{"name": "\u7403\u7403\u7403"}, {"name": "bucket"}]}"#);
    let text = folder.stdout("run names.json --steps 0");
    // Each of these characters is two columns wide, so neither name needs padding.
    assert!(text.contains("0  \u{7403}\u{7403}\u{7403}  0.000") && text.contains("1  bucket  0.000"), "{text}");
}

#[test]
fn the_text_report_has_the_hash_and_the_bodies() {
    let folder = Folder::new();
    let text = folder.stdout("run drop.json --steps 0");
    assert!(text.contains(folder.json("run drop.json --steps 0")["hash"].as_str().unwrap()));
    assert!(text.lines().any(|line| line.contains("ball") && line.contains("9.500")), "{text}");
}

#[test]
fn each_back_end_gives_the_same_hash_or_is_refused_as_info_says() {
    let folder = Folder::new();
    let (info, usual) = (folder.json("info"), folder.json("run small --steps 40"));
    assert_eq!(usual["backend"], info["auto"]);
    for (backend, supported) in info["backends"].as_object().unwrap() {
        let command = format!("run small --steps 40 --workers 2 --backend {backend}");
        if supported == true {
            let report = folder.json(&command);
            assert_eq!((&report["hash"], &report["backend"]), (&usual["hash"], &backend.as_str().into()));
            assert_eq!(report["workers"], 2);
        } else {
            folder.assert_refused(&command, "this CPU cannot run");
        }
    }
}

#[test]
fn an_exported_scene_runs_as_the_built_in_one_does() {
    let folder = Folder::new();
    folder.write("copy.json", folder.stdout("scenes mixed --bodies 100"));
    let (copy, original) = (folder.json("run copy.json --steps 30"), folder.json("run mixed --bodies 100 --steps 30"));
    assert_eq!((&copy["hash"], &copy["bodies"]), (&original["hash"], &original["bodies"]));
}

#[test]
fn the_list_of_scenes_gives_their_sizes() {
    let list = Folder::new().json("scenes");
    assert_eq!(
        (&list[0]["name"], &list[0]["bodies"], &list[0]["warmup"]),
        (&"stack".into(), &5001.into(), &120.into())
    );
}

#[test]
fn bad_input_gets_status_2_and_one_message() {
    let folder = Folder::new();
    folder.write("typo.json", DROP.replace("radius", "raduis"));
    folder.write("negative.json", DROP.replace("\"radius\": ", "\"radius\": -"));
    folder.assert_refused("run typo.json", "typo.json, line 3: bodies[1].shapes[0] (body \"ball\"): unknown key");
    folder.assert_refused("run negative.json", "negative.json: bodies[1].shapes[0].radius");
    folder.assert_refused("run absent.json", "absent.json: cannot be read");
    folder.assert_refused("run .", "cannot be read");
    folder.assert_refused("run stak", "did you mean \"stack\"?");
    folder.assert_refused("run drop.json --workers 0", "--workers");
    folder.assert_refused("run drop.json --backend sse9", "--backend");
    folder.assert_refused("run drop.json --bodies 9", "drop.json is a file");
    folder.assert_refused("run smash --bodies 9", "one size only");
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    // The stack's file is larger than a pipe's buffer, so the write fails whichever side is first.
    let folder = Folder::new();
    let mut child = folder.command("scenes stack").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
