//! Quotients and remainders of integers of millions of digits.
//!
//! Input: 2; 100000000000000000000 3; 4 5
//! Output: 33333333333333333333 1; 0 4
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        outln!(read!(BigInt).div_rem(read!(BigInt)));
    }
}
