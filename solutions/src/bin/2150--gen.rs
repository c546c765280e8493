//! A short track, so that the tokens meet often, with anything from no jumps to one on every square.
use cplib::random::Rng;
use itertools::Itertools;

fn main() {
    let rng = Rng::from_args();
    let n = rng.range(1..=20);
    let m = rng.range(0..=if n == 1 { 0 } else { n });
    let k = rng.range(1..=30);
    println!("{n} {m} {k}");
    for from in rng.distinct(m, 1..=n) {
        let to = rng.range(1..n);
        println!("{from} {}", if to < from { to } else { to + 1 });
    }
    println!("{}", rng.vec(k, || rng.range(1..=6)).iter().join(" "));
}
