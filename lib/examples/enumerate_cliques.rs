//! The sum over a graph's cliques of the products of their values.
//!
//! Input: 3 2; 2 3 5; 0 1; 1 2
//! Output: 31
use cplib::modular::ModInt998244353 as Mint;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, values: [Mint; n], edges: [(usize, usize); m] }
    let mut total = Mint::new(0);
    Graph::undirected(n, &edges)
        .for_each_clique(|clique| total += clique.iter().map(|&v| values[v]).product::<Mint>());
    outln!(total);
}
