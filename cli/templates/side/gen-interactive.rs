//! Prints one input for the interactor. Take every random choice from `rng`, and a failure can be
//! shrunk.
use cplib::prelude::*;
use cplib::random::Rng;

fn main() {
    let rng = Rng::from_args();
    let n = rng.range(1..=100);
    outln!(n, rng.range(1..=n));
}
