//! Square roots modulo primes.
use cplib::{modular::square_root, prelude::*, print, println};

fn main() {
    buffer_output!();
    for (value, prime) in read!([(u64, u64)]) {
        outln!(square_root(value, prime).map_or(-1, |root| root as i64));
    }
}
