//! What the test programs share.
#![allow(dead_code)] // Each program uses a part.

use std::ops::Range;
use std::panic::{catch_unwind, AssertUnwindSafe};

use cplib::random::Rng;

/// The message with which `work` must panic.
#[track_caller]
pub fn panic_message<T>(work: impl FnOnce() -> T) -> String {
    let Err(payload) = catch_unwind(AssertUnwindSafe(work)) else {
        panic!("it did not panic");
    };
    match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => (*payload.downcast::<&str>().unwrap()).to_owned(),
    }
}

pub const MILLION: usize = 1_000_000;

/// Runs `check` with each of the first seeds, and names one that fails.
pub fn for_seeds(count: u64, check: impl Fn(&Rng)) {
    for seed in 0..count {
        let run = AssertUnwindSafe(|| check(&Rng::seeded(seed)));
        assert!(catch_unwind(run).is_ok(), "seed {seed}");
    }
}

pub fn sorted<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values = Vec::from_iter(values);
    values.sort();
    values
}

/// Perhaps empty.
pub fn some_range(rng: &Rng, len: usize) -> Range<usize> {
    let (a, b) = (rng.range(0..=len), rng.range(0..=len));
    a.min(b)..a.max(b)
}

/// Every list of `len` digits below `base`.
pub fn all_lists(base: usize, len: usize) -> impl Iterator<Item = Vec<usize>> {
    let digits = move |code: usize| (0..len as u32).map(move |place| code / base.pow(place) % base);
    (0..base.pow(len as u32)).map(move |code| digits(code).collect())
}

pub fn all_distinct<T: Ord>(values: &[T]) -> bool {
    sorted(values).windows(2).all(|pair| pair[0] != pair[1])
}

#[track_caller]
pub fn refuses<T>(cause: &str, work: impl FnOnce() -> T) {
    let message = panic_message(work);
    assert!(message.contains(cause), "{message}");
}
