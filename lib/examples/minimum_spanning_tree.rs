//! The weight and the edges of a lightest spanning tree.
use cplib::{graph::minimum_spanning_forest, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize, u32)] }
    let chosen = minimum_spanning_forest(n, &edges);
    outln!(chosen.iter().map(|&i| u64::from(edges[i].2)).sum::<u64>());
    outln!(chosen);
}
