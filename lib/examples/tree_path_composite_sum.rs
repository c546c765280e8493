//! Each edge of a tree is a linear function. For each root, sum the values carried up to it.
//!
//! Input: 2; 1 10; 0 1 2 3
//! Output: 24 15
use cplib::modular::ModInt998244353 as Mint;
use cplib::{prelude::*, print, println, tree::Tree};

fn main() {
    buffer_output!();
    input! { n: usize, values: [Mint; n], edges: [(usize, usize, (Mint, Mint)); n - 1] }
    let totals = Tree::new(n, &edges, 0).reroot(
        |v| (values[v], 1_u32),
        |&(sum, count), edge| {
            let (slope, offset) = edges[edge].2;
            (slope * sum + offset * count, count)
        },
        |a, b| (a.0 + b.0, a.1 + b.1),
    );
    outln!(joined(totals.iter().map(|total| total.0), " "));
}
