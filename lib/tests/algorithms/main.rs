//! Each algorithm against a brute force on many tiny inputs, and on a few large ones.

mod geometry;
mod graph;
mod linear;
mod numbers;
mod sequences;
mod strings;
mod structures;
#[path = "../support/mod.rs"]
mod support;
mod tree;

use std::ops::Range;

use cplib::random::Rng;

const MILLION: usize = 1_000_000;

/// Runs `check` with each of the first seeds, and names one that fails.
fn for_seeds(count: u64, check: impl Fn(&Rng)) {
    for seed in 0..count {
        let run = std::panic::AssertUnwindSafe(|| check(&Rng::seeded(seed)));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed}");
    }
}

fn sorted<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values = Vec::from_iter(values);
    values.sort();
    values
}

/// Perhaps empty.
fn some_range(rng: &Rng, len: usize) -> Range<usize> {
    let (a, b) = (rng.range(0..=len), rng.range(0..=len));
    a.min(b)..a.max(b)
}

/// Every list of `len` digits below `base`.
fn all_lists(base: usize, len: usize) -> impl Iterator<Item = Vec<usize>> {
    let digits = move |code: usize| (0..len as u32).map(move |place| code / base.pow(place) % base);
    (0..base.pow(len as u32)).map(move |code| digits(code).collect())
}

fn all_distinct<T: Ord>(values: &[T]) -> bool {
    sorted(values).windows(2).all(|pair| pair[0] != pair[1])
}

#[track_caller]
fn refuses<T>(cause: &str, work: impl FnOnce() -> T) {
    let message = support::panic_message(work);
    assert!(message.contains(cause), "{message}");
}
