//! What came of a stress test.

use super::draws;
use crate::{Excerpt, Judgement};

/// It does not depend on the number of jobs, unless shrinking runs out of time.
#[derive(Debug)]
pub struct Report {
    /// Rounds played, with one that failed. The last had the seed `first_seed + rounds - 1`.
    pub rounds: u64,
    pub ending: Ending,
}

#[derive(Debug)]
pub enum Ending {
    Survived,
    Cancelled,
    Refuted(Box<CounterExample>, Shrinking),
    Broken(Breakage),
}

/// An input on which the solution fails.
#[derive(Clone, Debug)]
pub struct CounterExample {
    pub input: Vec<u8>,
    /// What the brute force printed, if there is one.
    pub expected: Option<Vec<u8>>,
    /// What the solution printed: whole, unless that is far more than was expected.
    pub actual: Vec<u8>,
    pub judgement: Judgement,
    /// The same input was also seen to pass.
    pub is_erratic: bool,
}

impl CounterExample {
    /// The size of the input, by which shrinking goes.
    pub fn tokens(&self) -> usize {
        draws::count_tokens(&self.input)
    }
}

/// What became of the input that first failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    /// Nothing smaller fails. `from` counts the first input's tokens.
    Done {
        from: usize,
    },
    /// Ended by the time allowed, or cancelled.
    Stopped {
        from: usize,
    },
    NotAsked,
    /// The generator does not use `cplib::random`.
    NoDraws,
    /// The generator gave another input for the same seed.
    Unrepeatable,
    /// The solution is slow rather than stuck, so a smaller input would pass.
    NeedsItsSize,
}

/// A program that the test relies on has failed, so nothing is known of the solution.
#[derive(Debug)]
pub struct Breakage {
    pub culprit: Culprit,
    pub reason: String,
    pub stderr: Excerpt,
    /// Empty if the generator broke.
    pub input: Excerpt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    Generator,
    Brute,
    /// The checker or the interactor.
    Jury,
}
