//! From a path that the user gave to a program that can be run.

mod built;
mod compile;

use std::path::Path;

use anyhow::{Context, Result};
use cpw_judge::{Cancelled, Program};

pub use built::Built;
use compile::Language;
pub use compile::blame;

/// An executable, a Python script, or C, C++ or Rust source, which is compiled and cached. A bare
/// name that is not a file here is looked up in `PATH` when it is run.
pub fn at(path: &Path, cancelled: Cancelled) -> Result<Built> {
    let is_bare = path.parent() == Some(Path::new(""));
    if is_bare && !path.exists() {
        return Ok(Ok(Program::new(path)));
    }
    let path =
        std::path::absolute(path).with_context(|| format!("cannot find {}", path.display()))?;
    if let Some(language) = Language::of(&path).filter(|_| path.is_file()) {
        return compile::cached(language, &[path], &[], cancelled);
    }
    // Scripts seldom come with a `#!` line and the right mode, and Windows reads neither.
    let is_python = path
        .extension()
        .is_some_and(|e| e.eq_ignore_ascii_case("py"));
    Ok(Ok(
        if is_python && path.is_file() && !runs_by_itself(&path) {
            Program::new(if cfg!(windows) { "python" } else { "python3" }).arg(path)
        } else {
            Program::new(path)
        },
    ))
}

/// The same for a checker, a generator or the like, which has to compile.
pub fn helper_at(path: &Path, cancelled: Cancelled) -> Result<Program> {
    at(path, cancelled)?.map_err(|error| error.of_helper(path.display()))
}

#[cfg(unix)]
fn runs_by_itself(script: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let is_executable = script
        .metadata()
        .is_ok_and(|m| m.permissions().mode() & 0o111 != 0);
    let text = std::fs::read(script).unwrap_or_default();
    let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    is_executable && first_line.starts_with(b"#!") && !first_line.ends_with(b"\r")
}

#[cfg(not(unix))]
fn runs_by_itself(_: &Path) -> bool {
    false
}
