//! What rustc is asked to make of one crate, and what it made.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cpw_builds::{Stamps, digest};
use cpw_bundler_data::{Edition, Error, Result};
use serde::{Deserialize, Serialize};

use super::diagnostics::Diagnostics;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Product {
    /// Only rustc's messages.
    Messages,
    /// Unoptimised LLVM IR, and what it takes to make a dependent's.
    Ir,
    /// Optimised machine code.
    Linked,
}

impl Product {
    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Messages => &["--emit=metadata"],
            Self::Linked => &["--emit=link"],
            Self::Ir => &[
                "--emit=metadata,llvm-ir",
                "-Copt-level=0",
                "-Cno-prepopulate-passes",
                "-Ccodegen-units=1",
                "-Cdebuginfo=line-tables-only",
                "-Csymbol-mangling-version=v0",
            ],
        }
    }
}

/// How to compile one crate.
#[derive(Clone, Debug, Hash)]
pub struct Recipe {
    pub product: Product,
    pub edition: Edition,
    pub flags: Vec<String>,
    /// Every file of the crate, to compile in place of those on disk; or none.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Recipe {
    /// For the files on disk, with no more flags.
    pub fn new(product: Product, edition: Edition) -> Self {
        Self {
            product,
            edition,
            flags: Vec::new(),
            files: BTreeMap::new(),
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Compiled {
    /// What rustc made; the extension varies.
    pub(super) library: PathBuf,
    /// Changes with all that went into it.
    pub identity: u64,
    pub is_failed: bool,
    /// The files that rustc read.
    pub files: Vec<PathBuf>,
    /// The environment variables that it read.
    pub(super) variables: Vec<String>,
    pub(super) unused_dependencies: BTreeSet<String>,
    pub(super) stamps: Stamps,
    /// Those that it loads, and so would link.
    #[serde(skip)]
    pub dependencies: Vec<Arc<Compiled>>,
    #[serde(skip)]
    pub(super) folders: BTreeSet<PathBuf>,
}

impl Compiled {
    pub(super) fn by_cargo(library: PathBuf, folders: BTreeSet<PathBuf>) -> Self {
        Self {
            identity: digest(&Stamps::of([library.clone()])),
            library,
            folders,
            ..Self::default()
        }
    }

    pub fn diagnostics(&self) -> Diagnostics {
        Diagnostics::parse(&fs::read(self.library.with_extension("log")).unwrap_or_default())
    }

    pub fn or_error(self: Arc<Self>) -> Result<Arc<Self>> {
        match self.is_failed {
            true => Err(Error::DoesNotCompile(self.diagnostics().rendered())),
            false => Ok(self),
        }
    }

    /// Some crates and all that they link, by the files of their IR.
    pub fn with_ir<'c>(
        crates: impl IntoIterator<Item = &'c Arc<Self>>,
    ) -> BTreeMap<PathBuf, &'c Self> {
        let (mut found, mut waiting) = (BTreeMap::new(), Vec::from_iter(crates));
        while let Some(next) = waiting.pop() {
            let is_new = next.library.extension() == Some("rmeta".as_ref())
                && found
                    .insert(next.library.with_extension("ll"), &**next)
                    .is_none();
            waiting.extend(next.dependencies.iter().filter(|_| is_new));
        }
        found
    }

    /// The arguments by which rustc finds crates, each under the name given.
    pub fn arguments(crates: &[(&str, Arc<Self>)]) -> Vec<OsString> {
        let folders = BTreeSet::from_iter(crates.iter().flat_map(|(_, built)| &built.folders));
        let externs = crates.iter().map(|(name, built)| {
            OsString::from_iter([
                format!("--extern={name}=").as_ref(),
                built.library.as_os_str(),
            ])
        });
        (folders.into_iter().map(search_argument).chain(externs)).collect()
    }
}

pub fn search_argument(folder: impl AsRef<Path>) -> OsString {
    OsString::from_iter(["-Ldependency=".as_ref(), folder.as_ref().as_os_str()])
}
