//! Runs cargo and compilers, and ends them with all their children when they are called off.

use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result};
use cpw_judge::Cancelled;

use crate::interrupt;

/// The output of `command`, or as much of it as came before it was called off.
pub fn output_so_far(command: &mut Command, cancelled: Cancelled) -> Result<Output> {
    // Ctrl-C does not reach a tree of its own, so it has to be passed on.
    interrupt::catch();
    let is_called_off = || cancelled() || interrupt::requested();
    cpw_builds::output_until(command.stdin(Stdio::null()), &is_called_off)
        .with_context(|| format!("cannot run {}", command.get_program().display()))
}

pub fn output(command: &mut Command, cancelled: Cancelled) -> Result<Output> {
    let output = output_so_far(command, cancelled)?;
    interrupt::check(cancelled).map(|()| output)
}
