//! The SIMD lanes and wide kernels of the Talux physics engine.
