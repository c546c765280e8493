//! Work that falls due once a name turns up, whether that is before or after it is asked for.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::tokens::Name;

pub struct Awaited<Work> {
    seen: FxHashSet<Name>,
    waiting: FxHashMap<Name, Vec<Work>>,
}

impl<Work> Default for Awaited<Work> {
    fn default() -> Self {
        Self {
            seen: FxHashSet::default(),
            waiting: FxHashMap::default(),
        }
    }
}

impl<Work> Awaited<Work> {
    pub fn has(&self, name: &Name) -> bool {
        self.seen.contains(name)
    }

    /// Returns the work that waited for the name.
    pub fn note(&mut self, name: &Name) -> Vec<Work> {
        self.seen.insert(name.clone());
        self.waiting.remove(name).unwrap_or_default()
    }

    /// Hands the work back if it is due already.
    pub fn defer(&mut self, name: Name, work: Work) -> Option<Work> {
        if self.has(&name) {
            return Some(work);
        }
        self.waiting.entry(name).or_default().push(work);
        None
    }
}
