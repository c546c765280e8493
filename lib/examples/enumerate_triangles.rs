//! The sum over a graph's triangles of the products of their values.
//!
//! Input: 4 5; 2 3 5 7; 0 1; 1 2; 2 0; 2 3; 3 0
//! Output: 100
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, values: [u64; n], edges: [(usize, usize); m] }
    let mut total = 0;
    Graph::undirected(n, &edges).for_each_triangle(|a, b, c| {
        total += u128::from(values[a] * values[b]) * u128::from(values[c]);
    });
    outln!(total % 998_244_353);
}
