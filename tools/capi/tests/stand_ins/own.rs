//! Stands in for Talux where only the sealing of its archive is checked.

/// Uses what sealing could break: unwinding, thread-local storage, and functions imported from the system.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_catch() -> bool {
    let fail = || std::panic::resume_unwind(Box::new(std::collections::HashSet::from([1])));
    std::thread::spawn(move || std::panic::catch_unwind(fail).is_err()).join().unwrap_or(false)
}
