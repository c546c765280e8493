//! Whether 64-bit numbers are prime.
//!
//! Input: 3; 1; 561; 1000000007
//! Output: No; No; Yes
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for n in read!([u64]) {
        outln!(is_prime(n));
    }
}
