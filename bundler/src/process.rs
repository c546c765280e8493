//! Runs cargo and rustc, and ends them if the bundle is no longer wanted.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, Output};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::error::{Error, Result, failed_to};

pub const POLL_INTERVAL: Duration = Duration::from_millis(3);

/// Raised to cancel.
pub type Flag = Arc<AtomicBool>;

thread_local!(static FLAG: RefCell<Flag> = RefCell::default());

/// Makes the commands that this thread runs heed a flag.
pub fn obey(flag: Flag) {
    FLAG.set(flag);
}

pub fn output_of(command: &mut Command) -> Result<Output> {
    let program = command.get_program().display();
    let action = format!("run {program}, which https://rustup.rs installs");
    run(command)
        .map_err(failed_to(action))?
        .ok_or(Error::Cancelled)
}

/// Output goes to files, since a pipe would need a thread to keep it from filling.
fn run(command: &mut Command) -> io::Result<Option<Output>> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut child = command
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?)
        .spawn()?;
    while !FLAG.with_borrow(|flag| flag.load(Ordering::Relaxed)) {
        if let Some(status) = child.try_wait()? {
            let (stdout, stderr) = (contents(stdout)?, contents(stderr)?);
            return Ok(Some(Output {
                status,
                stdout,
                stderr,
            }));
        }
        thread::sleep(POLL_INTERVAL);
    }
    child.kill()?;
    child.wait().map(|_| None)
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}
