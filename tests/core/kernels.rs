//! Each wide kernel against the scalar oracle, bit for bit.

use talux_kernels::{Backend, Isa};

#[path = "../../benches/workbench/mod.rs"]
mod workbench;

use workbench::{Workbench, jobs};

#[test]
fn every_kernel_writes_the_same_bytes_on_every_back_end() {
    for seed in 0..4 {
        let start = Workbench::new(seed, 8);
        for (name, job) in jobs() {
            let mut ready = start.clone();
            ready.make_ready_for(job);
            let after = |isa: Isa| {
                let mut bench = ready.clone();
                bench.run(isa, job);
                bench.bytes()
            };
            let expected = after(Isa::new(Backend::Scalar).unwrap());
            assert!(expected != ready.bytes(), "{name} did nothing");
            for isa in Backend::ALL.iter().copied().filter_map(Isa::new) {
                assert!(after(isa) == expected, "{name} differs on {} with seed {seed}", isa.backend());
            }
        }
    }
}
