//! `cpw run`: a program on the terminal's own input and output.

use std::process::Command;

use anyhow::{Context, Result};

use super::Outcome;
use crate::cargo;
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
    let exe = match cargo::build_one(&workspace, &name, &|| false)? {
        Ok(exe) => exe,
        Err(error) => {
            say_err!("{error}");
            return Ok(Outcome::ProgramAtFault);
        }
    };
    let status = Command::new(&exe)
        .args(args.arguments)
        .status()
        .with_context(|| format!("cannot start {}", workspace.show(&exe)))?;
    if status.success() {
        return Ok(Outcome::Success);
    }
    say_err!("`{name}` ended with {status}");
    Ok(Outcome::ProgramAtFault)
}
