//! The files below a folder that could belong to cases.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// A folder with more is refused, since it is likely not the one that was meant.
pub const MAX_FILES: usize = 500_000;
pub const MAX_DEPTH: usize = 32;

/// Paths from `root`. Links are followed, and hidden files are left out. So is what lies in a
/// folder that `enters` refuses.
pub fn files(root: &Path, enters: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    descend(
        root,
        enters,
        Path::new(""),
        &mut Vec::new(),
        &mut 0,
        &mut found,
    )?;
    Ok(found)
}

fn descend(
    root: &Path,
    enters: &dyn Fn(&Path) -> bool,
    relative: &Path,
    ancestors: &mut Vec<PathBuf>,
    seen: &mut usize,
    found: &mut Vec<PathBuf>,
) -> Result<()> {
    let folder: PathBuf = root.join(relative).components().collect();
    let failed = Error::reading(&folder);
    let real = folder.canonicalize().map_err(failed)?;
    // A link back to a folder above would bring the same cases again and again.
    if ancestors.iter().any(|ancestor| ancestor.starts_with(&real)) {
        return Ok(());
    }
    ancestors.push(real);
    for entry in fs::read_dir(&folder).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        *seen += 1;
        if *seen > MAX_FILES || ancestors.len() > MAX_DEPTH {
            return Err(Error::TooManyFiles(root.into()));
        }
        let name = entry.file_name();
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        let mut kind = entry.file_type().map_err(failed)?;
        if kind.is_symlink() {
            kind = fs::metadata(entry.path()).map_or(kind, |target| target.file_type());
        }
        if kind.is_dir()
            && may_hold_cases(&folder, &name.to_string_lossy())
            && enters(&entry.path())
        {
            descend(root, enters, &relative.join(name), ancestors, seen, found)?;
        } else if kind.is_file() || kind.is_symlink() {
            // A broken link is kept, so that a case that it belongs to is reported, not dropped.
            found.push(relative.join(name));
        }
    }
    ancestors.pop();
    Ok(())
}

/// Problem packages keep files that look like cases, and are not, beside those that are.
fn may_hold_cases(parent: &Path, name: &str) -> bool {
    let has = |path: &str| parent.join(path).exists();
    match name {
        "__MACOSX" => false,
        // Library Checker
        "gen" => !has("in"),
        // Kattis
        "invalid_input" | "invalid_inputs" | "invalid_answer" | "invalid_output"
        | "valid_output" | "bad" => !has("sample") && !has("secret"),
        "attachments" | "generators" | "submissions" | "input_validators" | "output_validators"
        | "output_validator" => !has("data"),
        _ if name.ends_with(".files") => !parent.join(name).with_extension("in").exists(),
        // Polygon
        "files" | "stresses" | "statements" | "statement-sections" => !has("tests"),
        _ => true,
    }
}
