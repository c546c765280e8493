//! Square roots modulo primes.
//!
//! Input: 2; 2 7; 3 7
//! Output: 3; -1 | 4; -1
use cplib::{modular::square_root, prelude::*, print, println};

fn main() {
    buffer_output!();
    for (value, prime) in read!([(u64, u64)]) {
        outln!(square_root(value, prime).map_or(-1, |root| root as i64));
    }
}
