//! Another static library that is written in Rust. It uses parts of the standard library that Talux does not.

#[unsafe(no_mangle)]
pub extern "C" fn other() -> bool {
    std::panic::catch_unwind(|| std::env::args().count() > 0 && std::env::current_dir().is_ok()).unwrap_or(false)
}
