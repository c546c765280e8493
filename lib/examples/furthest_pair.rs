//! The two points of each set that are furthest apart.
//!
//! Input: 1; 3; 0 0; 2 1; 9 9
//! Output: 0 2
use cplib::{geometry::furthest_pair, io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        let coordinates: Vec<i64> = bulk::read(2 * read!(usize));
        let points: Vec<_> = coordinates
            .chunks(2)
            .map(|at| Point::new(at[0], at[1]))
            .collect();
        outln!(furthest_pair(&points).unwrap());
    }
}
