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
    inherits_env: bool,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) platform: Platform,
    pin: Option<Arc<Pin>>,
}

/// How an online judge's machines restrict a solution, besides a problem's limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Platform {
    /// Bytes of stack, if that is below the memory limit.
    pub stack: Option<u64>,
    /// Starting a thread fails. Only Linux enforces this.
    pub forbids_threads: bool,
    /// Memory counts once it is allocated, even if it is never touched. Only Linux enforces this.
    pub counts_reserved_memory: bool,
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
            inherits_env: true,
            folder: None,
            platform: Platform::default(),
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

    /// Has it get only the variables that [`env`](Self::env) gives it.
    #[must_use]
    pub fn without_inherited_env(mut self) -> Self {
        self.inherits_env = false;
        self
    }

    pub fn inherits_env(&self) -> bool {
        self.inherits_env
    }

    /// Has it run in `folder`, unless a problem's rules call for a scratch folder.
    #[must_use]
    pub fn in_folder(mut self, folder: PathBuf) -> Self {
        self.folder = Some(folder);
        self
    }

    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// Has it run as it would on `platform`.
    #[must_use]
    pub fn on(self, platform: Platform) -> Self {
        Self { platform, ..self }
    }

    /// The stack that it is promised, which the system may not allow.
    pub(crate) fn stack_under(&self, limits: &Limits) -> u64 {
        (self.platform.stack.unwrap_or(u64::MAX)).min(limits.memory)
    }

    /// For a run that is not judged: it has no limits, but the stack that it would have in one.
    pub fn command_with_stack(&self, bytes: u64) -> std::process::Command {
        let mut command = self.command();
        let stack = self.platform.stack.unwrap_or(bytes).min(bytes);
        crate::system::set_stack(&mut command, stack);
        command
    }

    pub(crate) fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.path);
        if !self.inherits_env {
            command.env_clear();
            // Windows cannot load some of its own libraries without it.
            let root = std::env::var_os("SystemRoot").filter(|_| cfg!(windows));
            command.envs(root.map(|root| ("SystemRoot", root)));
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(&self.args).envs(self.env.iter().cloned());
        command
    }
}
