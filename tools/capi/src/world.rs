//! Creating and stepping a world, and the door through which every call reaches one.

use std::ffi::c_char;
use std::mem::ManuallyDrop;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError, RwLock, TryLockError};

use allocator_api2::boxed::Box;
use talux::{Error, World};

use crate::args::{Bytes, Kind, Out};
use crate::host::{Heap, Hosting};
use crate::session::{AnySession, Dimension, Session};
use crate::status::{Failure, Outcome, TLX_OK, alone, contain, tlx_status};
use crate::{settings, version};

/// The handle of a world.
pub type tlx_world = u64;

/// What a `tlx_world` points to.
pub(crate) struct Instance {
    /// Only ever tried and never waited for, so a call from a hook is refused where it would deadlock. A writer's
    /// panic poisons it.
    session: RwLock<ManuallyDrop<AnySession>>,
    misuse: AtomicU64,
    last_failure: Mutex<Option<Failure>>,
    pub heap: Heap,
}

impl<T> From<TryLockError<T>> for Failure {
    fn from(error: TryLockError<T>) -> Self {
        match error {
            TryLockError::WouldBlock => Self::Busy,
            TryLockError::Poisoned(_) => Self::Panic,
        }
    }
}

impl Instance {
    /// Moves a session to the `heap`, and gives its handle.
    pub fn create(heap: Heap, session: AnySession) -> Outcome<tlx_world> {
        let place = Box::try_new_uninit_in(heap).map_err(|_| Error::OutOfMemory)?;
        let session = RwLock::new(ManuallyDrop::new(session));
        let instance = Self { session, misuse: AtomicU64::new(0), last_failure: Mutex::new(None), heap };
        Ok(Kind::World.handle(Box::into_raw(Box::write(place, instance))))
    }

    pub unsafe fn of<'a>(world: tlx_world) -> Outcome<&'a Self> {
        Ok(&*Kind::World.address(world, "world")?)
    }

    pub fn read_any<T>(&self, call: impl FnOnce(&AnySession) -> Outcome<T>) -> Outcome<T> {
        call(&**self.session.try_read()?)
    }

    pub fn write_any<T>(&self, call: impl FnOnce(&mut AnySession) -> Outcome<T>) -> Outcome<T> {
        call(&mut **self.session.try_write()?)
    }

    /// Refuses a world of another dimension.
    pub fn read<W: Dimension, T>(&self, call: impl FnOnce(&Session<W>) -> Outcome<T>) -> Outcome<T> {
        self.read_any(|any| call(W::session(any)?))
    }

    /// Refuses a world of another dimension.
    pub fn write<W: Dimension, T>(&self, call: impl FnOnce(&mut Session<W>) -> Outcome<T>) -> Outcome<T> {
        self.write_any(|any| call(W::session_mut(any)?))
    }

    pub fn misuse(&self) -> u64 {
        self.misuse.load(Relaxed)
    }

    pub fn add_misuse(&self, count: usize) {
        if count > 0 {
            self.misuse.fetch_add(count as u64, Relaxed);
        }
    }

    #[cold]
    fn note(&self, failure: Failure) -> tlx_status {
        let status = failure.status();
        if status < TLX_OK {
            self.add_misuse(failure.is_misuse().into());
            *self.last_failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(failure);
        }
        status
    }
}

/// Runs a call on a world, which keeps its failure.
pub(crate) unsafe fn enter(world: tlx_world, call: impl FnOnce(&Instance) -> Outcome) -> tlx_status {
    match Instance::of(world) {
        Ok(instance) => contain(|| call(instance)).map_or_else(|failure| instance.note(failure), |()| TLX_OK),
        Err(failure) => failure.status(),
    }
}

/// Runs a call that reads a 2D world.
pub(crate) unsafe fn read(world: tlx_world, call: impl FnOnce(&World) -> Outcome) -> tlx_status {
    enter(world, |instance| instance.read(|session: &Session| call(session.engine.world()?)))
}

/// Runs a call that changes a 2D world.
pub(crate) unsafe fn write(world: tlx_world, call: impl FnOnce(&mut World) -> Outcome) -> tlx_status {
    enter(world, |instance| instance.write(|session: &mut Session| call(session.engine.world_mut()?)))
}

/// Runs a call that reads the session of a world of either dimension.
macro_rules! read_any_session {
    ($handle:expr, |$session:pat_param| $work:expr) => {
        $crate::world::enter($handle, |instance| {
            instance.read_any(|any| $crate::session::either!(any, |$session| $work))
        })
    };
}

/// Runs a call that changes the session of a world of either dimension.
macro_rules! write_any_session {
    ($handle:expr, |$session:pat_param| $work:expr) => {
        $crate::world::enter($handle, |instance| {
            instance.write_any(|any| $crate::session::either!(any, |$session| $work))
        })
    };
}

/// Like [`read`], for a world of either dimension.
macro_rules! read_any {
    ($handle:expr, |$world:ident| $work:expr) => {
        $crate::world::read_any_session!($handle, |session| {
            let $world = session.engine.world()?;
            $work
        })
    };
}

