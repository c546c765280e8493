//! Sums 10^8 draws below 1000, from `FastRng` or, if the input is `xorshift`, from that.
use cplib::{annealing::FastRng, prelude::*};

fn main() {
    let (mut rng, mut state) = (FastRng::seeded(1), 1_u64);
    let mut xorshift = || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        ((u128::from(state) * 1000) >> 64) as u64
    };
    let draws = 0..100_000_000;
    outln!(match read!(String).as_str() {
        "xorshift" => draws.map(|_| xorshift()).sum::<u64>(),
        _ => draws.map(|_| rng.below(1000) as u64).sum(),
    });
}
