//! Which CPUs new threads should have, on systems where they inherit those of the thread that starts them.
//!
//! Linux keeps a set of CPUs for each thread and none for the process. A set of several cores is a share of the machine,
//! which helpers keep to. A single core is a pin, which is meant for that thread alone. The process's set is then taken
//! to be what it had when this library was loaded, together with what any of its threads has now. So a program that was
//! started on one core stays there.
#![allow(unsafe_code)]

use libc::{cpu_set_t, pid_t};
use std::sync::OnceLock;

/// The id by which a thread names itself to the system.
const THIS_THREAD: pid_t = 0;
/// How many CPUs a set has room for.
const SET_SIZE: usize = 8 * size_of::<cpu_set_t>();

static AT_LOAD: OnceLock<cpu_set_t> = OnceLock::new();

/// Runs before `main`, since a host may well pin its only thread before it first calls this library.
#[used]
#[cfg_attr(not(miri), unsafe(link_section = ".init_array"))]
static REMEMBER_AT_LOAD: extern "C" fn() = {
    extern "C" fn remember() {
        if let Some(set) = set_of(THIS_THREAD) {
            let _ = AT_LOAD.set(set);
        }
    }
    remember
};

/// The CPUs of the process, if the calling thread is pinned to a core and the process has more.
pub(super) fn beyond_pin() -> Option<Vec<usize>> {
    let own = set_of(THIS_THREAD)?;
    let own: Vec<_> = (0..SET_SIZE).filter(|&cpu| contains(&own, cpu)).collect();
    if cfg!(miri) || !super::linux::are_one_core(&own) {
        return None;
    }
    // The linker takes from a static library only what is referred to.
    std::hint::black_box(&REMEMBER_AT_LOAD);
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let sets = threads.filter_map(|thread| set_of(thread.file_name().to_str()?.parse().ok()?));
    let sets: Vec<_> = sets.chain(AT_LOAD.get().copied()).collect();
    let is_allowed = |cpu: &usize| own.contains(cpu) || sets.iter().any(|set| contains(set, *cpu));
    Some((0..SET_SIZE).filter(is_allowed).collect::<Vec<_>>()).filter(|all| all.len() > own.len())
}

/// Lets the calling thread run on any of `cpus`. If the system refuses, the thread works just as correctly where it is.
pub(super) fn allow(cpus: &[usize]) {
    let mut set = empty_set();
    for &cpu in cpus {
        // SAFETY: this only writes a bit of `set`, and checks the index.
        unsafe { libc::CPU_SET(cpu, &mut set) };
    }
    // SAFETY: the size is that of `set`.
    unsafe { libc::sched_setaffinity(THIS_THREAD, size_of::<cpu_set_t>(), &set) };
}

fn set_of(thread: pid_t) -> Option<cpu_set_t> {
    let mut set = empty_set();
    // SAFETY: the size is that of `set`.
    (unsafe { libc::sched_getaffinity(thread, size_of::<cpu_set_t>(), &mut set) } == 0).then_some(set)
}

fn empty_set() -> cpu_set_t {
    // SAFETY: a set is an array of integers.
    unsafe { std::mem::zeroed() }
}

fn contains(set: &cpu_set_t, cpu: usize) -> bool {
    // SAFETY: this only reads a bit of `set`, and checks the index.
    unsafe { libc::CPU_ISSET(cpu, set) }
}
