//! The vertices of each block of a graph.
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
