//! `talux bench`. These check what it reports about its times, never the times themselves.

mod common;

use common::{DROP, Folder, number};
use serde_json::{Value, json};

const QUICK: &str = "--warmup 2 --steps 5 --rounds 3";

#[test]
fn a_sweep_has_a_consistent_row_for_each_combination() {
    let sweep = format!("bench stack --bodies 20,40 --backend scalar,portable --workers 2,1,2 {QUICK}");
    let study = Folder::new().json(&sweep);
    assert!(study["compiler"].as_str().unwrap().starts_with("rustc") && study["cpu"]["name"].is_string());
    let rows = study["results"].as_array().unwrap();
    assert_eq!(rows.len(), 8);
    for (index, row) in rows.iter().enumerate() {
        let case = json!(([21, 41][index / 4], ["scalar", "portable"][index / 2 % 2], 1 + index % 2));
        assert_eq!(json!([row["bodies"], row["backend"], row["workers"]]), case);
        assert_eq!(row["hash"], rows[index / 4 * 4]["hash"]);

        let list = |key: &str| row[key].as_array().unwrap();
        assert_eq!((list("steps_us").len(), list("rounds_us").len()), (5, 3));
        assert_eq!(row["workers"], list("worker_times").len());
        let mean = list("steps_us").iter().map(number).sum::<f64>() / 5.0;
        let speedup = number(&rows[index / 2 * 2]["step_us"]["mean"]) / mean;
        assert!((number(&row["speedup"]) / speedup - 1.0).abs() < 1e-9);
        assert!((number(&row["efficiency"]) * number(&row["workers"]) / speedup - 1.0).abs() < 1e-9);
        let total = |key| list("stages").iter().map(|stage| number(&stage[key])).sum::<f64>();
        assert!((total("serial_us") / total("us") - number(&row["serial_share"])).abs() < 1e-6);
    }
}

#[test]
fn a_built_in_scene_is_timed_over_its_own_steps() {
    let text = Folder::new().stdout("bench --bodies 10 --workers 1 --rounds 1 --backend portable");
    assert!(text.contains("stack, 11 bodies, portable: 120 steps after 120 of warm-up"), "{text}");
}

#[test]
fn timing_a_sleeping_world_or_too_many_workers_gets_a_warning() {
    let folder = Folder::new();
    let stderr = folder.run("bench drop.json --workers 64 --rounds 1 --steps 300").stderr;
    assert!(stderr.contains("no body is awake"), "{stderr}");
    let cores = number(&folder.json("info")["cpu"]["performance_cores"]);
    assert_eq!(stderr.contains("64 workers outnumber"), cores < 64.0);
}

#[test]
fn a_file_name_stays_text_in_the_table_and_the_plot() {
    let folder = Folder::new();
    folder.write("=a,b&c.json", DROP);
    let csv = folder.stdout(&format!("bench =a,b&c.json --workers 1,2 --csv --plot plot.svg {QUICK}"));
    let lines: Vec<_> = csv.lines().collect();
    assert!(lines.len() == 3 && lines[0].starts_with("scene,bodies,") && lines[2].starts_with("\"'=a,b&c.json\",2,"));
    let svg = String::from_utf8(folder.read("plot.svg")).unwrap();
    assert!(svg.contains("=a,b&amp;c.json") && svg.contains("ideal") && svg.contains("projection"));
}

