//! The usual build checks for overflow, which can make a loop four times slower. So a case that it
//! fails on time is judged again in the judge's build.

use anyhow::Result;
use cpw_judge::{Cancelled, Fault, Judgement, Program};

use super::place::Source;
use crate::judging::{Harness, Report};
use crate::{bundling, interrupt};

pub fn may_be_overflow_checks(judgement: &Judgement) -> bool {
    matches!(judgement.fault, Some(Fault::Time { .. }))
}

/// The judge's build, unless it cannot be made.
pub fn without_overflow_checks(source: Source, cancelled: Cancelled) -> Result<Option<Program>> {
    let Source { workspace, name } = source;
    say_err!("too slow with overflow checks; trying {name} as the judge builds it");
    let built = bundling::build(workspace, name, cancelled).ok();
    interrupt::check(cancelled)?;
    Ok(built.and_then(Result::ok).map(|(_, program)| program))
}

/// Judges the slow cases again, until one is too slow for the judge's build too.
pub fn settle(
    source: Source,
    harness: &Harness,
    report: &mut Report,
    cancelled: Cancelled,
) -> Result<()> {
    let judgements = report.judged().iter().map(|(_, judgement)| judgement);
    let mut failures = judgements.filter(|judgement| judgement.verdict.blames_program());
    // A solution that fails in another way too is not worth the wait.
    let mut program = None;
    if failures.clone().next().is_some() && failures.all(may_be_overflow_checks) {
        program = without_overflow_checks(source, cancelled)?;
    }
    let judged = report.judged_mut().iter_mut();
    for (case, judgement) in judged.filter(|(_, judgement)| may_be_overflow_checks(judgement)) {
        let Some(judges) = &program else {
            judgement.reason += &format!(
                "\nwith overflow checks; `just test {} --bundled` times it as the judge builds it",
                source.name
            );
            continue;
        };
        *judgement = harness.judge_one(judges, case, cancelled)?;
        if !judgement.reason.is_empty() {
            judgement.reason.push('\n');
        }
        if judgement.verdict.blames_program() {
            judgement.reason += "as the judge builds it";
            program = None;
        } else {
            judgement.reason += "in time only as the judge builds it, which checks no overflow";
        }
    }
    Ok(())
}
