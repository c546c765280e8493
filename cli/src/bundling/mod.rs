//! Bundles a problem or any package, checks the result, and says where it is.

pub mod clipboard;
mod destination;
mod options;
mod subject;
mod summary;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use cpw_bundler::{Bundle, Error, Request, SameCode};
use cpw_judge::Cancelled;
use serde_json::json;

pub use options::Options;
pub use subject::Subject;

use crate::outcome::Outcome;
use crate::progress::Progress;
use crate::workspace::{Name, Workspace};
use crate::{files, interrupt, judging, terminal};
use destination::Destination;
use summary::Summary;

/// All of `cpw bundle`.
pub fn bundle(subject: &Subject, options: &Options, cancelled: Cancelled) -> Result<Outcome> {
    Ok(bundle_and_return(subject, options, cancelled)?.0)
}

/// As [`bundle`], and gives the bundle if one was written.
pub fn bundle_and_return(
    subject: &Subject,
    options: &Options,
    cancelled: Cancelled,
) -> Result<(Outcome, Option<Bundle>)> {
    let manifest = subject.manifest();
    let package = manifest
        .parent()
        .filter(|_| !manifest.is_dir())
        .unwrap_or(&manifest);
    let mut destination = match &options.output {
        Some(path) => Some(Destination::chosen(path, package)?),
        None => subject.default_path().map(Destination::File),
    };
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let executable = executable_in(scratch.path());
    let mut write = || {
        let mut request = subject.request(options.judge.as_deref())?;
        request.minify = options.minify;
        request.smallest = options.smallest;
        request.executable = (!options.no_check).then(|| executable.clone());
        let bundle = make(&request, cancelled)?;
        let loose = || Destination::File(subject::loose_path(&bundle.program));
        let destination = destination.get_or_insert_with(loose);
        if !(options.json && *destination == Destination::Stdout) {
            destination.write(&bundle)?;
        }
        anyhow::Ok(Summary {
            bundle,
            destination: destination.clone(),
            has_choice_of_edition: request.judge.has_other_editions(),
            report: None,
        })
    };
    let mut summary = match write() {
        Ok(summary) => summary,
        Err(error) => return Ok((fail(error, destination.as_ref(), options)?, None)),
    };
    if let (Subject::Problem(workspace, name), false) = (subject, options.no_check) {
        let report = judging::judge_executable(workspace, name, &executable, cancelled)?;
        summary.report = Some(report).filter(|report| !report.is_skipped());
    }
    Ok((summary.announce(options), Some(summary.bundle)))
}

/// Bundles a problem whose solution has just passed.
pub fn refresh(workspace: &Workspace, name: &Name, cancelled: Cancelled) -> Result<Outcome> {
    let subject = Subject::Problem(workspace, name);
    bundle(&subject, &Options::default(), cancelled)
}

/// All of `cpw bundle --verify`.
pub fn verify(
    subject: &Subject,
    file: &Path,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Outcome> {
    let text = files::read_text(file)?;
    let request = subject.request(options.judge.as_deref())?;
    let compare = || cpw_bundler::verify(&request, &text, cancelled);
    let same_code = match with_progress("comparing", &request, cancelled, compare) {
        Err(error) => return fail(error, None, options),
        Ok(same_code) => same_code,
    };
    summary::announce_comparison(file, &same_code, options);
    Ok(match same_code {
        SameCode::Yes => Outcome::Success,
        _ => Outcome::ProgramAtFault,
    })
}

/// A problem's bundle and the executable that the judge would make of it, or why it would make
/// none. No file is written outside `scratch`.
pub fn bundle_and_build(
    workspace: &Workspace,
    name: &Name,
    scratch: &Path,
    cancelled: Cancelled,
) -> Result<Result<(Bundle, PathBuf), String>> {
    let mut request = Subject::Problem(workspace, name).request(None)?;
    request.executable = Some(executable_in(scratch));
    match make(&request, cancelled) {
        Ok(bundle) => {
            summary::warn_unless_same(&bundle.same_code);
            Ok(Ok((bundle, executable_in(scratch))))
        }
        Err(error) if blames_program(&error) => Ok(Err(error.to_string())),
        Err(error) => Err(error),
    }
}

/// Builds, in silence, what a problem's first bundle for its judge would wait for.
pub fn prepare(workspace: &Workspace, name: &Name, cancelled: Cancelled) {
    if let Ok(request) = Subject::Problem(workspace, name).request(None) {
        // The bundle itself will report what is wrong.
        _ = cpw_bundler::prepare(&request, cancelled);
    }
}

fn executable_in(scratch: &Path) -> PathBuf {
    scratch.join(format!("bundle{EXE_SUFFIX}"))
}

fn make(request: &Request, cancelled: Cancelled) -> Result<Bundle> {
    let work = || cpw_bundler::bundle_until(request, cancelled);
    let bundle = with_progress("bundling", request, cancelled, work)?;
    bundle.notes.iter().for_each(terminal::note);
    bundle.warnings.iter().for_each(terminal::warning);
    Ok(bundle)
}

fn with_progress<T>(
    label: &'static str,
    request: &Request,
    cancelled: Cancelled,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<T> {
    let (stage, started) = (request.stage.clone(), Instant::now());
    let _progress = Progress::showing(move || {
        let stage = stage.lock().expect("no holder panics");
        let (seconds, colon) = (
            started.elapsed().as_secs(),
            if stage.is_empty() { "" } else { ": " },
        );
        format!("{label}{colon}{stage}  {seconds} s")
    });
    work().map_err(|error| match error {
        _ if cancelled() => interrupt::cancellation(),
        error => anyhow!(error),
    })
}

fn blames_program(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Error::DoesNotCompile(_) | Error::TooLarge(_))
    )
}

fn fail(
    error: anyhow::Error,
    destination: Option<&Destination>,
    options: &Options,
) -> Result<Outcome> {
    let is_cancelled = interrupt::is_cancellation(&error);
    if !is_cancelled {
        terminal::error(&error);
    }
    destination.inspect(|destination| destination.discard_stale(options.output.is_none()));
    if is_cancelled {
        return Err(error);
    }
    if options.json {
        terminal::json(
            &json!({"path": null, "bytes": 0, "crates": [], "same_code": null, "error": format!("{error:#}")}),
        );
    }
    Ok(if blames_program(&error) {
        Outcome::ProgramAtFault
    } else {
        Outcome::SetupAtFault
    })
}
