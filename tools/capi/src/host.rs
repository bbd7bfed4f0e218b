//! A world on the host's job system and allocator.

use std::alloc::{GlobalAlloc, Layout};
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use allocator_api2::alloc::{AllocError, Allocator, Global};
use talux::{Backend, Executor, Profiling};

use crate::settings;
use crate::status::{Failure, Outcome, tlx_status};
use crate::world::{create, tlx_world};

/// One task of a group. `index` says which, and `context` is what the group was enqueued with.
pub type tlx_task_fn = Option<unsafe extern "C" fn(index: u32, context: *mut c_void)>;

/// Starts the calls `task(0, context)` to `task(count - 1, context)`, each at most once, and returns anything for the
/// finish hook. They may run inline, late, in any order, on fewer threads, or not at all: the result is the same.
pub type tlx_enqueue_fn =
    Option<unsafe extern "C" fn(jobs: *mut c_void, task: tlx_task_fn, count: u32, context: *mut c_void) -> *mut c_void>;

/// Returns once no task of the `group` that the enqueue hook returned is running, or will ever start.
pub type tlx_finish_fn = Option<unsafe extern "C" fn(jobs: *mut c_void, group: *mut c_void)>;

/// Returns `size` bytes at a multiple of `alignment`, which is a power of two, or NULL to refuse. `size` is never 0.
pub type tlx_allocate_fn = Option<unsafe extern "C" fn(memory: *mut c_void, size: u64, alignment: u64) -> *mut c_void>;

/// Takes back a `block`, with the `size` and `alignment` that it was allocated with.
pub type tlx_release_fn =
    Option<unsafe extern "C" fn(memory: *mut c_void, block: *mut c_void, size: u64, alignment: u64)>;

/// Like `tlx_world_create` of `abi_version`, `options`, `length` and `world`, on the host's threads or memory or both.
///
/// With `enqueue` and `finish`, a step starts no thread. It enqueues at most one group, of TLX_WORLD_WORKERS less one
/// tasks, works beside them and finishes them, all on the calling thread. So does a batch of rays. Both hooks get
/// `jobs`. With `allocate` and `release`, which get `memory`, the world's memory is the host's. Those two may be called
/// from any thread that is in a call or a task of this world. Each pair may be NULL. No hook may throw or jump out.
///
/// Fails: as `tlx_world_create`, and NULL for half a pair. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_create_hosted(
    abi_version: u32,
    options: *const f64,
    length: u32,
    enqueue: tlx_enqueue_fn,
    finish: tlx_finish_fn,
    jobs: *mut c_void,
    allocate: tlx_allocate_fn,
    release: tlx_release_fn,
    memory: *mut c_void,
    world: *mut tlx_world,
) -> tlx_status {
    let hosting = Hosting::of_hooks((enqueue, finish, jobs), (allocate, release, memory));
    create(abi_version, hosting, |hosting| settings::build(options, length, hosting), world)
}

/// What a new world of either dimension is to take from its host.
pub(crate) struct Hosting {
    pub workers: usize,
    pub backend: Backend,
    pub profiling: Profiling,
    pub pool: Option<Arc<dyn Executor>>,
    pub jobs: Option<Arc<dyn Executor>>,
    pub heap: Heap,
}

impl Default for Hosting {
    fn default() -> Self {
        let (backend, profiling) = (Backend::Auto, Profiling::Off);
        Self { workers: 1, backend, profiling, pool: None, jobs: None, heap: Heap::Process }
    }
}

impl Hosting {
    pub fn of_hooks(
        (enqueue, finish, jobs): (tlx_enqueue_fn, tlx_finish_fn, *mut c_void),
        (allocate, release, memory): (tlx_allocate_fn, tlx_release_fn, *mut c_void),
    ) -> Outcome<Self> {
        let jobs: Option<Arc<dyn Executor>> = match (enqueue, finish) {
            (Some(enqueue), Some(finish)) => Some(Arc::new(Jobs { enqueue, finish, host: Context(jobs) })),
            (None, None) => None,
            _ => return Err(Failure::Null("enqueue or finish")),
        };
        let heap = match (allocate, release) {
            (Some(allocate), Some(release)) => Heap::Host(HostMemory { allocate, release, host: Context(memory) }),
            (None, None) => Heap::Process,
            _ => return Err(Failure::Null("allocate or release")),
        };
        Ok(Self { jobs, heap, ..Self::default() })
    }

