//! Builds solutions and side programs with cargo.

use std::collections::HashMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use cpw_judge::ProcessTree;
use serde::Deserialize;

use crate::workspace::{Name, Workspace};
use crate::{files, interrupt};

/// Keeps a command line within the 32,767 characters that Windows takes.
const PROGRAMS_PER_CALL: usize = 200;

/// A program's executable, or why it has none.
pub type Built = Result<PathBuf, CompileError>;

/// rustc's own messages. They display in colour, which `say!` drops off a terminal.
#[derive(Clone, Debug)]
pub struct CompileError(String);

impl CompileError {
    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(self.0.trim_end()).to_string()
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

/// The error of a build that was called off.
#[derive(Debug)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the build was cancelled")
    }
}

impl std::error::Error for Cancelled {}

pub fn build_one(
    workspace: &Workspace,
    name: &Name,
    cancelled: &dyn Fn() -> bool,
) -> Result<Built> {
    Ok(build(workspace, std::slice::from_ref(name), cancelled)?.remove(0))
}

/// Builds `names` together and gives their results in the same order. One that does not compile
/// blocks no other. Fails with [`Cancelled`] soon after Ctrl-C, or once `cancelled` is true.
pub fn build(
    workspace: &Workspace,
    names: &[Name],
    cancelled: &dyn Fn() -> bool,
) -> Result<Vec<Built>> {
    interrupt::catch();
    let cancelled = || interrupt::requested() || cancelled();
    let mut results = Vec::new();
    for names in names.chunks(PROGRAMS_PER_CALL) {
        let sources: Vec<_> = names.iter().map(|name| workspace.source(name)).collect();
        let texts = sources
            .iter()
            .map(|path| fs::read(path).unwrap_or_default());
        let texts: Vec<_> = texts.collect();
        let targets: Vec<_> = names.iter().map(|name| format!("--bin={name}")).collect();
        let mut report = call_cargo(workspace, &targets, &cancelled)?;
        let mut any_overlooked = false;
        for ((name, source), text) in names.iter().zip(&sources).zip(&texts) {
            if report.overlooked(name, text) {
                // Cargo goes by the time of the last change, which a move or a copy keeps.
                let file = File::options().write(true).open(source);
                file.and_then(|file| file.set_modified(SystemTime::now()))
                    .with_context(|| format!("cannot mark {} as changed", source.display()))?;
                any_overlooked = true;
            }
        }
        if any_overlooked {
            report = call_cargo(workspace, &targets, &cancelled)?;
        }
        for (name, text) in names.iter().zip(&texts) {
            report.remember(name, text)?;
            results.push(report.result(name)?);
        }
    }
    Ok(results)
}

/// Fetches and compiles the crates that solutions use, so that no later build waits for them.
pub fn build_crates(workspace: &Workspace, cancelled: &dyn Fn() -> bool) -> Result<()> {
    match workspace.problems()?.first() {
        Some(any) => build_one(workspace, any, cancelled).map(drop),
        // A new workspace's one target is its default template.
        None => call_cargo(workspace, &["--examples".into()], cancelled).map(drop),
    }
}

fn call_cargo(
    workspace: &Workspace,
    targets: &[String],
    cancelled: &dyn Fn() -> bool,
) -> Result<Report> {
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(workspace.root())
        .args(["build", "--quiet", "--keep-going", "--package=solutions"])
        .args(["--profile=contest", "--features=cplib/local"])
        .arg("--message-format=json-diagnostic-rendered-ansi")
        .args(targets)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    // As a tree, or a cancelled rustc would go on, and race the next one for its output.
    let mut cargo = ProcessTree::spawn(&mut cargo)
        .context("cannot start cargo, which https://rustup.rs installs")?;
    let stdout = cargo.child().stdout.take().expect("stdout is piped");
    let stderr = cargo.child().stderr.take().expect("stderr is piped");
    let complaints = thread::spawn(move || io::read_to_string(stderr));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || drop(sender.send(Report::read(stdout))));
    let mut report = loop {
        match receiver.recv_timeout(Duration::from_millis(5)) {
            Err(RecvTimeoutError::Timeout) if !cancelled() => {}
            Ok(report) if !cancelled() => break report,
            _ => return Err(Cancelled.into()),
        }
    };
    cargo.child().wait()?;
    report.complaints = complaints.join().expect("reading does not panic")?;
    Ok(report)
}

/// What cargo said of each target.
#[derive(Default)]
struct Report {
    executables: HashMap<String, Executable>,
    program_errors: HashMap<String, String>,
    library_errors: String,
    /// Cargo's own stderr.
    complaints: String,
}

struct Executable {
    path: PathBuf,
    /// Whether cargo found nothing to do.
    is_reused: bool,
}

impl Executable {
    /// A copy of the source that it was built from.
    fn record(&self) -> PathBuf {
        self.path.with_extension("source")
    }
}

#[derive(Deserialize)]
struct Message {
    target: Target,
    executable: Option<PathBuf>,
    fresh: Option<bool>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

impl Report {
    fn read(messages: impl Read) -> Self {
        let mut report = Self::default();
        for line in BufReader::new(messages).split(b'\n').map_while(Result::ok) {
            if let Ok(message) = serde_json::from_slice(&line) {
                report.add(message);
            }
        }
        report
    }

    fn add(&mut self, message: Message) {
        let Target { name, kind } = message.target;
        if let Some(path) = message.executable {
            let is_reused = message.fresh == Some(true);
            self.executables
                .insert(name, Executable { path, is_reused });
        } else if let Some(diagnostic) = message.message
            && diagnostic.level.starts_with("error")
        {
            let errors = if kind == ["bin"] {
                self.program_errors.entry(name).or_default()
            } else {
                &mut self.library_errors
            };
            errors.push_str(&diagnostic.rendered);
        }
    }

    /// Whether cargo reused an executable that was built from another text than `source`.
    fn overlooked(&self, name: &str, source: &[u8]) -> bool {
        let reused = self.executables.get(name).filter(|exe| exe.is_reused);
        reused.is_some_and(|exe| fs::read(exe.record()).is_ok_and(|record| record != source))
    }

    fn remember(&self, name: &str, source: &[u8]) -> Result<()> {
        match self.executables.get(name) {
            Some(exe) if !exe.is_reused || !exe.record().exists() => {
                files::replace(&exe.record(), source)
            }
            _ => Ok(()),
        }
    }

    fn result(&self, name: &str) -> Result<Built> {
        if let Some(executable) = self.executables.get(name) {
            return Ok(Ok(executable.path.clone()));
        }
        let errors = self.program_errors.get(name);
        let errors = errors.unwrap_or(&self.library_errors);
        ensure!(
            !errors.is_empty(),
            "cargo cannot build the solutions\n{}",
            self.complaints.trim()
        );
        Ok(Err(CompileError(errors.clone())))
    }
}
