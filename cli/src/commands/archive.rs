//! `cpw archive`: finished problems leave the `solutions` package, so the editor no longer checks them.

use anyhow::Result;

use crate::archiving::Move;
use crate::outcome::Outcome;
use crate::selection;
use crate::terminal::{self, GOOD, counted};
use crate::workspace::{Name, Workspace, refuse_foreign_archive};

#[derive(clap::Args)]
pub struct Args {
    /// Problems, patterns such as 'abc3*', or contests
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// Bring them back from the archive
    #[arg(long)]
    restore: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    refuse_foreign_archive(workspace.root())?;
    let (mut from, mut to) = (workspace.sources_dir(), workspace.archive_dir());
    let mut programs = workspace.programs()?;
    if args.restore {
        (from, to, programs) = (to, from, workspace.archived()?);
    }
    let chosen = selection::many(&workspace, &args.names)?;
    let chosen: Vec<_> = chosen.iter().map(Name::problem).collect();
    programs.retain(|name| chosen.contains(&name.problem()));

    let mut moving = Move { from, to, programs };
    let refusals = moving.drop_what_would_break(&workspace)?;
    refusals.iter().for_each(terminal::error);
    moving.apply()?;

    let moved = moving.programs.iter().map(Name::problem);
    let moved = std::collections::HashSet::<Name>::from_iter(moved).len();
    let done = if args.restore { "restored" } else { "archived" };
    let to = workspace.show(&moving.to);
    if moved > 0 {
        say!("{GOOD}{done}{GOOD:#} {} to {to}", counted(moved, "problem"));
    } else if refusals.is_empty() {
        say!("nothing to move: all of it is in {to} already");
    }
    Ok(match refusals.is_empty() {
        true => Outcome::Success,
        false => Outcome::SetupAtFault,
    })
}
