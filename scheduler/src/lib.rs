//! A barrier-synchronised thread pool for loops whose stages last microseconds.
//!
//! A [`Crew`] runs ordinary sequential code whose loops are shared among workers. It borrows its threads from an
//! [`Executor`]: a [`Pool`], or a host's job system. A late or missing thread costs time and never progress.
//!
//! ```
//! use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
//! use talux_scheduler::{Crew, Pool, Stage};
//!
//! let pool = Pool::new(3)?;
//! let mut crew = Crew::new(4)?; // The caller and three of the pool's threads.
//! let sum = AtomicUsize::new(0);
//! crew.run(Some(&pool), |team| {
//!     team.for_each(Stage { blocks: 1000, grain: 16 }, |blocks, _worker| {
//!         sum.fetch_add(blocks.sum(), Relaxed);
//!     });
//! });
//! assert_eq!(sum.into_inner(), 999 * 1000 / 2);
//! # Ok::<(), talux_scheduler::Error>(())
//! ```
//!
//! A pool also runs plain tasks, and tasks that meet at a [`Barrier`]: see [`Pool::scope`].

mod barrier;
mod crew;
mod error;
mod executor;
mod float_mode;
mod fork;
mod pool;
mod profile;
mod sync;
pub mod topology;
mod wait;

pub use barrier::Barrier;
pub use crew::{Crew, Stage, Team};
pub use error::Error;
pub use executor::Executor;
pub use float_mode::FloatMode;
pub use pool::{Idle, Pending, Pool, PoolBuilder, Scope, Ticket};
pub use profile::{Graph, Projection, WaitCosts};
pub use profile::{MAX_PHASES, PhaseProfile, Profile, Profiling, Span, SpanKind, WorkerProfile};

/// The most workers in a [`Crew`], and the most threads in a [`Pool`].
pub const MAX_WORKERS: usize = 64;

/// Whether this target can have more than one thread, as WebAssembly without shared memory cannot. Testing it keeps the
/// code for more out of a module.
pub const HAS_THREADS: bool = cfg!(any(not(target_family = "wasm"), target_feature = "atomics"));
