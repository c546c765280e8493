//! What is said of a case.

use std::fmt;

use crate::{Dialogue, Difference, Excerpt, Fault, Run, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    /// For callers that build programs, since this crate compiles nothing.
    CompileError,
    /// The checker or the interactor broke.
    JuryFailed,
    /// There was no answer to compare with, or any of several may be right.
    Ran,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::JuryFailed => "FAIL",
            Self::Ran => "RAN",
        }
    }

    /// Whether the program that was judged is at fault.
    pub fn blames_program(self) -> bool {
        !matches!(self, Self::Accepted | Self::Ran | Self::JuryFailed)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.code())
    }
}

impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl<'de> serde::Deserialize<'de> for Verdict {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use Verdict::*;
        let code = String::deserialize(deserializer)?;
        let mut all = [
            Accepted,
            WrongAnswer,
            TimeLimit,
            MemoryLimit,
            RuntimeError,
            OutputLimit,
            CompileError,
            JuryFailed,
            Ran,
        ]
        .into_iter();
        all.find(|verdict| verdict.code() == code)
            .ok_or_else(|| serde::de::Error::custom(format!("unknown verdict `{code}`")))
    }
}

/// What a checker or an interactor awarded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Points(f64),
    /// A share of the case's points, from 0 to 1.
    Fraction(f64),
}

/// A verdict with its reason.
pub(crate) struct Ruling {
    pub verdict: Verdict,
    pub reason: String,
    pub score: Option<Score>,
}

impl Ruling {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self {
            verdict,
            reason: reason.into(),
            score: None,
        }
    }
}

/// A verdict and its evidence. All text in it may hold control codes that a program printed.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub usage: Usage,
    /// Why, such as "line 1, token 3: expected 17, got 16". An accepted case has one only if there
    /// is more to say: its score, or that it passed by a tolerance that it should not need.
    pub reason: String,
    /// A wrong answer has one if it earned partial credit.
    pub score: Option<Score>,
    /// What was wrong with the solution's run, whatever the verdict.
    pub fault: Option<Fault>,
    pub difference: Option<Box<Difference>>,
    /// Empty for an accepted case, as are `stderr` and `dialogue` unless they are asked for.
    pub output: Excerpt,
    pub stderr: Excerpt,
    pub dialogue: Dialogue,
}

impl Judgement {
    pub(crate) fn new(ruling: Ruling, run: Run) -> Self {
        Self {
            verdict: ruling.verdict,
            usage: run.usage,
            reason: ruling.reason,
            score: ruling.score,
            fault: run.fault,
            difference: None,
            output: Excerpt::default(),
            stderr: run.stderr,
            dialogue: Dialogue::default(),
        }
    }
}
