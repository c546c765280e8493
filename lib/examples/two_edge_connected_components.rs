//! The components that are left when a graph's bridges are removed.
//!
//! Input: 3 3; 0 1; 1 0; 1 2
//! Output: 2; 2 0 1; 1 2
use cplib::{graph::Graph, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let components = Graph::undirected(n, &edges).two_edge_components();
    outln!(components.len());
    for component in components {
        outln!(component.len(), component);
    }
}
