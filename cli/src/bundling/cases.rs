//! Runs a bundle on its problem's cases. A pass is remembered until the bundle or a case changes.

use std::path::PathBuf;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::Result;
use cpw_builds::Stamps;
use cpw_bundler::JudgeProfile;
use cpw_judge::{Cancelled, Verdict};

use super::build::Build;
use crate::judging::{Builds, Options, Report, Results, Task, Undecidable};
use crate::sources::changed_at;
use crate::workspace::{Compare, Name, Side, Workspace};
use crate::{files, interrupt};

/// What the cases have shown of a bundle.
pub enum CaseCheck {
    /// None failed, and this many were accepted, which is at least one.
    Passed(usize),
    /// None failed, and the problem says that no output can be called right.
    Undecidable(Undecidable),
    NoCases,
    NoAnswers,
    Failed(Option<Report>),
    /// The checker, the settings or a case's file is at fault.
    Broken(Report),
}

pub fn check(
    workspace: &Workspace,
    name: &Name,
    build: &Build,
    judge: &JudgeProfile,
    cancelled: Cancelled,
) -> Result<CaseCheck> {
    match run(workspace, name, build, judge, cancelled) {
        Err(error) if !interrupt::is_cancellation(&error) => {
            let report = Report::new(name.to_string(), Results::Broken(error));
            Ok(CaseCheck::Broken(report))
        }
        checked => checked,
    }
}

/// As [`Undecidable::of`]. A heuristic problem counts too, since its outputs have scores and no
/// right answer.
pub fn undecidable(workspace: &Workspace, name: &Name) -> Result<Option<Undecidable>> {
    let settings = workspace.settings(name)?;
    let has = |path: &Option<PathBuf>, side| {
        path.is_some() || workspace.side_program(name, side).is_some()
    };
    let has_jury =
        has(&settings.checker, Side::Checker) || has(&settings.interactor, Side::Interactor);
    Ok(Undecidable::of(workspace, name)?.or(match has_jury {
        true => None,
        false if settings.tester.is_some() => Some(Undecidable::NoInteractor),
        false => has(&settings.scorer, Side::Scorer).then_some(Undecidable::AnyAnswer),
    }))
}

fn run(
    workspace: &Workspace,
    name: &Name,
    build: &Build,
    judge: &JudgeProfile,
    cancelled: Cancelled,
) -> Result<CaseCheck> {
    let Build { bundle, program } = build;
    let (undecidable, mut options) = (undecidable(workspace, name)?, Options::default());
    match undecidable {
        Some(why @ Undecidable::NoInteractor) => return Ok(CaseCheck::Undecidable(why)),
        Some(Undecidable::AnyAnswer) => options.rules.compare = Some(Compare::Any),
        None => {}
    }
    let started = SystemTime::now();
    let task = Task::for_problem(workspace, name, &options, cancelled)?;
    if task.cases.is_empty() {
        return Ok(undecidable.map_or(CaseCheck::NoCases, CaseCheck::Undecidable));
    }
    let builds = Builds::of(workspace, task.side_programs(), cancelled)?;
    let mut paths = vec![workspace.cases_dir(name), task.folder.clone()];
    let files = task
        .cases
        .iter()
        .flat_map(|case| case.answer.iter().chain([&case.input]));
    let is_outside = |file: &&PathBuf| !workspace.root().join(file).starts_with(&task.folder);
    paths.extend(files.filter(is_outside).cloned());
    paths.extend(task.sources(&builds, &options));
    paths.extend(bundle.files.iter().cloned());
    paths.push(workspace.root().join("judges.toml"));
    paths.dedup();
    let inputs = Stamps::of(paths);
    // One text is another program under another judge's flags, so the executable is what counts.
    let cpw = changed_at(&env::current_exe()?);
    let key = files::digest((files::read(program.path())?, judge, &inputs, cpw));
    let record = files::cache_folder("passes", workspace.source(name))?.join("pass.json");

    let remembered: Option<(u64, usize)> = fs::read(&record)
        .ok()
        .and_then(|text| serde_json::from_slice(&text).ok());
    let accepted = match remembered {
        Some((known, accepted)) if key == known && !bundle.has_unknown_inputs => accepted,
        _ => {
            let report = task
                .into_harness(&builds, &options, cancelled)?
                .judge(program, cancelled)?;
            if report.blames_setup() {
                return Ok(CaseCheck::Broken(report));
            } else if report.blames_program() {
                return Ok(CaseCheck::Failed(Some(report)));
            }
            let accepted = report.count(Verdict::Accepted);
            if !inputs.any_touched_since(started) {
                files::replace(&record, serde_json::to_vec(&(key, accepted))?)?;
            }
            accepted
        }
    };
    Ok(match accepted {
        0 => undecidable.map_or(CaseCheck::NoAnswers, CaseCheck::Undecidable),
        count => CaseCheck::Passed(count),
    })
}
