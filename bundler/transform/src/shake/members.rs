//! Methods and associated items. Types are not inferred, so these are matched by name, narrowed
//! by all that is known without types: receiver, arity, privacy, and which crates the caller sees.

use rustc_hash::{FxHashMap, FxHashSet};

use super::headers::{Header, header};
use super::paths::Visited;
use super::{Evidence, Mention, Shaker};
use crate::tokens::{Name, is_listed};
use crate::tree::{Access, DefId, Kind, Namespace, Path, ScopeId, Shape, Target, Tree};

#[derive(Default)]
pub struct Members {
    pub headers: FxHashMap<DefId, Header>,
    /// The members of traits and inherent impls that nothing has named yet, by their type if
    /// that is known. Thousands of types may each have a `new`.
    unnamed: FxHashMap<Name, FxHashMap<Option<DefId>, Vec<DefId>>>,
    of_traits: FxHashMap<Name, Vec<DefId>>,
    declared: FxHashMap<(DefId, Name), Vec<DefId>>,
    /// Each trait's definition and imports: what brings its methods into a scope.
    trait_bindings: FxHashMap<DefId, Vec<DefId>>,
    /// Imports from outside the bundle that may be traits.
    foreign_traits: FxHashMap<ScopeId, Vec<DefId>>,
    /// How many impls there are of each trait for each type.
    pub rivals: FxHashMap<(Option<Name>, Vec<DefId>), usize>,
    seen: FxHashSet<(ScopeId, Name, Access, Mention)>,
    globbed_traits: FxHashSet<(ScopeId, DefId)>,
    scopes_with_calls: FxHashSet<ScopeId>,
    globs_with_calls: Visited,
}

impl Members {
    pub fn extend(&mut self, tree: &Tree, defs: &[DefId]) {
        for &def in defs {
            if let Some(header) = header(tree, def) {
                let key = (header.trait_name.clone(), header.owners.clone());
                *self.rivals.entry(key).or_default() += 1;
                self.headers.insert(def, header);
            }
        }
        defs.iter().for_each(|&def| self.add(tree, def));
    }

    fn add(&mut self, tree: &Tree, def: DefId) {
        let node = &tree[def];
        match &node.kind {
            &Kind::Member { owner, shape } if shape != Shape::Type => {
                match tree[owner].syntax.item() {
                    Some(syn::Item::Impl(item)) if item.trait_.is_some() => return,
                    Some(syn::Item::Impl(_)) => {}
                    _ => {
                        let name = &node.name;
                        self.of_traits.entry(name.clone()).or_default().push(def);
                        self.declared
                            .entry((owner, name.clone()))
                            .or_default()
                            .push(def);
                    }
                }
                let of_type = match self.headers.get(&owner).map(|header| &header.owners[..]) {
                    Some(&[only]) => Some(only),
                    _ => None,
                };
                let namesakes = self.unnamed.entry(node.name.clone()).or_default();
                namesakes.entry(of_type).or_default().push(def);
            }
            Kind::Trait => self.trait_bindings.entry(def).or_default().push(def),
            Kind::Import(import) if !import.is_glob => {
                let targets = tree.targets(def, Namespace::Type);
                let mut may_be_foreign_trait = targets.is_empty() && &*node.name == "_";
                for target in targets.iter() {
                    match *target {
                        Target::Def(found) if matches!(tree[found].kind, Kind::Trait) => {
                            self.trait_bindings.entry(found).or_default().push(def);
                        }
                        Target::Def(found) => may_be_foreign_trait |= tree.is_guessed(found),
                        Target::Foreign(ref name) => may_be_foreign_trait |= may_name_a_trait(name),
                    }
                }
                if may_be_foreign_trait {
                    self.foreign_traits.entry(node.scope).or_default().push(def);
                }
            }
            _ => {}
        }
    }

    pub fn is_trait_impl(&self, def: DefId) -> bool {
        self.headers
            .get(&def)
            .is_some_and(|header| header.trait_name.is_some())
    }

    /// What a member of a trait impl implements, if the trait is bundled.
    pub fn declarations(&self, of_impl: DefId, name: &Name) -> Vec<DefId> {
        let header = self.headers.get(&of_impl);
        let traits = header.into_iter().flat_map(|header| &header.traits);
        let declared = traits.filter_map(|&owner| self.declared.get(&(owner, name.clone())));
        declared.flatten().copied().collect()
    }
}

/// An import that is kept in vain costs a line, so this only lists the common cases.
fn may_name_a_trait(name: &str) -> bool {
    const TYPES_AND_PRELUDE_TRAITS: &str = "Arc AtomicBool AtomicU32 AtomicU64 AtomicUsize BTreeMap \
        BTreeSet BinaryHeap Bound Box BufReader BufWriter Cell Cow Duration Entry Enumerate File \
        Formatter Fuse FusedIterator HashMap HashSet Infallible Instant IntoIter Iterator LinkedList \
        LocalKey ManuallyDrop Map MaybeUninit Mutex MutexGuard NonNull OnceCell OnceLock Ordering \
        Peekable PhantomData RandomState Range RangeInclusive Rc RefCell Reverse RwLock Stdin \
        StdinLock Stdout StdoutLock String UnsafeCell Vec VecDeque Wrapping";
    !name.starts_with(char::is_lowercase) && !is_listed(name, TYPES_AND_PRELUDE_TRAITS)
}

