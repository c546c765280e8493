//! The order of a tree's vertices, parents first, with the least weighted waiting.
//!
//! Input: 4; 0 0 1; 0 1 3 9; 1 1 1 1
//! Output: 28; 0 1 3 2
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, parents: [usize; n - 1], weights: [u64; n], durations: [u64; n] }
    let order = Tree::from_parents(&parents).schedule(|v| (durations[v], weights[v]));
    let (mut time, mut cost) = (0, 0);
    for &v in &order {
        cost += weights[v] * time;
        time += durations[v];
    }
    outln!(cost);
    outln!(order);
}
