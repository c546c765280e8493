//! A largest set of vertices with no edge among them.
//!
//! Input: 4 5; 0 1; 1 2; 2 0; 0 3; 1 3
//! Output: 2; 2 3
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let vertices = Graph::undirected(n, &edges).maximum_independent_set();
    outln!(vertices.len());
    outln!(vertices);
}
