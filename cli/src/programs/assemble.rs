//! Puts a program together in the cache, if it cannot be built where it lies: because files are
//! laid over it, because it has constants to replace, or because of its `build` or `run` script.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use cpw_judge::Cancelled;

use super::additions::Additions;
use super::compile::Language;
use super::script::{self, is_python};
use crate::files::{self, short};
use crate::terminal::safe;
use crate::workspace::files_below;
use crate::{process, sources};

/// The bytes of each file by its name, and whether it is executable.
type Contents = BTreeMap<String, (Vec<u8>, bool)>;

/// The file or folder to build in place of `path`, which is absolute.
pub fn assembled(path: &Path, additions: &Additions, cancelled: Cancelled) -> Result<PathBuf> {
    if !may_need_assembly(path, additions) {
        return Ok(path.into());
    }
    let mut contents = Contents::new();
    let mut is_changed = !additions.overlays.is_empty();
    for part in parts(path, additions) {
        let has_constants = additions.constants.apply_to(part);
        for (name, file) in named_files(part)? {
            let mut bytes = files::read(&file)?;
            if let (true, Ok(text)) = (has_constants, str::from_utf8(&bytes)) {
                let replaced = additions.constants.replaced_in(text).into_bytes();
                is_changed |= replaced != bytes;
                bytes = replaced;
            }
            if matches!(&*name, "build" | "run")
                && let Some(script) = with_unix_lines(&bytes)
            {
                (bytes, is_changed) = (script, true);
            }
            contents.insert(name, (bytes, script::is_executable(&file)));
        }
    }
    if !is_changed && !has_build_script(path) {
        return Ok(path.into());
    }
    let folder = sources::cached_folder("assembled", &contents, (), cancelled, |folder| {
        for (name, (bytes, is_executable)) in &contents {
            files::replace(&folder.join(name), bytes)?;
            if *is_executable {
                script::make_executable(&folder.join(name))?;
            }
        }
        if has_build_script(path) {
            run_build_script(folder, path, cancelled)?;
        }
        Ok(Vec::new())
    })?;
    // An overlay may bring the `main` that calls the program.
    let has = |name: &str| contents.contains_key(name);
    let is_entry_point = match Language::of(path) {
        Some(Language::C | Language::Cpp) => false,
        Some(Language::Rust) => !has("main.rs"),
        None => !(is_python(path) && (has("main.py") || has("__main__.py"))),
    };
    Ok(match path.file_name() {
        Some(name) if is_entry_point && path.is_file() => folder.join(name),
        _ => folder,
    })
}

/// The files that go into the copy, if there may be one.
pub fn originals(path: &Path, additions: &Additions) -> Vec<PathBuf> {
    let parts = parts(path, additions).filter(|_| may_need_assembly(path, additions));
    let files = parts.flat_map(|part| named_files(part).unwrap_or_default());
    files.map(|(_, file)| file).collect()
}

fn may_need_assembly(path: &Path, additions: &Additions) -> bool {
    has_build_script(path)
        || !additions.overlays.is_empty()
        || additions.constants.apply_to(path)
        || std::fs::read(path.join("run")).is_ok_and(|script| with_unix_lines(&script).is_some())
}

/// A shell script with no CR and no BOM, if it had any. Git on Windows adds the CRs.
fn with_unix_lines(script: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(script)
        .ok()
        .filter(|text| !text.contains('\0'))?;
    let clean = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    (clean != text).then(|| clean.into_bytes())
}

fn has_build_script(path: &Path) -> bool {
    path.join("build").is_file()
}

fn parts<'a>(path: &'a Path, additions: &'a Additions) -> impl Iterator<Item = &'a Path> {
    std::iter::once(path).chain(additions.overlays.iter().map(PathBuf::as_path))
}

/// A file, or all the files in a folder, each with its name in the copy.
fn named_files(path: &Path) -> Result<Vec<(String, PathBuf)>> {
    Ok(match path.file_name() {
        Some(name) if path.is_file() => vec![(name.display().to_string(), path.into())],
        _ => (files_below(path)?.into_iter())
            .map(|name| (name.clone(), path.join(name)))
            .collect(),
    })
}

/// `folder` is a copy of `original`.
fn run_build_script(folder: &Path, original: &Path, cancelled: Cancelled) -> Result<()> {
    let script = script::interpreted(&folder.join("build"))?;
    let mut command = Command::new(script.path());
    let output = process::output(command.args(script.args()).current_dir(folder), cancelled)?;
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    let said = String::from_iter(said.lines().map(|line| format!("\n{}", safe(line))));
    let shown = short(original).join("build");
    ensure!(output.status.success(), "{} failed{said}", shown.display());
    ensure!(
        folder.join("run").is_file(),
        "{} made no file `run`{said}",
        shown.display()
    );
    Ok(())
}
