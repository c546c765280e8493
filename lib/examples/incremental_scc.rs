//! After each new edge, sum the products of the strongly connected pairs.
//!
//! Input: 3 4; 2 3 5; 0 1; 1 2; 1 0; 2 0
//! Output: 0; 0; 6; 31
use cplib::modular::ModInt998244353 as Mint;
use cplib::{graph::cycle_times, io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize, mut sums: [Mint; n], edges: [(usize, usize); m] }
    let times = cycle_times(n, &edges).into_iter().zip(0..m);
    let mut merges = Vec::from_iter(times.filter_map(|(time, edge)| Some((time?, edge))));
    merges.sort_unstable_by_key(|merge| merge.0);
    let (mut sets, mut gains) = (UnionFind::new(n), vec![Mint::new(0); m]);
    for (time, edge) in merges {
        if let Some((leader, other)) = sets.merge_leaders(edges[edge].0, edges[edge].1) {
            gains[time] += sums[leader] * sums[other];
            sums[leader] = sums[leader] + sums[other];
        }
    }
    outln!(lines(&prefix_sums(&gains)[1..]));
}
