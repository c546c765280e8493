//! From a path that the user gave to a program that can be run.

mod additions;
mod assemble;
mod built;
mod compile;
mod headers;
mod script;
mod stamp;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cpw_judge::{Cancelled, Program};

pub use additions::{Additions, Constants};
pub use built::{Built, CompileError};
use compile::Recipe;
pub use compile::{Language, blame};
pub use script::is_python;
pub use stamp::Stamp;

use crate::files::short;
use crate::workspace::entry_names;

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
    let mut files = files_of(&assemble::assembled(
        &absolute(path)?,
        additions,
        cancelled,
    )?)?;
    if let Some(recipe) = recipe(&files, additions) {
        return recipe.build(cancelled);
    }
    let file = files.remove(0);
    Ok(Ok(if file.is_file() && is_python(&file) {
        script::python(&file)?
    } else if file.is_file() && path.is_dir() {
        script::run_file(&file)?
    } else {
        Program::new(file)
    }))
}

/// Like [`with`], for a checker, a generator or the like, which has to compile.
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
    files.extend(
        absolute(path)
            .iter()
            .flat_map(|path| assemble::originals(path, additions)),
    );
    files
}

/// `path` in full or, for a folder, what is to be compiled or run of it. Never empty.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    let path = absolute(path)?;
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
        cpp_standards: additions.cpp_standards,
    })
}

/// Whether it is in a language that needs no help to be run.
pub fn is_source(path: &Path) -> bool {
    is_python(path) || Language::of(path).is_some()
}

fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).with_context(|| format!("cannot find {}", path.display()))
}
