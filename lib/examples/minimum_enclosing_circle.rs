//! Which points lie on the smallest circle around them all.
//!
//! Input: 4; 0 0; 6 8; 3 3; 6 0
//! Output: 1101
use cplib::{
    geometry::{ExactCircle, Location},
    prelude::*,
    print, println,
};

fn main() {
    buffer_output!();
    input! { points: [Point] }
    let circle = ExactCircle::enclosing(&points).unwrap();
    let marks = points
        .iter()
        .map(|&point| u8::from(circle.locate(point) == Location::Boundary));
    outln!(joined(marks, ""));
}
