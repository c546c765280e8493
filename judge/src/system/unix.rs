//! What Linux and macOS share: resource limits, process groups and signals.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::{Exit, Launch, Status};
use crate::{Excerpt, MIB};

pub type Stream = OwnedFd;

pub const EMPTY_FILE: &str = "/dev/null";

const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// What the kernel holds a program to.
#[derive(Clone, Copy)]
pub struct Ceilings {
    pub stack: u64,
    pub cpu_seconds: u64,
    pub file_bytes: u64,
    /// Memory that may be allocated, touched or not. `u64::MAX` sets no limit.
    pub data_bytes: u64,
    #[cfg(target_os = "linux")]
    pub forbids_threads: bool,
}

impl From<&Launch<'_>> for Ceilings {
    /// Time and output are far above their limits. They stop a runaway while the runner cannot,
    /// as after Ctrl-Z.
    fn from(
        &Launch {
            program, limits, ..
        }: &Launch,
    ) -> Self {
        let counts_reserved = cfg!(target_os = "linux") && program.platform.counts_reserved_memory;
        Self {
            stack: program.stack_under(&limits),
            cpu_seconds: 2 * limits.time.as_secs() + 4,
            file_bytes: limits.output.saturating_add(1024 * MIB),
            data_bytes: if counts_reserved {
                limits.memory
            } else {
                u64::MAX
            },
            #[cfg(target_os = "linux")]
            forbids_threads: program.platform.forbids_threads,
        }
    }
}

impl Ceilings {
    /// Only makes system calls, so it may run between fork and exec.
    pub fn impose(self) {
        limit(Resource::Stack, self.stack);
        limit(Resource::Cpu, self.cpu_seconds);
        limit(Resource::Fsize, self.file_bytes);
        limit(Resource::Core, 0);
        if self.data_bytes != u64::MAX {
            limit(Resource::Data, self.data_bytes);
        }
    }
}

fn limit(resource: Resource, wanted: u64) {
    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    // A system that refuses keeps its usual limit, which is no reason not to run.
    let _ = setrlimit(resource, Rlimit { current, maximum });
}

/// The most that a program can be given.
pub fn allowed_stack() -> u64 {
    getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX)
}

pub fn allowed_file_bytes() -> u64 {
    getrlimit(Resource::Fsize).maximum.unwrap_or(u64::MAX)
}

pub fn set_stack(command: &mut Command, bytes: u64) {
    let prepare = move || {
        limit(Resource::Stack, bytes);
        Ok(())
    };
    // SAFETY: `prepare` only makes system calls, which is allowed between fork and exec.
    unsafe { command.pre_exec(prepare) };
}

impl From<ExitStatus> for Status {
    fn from(status: ExitStatus) -> Self {
        match status.signal() {
            Some(signal) => Self::Crashed(signal),
            None => Self::Exited(status.code().unwrap_or(-1)),
        }
    }
}

/// Collects a child that has ended: `pid`, or any for -1. `None` if `flags` said not to wait.
pub fn reap(pid: i32, flags: i32) -> io::Result<Option<Exit>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    match unsafe { libc::wait4(pid, &mut status, flags, &mut usage) } {
        0 => return Ok(None),
        -1 => {
            let error = io::Error::last_os_error();
            let is_interrupted = error.kind() == io::ErrorKind::Interrupted;
            return if is_interrupted {
                reap(pid, flags)
            } else {
                Err(error)
            };
        }
        _ => {}
    }
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    Ok(Some(Exit {
        status: ExitStatus::from_raw(status).into(),
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak: peak(&usage),
    }))
}

/// Linux starts a child's peak at its parent's size. One that is no higher says nothing of the
/// child, so the pages that it asked for stand in. They leave out most of what is mapped from files.
fn peak(child: &libc::rusage) -> u64 {
    let reported = child.ru_maxrss as u64 * MAXRSS_UNIT;
    #[cfg(target_os = "linux")]
    {
        let mut parent = *child;
        // SAFETY: the pointer is to a live value of the right type.
        unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut parent) };
        if child.ru_maxrss <= parent.ru_maxrss {
            return reported.min(child.ru_minflt as u64 * rustix::param::page_size() as u64);
        }
    }
    reported
}

/// Which of `files` can be read, after waiting up to `timeout` for one.
pub fn readable<const N: usize>(
    files: [BorrowedFd; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let mut polled = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    match poll(&mut polled, timeout.as_ref()) {
        Ok(_) => Ok(polled.map(|file| !file.revents().is_empty())),
        Err(Errno::INTR) => Ok([false; N]),
        Err(error) => Err(error.into()),
    }
}

/// Collects `stderr` until it is drained and `event` can be read, which gives true, or until
/// `timeout`. The caller keeps the pipe's other end open, so that it never reads as ended.
pub fn collect_until(
    event: BorrowedFd,
    timeout: Duration,
    mut stderr: &PipeReader,
    excerpt: &mut Excerpt,
) -> io::Result<bool> {
    let deadline = Instant::now() + timeout;
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        let [happened, has_text] = readable([event, stderr.as_fd()], Some(left))?;
        if !has_text {
            return Ok(happened);
        }
        let mut buffer = [0; 1 << 16];
        let length = stderr.read(&mut buffer)?;
        excerpt.push(&buffer[..length]);
        if left.is_zero() {
            return Ok(false);
        }
    }
}

/// A program that meets the end of its stack gets a signal that has other causes too.
pub fn is_stack_overflow(signal: i32, stack_was_full: bool) -> bool {
    stack_was_full && matches!(signal, libc::SIGSEGV | libc::SIGBUS)
}

pub fn describe_crash(signal: i32) -> String {
    let words = match signal {
        libc::SIGSEGV => "segmentation fault (SIGSEGV): an invalid memory access",
        libc::SIGBUS => "bus error (SIGBUS): an invalid memory access",
        libc::SIGABRT => "aborted (SIGABRT)",
        libc::SIGFPE => "arithmetic error (SIGFPE), such as a division by zero",
        libc::SIGILL => "illegal instruction (SIGILL)",
        libc::SIGTRAP => "hit a trap (SIGTRAP)",
        libc::SIGKILL => "killed (SIGKILL), perhaps because the machine ran out of memory",
        libc::SIGTERM => "terminated (SIGTERM)",
        libc::SIGINT => "interrupted (SIGINT)",
        libc::SIGHUP => "hung up on (SIGHUP)",
        libc::SIGQUIT => "told to quit (SIGQUIT)",
        libc::SIGALRM => "ended by its own alarm (SIGALRM)",
        libc::SIGPIPE => "wrote to a closed pipe (SIGPIPE)",
        libc::SIGSYS => "bad system call (SIGSYS)",
        libc::SIGXCPU => "over the system's limit on CPU time (SIGXCPU)",
        libc::SIGXFSZ => "over the system's limit on file size (SIGXFSZ)",
        _ => return format!("killed by signal {signal}"),
    };
    words.to_owned()
}

/// A helper, such as a compiler, that can be ended with all its children. It has no limits, and
/// Ctrl-C does not reach it: its owner must catch that, and drop it.
pub struct ProcessTree {
    child: Child,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let child = command.process_group(0).spawn()?;
        Ok(Self { child })
    }

    /// For its pipes, and to wait for it.
    pub fn child(&mut self) -> &mut Child {
        &mut self.child
    }
}

/// Ends the whole tree, unless the helper has finished by itself.
impl Drop for ProcessTree {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
