//! Cases and their finished rules, on which any program can be judged.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use cpw_judge::{Batch, Cancelled, Case, Judgement, MIB, Program, Refinements, Rules};

use super::options::Options;
use super::packages::{DefaultValidator, Package};
use super::report::{Report, Results};
use crate::files::short;
use crate::progress::Progress;
use crate::sources::changed_at;
use crate::terminal;
use crate::workspace::{Compare, Settings};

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
        package: Package,
        settings: &Settings,
        options: &Options,
    ) -> Result<Self> {
        rules.limits.output = package.output_bytes().unwrap_or(rules.limits.output);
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
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let trial = Self {
            label,
            cases,
            terms,
            package,
            jobs: options.jobs.unwrap_or_else(cores),
            stack: None,
        };
        if trial.package.file != Path::new("") {
            terminal::note(trial.summary(&rules, settings));
        }
        Ok(trial)
    }

    pub fn judge(&self, program: &Program, cancelled: Cancelled) -> Result<Report> {
        let label = format!("judging {}", self.label);
        let progress = Progress::counting(label, Some(self.cases.len()));
        let before = stamp(program);
        let mut judged = Vec::new();
        for cases in self.cases.chunk_by(|a, b| self.flags(a) == self.flags(b)) {
            let judgements = self.run(program, cases, &|| progress.advance(), cancelled)?;
            judged.extend(cases.iter().cloned().zip(judgements));
        }
        ensure!(
            stamp(program) == before,
            "{} was replaced while it was being judged\nrun the test again",
            short(program.path()).display()
        );
        Ok(Report {
            subtasks: self.package.subtasks.clone(),
            ..Report::new(self.label.clone(), Results::Judged(judged))
        })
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

    /// What is taken from the package, and what holds in place of the rest.
    fn summary(&self, rules: &Rules, settings: &Settings) -> String {
        let theirs = &self.package.settings;
        let marked = |text: String, is_theirs: bool| match is_theirs {
            true => text,
            false => text + " (yours)",
        };
        let time = format!("{} s", rules.limits.time.as_secs_f64());
        let memory = format!("{} MiB", rules.limits.memory / MIB);
        let mut facts = vec![
            match settings.time_limit {
                None => format!("no time limit, so {time}"),
                limit => marked(time, limit == theirs.time_limit),
            },
            marked(memory, settings.memory_limit == theirs.memory_limit),
        ];
        for (role, used, given) in [
            ("interactor", &settings.interactor, &theirs.interactor),
            ("checker", &settings.checker, &theirs.checker),
        ] {
            let named = |path: &std::path::PathBuf| format!("{role} {}", short(path).display());
            facts.extend(used.as_ref().map(|path| marked(named(path), used == given)));
        }
        let is_kattis = !self.package.validator_flags.is_empty() && theirs.checker.is_none();
        if is_kattis && rules.checker.is_none() && rules.interactor.is_none() {
            facts.push("Kattis's default validator".to_owned());
        }
        let flags = self
            .terms
            .keys()
            .flatten()
            .filter(|flags| !flags.is_empty());
        let mut flags: Vec<_> = flags
            .map(|flags| format!("flags `{}`", flags.join(" ")))
            .collect();
        flags.sort();
        facts.extend(flags);
        facts.extend(
            settings
                .tolerance
                .map(|error| format!("tolerance {error:e} (yours)")),
        );
        facts.extend(
            self.package
                .passes
                .map(|most| format!("up to {most} passes")),
        );
        facts.extend(
            settings
                .input_file
                .iter()
                .map(|file| format!("reads {file}")),
        );
        facts.extend(
            settings
                .output_file
                .iter()
                .map(|file| format!("writes {file}")),
        );
        format!("from {}: {}", self.package.file.display(), facts.join(", "))
    }
}

/// What a compiler changes when it replaces an executable that is not pinned.
fn stamp(program: &Program) -> (Option<SystemTime>, Option<u64>) {
    let path = program.path();
    (
        changed_at(path),
        path.metadata().ok().map(|file| file.len()),
    )
}
