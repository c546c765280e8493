//! The fewest colors for a bipartite graph's edges.
//!
//! Input: 2 2 3; 0 0; 0 1; 1 1
//! Output: 2; 0; 1; 0 | 2; 1; 0; 1
use cplib::{graph::bipartite_edge_coloring, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { left: usize, right: usize, edges: [(usize, usize)] }
    let colors = bipartite_edge_coloring(left, right, &edges);
    outln!(colors.iter().max().unwrap() + 1);
    outln!(lines(colors));
}
