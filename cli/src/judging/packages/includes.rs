//! Kattis copies the files of `include/default` and `include/LANGUAGE` over each submission. They
//! may hold a library for it, or the `main` that calls it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
use crate::programs::{Language, is_python};
use crate::workspace::files_below;

/// The program that is made of `submission` and the files in `include`. It lies in the cache.
pub fn add(include: &Path, submission: &Path) -> Result<PathBuf> {
    let mut contents = contents_of(submission)?;
    let Some(language) = contents.keys().find_map(|name| language(Path::new(name))) else {
        return Ok(submission.into());
    };
    for folder in ["default", language] {
        contents.extend(contents_of(&include.join(folder))?);
    }
    let folder = files::cache_folder("submissions", &contents)?;
    for (name, bytes) in &contents {
        files::create(&folder.join(name), bytes)?;
    }
    let has_main = |name: &str| contents.contains_key(name);
    let is_its_own_main = match language {
        "rust" => !has_main("main.rs"),
        "python3" => !has_main("main.py") && !has_main("__main__.py"),
        _ => false,
    };
    Ok(match submission.file_name() {
        Some(name) if is_its_own_main && submission.is_file() => folder.join(name),
        _ => folder,
    })
}

/// Kattis's name for it.
fn language(source: &Path) -> Option<&'static str> {
    match Language::of(source) {
        Some(Language::C) => Some("c"),
        Some(Language::Cpp) => Some("cpp"),
        Some(Language::Rust) => Some("rust"),
        None => is_python(source).then_some("python3"),
    }
}

/// Of a file, or of all in a folder. A missing one has none.
fn contents_of(path: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let (folder, names) = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if path.is_file() => (folder, vec![name.display().to_string()]),
        _ => (path, files_below(path)?),
    };
    let read = |name: String| files::read(&folder.join(&name)).map(|bytes| (name, bytes));
    names.into_iter().map(read).collect()
}
