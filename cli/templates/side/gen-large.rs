//! Prints one input of the largest size, to see whether the solution fits its limits, or for a hack.
use cplib::prelude::*;
use cplib::random::Rng;

fn main() {
    // With no argument, as in a hack, the seed is 1: a judge wants the same input each time.
    let rng = match std::env::args().len() {
        1 => Rng::seeded(1),
        _ => Rng::from_args(),
    };
    let n = 200_000;
    outln!(n);
    outln!(rng.vec(n, || rng.range(1..=1_000_000_000)));
}
