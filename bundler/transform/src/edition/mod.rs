//! One file has one edition. rustc's own migration lints find each place where a crate would mean
//! something else in it, and for most of them say how to keep the meaning.
//!
//! A lint that only the bundle's edition denies, such as `static_mut_refs`, is allowed. The earlier
//! drop of a block's last temporaries in edition 2024 has no translation, so the comparison decides
//! whether it matters.

mod exported;
pub mod if_let;
pub mod newer_syntax;
mod prefixes;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(crate) use exported::exported_macros;
pub use exported::{
    as_format_string, differences_in_exported_macro, exports_closure, single_patterns,
};
pub use prefixes::lex;

use crate::edit::Edit;
use cpw_bundler_data::Edition;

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
    pub sources: Vec<PathBuf>,
    /// Whether an exported macro may make a closure that edition 2021 changes.
    pub exports_closures: bool,
}

impl Migration {
    /// Whether the crate can be taken as it is written.
    pub fn is_empty(&self) -> bool {
        let is_untouched =
            |file: &FileMigration| file.edits.is_empty() && file.differences.is_empty();
        self.files.values().all(is_untouched)
            && self.lints_to_allow.is_empty()
            && !self.is_unchecked
    }
}

/// Offsets are into the file as it is on disk.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FileMigration {
    pub edits: Vec<Edit>,
    pub differences: Vec<Difference>,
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
