//! Follows names and paths through scopes, imports and globs.

use super::{DefId, Extern, External, Kind, Need, ScopeId, Tree};
use crate::configure::Predicate;
use crate::tokens::{Name, name_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: &[Self] = &[Self::Type, Self::Value, Self::Macro];
}

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// Written with a leading `::`.
    pub is_global: bool,
    pub segments: Vec<Name>,
}

impl Path {
    pub fn single(name: Name) -> Self {
        Self {
            is_global: false,
            segments: vec![name],
        }
    }

    pub fn of(path: &syn::Path) -> Self {
        Self {
            is_global: path.leading_colon.is_some(),
            segments: (path.segments.iter().map(|segment| name_of(&segment.ident))).collect(),
        }
    }

    pub fn last(&self) -> &Name {
        &self.segments[self.segments.len() - 1]
    }

    pub fn as_name(&self) -> Option<&Name> {
        let is_plain = self.segments.len() == 1 && !self.is_global;
        self.segments.first().filter(|_| is_plain)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Def(DefId),
    /// Something outside the bundle, by its last name.
    Foreign(Name),
}

impl Target {
    pub fn def(&self) -> Option<DefId> {
        match self {
            Self::Def(def) => Some(*def),
            Self::Foreign(_) => None,
        }
    }
}

/// Where a path leads. One that goes on past a type or a trait stops there.
#[derive(Clone, Debug)]
pub struct Found {
    pub target: Target,
    pub segments_used: usize,
}

/// All that a path passes on its way.
#[derive(Debug, Default)]
pub struct Route {
    pub defs: Vec<DefId>,
    /// Scopes whose globs were looked through.
    pub searched: Vec<ScopeId>,
    pub external: Option<External>,
}

impl Route {
    /// What must be kept for the path to go the same way in the bundle.
    pub fn needs(self) -> impl Iterator<Item = Need> {
        let globs = self.searched.into_iter().map(Need::Globs);
        self.defs.into_iter().map(Need::Def).chain(globs)
    }
}

impl Tree {
    /// What a path means, leaving aside any `macro_rules!` above it.
    pub fn resolve(&self, scope: ScopeId, path: &Path, space: Namespace) -> (Vec<Found>, Route) {
        let mut route = Route::default();
        (self.follow_path(scope, path, space, &mut route), route)
    }

    fn follow_path(
        &self,
        scope: ScopeId,
        path: &Path,
        namespace: Namespace,
        route: &mut Route,
    ) -> Vec<Found> {
        let count = path.segments.len();
        if count == 0 {
            return Vec::new();
        }
        let namespace_at = |index| match index + 1 == count {
            true => namespace,
            false => Namespace::Type,
        };
        let mut current = self.resolve_first(scope, path, namespace_at(0), route);
        let mut stopped = Vec::new();
        for (index, name) in path.segments.iter().enumerate().skip(1) {
            let mut next = Vec::new();
            for target in current {
                let Target::Def(def) = target else {
                    add(&mut next, [Target::Foreign(name.clone())]);
                    continue;
                };
                let mut found = Vec::new();
                match self.inside(def) {
                    Some(scope) if &**name == "super" => found.extend(self.parent_module(scope)),
                    Some(scope) => {
                        _ = self.look_in(scope, name, namespace_at(index), &mut found, route)
                    }
                    None => {}
                }
                if found.is_empty() && !matches!(self[def].kind, Kind::Module { .. }) {
                    stopped.push(Found {
                        target,
                        segments_used: index,
                    });
                }
                add(&mut next, found);
            }
            current = next;
        }
        let whole = current.into_iter().map(|target| Found {
            target,
            segments_used: count,
        });
        whole.chain(stopped).collect()
    }

    /// What all of a path means at a position, where a `macro_rules!` above comes first.
    pub fn resolve_at(
        &self,
        scope: ScopeId,
        position: &[u32],
        path: &Path,
        namespace: Namespace,
        route: &mut Route,
    ) -> Vec<Target> {
        let mut targets = Vec::new();
        if let Some(name) = path.as_name().filter(|_| namespace == Namespace::Macro)
            && self.look_in_text(scope, position, name, &mut targets, route)
        {
            return targets;
        }
        let found = self.follow_path(scope, path, namespace, route).into_iter();
        let whole = found.filter(|found| found.segments_used == path.segments.len());
        add(&mut targets, whole.map(|found| found.target));
        targets
    }

