//! Keeps what a path leads to, and every import on the way.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use syn::TypeParamBound;

use super::Shaker;
use super::facts::Fact;
use super::headers::owners_behind;
use crate::tokens::{Name, is_listed};
use crate::tree::{
    Access, DefId, Found, Globbed, Kind, Namespace, Path, Route, ScopeId, Syntax, Target, Tree,
};

#[derive(Default)]
pub struct Paths {
    searched_from: FxHashSet<ScopeId>,
    searched_globs: Visited,
    objects: FxHashSet<DefId>,
}

/// Many scopes share what their globs lead to, and each such list is gone through once.
#[derive(Default)]
pub struct Visited(FxHashMap<usize, Rc<Globbed>>);

impl Visited {
    /// A scope and, unless they were given before, the scopes behind its globs.
    pub fn behind(&mut self, tree: &Tree, scope: ScopeId) -> Vec<ScopeId> {
        let globbed = tree.globbed(scope);
        let known = self.0.insert(Rc::as_ptr(&globbed).addr(), globbed.clone());
        let behind = globbed.in_order.iter().take_while(|_| known.is_none());
        behind.copied().chain([scope]).collect()
    }
}

/// Any other name may be a type, as `c_int` and `__m256i` are.
fn is_std_module(name: &str) -> bool {
    const MODULES: &str = "alloc array cmp convert core env fmt hint io iter mem panic process ptr \
        slice std thread";
    is_listed(name, MODULES)
}

impl Shaker<'_> {
    pub(super) fn follow(&mut self, route: Route) {
        route.needs().for_each(|need| self.supply(&need));
    }

    pub(super) fn search(&mut self, scope: ScopeId) {
        if self.paths.searched_from.insert(scope) {
            for reached in self.paths.searched_globs.behind(self.tree, scope) {
                self.facts.establish(Fact::Searched(reached));
            }
        }
    }

    pub(super) fn use_path(&mut self, scope: ScopeId, path: &Path, namespace: Namespace) {
        let (found, route) = self.tree.resolve(scope, path, namespace);
        // A crate's name alone is no type: it is some word among a foreign macro's tokens.
        if path.segments.len() > 1 || route.external.is_none() {
            self.follow(route);
        }
        if namespace == Namespace::Value {
            self.use_members_in(scope, path, &found);
        }
    }

    /// A pattern that is a constant's name would, without the constant, match everything.
    pub(super) fn use_pattern_name(&mut self, scope: ScopeId, name: &Name) {
        let tree = self.tree;
        let (found, route) = tree.resolve(scope, &Path::single(name.clone()), Namespace::Value);
        // With nothing found, a foreign glob may still have it.
        if found.is_empty() || tree.may_be_constant(&found) || tree.is_contested(scope, name) {
            self.follow(route);
        }
    }

    fn use_members_in(&mut self, scope: ScopeId, path: &Path, found: &[Found]) {
        let [.., before_last, last] = &path.segments[..] else {
            return;
        };
        let is_foreign = found.iter().all(|meaning| meaning.target.def().is_none());
        if is_foreign && !is_std_module(before_last) {
            self.use_member(scope, last, Access::ThroughTrait);
        }
        for found in found {
            match (&found.target, path.segments.len() - found.segments_used) {
                (Target::Foreign(_), _) if !is_foreign => {
                    self.use_member(scope, last, Access::ThroughTrait)
                }
                (Target::Foreign(_), _) | (_, 0) => {}
                (&Target::Def(def), 1) => {
                    self.use_member_of(scope, last, &owners_behind(self.tree, def))
                }
                _ => self.use_member(scope, last, Access::Any),
            }
        }
    }

    pub(super) fn use_own_member(&mut self, scope: ScopeId, name: &Name) {
        let Kind::Member { owner, .. } = self.tree[self.user].kind else {
            return self.use_member(scope, name, Access::Any);
        };
        match self.members.headers.get(&owner) {
            Some(header) => self.use_member_of(scope, name, &header.owners.clone()),
            None => self.use_member(scope, name, Access::ThroughTrait),
        }
    }

    /// No `owners` stands for an unknown type.
    fn use_member_of(&mut self, scope: ScopeId, name: &Name, owners: &[DefId]) {
        if owners.is_empty() {
            self.use_member(scope, name, Access::Any);
        }
        for &owner in owners {
            self.use_member(scope, name, Access::Of(owner));
        }
    }

    /// Each method of a `dyn` trait, and of its supertraits, has a slot in the vtable.
    pub(super) fn use_as_object(&mut self, scope: ScopeId, path: &Path) {
        let tree = self.tree;
        for found in tree.resolve(scope, path, Namespace::Type).0 {
            if let Target::Def(def) = found.target
                && let Some(syn::Item::Trait(item)) = tree[def].syntax.item()
                && self.paths.objects.insert(def)
            {
                let has_slot = |&inner: &DefId| {
                    matches!(tree[inner].kind, Kind::Member { owner, .. } if owner == def)
                        && !needs_sized_self(&tree[inner].syntax)
                };
                (tree.descendants(def).into_iter().filter(has_slot))
                    .for_each(|member| self.facts.keep(member));
                for bound in traits(bounds_on_self(&item.generics).chain(&item.supertraits)) {
                    self.use_as_object(tree[def].scope, &Path::of(bound));
                }
            }
        }
    }
}

fn needs_sized_self(member: &Syntax) -> bool {
    let bounds = member
        .signature()
        .into_iter()
        .flat_map(|signature| bounds_on_self(&signature.generics));
    traits(bounds).any(|bound| bound.is_ident("Sized"))
}

fn bounds_on_self(generics: &syn::Generics) -> impl Iterator<Item = &TypeParamBound> {
    let clauses = generics.where_clause.iter().flat_map(|all| &all.predicates);
    let on_self = clauses.filter_map(|clause| match clause {
        syn::WherePredicate::Type(bounded)
            if let syn::Type::Path(ty) = &bounded.bounded_ty
                && ty.path.is_ident("Self") =>
        {
            Some(&bounded.bounds)
        }
        _ => None,
    });
    on_self.flatten()
}

fn traits<'b>(
    bounds: impl Iterator<Item = &'b TypeParamBound>,
) -> impl Iterator<Item = &'b syn::Path> {
    bounds.filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => Some(&bound.path),
        _ => None,
    })
}
