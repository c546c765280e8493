//! What to run.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Error, Limits, Result};

/// An executable with its arguments, and variables to add to its environment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub(crate) path: PathBuf,
    pub(crate) args: Vec<OsString>,
    pub(crate) env: Vec<(OsString, OsString)>,
    stack: Option<u64>,
    pin: Option<Arc<Pin>>,
}

/// The folder of a pinned executable, which goes with the last program that needs it.
#[derive(Debug, PartialEq, Eq)]
struct Pin(PathBuf);

impl Drop for Pin {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

impl Program {
    /// A bare name is looked up in `PATH`. Give any other path in full if the problem has named
    /// files, since the program then runs in another folder.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            args: Vec::new(),
            env: Vec::new(),
            stack: None,
            pin: None,
        }
    }

    /// The executable that is at `path` now, whatever a later build puts there. It is linked into
    /// a hidden folder beside it.
    pub fn pinned(path: &Path) -> Result<Self> {
        let beside = path.parent().unwrap_or(path);
        let folder = tempfile::tempdir_in(beside).map_err(Error::writing(beside))?;
        let link = folder.path().join(path.file_name().unwrap_or_default());
        fs::hard_link(path, &link)
            .or_else(|_| fs::copy(path, &link).map(drop))
            .map_err(Error::writing(&link))?;
        Ok(Self::new(link).owning(folder.keep()))
    }

    /// Has `folder` removed, with all that is in it, when the last clone of the program is dropped.
    #[must_use]
    pub fn owning(mut self, folder: PathBuf) -> Self {
        self.pin = Some(Arc::new(Pin(folder)));
        self
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn args(&self) -> &[OsString] {
        &self.args
    }

    #[must_use]
    pub fn arg(mut self, arg: impl Into<OsString>) -> Self {
        self.args.push(arg.into());
        self
    }

    #[must_use]
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        let name = name.into();
        self.env.retain(|(old, _)| *old != name);
        self.env.push((name, value.into()));
        self
    }

    /// Gives it a stack of this size, if that is below its memory limit.
    #[must_use]
    pub fn stack(mut self, bytes: u64) -> Self {
        self.stack = Some(bytes);
        self
    }

    /// The stack that it is promised, which the system may not allow.
    pub(crate) fn stack_under(&self, limits: &Limits) -> u64 {
        self.stack
            .map_or(limits.memory, |own| own.min(limits.memory))
    }

    /// For a run that is not judged: it has no limits, but the stack that it would have in one.
    pub fn command_with_stack(&self, bytes: u64) -> std::process::Command {
        let mut command = self.command();
        crate::system::set_stack(&mut command, self.stack.unwrap_or(bytes).min(bytes));
        command
    }

    pub(crate) fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.path);
        command.args(&self.args).envs(self.env.iter().cloned());
        command
    }
}
