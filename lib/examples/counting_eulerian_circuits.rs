//! How many closed walks use every edge once.
//!
//! Input: 3 5; 0 1; 1 2; 2 0; 0 2; 2 0
//! Output: 2
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize)] }
    let count: Mint = Graph::directed(n, &edges).euler_circuit_count();
    outln!(count);
}
