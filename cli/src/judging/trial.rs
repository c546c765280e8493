//! Cases and their finished rules, on which any program can be judged.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use cpw_judge::{Batch, Cancelled, Case, Judgement, Program, Refinements, Rules, Verdict};

use super::options::{Options, cores};
use super::packages::{self, DefaultValidator, Package};
use super::report::{Report, Results};
use crate::programs::Stamp;
use crate::progress::Progress;
use crate::terminal;
use crate::workspace::{Compare, Settings};

/// How many times judging starts again because its program was replaced.
const RESTARTS: usize = 2;

pub struct Trial {
    label: String,
    cases: Vec<Case>,
    /// A Kattis package may have other rules for each of its folders.
    terms: HashMap<Option<Vec<String>>, (Rules, Refinements)>,
    package: Package,
    jobs: NonZeroUsize,
    stack: Option<u64>,
}

impl Trial {
    /// `settings` are those that `rules` were made of.
    pub(super) fn new(
        label: String,
        cases: Vec<Case>,
        mut rules: Rules,
        mut package: Package,
        settings: &Settings,
        options: &Options,
    ) -> Result<Self> {
        rules.limits.output = package.output_bytes().unwrap_or(rules.limits.output);
        package.pace.take_if(|_| settings.time_limit.is_some());
        if let Some(pace) = &mut package.pace {
            pace.choose_for(options.exe.as_deref());
            rules.limits.time = pace.step;
        }
        let mut terms = HashMap::new();
        for case in &cases {
            let flags = package.validator_flags.get(&case.name).cloned();
            if terms.contains_key(&flags) {
                continue;
            }
            let (mut rules, mut refinements) = (rules.clone(), Refinements::default());
            refinements.keeps_evidence = !options.only.is_empty();
            refinements.passes = package.passes;
            refinements.validator_flags = flags.clone().unwrap_or_default();
            // Flags that are meant for the package's own validator mean nothing to a comparison.
            let juries = (&rules.checker, &rules.interactor, &package.settings.checker);
            if let (Some(flags), (None, None, None)) = (&flags, juries) {
                let usual = DefaultValidator::with(flags)
                    .with_context(|| package.file.display().to_string())?;
                let comparison = &mut rules.comparison;
                comparison.ignore_case |= !usual.heeds_case;
                comparison.exact_lines |=
                    usual.heeds_space && settings.compare != Some(Compare::Tokens);
                refinements.tolerance = usual.tolerance.filter(|_| comparison.tolerance.is_none());
            }
            terms.insert(flags, (rules, refinements));
        }
        let trial = Self {
            label,
            cases,
            terms,
            package,
            jobs: options.jobs.unwrap_or_else(cores),
            stack: None,
        };
        if trial.package.file != Path::new("") {
            terminal::note(trial.package.summary(&rules, settings));
        }
        Ok(trial)
    }

    pub fn judge(&mut self, program: &Program, cancelled: Cancelled) -> Result<Report> {
        let mut restarts = 0..RESTARTS;
        let judged = loop {
            let stamp = Stamp::of(program);
            let judged = self.judge_all(program, cancelled);
            match stamp.check() {
                Ok(()) => break judged?,
                Err(error) if restarts.next().is_none() => return Err(error),
                Err(error) => terminal::note(format!("{error}; starting again")),
            }
        };
        Ok(Report {
            subtasks: self.package.subtasks.clone(),
            ..Report::new(self.label.clone(), Results::Judged(judged))
        })
    }

    fn judge_all(
        &mut self,
        program: &Program,
        cancelled: Cancelled,
    ) -> Result<Vec<(Case, Judgement)>> {
        let label = format!("judging {}", self.label);
        let progress = Progress::counting(label, Some(self.cases.len()));
        let mut judged = Vec::new();
        for cases in self.cases.chunk_by(|a, b| self.flags(a) == self.flags(b)) {
            let judgements = self.run(program, cases, &|| progress.advance(), cancelled)?;
            judged.extend(cases.iter().cloned().zip(judgements));
        }
        drop(progress);
        let is_late = judged
            .iter()
            .any(|(_, one)| one.verdict == Verdict::TimeLimit);
        // A program that keeps the least limit there can be need not wait for the real one.
        if let Some(pace) = self.package.pace.take_if(|_| is_late) {
            let (rules, _) = self.terms.values().next().expect("a case was late");
            let limit = packages::time_limit(&pace, rules, cancelled)?;
            for (rules, _) in self.terms.values_mut() {
                rules.limits.time = limit;
            }
            if limit > pace.step {
                return self.judge_all(program, cancelled);
            }
        }
        Ok(judged)
    }

    pub fn judge_one(
        &self,
        program: &Program,
        case: &Case,
        cancelled: Cancelled,
    ) -> Result<Judgement> {
        Ok(self
            .run(program, std::slice::from_ref(case), &|| (), cancelled)?
            .remove(0))
    }

    pub(super) fn with_stack(self, stack: Option<u64>) -> Self {
        Self { stack, ..self }
    }

    /// Lets a slower build of the solution come as far as the usual one did.
    pub fn with_roomy_limits(mut self) -> Self {
        for (rules, _) in self.terms.values_mut() {
            rules.limits = rules.limits.for_helper();
        }
        self
    }

    fn flags(&self, case: &Case) -> Option<&Vec<String>> {
        self.package.validator_flags.get(&case.name)
    }

    /// All of `cases` have the same flags.
    fn run(
        &self,
        program: &Program,
        cases: &[Case],
        on_judged: &(dyn Fn() + Sync),
        cancelled: Cancelled,
    ) -> Result<Vec<Judgement>> {
        let (rules, refinements) = &self.terms[&self.flags(&cases[0]).cloned()];
        let jobs = self.jobs;
        let program = &(self.stack.into_iter()).fold(program.clone(), Program::stack);
        let batch = Batch {
            program,
            cases,
            rules,
            jobs,
        };
        Ok(batch.judge_with(refinements, on_judged, cancelled)?)
    }
}
