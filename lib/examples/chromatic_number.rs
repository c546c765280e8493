//! The fewest colors for a graph's vertices.
//!
//! Input: 5 5; 0 1; 1 2; 2 3; 3 4; 4 0
//! Output: 3
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let colors = Graph::undirected(n, &edges).minimum_coloring();
    outln!(colors.iter().max().unwrap() + 1);
}
