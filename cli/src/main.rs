//! `cpw`: the workspace's conventions, the commands, and all printing.

#[macro_use]
mod terminal;

mod bundling;
mod cargo;
mod commands;
mod files;
mod importing;
mod interrupt;
mod judging;
mod stressing;
mod subject;
mod templates;
mod watching;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use commands::{Command, Outcome};

/// Test, stress and bundle Rust solutions to programming contests
#[derive(Parser)]
#[command(name = "cpw", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    commands::completions::answer_the_shell();
    let outcome = Cli::parse().command.run();
    if interrupt::requested() {
        return ExitCode::from(interrupt::EXIT_CODE);
    }
    match outcome.and_then(|outcome| terminal::finish().map(|()| outcome)) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::ProgramAtFault) => ExitCode::from(1),
        Ok(Outcome::SetupAtFault) => ExitCode::from(2),
        Err(error) => {
            terminal::error(&error);
            ExitCode::from(2)
        }
    }
}
