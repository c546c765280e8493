//! The classes of vertices that no two edges can part.
//!
//! Input: 3 4; 0 1; 0 1; 1 2; 2 0
//! Output: 2; 2 0 1; 1 2
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let components = Graph::undirected(n, &edges).three_edge_components();
    outln!(components.count());
    for members in components.iter() {
        outln!(members.len(), members);
    }
}
