//! Each kernel alone.

use talux::Backend;
use talux_kernels::Isa;

use crate::workbench::{Job, Workbench, jobs};

#[test]
fn every_kernel_does_its_work_with_the_same_bits_on_every_back_end() {
    for (job, seed) in jobs().into_iter().flat_map(|job| (0..4).map(move |seed| (job, seed))) {
        let outcome = |isa| {
            let mut bench = Workbench::new(seed, 2);
            let before = bench.bytes();
            bench.make_ready_for(isa, job);
            bench.run(isa, job);
            // The inertias are turned already, no body is a runaway, and to prepare may change only scratch.
            assert!(
                bench.bytes() != before
                    || matches!(job, Job::TurnInertias | Job::StopRunaways)
                    || format!("{job:?}").contains("Prepare"),
                "{job:?}"
            );
            bench.bytes()
        };
        let outcomes: Vec<_> = Backend::ALL.iter().copied().filter_map(Isa::new).map(outcome).collect();
        assert!(outcomes.windows(2).all(|pair| pair[0] == pair[1]), "{job:?}, seed {seed}");
    }
}
