//! Bundles a problem or any package, checks the result, and says where it is.

mod clipboard;
mod destination;
mod judges;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use cpw_bundler::{Bundle, Error, Request, Target};
use cpw_judge::Cancelled;
use serde_json::json;

pub use judges::Judges;

use crate::interrupt;
use crate::judging::{self, Detail, Report};
use crate::outcome::Outcome;
use crate::progress::Progress;
use crate::terminal::{self, CAUTION, GOOD, counted, safe};
use crate::workspace::{Name, Workspace};
use destination::Destination;

/// The default is a plain `cpw bundle NAME`.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Write it here; `-` is stdout [default: bundles/NAME.rs]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Whose size limit, edition, flags and crates apply [default: the problem's judge]
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// Squeeze the libraries; the solution stays as written
    #[arg(long)]
    pub minify: bool,
    /// Do not compile the bundle or run it on the problem's cases
    #[arg(long)]
    pub no_check: bool,
    /// Put it on the clipboard too
    #[arg(long)]
    pub copy: bool,
    /// Print the path and the sizes as JSON
    #[arg(long)]
    pub json: bool,
}

pub enum Subject<'s> {
    Problem(&'s Workspace, &'s Name),
    Package { manifest: PathBuf, target: Target },
}

impl Subject<'_> {
    fn manifest(&self) -> PathBuf {
        match self {
            Self::Problem(workspace, _) => workspace.solutions_manifest(),
            Self::Package { manifest, .. } => manifest.clone(),
        }
    }

    fn request(&self, options: &Options) -> Result<Request> {
        let mut request = Request::new(self.manifest());
        request.minify = options.minify;
        let judges = Judges::load(&request.manifest)?;
        if let Some(name) = &options.judge {
            request.judge = judges.named(name)?;
        }
        match self {
            Self::Package { target, .. } => request.target = target.clone(),
            Self::Problem(workspace, name) => {
                request.manifest = workspace.manifest(name)?;
                request.target = Target::Bin(name.to_string());
                let settings = workspace.settings(name)?;
                let by_url = || judges.for_url(settings.url.as_deref()?);
                if let Some(own) = settings
                    .judge
                    .as_deref()
                    .or_else(by_url)
                    .filter(|_| options.judge.is_none())
                {
                    let file = workspace.show(&workspace.cases_dir(name).join("problem.toml"));
                    request.judge = judges.named(own).context(file)?;
                }
            }
        }
        Ok(request)
    }

    /// `None` when only cargo knows the program's name.
    fn default_path(&self) -> Option<PathBuf> {
        match self {
            Self::Problem(workspace, name) => Some(workspace.bundle_path(name)),
            Self::Package {
                target: Target::Bin(name) | Target::Example(name),
                ..
            } => Some(loose_path(name)),
            Self::Package { .. } => None,
        }
    }
}

fn loose_path(program: &str) -> PathBuf {
    Path::new("bundles").join(
        Path::new(&format!("{program}.rs"))
            .file_name()
            .unwrap_or_default(),
    )
}

/// All of `cpw bundle`.
pub fn bundle(subject: &Subject, options: &Options, cancelled: Cancelled) -> Result<Outcome> {
    let manifest = subject.manifest();
    let package = manifest
        .parent()
        .filter(|_| !manifest.is_dir())
        .unwrap_or(&manifest);
    let destination = match &options.output {
        Some(path) => Some(Destination::chosen(path, package)?),
        None => subject.default_path().map(Destination::File),
    };
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let executable = executable_in(scratch.path());
    let made = subject.request(options).and_then(|mut request| {
        request.executable = (!options.no_check).then(|| executable.clone());
        make(&request, cancelled)
    });
    let bundle = match made {
        Ok(bundle) => bundle,
        Err(error) => return fail(error, destination.as_ref(), options),
    };
    let destination = destination.unwrap_or_else(|| Destination::File(loose_path(&bundle.program)));
    if !(options.json && matches!(destination, Destination::Stdout)) {
        destination.write(&bundle)?;
    }
    let report =
        match subject {
            Subject::Problem(workspace, name) if !options.no_check => Some(
                judging::judge_executable(workspace, name, &executable, cancelled)?,
            ),
            _ => None,
        };
    Ok(announce(
        &bundle,
        &destination,
        report.filter(|report| !report.is_skipped()),
        options,
    ))
}

