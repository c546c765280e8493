//! A bundle, and what is known of it.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Place;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bundle {
    /// The name of the binary or example.
    pub program: String,
    pub text: String,
    /// The edition to compile it in, such as 2021.
    pub edition: u16,
    pub same_code: SameCode,
    pub crates: Vec<BundledCrate>,
    /// Every path whose content can change the bundle or its check. Some do not exist, and matter
    /// once they do. A folder stands for all that is in it. Published crates never change, and are
    /// left out.
    pub files: Vec<PathBuf>,
    /// Every environment variable that can change the bundle or its check.
    pub variables: Vec<String>,
    /// True if the user's own code ran at build time without saying what it reads. `files` and
    /// `variables` may then be incomplete, so the result must not be reused.
    pub has_unknown_inputs: bool,
    /// What was done or assumed that was not asked for.
    pub notes: Vec<String>,
    /// Why the bundle may not compile, or not behave the same, on the judge.
    pub warnings: Vec<Warning>,
    /// Each `dbg!` that is left in the solution.
    pub debug_prints: Vec<Place>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BundledCrate {
    pub name: String,
    pub version: String,
    /// Its share of the bundle.
    pub bytes: usize,
}

/// How a bundle compares with the program, function by function.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SameCode {
    Yes,
    No(Vec<Difference>),
    /// The comparison could not be made, for this reason.
    Unknown(String),
    /// The request named no executable.
    #[default]
    NotAsked,
}

/// A function that is other code in the bundle, at its place in the sources.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Difference {
    pub file: PathBuf,
    pub line: usize,
    pub function: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    pub kind: WarningKind,
    pub place: Option<Place>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WarningKind {
    /// The bundle may be other code than the program. A comparison that passes lifts this.
    MayDiffer,
    /// The judge's older Rust may refuse the bundle, and is not installed to find out.
    MayNotCompile,
    /// The bundle was made for this machine's target, and the judge's may need another.
    DependsOnHost,
}

impl Warning {
    pub fn new(kind: WarningKind, place: Option<Place>, text: String) -> Self {
        Self { kind, place, text }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.text),
            None => self.text.fmt(f),
        }
    }
}
