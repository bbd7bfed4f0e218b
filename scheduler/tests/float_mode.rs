//! Work runs in the standard float mode on every thread, and a host gets its own mode back.
#![cfg(all(not(loom), any(target_arch = "x86_64", target_arch = "aarch64")))]
#![allow(unsafe_code)]

mod common;

use common::meet;
use std::arch::asm;
use std::hint::black_box;
use std::sync::atomic::AtomicUsize;
use talux_scheduler::{Crew, Executor, FloatMode, Stage};

/// Rounds towards zero and flushes denormals, for the rest of this thread's life.
fn set_host_mode() {
    // SAFETY: this stands for foreign code. The thread's only arithmetic afterwards is the opaque probe below.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("ldmxcsr [{}]", in(reg) &0xffc0_u32);
        #[cfg(target_arch = "aarch64")]
        asm!("msr fpcr, {}", in(reg) 0x01c0_0000_u64);
    }
}

/// Whether denormals are kept, and whether 1 + ¾ ulp rounds up.
fn probe() -> [bool; 2] {
    let denormal = black_box(black_box(f32::MIN_POSITIVE) / 2.0);
    let rounded = black_box(black_box(1.0) + 0.75 * f32::EPSILON);
    [denormal.to_bits() != 0, rounded.to_bits() > 1_f32.to_bits()]
}

struct OddHost;

impl Executor for OddHost {
    fn execute(&self, _: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
        std::thread::scope(|scope| {
            scope.spawn(|| {
                set_host_mode();
                task(0);
                assert_eq!(probe(), [false; 2]);
            });
            caller();
        });
    }
}

#[test]
fn arithmetic_on_registers_stays_inside_the_standard_mode() {
    let (one, little) = black_box((1.0_f32, 0.75 * f32::EPSILON));
    set_host_mode();
    assert_eq!(FloatMode::apply(move || one + little).to_bits(), 1_f32.to_bits() + 1);
    assert_eq!(probe(), [false; 2]);
}

#[test]
fn the_standard_mode_holds_during_a_run_and_no_longer() {
    set_host_mode();
    for workers in [1, 2] {
        let arrived = AtomicUsize::new(0);
        Crew::new(workers).unwrap().run(Some(&OddHost), |team| {
            assert_eq!(probe(), [true; 2]);
            team.for_each(Stage { blocks: workers, grain: 1 }, |_, _| {
                meet(&arrived, workers);
                assert_eq!(probe(), [true; 2]);
            });
        });
        assert_eq!(probe(), [false; 2]);
    }
}
