//! Two other builds of a solution, which explain or overturn a failure of the usual one. That one
//! has overflow checks, and no line numbers.

use std::path::MAIN_SEPARATOR;

use anyhow::Result;
use cpw_judge::{Cancelled, Judgement, Program, Verdict};

use crate::terminal::safe;
use crate::workspace::{Name, Workspace};
use crate::{bundling, cargo, files, interrupt};

/// No crate is compiled again for it.
const WITH_LINES: [&str; 3] = [
    "--profile=contest",
    "--config=profile.contest.package.solutions.debug='line-tables-only'",
    "--config=profile.contest.package.solutions.opt-level=1",
];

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
    let built = bundling::build(workspace, name, cancelled).ok();
    interrupt::check(cancelled)?;
    Ok(built.and_then(Result::ok).map(|(_, program)| program))
}

/// Whether `said` tells of a panic on one of `name`'s own lines. A bundle has its libraries below
/// those, under the same file's name.
fn is_own_panic(workspace: &Workspace, name: &Name, said: &str) -> bool {
    let place = said
        .lines()
        .find_map(|line| line.split_once("panicked at "));
    let line = place.and_then(|(_, place)| own_place(name, place)?.split(':').next()?.parse().ok());
    let source = files::read_text(&workspace.source(name)).unwrap_or_default();
    line.is_some_and(|line: usize| line <= source.lines().count())
}

/// Whether a case failed by a panic that names no line of `name` itself.
pub fn panicked_elsewhere(workspace: &Workspace, name: &Name, judgement: &Judgement) -> bool {
    judgement.verdict == Verdict::RuntimeError
        && judgement.reason.contains("panicked at ")
        && !is_own_panic(workspace, name, &judgement.reason)
}

/// A line that names the place in `name` which has led to a panic in a library. `stderr_of` runs a
/// build of `name` on the input in question.
pub fn caller(
    workspace: &Workspace,
    name: &Name,
    stderr_of: impl Fn(&Program) -> Result<String>,
    cancelled: Cancelled,
) -> Result<Option<String>> {
    let Ok(program) = cargo::build_as(workspace, name, &WITH_LINES, cancelled)? else {
        return Ok(None);
    };
    // A short backtrace ends after 100 frames. Of a full one, little more than the end is kept.
    for style in ["1", "full"] {
        let stderr = stderr_of(&program.clone().env("RUST_BACKTRACE", style))?;
        if is_own_panic(workspace, name, &stderr) {
            break;
        }
        let frames = (stderr.lines()).filter(|line| line.trim_start().starts_with("at "));
        let mut places = frames.filter_map(|frame| own_place(name, frame));
        // Line 0 stands for code that the optimiser has merged.
        if let Some(place) = places.find(|place| !place.starts_with('0')) {
            let file = workspace.show(&workspace.source(name));
            return Ok(Some(format!("called from {file}:{}", safe(place))));
        }
    }
    Ok(None)
}

/// What follows the name of `name`'s file in `text`: a line and a column.
fn own_place<'t>(name: &Name, text: &'t str) -> Option<&'t str> {
    Some(
        text.split_once(&format!("bin{MAIN_SEPARATOR}{name}.rs:"))?
            .1,
    )
}