/// Bundles a problem whose solution has just passed.
pub fn refresh(workspace: &Workspace, name: &Name, cancelled: Cancelled) -> Result<Outcome> {
    bundle(
        &Subject::Problem(workspace, name),
        &Options::default(),
        cancelled,
    )
}

/// The executable that the judge would make of a problem's bundle, or why it would make none.
pub fn build_as_judge(
    workspace: &Workspace,
    name: &Name,
    scratch: &Path,
    cancelled: Cancelled,
) -> Result<Result<PathBuf, String>> {
    let mut request = Subject::Problem(workspace, name).request(&Options::default())?;
    request.executable = Some(executable_in(scratch));
    match make(&request, cancelled) {
        Ok(_) => Ok(Ok(executable_in(scratch))),
        Err(error) if blames_program(&error) => Ok(Err(error.to_string())),
        Err(error) => Err(error),
    }
}

/// Has cargo and rustc answer, in silence, what a problem's first bundle would wait for.
pub fn prepare(workspace: &Workspace, name: &Name, cancelled: Cancelled) {
    if let Ok(request) = Subject::Problem(workspace, name).request(&Options::default()) {
        let _ = cpw_bundler::bundle_until(&request, cancelled);
    }
}

fn executable_in(scratch: &Path) -> PathBuf {
    scratch.join(format!("bundle{EXE_SUFFIX}"))
}

fn make(request: &Request, cancelled: Cancelled) -> Result<Bundle> {
    let progress = Progress::counting("bundling".to_owned(), None);
    let made = cpw_bundler::bundle_until(request, cancelled);
    drop(progress);
    let bundle = made.map_err(|error| match error {
        _ if cancelled() => interrupt::cancellation(),
        error => anyhow!(error),
    })?;
    bundle.notes.iter().for_each(terminal::note);
    bundle.warnings.iter().for_each(terminal::warning);
    Ok(bundle)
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
            &json!({"path": null, "bytes": 0, "crates": [], "error": format!("{error:#}")}),
        );
    }
    Ok(if blames_program(&error) {
        Outcome::ProgramAtFault
    } else {
        Outcome::SetupAtFault
    })
}

fn announce(
    bundle: &Bundle,
    destination: &Destination,
    report: Option<Report>,
    options: &Options,
) -> Outcome {
    let (path, bytes) = (destination.shown(), bundle.text.len());
    let failed = report
        .as_ref()
        .filter(|report| report.blames_program() || report.blames_setup());
    let (style, mut state) = match (&report, failed) {
        (_, Some(_)) => (CAUTION, "FAILS ITS CASES".to_owned()),
        (Some(report), None) => (
            GOOD,
            format!(
                "ready: it compiles and ran {}",
                counted(report.judged().len(), "case")
            ),
        ),
        (None, _) if options.no_check => (CAUTION, "not checked".to_owned()),
        (None, _) => (GOOD, "it compiles; no cases were run".to_owned()),
    };
    if let Some(report) = failed {
        say_err!("{}", report.display(Detail::Brief));
        terminal::warning(
            "the bundle FAILS the cases above\nit is written all the same, since a case may have several right answers",
        );
    }
    match options.copy.then(|| clipboard::copy(&bundle.text)) {
        Some(Ok(())) => state += "; copied",
        Some(Err(error)) => terminal::warning(error),
        None => {}
    }
    let is_stdout = matches!(destination, Destination::Stdout);
    if options.json {
        let mut document = json!({"path": path, "bytes": bytes, "crates": bundle.crates, "warnings": bundle.warnings});
        if is_stdout {
            document["text"] = bundle.text.as_str().into();
        }
        terminal::json(&document);
    } else if !is_stdout {
        say!("{}  {bytes} bytes  {style}{state}{style:#}", safe(path));
    }
    match failed {
        Some(report) if report.blames_setup() => Outcome::SetupAtFault,
        Some(_) => Outcome::ProgramAtFault,
        None => Outcome::Success,
    }
}