    pub fn executor(&self) -> Option<Arc<dyn Executor>> {
        self.jobs.clone().or_else(|| self.pool.clone())
    }
}

/// A pointer that is only ever handed back to the host.
#[derive(Clone, Copy)]
pub(crate) struct Context(pub *mut c_void);

// SAFETY: the header tells the host which threads its hooks and tasks are called on.
unsafe impl Send for Context {}
// SAFETY: as above.
unsafe impl Sync for Context {}

struct Jobs {
    enqueue: unsafe extern "C" fn(*mut c_void, tlx_task_fn, u32, *mut c_void) -> *mut c_void,
    finish: unsafe extern "C" fn(*mut c_void, *mut c_void),
    host: Context,
}

/// What the tasks of one group share.
struct Group<'a> {
    task: &'a (dyn Fn(usize) + Sync),
    panicked: AtomicBool,
}

unsafe extern "C" fn run_task(index: u32, group: *mut c_void) {
    let group = &*group.cast::<Group<'_>>();
    if catch_unwind(AssertUnwindSafe(|| (group.task)(index as usize))).is_err() {
        group.panicked.store(true, Relaxed);
    }
}

impl Executor for Jobs {
    fn execute(&self, tasks: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
        let group = Group { task, panicked: AtomicBool::new(false) };
        // SAFETY: the host runs no task after `finish`, which is called below even on a panic, while `group` lives.
        let ticket = unsafe { (self.enqueue)(self.host.0, Some(run_task), tasks as u32, (&raw const group) as _) };
        let outcome = catch_unwind(AssertUnwindSafe(caller));
        // SAFETY: this is the hook's own ticket, given back once.
        unsafe { (self.finish)(self.host.0, ticket) };
        outcome.unwrap_or_else(|panic| resume_unwind(panic));
        assert!(!group.panicked.into_inner(), "a task panicked on one of the host's threads");
    }
}

#[derive(Clone, Copy)]
pub(crate) struct HostMemory {
    allocate: unsafe extern "C" fn(*mut c_void, u64, u64) -> *mut c_void,
    release: unsafe extern "C" fn(*mut c_void, *mut c_void, u64, u64),
    host: Context,
}

// SAFETY: the hooks promise what this trait does. A block that is misaligned all the same is given back unused.
unsafe impl GlobalAlloc for HostMemory {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = (self.allocate)(self.host.0, layout.size() as u64, layout.align() as u64).cast::<u8>();
        if block.addr().is_multiple_of(layout.align()) {
            return block;
        }
        self.dealloc(block, layout);
        std::ptr::null_mut()
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        (self.release)(self.host.0, block.cast(), layout.size() as u64, layout.align() as u64);
    }
}

/// Where the memory for this crate's own part of a world comes from.
#[derive(Clone, Copy)]
pub(crate) enum Heap {
    Process,
    Host(HostMemory),
}

impl Heap {
    pub fn host(self) -> Option<Arc<dyn GlobalAlloc + Send + Sync>> {
        match self {
            Self::Process => None,
            Self::Host(memory) => Some(Arc::new(memory)),
        }
    }
}

// SAFETY: a layout always goes to the same allocator, in every copy.
unsafe impl Allocator for Heap {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        match self {
            Self::Host(memory) if layout.size() > 0 => {
                // SAFETY: the layout is not empty.
                let block = NonNull::new(unsafe { memory.alloc(layout) }).ok_or(AllocError)?;
                Ok(NonNull::slice_from_raw_parts(block, layout.size()))
            }
            _ => Global.allocate(layout),
        }
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        match self {
            Self::Host(memory) if layout.size() > 0 => memory.dealloc(block.as_ptr(), layout),
            _ => Global.deallocate(block, layout),
        }
    }
}
