//! The weight of the points in each of many rectangles.
//!
//! Input: 3 2; 1 1 5; 2 7 30; 4 3 200; 0 0 5 4; 2 0 4 9
//! Output: 205; 30
use cplib::{io::bulk::input, prelude::*, print, println, structures::rectangle_sums};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, points: [(i64, i64, u64); n] }
    let corners = (0..q).map(|_| read!((i64, i64, i64, i64)));
    let rectangles = Vec::from_iter(corners.map(|(l, d, r, u)| (l..r, d..u)));
    outln!(lines(rectangle_sums(&points, &rectangles)));
}
