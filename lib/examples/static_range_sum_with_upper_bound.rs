//! The count and the sum of a range's values up to a bound: a rectangle of (index, value).
//!
//! Input: 4 2; 5 1 4 2; 0 3 4; 2 2 9
//! Output: 2 5; 0 0
use cplib::{io::bulk::input, prelude::*, print, println, structures::rectangle_sums};

fn main() {
    buffer_output!();
    input! { n: i64, q: usize }
    // The high half of a weight counts, and the low half sums.
    let point = |(index, value)| (index, value, 1 << 64 | value as u128);
    let points = Vec::from_iter((0..n).map(|index| (index, read!(i64))).map(point));
    let rectangles = Vec::from_iter((0..q).map(|_| (read!(i64)..read!(i64), 0..read!(i64) + 1)));
    for total in rectangle_sums(&points, &rectangles) {
        outln!((total >> 64) as u64, total as u64);
    }
}
