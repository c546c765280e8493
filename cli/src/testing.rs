//! `cpw test`: builds what is to be judged, judges it, and prints each report as it comes.

use std::path::Path;

use anyhow::{Context, Result, bail};
use cpw_judge::{Cancelled, Program};
use serde_json::json;

use crate::judging::{Builds, Detail, Options, Report, Results, Task};
use crate::outcome::Outcome;
use crate::workspace::{Name, Workspace};
use crate::{bundling, interrupt, programs, terminal};

/// All of `cpw test`: builds and judges `names`, or every solution if there are none, and prints
/// each report as it comes. [`outcome`] sums them up.
pub fn test(
    workspace: &Workspace,
    names: &[Name],
    options: &Options,
    cancelled: Cancelled,
) -> Result<Vec<Report>> {
    let is_named = !names.is_empty();
    let names = if is_named {
        names.to_vec()
    } else {
        workspace.problems()?
    };
    let prepare = |name| (name, Task::for_problem(workspace, name, options));
    let tasks: Vec<_> = names.iter().map(prepare).collect();
    // One that is named is built even with no cases, since its compile errors are news.
    let is_wanted = |task: &Task| is_named || !task.cases.is_empty();
    let mut to_build = Vec::new();
    for (name, task) in &tasks {
        if let Some(task) = task.as_ref().ok().filter(|task| is_wanted(task)) {
            to_build.extend(task.side_programs());
            to_build.extend((options.exe.is_none() && !options.bundled).then_some(*name));
        }
    }
    let builds = Builds::of(workspace, to_build, cancelled)?;
    let mut reports = Vec::new();
    for (name, task) in tasks {
        let report = task.and_then(|task| match is_wanted(&task) {
            true => build_and_judge(workspace, name, task, &builds, options, cancelled),
            false => Ok(Report {
                name: task.label,
                results: Results::Judged(Vec::new()),
            }),
        });
        reports.push(announce(name, report, options)?);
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
    let task = Task::for_folder(label.to_string(), folder, options);
    let report = task.and_then(|task| match task.cases.is_empty() {
        true => Err(task.lack_of_cases(None)),
        false => match programs::at(exe, cancelled)? {
            Ok(program) => task.judge(&program, &Builds::default(), options, cancelled),
            Err(error) => Ok(task.not_compiled(error.to_string())),
        },
    });
    announce(&label, report, options)
}

fn build_and_judge(
    workspace: &Workspace,
    name: &Name,
    task: Task,
    builds: &Builds,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Report> {
    let scratch;
    let program = if let Some(exe) = &options.exe {
        programs::at(exe, cancelled)?.map_err(|error| error.to_string())
    } else if options.bundled {
        scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
        bundling::build_as_judge(workspace, name, scratch.path(), cancelled)?.map(Program::new)
    } else {
        builds.get(name).clone().map_err(|error| error.to_string())
    };
    match program {
        Err(message) => Ok(task.not_compiled(message)),
        Ok(_) if task.cases.is_empty() => {
            Err(task.lack_of_cases(options.cases.is_none().then_some(name)))
        }
        Ok(program) => task.judge(&program, builds, options, cancelled),
    }
}

/// Prints a problem's report. An error in its set-up becomes a report too, and blocks no other.
fn announce(name: &str, report: Result<Report>, options: &Options) -> Result<Report> {
    let report = match report {
        Err(error) if interrupt::is_cancellation(&error) => return Err(error),
        Err(error) => Report {
            name: name.to_owned(),
            results: Results::Broken(error),
        },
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
