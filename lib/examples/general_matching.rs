//! A largest matching in any graph.
//!
//! Input: 4 4; 0 1; 1 2; 2 0; 0 3
//! Output: 2; 0 3; 1 2
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let pairs = Graph::undirected(n, &edges).maximum_matching();
    outln!(pairs.len());
    outln!(pairs);
}
