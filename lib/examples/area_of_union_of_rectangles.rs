//! The area that rectangles cover.
//!
//! Input: 2; 0 0 3 2; 2 1 4 5
//! Output: 13
use cplib::{io::bulk::input, prelude::*, print, println, structures::union_area};

fn main() {
    buffer_output!();
    let corners = (0..read!(usize)).map(|_| read!((i64, i64, i64, i64)));
    outln!(union_area(&Vec::from_iter(
        corners.map(|(l, d, r, u)| (l..r, d..u))
    )));
}
