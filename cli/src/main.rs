//! `cpw`: the workspace's conventions, the commands, and all printing.

#[macro_use]
mod terminal;

mod address;
mod archiving;
mod bundling;
mod cargo;
mod codecs;
mod commands;
mod debugging;
mod diagnosis;
mod drafting;
mod files;
mod importing;
mod interrupt;
mod judges;
mod judging;
mod locate;
mod outbox;
mod outcome;
mod preferences;
mod process;
mod programs;
mod progress;
mod scoring;
mod selection;
mod server;
mod skeleton;
mod sources;
mod stressing;
mod submitting;
mod templates;
mod testing;
mod upgrading;
mod watching;
mod workspace;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use commands::Cli;

fn main() -> ExitCode {
    if let Some(code) = commands::score::run_as_helper() {
        return code;
    }
    commands::completions::answer_the_shell(Cli::command);
    outcome::exit_code(Cli::parse().command.run())
}
