//! Points in counterclockwise order around the origin.
//!
//! Input: 3; -1 0; 1 1; 0 -1
//! Output: 0 -1; 1 1; -1 0
use cplib::geometry::{by_angle, Point};
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { mut points: [Point] }
    points.sort_unstable_by(by_angle);
    outln!(points);
}
