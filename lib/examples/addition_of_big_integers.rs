//! Sums of integers of millions of digits.
//!
//! Input: 2; 999999999999999999999 1; -5 3
//! Output: 1000000000000000000000; -2
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        outln!(read!(BigInt) + read!(BigInt));
    }
}
