//! Each vertex's parent in the dominator tree.
//!
//! Input: 5 4 0; 0 1; 0 2; 1 2; 2 3
//! Output: 0 0 0 2 -1
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, root: usize, edges: [(usize, usize); m] }
    let mut parents = Graph::directed(n, &edges).dominators(root);
    parents[root] = Some(root);
    outln!(parents.iter().map(|&parent| or(parent, -1)));
}
