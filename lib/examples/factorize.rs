//! The prime factors of 64-bit numbers.
//!
//! Input: 3; 1; 12; 1000000016000000063
//! Output: 0; 3 2 2 3; 2 1000000007 1000000009
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for n in read!([u64]) {
        let repeated = |(prime, exponent)| vec![prime; exponent as usize];
        let primes = Vec::from_iter(factorize(n).into_iter().flat_map(repeated));
        outln!(primes.len(), primes);
    }
}
