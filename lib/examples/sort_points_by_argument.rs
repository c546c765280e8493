//! Points in counterclockwise order around the origin.
use cplib::geometry::{by_angle, Point};
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { mut points: [Point] }
    points.sort_unstable_by(by_angle);
    outln!(points);
}
