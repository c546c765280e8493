//! The edges of some cycle in a directed graph.
use cplib::{graph::Graph, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    match Graph::directed(n, &edges).find_cycle() {
        Some(cycle) => {
            outln!(cycle.edges.len());
            outln!(lines(cycle.edges));
        }
        None => outln!(-1),
    }
}
