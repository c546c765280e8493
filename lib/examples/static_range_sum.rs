//! The sum of each of many ranges.
//!
//! Input: 3 2; 1 20 300; 0 2; 1 3
//! Output: 21; 320
use cplib::{io::bulk::input, prelude::*, print, println, sequences::prefix_sums};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [u64; n], ranges: [(usize, usize); q] }
    let sums = prefix_sums(&values);
    let answers = Vec::from_iter(ranges.iter().map(|&(l, r)| sums[r] - sums[l]));
    outln!(lines(answers));
}
