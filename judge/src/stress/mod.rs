//! Runs a solution on generated inputs until it fails, then shrinks that input.

mod doubt;
mod draws;
mod race;
mod reduce;
mod report;
mod round;
mod shrink;

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Cancelled, Error, Program, Result, Rules, Runner, Usage, Verdict};
use race::first_hit;
pub use report::{Breakage, CounterExample, Culprit, Ending, Report, Shrinking};
use round::{Finding, Round};

/// This many equal inputs in a row mean that the generator ignores its seed, and this many empty
/// answers that the brute force gives none.
const MONOTONY: u64 = 30;

/// A stress test. With no brute force, checker or interactor, it finds only crashes and broken
/// limits.
#[derive(Clone, Debug)]
pub struct Stress {
    pub solution: Program,
    /// Gets a seed as its last argument and prints one input.
    pub generator: Program,
    pub brute: Option<Program>,
    pub rules: Rules,
    pub first_seed: u64,
    /// `None` goes on until something fails.
    pub rounds: Option<u64>,
    pub jobs: NonZeroUsize,
    /// Zero leaves a failure as it was found.
    pub shrink_time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This many rounds so far.
    Passed(u64),
    /// The first rounds all had one input. Said once.
    SameInputs,
    /// The smallest failing input so far has this many tokens.
    Shrinking(usize),
}

impl Stress {
    /// Plays rounds until one fails, and reports the lowest seed that does. Cancelling is no error:
    /// it ends the search, or ends shrinking with the smallest input so far.
    pub fn run(
        &self,
        progress: &(dyn Fn(Progress) + Sync),
        cancelled: Cancelled,
    ) -> Result<Report> {
        Ok(self.run_measured(progress, cancelled)?.0)
    }

    /// Like [`run`](Self::run), and gives the most time and memory that the solution used in a
    /// round that it passed.
    pub fn run_measured(
        &self,
        progress: &(dyn Fn(Progress) + Sync),
        cancelled: Cancelled,
    ) -> Result<(Report, Usage)> {
        let most_used = Mutex::default();
        let runners = (0..self.jobs.get()).map(|_| Runner::new());
        let mut runners = runners.collect::<Result<Vec<_>>>()?;
        let round = Round {
            stress: self,
            rules: self.rules.clone(),
            helper_limits: self.rules.limits.for_helper(),
            most_used: &most_used,
            cancelled,
        };
        let (passed, finding) = self.search(&round, &mut runners, progress);
        let most_used = *most_used.lock().unwrap();
        let (rounds, ending) = match finding {
            Ok(None) => (passed, Ending::Survived),
            Err(Error::Cancelled) => (passed, Ending::Cancelled),
            Err(error) => return Err(error),
            Ok(Some((Finding::Broken(breakage), _))) => (passed + 1, Ending::Broken(breakage)),
            Ok(Some((Finding::Fails(mut example), took))) => {
                let seed = self.first_seed + passed;
                let ending = match round.mute_brute(&mut runners[0], seed, &example) {
                    Some(breakage) => Ending::Broken(breakage),
                    None => {
                        let shrinking =
                            round.reduce(&mut runners, seed, took, &mut example, progress)?;
                        example.is_erratic = round.ever_passes(&mut runners[0], &example);
                        Ending::Refuted(example, shrinking)
                    }
                };
                (passed + 1, ending)
            }
        };
        Ok((Report { rounds, ending }, most_used))
    }

    /// How many rounds passed, and what the next one found in what time.
    fn search(
        &self,
        round: &Round,
        runners: &mut [Runner],
        progress: &(dyn Fn(Progress) + Sync),
    ) -> (u64, Result<Option<(Finding, Duration)>>) {
        let seeds_left = (u64::MAX - self.first_seed).saturating_add(1);
        let rounds = self.rounds.unwrap_or(u64::MAX).min(seeds_left);
        let (passed, first_inputs) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let play = |runner: &mut Runner, index: u64, is_overtaken: Cancelled| {
            let start = Instant::now();
            let is_moot = || (round.cancelled)() || is_overtaken();
            let finding = round
                .until(&is_moot)
                .play(runner, self.first_seed + index)?;
            if finding.is_none() {
                progress(Progress::Passed(passed.fetch_add(1, Relaxed) + 1));
            }
            if finding.is_none() && index < MONOTONY {
                let mut inputs = first_inputs.lock().unwrap();
                inputs.push(draws::fingerprint(round::input_of(runner)?));
                if inputs.len() as u64 == MONOTONY && inputs.iter().all(|&i| i == inputs[0]) {
                    progress(Progress::SameInputs);
                }
            }
            Ok(finding.map(|finding| (finding, start.elapsed())))
        };
        let mut next = 0;
        loop {
            let hit = first_hit(runners, next..rounds, |runner, index, is_overtaken| {
                play(runner, index, is_overtaken).transpose()
            });
            let Some((position, finding)) = hit else {
                return (rounds, Ok(None));
            };
            let index = next + position as u64;
            // Other jobs can slow a run down, so a time limit counts only when it is missed alone.
            if let Ok((Finding::Fails(example), _)) = &finding
                && example.judgement.verdict == Verdict::TimeLimit
                && example.judgement.usage.time >= self.rules.limits.time / 2
                && runners.len() > 1
                && matches!(round.retry(&mut runners[0], &example.input), Ok(None))
            {
                next = index + 1;
                passed.store(next, Relaxed);
            } else {
                return (index, finding.map(Some));
            }
        }
    }
}
