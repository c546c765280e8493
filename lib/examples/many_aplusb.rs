//! Reads `T`, then `T` pairs of integers in `0..=10^18`, and prints each sum on a line.
//!
//! Input: 2; 1 2; 1000000000000000000 5
//! Output: 3; 1000000000000000005
use cplib::{io::bulk, prelude::*, print, println};

/// Few enough pairs to stay in the cache.
const BATCH: usize = 2048;

fn main() {
    buffer_output!();
    input! { pairs: usize }
    for done in (0..pairs).step_by(BATCH) {
        let terms: Vec<u64> = bulk::read(2 * BATCH.min(pairs - done));
        let sums = terms.chunks_exact(2).map(|pair| pair[0] + pair[1]);
        outln!(bulk::joined(sums, b'\n'));
    }
}
