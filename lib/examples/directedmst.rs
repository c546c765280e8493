//! A lightest tree of paths from a root.
//!
//! Input: 3 4 0; 0 1 9; 0 2 5; 1 2 1; 2 1 2
//! Output: 7; 0 2 0
use cplib::{graph::minimum_arborescence, io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, root: usize, edges: [(usize, usize, u64); m] }
    let entries = minimum_arborescence(n, &edges, root).unwrap();
    outln!(entries
        .iter()
        .flatten()
        .map(|&edge| edges[edge].2)
        .sum::<u64>());
    outln!(entries
        .iter()
        .map(|entry| entry.map_or(root, |edge| edges[edge].0)));
}
