use cplib::annealing::{Annealing, Clock};
use cplib::{param, prelude::*};

fn main() {
    let clock = Clock::start(1.9);
    input! { n: usize, a: [i64; n] }
    eprintln!("N = {n}");
    let hot = param!(HOT = 100.0, 1.0..=1e4, log);
    let cold = param!(COLD = 1.0, 0.01..=100.0, log);

    let start = vec![false; n];
    let best = Annealing::timed(clock, hot, cold).maximize(start, 0, |taken, step| {
        let i = step.rng.below(n);
        let change = if taken[i] { -a[i] } else { a[i] };
        if step.accepts(change) {
            taken[i] = !taken[i];
        }
    });
    eprintln!("{best}");
    outln!(best.score);
}
