//! The least remainder of a line's values.
//!
//! Input: 2; 4 10 4 9; 2 7 3 2
//! Output: 1; 2
use cplib::numbers::min_of_mod;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let cases: Vec<i64> = bulk::read(4 * read!(usize));
    let least = cases
        .chunks(4)
        .map(|case| min_of_mod(case[0], case[1], case[2], case[3]));
    outln!(bulk::joined(least, b'\n'));
}
