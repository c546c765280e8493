//! How a problem is judged.

use std::path::PathBuf;
use std::time::Duration;

use crate::{Comparison, Jury, Program};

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

/// All that decides a case's verdict.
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
    /// Each of these must also accept what `checker` accepted.
    pub further_checkers: Vec<Jury>,
    pub interactor: Option<Jury>,
    /// For the checkers and the interactor, in place of [`Limits::for_helper`].
    pub jury_limits: Option<Limits>,
    /// What a Kattis validator gets after its three paths.
    pub validator_flags: Vec<String>,
    /// How many times a Kattis validator may have the solution run on one case. By default, 100.
    pub passes: Option<u32>,
    /// The most points that a checker can give. Fewer are partial credit.
    pub full_points: Option<f64>,
    /// With either file named, the solution runs in a scratch folder.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// If set, the solution runs in a scratch folder, with a copy of what these folders hold.
    pub working_files: Option<Vec<PathBuf>>,
    /// What the solution gets on its command line.
    pub arguments: Vec<String>,
    /// Whether an accepted case keeps its stderr and its dialogue too.
    pub keeps_evidence: bool,
}

impl Rules {
    pub(crate) fn jury_limits(&self) -> Limits {
        self.jury_limits.unwrap_or_else(|| self.limits.for_helper())
    }

    /// `program` with the case's arguments.
    pub fn command_for(&self, program: &Program) -> Program {
        self.arguments.iter().fold(program.clone(), Program::arg)
    }
}
