//! `cpw run`: a program on the terminal's own input and output.

use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Outcome;
use crate::interrupt;
use crate::judging::Builds;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// A problem, or a side program by its full name
    name: String,
    /// Arguments for the program, such as a generator's seed
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<std::ffi::OsString>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let name = workspace.program(&args.name)?;
    let builds = Builds::of(&workspace, [&name], &interrupt::requested)?;
    let exe = match builds.get(&name) {
        Ok(exe) => exe,
        Err(error) => {
            say_err!("{error}");
            return Ok(Outcome::ProgramAtFault);
        }
    };
    let mut child = Command::new(exe)
        .args(args.arguments)
        .spawn()
        .with_context(|| format!("cannot start {}", workspace.show(exe)))?;
    let status = loop {
        // Building made `cpw` catch the signals that would have ended it.
        if interrupt::requested() {
            child.kill()?;
            child.wait()?;
            return Ok(Outcome::ProgramAtFault);
        }
        match child.try_wait()? {
            Some(status) => break status,
            None => thread::sleep(Duration::from_millis(2)),
        }
    };
    if status.success() {
        return Ok(Outcome::Success);
    }
    say_err!("`{name}` ended with {status}");
    Ok(Outcome::ProgramAtFault)
}
