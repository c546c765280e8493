//! The value of a given rank in each of many ranges.
//!
//! Input: 4 2; 5 1 4 1; 0 3 1; 1 4 1
//! Output: 4; 1
use cplib::{prelude::*, print, println, structures::WaveletMatrix};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [u32; n], queries: [(usize, usize, usize); q] }
    let matrix = WaveletMatrix::new(&values);
    outln!(lines(
        queries.iter().flat_map(|&(l, r, k)| matrix.nth(l..r, k))
    ));
}
