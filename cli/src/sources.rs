//! Whether a built file still stands for its sources, going by their content and not their times.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::files;

/// What a built file was made of. It is kept beside that file.
#[derive(Deserialize, Serialize)]
pub struct Record {
    /// Tells this build from one that another tool has made since.
    built_at: SystemTime,
    digests: BTreeMap<String, Option<u64>>,
}

impl Record {
    /// `None` if nothing is known of the file that is there now.
    pub fn of(built: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(beside(built)).ok()?).ok()?;
        (record.built_at == built.metadata().ok()?.modified().ok()?).then_some(record)
    }

    /// Records a build that began at `started`.
    pub fn keep<'a>(
        built: &Path,
        sources: impl IntoIterator<Item = &'a PathBuf>,
        started: SystemTime,
    ) -> Result<()> {
        let entry = |path: &PathBuf| {
            // The compiler may have read either text of a file that changed under it.
            let digest = digest(path).filter(|_| !has_changed_since(path, started));
            (path.to_string_lossy().into_owned(), digest)
        };
        let record = Self {
            built_at: built.metadata()?.modified()?,
            digests: sources.into_iter().map(entry).collect(),
        };
        files::replace(&beside(built), serde_json::to_vec(&record)?)
    }

    pub fn is_current(&self) -> bool {
        let mut digests = self.digests.iter();
        digests.all(|(path, known)| digest(Path::new(path)) == *known)
    }
}

fn beside(built: &Path) -> PathBuf {
    built.with_added_extension("sources")
}

fn digest(path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    fs::read(path).ok()?.hash(&mut hasher);
    Some(hasher.finish())
}

fn has_changed_since(path: &Path, started: SystemTime) -> bool {
    let changed = path.metadata().and_then(|found| found.modified());
    changed.is_ok_and(|changed| (started..SystemTime::now()).contains(&changed))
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
