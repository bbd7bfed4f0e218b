//! Talux's own threads, to share among worlds or to use for the host's tasks.

use std::ffi::c_void;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use talux::{Error, Idle, Pool};
use talux_scheduler::Ticket;
use talux_scheduler::topology::{Topology, pin_current_thread};

use crate::args::{Kind, Out};
use crate::host::{Context, tlx_task_fn};
use crate::status::{Failure, Outcome, alone, tlx_status};
use crate::value::each_option;

/// The handle of a pool of threads.
pub type tlx_pool = u64;

/// The number of threads, from 1 to 64. A world of N workers uses N - 1. Default: one for each physical core.
pub const TLX_POOL_THREADS: u32 = 100;
/// Flag: idle threads keep polling in place of sleeping, which saves waking them and occupies their cores. Default: 0.
pub const TLX_POOL_SPIN: u32 = 101;
/// Flag: binds thread `i` to place `i + 1` of `tlx_pin_thread`, where the system allows. Default: 0.
pub const TLX_POOL_PIN: u32 = 102;
/// Flag: lets a step use more threads than the process has CPUs. It is for tests. Default: 0.
pub const TLX_POOL_OVERSUBSCRIBE: u32 = 103;

/// What a `tlx_pool` points to.
#[repr(align(8))]
struct Shared {
    /// Before the pool, so that they are waited for first.
    groups: Mutex<Groups>,
    pool: Arc<Pool>,
}

#[derive(Default)]
struct Groups {
    issued: u64,
    unfinished: Vec<(u64, Ticket<'static>)>,
}

impl Shared {
    unsafe fn of<'a>(pool: tlx_pool) -> Outcome<&'a Self> {
        Ok(&*Kind::Pool.address(pool, "pool")?)
    }

    fn groups(&self) -> MutexGuard<'_, Groups> {
        self.groups.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A share in a pool's threads, for a world.
pub(crate) unsafe fn share(pool: tlx_pool) -> Outcome<Arc<Pool>> {
    Ok(Arc::clone(&Shared::of(pool)?.pool))
}

/// Starts a pool of threads, and writes its handle to `*pool`. `options` has `length` items, with TLX_POOL_ keys.
///
/// Any number of worlds can share it through TLX_WORLD_POOL.
///
/// Fails: UNKNOWN, RANGE, INVALID, THREADS. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_pool_create(options: *const f64, length: u32, pool: *mut tlx_pool) -> tlx_status {
    alone(|| {
        let (out, mut builder) = (Out::new(pool, "pool")?, Pool::builder());
        each_option(options, length, |given| {
            let before = std::mem::take(&mut builder);
            builder = match given.key {
                TLX_POOL_THREADS => before.threads(given.whole()?),
                TLX_POOL_SPIN => before.idle(if given.flag()? { Idle::Spin } else { Idle::Park }),
                TLX_POOL_PIN => before.pin(given.flag()?),
                TLX_POOL_OVERSUBSCRIBE => before.oversubscribe(given.flag()?),
                _ => return Err(given.unknown()),
            };
            Ok(())
        })?;
        let shared = Shared { groups: Mutex::default(), pool: Arc::new(builder.build()?) };
        out.put(Kind::Pool.handle(Box::into_raw(Box::new(shared))))
    })
}

/// Waits for the tasks of `pool`, and gives up its handle. Its threads end once no world uses them.
///
/// Fails: only as all do. Threads: any but the pool's own, while no other uses the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_pool_destroy(pool: tlx_pool) -> tlx_status {
    alone(|| {
        drop(Box::from_raw(Kind::Pool.address::<Shared>(pool, "pool")?));
        Ok(())
    })
}

/// The number of threads in `pool`, or 0 if it is not a pool.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_pool_threads(pool: tlx_pool) -> u32 {
    Shared::of(pool).map_or(0, |shared| shared.pool.threads() as u32)
}

/// Queues `count` calls of `task` on `pool`, each with its index and `context`, and writes a handle to `*group`.
///
/// They never run inline, and groups get their threads in order. So the tasks of a group that is no larger than the
/// pool can wait for each other. Each group must be finished. This call allocates from the process's allocator.
///
/// Fails: BUSY from work on the same pool, which could wait for itself; THREADS in a child of `fork`. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_pool_enqueue(
    pool: tlx_pool,
    task: tlx_task_fn,
    count: u32,
    context: *mut c_void,
    group: *mut u64,
) -> tlx_status {
    alone(|| {
        let (shared, out, task) = (Shared::of(pool)?, Out::new(group, "group")?, task.ok_or(Failure::Null("task"))?);
        let context = Context(context);
        // The braces capture the whole context, which is `Send`, and not just its pointer.
        let ticket = shared.pool.enqueue_unscoped(count as usize, move |index| task(index as u32, { context }.0))?;
        let mut groups = shared.groups();
        groups.issued += 1;
        let number = groups.issued;
        groups.unfinished.push((number, ticket));
        out.put(number)
    })
}

/// Waits until every task of a `group` of `pool` has returned, without running any. The handle is then stale.
///
/// Fails: STALE; THREADS in a child of `fork`, if it was unfinished. Threads: any but the pool's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_pool_finish(pool: tlx_pool, group: u64) -> tlx_status {
    alone(|| {
        let mut groups = Shared::of(pool)?.groups();
        let index = groups.unfinished.iter().position(|&(number, _)| number == group).ok_or(Error::StaleId("group"))?;
        let (_, ticket) = groups.unfinished.swap_remove(index);
        drop(groups);
        Ok(ticket.try_finish()?)
    })
}

/// The number of physical cores that the process may use, within any CPU quota: a good number of workers.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_physical_cores() -> u32 {
    std::panic::catch_unwind(|| Topology::get().physical_cores as u32).unwrap_or(1)
}

/// Binds the calling thread to a core for good. `place` counts the physical cores, fastest first, then their siblings.
/// A pinned pool leaves place 0 for the thread that steps.
///
/// Fails: THREADS where the system has no pinning, as on Apple silicon. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_pin_thread(place: u32) -> tlx_status {
    alone(|| Ok(pin_current_thread(place as usize)?))
}
