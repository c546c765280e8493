//! Lowest common ancestors in a tree that is given by its parents.
//!
//! Input: 4 2; 0 1 1; 2 3; 0 3
//! Output: 1; 0
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let tree = Tree::from_parents(&bulk::read(n - 1));
    let ends: Vec<u32> = bulk::read(2 * q);
    let answers = ends
        .chunks_exact(2)
        .map(|at| tree.lca(at[0] as usize, at[1] as usize) as u32);
    outln!(bulk::joined(answers, b'\n'));
}
