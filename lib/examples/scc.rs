//! The strongly connected components, in topological order.
//!
//! Input: 3 3; 0 1; 1 0; 2 0
//! Output: 2; 1 2; 2 0 1
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let components = Graph::directed(n, &edges).components();
    outln!(components.count());
    for members in components.iter() {
        outln!(members.len(), members);
    }
}
