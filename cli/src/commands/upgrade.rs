//! `cpw upgrade`: a workspace gets this version's `lib`, templates and justfile.

use anyhow::{Result, ensure};

use crate::outcome::Outcome;
use crate::skeleton;
use crate::terminal::{BAD, CAUTION, GOOD, counted, safe};
use crate::upgrading::{Kind, Upgrade, spare_name};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Show what would be done, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args, cli: &clap::Command) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    ensure!(
        !workspace.root().join("cli/templates/workspace").exists(),
        "this is a clone of cpw, which `git pull` brings up to date\n\
         `upgrade` is for a workspace that `cpw init` has made"
    );
    let upgrade = Upgrade::plan(workspace.root(), skeleton::files(cli)?)?;
    if !upgrade.namesakes.blocking.is_empty() {
        for module in &upgrade.namesakes.blocking {
            say!("{BAD}CONFLICT{BAD:#}  lib/src/{module}  the new lib has a module of this name");
        }
        say!("nothing was written; rename yours, as `my_matrix` for `matrix`, and upgrade again");
        return Ok(Outcome::ProgramAtFault);
    }
    let backup = match args.dry_run {
        true => None,
        false => upgrade.apply()?,
    };
    // What needs the user's eye comes last, where it stays on the screen.
    let mut changes: Vec<_> = upgrade.changes().collect();
    changes.sort();
    for &(kind, path) in &changes {
        let (style, word, remark) = match kind {
            Kind::Added => (GOOD, "added", ""),
            Kind::Updated => (GOOD, "updated", ""),
            Kind::Removed => (GOOD, "removed", ""),
            Kind::Merged => (GOOD, "merged", "  with your edits"),
            Kind::Kept => (CAUTION, "kept", "  as you have it, without cpw's changes"),
            Kind::Orphaned => (
                CAUTION,
                "unused",
                "  cpw no longer has it; move your edits out of it",
            ),
        };
        say!("{style}{word:9}{style:#} {}{remark}", safe(path));
    }
    for module in &upgrade.namesakes.renamed {
        say!(
            "{CAUTION}renamed{CAUTION:#}   cplib::{module} stays yours, so the new one is cplib::{}",
            spare_name(module)
        );
    }
    for (path, why) in &upgrade.conflicts {
        say!("{BAD}CONFLICT{BAD:#}  {}  {}", safe(path), safe(why));
    }
    if let Some(folder) = backup {
        say!("the files as they were lie in {}", workspace.show(&folder));
    }
    let changed = changes
        .iter()
        .filter(|(kind, _)| *kind < Kind::Kept)
        .count();
    let files = counted(changed, "file");
    match (upgrade.conflicts.len(), changed) {
        (0, 0) => say!("the workspace is up to date"),
        _ if args.dry_run => say!("{files} would change; nothing was written"),
        (0, _) => {
            say!("{GOOD}upgraded{GOOD:#} {files}; `just test` shows whether all still passes")
        }
        (conflicts, _) => say!(
            "upgraded {files}; {BAD}settle {}{BAD:#} before you build",
            counted(conflicts, "conflict")
        ),
    }
    Ok(match upgrade.conflicts.is_empty() {
        true => Outcome::Success,
        false => Outcome::ProgramAtFault,
    })
}
