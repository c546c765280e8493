//! The two nearest points of each set.
use cplib::geometry::{closest_pair, Point};
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        outln!(closest_pair(&read!([Point])).unwrap());
    }
}
