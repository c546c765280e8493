//! How often a value occurs in a range: two ranks among the pairs (value, index).
//!
//! Input: 4 3; 7 1 7 2; 0 3 7; 1 2 7; 0 4 5
//! Output: 2; 0; 0
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: u64, q: usize }
    let mut keys = Vec::from_iter((0..n).map(|index| read!(u64) << 32 | index));
    keys.sort_unstable();
    for _ in 0..q {
        input! { l: u64, r: u64, x: u64 }
        let rank = |index| keys.partition_point(|&key| key < x << 32 | index);
        outln!(rank(r) - rank(l));
    }
}
