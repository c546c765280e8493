//! Few enough positions for a full search: the more rows, the closer their tokens.
use cplib::random::Rng;

fn main() {
    let rng = Rng::from_args();
    let n = rng.range(1..=3);
    let widest = [40, 12, 6][n - 1];
    println!("{n} {}", rng.range(2..=widest));
    for _ in 0..n {
        let blue = rng.range(-50..=50);
        let white = blue + rng.range(1..=widest);
        let red = white + rng.range(1..=widest);
        println!("{blue} {white} {red}");
    }
}
