//! Runs a tool, and ends it with all that it started once it is no longer wanted.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, Output};
use std::time::Duration;
use std::{mem, thread};

use process_wrap::std::CommandWrap;

pub const POLL_INTERVAL: Duration = Duration::from_millis(2);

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
