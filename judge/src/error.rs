//! What keeps a case from getting a verdict.

use std::io;
use std::path::{Path, PathBuf};

use crate::case::{MAX_DEPTH, MAX_FILES};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in the set-up, never in the program that is judged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    #[error("cannot start {}: {cause}{}", program.display(), way_to_start(program, cause))]
    Start { program: PathBuf, cause: io::Error },
    #[error("cannot {action} {}: {cause}{}", path.display(), way_to_write(cause))]
    File {
        action: &'static str,
        path: PathBuf,
        cause: io::Error,
    },
    #[error("{} is saved as UTF-16\nsave it as UTF-8", .0.display())]
    Utf16(PathBuf),
    #[error("{} is a {kind} file\nunpack it first", path.display())]
    Packed { path: PathBuf, kind: &'static str },
    #[error(
        "{} and {} are two {kind} for one case\nremove or rename one of them",
        files[0].display(),
        files[1].display()
    )]
    Ambiguous {
        kind: &'static str,
        files: [PathBuf; 2],
    },
    #[error(
        "{} holds more than {MAX_FILES} files, or folders more than {MAX_DEPTH} deep\n\
         name the folder that the cases are in",
        .0.display()
    )]
    TooManyFiles(PathBuf),
    #[error("cannot watch over a program: {0}")]
    System(io::Error),
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        Self::file("read", path)
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        Self::file("write", path)
    }

    fn file(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::File {
            action,
            path: path.into(),
            cause,
        }
    }
}

fn way_to_start(program: &Path, cause: &io::Error) -> &'static str {
    match cause.kind() {
        _ if program.is_dir() => "\nit is a folder",
        io::ErrorKind::NotFound if program.is_file() => {
            "\nits `#!` line names a program that is not there, or ends in CRLF"
        }
        _ if program.is_file() => {
            "\ncompile it first or, if it is a script, give it a `#!` line and `chmod +x` it"
        }
        _ => "",
    }
}

fn way_to_write(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "\nthe disk is full: make room, or have TMPDIR name a folder on another"
        }
        io::ErrorKind::FileTooLarge => "\nthe system limits the size of files; see `ulimit -f`",
        _ => "",
    }
}
