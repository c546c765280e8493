//! Runs cargo and compilers, and ends them with all their children when they are called off.

use std::io::{self, Read};
use std::process::{Command, Output, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use cpw_judge::{Cancelled, ProcessTree};

use crate::interrupt;

/// The output of `command`, or as much of it as came before it was called off.
pub fn output_so_far(command: &mut Command, cancelled: Cancelled) -> Result<Output> {
    // Ctrl-C does not reach a tree of its own, so it has to be passed on.
    interrupt::catch();
    command.stdin(Stdio::null());
    let mut tree = ProcessTree::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let stdout = collect(tree.child().stdout.take().expect("stdout is piped"));
    let stderr = collect(tree.child().stderr.take().expect("stderr is piped"));
    let mut status = None;
    while status.is_none() && !cancelled() && !interrupt::requested() {
        thread::sleep(Duration::from_millis(1));
        status = tree.child().try_wait()?;
    }
    drop(tree);
    Ok(Output {
        status: status.unwrap_or_default(),
        stdout: stdout.join().expect("reading does not panic")?,
        stderr: stderr.join().expect("reading does not panic")?,
    })
}

pub fn output(command: &mut Command, cancelled: Cancelled) -> Result<Output> {
    let output = output_so_far(command, cancelled)?;
    interrupt::check(cancelled).map(|()| output)
}

fn collect(mut pipe: impl Read + Send + 'static) -> JoinHandle<io::Result<Vec<u8>>> {
    let mut bytes = Vec::new();
    thread::spawn(move || pipe.read_to_end(&mut bytes).map(|_| bytes))
}
