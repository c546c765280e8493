//! Lowest common ancestors in a tree that is given by its parents.
//!
//! Input: 4 2; 0 1 1; 2 3; 0 3
//! Output: 1; 0
use cplib::{prelude::*, print, println, tree::Tree};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, parents: [usize; n - 1], pairs: [(usize, usize); q] }
    let tree = Tree::from_parents(&parents);
    let answers: Vec<_> = pairs.iter().map(|&(u, v)| tree.lca(u, v)).collect();
    outln!(lines(answers));
}
