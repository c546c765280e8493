//! Whether a built file still stands for its sources, going by their content and not their times.

use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use cpw_builds::{Stamps, is_touched_since};
use cpw_judge::Cancelled;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::workspace::files_below;

/// A file that has lain untouched this long cannot be saved again with the same time.
const SETTLED: Duration = Duration::from_secs(60);

/// What a built file was made of. It is kept beside that file.
pub struct Record {
    built: PathBuf,
    path: PathBuf,
}

/// The files that a build depends on.
#[derive(Default)]
pub struct Inputs {
    pub read: Vec<PathBuf>,
    /// These are checked by their [`metadata_digest`] alone, such as files that must stay missing.
    pub unread: Vec<PathBuf>,
    /// The environment variables that it read.
    pub variables: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct Entry {
    /// Tells this build from one that another tool has made since.
    built_at: SystemTime,
    /// `None` if a source changed during the build, which may then have read either text.
    origin: Option<u64>,
    stamps: Stamps,
    /// Sources that are known by their metadata. `lib` and C++'s headers have hundreds of files, and
    /// reading them all would take longer than a small problem's cases do.
    settled: Vec<PathBuf>,
    unread: Vec<PathBuf>,
    metadata: u64,
}

impl Record {
    /// `variant` tells apart the builds that take turns under one name.
    pub fn of(built: &Path, variant: impl Hash) -> Self {
        Self {
            built: built.into(),
            path: built.with_added_extension(format!("{:016x}.sources", files::digest(variant))),
        }
    }

    /// Records a build that began at `started`. `origin` is whatever else must stay the same.
    pub fn keep_build(&self, origin: impl Hash, inputs: Inputs, started: SystemTime) -> Result<()> {
        self.keep(origin, inputs, started, |file| {
            is_touched_since(file, started)
        })
    }

    /// As [`Self::keep_build`]. If a recent source `is_in_doubt`, the build never counts as current.
    pub fn keep(
        &self,
        origin: impl Hash,
        inputs: Inputs,
        started: SystemTime,
        is_in_doubt: impl Fn(&Path) -> bool,
    ) -> Result<()> {
        let mut read = inputs.read;
        read.sort();
        read.dedup();
        // Only Unix has a time that every change to a file sets.
        let is_settled = |file: &PathBuf| {
            cfg!(unix) && file.is_file() && !is_touched_since(file, started - SETTLED)
        };
        let (settled, recent): (Vec<_>, _) = read.into_iter().partition(is_settled);
        let stamps = Stamps::of(recent).with_variables(inputs.variables);
        let origin = (!stamps.paths().any(is_in_doubt)).then(|| files::digest(origin));
        let entry = Entry {
            built_at: self.built.metadata()?.modified()?,
            origin,
            stamps,
            metadata: metadata_digest(settled.iter().chain(&inputs.unread)),
            settled,
            unread: inputs.unread,
        };
        // A path that is not Unicode has no JSON. Without a record, the file is only built again.
        files::replace(&self.path, serde_json::to_vec(&entry).unwrap_or_default())
    }

    pub fn is_current(&self, origin: impl Hash) -> bool {
        self.read().is_some_and(|entry| {
            changed_at(&self.built) == Some(entry.built_at)
                && entry.origin == Some(files::digest(origin))
                && entry.stamps.are_current()
                && entry.metadata == metadata_digest(entry.settled.iter().chain(&entry.unread))
        })
    }

    /// Whether `file` was among the build's [`Inputs::unread`].
    pub fn has_unread(&self, file: &PathBuf) -> bool {
        self.read().is_some_and(|entry| entry.unread.contains(file))
    }

    pub fn sources(&self) -> Vec<PathBuf> {
        let Some(entry) = self.read() else {
            return Vec::new();
        };
        let recent = entry.stamps.paths().map(PathBuf::from);
        recent.chain(entry.settled).collect()
    }

    fn read(&self) -> Option<Entry> {
        serde_json::from_slice(&fs::read(&self.path).ok()?).ok()
    }
}

/// A folder in the user's cache, one for each `key`. `fill` gets it empty, and returns the files that
/// it read. It is called again when one of those or `origin` changes, or a file that it made does.
pub fn cached_folder(
    kind: &str,
    key: impl Hash,
    origin: impl Hash,
    cancelled: Cancelled,
    fill: impl FnOnce(&Path) -> Result<Vec<PathBuf>>,
) -> Result<PathBuf> {
    let home = files::cache_folder(kind, key)?;
    let _turn = files::lock(&home, cancelled)?;
    let (folder, mark) = (home.join("files"), home.join("whole"));
    let record = Record::of(&mark, ());
    if record.is_current(&origin) && folder.is_dir() {
        return Ok(folder);
    }
    // An interrupted run must leave no mark.
    let _ = fs::remove_file(&mark);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let started = SystemTime::now();
    let inputs = Inputs {
        read: fill(&folder)?,
        unread: Vec::from_iter(files_below(&folder)?.iter().map(|name| folder.join(name))),
        variables: Vec::new(),
    };
    files::replace(&mark, "")?;
    record.keep_build(origin, inputs, started)?;
    Ok(folder)
}

/// Changes when one of `paths` is written, replaced, made or removed. No file is read.
pub fn metadata_digest<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> u64 {
    let facts = |path: &PathBuf| {
        let metadata = path.metadata().ok()?;
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = metadata.created().ok();
        Some((metadata.len(), metadata.modified().ok(), identity))
    };
    files::digest(Vec::from_iter(paths.into_iter().map(facts)))
}

pub fn changed_at(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Whether a file's modification time says that it was saved between `start` and now.
pub fn is_saved_since(path: &Path, start: SystemTime) -> bool {
    changed_at(path).is_some_and(|time| (start..SystemTime::now()).contains(&time))
}
