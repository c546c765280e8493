//! From a path that the user gave to a program that can be run.

mod built;
mod compile;
mod stamp;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cpw_judge::{Cancelled, Program};

pub use built::{Built, CompileError};
pub use compile::Language;
use compile::Recipe;
pub use compile::blame;
pub use stamp::Stamp;

use crate::files::{read, refuse_utf16, short};
use crate::workspace::entry_names;

/// What a problem's package adds to the compiler's call.
#[derive(Default)]
pub struct Additions {
    /// Folders to look for includes in.
    pub headers: Vec<PathBuf>,
    /// Such as a grader, which has the `main` of a solution that is only a function.
    pub sources: Vec<PathBuf>,
}

/// An executable, a Python script, or C, C++ or Rust source, which is compiled and cached; or a
/// folder with the files of one such program. A bare name that is not a file here is looked up in
/// `PATH` when it is run.
pub fn at(path: &Path, cancelled: Cancelled) -> Result<Built> {
    with(path, &Additions::default(), cancelled)
}

pub fn with(path: &Path, additions: &Additions, cancelled: Cancelled) -> Result<Built> {
    let is_bare = path.parent() == Some(Path::new(""));
    if is_bare && !path.exists() {
        return Ok(Ok(Program::new(path)));
    }
    let mut files = files_of(path)?;
    if let Some(recipe) = recipe(&files, additions) {
        return recipe.build(cancelled);
    }
    let path = files.remove(0);
    match is_python(&path) && path.is_file() {
        true => python(path).map(Ok),
        false => Ok(Ok(Program::new(path))),
    }
}

/// Scripts seldom come with a `#!` line and the right mode, and Windows reads neither.
fn python(script: PathBuf) -> Result<Program> {
    let text = read(&script)?;
    refuse_utf16(short(&script), &text)?;
    let text = String::from_utf8_lossy(&text);
    let first_line = text.split('\n').next().unwrap_or_default();
    let interpreter = match first_line.strip_prefix("#!") {
        Some(line) if is_executable(&script) && !line.ends_with('\r') => {
            return Ok(Program::new(script));
        }
        Some(line) if line.contains("python2") => "python2",
        _ if cfg!(windows) => "python",
        _ => "python3",
    };
    Ok(Program::new(interpreter).arg(script))
}

/// The same for a checker, a generator or the like, which has to compile.
pub fn helper_with(path: &Path, additions: &Additions, cancelled: Cancelled) -> Result<Program> {
    with(path, additions, cancelled)?.map_err(|error| error.of_helper(short(path).display()))
}

/// The files that the program at `path` was last made of.
pub fn sources(path: &Path, additions: &Additions) -> Vec<PathBuf> {
    let mut files = files_of(path).unwrap_or_default();
    files.extend(
        recipe(&files, additions)
            .iter()
            .flat_map(Recipe::files_read),
    );
    files
}

/// `path` in full or, for a folder, what is to be compiled or run of it. Never empty.
fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    let path =
        std::path::absolute(path).with_context(|| format!("cannot find {}", path.display()))?;
    if !path.is_dir() {
        return Ok(vec![path]);
    }
    let mut files = Vec::from_iter(entry_names(&path)?.iter().map(|name| path.join(name)));
    files.retain(|file| is_source(file));
    files.sort();
    let entries = ["run", "main.rs", "__main__.py", "main.py"].map(|name| path.join(name));
    let is_c_family =
        |file: &PathBuf| matches!(Language::of(file), Some(Language::C | Language::Cpp));
    Ok(match entries.into_iter().find(|entry| entry.is_file()) {
        Some(entry) => vec![entry],
        None if files.iter().any(is_c_family) => files.into_iter().filter(is_c_family).collect(),
        None if files.len() == 1 => files,
        None => vec![path],
    })
}

fn recipe(files: &[PathBuf], additions: &Additions) -> Option<Recipe> {
    let present = files.iter().filter(|file| file.is_file());
    Some(Recipe {
        language: present.filter_map(|file| Language::of(file)).max()?,
        sources: [files, &additions.sources].concat(),
        headers: additions.headers.clone(),
    })
}

/// Whether it is in a language that needs no help to be run.
pub fn is_source(path: &Path) -> bool {
    is_python(path) || Language::of(path).is_some()
}

pub fn is_python(path: &Path) -> bool {
    path.extension()
        .is_some_and(|e| e.eq_ignore_ascii_case("py"))
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    (file.metadata()).is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}