#[test]
fn the_trace_has_named_tracks_and_spans_for_each_case() {
    let folder = Folder::new();
    folder.stdout(&format!("bench small --workers 1,2 --trace trace.json {QUICK}"));
    let trace: Value = serde_json::from_slice(&folder.read("trace.json")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    assert_eq!(events.iter().filter(|event| event["name"] == "thread_name").count(), 3);
    for case in [1, 2] {
        assert!(events.iter().any(|event| event["pid"] == case && event["ph"] == "X" && number(&event["dur"]) > 0.0));
    }
}

#[test]
fn the_trace_names_each_stage_as_the_report_does() {
    let folder = Folder::new();
    for (scene, has_water_and_characters) in [("small", false), ("platformer", true)] {
        let study = folder.json(&format!("bench {scene} --workers 1 --trace trace.json {QUICK}"));
        let trace: Value = serde_json::from_slice(&folder.read("trace.json")).unwrap();
        let row = &study["results"][0];
        for stage in row["stages"].as_array().unwrap().iter().filter(|stage| stage["name"] != "hand-off") {
            let events = trace["traceEvents"].as_array().unwrap().iter();
            let spans: Vec<_> = events.filter(|span| span["cat"] == "stage" && span["name"] == stage["name"]).collect();
            let total: f64 = spans.iter().map(|span| number(&span["dur"])).sum();
            assert!((total / 5.0 - number(&stage["us"])).abs() < 1e-3, "{scene}: {stage}");
            if stage["name"] == "water" || stage["name"] == "characters" {
                assert_eq!(!spans.is_empty(), has_water_and_characters, "{scene}: {stage}");
            }
        }
        let counted = ["waters", "characters"].map(|name| number(&row["counters"][name]) > 0.0);
        assert_eq!(counted, [has_water_and_characters; 2]);
    }
}

#[test]
fn several_sizes_get_a_plot_against_size_and_their_memory_in_the_table() {
    let folder = Folder::new();
    let sweep = format!("bench stack --bodies 2000,20 --workers 1 {QUICK}");
    let csv = folder.stdout(&format!("{sweep} --csv --plot plot.svg"));
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let column = rows[0].iter().position(|&heading| heading == "bytes").unwrap();
    let [large, small] = [1, 2].map(|row| rows[row][column].parse::<u64>().unwrap());
    assert!(large > small && small > 0);
    let svg = String::from_utf8(folder.read("plot.svg")).unwrap();
    assert!(svg.contains("Step time against size") && !svg.contains("Speed-up"));
}

#[test]
fn a_projection_obeys_the_laws_of_work_and_span_and_is_checked_where_it_can_be() {
    let study =
        Folder::new().json("bench pyramid --bodies 2000 --workers 1,2 --project --warmup 2 --steps 3 --rounds 2");
    let points = study["projection"]["series"][0]["points"].as_array().unwrap();
    assert_eq!(json!(Vec::from_iter(points.iter().map(|point| &point["workers"]))), json!([1, 2, 4, 8, 16, 32, 64]));
    for point in points {
        let [workers, work, span, serial, step, waits, speedup] =
            ["workers", "work_us", "span_us", "serial_us", "step_us", "waits", "speedup"]
                .map(|key| number(&point[key]));
        assert!(serial <= span && span <= step && work / workers <= step, "{point}");
        assert_eq!(waits > 0.0, workers > 1.0);
        assert!((speedup * step / number(&points[0]["step_us"]) - 1.0).abs() < 1e-9);

        let row = study["results"].as_array().unwrap().iter().find(|row| row["workers"] == point["workers"]);
        match row.filter(|_| workers <= number(&study["cpu"]["performance_cores"])) {
            Some(row) => {
                let error = speedup / number(&row["speedup"]) - 1.0;
                assert!((number(&point["check"]["speedup_error"]) - error).abs() < 1e-9);
            }
            None => assert!(point["check"].is_null()),
        }
    }
}

#[test]
fn a_projection_is_marked_as_one_and_named_worker_counts_get_none_unasked() {
    let (folder, bench) = (Folder::new(), format!("bench drop.json {QUICK}"));
    assert!(folder.stdout(&bench).contains("Projected, not measured"));
    assert!(folder.json(&format!("{bench} --workers 1,2"))["projection"].is_null());
    let csv = folder.stdout(&format!("{bench} --workers 1 --project=6,3 --csv"));
    assert!(csv.lines().next().unwrap().ends_with(",projected_speedup_on_3,projected_speedup_on_6"), "{csv}");
}

#[test]
fn single_rounds_cannot_tell_whether_a_build_is_slower() {
    let (folder, bench) = (Folder::new(), "bench drop.json --workers 1 --steps 5 --rounds 1");
    folder.write("before.json", folder.json(bench).to_string());
    let outcome = folder.run(&format!("{bench} --baseline before.json"));
    assert!(outcome.status == Some(0) && outcome.stdout.contains("cannot tell"), "{}", outcome.stdout);
    assert!(outcome.stderr.contains("take more --rounds"), "{}", outcome.stderr);
}

#[test]
fn a_slowdown_against_the_baseline_fails() {
    let folder = Folder::new();
    let bench = format!("bench drop.json --workers 1 {QUICK}");
    let mut baseline = folder.json(&bench);
    // No step takes a picosecond, or a year.
    for (earlier_us, status, verdict) in [(1e-6, 1, "SLOWER"), (3e13, 0, "faster")] {
        baseline["results"][0]["rounds_us"] = json!(vec![earlier_us; 20]);
        folder.write("before.json", baseline.to_string());
        let outcome = folder.run(&format!("{bench} --baseline before.json"));
        assert!(outcome.status == Some(status) && outcome.stdout.contains(verdict), "{}", outcome.stdout);
    }
    folder.assert_refused("bench drop.json --steps 6 --baseline before.json", "has none of these cases");
}

#[test]
fn bad_options_are_refused_before_measuring() {
    let folder = Folder::new();
    folder.assert_refused("bench --baseline drop.json", "not the output of `talux bench --json`");
    folder.assert_refused("bench --plot absent/plot.svg", "there is no folder absent");
    folder.assert_refused("bench --plot plot.png", "must end in .svg");
    folder.assert_refused("bench --project=65", "--project");
    folder.assert_refused("bench --steps 0", "--steps");
    folder.assert_refused("bench --json --csv", "cannot be used with");
}

#[test]
fn a_scene_that_scales_by_particles_has_a_row_for_each_size() {
    let study = Folder::new().json(&format!("bench dam-break --bodies 50,200 --workers 1 {QUICK}"));
    let sizes = study["results"].as_array().unwrap().iter().map(|row| [&row["bodies"], &row["counters"]["particles"]]);
    assert_eq!(json!(sizes.collect::<Vec<_>>()), json!([[50, 50], [200, 200]]));
}
