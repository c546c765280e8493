//! Primitive roots of 64-bit primes.
//!
//! Input: 2; 2; 3
//! Output: 1; 2
use cplib::modular::primitive_root;
use cplib::prelude::*;

fn main() {
    for prime in read!([u64]) {
        outln!(primitive_root(prime));
    }
}
