//! A largest matching in a bipartite graph.
//!
//! Input: 2 2 3; 0 0; 0 1; 1 0
//! Output: 2; 0 1; 1 0
use cplib::{graph::bipartite_matching, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { left: usize, right: usize, edges: [(usize, usize)] }
    let pairs = bipartite_matching(left, right, &edges);
    outln!(pairs.len());
    outln!(pairs);
}
