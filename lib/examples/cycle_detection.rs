//! The edges of some cycle in a directed graph.
//!
//! Input: 3 3; 0 1; 1 2; 2 1
//! Output: 2; 1; 2 | 2; 2; 1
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
