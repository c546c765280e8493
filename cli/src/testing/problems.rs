//! Judges each program that was asked for, and explains its failures.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, bail};
use cpw_judge::Cancelled;
use serde_json::json;

use super::history::History;
use crate::diagnosis::{Examination, Source};
use crate::judging::{Builds, Detail, Options, Report, Results, RuleArgs, Task};
use crate::outcome::Outcome;
use crate::workspace::{Name, Workspace};
use crate::{interrupt, terminal};

/// Builds and judges `names`, or every solution if there are none, and prints
/// each report as it comes. [`outcome`] sums them up.
pub fn test(
    workspace: &Workspace,
    names: &[Name],
    options: &Options,
    cancelled: Cancelled,
) -> Result<Vec<Report>> {
    let started = SystemTime::now();
    let is_named = !names.is_empty() && !options.is_group;
    let names = match names {
        [] => workspace.problems()?,
        names => names.to_vec(),
    };
    let prepare = |name| (name, Task::for_problem(workspace, name, options, cancelled));
    let tasks: Vec<_> = names.iter().map(prepare).collect();
    // One that is named is built even with no cases, since its compile errors are news.
    let is_wanted = |task: &Task| is_named || !task.cases.is_empty();
    // A program of the workspace needs its crates, so cargo builds it however it is named.
    let other = options
        .exe
        .as_deref()
        .and_then(|exe| workspace.program_at(exe));
    let built_for = |name| match options.exe.is_some() || options.bundled {
        true => other.as_ref(),
        false => Some(name),
    };
    let mut to_build = Vec::new();
    for (name, task) in &tasks {
        if let Some(task) = task.as_ref().ok().filter(|task| is_wanted(task)) {
            to_build.extend(task.side_programs().chain(built_for(*name)));
        }
    }
    let builds = Builds::of(workspace, to_build, cancelled)?;
    let mut reports = Vec::new();
    for (name, task) in tasks {
        let program_name = built_for(name);
        let mut sources = Vec::from_iter(
            program_name
                .iter()
                .flat_map(|name| builds.sources(name))
                .cloned(),
        );
        let report = task.and_then(|task| {
            if !is_wanted(&task) {
                return Ok(task.skipped());
            }
            let built = match (program_name, &options.exe) {
                (Some(name), _) => builds.get(name).clone(),
                (None, Some(exe)) => task.program_at(exe, cancelled)?,
                (None, None) => {
                    crate::bundling::build(workspace, name, cancelled)?.map(|(_, exe)| exe)
                }
            };
            sources.extend(task.sources(&builds, options));
            let program = match built {
                Err(error) => return Ok(task.not_compiled(error.to_string())),
                Ok(_) if task.cases.is_empty() => {
                    return Err(task.lack_of_cases(options.cases.is_none().then_some(name)));
                }
                Ok(program) => program,
            };
            let mut harness = task.into_harness(&builds, options, cancelled)?;
            let mut report = harness.judge(&program, cancelled)?;
            let in_workspace = program_name.or(options.bundled.then_some(name));
            let examination = Examination {
                harness: &harness,
                program: &program,
                source: in_workspace.map(|name| Source { workspace, name }),
                has_overflow_checks: program_name.is_some(),
                takes_all_failures: takes_all_failures(options),
                takes_passes: program_name.is_some() && (is_named || names.len() == 1),
            };
            examination.explain(&mut report, cancelled)?;
            report.problem = Some(name.problem());
            Ok(report)
        });
        let report = Report {
            sources,
            ..announce(name, report, options)?
        };
        if let Ok(history) = History::of(workspace) {
            let _ = history.keep_parts(name, &report);
            if is_plain(options) {
                let _ = history.keep_verdict(name, &report, started);
            }
        }
        reports.push(report);
    }
    Ok(reports)
}

/// Whether the solution itself meets all its own cases, under its own rules.
fn is_plain(options: &Options) -> bool {
    let is_solution = options.exe.is_none() && !options.bundled;
    let has_all_cases = options.cases.is_none() && options.only.is_empty();
    is_solution && has_all_cases && options.rules == RuleArgs::default()
}

fn takes_all_failures(options: &Options) -> bool {
    options.json || options.verbose || !options.only.is_empty()
}

/// `cpw test --exe PATH --cases DIR`, which needs no workspace.
pub fn test_folder(
    exe: &Path,
    folder: &Path,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Report> {
    let label = exe.file_stem().unwrap_or(exe.as_os_str()).to_string_lossy();
    let (mut builds, mut sources) = (Builds::default(), Vec::new());
    let task = Task::for_folder(label.to_string(), folder, options, cancelled);
    let report = task.and_then(|task| {
        if task.cases.is_empty() {
            return Err(task.lack_of_cases(None));
        }
        let workspace = Workspace::find().ok();
        let in_workspace = workspace
            .as_ref()
            .and_then(|found| Some((found, found.program_at(exe)?)));
        let built = match &in_workspace {
            Some((workspace, name)) => {
                builds = Builds::of(workspace, [name], cancelled)?;
                sources.extend_from_slice(builds.sources(name));
                builds.get(name).clone()
            }
            None => task.program_at(exe, cancelled)?,
        };
        sources.extend(task.sources(&builds, options));
        let program = match built {
            Ok(program) => program,
            Err(error) => return Ok(task.not_compiled(error.to_string())),
        };
        let mut harness = task.into_harness(&builds, options, cancelled)?;
        let mut report = harness.judge(&program, cancelled)?;
        let examination = Examination {
            harness: &harness,
            program: &program,
            source: (in_workspace.as_ref()).map(|(workspace, name)| Source { workspace, name }),
            has_overflow_checks: in_workspace.is_some(),
            takes_all_failures: takes_all_failures(options),
            takes_passes: false,
        };
        examination.explain(&mut report, cancelled)?;
        Ok(report)
    });
    Ok(Report {
        sources,
        ..announce(&label, report, options)?
    })
}

/// Prints a problem's report. An error in its set-up becomes a report too, and blocks no other.
fn announce(name: &str, report: Result<Report>, options: &Options) -> Result<Report> {
    let report = match report {
        Err(error) if interrupt::is_cancellation(&error) => return Err(error),
        Err(error) => Report::new(name.to_owned(), Results::Broken(error)),
        Ok(report) => report,
    };
    let is_close_up = options.verbose || !options.only.is_empty();
    match &report.results {
        Results::NotCompiled { message, .. } if options.json => say_err!("{message}"),
        Results::Broken(error) => terminal::error(error),
        _ if options.json => {}
        _ if is_close_up => say!("{}", report.display(Detail::Full)),
        _ => say!("{}", report.display(Detail::Brief)),
    }
    Ok(report)
}

/// The exit status that `reports` call for.
pub fn outcome(reports: &[Report]) -> Result<Outcome> {
    if reports.is_empty() {
        bail!("there are no solutions yet\n`just new NAME` starts one");
    } else if reports.iter().all(Report::is_skipped) {
        bail!("no solution has cases yet\n`just case NAME` adds one");
    }
    Ok(if reports.iter().any(Report::blames_setup) {
        Outcome::SetupAtFault
    } else if reports.iter().any(Report::blames_program) {
        Outcome::ProgramAtFault
    } else {
        Outcome::Success
    })
}

/// The document of `--json`, also for a call that failed before any problem was judged.
pub fn print_json(reports: &Result<Vec<Report>>) {
    let document = match reports {
        Ok(reports) => json!({"problems": Vec::from_iter(reports.iter().map(Report::to_json))}),
        Err(error) => json!({"problems": [], "error": format!("{error:#}")}),
    };
    terminal::json(&document);
}
