//! How many trees lead from a root to all vertices.
//!
//! Input: 3 4 0; 0 1; 0 1; 1 2; 0 2
//! Output: 4
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, root: usize, edges: [(usize, usize); m] }
    let count: Mint = Graph::directed(n, &edges).spanning_tree_count(root);
    outln!(count);
}
