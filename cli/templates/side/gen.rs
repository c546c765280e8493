//! Prints one small input. Take every random choice from `rng`, and a failure can be shrunk.
use cplib::prelude::*;
use cplib::random::Rng;

fn main() {
    let rng = Rng::from_args();
    // Also: pick, chance, string, distinct, permutation, tree, graph, connected_graph.
    let n = rng.range(1..=8);
    outln!(n);
    outln!(rng.vec(n, || rng.range(1..=10)));
}
