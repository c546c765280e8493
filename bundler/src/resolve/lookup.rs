//! Follows names and paths through scopes, imports and globs.

use std::ops::Range;

use super::{DefId, Expansion, Extern, Kind, Program, ScopeId, Site};
use crate::configure::Predicate;
use crate::expand::expanded_root;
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
    /// Where the first segment stands, with its `::`, if it may be rewritten there.
    pub head_bytes: Option<Range<usize>>,
}

impl Path {
    pub fn single(name: Name) -> Self {
        Self {
            segments: vec![name],
            ..Self::default()
        }
    }

    pub fn of(path: &syn::Path) -> Self {
        let mut own = Self::default();
        for segment in &path.segments {
            own.push(path.leading_colon.as_ref(), &segment.ident);
        }
        own
    }

    pub fn push(&mut self, leading_colon: Option<&syn::Token![::]>, ident: &syn::Ident) {
        if self.segments.is_empty() {
            let own = ident.span().byte_range();
            let start = leading_colon.map_or(own.start, |colon| colon.spans[0].byte_range().start);
            self.head_bytes = Some(start..own.end);
            self.is_global |= leading_colon.is_some();
        }
        self.segments.push(name_of(ident));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Def(DefId),
    /// Something outside the bundle, by its last name.
    Foreign(Name),
}

/// Where a path leads. One that goes on past a type or a trait stops there.
#[derive(Clone, Debug)]
pub struct Found {
    pub target: Target,
    pub segments_used: usize,
}

/// A first segment that a module of the bundle would not find by itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Head {
    Crate(Extern),
    ExportedMacro(DefId),
}

/// What a path rests on.
#[derive(Debug, Default)]
pub struct Trail {
    pub defs: Vec<DefId>,
    /// Scopes whose globs were looked through.
    pub searched: Vec<ScopeId>,
    pub head: Option<Head>,
    /// Whether the path is a macro's name that an earlier `macro_rules!` answers.
    pub is_textual: bool,
}

