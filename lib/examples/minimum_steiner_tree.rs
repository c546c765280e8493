//! A lightest tree that joins some vertices.
//!
//! Input: 4 5; 0 1 5; 1 2 5; 0 3 3; 1 3 3; 2 3 3; 3; 0 1 2
//! Output: 9 3; 2 3 4
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize, u64)], terminals: [usize] }
    let chosen = Graph::undirected(n, &edges)
        .steiner_tree(&terminals)
        .unwrap();
    outln!(
        chosen.iter().map(|&edge| edges[edge].2).sum::<u64>(),
        chosen.len()
    );
    outln!(chosen);
}
