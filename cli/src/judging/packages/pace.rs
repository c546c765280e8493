//! The time limit of a Kattis package that states none, derived as problemtools derives it.

use std::num::NonZeroUsize;
use std::path::Path;
use std::slice;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use cpw_judge::{Batch, Cancelled, Limits, Refinements, Rules, Verdict};

use super::kattis;
use super::package::{Pace, Package};
use crate::progress::Progress;
use crate::sources::{Record, is_touched_since};
use crate::{files, interrupt, programs, terminal};

/// What a submission gets for one case while it is being timed.
const PATIENCE: Duration = Duration::from_secs(60);

/// Goes by all the package's cases, whichever of them are being judged by `rules`.
pub fn time_limit(pace: &Pace, rules: &Rules, cancelled: Cancelled) -> Result<Duration> {
    let package = kattis::read(&pace.root, &pace.root, cancelled)?;
    let package = package.context("the package has lost its `data`")?;
    let mut rules = rules.clone();
    rules.limits.time = PATIENCE;
    let progress = Progress::counting(
        "timing accepted submissions".into(),
        Some(pace.accepted.len()),
    );
    let mut slowest = None;
    for submission in &pace.accepted {
        // One that cannot be run here has no say.
        let time = remembered_time(submission, &package, &rules, cancelled).ok();
        interrupt::check(cancelled)?;
        slowest = slowest.max(time.map(|time| (time, submission)));
        progress.advance();
    }
    drop(progress);
    let Some((time, submission)) = slowest else {
        let usual = Limits::default().time;
        terminal::note(format!(
            "no accepted submission runs here, so the time limit is {usual:?}"
        ));
        return Ok(usual);
    };
    let steps = (time.div_duration_f64(pace.step) * pace.multiplier).ceil();
    let limit = pace.step.mul_f64(steps.max(1.0));
    terminal::note(format!(
        "the time limit is {} s, since {} takes {:.2} s",
        limit.as_secs_f64(),
        files::short(submission).display(),
        time.as_secs_f64()
    ));
    Ok(limit)
}

/// It is measured again when the submission or an input changes.
fn remembered_time(
    submission: &Path,
    package: &Package,
    rules: &Rules,
    cancelled: Cancelled,
) -> Result<Duration> {
    let inputs = package.cases.iter().map(|case| case.input.canonicalize());
    let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
    let file = files::cache_folder("times", submission.canonicalize()?)?.join("slowest");
    let record = Record::of(&file, ());
    if record.is_current(&inputs) {
        return Ok(serde_json::from_slice(&files::read(&file)?)?);
    }
    let started = SystemTime::now();
    let time = slowest_case(submission, package, rules, cancelled)?;
    files::replace(&file, serde_json::to_vec(&time)?)?;
    let mut read = programs::sources(submission, &package.additions(submission));
    read.extend_from_slice(&inputs);
    record.keep(&inputs, &read, |file| is_touched_since(file, started))?;
    Ok(time)
}

fn slowest_case(
    submission: &Path,
    package: &Package,
    rules: &Rules,
    cancelled: Cancelled,
) -> Result<Duration> {
    let built = package.program(submission, cancelled)?;
    let program = &built.map_err(|error| error.of_helper(submission.display()))?;
    let (mut slowest, mut refinements) = (Duration::ZERO, Refinements::default());
    refinements.passes = package.passes;
    for case in &package.cases {
        refinements.validator_flags = package.validator_flags[&case.name].clone();
        let batch = Batch {
            program,
            cases: slice::from_ref(case),
            rules,
            jobs: NonZeroUsize::MIN,
        };
        let judgement = batch.judge_with(&refinements, &|| (), cancelled)?.remove(0);
        // `rules` may compare more strictly than this case's own.
        let has_ended =
            !judgement.verdict.blames_program() || judgement.verdict == Verdict::WrongAnswer;
        anyhow::ensure!(has_ended, "it gets {}", judgement.verdict);
        slowest = slowest.max(judgement.usage.time);
    }
    Ok(slowest)
}
