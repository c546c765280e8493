//! Answers of cargo and rustc, remembered for one run or under `target/`.

use std::collections::HashMap;
use std::hash::Hash;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use cpw_builds::digest;
use cpw_bundler_data::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Raise it when a remembered type, or the way one is worked out, changes.
const FORMAT: u32 = 7;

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

pub fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// What was written as `(stamp, value)`, if it has this stamp.
pub fn read_stamped<T: DeserializeOwned>(path: &Path, stamp: u64) -> Option<T> {
    let (known, value): (u64, T) = read(path)?;
    (known == stamp).then_some(value)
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

/// Works each value out once. A second asker waits for the first.
#[derive(Default)]
pub struct Memo<V>(Mutex<HashMap<u64, Arc<Mutex<Option<V>>>>>);

impl<V: Clone> Memo<V> {
    pub fn get(&self, key: impl Hash, make: impl FnOnce() -> Result<V>) -> Result<V> {
        let mut all = self.0.lock().expect("no holder panics");
        let entry = all.entry(digest(&key)).or_default().clone();
        drop(all);
        let mut entry = entry.lock().expect("no holder panics");
        match &*entry {
            Some(value) => Ok(value.clone()),
            None => Ok(entry.insert(make()?).clone()),
        }
    }
}
