//! A line short enough for a full search, with its stones in any order.
use cplib::random::Rng;
use itertools::Itertools;

fn main() {
    let rng = Rng::from_args();
    let n = rng.range(1..=14);
    let m = rng.range(0..n);
    println!("{n} {m}");
    println!("{}", rng.distinct(m, 1..n).iter().join(" "));
}
