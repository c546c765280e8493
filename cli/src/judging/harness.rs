//! Cases and their finished rules, on which any program can be judged.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use anyhow::Result;
use cpw_judge::{
    Batch, Cancelled, Case, Judgement, Limits, Platform, Program, Rules, Runner, Verdict,
};

use super::packages::{self, Package};
use super::report::{Report, Results};
use crate::programs::Stamp;
use crate::progress::Progress;
use crate::terminal;

/// How many times judging starts again because its program was replaced.
const RESTARTS: usize = 2;

pub struct Harness {
    label: String,
    cases: Vec<Case>,
    package: Package,
    /// The problem's, before the package has its say on each case.
    problem_rules: Rules,
    /// By the case's name.
    case_rules: HashMap<String, Rules>,
    usual_rules: Rules,
    platform: Platform,
    jobs: NonZeroUsize,
}

impl Harness {
    pub(super) fn new(
        label: String,
        cases: Vec<Case>,
        package: Package,
        problem_rules: Rules,
        platform: Platform,
        jobs: NonZeroUsize,
    ) -> Self {
        let mut harness = Self {
            label,
            cases,
            package,
            problem_rules,
            case_rules: HashMap::new(),
            usual_rules: Rules::default(),
            platform,
            jobs,
        };
        harness.resolve_rules();
        harness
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
            scoring: self.package.scoring.clone(),
            ..Report::new(self.label.clone(), Results::Judged(judged))
        })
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
        let rules = Rules {
            limits,
            ..self.rules(case).clone()
        };
        Ok(Runner::new()?.judge(&self.prepared(program), case, &rules, cancelled)?)
    }

    /// A case that the package does not know gets the problem's usual rules.
    pub fn rules(&self, case: &Case) -> &Rules {
        self.case_rules.get(&case.name).unwrap_or(&self.usual_rules)
    }

    /// `program` on the problem's platform. A case's arguments are added by its [rules](Self::rules).
    pub fn prepared(&self, program: &Program) -> Program {
        match self.platform == Platform::default() {
            true => program.clone(),
            false => program.clone().on(self.platform),
        }
    }

    fn judge_all(
        &mut self,
        program: &Program,
        cancelled: Cancelled,
    ) -> Result<Vec<(Case, Judgement)>> {
        let label = format!("judging {}", self.label);
        let progress = Progress::counting(label, Some(self.cases.len()));
        let mut judgements = self.run(program, &self.cases, &|| progress.advance(), cancelled)?;
        drop(progress);
        // A program that keeps the least limit there can be need not wait for the real one.
        let is_late = |judgement: &Judgement| judgement.verdict == Verdict::TimeLimit;
        if let Some(derivation) = self
            .package
            .derivation
            .take_if(|_| judgements.iter().any(is_late))
        {
            let rules = &mut self.problem_rules;
            rules.limits.time =
                packages::derive_time_limit(&self.package, &derivation, rules, cancelled)?;
            if rules.limits.time > derivation.step {
                self.resolve_rules();
                let late = self
                    .cases
                    .iter()
                    .zip(&judgements)
                    .filter(|(_, judgement)| is_late(judgement));
                let late = Vec::from_iter(late.map(|(case, _)| case.clone()));
                let again = self.run(program, &late, &|| (), cancelled)?;
                let places = judgements.iter_mut().filter(|judgement| is_late(judgement));
                places
                    .zip(again)
                    .for_each(|(place, judgement)| *place = judgement);
            }
        }
        Ok(self.cases.iter().cloned().zip(judgements).collect())
    }

    fn run(
        &self,
        program: &Program,
        cases: &[Case],
        on_judged: &(dyn Fn() + Sync),
        cancelled: Cancelled,
    ) -> Result<Vec<Judgement>> {
        let batch = Batch {
            program: &self.prepared(program),
            cases,
            rules: &|case| self.rules(case),
            jobs: self.jobs,
        };
        Ok(batch.judge(on_judged, cancelled)?)
    }

    fn resolve_rules(&mut self) {
        let resolved = |rules| self.package.rules_for(rules, &self.problem_rules);
        let named = self.package.case_rules.iter();
        self.case_rules = named
            .map(|(name, rules)| (name.clone(), resolved(rules)))
            .collect();
        self.usual_rules = resolved(&self.package.usual_rules);
    }
}
