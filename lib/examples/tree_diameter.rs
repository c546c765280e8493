//! A longest path in a weighted tree.
use cplib::{prelude::*, print, println, tree::Tree};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize, u64); n - 1] }
    let (length, path) = Tree::new(n, &edges, 0).diameter(|edge| edges[edge].2);
    outln!(length, path.len());
    outln!(path);
}
