//! What imports and globs stand for. They may rest on each other, in cycles too, so each round
//! follows every import once, and a cycle is answered from the round before.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::globs::Reaches;
use super::{DefId, Import, Kind, Namespace, Program, Target, Trail};

/// A glob that is found through another glob takes one more round.
const MAX_ROUNDS: usize = 100;

/// Indexed by [`Namespace`].
type Meanings = [Rc<[Target]>; 3];

#[derive(Default)]
pub struct Memo {
    current: RefCell<FxHashMap<DefId, Meanings>>,
    previous: FxHashMap<DefId, Meanings>,
    has_met_cycle: Cell<bool>,
    /// The import whose own path is being followed, which cannot lead through itself.
    following: Cell<Option<DefId>>,
    unfinished: RefCell<FxHashSet<DefId>>,
    globs: FxHashMap<DefId, Rc<[Target]>>,
    pub(super) reaches: Reaches,
}

impl Program<'_> {
    /// What a definition stands for: itself, unless it is an import.
    pub fn targets(&self, def: DefId, namespace: Namespace) -> Rc<[Target]> {
        let import = match &self[def].kind {
            Kind::Import(import) => import,
            Kind::ExternCrate(_, krate) => return self.root(krate).into_iter().collect(),
            _ => return Rc::new([Target::Def(def)]),
        };
        let (memo, index) = (&self.memo, namespace as usize);
        if memo.following.get() == Some(def) {
            return Rc::new([]);
        }
        if let Some(known) = memo.current.borrow().get(&def) {
            return known[index].clone();
        }
        if !memo.unfinished.borrow_mut().insert(def) {
            memo.has_met_cycle.set(true);
            return memo
                .previous
                .get(&def)
                .map(|known| known[index].clone())
                .unwrap_or_default();
        }
        let mut meanings = Meanings::default();
        for &namespace in import.namespaces() {
            meanings[namespace as usize] =
                self.follow_import(def, import, namespace, &mut Trail::default());
        }
        // It is of the prelude, or behind a foreign glob.
        if let Some(last) = import.path.segments.last().filter(|_| !import.is_glob)
            && meanings.iter().all(|targets| targets.is_empty())
        {
            meanings.fill(Rc::new([Target::Foreign(last.clone())]));
        }
        memo.unfinished.borrow_mut().remove(&def);
        memo.current.borrow_mut().entry(def).or_insert(meanings)[index].clone()
    }

    pub fn follow_import(
        &self,
        def: DefId,
        import: &Import,
        namespace: Namespace,
        trail: &mut Trail,
    ) -> Rc<[Target]> {
        let outer = self.memo.following.replace(Some(def));
        let found = self.resolve(self[def].site, &import.path, namespace, trail);
        self.memo.following.set(outer);
        let whole = found
            .into_iter()
            .filter(|found| found.segments_used == import.path.segments.len());
        whole.map(|found| found.target).collect()
    }

    pub fn glob_targets(&self, glob: DefId) -> &[Target] {
        self.memo.globs.get(&glob).map_or(&[], |targets| targets)
    }

    pub(super) fn settle_imports(&mut self) {
        let imports: Vec<_> = self
            .ids()
            .filter(|&def| matches!(self[def].kind, Kind::Import(_)))
            .collect();
        for _ in 0..MAX_ROUNDS {
            let last = std::mem::take(&mut self.memo);
            (self.memo.previous, self.memo.globs) = (last.current.into_inner(), last.globs);
            self.memo.reaches = Reaches::new(self);
            let mut globs = FxHashMap::default();
            for &def in &imports {
                let targets = self.targets(def, Namespace::Type);
                if matches!(&self[def].kind, Kind::Import(import) if import.is_glob) {
                    globs.insert(def, targets);
                }
            }
            let memo = &mut self.memo;
            let are_cycles_settled =
                !memo.has_met_cycle.get() || *memo.current.get_mut() == memo.previous;
            if globs == memo.globs && are_cycles_settled {
                return;
            }
            memo.globs = globs;
        }
    }
}
