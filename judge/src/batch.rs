//! Judges many cases at once.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::{Cancelled, Case, Error, Excerpt, Judgement, Program, Result, Rules, Runner, Verdict};

/// Cases that run side by side slow each other down. One that ends within this many times its time
/// limit is near it, and is run again alone.
const NEAR: f64 = 1.5;

/// Past this many cases that are not accepted, their output is not kept: nobody reads that far.
const CASES_WITH_EVIDENCE: usize = 1000;

/// One program on all the cases of a problem.
pub struct Batch<'a> {
    pub program: &'a Program,
    pub cases: &'a [Case],
    pub rules: &'a (dyn Fn(&Case) -> &'a Rules + Sync),
    /// How many cases run at a time.
    pub jobs: NonZeroUsize,
}

impl Batch<'_> {
    /// The judgements, in the order of the cases. `on_judged` is called once for each case.
    pub fn judge(
        &self,
        on_judged: &(dyn Fn() + Sync),
        cancelled: Cancelled,
    ) -> Result<Vec<Judgement>> {
        let jobs = self.jobs.get().min(self.cases.len());
        let mut judgements = self.judge_side_by_side(jobs, on_judged, cancelled)?;
        if jobs > 1 {
            self.judge_slow_ones_alone(&mut judgements, cancelled)?;
        }
        Ok(judgements)
    }

    /// Load can double the time of a program that is bound by memory, so a case far over its limit
    /// is tried again too, until one shows that the program is simply slow.
    fn judge_slow_ones_alone(
        &self,
        judgements: &mut [Judgement],
        cancelled: Cancelled,
    ) -> Result<()> {
        let mut is_simply_slow = false;
        for (case, judgement) in self.cases.iter().zip(judgements) {
            let rules = (self.rules)(case);
            let limit = rules.limits.time;
            let was_asleep = judgement.usage.time < limit / 20;
            if judgement.verdict != Verdict::TimeLimit || was_asleep {
                continue;
            }
            if judgement.usage.time <= limit.mul_f64(NEAR) {
                *judgement = runner(NEAR)?.judge(self.program, case, rules, cancelled)?;
            } else if !is_simply_slow {
                let alone = runner(1.0)?.judge(self.program, case, rules, cancelled)?;
                is_simply_slow = alone.verdict == Verdict::TimeLimit;
                if !is_simply_slow {
                    *judgement = alone;
                }
            }
        }
        Ok(())
    }

    fn judge_side_by_side(
        &self,
        jobs: usize,
        on_judged: &(dyn Fn() + Sync),
        cancelled: Cancelled,
    ) -> Result<Vec<Judgement>> {
        let (next, not_accepted) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let has_failed = AtomicBool::new(false);
        let cancelled = || has_failed.load(Relaxed) || cancelled();
        let work = || {
            let mut runner = runner(NEAR)?;
            let mut judged = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(case) = self.cases.get(index) else {
                    return Ok(judged);
                };
                let mut judgement =
                    runner.judge(self.program, case, (self.rules)(case), &cancelled)?;
                if judgement.verdict != Verdict::Accepted
                    && not_accepted.fetch_add(1, Relaxed) >= CASES_WITH_EVIDENCE
                {
                    (judgement.output, judgement.stderr) = (Excerpt::default(), Excerpt::default());
                }
                judged.push((index, judgement));
                on_judged();
            }
        };
        let work = || work().inspect_err(|_| has_failed.store(true, Relaxed));
        let mut shares: Vec<Result<Vec<_>>> = thread::scope(|scope| {
            let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
            let shares = workers.into_iter().map(|worker| worker.join());
            shares
                .map(|share| share.expect("workers do not panic"))
                .collect()
        });
        // The error that cancelled the other workers is the one to report.
        shares.sort_by_key(|share| matches!(share, Err(Error::Cancelled)));
        let shares = shares.into_iter().collect::<Result<Vec<_>>>()?;
        let mut judged: Vec<_> = shares.into_iter().flatten().collect();
        judged.sort_by_key(|&(index, _)| index);
        Ok(judged.into_iter().map(|(_, judgement)| judgement).collect())
    }
}

fn runner(overrun: f64) -> Result<Runner> {
    let mut runner = Runner::new()?;
    runner.overrun = overrun;
    Ok(runner)
}
