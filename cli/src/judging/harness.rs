//! Cases and their finished rules, on which any program can be judged.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use cpw_judge::{Batch, Cancelled, Case, Judgement, Limits, Program, Refinements, Rules, Verdict};

use super::options::{Options, cores};
use super::packages::{self, DefaultValidator, Package};
use super::report::{Report, Results};
use crate::programs::Stamp;
use crate::progress::Progress;
use crate::terminal;
use crate::workspace::{Compare, Settings};

/// How many times judging starts again because its program was replaced.
const RESTARTS: usize = 2;

pub struct Harness {
    label: String,
    cases: Vec<Case>,
    /// A Kattis package may have other rules for each of its folders.
    terms: HashMap<Option<Vec<String>>, (Rules, Refinements)>,
    package: Package,
    jobs: NonZeroUsize,
    stack: Option<u64>,
}

impl Harness {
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
        let harness = Self {
            label,
            cases,
            terms,
            package,
            jobs: options.jobs.unwrap_or_else(cores),
            stack: None,
        };
        if harness.package.file != Path::new("") {
            terminal::note(harness.package.summary(&rules, settings));
        }
        Ok(harness)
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
        self.judge_one_within(program, case, self.rules(case).limits, cancelled)
    }

    /// Like [`judge_one`](Self::judge_one), under other limits.
    pub fn judge_one_within(
        &self,
        program: &Program,
        case: &Case,
        limits: Limits,
        cancelled: Cancelled,
    ) -> Result<Judgement> {
        let (rules, refinements) = self.terms(case);
        let batch = Batch {
            program: &self.prepared(program, case),
            cases: std::slice::from_ref(case),
            rules: &Rules {
                limits,
                ..rules.clone()
            },
            jobs: NonZeroUsize::MIN,
        };
        Ok(batch.judge_with(refinements, &|| (), cancelled)?.remove(0))
    }

    pub fn rules(&self, case: &Case) -> &Rules {
        &self.terms(case).0
    }

    /// `program` as it is run on `case`.
    pub fn prepared(&self, program: &Program, _: &Case) -> Program {
        (self.stack.into_iter()).fold(program.clone(), Program::stack)
    }

    fn terms(&self, case: &Case) -> &(Rules, Refinements) {
        let any = || self.terms.values().next().expect("there is a case");
        (self.terms.get(&self.flags(case).cloned())).unwrap_or_else(any)
    }

    pub(super) fn with_stack(self, stack: Option<u64>) -> Self {
        Self { stack, ..self }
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
        let (rules, refinements) = self.terms(&cases[0]);
        let jobs = self.jobs;
        let program = &self.prepared(program, &cases[0]);
        let batch = Batch {
            program,
            cases,
            rules,
            jobs,
        };
        Ok(batch.judge_with(refinements, on_judged, cancelled)?)
    }
}
