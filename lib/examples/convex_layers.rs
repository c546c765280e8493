//! The round in which each point goes, as hulls are peeled off.
//!
//! Input: 5; 0 0; 4 0; 0 4; 2 2; 1 1
//! Output: 1; 1; 1; 1; 2
use cplib::{geometry::convex_layers, prelude::*, print, println};

fn main() {
    buffer_output!();
    outln!(lines(
        convex_layers(&read!([Point])).iter().map(|layer| layer + 1)
    ));
}
