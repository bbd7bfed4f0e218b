#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    talux_fuzz::exercise_3d::journal(bytes);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    talux_fuzz::mutate(data, size, max_size, seed)
});
