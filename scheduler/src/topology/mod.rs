//! The CPU that the process runs on, and pinning threads to its cores.
//!
//! | System | Cores | Name and caches |
//! |---|---|---|
//! | Linux, Android | `/sys`, within the process's affinity and CPU quota | CPUID on x86, otherwise `/proc` and `/sys` |
//! | macOS, iOS | `sysctl` | `sysctl` |
//! | Windows | `GetLogicalProcessorInformation` | CPUID on x86 |
//! | Others | A core per CPU | CPUID on x86 |

#[cfg(any(target_os = "linux", target_os = "android"))]
mod affinity;
mod allowance;
#[cfg(target_vendor = "apple")]
mod apple;
#[cfg(any(target_os = "linux", target_os = "android"))]
mod linux;
#[cfg(windows)]
mod windows;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86;

pub(crate) use allowance::Allowance;

use crate::Error;
use std::cmp::Reverse;
use std::sync::OnceLock;

/// A level of cache that holds data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cache {
    /// 1 for the nearest to the core.
    pub level: u8,
    /// The size of one instance.
    pub bytes: usize,
}

/// The part of the machine that this process may use.
///
/// Under a container's CPU quota, no count is greater than the number of threads that the quota keeps running.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Topology {
    /// The CPU's name, or its architecture's if it gives none.
    pub name: String,
    /// The data caches, nearest first. Empty if unknown.
    pub caches: Vec<Cache>,
    /// Hardware threads; at least 1.
    pub logical_cores: usize,
    /// Cores, however many hardware threads each has; at least 1.
    pub physical_cores: usize,
    /// Physical cores that are not of the slowest kind, or all of them if there is one kind or kinds are unknown.
    pub performance_cores: usize,
    /// The system's numbers for the hardware threads, best first: one on each physical core, fastest cores first, and
    /// then their siblings.
    pub pin_order: Vec<usize>,
}

/// One hardware thread.
#[derive(Clone, Copy, Debug)]
struct Cpu {
    id: usize,
    /// The same for threads of one core.
    core: usize,
    /// Higher for a faster kind of core.
    speed: usize,
}

/// What has been found out so far. Each source corrects the ones before it.
struct Survey {
    name: Option<String>,
    caches: Vec<Cache>,
    cpus: Vec<Cpu>,
}

impl Topology {
    /// The topology as it was at the first call. It is the process's, even if the calling thread is pinned to a core.
    pub fn get() -> &'static Self {
        static TOPOLOGY: OnceLock<Topology> = OnceLock::new();
        TOPOLOGY.get_or_init(|| {
            let Allowance { beyond_pin, concurrency } = Allowance::of_this_thread();
            Self::from_survey(survey(beyond_pin.unwrap_or_else(own_cpus)), concurrency)
        })
    }

    fn from_survey(Survey { name, mut caches, mut cpus }: Survey, quota: usize) -> Self {
        caches.sort_by_key(|cache| cache.level);
        cpus.sort_by_key(|cpu| (Reverse(cpu.speed), cpu.id));
        let (mut cores, mut siblings) = (Vec::<Cpu>::new(), Vec::new());
        for &cpu in &cpus {
            if cores.iter().any(|first| first.core == cpu.core) { siblings.push(cpu) } else { cores.push(cpu) }
        }
        let slowest = cpus.last().map_or(0, |cpu| cpu.speed);
        let faster = cores.iter().filter(|cpu| cpu.speed > slowest).count();
        Self {
            name: name.filter(|name| !name.is_empty()).unwrap_or_else(|| std::env::consts::ARCH.to_owned()),
            caches,
            logical_cores: cpus.len().min(quota),
            physical_cores: cores.len().min(quota),
            performance_cores: if faster > 0 { faster } else { cores.len() }.min(quota),
            pin_order: cores.iter().chain(&siblings).map(|cpu| cpu.id).collect(),
        }
    }
}

/// The CPUs that the calling thread may run on.
fn own_cpus() -> Vec<usize> {
    match core_affinity::get_core_ids() {
        Some(ids) if !ids.is_empty() => ids.iter().map(|core| core.id).collect(),
        _ => (0..std::thread::available_parallelism().map_or(1, usize::from)).collect(),
    }
}

fn survey(ids: Vec<usize>) -> Survey {
    let cpus = ids.into_iter().map(|id| Cpu { id, core: id, speed: 0 }).collect();
    let sources: &[fn(&mut Survey)] = &[
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        x86::survey,
        #[cfg(any(target_os = "linux", target_os = "android"))]
        linux::survey,
        #[cfg(target_vendor = "apple")]
        apple::survey,
        #[cfg(windows)]
        windows::survey,
    ];
    let mut survey = Survey { name: None, caches: Vec::new(), cpus };
    sources.iter().for_each(|source| source(&mut survey));
    survey
}

/// Binds the calling thread, for good, to a place in [`Topology::pin_order`], wrapping round at its end.
///
/// A pinned [`Pool`](crate::Pool) leaves place 0 for its caller. On Linux, threads that this one starts afterwards
/// inherit the binding, but a pool's do not.
///
/// # Errors
/// [`Error::Pin`] if the system refuses or has no pinning, as on Apple silicon and WebAssembly.
pub fn pin_current_thread(place: usize) -> Result<(), Error> {
    let order = &Topology::get().pin_order;
    let core = core_affinity::CoreId { id: order[place % order.len()] };
    if core_affinity::set_for_current(core) { Ok(()) } else { Err(Error::Pin) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn topology(cpus: &[(usize, usize)]) -> Topology {
        within_quota(cpus, usize::MAX)
    }

    fn within_quota(cpus: &[(usize, usize)], quota: usize) -> Topology {
        let cpus = cpus.iter().enumerate().map(|(id, &(core, speed))| Cpu { id, core, speed }).collect();
        Topology::from_survey(Survey { name: None, caches: Vec::new(), cpus }, quota)
    }

    #[test]
    fn a_quota_caps_every_count_and_leaves_the_choice_of_cpus() {
        let limited = within_quota(&[(0, 1), (1, 1), (2, 1), (0, 1), (1, 1), (2, 1)], 2);
        assert_eq!((limited.logical_cores, limited.physical_cores, limited.performance_cores), (2, 2, 2));
        assert_eq!(limited.pin_order, [0, 1, 2, 3, 4, 5]);
    }

    #[test]
    fn fast_cores_come_first_and_siblings_last() {
        let hybrid = topology(&[(0, 1), (1, 1), (2, 2), (2, 2), (4, 2), (4, 2)]);
        assert_eq!(hybrid.pin_order, [2, 4, 0, 1, 3, 5]);
        assert_eq!((hybrid.logical_cores, hybrid.physical_cores, hybrid.performance_cores), (6, 4, 2));
    }

    #[test]
    fn cores_of_one_kind_are_all_performance_cores() {
        let plain = topology(&[(0, 7), (1, 7), (0, 7), (1, 7)]);
        assert_eq!(plain.pin_order, [0, 1, 2, 3]);
        assert_eq!((plain.physical_cores, plain.performance_cores), (2, 2));
    }
}
