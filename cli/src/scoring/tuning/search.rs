//! Runs the rounds that a study asks for, and notes each run in the journal as it ends.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use cpw_judge::Cancelled;
use cpw_tune::{Stage, Study};

use super::super::display;
use super::super::record::Entry;
use super::super::running::{Evaluator, Job};
use super::super::version::Version;
use super::journal::{Begun, Journal, Line};
use super::space::{Inputs, Space};
use crate::interrupt;
use crate::progress::Progress;

const DAMAGED: &str = "the journal of this search is damaged\n`--restart` starts it afresh";

pub struct Search<'s> {
    pub study: Study,
    pub evaluator: Evaluator<'s>,
    pub version: &'s Version,
    pub space: &'s Space,
    pub inputs: Inputs<'s>,
    pub tally: Tally,
}

/// What is known of the runs besides their scores.
#[derive(Default)]
pub struct Tally {
    /// How many had been made before this command.
    pub resumed: usize,
    pub starved: usize,
    pub failed: usize,
    pub first_failure: Option<Entry>,
    /// The winner's cases in the latest confirmation.
    pub confirmed: Vec<Entry>,
}

impl Search<'_> {
    /// Goes on until the study is over, or a first round has had no score at all.
    pub fn run(&mut self, journal: &Journal, budget: usize, cancelled: Cancelled) -> Result<()> {
        let done = Arc::new(AtomicUsize::new(0));
        let (mut begun, goes_by_clock) = journal.replay(|round, goes_by_clock| {
            self.evaluator.goes_by_clock = self.evaluator.goes_by_clock.or(goes_by_clock);
            self.tally.resumed += round.1.len();
            ensure!(round.1.len() == round.0.runs().count(), DAMAGED);
            self.finish(round, journal, &done, cancelled)
        })?;
        self.evaluator.goes_by_clock = self.evaluator.goes_by_clock.or(goes_by_clock);
        self.tally.resumed += begun.as_ref().map_or(0, |(_, entries)| entries.len());

        let leader = Arc::new(Mutex::new(String::new()));
        let (shown_done, shown_leader) = (done.clone(), leader.clone());
        let _progress = Progress::showing(move || {
            let leader = shown_leader.lock().expect("no holder panics");
            format!(
                "{}  {leader}",
                display::bar(shown_done.load(Relaxed), budget)
            )
        });
        while self.study.runs() == 0 || self.tally.failed < self.study.runs() {
            let round = match begun.take() {
                Some(round) => round,
                None => {
                    let Some(round) = self.study.next_round() else {
                        break;
                    };
                    journal.add(&Line::Round(round.clone()))?;
                    (round, BTreeMap::new())
                }
            };
            let stage = match round.0.stage {
                Stage::Search => "leading:",
                Stage::Confirmation => "confirming:",
            };
            let values = display::values(&self.space.searched(self.study.leader()));
            *leader.lock().expect("no holder panics") = format!("{stage} {values}");
            self.finish(round, journal, &done, cancelled)?;
        }
        Ok(())
    }

    /// Makes the runs that a round still lacks, and gives the study its scores.
    fn finish(
        &mut self,
        (round, entries): Begun,
        journal: &Journal,
        done: &AtomicUsize,
        cancelled: Cancelled,
    ) -> Result<()> {
        let fits = |setting: &Vec<f64>| setting.len() == self.space.ranges.len();
        ensure!(
            !round.settings.is_empty() && round.settings.iter().all(fits),
            DAMAGED
        );
        let variables = |setting: &Vec<f64>| self.version.variables(&self.space.all(setting));
        let variables = Vec::from_iter(round.settings.iter().map(variables));
        let (mut inputs, width) = (self.inputs.of_round(&round), variables.len());
        let count = width * inputs.len();
        let missing = Vec::from_iter((0..count).filter(|index| !entries.contains_key(index)));
        done.fetch_add(count - missing.len(), Relaxed);
        let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
        if !missing.is_empty() {
            self.evaluator
                .generate(&mut inputs, scratch.path(), cancelled)?;
        }
        let job = |index: usize| Job {
            input: &inputs[index / width],
            variables: &variables[index % width],
        };
        let entries = Mutex::new(entries);
        let on_entry = |place: usize, entry: Entry| {
            let mut entries = entries.lock().expect("no holder panics");
            done.fetch_add(1, Relaxed);
            entries.insert(missing[place], entry.clone());
            journal.add(&Line::Run(missing[place], entry))
        };
        if !missing.is_empty() {
            let jobs = Vec::from_iter(missing.iter().map(|&index| job(index)));
            self.evaluator.evaluate(&jobs, None, &on_entry, cancelled)?;
        }
        let entries = entries
            .into_inner()
            .expect("no holder panics")
            .into_values();
        let mut entries = Vec::from_iter(entries.take(count));
        let known = self.evaluator.goes_by_clock;
        self.evaluator
            .hold_to_the_clock(&mut entries, job, cancelled);
        if let (None, Some(found)) = (known, self.evaluator.goes_by_clock) {
            interrupt::check(cancelled)?;
            journal.add(&Line::GoesByClock(found))?;
        }
        self.tally.add(&entries, round.stage);
        self.study
            .record(round, entries.iter().map(Entry::score).collect());
        Ok(())
    }
}

impl Tally {
    fn add(&mut self, entries: &[Entry], stage: Stage) {
        let failures = || entries.iter().filter(|entry| entry.score.is_none());
        self.starved += entries.iter().filter(|entry| entry.starved).count();
        self.failed += failures().count();
        self.first_failure = self
            .first_failure
            .take()
            .or_else(|| failures().next().cloned());
        if stage == Stage::Confirmation {
            self.confirmed = entries.iter().step_by(2).cloned().collect();
        }
    }
}
