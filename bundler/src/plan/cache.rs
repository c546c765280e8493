//! Answers of cargo and rustc, remembered under `target/` until a file behind them changes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Raise it when a remembered type, or the way one is worked out, changes.
const FORMAT: u32 = 2;

pub fn folder(workspace_root: &Path) -> PathBuf {
    let target = env::var_os("CARGO_TARGET_DIR").and_then(|dir| std::path::absolute(dir).ok());
    let target = target.unwrap_or_else(|| workspace_root.join("target"));
    target.join("cpw-bundler")
}

/// Where the cache may be, before cargo has said which workspace holds `manifest`.
pub fn folders(manifest: &Path) -> impl Iterator<Item = PathBuf> {
    manifest.ancestors().skip(1).map(folder)
}

pub fn file_name(kind: &str, key: &impl Hash) -> String {
    let hash = digest(&(FORMAT, env!("CARGO_PKG_VERSION"), key));
    format!("{kind}-{hash:016x}.json")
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
}

/// By content, since two saves can share a timestamp; a compiler's executable is too large for that.
fn stamp(path: &Path) -> Option<u64> {
    let metadata = fs::metadata(path).ok()?;
    if metadata.len() > 512 << 10 {
        return Some(digest(&(metadata.len(), metadata.modified().ok())));
    }
    Some(digest(&fs::read(path).ok()?))
}
