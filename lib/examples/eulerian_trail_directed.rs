//! For each directed graph, a walk that uses every edge once.
//!
//! Input: 2; 3 2; 1 2; 0 1; 3 2; 0 1; 2 1
//! Output: Yes; 0 1 2; 1 0; No
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        input! { n: usize, edges: [(usize, usize)] }
        let trail = Graph::directed(n, &edges).euler_trail();
        outln!(trail.is_some());
        if let Some(trail) = trail {
            outln!([trail.vertices, trail.edges]);
        }
    }
}
