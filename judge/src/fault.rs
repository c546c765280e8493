//! Why a run failed, in words.

use std::fmt;
use std::time::Duration;

use crate::system::{self, Status};
use crate::{Limits, MIB, Program, Verdict};

/// What was wrong with a run, whatever it printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Time {
        limit: Duration,
    },
    /// Stopped by the clock, with CPU time to spare.
    Waiting {
        wall: Duration,
    },
    Memory {
        limit: u64,
    },
    /// The system refused an allocation, in the runtime's own words.
    Allocation(String),
    Output {
        limit: u64,
    },
    StackOverflow,
    Panic {
        place: String,
        message: String,
    },
    Exit(i32),
    /// A signal, or an exception on Windows, in words.
    Crash(String),
}

impl Fault {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Time { .. } | Self::Waiting { .. } => Verdict::TimeLimit,
            Self::Memory { .. } | Self::Allocation(_) => Verdict::MemoryLimit,
            Self::Output { .. } => Verdict::OutputLimit,
            Self::StackOverflow | Self::Panic { .. } | Self::Exit(_) | Self::Crash(_) => {
                Verdict::RuntimeError
            }
        }
    }

    /// What an exit status alone tells; `None` for success.
    pub fn of_status(status: std::process::ExitStatus) -> Option<Self> {
        Self::of_exit(status, "")
    }

    /// What an exit status and the program's stderr tell; `None` for success.
    pub fn of_exit(status: std::process::ExitStatus, stderr: &str) -> Option<Self> {
        Self::of_ending(status.into(), stderr, false)
    }

    /// In words, and with the system's share of the blame.
    pub(crate) fn explained(&self, program: &Program, limits: &Limits) -> String {
        let (promised, allowed) = (program.stack_under(limits), system::allowed_stack());
        match self {
            Self::StackOverflow | Self::Crash(_) if allowed < promised => format!(
                "{self}; the system allows a stack of only {} MiB, not {} MiB (`ulimit -Hs`)",
                allowed / MIB,
                promised / MIB
            ),
            Self::StackOverflow if promised < limits.memory => {
                format!("{self}; its judge gives a stack of {} MiB", promised / MIB)
            }
            Self::Allocation(_) | Self::Crash(_) if program.platform.counts_reserved_memory => {
                format!("{self}; its online judge counts memory that is only reserved, too")
            }
            Self::Panic { message, .. }
                if program.platform.forbids_threads && message.contains("WouldBlock") =>
            {
                format!("{self}; its online judge forbids threads")
            }
            _ => self.to_string(),
        }
    }

    /// Explains how a program ended by itself. `stack_was_full` is what watching it suggested.
    pub(crate) fn of_ending(status: Status, stderr: &str, stack_was_full: bool) -> Option<Self> {
        let plain = match status {
            Status::Exited(0) => return None,
            Status::Exited(code) => Self::Exit(code),
            Status::Crashed(code) if system::is_stack_overflow(code, stack_was_full) => {
                Self::StackOverflow
            }
            Status::Crashed(code) => Self::Crash(system::describe_crash(code)),
        };
        Some(last_words(stderr).unwrap_or(plain))
    }
}

/// What the runtimes of Rust, C++, Python and Java print as they die.
fn last_words(stderr: &str) -> Option<Fault> {
    let line_with = |marks: &[&str]| {
        let mut lines = stderr.lines();
        lines.find(|line| marks.iter().any(|mark| line.contains(mark)))
    };
    let overflows = [
        "has overflowed its stack",
        "RecursionError: ",
        "java.lang.StackOverflowError",
    ];
    if line_with(&overflows).is_some() {
        return Some(Fault::StackOverflow);
    }
    let refusals = ["memory allocation of ", "std::bad_alloc", "MemoryError"];
    if let Some(line) = line_with(&refusals) {
        return Some(Fault::Allocation(line.trim().to_owned()));
    }
    // The first panic is the cause: a later one is `main` unwrapping the thread that had it.
    let mut lines = stderr.lines();
    let place = lines.find_map(|line| line.strip_prefix("thread '")?.split_once(" panicked at "));
    Some(Fault::Panic {
        place: place?.1.trim_end_matches(':').to_owned(),
        message: lines.next().unwrap_or_default().to_owned(),
    })
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Time { limit } => write!(f, "used more than {} s", limit.as_secs_f64()),
            Self::Waiting { wall } => {
                write!(
                    f,
                    "still asleep or waiting after {:.1} s",
                    wall.as_secs_f64()
                )
            }
            Self::Memory { limit } => write!(f, "used more than {} MiB", limit / MIB),
            Self::Output { limit } => write!(f, "printed more than {} MiB", limit / MIB),
            Self::StackOverflow => f.write_str("stack overflow"),
            Self::Panic { place, message } => write!(f, "panicked at {place}: {message}"),
            Self::Exit(code) => write!(f, "exited with code {code}"),
            Self::Allocation(words) | Self::Crash(words) => f.write_str(words),
        }
    }
}
