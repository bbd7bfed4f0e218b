//! Each kernel alone.

use talux::Backend;
use talux_kernels::Isa;
use talux_kernels::d3::joint::Pass;

use crate::workbench::{Job, Workbench, jobs};

/// The inertias are turned already, no body is a runaway, and to prepare may change only scratch.
fn may_change_nothing(job: Job) -> bool {
    matches!(job, Job::TurnInertias | Job::StopRunaways | Job::Contacts(Pass::Prepare))
        || matches!(job, Job::Joints(Pass::Prepare, _) | Job::Trees(Pass::Prepare, _))
}

#[test]
fn every_kernel_does_its_work_with_the_same_bits_on_every_back_end() {
    for (job, seed) in jobs().into_iter().flat_map(|job| (0..4).map(move |seed| (job, seed))) {
        let outcome = |isa| {
            let mut bench = Workbench::new(seed, 2);
            bench.make_ready_for(isa, job);
            let before = bench.bytes();
            bench.run(isa, job);
            assert!(bench.bytes() != before || may_change_nothing(job), "{job:?}");
            bench.bytes()
        };
        let outcomes: Vec<_> = Backend::ALL.iter().copied().filter_map(Isa::new).map(outcome).collect();
        assert!(outcomes.windows(2).all(|pair| pair[0] == pair[1]), "{job:?}, seed {seed}");
    }
}
