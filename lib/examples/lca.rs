//! Lowest common ancestors in a tree that is given by its parents.
//!
//! Input: 4 2; 0 1 1; 2 3; 0 3
//! Output: 1; 0
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let tree = Tree::from_parents(&bulk::read(n - 1));
    bulk::for_each_batch(q, 2, |ends: &[usize]| {
        let answers = tree.lcas(ends.chunks_exact(2).map(|pair| (pair[0], pair[1])));
        outln!(bulk::joined(answers.iter().map(|&v| v as u32), b'\n'));
    });
}
