//! Binomials of large numbers, modulo any small one.
//!
//! Input: 2 1000; 20 10; 1000000000000000005 2
//! Output: 756; 10
use cplib::combinatorics::Binomials;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { t: usize, modulus: u32, cases: [(u64, u64); t] }
    let binomials = Binomials::new(modulus);
    for (n, k) in cases {
        outln!(binomials.get(n, k));
    }
}
