//! The least sums of two convex lists.
//!
//! Input: 3 3; 0 2 5; 0 1 5
//! Output: 0 1 3 6 10
use cplib::convolutions::min_plus_convolution;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize }
    let [a, b] = [n, m].map(bulk::read::<u32>);
    outln!(bulk::joined(min_plus_convolution(&a, &b), b' '));
}
