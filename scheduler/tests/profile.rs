//! What a profile counts. Times are checked against each other and against sleeps, never against a speed.
#![cfg(not(loom))]

mod common;

use common::{crowded_pool, meet};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::{thread::sleep, time::Duration};
use talux_scheduler::{Crew, Executor, MAX_PHASES, PhaseProfile, Profiling, SpanKind, Stage, WaitCosts};

const NAP: Duration = Duration::from_millis(2);

/// Two workers nap in sequential code in phase 1, an unshared stage in phase 2, and together in phase 3.
fn profiled(level: Profiling) -> Crew {
    let (mut crew, arrived) = (Crew::new(2).unwrap(), AtomicUsize::new(0));
    crew.set_profiling(level);
    crew.run(Some(&crowded_pool(1)), |team| {
        team.phase(1);
        sleep(NAP);
        team.phase(2);
        team.run_stages(&[Stage { blocks: 5, grain: 8 }, Stage::default()], 2, |_, _, _, _| sleep(NAP));
        team.phase(3);
        team.for_each(Stage { blocks: 2, grain: 1 }, |_, _| {
            meet(&arrived, 2);
            sleep(NAP);
        });
        team.phase(u8::MAX);
        sleep(NAP);
    });
    crew
}

#[test]
fn nothing_is_measured_unless_asked() {
    let crew = profiled(Profiling::Off);
    assert_eq!((crew.profile().runs(), crew.profile().wall()), (0, Duration::ZERO));
    assert_eq!(crew.profile().phases(), [PhaseProfile::default(); MAX_PHASES]);
    assert!(crew.profile().graph().is_none());
}

#[test]
fn times_go_to_the_named_phases() {
    let crew = profiled(Profiling::Times);
    let (profile, phases) = (crew.profile(), crew.profile().phases());
    assert!([1, 2, 3, MAX_PHASES - 1].iter().all(|&phase| phases[phase].wall >= NAP));
    assert_eq!(phases[4].wall, Duration::ZERO);
    assert_eq!(phases.iter().map(|phase| phase.wall).sum::<Duration>() + profile.handoff(), profile.wall());
    assert_eq!((profile.runs(), profile.serial_share(), profile.spans()), (1, None, Vec::new()));
}

#[test]
fn a_trace_accounts_for_all_the_time() {
    let mut crew = profiled(Profiling::Trace);
    let (profile, phases) = (crew.profile(), crew.profile().phases());
    assert!(phases[1].serial >= NAP && phases[2].unshared >= 2 * NAP && phases[3].shared >= NAP);
    assert_eq!([2, 3].map(|phase| (phases[phase].stages, phases[phase].blocks)), [(2, 10), (1, 2)]);
    for phase in phases {
        assert_eq!(phase.serial + phase.unshared + phase.shared + phase.barriers, phase.wall);
    }
    let at_least = (4 * NAP).div_duration_f64(profile.wall());
    assert!((at_least..1.0).contains(&profile.serial_share().unwrap()));

    let workers = profile.workers();
    assert!(workers.iter().all(|worker| worker.busy >= NAP && worker.busy + worker.waiting == profile.wall()));
    let spans = profile.spans();
    let phase = spans.iter().find(|span| (span.kind, span.phase) == (SpanKind::Phase, 3)).unwrap();
    let shared: Vec<_> = spans.iter().filter(|span| span.kind == SpanKind::Shared).collect();
    assert_eq!(shared.iter().map(|span| (span.worker, span.phase)).collect::<Vec<_>>(), [(0, 3), (1, 3)]);
    assert!(
        shared.iter().all(|span| phase.start <= span.start && span.start + NAP <= span.end && span.end <= phase.end)
    );

    crew.clear_profile();
    assert_eq!((crew.profile().wall(), crew.profile().spans()), (Duration::ZERO, Vec::new()));
}

#[test]
fn a_recording_runs_the_workers_claims_on_the_caller_and_keeps_the_latest_run() {
    let (mut crew, pool, caller) = (Crew::new(2).unwrap(), crowded_pool(1), std::thread::current().id());
    crew.set_profiling(Profiling::Blocks);
    let stages = [Stage { blocks: 3, grain: 2 }, Stage::default(), Stage { blocks: 16, grain: 2 }];
    for _ in 0..2 {
        let calls = Mutex::new(Vec::new());
        crew.run(Some(&pool), |team| {
            sleep(NAP);
            team.phase(4);
            team.run_stages(&stages, 2, |_, _, blocks, worker| {
                assert_eq!((std::thread::current().id(), worker), (caller, 0));
                if blocks == (14..16) {
                    sleep(2 * NAP);
                }
                calls.lock().unwrap().push(blocks);
            });
        });
        let round = [0..3, 0..4, 4..6, 6..8, 8..12, 12..14, 14..16];
        assert_eq!(calls.into_inner().unwrap(), [round.clone(), round].concat());
    }

    let graph = crew.profile().graph().unwrap();
    let recorded: Vec<_> = graph.stages().map(|(phase, stage, _)| (phase, stage)).collect();
    assert_eq!(recorded, [(4, stages[0]), (4, stages[2])].repeat(2));
    let projection = graph.replay(&WaitCosts::default());
    assert_eq!(projection.waits, 4);
    // The cost of a clock read is taken off each time, so a nap may seem that much shorter.
    assert!(projection.serial > NAP / 2 && projection.span > 2 * NAP && projection.phases[4] > 3 * NAP);
    assert!(projection.span <= projection.wall && projection.wall <= projection.work);
}

#[test]
fn a_recording_knows_when_the_helpers_would_have_been_left_asleep() {
    let mut crew = Crew::new(8).unwrap();
    crew.set_wake_threshold(100);
    crew.set_profiling(Profiling::Blocks);
    let waits = [10, 10, 10, 10, 10, 100, 100].map(|blocks| {
        crew.run(None, |team| team.for_each(Stage { blocks, grain: 1 }, |_, _| {}));
        crew.profile().graph().unwrap().replay(&WaitCosts::default()).waits
    });
    assert_eq!(waits, [1, 1, 1, 1, 0, 0, 1]);
}

#[test]
fn a_wait_is_not_measured_on_workers_that_never_come() {
    struct Absent;
    impl Executor for Absent {
        fn execute(&self, _: usize, _: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
            caller();
        }
    }
    assert_eq!([1, 2].map(|workers| WaitCosts::measure(&Absent, workers).unwrap()), [None, None]);
}
