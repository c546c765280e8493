//! Two other builds of a solution, which explain or overturn a failure of the usual one. That one
//! has overflow checks, and no line numbers.

use std::path::MAIN_SEPARATOR;

use anyhow::{Context, Result};
use cpw_bundler::Bundle;
use cpw_judge::{Cancelled, Judgement, Program, Verdict};

use crate::programs::CompileError;
use crate::workspace::{Name, Workspace};
use crate::{bundling, cargo, interrupt, judges};

/// No crate is compiled again for it.
const WITH_LINES: [&str; 3] = [
    "--profile=contest",
    "--config=profile.contest.package.solutions.debug='line-tables-only'",
    "--config=profile.contest.package.solutions.opt-level=1",
];

/// `name`'s bundle, and the program that the judge would make of it.
pub fn as_judge(
    workspace: &Workspace,
    name: &Name,
    cancelled: Cancelled,
) -> Result<Result<(Bundle, Program), CompileError>> {
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let built = bundling::bundle_and_build(workspace, name, scratch.path(), cancelled)?;
    Ok(built.map_err(CompileError).map(|(bundle, exe)| {
        let program = Program::new(exe).owning(scratch.keep());
        let stack = judges::stack(workspace, name);
        (bundle, stack.into_iter().fold(program, Program::stack))
    }))
}

/// Whether overflow checks, which can make a loop four times slower, may be why a case failed.
pub fn was_busy(judgement: &Judgement) -> bool {
    judgement.verdict == Verdict::TimeLimit && judgement.reason.contains("used more than")
}

/// The judge's build of a solution that [`was_busy`], unless it has none.
pub fn without_checks(
    workspace: &Workspace,
    name: &Name,
    cancelled: Cancelled,
) -> Result<Option<Program>> {
    say_err!("too slow with overflow checks; trying {name} as the judge builds it");
    let built = as_judge(workspace, name, cancelled).ok();
    interrupt::check(cancelled)?;
    Ok(built.and_then(Result::ok).map(|(_, program)| program))
}

/// Whether a case failed by a panic that names no line of `name` itself.
pub fn panicked_elsewhere(name: &Name, judgement: &Judgement) -> bool {
    judgement.verdict == Verdict::RuntimeError && names_another_file(name, &judgement.reason)
}

pub fn names_another_file(name: &Name, said: &str) -> bool {
    let place = said
        .lines()
        .find_map(|line| line.split_once("panicked at "));
    place.is_some_and(|(_, place)| !place.contains(&own_file(name)))
}

/// A build that prints the backtrace which [`caller`] reads.
pub fn tracing(
    workspace: &Workspace,
    name: &Name,
    cancelled: Cancelled,
) -> Result<Option<Program>> {
    let built = cargo::build_as(workspace, name, &WITH_LINES, cancelled)?;
    Ok(built.ok().map(|program| program.env("RUST_BACKTRACE", "1")))
}

/// A line that names the innermost place of `name` in the backtrace on `stderr`.
pub fn caller(workspace: &Workspace, name: &Name, stderr: &str) -> Option<String> {
    let own_file = own_file(name);
    let frames = (stderr.lines()).filter(|line| line.trim_start().starts_with("at "));
    let mut places = frames.filter_map(|frame| Some(frame.split_once(&own_file)?.1));
    // Line 0 stands for code that the optimiser has merged.
    let place = places.find(|place| !place.starts_with('0'))?;
    let file = workspace.show(&workspace.source(name));
    Some(format!("called from {file}:{place}"))
}

fn own_file(name: &Name) -> String {
    format!("bin{MAIN_SEPARATOR}{name}.rs:")
}
