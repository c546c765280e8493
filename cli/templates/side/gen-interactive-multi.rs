//! Prints one input for the interactor. Take every random choice from `rng`, and a failure can be
//! shrunk.
use cplib::prelude::*;
use cplib::random::Rng;

fn main() {
    let rng = Rng::from_args();
    let cases = rng.range(1..=3);
    outln!(cases);
    for _ in 0..cases {
        let n = rng.range(1..=100);
        outln!(n, rng.range(1..=n));
    }
}
