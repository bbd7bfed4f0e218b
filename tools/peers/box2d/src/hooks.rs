//! Box2D's task hooks, served by a Talux pool.

use std::ffi::c_void;
use std::ptr::{from_ref, null_mut};

use boxdd_sys::ffi::{b2TaskCallback, b2WorldDef};
use talux_scheduler::{Pool, Ticket};

/// Makes a world run its tasks on `pool`, which must stay where it is for as long as the world lives.
pub fn install(def: &mut b2WorldDef, pool: &Pool) {
    def.enqueueTask = Some(enqueue);
    def.finishTask = Some(finish);
    def.userTaskContext = from_ref(pool).cast_mut().cast();
}

#[derive(Clone, Copy)]
struct Task {
    function: unsafe extern "C" fn(*mut c_void),
    context: *mut c_void,
}

// SAFETY: Box2D hands out a task so that another thread runs it.
unsafe impl Send for Task {}
// SAFETY: one thread runs it, once.
unsafe impl Sync for Task {}

impl Task {
    fn run(self) {
        // SAFETY: Box2D keeps the context alive until it has finished the task.
        unsafe { (self.function)(self.context) }
    }
}

/// Returns a boxed ticket, or null to tell Box2D that the task has been run.
unsafe extern "C" fn enqueue(function: b2TaskCallback, context: *mut c_void, pool: *mut c_void) -> *mut c_void {
    let Some(function) = function else { return null_mut() };
    let task = Task { function, context };
    // SAFETY: the pointer is the one that `install` stored. The closure borrows nothing.
    match unsafe { (*pool.cast::<Pool>()).enqueue_unscoped(1, move |_| task.run()) } {
        Ok(ticket) => Box::into_raw(Box::<Ticket<'static>>::new(ticket)).cast(),
        // The pool refuses only its own threads, which would wait for themselves.
        Err(_) => {
            task.run();
            null_mut()
        }
    }
}

unsafe extern "C" fn finish(ticket: *mut c_void, _pool: *mut c_void) {
    // SAFETY: Box2D passes each pointer that `enqueue` returned, once, and never null.
    unsafe { Box::from_raw(ticket.cast::<Ticket<'static>>()) }.finish();
}
