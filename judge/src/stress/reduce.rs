//! Puts the shrinker to work on real programs, within the time allowed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::draws::{self, Sample};
use super::round::{Finding, Round};
use super::shrink::{Trial, shrink};
use super::{CounterExample, Progress, Shrinking};
use crate::{Error, Result, Runner, Verdict};

/// While a missed time limit is shrunk, a run that is this much longer than the solution's start-up
/// is taken for an endless one.
const SUSPICIOUSLY_LONG: Duration = Duration::from_millis(100);
/// An endless loop seldom needs this many tokens. If it still seems to after this long, the
/// solution is given its full time once, to learn whether it is merely slow.
const SUSPICIOUSLY_LARGE: (usize, Duration) = (300, Duration::from_secs(1));
/// More than a generator draws for its simplest input.
const SIMPLEST_DRAWS: usize = 10_000;

impl Round<'_> {
    /// Replaces `example`, which the round of `seed` found in the time `took`, with a smaller one.
    pub fn reduce(
        &self,
        runners: &mut [Runner],
        seed: u64,
        took: Duration,
        example: &mut CounterExample,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Shrinking> {
        let (from, time) = (example.tokens(), self.stress.shrink_time);
        if time.is_zero() {
            return Ok(Shrinking::NotAsked);
        }
        let failing = match self.record(&mut runners[0], seed, None) {
            Ok(Some(sample)) if sample.fingerprint == draws::fingerprint(&example.input) => sample,
            Ok(_) => return Ok(Shrinking::Unrepeatable),
            Err(Error::Cancelled) => return Ok(Shrinking::Stopped { from }),
            Err(error) => return Err(error),
        };
        if failing.draws.is_empty() {
            return Ok(Shrinking::NoDraws);
        }
        progress(Progress::Shrinking(from));

        let (start, stopped) = (Instant::now(), AtomicBool::new(false));
        let stop = || {
            if (self.cancelled)() || start.elapsed() >= time {
                stopped.store(true, Relaxed);
            }
            stopped.load(Relaxed)
        };
        let verdict = example.judgement.verdict;
        let patience = 4 * took + 2 * SUSPICIOUSLY_LONG;
        let mut hurried = self.until(&stop);
        // Candidates are smaller, so one that needs far longer is stuck, and is not waited for.
        // Recording slows a generator down.
        hurried.helper_limits.time = self.helper_limits.time.min(5 * patience);
        hurried.rules.limits.time = self.rules.limits.time.min(match verdict {
            Verdict::TimeLimit => {
                SUSPICIOUSLY_LONG + 2 * self.start_up(&mut runners[0], seed).unwrap_or_default()
            }
            _ => patience,
        });
        let replayer = |runner| Replayer {
            runner,
            round: &hurried,
            seed,
            verdict,
        };
        let mut replayers: Vec<_> = runners.iter_mut().map(replayer).collect();
        let (mut smallest, mut spare) = (None, Runner::new()?);
        let (mut may_be_slow, mut is_slow) = (verdict == Verdict::TimeLimit, false);
        let mut keep = |smaller: Box<CounterExample>| {
            let (tokens, (large, late)) = (smaller.tokens(), SUSPICIOUSLY_LARGE);
            progress(Progress::Shrinking(tokens));
            if may_be_slow && tokens > large && start.elapsed() > late {
                may_be_slow = false;
                is_slow = matches!(self.retry(&mut spare, &smaller.input), Ok(None));
                stopped.fetch_or(is_slow, Relaxed);
            }
            smallest = Some(smaller);
        };
        shrink(&mut replayers, failing, &stop, &mut keep);

        if is_slow {
            return Ok(Shrinking::NeedsItsSize);
        } else if verdict == Verdict::TimeLimit
            && let Some(suspect) = smallest.take()
        {
            match self.retry(&mut spare, &suspect.input) {
                Ok(Some(Finding::Fails(confirmed))) => smallest = Some(confirmed),
                Ok(_) => return Ok(Shrinking::NeedsItsSize),
                Err(Error::Cancelled) => return Ok(Shrinking::Stopped { from }),
                Err(error) => return Err(error),
            }
        }
        if let Some(smallest) = smallest {
            *example = *smallest;
        }
        Ok(match stopped.into_inner() {
            true => Shrinking::Stopped { from },
            false => Shrinking::Done { from },
        })
    }

    /// The time of a round on the generator's simplest input, if the solution passes that soon. It
    /// may fill a sieve or start an interpreter, whatever the input.
    fn start_up(&self, runner: &mut Runner, seed: u64) -> Option<Duration> {
        let all_zeros = draws::script(&[], SIMPLEST_DRAWS);
        self.record(runner, seed, Some(&all_zeros)).ok()??;
        let mut round = self.until(self.cancelled);
        round.rules.limits.time /= 2;
        let start = Instant::now();
        round.judge(runner).ok()?.is_none().then(|| start.elapsed())
    }
}

/// A worker of the shrinker. A candidate that breaks anything is just no counter-example.
struct Replayer<'a> {
    runner: &'a mut Runner,
    round: &'a Round<'a>,
    seed: u64,
    /// Another verdict would be another bug.
    verdict: Verdict,
}

impl Trial for Replayer<'_> {
    type Failure = Box<CounterExample>;

    fn generate(&mut self, script: &str) -> Option<Sample> {
        self.round
            .record(self.runner, self.seed, Some(script))
            .ok()?
    }

    fn refute(&mut self) -> Option<Self::Failure> {
        match self.round.judge(self.runner).ok()?? {
            Finding::Fails(example) if example.judgement.verdict == self.verdict => Some(example),
            _ => None,
        }
    }
}
