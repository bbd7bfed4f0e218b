//! What every part of the engine is made of. It knows no physics.

pub(crate) mod bits;
pub(crate) mod buffer;
pub(crate) mod error;
pub(crate) mod file_error;
pub(crate) mod float;
pub(crate) mod id;
pub mod limits;
pub(crate) mod memory;
pub(crate) mod mirror;
pub(crate) mod parts;
pub(crate) mod slots;
pub(crate) mod sort;

/// The same `cases` of a property test on every run, unless `PROPTEST_RNG_SEED` asks for others.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    let config = Config::with_cases(cases);
    let rng_seed = if config.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { config.rng_seed };
    Config { rng_seed, failure_persistence: None, ..config }
}
