//! What is kept although nothing names it: impls, overrides, globs and roots.
//!
//! The only impl that fits can supply a type that nothing names. So a type argument is no condition
//! for an inherent impl, nor for a type's only impl of a trait.
//!
//! ```text
//! impl Graph<Plain> { pub fn ring(n: usize) -> Self { … } }
//! Graph::ring(3) // keeps `Plain`
//! ```

use super::facts::Fact;
use super::{Granularity, Shaker};
use crate::tree::{DefId, Kind, Shape};

impl Shaker<'_> {
    pub(super) fn add_standing_rules(&mut self, def: DefId, granularity: Granularity) {
        let tree = self.tree;
        let (node, root) = (&tree[def], tree.root_module(tree.crate_of(def)));
        if node.is_root || granularity == Granularity::Crates {
            self.facts.keep(def);
        }
        // Without it, the globs would pass a namesake on, and change what others find.
        let hidden = tree.kept_from_globs(def);
        if !hidden.is_empty() {
            let searched = Fact::Searched(node.scope);
            (self.facts).keep_when([searched, Fact::AnyKept(hidden.into())], def);
        }
        match &node.kind {
            Kind::Impl if self.evidence.is_none() => {
                let header = &self.members.headers[&def];
                // rustc infers type arguments that nothing names from the only impl that fits.
                // `From` always has a rival in std.
                let key = (header.trait_name.clone(), header.owners.clone());
                let is_alone = self.members.rivals[&key] == 1 && key.0.as_deref() != Some("From");
                let arguments = header.arguments.iter().filter(|_| !is_alone);
                if header.trait_name.is_some() || granularity >= Granularity::Items {
                    (self.facts).keep_when(header.conditions.iter().chain(arguments).cloned(), def);
                }
            }
            &Kind::Member { owner, shape } => self.add_member_rules(def, owner, shape, granularity),
            Kind::Import(import) if import.is_glob => self.add_glob_rules(def),
            Kind::Import(_)
                if granularity >= Granularity::Items
                    && node.private_to == Some(tree[node.scope].module) =>
            {
                self.facts
                    .keep_with(node.parent.and_then(|item| tree[item].parent), def);
            }
            Kind::Rule(_) if granularity >= Granularity::Items => {
                self.facts.keep_with(node.parent, def)
            }
            // A macro from outside the bundle may make any impl.
            Kind::ForeignCall { owner } => match (owner, &*node.name) {
                (Some(owner), _) => match self.members.headers.get(owner) {
                    Some(header) => self.facts.keep_when(header.conditions.iter().cloned(), def),
                    None => self.facts.keep_with([*owner], def),
                },
                (None, "thread_local") => {}
                (None, "compile_error") => self
                    .facts
                    .keep_with([tree[tree[node.scope].module].def], def),
                (None, _) => self.facts.keep_with(root, def),
            },
            _ if matches!(node.syntax.item(), Some(syn::Item::Verbatim(_))) => {
                self.facts.keep_with(root, def)
            }
            _ => {}
        }
    }

    fn add_member_rules(
        &mut self,
        def: DefId,
        owner: DefId,
        shape: Shape,
        granularity: Granularity,
    ) {
        let declarations = self.members.declarations(owner, &self.tree[def].name);
        for &declaration in &declarations {
            // `abridge` knows by other means whether an override is called.
            let is_optional = (self.evidence.as_ref()).is_some_and(|known| {
                known.traceable.contains(&def)
                    && known.traceable.contains(&declaration)
                    && self.tree[declaration].syntax.has_default()
            });
            if !is_optional {
                self.facts.keep_with([owner, declaration], def);
            }
            self.facts.keep_with([def], declaration);
        }
        // std may call any member of its own traits.
        if shape == Shape::Type
            || granularity >= Granularity::Items
            || self.members.is_trait_impl(owner) && declarations.is_empty()
        {
            self.facts.keep_with([owner], def);
        }
    }

    /// A glob stays if anything was looked for through it and anything is left behind it.
    fn add_glob_rules(&mut self, glob: DefId) {
        let searched = Fact::Searched(self.tree[glob].scope);
        let targets = self.tree.glob_targets(glob);
        if targets.is_empty() {
            self.facts.keep_when([searched.clone()], glob);
        }
        for target in targets {
            let behind = target.def().map(Fact::Kept);
            (self.facts).keep_when([searched.clone()].into_iter().chain(behind), glob);
        }
    }
}