    pub fn resolve_first(
        &self,
        scope: ScopeId,
        path: &Path,
        namespace: Namespace,
        route: &mut Route,
    ) -> Vec<Target> {
        let (name, krate) = (&path.segments[0], self[scope].krate);
        let keyword = match &**name {
            "crate" => Some(self.root(&Extern::Bundled(krate))),
            "self" => Some(Some(Target::Def(self[self[scope].module].def))),
            "super" => Some(self.parent_module(scope)),
            name => match External::of_stand_in(name) {
                Some(External::Crate(krate)) => Some(self.root(&krate)),
                _ => None,
            },
        };
        if let Some(module) = keyword {
            let module = module.filter(|_| namespace == Namespace::Type);
            route.defs.extend(module.as_ref().and_then(Target::def));
            return Vec::from_iter(module);
        }
        let mut found = Vec::new();
        let mut scopes = self.lexical_scopes(scope).filter(|_| !path.is_global);
        if scopes.any(|scope| self.look_in(scope, name, namespace, &mut found, route)) {
            return found;
        }
        // A glob may lead to the same crate, but more privately than the prelude, or not for rustc.
        if namespace == Namespace::Type
            && let Some(outside) = self[krate].prelude.get(name)
            && let root = self.root(outside)
            && found
                .iter()
                .all(|target| target.def().is_some() && root.as_ref() == Some(target))
        {
            add(&mut found, root);
            if let [Target::Def(def)] = found[..] {
                route.defs.push(def);
            }
            route.external = Some(External::Crate(outside.clone()));
        }
        let has_bundled = |all: &Vec<Target>| all.iter().any(|target| target.def().is_some());
        if namespace == Namespace::Macro && !has_bundled(&found) {
            let lists = self[krate].macro_use.iter().rev();
            let crates = lists.filter(|(_, listed)| listed.is_empty() || listed.contains(name));
            let roots = crates.filter_map(|&(exporter, _)| self[exporter].root);
            let mut each = roots.map(|root| self.meanings_in(root, name, namespace));
            let exported = each.find(has_bundled).unwrap_or_default();
            for def in exported.iter().filter_map(Target::def) {
                self.note_macro(def, &mut found, route);
            }
        }
        found
    }

    pub fn root(&self, krate: &Extern) -> Option<Target> {
        Some(match krate {
            Extern::Bundled(krate) => Target::Def(self.root_module(*krate)?),
            Extern::Outside(name) => Target::Foreign(name.clone()),
        })
    }

    fn parent_module(&self, scope: ScopeId) -> Option<Target> {
        let parent = self[self[scope].module].parent?;
        Some(Target::Def(self[self[parent].module].def))
    }

    fn note_macro(&self, def: DefId, found: &mut Vec<Target>, route: &mut Route) {
        found.push(Target::Def(def));
        route.defs.push(def);
        if self.is_exported_macro(def) {
            route.external.get_or_insert(External::ExportedMacro(def));
        }
    }

    /// Adds the `macro_rules!` above a position, the nearest first. Returns whether they hide all
    /// other macros.
    pub fn look_in_text(
        &self,
        scope: ScopeId,
        position: &[u32],
        name: &Name,
        found: &mut Vec<Target>,
        route: &mut Route,
    ) -> bool {
        let mut above = self.ancestors(scope).flat_map(|scope| {
            let list = self.macros_named(scope, name);
            let count = list.partition_point(|known| *self[known.def].position < *position);
            list[..count].iter().rev()
        });
        above.any(|known| {
            self.note_macro(known.def, found, route);
            known.is_certain
        })
    }

    fn candidates(
        &self,
        scope: ScopeId,
        name: &Name,
        namespace: Namespace,
    ) -> impl Iterator<Item = DefId> {
        self.bindings_of(scope, name)
            .iter()
            .filter(move |binding| binding.namespaces.contains(&namespace))
            .map(|binding| binding.def)
    }

    /// Whether a scope surely has a name itself, and so hides that of any glob or outer scope.
    /// An import from outside the bundle may be in another namespace.
    pub fn surely_binds(&self, scope: ScopeId, name: &Name, namespace: Namespace) -> bool {
        let is_sure = |def: DefId| self[def].presence == Predicate::True && !self.is_guessed(def);
        self.candidates(scope, name, namespace).any(|def| {
            let is_bundled = |target: &Target| matches!(*target, Target::Def(def) if is_sure(def));
            is_sure(def) && self.targets(def, namespace).iter().any(is_bundled)
        })
    }

    /// Whether a name in a pattern that has these meanings may be no new variable.
    pub fn may_be_constant(&self, meanings: &[Found]) -> bool {
        meanings.iter().any(|meaning| match &meaning.target {
            Target::Def(def) => !matches!(self[*def].syntax.item(), Some(syn::Item::Fn(_))),
            Target::Foreign(name) => !name.starts_with(char::is_lowercase),
        })
    }

    /// What a name means in one scope, for a caller that keeps nothing on the way.
    pub fn meanings_in(&self, scope: ScopeId, name: &Name, namespace: Namespace) -> Vec<Target> {
        let mut found = Vec::new();
        self.look_in(scope, name, namespace, &mut found, &mut Route::default());
        found
    }

    /// Adds what a name means in one scope. Returns whether that hides the scopes around it.
    fn look_in(
        &self,
        scope: ScopeId,
        name: &Name,
        namespace: Namespace,
        found: &mut Vec<Target>,
        route: &mut Route,
    ) -> bool {
        let mut look = |holder: ScopeId, route: &mut Route| {
            for def in self.candidates(holder, name, namespace) {
                if holder == scope || self.is_visible(def, scope) {
                    let targets = self.targets(def, namespace);
                    route.defs.extend((!targets.is_empty()).then_some(def));
                    add(found, targets.iter().cloned());
                } else if self.hides_globbed(def, holder) {
                    route.defs.push(def);
                }
            }
        };
        look(scope, route);
        if self.surely_binds(scope, name, namespace) {
            return true;
        }
        if !self[scope].globs.is_empty() {
            route.searched.push(scope);
            let holders = self.unhidden_holders(scope, name, namespace);
            (holders.iter().filter(|&&holder| holder != scope))
                .for_each(|&holder| look(holder, route));
        }
        false
    }
}

fn add(targets: &mut Vec<Target>, more: impl IntoIterator<Item = Target>) {
    for target in more {
        if !targets.contains(&target) {
            targets.push(target);
        }
    }
}
