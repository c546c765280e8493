//! Each index's parent in the tree of a list's minima.
//!
//! Input: 5; 2 4 5 1 3
//! Output: 3 0 1 3 3
use cplib::{io::bulk, prelude::*, print, println, tree::CartesianTree};

fn main() {
    buffer_output!();
    input! { n: usize }
    let tree = CartesianTree::new(&bulk::read::<u32>(n));
    outln!(bulk::joined(
        (0..n).map(|index| tree.parent(index).unwrap_or(index)),
        b' '
    ));
}
