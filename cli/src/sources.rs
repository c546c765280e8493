//! Whether a built file still stands for its sources, going by their content and not their times.

use std::collections::BTreeMap;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::files;

/// What a built file was made of. It is kept beside that file.
pub struct Record {
    built: PathBuf,
    path: PathBuf,
}

#[derive(Deserialize, Serialize)]
struct Entry {
    /// Tells this build from one that another tool has made since.
    built_at: SystemTime,
    origin: u64,
    digests: BTreeMap<String, Option<u64>>,
}

impl Record {
    /// `variant` tells apart the builds that take turns under one name.
    pub fn of(built: &Path, variant: impl Hash) -> Self {
        Self {
            built: built.into(),
            path: built.with_added_extension(format!("{:016x}.sources", files::digest(variant))),
        }
    }

    /// Records a build. `origin` is whatever else must stay the same. The compiler may have read
    /// either text of a file that changed under it, so one that `is_in_doubt` never counts as current.
    pub fn keep(
        &self,
        origin: impl Hash,
        sources: &[PathBuf],
        is_in_doubt: impl Fn(&Path) -> bool,
    ) -> Result<()> {
        let entry = |path: &PathBuf| {
            let digest = digest(path).filter(|_| !is_in_doubt(path));
            (path.to_string_lossy().into_owned(), digest)
        };
        let entry = Entry {
            built_at: self.built.metadata()?.modified()?,
            origin: files::digest(origin),
            digests: sources.iter().map(entry).collect(),
        };
        files::replace(&self.path, serde_json::to_vec(&entry)?)
    }

    pub fn is_current(&self, origin: impl Hash) -> bool {
        self.read().is_some_and(|entry| {
            changed_at(&self.built) == Some(entry.built_at)
                && entry.origin == files::digest(origin)
                && (entry.digests.iter()).all(|(path, known)| digest(Path::new(path)) == *known)
        })
    }

    pub fn sources(&self) -> Vec<PathBuf> {
        let paths = self
            .read()
            .into_iter()
            .flat_map(|entry| entry.digests.into_keys());
        paths.map(PathBuf::from).collect()
    }

    fn read(&self) -> Option<Entry> {
        serde_json::from_slice(&fs::read(&self.path).ok()?).ok()
    }
}

fn digest(path: &Path) -> Option<u64> {
    fs::read(path).ok().map(files::digest)
}

pub fn changed_at(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Whether a file's own time says that it was saved between `start` and now.
pub fn is_saved_since(path: &Path, start: SystemTime) -> bool {
    changed_at(path).is_some_and(|time| (start..SystemTime::now()).contains(&time))
}

/// The same, but also if it was put in place with an older time, as `mv` and `cp -p` do.
pub fn is_touched_since(path: &Path, start: SystemTime) -> bool {
    #[cfg(unix)]
    if let Ok(file) = path.metadata() {
        use std::os::unix::fs::MetadataExt;
        let age = std::time::Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
        return (start..SystemTime::now()).contains(&(SystemTime::UNIX_EPOCH + age));
    }
    is_saved_since(path, start)
}

/// The prerequisites in a compiler's list of what it read, which has the form of a Makefile.
pub fn in_dep_info(text: &str) -> Vec<PathBuf> {
    let joined = text.replace("\r\n", "\n").replace("\\\n", " ");
    let rules = joined.lines().filter(|line| !line.starts_with('#'));
    let lists = rules.filter_map(|rule| Some(rule.split_once(": ")?.1.replace("\\ ", "\0")));
    let unescaped = |word: &str| {
        word.replace('\0', " ")
            .replace("\\#", "#")
            .replace("$$", "$")
    };
    let words = |list: String| Vec::from_iter(list.split_ascii_whitespace().map(unescaped));
    lists.flat_map(words).map(PathBuf::from).collect()
}
