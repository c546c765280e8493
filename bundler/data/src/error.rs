//! Why no bundle could be made.

use std::path::PathBuf;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The first line of a message gives the place and the cause; later lines give the way out.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The sources hold something that cannot be bundled.
    #[error("{place}: {cause}\n{way_out}")]
    Unbundlable {
        place: Place,
        cause: String,
        way_out: String,
    },
    /// The program itself does not compile. Holds rustc's messages.
    #[error("the program does not compile\n{0}")]
    DoesNotCompile(String),
    /// The program compiles, and its bundle does not. Holds rustc's messages.
    #[error(
        "the program compiles, but cpw made a bundle of it that does not\n{0}\n\
         `--no-check` writes the bundle, to look at or to mend by hand"
    )]
    BrokenBundle(String),
    /// Even minified, it is over the judge's limit. Says what weighs most.
    #[error("{0}")]
    TooLarge(String),
    /// The package or the target cannot be found, or cargo refuses it.
    #[error("{0}")]
    Setup(String),
    #[error("cancelled")]
    Cancelled,
    #[error("cannot {action}: {cause}")]
    Io { action: String, cause: io::Error },
}

impl Error {
    /// Whether the program must change, and not its settings, the machine or the bundler.
    pub fn blames_program(&self) -> bool {
        matches!(self, Self::DoesNotCompile(_) | Self::TooLarge(_))
    }
}

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub path: PathBuf,
    pub line: usize,
}

impl Place {
    pub fn new(path: impl Into<PathBuf>, line: usize) -> Self {
        let path = path.into();
        Self { path, line }
    }

    pub fn error(self, cause: impl Into<String>, way_out: impl Into<String>) -> Error {
        Error::Unbundlable {
            place: self,
            cause: cause.into(),
            way_out: way_out.into(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let here = std::env::current_dir().unwrap_or_default();
        let short = self.path.strip_prefix(here).unwrap_or(&self.path);
        write!(f, "{}:{}", short.display(), self.line)
    }
}

/// For `map_err`: says what could not be done.
pub fn failed_to(action: impl fmt::Display) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io {
        action: action.to_string(),
        cause,
    }
}