fn fits(shape: Shape, access: Access) -> bool {
    match (shape, access) {
        (Shape::Method(Some(declared)), Access::Method(Some(given))) => declared == given,
        (Shape::Associated, Access::Method(_)) => false,
        _ => true,
    }
}

impl Shaker<'_> {
    pub(super) fn use_member(&mut self, scope: ScopeId, name: &Name, access: Access) {
        self.keep_foreign_traits(scope);
        let mention = self.mention(name);
        if !(self.members.seen).insert((scope, name.clone(), access, mention)) {
            return;
        }
        self.keep_traits_in_scope(scope, name, access, mention);
        let Some(mut unnamed) = self.members.unnamed.remove(name) else {
            return;
        };
        let types = match access {
            Access::Of(owner) => vec![None, Some(owner)],
            Access::ThroughTrait => vec![None],
            Access::Method(_) | Access::Any => unnamed.keys().copied().collect(),
        };
        for of_type in types {
            let mut members = unnamed.remove(&of_type).unwrap_or_default();
            members.retain(|&def| !self.name_member(def, scope, access, mention));
            unnamed.extend((!members.is_empty()).then_some((of_type, members)));
        }
        // Going through a map takes as long as it has room for.
        if unnamed.capacity() > 4 * unnamed.len() {
            unnamed.shrink_to_fit();
        }
        self.members.unnamed.insert(name.clone(), unnamed);
    }

    /// Returns whether the access may mean this member.
    fn name_member(
        &mut self,
        def: DefId,
        scope: ScopeId,
        access: Access,
        mention: Mention,
    ) -> bool {
        let tree = self.tree;
        let Kind::Member { owner, shape } = tree[def].kind else {
            return false;
        };
        let is_seen = tree[tree[scope].krate].sees.contains(&tree.crate_of(def));
        let is_traceable = |known: &Evidence| known.traceable.contains(&def);
        if !fits(shape, access)
            || !is_seen
            || mention == Mention::Generated && self.evidence.as_ref().is_some_and(is_traceable)
        {
            return false;
        }
        let Some(header) = self.members.headers.get(&owner) else {
            (self.evidence.iter_mut()).for_each(|known| _ = known.called.insert(def));
            self.facts.keep_with([owner], def);
            return true;
        };
        let is_meant = match access {
            Access::Of(owner) => header.owners.is_empty() || header.owners.contains(&owner),
            Access::ThroughTrait => false,
            Access::Method(_) | Access::Any => true,
        } && tree.is_visible(def, scope);
        if is_meant {
            self.facts.keep_when(header.conditions.iter().cloned(), def);
        }
        is_meant
    }

    fn keep_traits_in_scope(
        &mut self,
        scope: ScopeId,
        name: &Name,
        access: Access,
        mention: Mention,
    ) {
        let (tree, mut globbed) = (self.tree, Vec::new());
        for &declaration in self.members.of_traits.get(name).into_iter().flatten() {
            let Kind::Member { owner, shape } = tree[declaration].kind else {
                continue;
            };
            let bindings = self.members.trait_bindings.get(&owner);
            for &binding in bindings
                .filter(|_| fits(shape, access))
                .into_iter()
                .flatten()
            {
                let holder = tree[binding].scope;
                let reaches = |&outer: &ScopeId| {
                    outer == holder
                        || !tree[outer].globs.is_empty()
                            && tree.globbed(outer).set.contains(&holder)
                            && tree.is_visible(binding, outer)
                };
                for outer in tree.lexical_scopes(scope).filter(reaches) {
                    let condition = (mention != Mention::Unchecked).then_some(declaration);
                    self.facts.keep_with(condition, binding);
                    globbed.extend((outer != holder).then_some((outer, binding)));
                }
            }
        }
        // A namesake on the way may hide a trait from a glob, and must go on hiding it.
        for (outer, binding) in globbed {
            if self.members.globbed_traits.insert((outer, binding)) {
                let name = Path::single(tree[binding].name.clone());
                let (_, route) = tree.resolve(outer, &name, Namespace::Type);
                (route.defs.into_iter()).for_each(|def| self.facts.keep_with([binding], def));
            }
        }
    }

    /// Which methods a foreign trait has is unknown, so any call may need any of them.
    fn keep_foreign_traits(&mut self, scope: ScopeId) {
        let tree = self.tree;
        for outer in tree.lexical_scopes(scope) {
            if !self.members.scopes_with_calls.insert(outer) {
                return;
            }
            self.search(outer);
            for holder in &self.members.globs_with_calls.behind(tree, outer) {
                let imports = self.members.foreign_traits.get(holder).into_iter();
                for &import in imports
                    .flatten()
                    .filter(|&&import| tree.is_visible(import, outer))
                {
                    self.facts.keep(import);
                }
            }
        }
    }
}
