//! All that differs between operating systems: starting a program under limits, measuring it, and
//! ending it with its children.
//!
//! Each system has a `Slot`, which holds one program at a time:
//! - `start` starts it;
//! - `wait` collects its stderr for a while, and gives its [`Exit`] once all its processes are gone;
//! - `sample` measures it while it runs;
//! - `kill` ends all its processes, after which `wait` soon gives the exit.

use std::io;
use std::path::Path;
use std::time::Duration;

use crate::{Error, Limits, Program};

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("cpw-judge supports Linux, macOS and Windows");

#[cfg(target_os = "linux")]
pub use linux::Slot;
#[cfg(target_os = "macos")]
pub use macos::{Slot, pipe};
#[cfg(not(target_os = "macos"))]
pub use std::io::pipe;
#[cfg(unix)]
pub use unix::{
    EMPTY_FILE, ProcessTree, Stream, allowed_file_bytes, allowed_stack, describe_crash,
    is_stack_overflow, set_stack,
};
#[cfg(windows)]
pub use windows::{
    EMPTY_FILE, ProcessTree, Slot, Stream, allowed_file_bytes, allowed_stack, describe_crash,
    is_stack_overflow, set_stack,
};

pub struct Launch<'a> {
    pub program: &'a Program,
    pub folder: Option<&'a Path>,
    pub stdin: Stream,
    pub stdout: Stream,
    pub limits: Limits,
}

#[cfg(not(target_os = "linux"))]
impl Launch<'_> {
    fn into_command(self) -> std::process::Command {
        let mut command = self.program.command();
        command.stdin(self.stdin).stdout(self.stdout);
        if let Some(folder) = self.folder {
            command.current_dir(folder);
        }
        command
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Exited(i32),
    /// A signal's number, or an exception's on Windows.
    Crashed(i32),
}

impl Status {
    pub fn code(self) -> Option<i32> {
        match self {
            Self::Exited(code) => Some(code),
            Self::Crashed(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub status: Status,
    pub cpu: Duration,
    /// Resident bytes of the largest process.
    pub peak: u64,
}

/// Sums over a program's processes. What a system cannot tell stays zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub resident: u64,
    pub stack: u64,
    /// Whether it is running, or would be if a core were free.
    pub runnable: bool,
}

#[derive(Debug)]
pub enum Trouble {
    /// The program could not be started.
    Start(io::Error),
    System(io::Error),
}

impl Trouble {
    fn idle() -> Self {
        io::Error::other("no program is running").into()
    }

    pub fn about(self, program: &Path) -> Error {
        match self {
            Self::Start(cause) => Error::Start {
                program: program.into(),
                cause,
            },
            Self::System(cause) => Error::System(cause),
        }
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}
