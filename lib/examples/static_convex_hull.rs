//! The corners of the convex hull of each set of points.
//!
//! Input: 1 4; 0 2; 1 1; 2 0; 0 0
//! Output: 3; 0 0; 2 0; 0 2
use cplib::geometry::{convex_hull, Point};
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        let hull = convex_hull(&read!([Point]));
        outln!(hull.len());
        hull.iter().for_each(|corner| outln!(corner));
    }
}