/// Like [`write`], for a world of either dimension.
macro_rules! write_any {
    ($handle:expr, |$world:ident| $work:expr) => {
        $crate::world::write_any_session!($handle, |session| {
            let $world = session.engine.world_mut()?;
            $work
        })
    };
}
pub(crate) use {read_any, read_any_session, write_any, write_any_session};

/// The end of a call whose work was a change that the engine may have refused.
pub(crate) fn done<T>(change: talux::Result<T>) -> Outcome {
    Ok(change.map(drop)?)
}

pub(crate) unsafe fn create(
    abi_version: u32,
    hosting: Outcome<Hosting>,
    build: impl FnOnce(Hosting) -> Outcome<AnySession>,
    world: *mut tlx_world,
) -> tlx_status {
    alone(|| {
        version::check(abi_version)?;
        let (out, hosting) = (Out::new(world, "world")?, hosting?);
        out.put(Instance::create(hosting.heap, build(hosting)?)?)
    })
}

/// Creates a 2D world that holds only its ground, and writes its handle to `*world`.
///
/// `abi_version` is TLX_ABI_VERSION. `options` has `length` items, with TLX_WORLD_ keys.
///
/// Fails: VERSION, UNKNOWN, RANGE, INVALID, UNSUPPORTED, THREADS, MEMORY. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_create(
    abi_version: u32,
    options: *const f64,
    length: u32,
    world: *mut tlx_world,
) -> tlx_status {
    create(abi_version, Ok(Hosting::default()), |hosting| settings::build(options, length, hosting), world)
}

/// Destroys `world` with all that it holds. No other thread may be about to use it.
///
/// Fails: BUSY. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_destroy(world: tlx_world) -> tlx_status {
    let status = enter(world, |instance| {
        let mut session = match instance.session.try_write() {
            Ok(session) => session,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(Failure::Busy),
        };
        // Giving memory back calls a hook, so the lock stays taken to the end.
        ManuallyDrop::drop(&mut session);
        std::mem::forget(session);
        *instance.last_failure.lock().unwrap_or_else(PoisonError::into_inner) = None;
        Ok(())
    });
    if status != TLX_OK {
        return status;
    }
    alone(|| {
        let address = Kind::World.address::<Instance>(world, "world")?;
        // Moved out and dropped only afterwards, so that the hook which gets this last block still finds it whole.
        drop(Box::into_inner(Box::from_raw_in(address, (*address).heap)));
        Ok(())
    })
}

/// Advances `world` by `dt` seconds, from 1e-6 to 10, in 1 to 64 `substeps`. Four at 60 Hz suit most games.
///
/// Fails: RANGE, and CAPACITY if too many shapes are near particles. After that or MEMORY no body has moved, but
/// contacts may have begun or ended. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_step(world: tlx_world, dt: f32, substeps: u32) -> tlx_status {
    write_any!(world, |world| done(world.step(dt, substeps)))
}

/// Steps `world` by `dt` in `substeps`, and moves nothing. A few of these let a new scene start out bearing its loads.
///
/// Fails: RANGE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_stabilize(world: tlx_world, dt: f32, substeps: u32) -> tlx_status {
    write_any!(world, |world| done(world.stabilize(dt, substeps)))
}

/// Takes a step of no time in `world`, for a game that is paused: contacts and sensors' overlaps begin and end as the
/// bodies now stand, and the events are replaced as a step replaces them. No pose, velocity or timer changes.
///
/// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_update_contacts(world: tlx_world) -> tlx_status {
    write_any!(world, |world| done(world.update_contacts()))
}

/// Destroys everything in `world` but the ground. The settings and the memory stay, and old handles stay stale.
///
/// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_clear(world: tlx_world) -> tlx_status {
    write_any!(world, |world| done(world.clear()))
}

/// The handle of the static body at the origin that `world` is created with, or 0 if the call is refused. The ground
/// takes shapes and joints, and cannot be changed or destroyed.
///
/// Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_ground(world: tlx_world) -> u64 {
    let mut ground = 0;
    read_any!(world, |world| {
        ground = world.ground().to_bits();
        Ok(())
    });
    ground
}

/// How many calls on `world` have been refused as misuse, plus the stale handles that bulk calls have skipped. It is no
/// part of the world's state. A correct program keeps it at 0.
///
/// Threads: any. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_misuse(world: tlx_world) -> u64 {
    Instance::of(world).map_or(0, Instance::misuse)
}

/// Writes why the latest refused call on `world` was refused to `text`, which has room for `capacity` bytes.
///
/// The text is UTF-8 and ends in a zero, which `*total` counts, even if it is cut. It is empty if no call has failed.
///
/// Fails: only as all do. Threads: any. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_last_error(
    world: tlx_world,
    text: *mut c_char,
    capacity: u64,
    total: *mut u64,
) -> tlx_status {
    enter(world, |instance| {
        let out = Bytes::new(text.cast(), capacity, total)?;
        let failure = instance.last_failure.lock().unwrap_or_else(PoisonError::into_inner).clone();
        out.fill_text(&failure.map(|failure| failure.to_string()).unwrap_or_default())
    })
}
