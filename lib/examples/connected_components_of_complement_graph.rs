//! The components of the graph of the missing edges.
//!
//! Input: 3 2; 0 1; 0 2
//! Output: 2; 1 0; 2 1 2
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let components = Graph::undirected(n, &edges).complement_components();
    outln!(components.count());
    for members in components.iter() {
        outln!(members.len(), members);
    }
}
