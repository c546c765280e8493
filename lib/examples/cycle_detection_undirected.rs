//! Some cycle in an undirected graph.
//!
//! Input: 3 3; 0 1; 1 2; 2 1
//! Output: 2; 1 2; 1 2 | 2; 1 2; 2 1
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let Some(cycle) = Graph::undirected(n, &edges).find_cycle() else {
        return outln!(-1);
    };
    outln!(cycle.edges.len());
    outln!(cycle.vertices[..cycle.edges.len()]);
    outln!(cycle.edges);
}
