//! Where a scope's globs lead. Modules that import the same prelude share one answer, or a library
//! of n such modules would cost n².

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{DefId, Namespace, ScopeId, Target, Tree};
use crate::tokens::Name;

type Cache<Key, Answer> = RefCell<FxHashMap<Key, Rc<Answer>>>;

/// The scopes that some globs lead to, however indirectly. In a cycle, their own is among them.
pub struct Globbed {
    pub in_order: Vec<ScopeId>,
    pub set: FxHashSet<ScopeId>,
    /// The scope that decides what is visible: the parent of those that share this list, if any do.
    viewpoint: ScopeId,
    /// By a name and the number of scopes that have it, which grows as macros are expanded.
    holders: Cache<(Name, usize), [ScopeId]>,
    unhidden: Cache<(Name, usize, Namespace), [ScopeId]>,
}

#[derive(Default)]
pub struct Reaches {
    /// Modules that see something of another scope which their parent does not.
    privileged: FxHashSet<ScopeId>,
    by_origin: Cache<ScopeId, Globbed>,
    /// By a viewpoint and the scopes that the globs themselves name.
    by_first_steps: Cache<(ScopeId, Vec<ScopeId>), Globbed>,
}

impl Reaches {
    /// Forgets what a change to a scope's globs may outdate. Nothing leads into a block.
    pub fn forget(&mut self, scope: ScopeId, is_block: bool) {
        self.by_origin.get_mut().remove(&scope);
        if !is_block {
            (self.by_origin, self.by_first_steps) = Default::default();
        }
    }
}

impl Tree {
    pub fn add_glob(&mut self, scope: ScopeId, glob: DefId) {
        self.note_privacy(scope, glob);
        self[scope].globs.push(glob);
    }

    pub(super) fn note_privacy(&mut self, scope: ScopeId, def: DefId) {
        let module = self[def].private_to.filter(|&module| module != scope);
        self.memo.reaches.privileged.extend(module);
    }

    pub fn globbed(&self, origin: ScopeId) -> Rc<Globbed> {
        let reaches = &self.memo.reaches;
        let mut by_origin = reaches.by_origin.borrow_mut();
        let globbed = by_origin.entry(origin).or_insert_with(|| {
            let parent = self[origin].parent;
            let viewpoint = parent.filter(|_| !reaches.privileged.contains(&origin));
            let first_steps = self.steps(origin, origin).collect();
            let mut shared = reaches.by_first_steps.borrow_mut();
            let entry = shared.entry((viewpoint.unwrap_or(origin), first_steps));
            let reach =
                |(viewpoint, steps): &(_, Vec<_>)| Rc::new(self.globbed_from(*viewpoint, steps));
            entry.or_insert_with_key(reach).clone()
        });
        globbed.clone()
    }

    /// The scopes behind those of a scope's own globs that a viewpoint sees.
    fn steps(&self, scope: ScopeId, viewpoint: ScopeId) -> impl Iterator<Item = ScopeId> {
        (self[scope].globs.iter())
            .filter(move |&&glob| self.is_visible(glob, viewpoint))
            .flat_map(|&glob| self.glob_targets(glob))
            .filter_map(|target| self.inside(target.def()?))
    }

    fn globbed_from(&self, viewpoint: ScopeId, first_steps: &[ScopeId]) -> Globbed {
        let in_order = self.reach(viewpoint, first_steps.to_vec(), |_| false);
        Globbed {
            set: in_order.iter().copied().collect(),
            in_order,
            viewpoint,
            holders: RefCell::default(),
            unhidden: RefCell::default(),
        }
    }

    fn reach(
        &self,
        viewpoint: ScopeId,
        mut found: Vec<ScopeId>,
        stops_at: impl Fn(ScopeId) -> bool,
    ) -> Vec<ScopeId> {
        let (mut seen, mut next) = (FxHashSet::default(), 0);
        found.retain(|&scope| seen.insert(scope));
        while let Some(&scope) = found.get(next) {
            if !stops_at(scope) {
                let steps = self.steps(scope, viewpoint);
                found.extend(steps.filter(|&step| seen.insert(step)));
            }
            next += 1;
        }
        found
    }

