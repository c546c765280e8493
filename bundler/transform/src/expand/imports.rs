//! `use` and `extern crate`, and the loading of the crates that paths start with.

use syn::{Item, UseTree};

use super::{Context, Expander};
use crate::configure::Attributes;
use crate::tokens::{Name, Peek, name_of};
use crate::tree::{Extern, External, Import, Kind, Namespace, Path, Route, ScopeId};
use cpw_bundler_data::Result;

/// The leaves of a tree that goes on from `path`, each with the name that it binds.
pub fn leaves(tree: &UseTree, mut path: Path) -> Vec<(Name, Import)> {
    let (ident, rename) = match tree {
        UseTree::Path(step) => {
            path.segments.push(name_of(&step.ident));
            return leaves(&step.tree, path);
        }
        UseTree::Group(group) => {
            let each = group.items.iter();
            return each.flat_map(|tree| leaves(tree, path.clone())).collect();
        }
        UseTree::Glob(_) => (None, None),
        UseTree::Name(leaf) => (Some(&leaf.ident), None),
        UseTree::Rename(leaf) => (Some(&leaf.ident), Some(&leaf.rename)),
    };
    let is_type_only = ident.is_some_and(|ident| ident == "self") && !path.segments.is_empty();
    path.segments
        .extend(ident.filter(|_| !is_type_only).map(name_of));
    let name = rename.map(name_of).or(path.segments.last().cloned());
    let import = Import {
        path,
        is_glob: ident.is_none(),
        is_type_only,
    };
    vec![(name.unwrap_or("_".into()), import)]
}

impl Expander<'_> {
    pub(super) fn add_use(&mut self, context: &Context, item: &syn::ItemUse) {
        let parent = self.define_item(context, "_".into(), Kind::Use, Item::Use(item.clone()));
        let start = Path {
            is_global: item.leading_colon.is_some(),
            segments: Vec::new(),
        };
        for (name, import) in leaves(&item.tree, start) {
            let (is_glob, namespaces) = (import.is_glob, import.namespaces());
            let def = self.define_part(context, parent, name, Kind::Import(import));
            self.pending.imports.push(def);
            match is_glob {
                true => self.tree.add_glob(context.scope, def),
                false => self.tree.bind(context.scope, def, namespaces),
            }
        }
    }

    pub(super) fn add_extern_crate(
        &mut self,
        context: &Context,
        attributes: &Attributes,
        item: &syn::ItemExternCrate,
    ) -> Result<()> {
        let (krate, written) = (self.krate(context), name_of(&item.ident));
        let name = (item.rename.as_ref()).map_or(written.clone(), |(_, rename)| name_of(rename));
        let given = self.tree[krate].prelude.get(&written).cloned();
        let target = match &*written {
            "self" => Extern::Bundled(krate),
            // std has all that these two have, under the same paths.
            "alloc" | "core" if &*name != "core" => Extern::Outside("std".into()),
            _ => given.unwrap_or(Extern::Outside(written)),
        };
        if self.tree[context.scope].parent.is_none() {
            self.tree[krate]
                .prelude
                .insert(name.clone(), target.clone());
        }
        if let Extern::Bundled(other) = target {
            self.load(other)?;
            let listed = attributes.find("macro_use").map(|attribute| {
                let names =
                    (0..attribute.arguments.len()).filter_map(|at| attribute.arguments.ident(at));
                (other, names.map(name_of).collect())
            });
            self.tree[krate].macro_use.extend(listed);
        }
        self.forbid_text(context.call);
        let item = Item::ExternCrate(item.clone());
        let def = self.define_item(context, name, Kind::ExternCrate(target), item);
        self.tree.bind(context.scope, def, &[Namespace::Type]);
        Ok(())
    }

    pub(super) fn settle_imports(&mut self) -> Result<()> {
        self.pending.has_settled = true;
        if self.pending.settled_at == self.tree.defs.len() {
            return Ok(());
        }
        for def in self.pending.imports.clone() {
            let (tree, scope) = (&self.tree, self.tree[def].scope);
            // Imports cannot be followed before their crates are there, so this errs toward loading.
            if let Kind::Import(Import { path, .. }) = &tree[def].kind
                && let Some(first) = path.segments.first()
                && let Some(&Extern::Bundled(krate)) = tree[tree[scope].krate].prelude.get(first)
                && tree[krate].root.is_none()
                && (path.is_global
                    || !tree
                        .lexical_scopes(scope)
                        .any(|outer| tree.surely_binds(outer, first, Namespace::Type)))
            {
                self.load(krate)?;
            }
        }
        self.tree.settle(&self.pending.imports);
        self.pending.settled_at = self.tree.defs.len();
        Ok(())
    }

    /// The crate that a longer path starts with, if it starts with one. Loads it.
    pub(super) fn crate_named(&mut self, scope: ScopeId, path: &Path) -> Result<Option<External>> {
        let prelude = &self.tree[self.tree[scope].krate].prelude;
        let is_itself = |krate: &Extern| *krate == Extern::Outside(path.segments[0].clone());
        if path.segments.len() == 1 || prelude.get(&path.segments[0]).is_none_or(is_itself) {
            return Ok(None);
        }
        let mut route = Route::default();
        self.tree
            .resolve_first(scope, path, Namespace::Type, &mut route);
        if let Some(External::Crate(Extern::Bundled(krate))) = route.external {
            self.load(krate)?;
        }
        Ok(route.external)
    }
}
