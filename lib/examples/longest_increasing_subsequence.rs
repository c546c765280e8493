//! The indexes of a longest increasing subsequence.
//!
//! Input: 5; 3 1 2 2 0
//! Output: 2; 1 2 | 2; 1 3
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let indexes = longest_increasing(&bulk::read::<u32>(read!(usize)));
    outln!(indexes.len());
    outln!(bulk::joined(indexes, b' '));
}
