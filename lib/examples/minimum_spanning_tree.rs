//! The weight and the edges of a lightest spanning tree.
//!
//! Input: 3 3; 0 1 7; 1 2 9; 0 2 3
//! Output: 10; 2 0 | 10; 0 2
use cplib::{graph::minimum_spanning_forest, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize, u32)] }
    let chosen = minimum_spanning_forest(n, &edges);
    outln!(chosen.iter().map(|&i| u64::from(edges[i].2)).sum::<u64>());
    outln!(chosen);
}
