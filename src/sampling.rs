//! Random sampling that gives the same sequence on every platform.

use rand::{Rng, RngExt};

/// Samples an index below `length`, or 0 if `length` is 0.
pub fn sample_index(random: &mut impl Rng, length: usize) -> usize {
    // Sampling a `u32` keeps the sequence independent of the width of `usize`.
    random.random_range(0..length.max(1) as u32) as usize
}
