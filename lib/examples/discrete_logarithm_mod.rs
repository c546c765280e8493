//! The least exponent that takes one number to another, modulo any third.
//!
//! Input: 2; 2 8 24; 2 3 7
//! Output: 3; -1
use cplib::{modular::logarithm, prelude::*};

fn main() {
    for (base, target, modulus) in read!([(u64, u64, u64)]) {
        outln!(logarithm(base, target, modulus).map_or(-1, |k| k as i64));
    }
}
