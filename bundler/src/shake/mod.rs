//! Finds what the solution can reach: one walk over one graph, from the solution outward.
//!
//! When in doubt it keeps. Nothing here asks rustc whether a cut still compiles, since the
//! dangerous cuts do.

mod calls;
mod facts;
mod headers;
mod members;
mod paths;
mod standing;
#[cfg(test)]
mod tests;

use crate::plan::SOLUTION;
use crate::tree::{DefId, Extern, Kept, Kind, Need, Route, Syntax, Tree};
use facts::Facts;

/// How much is cut. From `AllUnused` on, each is the way out should the one before fail to compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    /// As `AllUnused`, but no call of a library's stays as written, even where that is shorter.
    Expanded,
    AllUnused,
    /// A type or a trait is kept or cut whole.
    WholeItems,
    Nothing,
}

pub fn shake(tree: &Tree, cut: Cut) -> Kept {
    let mut shaker = Shaker {
        tree,
        facts: Facts::new(tree.defs.len()),
        kept: Kept::default(),
        members: members::Members::new(tree),
        paths: paths::Paths::default(),
    };
    shaker.add_standing_rules(cut);
    let solution = tree
        .root_module(SOLUTION)
        .map(|root| tree.descendants(root));
    solution
        .into_iter()
        .flatten()
        .for_each(|def| shaker.facts.keep(def));
    shaker.walk();
    if cut == Cut::AllUnused {
        shaker.prefer_shorter_calls();
    }
    shaker.kept.live = shaker.facts.into_live();
    shaker.kept
}

struct Shaker<'t> {
    tree: &'t Tree,
    facts: Facts,
    kept: Kept,
    members: members::Members,
    paths: paths::Paths,
}

impl Shaker<'_> {
    fn walk(&mut self) {
        while let Some(def) = self.facts.next() {
            self.visit(def);
        }
    }

    /// Keeps all that a newly kept definition needs.
    fn visit(&mut self, def: DefId) {
        let (tree, own) = (self.tree, &self.tree[def]);
        own.parent
            .into_iter()
            .for_each(|parent| self.facts.keep(parent));
        own.needs.iter().for_each(|need| self.supply(def, need));
        match &own.kind {
            Kind::Import(import) if !tree.imports_only_procedural(def) => {
                for &namespace in import.namespaces() {
                    let mut route = Route::default();
                    tree.follow_import(def, import, namespace, &mut route);
                    self.follow(route);
                }
            }
            Kind::ExternCrate(Extern::Bundled(krate)) => {
                (tree.root_module(*krate).into_iter()).for_each(|root| self.facts.keep(root));
            }
            // A library's call in an item's place waits for all else to be known.
            Kind::Call(call)
                if call.is_portable
                    && (tree.crate_of(def) == SOLUTION || !matches!(own.syntax, Syntax::None)) =>
            {
                self.keep_as_written(def)
            }
            _ => {}
        }
    }

    fn supply(&mut self, user: DefId, need: &Need) {
        match need {
            Need::Def(def) => self.facts.keep(*def),
            Need::Globs(scope) => self.search(*scope),
            Need::Path(scope, path, namespace) => self.use_path(*scope, path, *namespace),
            Need::Pattern(scope, name) => self.use_pattern_name(*scope, name),
            Need::Member(scope, name, access) => self.use_member(*scope, name, *access),
            Need::OwnMember(scope, name) => self.use_own_member(user, *scope, name),
            Need::Object(scope, path) => self.use_as_object(*scope, path),
            Need::Import(module, name, outsider) => {
                self.kept
                    .imports
                    .insert((*module, name.clone(), outsider.clone()));
            }
        }
    }
}
