//! The time limit of a Kattis package that states none, derived as problemtools derives it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpw_judge::{Cancelled, Limits, Rules, Runner, Verdict};

use super::package::{Derivation, Package};
use crate::progress::Progress;
use crate::{files, interrupt, programs, sources, terminal};

/// What a submission gets for one case while it is being timed.
const PATIENCE: Duration = Duration::from_secs(60);

/// `rules` are the problem's, before the package's rules for each case.
pub fn derive_time_limit(
    package: &Package,
    derivation: &Derivation,
    rules: &Rules,
    cancelled: Cancelled,
) -> Result<Duration> {
    let mut rules = rules.clone();
    rules.limits.time = PATIENCE;
    let progress = Progress::counting(
        "timing the package's submissions".into(),
        Some(derivation.submissions.len()),
    );
    let mut slowest = None;
    for submission in &derivation.submissions {
        // One that cannot be run here has no say.
        let time = remembered_time(submission, package, derivation, &rules, cancelled).ok();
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
    let steps = (time.div_duration_f64(derivation.step) * derivation.multiplier).ceil();
    let limit = derivation.step.mul_f64(steps.max(1.0));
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
    derivation: &Derivation,
    rules: &Rules,
    cancelled: Cancelled,
) -> Result<Duration> {
    let origin = sources::metadata_digest(derivation.cases.iter().map(|case| &case.input));
    let folder = sources::cached_folder(
        "times",
        submission.canonicalize()?,
        origin,
        cancelled,
        |folder| {
            let time = slowest_case(submission, package, derivation, rules, cancelled)?;
            files::replace(&folder.join("slowest"), serde_json::to_vec(&time)?)?;
            Ok(programs::sources(
                submission,
                &package.solution_additions(submission),
            ))
        },
    )?;
    Ok(serde_json::from_slice(&files::read(
        &folder.join("slowest"),
    )?)?)
}

fn slowest_case(
    submission: &Path,
    package: &Package,
    derivation: &Derivation,
    rules: &Rules,
    cancelled: Cancelled,
) -> Result<Duration> {
    let built = package.program(submission, cancelled)?;
    let program = built.map_err(|error| error.of_helper(submission.display()))?;
    let (mut runner, mut slowest) = (Runner::new()?, Duration::ZERO);
    let may_crash = submission
        .parent()
        .is_some_and(|folder| !folder.ends_with("accepted"));
    for case in &derivation.cases {
        let rules = package.rules_for(&package.case_rules[&case.name], rules);
        let judgement = runner.judge(&program, case, &rules, cancelled)?;
        // The user's rules may compare more strictly than the package's.
        let has_ended = match judgement.verdict {
            Verdict::RuntimeError | Verdict::MemoryLimit => may_crash,
            verdict => verdict != Verdict::TimeLimit,
        };
        ensure!(has_ended, "it gets {}", judgement.verdict);
        slowest = slowest.max(judgement.usage.time);
    }
    Ok(slowest)
}
