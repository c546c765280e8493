//! The edge that a lightest spanning forest drops for each new one.
//!
//! Input: 3 4; 0 1 7; 1 2 9; 0 2 3; 1 2 8
//! Output: -1 -1 1 3
use cplib::{graph::IncrementalForest, io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize, u32)] }
    let mut forest = IncrementalForest::new(n);
    let dropped = edges
        .iter()
        .map(|&(u, v, weight)| forest.add_edge(u, v, weight));
    outln!(Vec::from_iter(
        dropped.map(|edge| edge.map_or(-1, |(_, index)| index as i32))
    ));
}
