//! Answers of cargo and rustc, remembered under `target/` until a file behind them changes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Raise it when a remembered type, or the way one is worked out, changes.
const FORMAT: u32 = 5;

pub fn folder(target_directory: &Path) -> PathBuf {
    target_directory.join("cpw-bundler")
}

/// Names what this version of the bundler works out from `inputs`.
pub fn key(inputs: &impl Hash) -> String {
    let hash = digest(&(FORMAT, env!("CARGO_PKG_VERSION"), inputs));
    format!("{hash:016x}")
}

pub fn file_name(kind: &str, inputs: &impl Hash) -> String {
    format!("{kind}-{}.json", key(inputs))
}

pub fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// A cache that cannot be written only costs time, so failure is silent.
pub fn write(path: &Path, value: &impl Serialize) {
    let attempt = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(value)?)?;
        file.persist(path)?;
        Ok(())
    };
    let _ = attempt();
}

/// Files and what they held. A missing file counts too, since making it may change the answer.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Stamps(Vec<(PathBuf, Option<u64>)>);

impl Stamps {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let stamped = paths.into_iter().map(|path| (stamp(&path), path));
        Self(stamped.map(|(stamp, path)| (path, stamp)).collect())
    }

    pub fn are_current(&self) -> bool {
        self.0.iter().all(|(path, known)| stamp(path) == *known)
    }

    pub fn any_saved_since(&self, time: SystemTime) -> bool {
        let saved = |path| fs::metadata(path).and_then(|found| found.modified());
        let mut times = self.0.iter().filter_map(|(path, _)| saved(path).ok());
        // A file's time may lag the clock by a tick.
        times.any(|saved| saved + Duration::from_millis(10) >= time && saved <= SystemTime::now())
    }
}

/// By content, since two saves can share a timestamp; a file larger than any source goes by time.
fn stamp(path: &Path) -> Option<u64> {
    let metadata = fs::metadata(path).ok()?;
    if metadata.len() > 16 << 20 {
        return Some(digest(&(metadata.len(), metadata.modified().ok())));
    }
    Some(digest(&fs::read(path).ok()?))
}
