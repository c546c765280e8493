//! How many spanning trees a graph has.
//!
//! Input: 3 4; 0 1; 0 1; 1 2; 2 0
//! Output: 5
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let count: Mint = Graph::undirected(n, &edges).spanning_tree_count(0);
    outln!(count);
}
