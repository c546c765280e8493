//! One file has one edition. rustc's own migration lints find each place where a crate would mean
//! something else in it, and for most of them say how to keep the meaning.

mod exported;
mod if_let;
mod lints;
mod translate;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use exported::differences_in_exported_macro;
pub use translate::{Reference, migration};

pub use crate::Edition;
use crate::edit::Edit;

/// What it takes to move one crate to the bundle's edition.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Migration {
    /// By canonical path.
    pub files: BTreeMap<PathBuf, FileMigration>,
    /// Lints that the new edition denies, for code whose meaning it leaves alone.
    pub lints_to_allow: BTreeSet<String>,
    /// Set when the crate uses what the bundle's older edition lacks, which stops the search.
    pub is_unchecked: bool,
    /// Every file that the crate reads.
    sources: Vec<PathBuf>,
    /// Whether an exported macro may make a closure that edition 2021 changes.
    exports_closures: bool,
}

/// Offsets are into the file as it is on disk.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FileMigration {
    pub edits: Vec<Edit>,
    pub differences: Vec<Difference>,
    /// How many of the edits come before those that rewrite `if let … else`.
    before_if_lets: usize,
}

/// A place that cannot be translated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub offset: usize,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Change {
    /// The edition that changed the rule.
    pub edition: Edition,
    pub what: String,
}
