//! Failures that another build of the solution explains, or overturns. A run that passes pays
//! for neither.

use anyhow::{Context, Result};
use cpw_judge::{Cancelled, Judgement, Program, Verdict};

use crate::judging::{Report, Trial};
use crate::programs::{Built, CompileError};
use crate::workspace::{Name, Workspace};
use crate::{bundling, cargo, interrupt};

/// As many as a report explains.
const PANICS_TRACED: usize = 3;

/// `report` is of the usual build of `name`, which has overflow checks and no line numbers.
pub fn take(
    workspace: &Workspace,
    name: &Name,
    trial: Trial,
    report: &mut Report,
    cancelled: Cancelled,
) -> Result<()> {
    settle_time(workspace, name, &trial, report, cancelled)?;
    trace_panics(
        workspace,
        name,
        &trial.with_roomy_limits(),
        report,
        cancelled,
    )
}

/// The program that the judge would make of `name`'s bundle.
pub fn as_judge(workspace: &Workspace, name: &Name, cancelled: Cancelled) -> Result<Built> {
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    Ok(
        match bundling::build_as_judge(workspace, name, scratch.path(), cancelled)? {
            Ok(exe) => Ok(Program::new(exe).owning(scratch.keep())),
            Err(message) => Err(CompileError(message)),
        },
    )
}

/// Overflow checks can make a loop four times slower. Cases that they may have sunk are judged as
/// the judge would, until one is too slow for it too.
fn settle_time(
    workspace: &Workspace,
    name: &Name,
    trial: &Trial,
    report: &mut Report,
    cancelled: Cancelled,
) -> Result<()> {
    let was_busy = |judgement: &Judgement| {
        judgement.verdict == Verdict::TimeLimit && judgement.reason.contains("used more than")
    };
    let mut failures = report
        .judged()
        .iter()
        .filter(|(_, one)| one.verdict.blames_program());
    // A solution that fails in another way too is not worth the wait.
    let mut program = None;
    if failures.clone().next().is_some() && failures.all(|(_, one)| was_busy(one)) {
        say_err!("too slow with overflow checks; trying {name} as the judge builds it");
        program = as_judge(workspace, name, cancelled)
            .ok()
            .and_then(Result::ok);
        interrupt::check(cancelled)?;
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
        *judgement = trial.judge_one(judges, case, cancelled)?;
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
fn trace_panics(
    workspace: &Workspace,
    name: &Name,
    trial: &Trial,
    report: &mut Report,
    cancelled: Cancelled,
) -> Result<()> {
    let own_file = format!("bin{}{name}.rs:", std::path::MAIN_SEPARATOR);
    let is_elsewhere = |judgement: &Judgement| {
        let place = judgement
            .reason
            .split_once("panicked at ")
            .map(|(_, place)| place);
        judgement.verdict == Verdict::RuntimeError
            && place.is_some_and(|at| !at.contains(&own_file))
    };
    let failures = report
        .judged_mut()
        .iter_mut()
        .filter(|(_, one)| one.verdict.blames_program());
    let mut panics = failures
        .take(PANICS_TRACED)
        .filter(|(_, one)| is_elsewhere(one))
        .peekable();
    if panics.peek().is_none() {
        return Ok(());
    }
    let Ok(program) = cargo::build_as(workspace, name, &cargo::WITH_LINES, cancelled)? else {
        return Ok(());
    };
    let program = program.env("RUST_BACKTRACE", "1");
    for (case, judgement) in panics {
        let stderr = trial.judge_one(&program, case, cancelled)?.stderr.text();
        let frames = stderr
            .split_once("stack backtrace:")
            .unwrap_or_default()
            .1
            .lines();
        let mut places = frames.filter_map(|frame| Some(frame.split_once(&own_file)?.1));
        if let Some(place) = places.find(|place| !place.starts_with('0')) {
            let file = workspace.show(&workspace.source(name));
            judgement.reason += &format!("\ncalled from {file}:{place}");
        }
    }
    Ok(())
}
