//! Failures that another build of the solution explains, or overturns. A run that passes pays
//! for neither.

use anyhow::Result;
use cpw_judge::Cancelled;

use crate::judging::{Harness, Report};
use crate::rebuilds::{self, was_busy};
use crate::workspace::{Name, Workspace};

/// As many as a report explains.
const PANICS_TRACED: usize = 3;

/// `report` is of the usual build of `name`.
pub fn take(
    workspace: &Workspace,
    name: &Name,
    harness: Harness,
    report: &mut Report,
    cancelled: Cancelled,
) -> Result<()> {
    settle_time(workspace, name, &harness, report, cancelled)?;
    trace_panics(workspace, name, harness, report, cancelled)
}

/// Cases that overflow checks may have sunk are judged as the judge would, until one is too slow
/// for it too.
fn settle_time(
    workspace: &Workspace,
    name: &Name,
    harness: &Harness,
    report: &mut Report,
    cancelled: Cancelled,
) -> Result<()> {
    let mut failures = report
        .judged()
        .iter()
        .filter(|(_, one)| one.verdict.blames_program());
    // A solution that fails in another way too is not worth the wait.
    let mut program = None;
    if failures.clone().next().is_some() && failures.all(|(_, one)| was_busy(one)) {
        program = rebuilds::without_checks(workspace, name, cancelled)?;
    }
    for (case, judgement) in report
        .judged_mut()
        .iter_mut()
        .filter(|(_, one)| was_busy(one))
    {
        let Some(judges) = &program else {
            judgement.reason += &format!(
                "\nwith overflow checks; `just test {name} --bundled` times it as the judge builds it"
            );
            continue;
        };
        *judgement = harness.judge_one(judges, case, cancelled)?;
        let gap = if judgement.reason.is_empty() {
            ""
        } else {
            "\n"
        };
        if judgement.verdict.blames_program() {
            judgement.reason += "\nas the judge builds it";
            program = None;
        } else {
            judgement.reason +=
                &format!("{gap}in time only as the judge builds it, which checks no overflow");
        }
    }
    Ok(())
}

/// Adds the solution's own line to a panic that names one in a library.
pub fn trace_panics(
    workspace: &Workspace,
    name: &Name,
    harness: Harness,
    report: &mut Report,
    cancelled: Cancelled,
) -> Result<()> {
    let judged = report.judged_mut().iter_mut();
    let failures = judged.filter(|(_, one)| one.verdict.blames_program());
    for (case, judgement) in failures.take(PANICS_TRACED) {
        let roomy = harness.rules(case).limits.for_helper();
        let stderr_of = |program: &_| {
            let again = harness.judge_one_within(program, case, roomy, cancelled)?;
            Ok(again.stderr.text())
        };
        if rebuilds::panicked_elsewhere(workspace, name, judgement)
            && let Some(caller) = rebuilds::caller(workspace, name, stderr_of, cancelled)?
        {
            judgement.reason += &format!("\n{caller}");
        }
    }
    Ok(())
}
