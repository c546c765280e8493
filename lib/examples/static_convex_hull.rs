//! The corners of the convex hull of each set of points.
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
