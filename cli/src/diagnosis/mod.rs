//! Explains verdicts by running the solution again: on parts of its input, in a build with line
//! numbers, and as the judge builds it.

mod alternatives;
mod place;
mod reruns;
mod sampling;
mod time_limit;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use anyhow::Result;
use cpw_judge::{Cancelled, Case, Judgement, Program, Verdict};

pub use place::Source;
pub use time_limit::{may_be_overflow_checks, without_overflow_checks};

use crate::interrupt;
use crate::judging::{Diagnosis, FAILURES_IN_FULL, Harness, Report};
use crate::progress::Progress;
use reruns::{Budget, Reruns};

/// A program that has been judged, and how closely to look at it.
pub struct Examination<'a> {
    pub harness: &'a Harness,
    pub program: &'a Program,
    /// `None` for a program from outside the workspace.
    pub source: Option<Source<'a>>,
    pub has_overflow_checks: bool,
    /// Whether to go on past the failures that a brief report explains.
    pub takes_all_failures: bool,
    /// Whether to spend a run on each of a few small cases that did not fail.
    pub takes_passes: bool,
}

impl Examination<'_> {
    /// Adds its findings to `report`. Only a `TLE` can change, when the judge's build is in time.
    pub fn explain(&self, report: &mut Report, cancelled: Cancelled) -> Result<()> {
        let (mut failures, mut others) = (Vec::new(), Vec::new());
        for judged in report.judged() {
            match judged.1.verdict.blames_program() {
                true if self.takes_all_failures || failures.len() < FAILURES_IN_FULL => {
                    failures.push(judged.clone());
                }
                false if self.takes_passes && others.len() < FAILURES_IN_FULL => {
                    others.extend(reruns::is_trivial(judged).then(|| judged.clone()));
                }
                _ => {}
            }
        }
        if failures.is_empty() {
            report.diagnoses.extend(self.rerun(&others, cancelled));
            return interrupt::check(cancelled);
        }

        // Each of the three may take as long as the time limit, so they run side by side.
        let is_overturned = AtomicBool::new(false);
        let is_needless = || is_overturned.load(Relaxed) || cancelled();
        let (diagnoses, places) = thread::scope(|scope| {
            let diagnoses = scope.spawn(|| self.rerun(&failures, &is_needless));
            let places = scope.spawn(|| self.places(&failures, &is_needless));
            let source = self.source.filter(|_| self.has_overflow_checks);
            let settled = source.map_or(Ok(()), |source| {
                time_limit::settle(source, self.harness, report, cancelled)
            });
            is_overturned.store(settled.is_err() || !report.blames_program(), Relaxed);
            let _progress = Progress::start(format!("examining {}", report.name));
            let found = diagnoses.join().ok().zip(places.join().ok());
            settled.map(|()| found.unwrap_or_default())
        })?;
        interrupt::check(cancelled)?;

        let still_fails = |report: &Report, name: &str| {
            let mut before = failures.iter().filter(|(case, _)| case.name == name);
            let mut now = report.judged().iter().filter(|(case, _)| case.name == name);
            before.next().map(|old| old.1.verdict) == now.next().map(|new| new.1.verdict)
        };
        for (name, diagnosis) in diagnoses {
            if still_fails(report, &name) {
                report.diagnoses.insert(name, diagnosis);
            }
        }
        for (name, place) in places {
            let stands = still_fails(report, &name);
            let judged = report.judged_mut().iter_mut();
            for (_, judgement) in judged.filter(|(case, _)| stands && case.name == name) {
                judgement.reason += &format!("\n{place}");
            }
        }
        report.may_have_other_answers = alternatives::are_likely(report.judged());
        Ok(())
    }

    /// What other inputs tell of these cases, by each case's name.
    fn rerun(
        &self,
        judged: &[(Case, Judgement)],
        cancelled: Cancelled,
    ) -> Vec<(String, Diagnosis)> {
        let mut budget = Budget::default();
        let diagnose = |(case, judgement): &(Case, Judgement)| {
            let program = self.harness.prepared(self.program);
            let rules = self.harness.rules(case);
            let reruns = Reruns::new(program, rules, judgement, &mut budget, cancelled)?;
            Some((case.name.clone(), reruns.diagnose(case)?))
        };
        judged.iter().filter_map(diagnose).collect()
    }

    /// Where in the source the first few `failures` happened, by each case's name.
    fn places(
        &self,
        failures: &[(Case, Judgement)],
        cancelled: Cancelled,
    ) -> Vec<(String, String)> {
        let mut has_timed = false;
        let find = |(case, judgement): &(Case, Judgement)| {
            // One is enough of a kind that costs a whole time limit.
            if judgement.verdict == Verdict::TimeLimit && std::mem::replace(&mut has_timed, true) {
                return None;
            }
            let rerun = |program: &Program, limits| {
                let again = self
                    .harness
                    .judge_one_within(program, case, limits, cancelled)?;
                Ok(again.stderr.text())
            };
            let (fault, limits) = (judgement.fault.as_ref()?, self.harness.rules(case).limits);
            let place = self.source?.place(fault, limits, &rerun, cancelled)?;
            Some((case.name.clone(), place))
        };
        let explained = failures.iter().take(FAILURES_IN_FULL);
        explained.filter_map(find).collect()
    }
}
