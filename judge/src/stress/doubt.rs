//! Second looks at a failure, before the solution is blamed for it. One that cannot be finished
//! finds nothing, so that the failure is never lost.

use std::time::{Duration, Instant};

use super::round::Round;
use super::{Breakage, CounterExample, Culprit, MONOTONY};
use crate::{Excerpt, Runner, Verdict};

/// A failure is tried again this often, or for this long.
const REPEATS: usize = 10;
const REPEATS_TIME: Duration = Duration::from_millis(500);

impl Round<'_> {
    /// An empty answer can be right, but not on input after input.
    pub fn mute_brute(
        &self,
        runner: &mut Runner,
        seed: u64,
        example: &CounterExample,
    ) -> Option<Breakage> {
        let mut later_seeds = (1..=MONOTONY).map(|step| seed.wrapping_add(step));
        let is_mute = example.judgement.verdict == Verdict::WrongAnswer
            && self.rules.checker.is_none()
            && example.expected.as_ref()?.trim_ascii().is_empty()
            && later_seeds.all(|seed| self.has_empty_answer(runner, seed).unwrap_or(false));
        is_mute.then(|| {
            let mut input = Excerpt::default();
            input.push(&example.input);
            Breakage {
                culprit: Culprit::Brute,
                reason: format!("printed nothing, nor for the next {MONOTONY} seeds"),
                stderr: Excerpt::default(),
                input,
            }
        })
    }

    pub fn ever_passes(&self, runner: &mut Runner, example: &CounterExample) -> bool {
        let start = Instant::now();
        let is_over = || (self.cancelled)() || start.elapsed() >= REPEATS_TIME;
        let round = self.until(&is_over);
        example.judgement.verdict != Verdict::TimeLimit
            && (0..REPEATS).any(|_| matches!(round.retry(runner, &example.input), Ok(None)))
    }
}
