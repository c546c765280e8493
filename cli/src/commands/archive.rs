//! `cpw archive`: finished problems leave the `solutions` package, so the editor no longer checks them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::outcome::Outcome;
use crate::terminal::{self, GOOD, counted, safe};
use crate::workspace::{Name, Workspace, refuse_foreign_archive};
use crate::{files, selection};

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
    programs.sort_by_cached_key(|name| (name.problem().to_string(), name.is_problem()));

    let (mut moved, mut outcome) = (0, Outcome::Success);
    for family in programs.chunk_by(|a, b| a.problem() == b.problem()) {
        let files = Vec::from_iter(family.iter().map(|name| format!("{name}.rs")));
        match move_together(&files, &from, &to) {
            Ok(()) => moved += 1,
            Err(error) => {
                terminal::error(&error.context(format!("`{}` stays", family[0].problem())));
                outcome = Outcome::SetupAtFault;
            }
        }
    }
    let (done, to) = (
        ["archived", "restored"][usize::from(args.restore)],
        workspace.show(&to),
    );
    if moved > 0 {
        say!("{GOOD}{done}{GOOD:#} {} to {to}", counted(moved, "problem"));
    } else if outcome == Outcome::Success {
        say!("nothing to move: all of it is in {to} already");
    }
    Ok(outcome)
}

/// Moves all of `files`, unless one would overwrite a file or lose one that it reads.
fn move_together(files: &[String], from: &Path, to: &Path) -> Result<()> {
    for file in files {
        let (source, target) = (from.join(file), to.join(file));
        let [shown, target_shown] = [&source, &target].map(|path| files::short(path).display());
        if target.symlink_metadata().is_ok() {
            bail!("{target_shown} exists already\nrename or remove it, or {shown}");
        }
        let text = String::from_utf8_lossy(&files::read(&source)?).into_owned();
        let mut neighbours = neighbours(&text);
        neighbours.extend(fs::read_link(&source));
        let is_lost = |path: &&PathBuf| {
            let moves_too = files.iter().any(|file| path.as_os_str() == file.as_str());
            from.join(path).is_file() && !moves_too && !to.join(path).is_file()
        };
        fs::create_dir_all(to).with_context(|| format!("cannot make {}", to.display()))?;
        if let Some(lost) = neighbours.iter().find(is_lost) {
            bail!(
                "{shown} names {}, which it would not find from {}\n\
                 copy that file along, or move its code into `lib`",
                safe(lost.display()),
                files::short(to).display()
            );
        }
    }
    for file in files {
        let source = from.join(file);
        fs::rename(&source, to.join(file))
            .with_context(|| format!("cannot move {}", source.display()))?;
    }
    Ok(())
}

/// What may be a path from a source's own folder: each quoted text, and the files of `mod NAME;`.
fn neighbours(source: &str) -> Vec<PathBuf> {
    let words: Vec<_> = source.split_whitespace().collect();
    let declarations = words.windows(2).filter(|pair| pair[0] == "mod");
    let modules = declarations.filter_map(|pair| Some(pair[1].split_once(';')?.0));
    let files = modules.flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]);
    let quoted = source.split('"').map(PathBuf::from);
    quoted.chain(files.map(PathBuf::from)).collect()
}
