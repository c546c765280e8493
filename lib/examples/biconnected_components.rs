//! The vertices of each block of a graph.
//!
//! Input: 3 1; 0 1
//! Output: 2; 2 0 1; 1 2
use cplib::{graph::Graph, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let blocks = Graph::undirected(n, &edges).blocks();
    outln!(blocks.len());
    for block in blocks {
        outln!(block.len(), block);
    }
}
