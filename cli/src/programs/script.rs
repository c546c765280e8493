//! Finds a script's interpreter. Scripts from a zip file or from Windows lack the executable mode.

use std::path::Path;

use anyhow::Result;
use cpw_judge::Program;

use crate::files::{read, refuse_utf16, short};

pub fn is_python(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

pub fn python(script: &Path) -> Result<Program> {
    let program = match shebang(script)? {
        Some(line) if is_executable(script) && !line.ends_with('\r') => Program::new(script),
        Some(line) if line.contains("python2") => Program::new("python2").arg(script),
        _ if cfg!(windows) => Program::new("python").arg(script),
        _ => Program::new("python3").arg(script),
    };
    // Its imports would leave `__pycache__` in a package.
    Ok(program.env("PYTHONDONTWRITEBYTECODE", "1"))
}

/// A folder's `run`, which is a shell script unless it says otherwise or is compiled.
pub fn run_file(file: &Path) -> Result<Program> {
    let is_compiled = read(file)?.contains(&0);
    match is_compiled || is_executable(file) && shebang(file)?.is_some() {
        true => Ok(Program::new(file)),
        false => interpreted(file),
    }
}

/// A script as the argument of what its `#!` line names, or else of the shell.
pub fn interpreted(script: &Path) -> Result<Program> {
    let line = shebang(script)?.filter(|_| cfg!(unix)).unwrap_or_default();
    let mut words = line.split_whitespace();
    let interpreter = Program::new(words.next().unwrap_or("sh"));
    Ok(words.fold(interpreter, Program::arg).arg(script))
}

/// The first line after its `#!`, with the CR of a CRLF.
fn shebang(script: &Path) -> Result<Option<String>> {
    let text = read(script)?;
    refuse_utf16(short(script), &text)?;
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    Ok((line.strip_prefix(b"#!")).map(|line| String::from_utf8_lossy(line).into_owned()))
}

#[cfg(unix)]
pub fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    (file.metadata()).is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(unix)]
pub fn make_executable(file: &Path) -> std::io::Result<()> {
    std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
pub fn is_executable(_: &Path) -> bool {
    false
}

#[cfg(not(unix))]
pub fn make_executable(_: &Path) -> std::io::Result<()> {
    Ok(())
}
