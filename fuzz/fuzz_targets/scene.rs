#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    talux_fuzz::exercise::scene(bytes);
});
