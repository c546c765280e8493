//! One module for each command, with its `Args` and its `run`.

pub mod archive;
pub mod bundle;
pub mod case;
pub mod completions;
pub mod init;
pub mod list;
pub mod listen;
pub mod new;
pub mod run;
pub mod score;
pub mod shape;
pub mod side;
pub mod stress;
pub mod submit;
pub mod test;
pub mod tune;
pub mod upgrade;
pub mod watch;

use clap::CommandFactory;

use crate::outcome::Outcome;
use crate::preferences;

/// Test, stress and bundle Rust solutions to programming contests
#[derive(clap::Parser)]
#[command(name = "cpw", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start a solution from a template
    New(new::Args),
    /// Judge solutions on their cases
    Test(test::Args),
    /// Make the one file to submit
    Bundle(bundle::Args),
    /// Check the bundle, and hand it to your browser
    Submit(submit::Args),
    /// Build a solution and run it on the terminal
    Run(run::Args),
    /// Add a case from stdin or the editor
    Case(case::Args),
    /// Show the input format that a problem's samples suggest
    Shape(shape::Args),
    /// Start a problem's generator, brute force, checker, interactor or scorer
    Side(side::Args),
    /// Search for an input on which a solution fails, and shrink it
    Stress(stress::Args),
    /// Score a heuristic solution on many inputs, and compare it with earlier runs
    Score(score::Args),
    /// Search for the best values of a heuristic solution's parameters
    Tune(tune::Args),
    /// Take problems from the Competitive Companion extension
    Listen(listen::Args),
    /// Judge again on each save, and bundle what passes
    Watch(watch::Args),
    /// List the problems
    List(list::Args),
    /// Take finished problems out of the editor's checks; they still run by name
    Archive(archive::Args),
    /// Bring the workspace's lib, templates and justfile up to date, and keep your edits
    Upgrade(upgrade::Args),
    /// Print a shell's script for completing commands and problems' names
    Completions(completions::Args),
    /// Make a workspace of your own
    Init(init::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Outcome> {
        // These two stop at a mistake there. It is better heard of before the contest.
        if !matches!(self, Self::Listen(_) | Self::Submit(_)) {
            preferences::warn_of_mistake();
        }
        match self {
            Self::New(args) => new::run(args),
            Self::Test(args) => test::run(args),
            Self::Bundle(args) => bundle::run(args),
            Self::Submit(args) => submit::run(args),
            Self::Case(args) => case::run(args),
            Self::Listen(args) => listen::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Init(args) => init::run(args, &Cli::command()),
            Self::Watch(args) => watch::run(args),
            Self::List(args) => list::run(args),
            Self::Archive(args) => archive::run(args),
            Self::Score(args) => score::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Upgrade(args) => upgrade::run(args, &Cli::command()),
            Self::Run(args) => run::run(args),
            Self::Shape(args) => shape::run(args),
            Self::Side(args) => side::run(args),
            Self::Stress(args) => stress::run(args),
        }
    }
}
