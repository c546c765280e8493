//! How a problem is judged.

use std::time::Duration;

use crate::{Comparison, Jury, Tolerance};

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time of the program and its children.
    pub time: Duration,
    /// Peak resident bytes, and the size of the stack.
    pub memory: u64,
    /// Bytes of output. A case allows twice its answer's size, if that is more.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: 256 * MIB,
            output: 128 * MIB,
        }
    }
}

impl Limits {
    /// Roomy limits for a program that helps to judge a solution which has these.
    #[must_use]
    pub fn for_helper(&self) -> Self {
        Self {
            time: (self.time * 2).max(Duration::from_secs(10)),
            memory: self.memory.max(2048 * MIB),
            output: self.output,
        }
    }

    /// The time on the clock after which a program that sleeps or waits is stopped.
    pub(crate) fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub limits: Limits,
    /// Used when there is neither a checker nor an interactor.
    pub comparison: Comparison,
    /// Several answers are right, so nothing is compared. Unless a checker or an interactor
    /// decides, a case that keeps its limits is [`Ran`](crate::Verdict::Ran).
    pub any_answer: bool,
    /// After a testlib interactor, it checks the file that the interactor wrote.
    pub checker: Option<Jury>,
    pub interactor: Option<Jury>,
    /// With either file named, the solution runs in a scratch folder.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

/// Finer points of judging. Start from the default, and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Refinements {
    /// Whether an accepted case keeps its stderr and its dialogue too.
    pub keeps_evidence: bool,
    /// Stands in for the comparison's tolerance, where the two errors differ.
    pub tolerance: Option<Tolerance>,
    /// What a Kattis validator gets after its three paths.
    pub validator_flags: Vec<String>,
    /// How many times a Kattis validator may have the solution run on one case. By default, 100.
    pub passes: Option<u32>,
}
