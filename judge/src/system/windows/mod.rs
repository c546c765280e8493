//! Windows: a program is a job object, which holds every process that it starts.

mod job;

use std::io::{self, PipeReader, Read};
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_BREAKPOINT, STATUS_CONTROL_C_EXIT, STATUS_DLL_NOT_FOUND,
    STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_INTEGER_OVERFLOW, STATUS_NO_MEMORY, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
    WAIT_FAILED, WAIT_TIMEOUT,
};
use windows_sys::Win32::System::Threading::WaitForSingleObject;

use super::{Exit, Launch, Sample, Status, Trouble};
use crate::{Excerpt, MIB};
use job::{Job, memory};

pub type Stream = OwnedHandle;

pub const EMPTY_FILE: &str = "NUL";

/// Programs reserve more than they touch, so the job's cap on committed memory is only a backstop,
/// this far above the limit.
const COMMIT_ROOM: u64 = 2048 * MIB;

#[derive(Default)]
pub struct Slot {
    running: Option<Running>,
}

struct Running {
    job: Job,
    child: Child,
    stderr: JoinHandle<Excerpt>,
}

impl Slot {
    pub fn start(&mut self, launch: Launch) -> Result<(), Trouble> {
        let job = Job::new()?;
        job.confine(launch.limits.memory + COMMIT_ROOM)?;
        let (stderr, stderr_inlet) = io::pipe()?;
        let child = job.spawn(launch.into_command().stderr(stderr_inlet));
        self.running = Some(Running {
            job,
            child: child.map_err(Trouble::Start)?,
            stderr: thread::spawn(move || collect(stderr)),
        });
        Ok(())
    }

    pub fn wait(
        &mut self,
        timeout: Duration,
        stderr: &mut Excerpt,
    ) -> Result<Option<Exit>, Trouble> {
        let mut running = self.running.take().ok_or_else(Trouble::idle)?;
        let millis = timeout.as_millis() as u32;
        // SAFETY: the handle lives as long as the child.
        match unsafe { WaitForSingleObject(running.child.as_raw_handle(), millis) } {
            WAIT_FAILED => return Err(io::Error::last_os_error().into()),
            WAIT_TIMEOUT => {
                self.running = Some(running);
                return Ok(None);
            }
            _ => {}
        }
        let status = running.child.wait()?.into();
        running.job.end();
        *stderr = running.stderr.join().expect("reading does not panic");
        let process = running.child.as_handle();
        Ok(Some(Exit {
            status,
            cpu: running.job.cpu_time(),
            peak: memory(process).PeakWorkingSetSize as u64,
        }))
    }

    pub fn sample(&mut self) -> Sample {
        let mut sample = Sample::default();
        if let Some(Running { job, .. }) = &self.running {
            for process in job.processes() {
                sample.resident += memory(process.as_handle()).WorkingSetSize as u64;
            }
            sample.cpu = job.cpu_time();
        }
        sample
    }

    pub fn kill(&mut self) {
        if let Some(running) = &self.running {
            running.job.end();
        }
    }
}

fn collect(mut stderr: PipeReader) -> Excerpt {
    let mut excerpt = Excerpt::default();
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        excerpt.push(&buffer[..length]);
    }
    excerpt
}

impl From<ExitStatus> for Status {
    /// Exceptions are NTSTATUS codes of warning or error rank, which `exit(-1)` is not.
    fn from(status: ExitStatus) -> Self {
        let code = status.code().unwrap_or(-1);
        match code as u32 >> 24 {
            0x80 | 0xc0 => Self::Crashed(code),
            _ => Self::Exited(code),
        }
    }
}

/// A program's stack is fixed when it is linked.
pub fn set_stack(_: &mut Command, _bytes: u64) {}

pub fn allowed_stack() -> u64 {
    u64::MAX
}

pub fn allowed_file_bytes() -> u64 {
    u64::MAX
}

pub fn is_stack_overflow(exception: i32, _stack_was_full: bool) -> bool {
    exception == STATUS_STACK_OVERFLOW
}

pub fn describe_crash(exception: i32) -> String {
    let words = match exception {
        STATUS_ACCESS_VIOLATION => "access violation",
        STATUS_STACK_BUFFER_OVERRUN => "aborted",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "division by zero",
        STATUS_INTEGER_OVERFLOW => "overflow in a division",
        STATUS_ILLEGAL_INSTRUCTION => "illegal instruction",
        STATUS_BREAKPOINT => "hit a trap",
        STATUS_HEAP_CORRUPTION => "corrupted its heap",
        STATUS_NO_MEMORY => "out of memory",
        STATUS_DLL_NOT_FOUND => "a DLL that it needs is missing",
        STATUS_CONTROL_C_EXIT => "interrupted",
        _ => "crashed",
    };
    format!("{words} (exception {exception:#X})")
}

/// A helper, such as a compiler, that can be ended with all its children. It has no limits, and
/// Ctrl-C does not reach it: its owner must catch that, and drop it.
pub struct ProcessTree {
    job: Job,
    child: Child,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let job = Job::new()?;
        let child = job.spawn(command)?;
        Ok(Self { job, child })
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
            self.job.end();
        }
    }
}
