//! Bundles that a save has left behind, so that none is submitted as if it were current.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::time::SystemTime;

use crate::files::short;
use crate::sources::changed_at;
use crate::terminal::{CAUTION, safe};
use crate::workspace::{Name, Workspace, rust_file_stems};

const NAMED: usize = 5;

/// A bundle's time tells it from one that is written in its place.
#[derive(Default)]
pub struct OldBundles {
    unannounced: BTreeMap<PathBuf, SystemTime>,
    announced: HashMap<PathBuf, SystemTime>,
}

impl OldBundles {
    pub fn note(&mut self, workspace: &Workspace, name: &Name) {
        let path = workspace.bundle_path(name);
        if let Some(time) = changed_at(&path).filter(|time| self.announced.get(&path) != Some(time))
        {
            self.unannounced.insert(path, time);
        }
    }

    pub fn note_all(&mut self, workspace: &Workspace) {
        let stems = rust_file_stems(&workspace.root().join("bundles")).unwrap_or_default();
        for name in stems.iter().flat_map(|stem| Name::parse(stem)) {
            self.note(workspace, &name);
        }
    }

    /// Names those that have been neither replaced nor removed since they were noted.
    pub fn announce(&mut self) {
        let mut old = Vec::from_iter(std::mem::take(&mut self.unannounced));
        old.retain(|(path, time)| changed_at(path) == Some(*time));
        old.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
        for (path, _) in old.iter().take(NAMED) {
            let name = safe(path.file_stem().unwrap_or_default().display());
            say_err!(
                "{CAUTION}{} was not refreshed{CAUTION:#}, and is old; `just bundle {name}` renews it",
                safe(short(path).display())
            );
        }
        if let Some(more @ 1..) = old.len().checked_sub(NAMED) {
            say_err!("{CAUTION}so are the {more} bundles before them{CAUTION:#}");
        }
        self.announced.extend(old);
    }
}
