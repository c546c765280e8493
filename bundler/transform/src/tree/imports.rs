//! What imports and globs stand for. They may rest on each other, in cycles too, so each round
//! follows every import once, and a cycle is answered from the round before.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::globs::Reaches;
use super::{DefId, Import, Kind, Namespace, Route, Target, Tree};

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

impl Tree {
    /// What a definition stands for: itself, unless it is an import.
    pub fn targets(&self, def: DefId, namespace: Namespace) -> Rc<[Target]> {
        let import = match &self[def].kind {
            Kind::Import(import) => import,
            Kind::ExternCrate(krate) => return self.root(krate).into_iter().collect(),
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
            let previous = memo.previous.get(&def);
            return previous.map_or(Rc::new([]), |known| known[index].clone());
        }
        let mut meanings = Meanings::default();
        for &namespace in import.namespaces() {
            meanings[namespace as usize] =
                self.follow_import(def, import, namespace, &mut Route::default());
        }
        // A name that is found nowhere comes from std's prelude, or through a foreign glob.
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
        route: &mut Route,
    ) -> Rc<[Target]> {
        let outer = self.memo.following.replace(Some(def));
        let (scope, position) = (self[def].scope, &self[def].position);
        let found = self.resolve_at(scope, position, &import.path, namespace, route);
        self.memo.following.set(outer);
        found.into()
    }

    /// All that an import's own path passes, in every namespace.
    pub fn route_of(&self, def: DefId, import: &Import) -> Route {
        let mut route = Route::default();
        for &namespace in import.namespaces() {
            self.follow_import(def, import, namespace, &mut route);
        }
        route
    }

    /// Whether an import brings in nothing but procedural macros, of which a bundle has none.
    pub fn imports_only_procedural(&self, import: DefId) -> bool {
        let in_namespace = |&namespace| self.targets(import, namespace).to_vec();
        let targets = Vec::from_iter(Namespace::ALL.iter().flat_map(in_namespace));
        let is_procedural = |target: &Target| matches!(*target, Target::Def(def) if self[self.crate_of(def)].is_procedural);
        !targets.is_empty() && targets.iter().all(is_procedural)
    }

    pub fn glob_targets(&self, glob: DefId) -> &[Target] {
        self.memo.globs.get(&glob).map_or(&[], |targets| targets)
    }

    /// Works out anew what some imports mean. No other import may rest on them.
    pub fn settle(&mut self, imports: &[DefId]) {
        for _ in 0..MAX_ROUNDS {
            self.memo.has_met_cycle.set(false);
            self.memo.previous.clear();
            for &def in imports {
                let (scope, is_glob) = (self[def].scope, self.is_glob(def));
                let is_block = self[scope].module != scope;
                if is_glob || !is_block {
                    self.memo.reaches.forget(scope, is_block);
                }
                let known = self.memo.current.get_mut().remove(&def);
                self.memo.previous.extend(known.map(|known| (def, known)));
            }
            let changed_glob = |&def: &DefId| {
                let found = self.targets(def, Namespace::Type);
                (self.is_glob(def) && *found != *self.glob_targets(def)).then_some((def, found))
            };
            let targets = Vec::from_iter(imports.iter().filter_map(changed_glob));
            let memo = &mut self.memo;
            let is_as_before = |def| memo.current.borrow().get(def) == memo.previous.get(def);
            if targets.is_empty() && (!memo.has_met_cycle.get() || imports.iter().all(is_as_before))
            {
                return;
            }
            memo.globs.extend(targets);
        }
    }

    pub(super) fn is_glob(&self, def: DefId) -> bool {
        matches!(&self[def].kind, Kind::Import(import) if import.is_glob)
    }
}
