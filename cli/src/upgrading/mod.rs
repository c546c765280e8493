//! Brings the files that `cpw` gave a workspace up to date, and keeps the user's edits of them.

mod change;
mod keys;
mod lines;
mod namesakes;
mod recipes;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use change::Change;
pub use change::Kind;
use namesakes::Namesakes;
pub use namesakes::spare_name;

use crate::files;
use crate::skeleton::record::{self, Files, Record, Step};

const BACKUPS: &str = ".cpw/before-upgrade";
const SOLUTIONS: &str = "solutions/Cargo.toml";

pub struct Upgrade<'u> {
    root: &'u Path,
    /// What each file stands on now, and what it will once the changes are made.
    before: Files,
    after: Files,
    changes: BTreeMap<String, Change>,
    /// What the user has to settle, by file.
    pub conflicts: BTreeMap<String, String>,
    pub namesakes: Namesakes,
}

impl<'u> Upgrade<'u> {
    /// Reads the workspace at `root`, and writes nothing.
    pub fn plan(root: &'u Path, mut ours: Files) -> Result<Self> {
        let Record { shipped, underway } = Record::load(root)?;
        let mut upgrade = Self {
            root,
            before: shipped,
            after: Files::new(),
            changes: BTreeMap::new(),
            conflicts: BTreeMap::new(),
            namesakes: Namesakes::default(),
        };
        for (path, step) in underway {
            if text_at(root, &path).is_ok_and(|text| text == Some(step.written)) {
                upgrade.before.insert(path, step.shipped);
            }
        }
        // The user has a library of their own elsewhere, which lacks the features that ours has.
        let has_lib = root.join("lib").exists();
        ours.retain(|path, _| has_lib || !path.starts_with("lib/"));
        if let (Some(base), Some(ours)) = (upgrade.before.get(SOLUTIONS), ours.get_mut(SOLUTIONS)) {
            *ours = change::with_edition_of(base, if has_lib { ours } else { base });
        }
        let yours = |path: &str| text_at(root, path).unwrap_or(Some(String::new()));
        upgrade.namesakes = namesakes::settle(&mut ours, &upgrade.before, yours);
        let paths: BTreeSet<_> = upgrade.before.keys().chain(ours.keys()).cloned().collect();
        let is_inside = |path: &&String| {
            (Path::new(path).components()).all(|part| matches!(part, Component::Normal(_)))
        };
        for path in paths.iter().filter(is_inside) {
            upgrade.consider(path, ours.get(path));
        }
        // rustc refuses a module that is both a file and a folder.
        for module in ours.keys().filter_map(|path| path.strip_suffix("/mod.rs")) {
            let file = format!("{module}.rs");
            let goes =
                (upgrade.changes.get(&file)).is_some_and(|change| change.kind == Kind::Removed);
            if root.join(&file).exists() && !goes {
                let why = format!(
                    "it is now the folder {module}; move your edits there, and remove this file"
                );
                upgrade.conflicts.insert(file, why);
            }
        }
        Ok(upgrade)
    }

    fn consider(&mut self, path: &str, ours: Option<&String>) {
        let base = self.before.get(path).map(String::as_str);
        let mut result = text_at(self.root, path).map_err(|error| format!("{error:#}"));
        let mut next_base = base.map(String::from);
        // A file that is unreadable or still in conflict stays as it is, and so does its base.
        if let Ok(yours) = &mut result
            && conflict_in(yours.as_deref()).is_none()
        {
            next_base = ours.cloned();
            if let Some(change) = change::of(path, base, yours.as_deref(), next_base.as_deref()) {
                yours.clone_from(&change.text);
                if change.kind == Kind::Kept && base.is_none() {
                    // The user's own file does not descend from ours, so it is never merged.
                    next_base = None;
                }
                self.changes.insert(path.into(), change);
            }
        }
        self.after.extend(next_base.map(|text| (path.into(), text)));
        let conflict = result.map_or_else(Some, |text| conflict_in(text.as_deref()));
        self.conflicts
            .extend(conflict.map(|why| (path.into(), why)));
    }

    /// Those that have no conflict.
    pub fn changes(&self) -> impl Iterator<Item = (Kind, &str)> {
        let all = self.changes.iter();
        let settled = all.filter(|(path, _)| !self.conflicts.contains_key(*path));
        settled.map(|(path, change)| (change.kind, path.as_str()))
    }

    /// Copies each file that is about to be rewritten or removed into a new folder, and gives that
    /// folder if there was any.
    fn back_up(&self) -> Result<Option<PathBuf>> {
        let backups = self.root.join(BACKUPS);
        let mut folders = (1..).map(|number| backups.join(number.to_string()));
        let folder = folders
            .find(|folder| !folder.exists())
            .expect("numbers do not end");
        for (path, change) in &self.changes {
            let (file, copy) = (self.root.join(path), folder.join(path));
            if (change.text.is_some() || change.kind == Kind::Removed) && file.exists() {
                files::create(&backups.join(".gitignore"), "*\n")?;
                fs::create_dir_all(copy.with_file_name(""))
                    .and_then(|()| fs::copy(file, &copy))
                    .with_context(|| format!("cannot keep a copy of {path}"))?;
            }
        }
        Ok(folder.exists().then_some(folder))
    }

    /// Gives the folder with the files as they were. The steps are recorded before any is taken, so
    /// a later run knows which of them were.
    pub fn apply(&self) -> Result<Option<PathBuf>> {
        let backup = self.back_up()?;
        let mut record = Record::of(self.before.clone());
        for (path, change) in &self.changes {
            if let Some(written) = change.text.clone() {
                let shipped = self.after[path].clone();
                (record.underway).insert(path.clone(), Step { shipped, written });
            }
        }
        let save =
            |record: Record| files::replace(&self.root.join(record::PATH), record.to_bytes()?);
        save(record)?;
        for (path, change) in &self.changes {
            let file = self.root.join(path);
            if let Some(text) = &change.text {
                write(&file, text)?;
            } else if change.kind == Kind::Removed {
                fs::remove_file(&file).with_context(|| format!("cannot remove {path}"))?;
            }
        }
        save(Record::of(self.after.clone()))?;
        Ok(backup)
    }
}

/// With LF line ends and a final newline, however an editor or git has saved it.
fn text_at(root: &Path, path: &str) -> Result<Option<String>> {
    let file = root.join(path);
    let text = file
        .exists()
        .then(|| files::read_text(files::short(&file)))
        .transpose()?;
    Ok(text.map(|text| text.lines().flat_map(|line| [line, "\n"]).collect()))
}

/// Keeps the file's line ends, and a link to it.
fn write(file: &Path, text: &str) -> Result<()> {
    let has_crlf = fs::read_to_string(file).is_ok_and(|old| old.contains("\r\n"));
    let text = text.replace('\n', if has_crlf { "\r\n" } else { "\n" });
    files::replace(&file.canonicalize().unwrap_or_else(|_| file.into()), text)
}

fn conflict_in(text: Option<&str>) -> Option<String> {
    let line = 1 + text?.lines().position(|line| line == lines::CONFLICT)?;
    Some(format!(
        "line {line}: your edit and ours are both marked there; keep what you want"
    ))
}
