//! Reads `T`, then `T` pairs of integers in `0..=10^18`, and prints each sum on a line.
//!
//! Input: 2; 1 2; 1000000000000000000 5
//! Output: 3; 1000000000000000005
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    bulk::for_each_batch(read!(usize), 2, |terms: &[u64]| {
        let sums = terms.chunks_exact(2).map(|pair| pair[0] + pair[1]);
        outln!(bulk::joined(sums, b'\n'));
    });
}
