//! Builds solutions and side programs with cargo.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use crate::workspace::{Name, Workspace};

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
/// blocks no other. Fails with [`Cancelled`] soon after `cancelled` turns true.
pub fn build(
    workspace: &Workspace,
    names: &[Name],
    cancelled: &dyn Fn() -> bool,
) -> Result<Vec<Built>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(workspace.root())
        .args(["build", "--quiet", "--keep-going", "--package=solutions"])
        .args(["--profile=contest", "--features=cplib/local"])
        .arg("--message-format=json-diagnostic-rendered-ansi")
        .args(names.iter().map(|name| format!("--bin={name}")))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = cargo
        .spawn()
        .context("cannot start cargo, which https://rustup.rs installs")?;
    let stdout = child.stdout.take().expect("stdout is piped");
    let stderr = child.stderr.take().expect("stderr is piped");
    let complaints = thread::spawn(move || io::read_to_string(stderr));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(Report::read(stdout)));
    let report = loop {
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Err(RecvTimeoutError::Timeout) if !cancelled() => {}
            Ok(report) if !cancelled() => break report,
            _ => {
                child.kill()?;
                child.wait()?;
                return Err(Cancelled.into());
            }
        }
    };
    child.wait()?;
    let complaints = complaints.join().expect("reading does not panic")?;
    let results = names.iter().map(|name| report.result(name));
    results
        .collect::<Option<_>>()
        .ok_or_else(|| anyhow!("cargo cannot build the solutions\n{}", complaints.trim()))
}

/// What cargo said of each target.
#[derive(Default)]
struct Report {
    executables: HashMap<String, PathBuf>,
    program_errors: HashMap<String, String>,
    library_errors: String,
}

#[derive(Deserialize)]
struct Message {
    target: Target,
    executable: Option<PathBuf>,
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
        if let Some(executable) = message.executable {
            self.executables.insert(name, executable);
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

    fn result(&self, name: &str) -> Option<Built> {
        if let Some(executable) = self.executables.get(name) {
            return Some(Ok(executable.clone()));
        }
        let errors = self.program_errors.get(name);
        let errors = errors.unwrap_or(&self.library_errors);
        (!errors.is_empty()).then(|| Err(CompileError(errors.clone())))
    }
}
