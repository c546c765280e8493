//! For each edge, how many cycles of four edges use it.
//!
//! Input: 4 5; 0 1; 1 2; 2 3; 3 0; 1 0
//! Output: 1 2 2 2 1
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    outln!(Graph::undirected(n, &edges).four_cycles());
}
