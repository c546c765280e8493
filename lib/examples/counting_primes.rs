//! How many primes there are up to a number.
//!
//! Input: 100
//! Output: 25
use cplib::prelude::*;
use cplib::primes::prime_count;

fn main() {
    outln!(prime_count(read!(u64)));
}
