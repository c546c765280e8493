//! Products of integers of millions of digits.
//!
//! Input: 2; 99999999999 99999999999; -5 0
//! Output: 9999999999800000000001; 0
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        outln!(read!(BigInt) * read!(BigInt));
    }
}
