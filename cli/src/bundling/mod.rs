//! Bundles a problem or any package, checks the result, and writes what the [`gate`] admits.

mod build;
mod cases;
pub mod clipboard;
mod destination;
mod gate;
mod options;
mod subject;
mod summary;

use std::path::Path;

use anyhow::Result;
use cpw_bundler::{Error, Request, SameCode};
use cpw_judge::{Cancelled, Program};

pub use cases::undecidable;
pub use gate::{Admitted, Checked, CodeCheck, Purpose};
pub use options::Options;
pub use subject::Subject;

use crate::outcome::Outcome;
use crate::programs::CompileError;
use crate::workspace::{Name, Workspace};
use crate::{files, interrupt, terminal};
use destination::Destination;
use summary::Summary;

/// All of `cpw bundle`. The inner error is how the command ends when it has written nothing.
pub fn bundle(
    subject: &Subject,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Result<Checked, Outcome>> {
    let mut destination = match &options.output {
        Some(path) => Some(Destination::chosen(path)?),
        None => subject.usual_path().map(Destination::Usual),
    };
    let written = check_and_write(subject, options, &mut destination, cancelled);
    let outcome = match written {
        Ok(Ok(checked)) => return Ok(Ok(checked)),
        Ok(Err(outcome)) => Ok(outcome),
        Err(error) => report_error(error, options),
    };
    destination.inspect(Destination::withdraw);
    outcome.map(Err)
}

fn check_and_write(
    subject: &Subject,
    options: &Options,
    destination: &mut Option<Destination>,
    cancelled: Cancelled,
) -> Result<Result<Checked, Outcome>> {
    let request = subject.request(options)?;
    let checked = match options.no_check {
        true => Checked::not_at_all(&request, cancelled)?,
        false => Checked::fully(subject, &request, cancelled)?,
    };
    interrupt::check(cancelled)?;
    let by_name = || Destination::Usual(subject::path_in_bundles(&checked.bundle().program));
    let summary = Summary {
        checked: &checked,
        destination: destination.get_or_insert_with(by_name),
        judge: &request.judge,
        options,
    };
    summary.explain_failures();
    match checked.admit(Purpose::Keep, options.force) {
        Ok(admitted) => {
            // With `--json`, the text is part of the document.
            if !(options.json && *summary.destination == Destination::Stdout) {
                summary.destination.write(&admitted)?;
            }
            summary.announce(&admitted);
            Ok(Ok(checked))
        }
        Err(refusal) => {
            summary.announce_refusal(&refusal);
            Ok(Err(refusal.outcome))
        }
    }
}

/// Takes away the bundle of a solution that has just failed.
pub fn withdraw(workspace: &Workspace, name: &Name) {
    Destination::Usual(workspace.bundle_path(name)).withdraw();
}

/// All of `cpw bundle --verify`.
pub fn verify(
    subject: &Subject,
    file: &Path,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Outcome> {
    let text = files::read_text(file)?;
    let request = subject.request(options)?;
    let compare = || cpw_bundler::verify(&request, &text, cancelled);
    let same_code = match build::with_progress("comparing", &request, cancelled, compare) {
        Err(error) => return report_error(error, options),
        Ok(same_code) => same_code,
    };
    summary::announce_comparison(file, &same_code, options);
    Ok(match same_code {
        SameCode::Yes => Outcome::Success,
        _ => Outcome::ProgramAtFault,
    })
}

/// A problem's bundle, and the program that the judge would make of it. No case is run.
pub fn build(
    workspace: &Workspace,
    name: &Name,
    cancelled: Cancelled,
) -> Result<Result<(Checked, Program), CompileError>> {
    let request = Subject::Problem(workspace, name).request(&Options::default())?;
    match Checked::without_cases(&request, cancelled) {
        Ok((checked, program)) => {
            summary::warn_unless_same(&checked.bundle().same_code);
            Ok(Ok((checked, program)))
        }
        Err(error) if blames_program(&error) => Ok(Err(CompileError(error.to_string()))),
        Err(error) => Err(error),
    }
}

/// Compiles a variant of one of `request`'s bundles to `executable`, as the judge would.
pub fn compile(
    request: &Request,
    text: &str,
    edition: u16,
    executable: &Path,
    cancelled: Cancelled,
) -> Result<Result<(), CompileError>> {
    let request = Request {
        executable: Some(executable.into()),
        ..request.clone()
    };
    let compile = || cpw_bundler::compile(&request, text, edition, cancelled);
    match build::with_progress("building", &request, cancelled, compile) {
        Err(error) if blames_program(&error) => Ok(Err(CompileError(error.to_string()))),
        built => built.map(Ok),
    }
}

/// Builds, in silence, what a problem's first bundle for its judge would wait for.
pub fn prepare(workspace: &Workspace, name: &Name, cancelled: Cancelled) {
    if let Ok(request) = Subject::Problem(workspace, name).quiet_request(&Options::default()) {
        // The bundle itself will report what is wrong.
        _ = cpw_bundler::prepare(&request, cancelled);
    }
}

fn blames_program(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(Error::blames_program)
}

/// For an error that left no bundle to describe.
fn report_error(error: anyhow::Error, options: &Options) -> Result<Outcome> {
    if interrupt::is_cancellation(&error) {
        return Err(error);
    }
    terminal::error(&error);
    if options.json {
        summary::print_error_json(&error);
    }
    Ok(match blames_program(&error) {
        true => Outcome::ProgramAtFault,
        false => Outcome::SetupAtFault,
    })
}
