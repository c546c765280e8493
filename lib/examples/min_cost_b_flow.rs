//! The cheapest flow that meets supplies and bounds, with its dual.
//!
//! Input: 2 1; 3; -3; 0 1 1 2 5
//! Output: infeasible
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, m: usize }
    let mut network = MinCostFlow::new(n);
    (0..n).for_each(|v| network.add_supply(v, read!(i64)));
    for _ in 0..m {
        input! { from: usize, to: usize, lower: i64, upper: i64, cost: i64 }
        network.add_bounded_edge(from, to, lower..=upper, cost);
    }
    let Some(flow) = network.solve() else {
        return outln!("infeasible");
    };
    outln!(flow.wide_cost());
    flow.potentials().iter().for_each(|price| outln!(price));
    (0..m).for_each(|edge| outln!(flow.edge_flow(edge)));
}
