//! A largest matching in a bipartite graph.
use cplib::{graph::bipartite_matching, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { left: usize, right: usize, edges: [(usize, usize)] }
    let pairs = bipartite_matching(left, right, &edges);
    outln!(pairs.len());
    outln!(pairs);
}
