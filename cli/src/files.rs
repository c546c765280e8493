//! Reading and writing files so that none is ever seen half-written.

use std::fs;
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use cpw_judge::Cancelled;
use tempfile::NamedTempFile;

use crate::interrupt;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A UTF-8 file's text, without a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read(path)?;
    refuse_utf16(path, &bytes)?;
    let text = String::from_utf8(bytes)
        .with_context(|| format!("cannot read {}; save it as UTF-8", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// PowerShell's `>` and Notepad's "Unicode" write UTF-16, with a byte order mark.
pub fn refuse_utf16(path: &Path, bytes: &[u8]) -> Result<()> {
    match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err(cpw_judge::Error::Utf16(path.into()).into()),
        _ => Ok(()),
    }
}

/// Writes a file, making its folder. A file that was there is replaced, and passes on its mode.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        let file = staged(path, contents.as_ref())?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file unless it exists, making its folder. Returns whether it was written.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool> {
    staged(path, contents.as_ref())
        .and_then(|file| match file.persist_noclobber(path) {
            Ok(_) => Ok(true),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            Err(failure) => Err(failure.error),
        })
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A hidden file beside `path`, since a rename is atomic only within one file system.
fn staged(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Opened by hand to get the user's usual permissions, not a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    Ok(file)
}

/// `path` from the current folder, if it lies below it.
pub fn short(path: &Path) -> &Path {
    match path.strip_prefix(std::env::current_dir().unwrap_or_default()) {
        Ok(below) if below.as_os_str().is_empty() => Path::new("."),
        below => below.unwrap_or(path),
    }
}

/// It may differ between two builds of `cpw`, which costs one rebuild.
pub fn digest(value: impl Hash) -> u64 {
    cpw_builds::digest(&value)
}

/// A folder of its own for each `key`, in the user's cache.
pub fn cache_folder(kind: &str, key: impl Hash) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("cannot tell where your cache folder is")?;
    let folder = cache
        .join("cpw")
        .join(kind)
        .join(format!("{:016x}", digest(key)));
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// Waits until no other `cpw` works in `folder`, and keeps others out while the result lives.
pub fn lock(folder: &Path, cancelled: Cancelled) -> Result<fs::File> {
    let path = folder.join(".lock");
    let file =
        fs::File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    // A file system that has no locks is used without one, as cargo does.
    while let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        interrupt::check(cancelled)?;
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(file)
}
