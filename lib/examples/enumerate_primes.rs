//! How many primes there are up to a number, and some that are evenly spaced among them.
//!
//! Input: 30 4 1
//! Output: 10 3; 3 13 29
use cplib::primes::primes_between;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: u64, step: u64, mut wanted: u64 }
    let (mut count, mut chosen) = (0, Vec::new());
    primes_between(0, n).for_each(|prime| {
        if count == wanted {
            chosen.push(prime);
            wanted += step;
        }
        count += 1;
    });
    outln!(count, chosen.len());
    outln!(bulk::joined(chosen, b' '));
}
