//! A longest path in a weighted tree.
//!
//! Input: 4; 0 1 5; 0 2 1; 0 3 4
//! Output: 9 3; 1 0 3 | 9 3; 3 0 1
use cplib::{prelude::*, print, println, tree::Tree};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize, u64); n - 1] }
    let (length, path) = Tree::new(n, &edges, 0).diameter(|edge| edges[edge].2);
    outln!(length, path.len());
    outln!(path);
}