    /// Those of [`Self::globbed_holders`] that no other holder hides on the way.
    pub(super) fn unhidden_holders(
        &self,
        scope: ScopeId,
        name: &Name,
        namespace: Namespace,
    ) -> Rc<[ScopeId]> {
        let holders = self.globbed_holders(scope, name);
        if holders.len() < 2 {
            return holders;
        }
        let globbed = self.globbed(scope);
        let key = (name.clone(), holders.len(), namespace);
        if let Some(known) = globbed.unhidden.borrow().get(&key) {
            return known.clone();
        }
        let hides = |other| self.surely_binds(other, name, namespace);
        let reached = self.reach(globbed.viewpoint, self.steps(scope, scope).collect(), hides);
        let found: Rc<[_]> =
            (reached.into_iter().filter(|scope| holders.contains(scope))).collect();
        globbed.unhidden.borrow_mut().insert(key, found.clone());
        found
    }

    /// The scopes behind a scope's globs whose definitions of a name bear on what it means there.
    fn globbed_holders(&self, scope: ScopeId, name: &Name) -> Rc<[ScopeId]> {
        let (globbed, holders) = (self.globbed(scope), self.scopes_with_name(name));
        let mut known = globbed.holders.borrow_mut();
        let key = (name.clone(), holders.len());
        let relevant = known.entry(key).or_insert_with(|| {
            let shorter = match holders.len() < globbed.in_order.len() {
                true => holders,
                false => &globbed.in_order,
            };
            let matters = |holder: &ScopeId| {
                self.bound(*holder, name).any(|def| {
                    self.is_visible(def, globbed.viewpoint) || self.hides_globbed(def, *holder)
                })
            };
            let reached = shorter.iter().filter(|holder| globbed.set.contains(holder));
            reached.copied().filter(matters).collect()
        });
        relevant.clone()
    }

    /// Whether globs around a scope bring in several things of one name. Whatever hides them must
    /// then stay, or rustc would call even a variable of that name ambiguous.
    pub fn is_contested(&self, scope: ScopeId, name: &Name) -> bool {
        (self.lexical_scopes(scope)).any(|outer| {
            !self[outer].globs.is_empty() && self.globbed_holders(outer, name).len() > 1
        })
    }

    /// Whether a private definition hides what its own module's globs would pass on.
    pub(super) fn hides_globbed(&self, def: DefId, holder: ScopeId) -> bool {
        let passes_on = |&glob: &DefId| self[glob].private_to != self[def].private_to;
        self[holder].globs.iter().any(passes_on) && {
            let (globbed, holders) = (self.globbed(holder), self.scopes_with_name(&self[def].name));
            (holders.iter()).any(|&scope| scope != holder && globbed.set.contains(&scope))
                || self.has_foreign_glob(holder)
        }
    }

    /// The namesakes that a module's globs would show to scopes that do not see this definition.
    pub fn kept_from_globs(&self, def: DefId) -> Vec<DefId> {
        let (scope, name) = (self[def].scope, &self[def].name);
        let is_wider = |&glob: &DefId| match self[glob].private_to {
            Some(module) => !self.is_visible(def, module),
            None => self[def].private_to.is_some(),
        };
        if !self[scope].globs.iter().any(is_wider) || !self.is_bound(def) {
            return Vec::new();
        }
        let holders = self.globbed_holders(scope, name);
        (holders.iter().filter(|&&holder| holder != scope))
            .flat_map(|&holder| self.bound(holder, name))
            .filter(|&other| self.is_visible(other, scope))
            .collect()
    }

    /// Whether a scope's globs lead out of the bundle, and so may bring in any name.
    pub fn has_foreign_glob(&self, scope: ScopeId) -> bool {
        let globbed = self.globbed(scope);
        (globbed.in_order.iter().chain([&scope]))
            .flat_map(|&reached| &self[reached].globs)
            .flat_map(|&glob| self.glob_targets(glob))
            .any(|target| matches!(target, Target::Foreign(_)))
    }
}
