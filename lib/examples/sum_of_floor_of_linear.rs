//! Sums of the floors of a line's values.
//!
//! Input: 2; 5 7 3 2; 1 4 0 3
//! Output: 4; 0
use cplib::numbers::floor_sum;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let cases: Vec<i64> = bulk::read(4 * read!(usize));
    let sums = cases
        .chunks(4)
        .map(|case| floor_sum(case[0], case[1], case[2], case[3]));
    outln!(bulk::joined(sums, b'\n'));
}
