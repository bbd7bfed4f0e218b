//! Standard input and output, which bare WebAssembly gets from `run-wasm.mjs`.

pub use platform::{input, print_line};

/// WebAssembly has no threads, and waiting for one under an emulated Arm makes a run many times longer.
pub const WORKERS: usize = if cfg!(target_arch = "x86_64") { 2 } else { 1 };

#[cfg(not(target_family = "wasm"))]
mod platform {
    pub fn input() -> std::io::Result<String> {
        std::io::read_to_string(std::io::stdin())
    }

    pub fn print_line(line: &str) {
        println!("{line}");
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    #[allow(unsafe_code, reason = "the host's functions take and give plain numbers")]
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// The next byte, or −1 at the end.
        safe fn read() -> i32;
        safe fn write(byte: u32);
    }

    pub fn input() -> Result<String, std::string::FromUtf8Error> {
        String::from_utf8(std::iter::from_fn(|| u8::try_from(read()).ok()).collect())
    }

    pub fn print_line(line: &str) {
        line.bytes().chain([b'\n']).for_each(|byte| write(byte.into()));
    }
}
