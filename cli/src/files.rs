//! Reading and writing files so that none is ever seen half-written.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// A UTF-8 file's text, without a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Writes a file of our own, making its folder and replacing what was there.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    staged(path, contents.as_ref())
        .and_then(|file| Ok(file.persist(path).map(drop)?))
        .with_context(|| format!("cannot write {}", path.display()))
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
