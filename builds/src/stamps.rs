//! What some files and environment variables held when a thing was built from them.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

/// A larger file is no source, and is stamped by its size and time.
const MAX_READ_BYTES: u64 = 16 << 20;

/// How far a file's time may lag the clock.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// A hash that is the same in every run.
pub fn digest(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = Xxh64::new(0);
    value.hash(&mut hasher);
    hasher.finish()
}

/// A missing file or an unset variable is stamped too, since making it may change a build.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamps {
    files: Vec<(PathBuf, Option<u64>)>,
    variables: BTreeMap<String, u64>,
}

impl Stamps {
    /// A folder stands for all that is in it.
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let stamped = paths.into_iter().map(|path| (stamp(&path), path));
        Self {
            files: stamped.map(|(stamp, path)| (path, stamp)).collect(),
            variables: BTreeMap::new(),
        }
    }

    pub fn with_variables(mut self, names: impl IntoIterator<Item = String>) -> Self {
        for name in names {
            let value = digest(&env::var_os(&name));
            self.variables.insert(name, value);
        }
        self
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| &**path)
    }

    pub fn are_current(&self) -> bool {
        (self.variables.iter()).all(|(name, known)| digest(&env::var_os(name)) == *known)
            && (self.files.iter()).all(|(path, known)| stamp(path) == *known)
    }

    /// If so, a build that began at `start` may have read other contents than are stamped here.
    pub fn any_touched_since(&self, start: SystemTime) -> bool {
        (self.paths()).any(|path| is_touched_since(path, start - CLOCK_TICK))
    }
}

fn stamp(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok()?;
    Some(if metadata.is_dir() {
        digest(&Stamps::of(entries(path)))
    } else if metadata.len() > MAX_READ_BYTES || !metadata.is_file() {
        digest(&(metadata.len(), metadata.modified().ok()))
    } else {
        digest(&fs::read(path).ok()?)
    })
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort();
    paths
}

/// Whether a file was saved between `start` and now. On Unix that includes being put in place with
/// an older time, as `mv` and `cp -p` do.
pub fn is_touched_since(path: &Path, start: SystemTime) -> bool {
    let Ok(metadata) = path.metadata() else {
        return false;
    };
    #[cfg(unix)]
    let time = {
        use std::os::unix::fs::MetadataExt;
        let age = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
        Some(SystemTime::UNIX_EPOCH + age)
    };
    #[cfg(not(unix))]
    let time = metadata.modified().ok();
    time.is_some_and(|time| (start..=SystemTime::now()).contains(&time))
        || metadata.is_dir() && (entries(path).iter()).any(|entry| is_touched_since(entry, start))
}

#[test]
fn contents_decide_and_times_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let (file, missing) = (folder.path().join("a"), folder.path().join("b"));
    fs::write(&file, "1").unwrap();
    let [of_file, of_missing, of_folder] =
        [&*file, &missing, folder.path()].map(|path| Stamps::of([path.to_owned()]));
    let current = || [&of_file, &of_missing, &of_folder].map(Stamps::are_current);
    fs::write(&file, "2").unwrap();
    assert_eq!(current(), [false, true, false]);
    fs::write(&file, "1").unwrap();
    assert_eq!(current(), [true, true, true]);
    fs::write(&missing, "").unwrap();
    assert_eq!(current(), [true, false, false]);
}
