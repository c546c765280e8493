//! The two nearest points of each set.
//!
//! Input: 1 3; 0 0; 9 9; 2 1
//! Output: 0 2
use cplib::geometry::{closest_pair, Point};
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        outln!(closest_pair(&read!([Point])).unwrap());
    }
}
