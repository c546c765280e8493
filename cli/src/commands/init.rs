//! `cpw init`: a workspace that is the user's own, with no path back to where `cpw` came from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::outcome::Outcome;
use crate::preferences::is_on_path;
use crate::skeleton::TASKS;
use crate::skeleton::record::{self, Record};
use crate::terminal::{self, GOOD, safe};
use crate::workspace::{entry_names, files_below};
use crate::{files, skeleton};

const FOLDERS: [&str; 2] = ["solutions/src/bin", "testcases"];

type Contents = BTreeMap<String, Vec<u8>>;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

pub fn run(Args { dir }: Args, cli: &clap::Command) -> Result<Outcome> {
    let shown = safe(dir.display());
    ensure!(
        !dir.is_file(),
        "{shown} is a file\n`cpw init` needs a new or empty folder"
    );
    let mut shipped = skeleton::files(cli)?;
    if differs(&dir.join(TASKS), shipped[TASKS].as_bytes()) {
        shipped.remove(TASKS);
    }
    let texts = shipped.clone().into_iter();
    let mut contents = Contents::from_iter(texts.map(|(path, text)| (path, text.into_bytes())));
    contents.insert(record::PATH.into(), Record::of(shipped).to_bytes()?);
    if let Some(entry) = obstacle(&dir, &contents)? {
        let upgrade = match dir.join("solutions/Cargo.toml").exists() {
            true => "\nin a workspace, `cpw upgrade` brings the files up to date",
            false => "",
        };
        bail!(
            "{shown} is not empty: it has {}\n\
             nothing was written; `cpw init` needs a new or empty folder{upgrade}",
            safe(entry)
        );
    }

    for folder in FOLDERS.map(|folder| dir.join(folder)) {
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    // The root manifest comes last, so that nothing takes half a workspace for a whole one.
    let manifest = contents.remove_entry("Cargo.toml");
    for (path, bytes) in contents.into_iter().chain(manifest) {
        files::create(&dir.join(path), bytes)?;
    }

    say!("{GOOD}made a workspace{GOOD:#} in {shown}; there,");
    say!("  just listen --watch   takes problems from the browser, and judges each save");
    say!("  just new NAME         starts one by hand");
    say!("  the first build compiles the crates, so start `just listen` ahead of the contest");
    if !is_on_path("cpw") {
        terminal::warning(
            "its justfile calls `cpw`, which is not on PATH\n\
             `cargo install --path cli`, in cpw's sources, puts it there",
        );
    }
    Ok(Outcome::Success)
}

/// Something of the user's in `dir`. Hidden entries, such as `.git`, may stay unless one is ours
/// to write. So may all that an interrupted `init` has written, but a finished one is in use.
fn obstacle(dir: &Path, contents: &Contents) -> Result<Option<String>> {
    let is_foreign = |entry: &String| {
        let mut ours = contents.keys().map(String::as_str).chain(FOLDERS);
        !ours.any(|path| Path::new(path).starts_with(entry))
    };
    // The top comes first, so that a wrong `dir`, however large, is not walked.
    if let Some(entry) = entry_names(dir)?.into_iter().filter(is_foreign).min() {
        return Ok(Some(entry));
    }
    let changed = (contents.iter()).find(|(path, bytes)| differs(&dir.join(path), bytes));
    let added = (files_below(dir)?.into_iter()).find(|path| !contents.contains_key(path));
    let is_finished = contents.keys().all(|path| dir.join(path).exists());
    Ok(added
        .or(changed.map(|(path, _)| path.clone()))
        .or(is_finished.then(|| "a whole workspace".into())))
}

/// Whether `file` is there, and holds something else.
fn differs(file: &Path, bytes: &[u8]) -> bool {
    file.symlink_metadata().is_ok() && !fs::read(file).is_ok_and(|found| found == bytes)
}
