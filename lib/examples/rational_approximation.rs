//! The nearest fractions of small numbers on both sides of a given one.
//!
//! Input: 2; 5 7 10; 3 2 4
//! Output: 2 3 3 4; 1 2 1 2
use cplib::numbers::search_fractions;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for (limit, x, y) in read!([(u64, u64, u64)]) {
        let [low, high] = search_fractions(limit, |a, b| a * y <= x * b);
        outln!(low, if low.0 * y == x * low.1 { low } else { high });
    }
}
