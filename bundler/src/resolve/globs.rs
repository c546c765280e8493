//! Where a scope's globs lead. Modules that import the same prelude share one answer, or a library
//! of n such modules would cost n².

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{DefId, Program, ScopeId, Target};
use crate::tokens::Name;

type Cache<Key, Answer> = RefCell<FxHashMap<Key, Rc<Answer>>>;

/// The scopes that some globs lead to, however indirectly. In a cycle, their own is among them.
pub struct Globbed {
    /// Tells shared answers apart.
    pub id: usize,
    pub in_order: Vec<ScopeId>,
    pub set: FxHashSet<ScopeId>,
    /// Privacy is judged from here: the parent of the scopes that share this, or the only one.
    viewpoint: ScopeId,
    /// By a name and the number of scopes that have it, which grows as macros are expanded.
    holders: Cache<(Name, usize), [ScopeId]>,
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
    pub fn new(program: &Program) -> Self {
        let privileged = program
            .scopes
            .iter()
            .enumerate()
            .flat_map(|(index, scope)| {
                (scope.named.iter().chain(&scope.globs))
                    .filter_map(|&def| program[def].private_to)
                    .filter(move |&module| module != ScopeId(index))
            });
        Self {
            privileged: privileged.collect(),
            ..Self::default()
        }
    }
}

impl Program<'_> {
    pub fn globbed(&self, origin: ScopeId) -> Rc<Globbed> {
        let reaches = &self.memo.reaches;
        let mut by_origin = reaches.by_origin.borrow_mut();
        let globbed = by_origin.entry(origin).or_insert_with(|| {
            let parent = self[origin].parent;
            let viewpoint = parent.filter(|_| !reaches.privileged.contains(&origin));
            let first_steps = self.steps(origin, origin).collect();
            let mut shared = reaches.by_first_steps.borrow_mut();
            let id = shared.len();
            let entry = shared.entry((viewpoint.unwrap_or(origin), first_steps));
            let reach =
                |(viewpoint, steps): &(_, Vec<_>)| Rc::new(self.reach(id, *viewpoint, steps));
            entry.or_insert_with_key(reach).clone()
        });
        globbed.clone()
    }

    /// The scopes behind those of a scope's own globs that a viewpoint sees.
    fn steps(&self, scope: ScopeId, viewpoint: ScopeId) -> impl Iterator<Item = ScopeId> {
        (self[scope].globs.iter())
            .filter(move |&&glob| self.is_visible(glob, viewpoint))
            .flat_map(|&glob| self.glob_targets(glob))
            .filter_map(|target| match *target {
                Target::Def(def) => self.inside(def),
                Target::Foreign(_) => None,
            })
    }

    fn reach(&self, id: usize, viewpoint: ScopeId, first_steps: &[ScopeId]) -> Globbed {
        let (mut set, mut in_order) = (FxHashSet::default(), first_steps.to_vec());
        in_order.retain(|&scope| set.insert(scope));
        let mut next = 0;
        while let Some(&scope) = in_order.get(next) {
            in_order.extend(
                self.steps(scope, viewpoint)
                    .filter(|&step| set.insert(step)),
            );
            next += 1;
        }
        Globbed {
            id,
            in_order,
            set,
            viewpoint,
            holders: RefCell::default(),
        }
    }

    /// The scopes behind a scope's globs whose definitions of a name bear on what it means there.
    pub(super) fn globbed_holders(&self, scope: ScopeId, name: &Name) -> Rc<[ScopeId]> {
        let (globbed, holders) = (self.globbed(scope), self.scopes_with_name(name));
        let mut known = globbed.holders.borrow_mut();
        let relevant = known
            .entry((name.clone(), holders.len()))
            .or_insert_with(|| {
                let shorter = match holders.len() < globbed.in_order.len() {
                    true => holders,
                    false => &globbed.in_order,
                };
                let matters = |holder: &ScopeId| {
                    self.bound(*holder, name).any(|def| {
                        self.is_visible(def, globbed.viewpoint)
                            || self.hides_globbed(def, *holder, name)
                    })
                };
                let reached = shorter.iter().filter(|holder| globbed.set.contains(holder));
                reached.copied().filter(matters).collect()
            });
        relevant.clone()
    }

    /// Whether globs around a scope bring in several things of one name. Without whatever hides
    /// them, not even a variable could have it.
    pub fn is_contested(&self, scope: ScopeId, name: &Name) -> bool {
        (self.lexical_scopes(scope)).any(|outer| {
            !self[outer].globs.is_empty() && self.globbed_holders(outer, name).len() > 1
        })
    }

    /// Whether a private definition hides what its own module's globs would pass on.
    pub(super) fn hides_globbed(&self, def: DefId, holder: ScopeId, name: &Name) -> bool {
        let passes_on = |&glob: &DefId| self[glob].private_to != self[def].private_to;
        self[holder].globs.iter().any(passes_on) && {
            let (globbed, holders) = (self.globbed(holder), self.scopes_with_name(name));
            (holders.iter()).any(|&scope| scope != holder && globbed.set.contains(&scope))
                || self.has_foreign_glob(holder)
        }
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
