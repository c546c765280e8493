//! `cpw test`: builds what is to be judged, judges it, and prints each report as it comes.

mod second_look;

use std::path::Path;

use anyhow::{Result, bail};
use cpw_judge::Cancelled;
use serde_json::json;

use crate::judging::{Builds, Detail, Options, Report, Results, Task};
use crate::outcome::Outcome;
use crate::workspace::{Name, Workspace};
use crate::{interrupt, terminal};

/// All of `cpw test`: builds and judges `names`, or every solution if there are none, and prints
/// each report as it comes. [`outcome`] sums them up.
pub fn test(
    workspace: &Workspace,
    names: &[Name],
    options: &Options,
    cancelled: Cancelled,
) -> Result<Vec<Report>> {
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
    let rival = options
        .exe
        .as_deref()
        .and_then(|exe| workspace.program_at(exe));
    let built_for = |name| match options.exe.is_some() || options.bundled {
        true => rival.as_ref(),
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
        let own = built_for(name);
        let mut sources = Vec::from_iter(own.iter().flat_map(|own| builds.sources(own)).cloned());
        let report = task.and_then(|task| {
            if !is_wanted(&task) {
                return Ok(task.skipped());
            }
            let built = match (own, &options.exe) {
                (Some(own), _) => builds.get(own).clone(),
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
            if let Some(own) = own {
                second_look::take(workspace, own, harness, &mut report, cancelled)?;
            } else if options.bundled {
                second_look::trace_panics(workspace, name, harness, &mut report, cancelled)?;
            }
            Ok(report)
        });
        reports.push(Report {
            sources,
            ..announce(name, report, options)?
        });
    }
    Ok(reports)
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
        let own = workspace
            .as_ref()
            .and_then(|found| Some((found, found.program_at(exe)?)));
        let built = match &own {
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
        if let Some((workspace, name)) = &own {
            second_look::take(workspace, name, harness, &mut report, cancelled)?;
        }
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
