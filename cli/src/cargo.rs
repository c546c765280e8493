//! Builds solutions and side programs with cargo.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use cpw_judge::{Cancelled, Program};
use serde::Deserialize;

use crate::programs::{self, Built};
use crate::workspace::{Name, Workspace};
use crate::{files, process};

/// Keeps a command line within the 32,767 characters that Windows takes.
const PROGRAMS_PER_CALL: usize = 200;

pub fn build_one(workspace: &Workspace, name: &Name, cancelled: Cancelled) -> Result<Built> {
    Ok(build(workspace, std::slice::from_ref(name), cancelled)?.remove(0))
}

/// Builds `names` together and gives their results in the same order. One that does not compile
/// blocks no other. Is cancelled soon after Ctrl-C, or once `cancelled` is true.
pub fn build(workspace: &Workspace, names: &[Name], cancelled: Cancelled) -> Result<Vec<Built>> {
    let mut results = Vec::new();
    for names in names.chunks(PROGRAMS_PER_CALL) {
        let sources: Vec<_> = names.iter().map(|name| workspace.source(name)).collect();
        let texts = sources
            .iter()
            .map(|path| fs::read(path).unwrap_or_default());
        let texts: Vec<_> = texts.collect();
        let targets: Vec<_> = names.iter().map(|name| format!("--bin={name}")).collect();
        let mut report = call_cargo(workspace, &targets, cancelled)?;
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
            report = call_cargo(workspace, &targets, cancelled)?;
        }
        for (name, text) in names.iter().zip(&texts) {
            report.remember(name, text)?;
            results.push(report.result(name)?);
        }
    }
    Ok(results)
}

/// Fetches and compiles the crates that solutions use, so that no later build waits for them.
pub fn build_crates(workspace: &Workspace, cancelled: Cancelled) -> Result<()> {
    match workspace.problems()?.first() {
        Some(any) => build_one(workspace, any, cancelled).map(drop),
        // A new workspace's one target is its default template.
        None => call_cargo(workspace, &["--examples".into()], cancelled).map(drop),
    }
}

fn call_cargo(workspace: &Workspace, targets: &[String], cancelled: Cancelled) -> Result<Report> {
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(workspace.root())
        .args(["build", "--quiet", "--keep-going", "--package=solutions"])
        .args(["--profile=contest", "--features=cplib/local"])
        .arg("--message-format=json-diagnostic-rendered-ansi")
        .args(targets);
    let output = process::output(&mut cargo, cancelled)?;
    let mut report = Report::read(&output.stdout[..]);
    report.complaints = String::from_utf8_lossy(&output.stderr).into_owned();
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
            return Ok(Ok(Program::pinned(&executable.path)?));
        }
        let errors = self.program_errors.get(name);
        let errors = errors.unwrap_or(&self.library_errors);
        ensure!(
            !errors.is_empty(),
            "cargo cannot build the solutions\n{}",
            self.complaints.trim()
        );
        programs::blame(errors.clone()).map(Err)
    }
}
