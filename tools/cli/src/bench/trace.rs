//! A timeline in the Trace Event format: a process for each case, with a track for each worker.

use anyhow::Result;
use serde::Serialize;
use talux::Phase;
use talux_scheduler::SpanKind;

use super::study::Case;
use crate::output::remark;
use crate::simulation::Run;
use crate::stats::micros;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    trace_events: Vec<Event>,
    #[serde(skip)]
    cases: usize,
}

#[derive(Serialize)]
#[serde(tag = "ph")]
enum Event {
    #[serde(rename = "M")]
    Label { name: &'static str, pid: usize, tid: usize, args: Label },
    #[serde(rename = "X")]
    Span { name: &'static str, cat: &'static str, pid: usize, tid: usize, ts: f64, dur: f64 },
}

#[derive(Serialize)]
struct Label {
    name: String,
}

impl Trace {
    pub fn add(&mut self, case: &Case, traced: &Run) {
        self.cases += 1;
        let pid = self.cases;
        // A viewer takes equal ids for one thread, even in different processes, and 0 for the system's idle thread.
        let tid = |worker: usize| 100 * pid + worker;
        let label = |name, tid, text| Event::Label { name, pid, tid, args: Label { name: text } };
        self.trace_events.push(label("process_name", tid(0), case.to_string()));
        self.trace_events.extend((0..case.workers).map(|w| label("thread_name", tid(w), format!("worker {w}"))));

        let profile = traced.world.profile();
        let phase = |index: u8| Phase::ALL.iter().find(|phase| phase.index() == usize::from(index));
        let mut spans = profile.spans();
        // An enclosing span has to come before those inside it.
        spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        self.trace_events.extend(spans.iter().map(|span| Event::Span {
            name: phase(span.phase).map_or("other", |phase| phase.name()),
            cat: match span.kind {
                SpanKind::Phase => "stage",
                SpanKind::Shared => "shared blocks",
                _ => "unshared blocks",
            },
            pid,
            tid: tid(span.worker.into()),
            ts: micros(span.start),
            dur: micros(span.end - span.start),
        }));
        if profile.dropped_spans() > 0 {
            remark("warning", format_args!("{case}: the timeline is too long and lacks its end; use fewer --steps"));
        }
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&self)?)
    }
}
