//! Whether a solution's verdicts earn it a bundle.

use cpw_judge::Verdict;

use crate::judging::{NoInteractor, Report, Results};

#[derive(PartialEq)]
pub enum Standing {
    Passed,
    /// Nothing here can tell whether it is right, for this reason.
    Unchecked(&'static str),
    Failed,
}

impl Standing {
    /// Once a solution `has_passed`, its answers are known to be within reach, so a difference
    /// from them is taken for a bug, and the bundle that passed is kept.
    pub fn of(report: &Report, has_passed: bool) -> Self {
        let judgements = report.judged().iter().map(|(_, judgement)| judgement);
        let failures: Vec<_> = judgements
            .filter(|one| !matches!(one.verdict, Verdict::Accepted | Verdict::Ran))
            .collect();
        match &report.results {
            Results::Broken(error) if error.is::<NoInteractor>() => {
                Self::Unchecked("there is no interactor")
            }
            Results::Broken(_) | Results::NotCompiled { .. } => Self::Failed,
            _ if failures.is_empty() => match report.count(Verdict::Accepted) {
                0 => Self::Unchecked("no case has an answer"),
                _ => Self::Passed,
            },
            _ if !has_passed && failures.iter().all(|one| one.difference.is_some()) => {
                Self::Unchecked("it is WRONG unless the problem has several right answers")
            }
            _ => Self::Failed,
        }
    }
}
