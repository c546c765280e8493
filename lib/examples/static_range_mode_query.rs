//! A most frequent value of each of many ranges.
//!
//! Input: 5 2; 1 2 2 1 1; 0 3; 0 5
//! Output: 2 2; 1 3
use cplib::{io::bulk::input, prelude::*, print, println, structures::RangeMode};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [u32; n], ranges: [(usize, usize); q] }
    let modes = RangeMode::new(&values);
    outln!(lines(ranges.iter().flat_map(|&(l, r)| modes.mode(l..r))));
}
