//! Lists all that a bundle and its check were made from, so that a caller can tell when to redo them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::MutexGuard;

use super::{Crate, Plan};

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
    /// The user's own build script or procedural macro has run, and may have read anything.
    pub is_incomplete: bool,
}

impl Plan {
    pub fn inputs(&self) -> MutexGuard<'_, Inputs> {
        self.inputs.lock().expect("no holder panics")
    }

    /// Published crates never change, and what the bundler wrote follows from other inputs.
    pub fn note_files<'p>(&self, paths: impl IntoIterator<Item = &'p Path>) {
        let published = self.crates.iter().filter(|krate| !krate.is_local());
        let fixed = published.map(Crate::folder).chain([&*self.cache]);
        let may_change = |path: &&Path| !fixed.clone().any(|folder| path.starts_with(folder));
        (self.inputs().files).extend(paths.into_iter().filter(may_change).map(Path::to_owned));
    }
}
