//! `cpw run`: a program on the terminal's own input and output.

use std::io::{self, IsTerminal};
use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use cpw_judge::{Fault, Limits, MIB};

use crate::judging::Builds;
use crate::outcome::Outcome;
use crate::terminal::{self, FAINT, safe};
use crate::workspace::{Name, Settings, Side, Workspace};
use crate::{files, interrupt};

const POLL: Duration = Duration::from_millis(2);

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
    let settings = settings(&workspace, &name)?;
    let builds = Builds::of(&workspace, [&name], &interrupt::requested)?;
    let exe = match builds.get(&name) {
        Ok(exe) => exe,
        Err(error) => {
            say_err!("{error}");
            return Ok(Outcome::ProgramAtFault);
        }
    };
    if io::stdin().is_terminal() {
        let key = terminal::END_OF_INPUT_KEY;
        say_err!("{FAINT}running {name}; {key} ends its input{FAINT:#}");
    }

    let stack = settings.memory_limit.map(|mib| mib * MIB);
    let mut command = exe.command_with_stack(stack.unwrap_or(Limits::default().memory));
    // A problem's named files stand in for the terminal, in a folder where they overwrite nothing.
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    if settings.file_names() != [None, None] {
        command.current_dir(scratch.path());
    }
    if let Some(file) = &settings.input_file {
        files::replace(&scratch.path().join(file), all_of_stdin()?)?;
    }
    let child = command.args(args.arguments).spawn();
    let status =
        wait(child.with_context(|| format!("cannot start {}", workspace.show(exe.path())))?)?;
    if let Some(file) = &settings.output_file {
        match fs::read(scratch.path().join(file)) {
            Ok(output) => terminal::data(output),
            Err(_) if !status.success() => {}
            Err(error) => terminal::warning(format!("cannot read its {}: {error}", safe(file))),
        }
    }
    let Some(fault) = Fault::of_status(status) else {
        return Ok(Outcome::Success);
    };
    if !interrupt::requested() {
        say_err!("{name}: {fault}");
    }
    Ok(Outcome::ProgramAtFault)
}

/// A problem's settings are for the programs that solve it.
fn settings(workspace: &Workspace, name: &Name) -> Result<Settings> {
    let of_the_jury = [Side::Gen, Side::Checker, Side::Interactor].map(|side| name.side(side));
    match of_the_jury.contains(name) {
        true => Ok(Settings::default()),
        false => workspace.settings(name),
    }
}

/// Building has made `cpw` catch the signals that would have ended it, so both waits poll.
fn all_of_stdin() -> Result<String> {
    let reader = thread::spawn(|| io::read_to_string(io::stdin()));
    while !reader.is_finished() {
        interrupt::check(&|| false)?;
        thread::sleep(POLL);
    }
    let input = reader.join().expect("reading does not panic");
    input.context("cannot read stdin")
}

fn wait(mut child: Child) -> io::Result<ExitStatus> {
    loop {
        if interrupt::requested() {
            child.kill()?;
        }
        match child.try_wait()? {
            Some(status) => return Ok(status),
            None => thread::sleep(POLL),
        }
    }
}
