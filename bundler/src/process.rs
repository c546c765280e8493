//! Runs cargo and rustc, and ends them with all that they started once they are no longer wanted.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, Output};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{mem, panic, thread};

use process_wrap::std::CommandWrap;

use crate::error::{Error, Result, failed_to};

pub const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Enough to walk the tokens of any file that rustc takes. Only what is used is touched.
const STACK_BYTES: usize = 64 << 20;

/// Raised to cancel.
pub type Flag = Arc<AtomicBool>;

thread_local!(static FLAG: RefCell<Flag> = RefCell::default());

/// Makes the commands that this thread runs heed a flag.
pub fn obey(flag: Flag) {
    FLAG.set(flag);
}

pub fn is_cancelled() -> bool {
    FLAG.with_borrow(|flag| flag.load(Ordering::Relaxed))
}

pub fn output_of(command: &mut Command) -> Result<Output> {
    output_within(command, None)
}

pub fn output_within(command: &mut Command, limit: Option<Duration>) -> Result<Output> {
    let (program, start) = (command.get_program().display().to_string(), Instant::now());
    let is_late = || limit.is_some_and(|limit| start.elapsed() > limit);
    let output = output_until(command, &|| is_cancelled() || is_late());
    match output {
        _ if is_cancelled() => Err(Error::Cancelled),
        Ok(output) if !output.status.success() && is_late() => Err(Error::Setup(format!(
            "{program} did not end in {} s\nlook for a procedural macro that hangs",
            start.elapsed().as_secs()
        ))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(failed_to(format!(
            "run {program}, which https://rustup.rs installs"
        ))(error)),
        output => output.map_err(failed_to(format!("run {program}"))),
    }
}

/// Runs a compiler or a build tool to its end. Once `cancelled` says so, it and all its children
/// are ended, and the result holds what they had printed. Ctrl-C does not reach them, so the caller
/// must catch it. Only the program's name is left in `command`.
pub fn output_until(command: &mut Command, cancelled: &dyn Fn() -> bool) -> io::Result<Output> {
    // Files, since a pipe would need a thread to keep it from filling.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    let name = Command::new(command.get_program());
    let mut tree = CommandWrap::from(mem::replace(command, name));
    #[cfg(unix)]
    tree.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    tree.wrap(process_wrap::std::JobObject);
    let mut child = tree.spawn()?;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if cancelled() => break child.start_kill().and_then(|()| child.wait())?,
            None => thread::sleep(POLL_INTERVAL),
        }
    };
    Ok(Output {
        status,
        stdout: contents(stdout)?,
        stderr: contents(stderr)?,
    })
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

/// Does two things at once.
pub fn join<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    let flag = FLAG.with_borrow(Flag::clone);
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let other = builder.spawn_scoped(scope, || {
            obey(flag);
            beside()
        });
        let (first, other) = (here(), other.expect("a thread can be started"));
        let second = other.join();
        (
            first,
            second.unwrap_or_else(|why| panic::resume_unwind(why)),
        )
    })
}

/// Does `work` on all the items at once.
pub fn each<T: Sync, R: Send>(
    items: &[T],
    work: &(impl Fn(&T) -> Result<R> + Sync),
) -> Result<Vec<R>> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let (left, right) = items.split_at(items.len() / 2);
    let (left, right) = join(|| each(left, work), || each(right, work));
    Ok(left?.into_iter().chain(right?).collect())
}