impl Program<'_> {
    pub fn resolve(
        &self,
        site: Site,
        path: &Path,
        namespace: Namespace,
        trail: &mut Trail,
    ) -> Vec<Found> {
        let count = path.segments.len();
        if count == 0 {
            return Vec::new();
        }
        let namespace_at = |index| {
            if index + 1 == count {
                namespace
            } else {
                Namespace::Type
            }
        };
        let mut current = self.resolve_head(site, path, namespace_at(0), trail);
        let mut stopped = Vec::new();
        for (index, name) in path.segments.iter().enumerate().skip(1) {
            let mut next = Vec::new();
            for target in current {
                let Target::Def(def) = target else {
                    add(&mut next, [Target::Foreign(name.clone())]);
                    continue;
                };
                let is_module = matches!(self[def].kind, Kind::Module(_));
                let mut found = Vec::new();
                match self.inside(def) {
                    Some(scope) if &**name == "super" => found.extend(self.parent_module(scope)),
                    Some(scope) => {
                        _ = self.look_in(scope, name, namespace_at(index), &mut found, trail)
                    }
                    None => {}
                }
                if found.is_empty() && !is_module {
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

    fn resolve_head(
        &self,
        site: Site,
        path: &Path,
        namespace: Namespace,
        trail: &mut Trail,
    ) -> Vec<Target> {
        let (name, scope) = (&path.segments[0], &self[site.scope]);
        let keyword = match &**name {
            "crate" => Some(self.root(&Extern::Bundled(scope.krate))),
            "self" => Some(Some(Target::Def(self[scope.module].def))),
            "super" => Some(self.parent_module(site.scope)),
            name => expanded_root(name).map(|krate| self.root(&Extern::Bundled(krate))),
        };
        if let Some(module) = keyword {
            return module
                .filter(|_| namespace == Namespace::Type)
                .into_iter()
                .collect();
        }
        let mut found = Vec::new();
        if !path.is_global {
            if namespace == Namespace::Macro && self.look_in_text(site, name, &mut found, trail) {
                return found;
            }
            let mut scopes = self.lexical_scopes(site.scope);
            if scopes.any(|scope| self.look_in(scope, name, namespace, &mut found, trail)) {
                return found;
            }
        }
        let prelude = &self.preludes[&scope.krate];
        let is_known =
            |target: &Target| matches!(target, Target::Def(def) if !self.is_opaque(*def));
        let is_guess = |target: &Target| matches!(target, Target::Def(def) if self.is_opaque(*def));
        if namespace == Namespace::Type
            && let Some(krate) = prelude.crates.get(name)
            && let root = self.root(krate)
            && found.iter().all(|target| {
                is_guess(target)
                    || root.as_ref() == Some(target) && self.is_only_globbed(site.scope, name)
            })
        {
            if let Some(Target::Def(def)) = root {
                trail.defs.push(def);
            }
            trail.head = root.as_ref().map(|_| Head::Crate(krate.clone()));
            add(&mut found, root);
        }
        if namespace == Namespace::Macro {
            // A glob's macro may be hidden on its way here, and this one be meant after all.
            let earlier: Vec<_> = found
                .iter()
                .filter(|target| is_known(target))
                .cloned()
                .collect();
            let lists = prelude.macros.iter().rev();
            let crates = lists.filter(|(_, listed)| listed.is_empty() || listed.contains(name));
            for root in crates.filter_map(|(krate, _)| self.roots.get(krate)) {
                let mut exported = self.meanings_in(*root, name, namespace);
                exported.retain(|target| {
                    is_known(target) && (earlier.is_empty() || earlier.contains(target))
                });
                for target in &exported {
                    let &Target::Def(def) = target else { continue };
                    self.note_macro(def, trail);
                }
                if !exported.is_empty() {
                    add(&mut found, exported);
                    break;
                }
            }
        }
        found
    }

    /// What only a glob leads to may be hidden on its way, so that the prelude is meant after all.
    fn is_only_globbed(&self, scope: ScopeId, name: &Name) -> bool {
        (self.lexical_scopes(scope)).all(|outer| self.bound(outer, name).next().is_none())
    }

    pub fn root(&self, krate: &Extern) -> Option<Target> {
        Some(match krate {
            Extern::Bundled(krate) => Target::Def(self[*self.roots.get(krate)?].def),
            Extern::Outside(name) => Target::Foreign(name.clone()),
        })
    }

    fn parent_module(&self, scope: ScopeId) -> Option<Target> {
        let parent = self[self[scope].module].parent?;
        Some(Target::Def(self[self[parent].module].def))
    }

    /// Whether it is a macro call that may or may not define the names bound to it.
    pub fn is_opaque(&self, def: DefId) -> bool {
        matches!(&self[def].kind, Kind::Call(call) if call.expansion == Expansion::Opaque)
    }

    fn note_macro(&self, def: DefId, trail: &mut Trail) {
        trail.defs.push(def);
        let is_exported = self.is_exported_macro(def);
        if is_exported && trail.head.is_none() && !trail.is_textual {
            trail.head = Some(Head::ExportedMacro(def));
        }
        trail.is_textual |= !is_exported;
    }

    /// Adds the `macro_rules!` that cover a site. Returns whether they hide all others.
    fn look_in_text(
        &self,
        site: Site,
        name: &Name,
        found: &mut Vec<Target>,
        trail: &mut Trail,
    ) -> bool {
        for scope in self.ancestors(site.scope) {
            // A function has one site, so all of a block's macros may cover any part of it.
            let is_block = self[scope].module != scope;
            let macros = self
                .textual_macros
                .get(&(scope, name.clone()))
                .into_iter()
                .flatten();
            for known in macros
                .rev()
                .filter(|known| is_block || known.since <= site.clock)
            {
                found.push(Target::Def(known.def));
                self.note_macro(known.def, trail);
                if known.is_certain && !is_block {
                    return true;
                }
            }
        }
        false
    }

    /// A call that is not expanded cannot define a name that an item surely has.
    fn candidates(
        &self,
        scope: ScopeId,
        name: &Name,
        namespace: Namespace,
    ) -> impl Iterator<Item = DefId> {
        let bindings = self.bindings.get(&(scope, name.clone()));
        let defs = (bindings.into_iter().flatten())
            .filter(move |binding| binding.namespaces.contains(&namespace))
            .map(|binding| binding.def);
        let is_taken = defs.clone().any(|def| {
            !matches!(self[def].kind, Kind::Import(_) | Kind::Call(_))
                && self[def].presence == Predicate::True
        });
        defs.filter(move |&def| !(is_taken && self.is_opaque(def)))
    }

    /// What a name means in one scope, for a caller that keeps nothing on the way.
    pub fn meanings_in(&self, scope: ScopeId, name: &Name, namespace: Namespace) -> Vec<Target> {
        let mut found = Vec::new();
        self.look_in(scope, name, namespace, &mut found, &mut Trail::default());
        found
    }

    /// Adds what a name means in one scope. Returns whether that hides the scopes around it.
    pub fn look_in(
        &self,
        scope: ScopeId,
        name: &Name,
        namespace: Namespace,
        found: &mut Vec<Target>,
        trail: &mut Trail,
    ) -> bool {
        let mut look = |holder: ScopeId, trail: &mut Trail| {
            let mut is_certain = false;
            for def in self.candidates(holder, name, namespace) {
                if holder != scope && !self.is_visible(def, scope) {
                    trail
                        .defs
                        .extend(self.hides_globbed(def, holder, name).then_some(def));
                    continue;
                }
                let targets = self.targets(def, namespace);
                if !targets.is_empty() {
                    trail.defs.push(def);
                }
                let is_sure = |target: &Target| matches!(target, &Target::Def(def) if !self.is_opaque(def) && self[def].presence == Predicate::True);
                is_certain |= self[def].presence == Predicate::True && targets.iter().any(is_sure);
                add(found, targets.iter().cloned());
            }
            is_certain
        };
        if look(scope, trail) {
            return true;
        }
        if !self[scope].globs.is_empty() {
            trail.searched.push(scope);
            for &holder in self
                .globbed_holders(scope, name)
                .iter()
                .filter(|&&holder| holder != scope)
            {
                look(holder, trail);
            }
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
