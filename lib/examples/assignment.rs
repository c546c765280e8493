//! The cheapest way to give each row of a square matrix its own column.
//!
//! Input: 2; 1 2; 1 5
//! Output: 3; 1 0
use cplib::{graph::assignment, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, costs: [[i64; n]; n] }
    let (total, columns) = assignment(&costs);
    outln!(total);
    outln!(columns);
}
