//! `use` and `extern crate`.

use syn::UseTree;

use super::{Collector, Context, Outline};
use crate::error::Result;
use crate::plan::CrateId;
use crate::resolve::{DefId, Extern, Import, Kind, Namespace, Path, Prelude};
use crate::tokens::{Name, Peek, name_of};

/// The leaves of a `use`, each with the name that it binds.
pub fn imports_of(item: &syn::ItemUse) -> Vec<(Name, Import)> {
    let mut imports = Vec::new();
    add_leaves(
        &item.tree,
        item.leading_colon.as_ref(),
        Path::default(),
        &mut imports,
    );
    imports
}

fn add_leaves(
    tree: &UseTree,
    colon: Option<&syn::Token![::]>,
    mut path: Path,
    imports: &mut Vec<(Name, Import)>,
) {
    let (ident, rename) = match tree {
        UseTree::Path(own) => {
            path.push(colon, &own.ident);
            return add_leaves(&own.tree, None, path, imports);
        }
        UseTree::Group(group) => {
            // The `::` before a group belongs to no one leaf.
            path.is_global |= colon.is_some();
            return group
                .items
                .iter()
                .for_each(|tree| add_leaves(tree, None, path.clone(), imports));
        }
        UseTree::Glob(_) => (None, None),
        UseTree::Name(own) => (Some(&own.ident), None),
        UseTree::Rename(own) => (Some(&own.ident), Some(&own.rename)),
    };
    let is_type_only = ident.is_some_and(|ident| ident == "self") && !path.segments.is_empty();
    if let Some(ident) = ident.filter(|_| !is_type_only) {
        path.push(colon, ident);
    }
    let name = rename.map(name_of).or(path.segments.last().cloned());
    let import = Import {
        path,
        is_glob: ident.is_none(),
        is_type_only,
        is_renamed: rename.is_some(),
    };
    imports.push((name.unwrap_or("_".into()), import));
}

impl<'a> Collector<'a, '_, '_> {
    pub(super) fn add_use(
        &mut self,
        context: &Context,
        outline: &Outline,
        item: &'a syn::ItemUse,
    ) -> Result<()> {
        let parent = self.define(context, outline, "_".into(), Kind::Use(item));
        for (name, import) in imports_of(item) {
            let (is_glob, namespaces) = (import.is_glob, import.namespaces());
            let def = self.define_part(context, parent, name, Kind::Import(import));
            match is_glob {
                true => self.program.scopes[context.scope.0].globs.push(def),
                false => self.bind_own_name(def, namespaces),
            }
        }
        Ok(())
    }

    pub(super) fn add_extern_crate(
        &mut self,
        context: &Context,
        outline: &Outline,
        item: &'a syn::ItemExternCrate,
    ) -> Result<()> {
        let (krate, written) = (self.krate(context), name_of(&item.ident));
        let name = item
            .rename
            .as_ref()
            .map_or(written.clone(), |(_, rename)| name_of(rename));
        let target = match &*written {
            "self" => Extern::Bundled(krate),
            // std has all that these two have, under the same paths.
            "alloc" | "core" if &*name != "core" => Extern::Outside("std".into()),
            _ => self
                .prelude_of(krate)
                .crates
                .remove(&written)
                .unwrap_or(Extern::Outside(written)),
        };
        let is_at_root = self.program[context.scope].parent.is_none();
        let prelude = self.program.preludes.entry(krate).or_default();
        if is_at_root {
            prelude.crates.insert(name.clone(), target.clone());
        }
        if let (Some(attribute), &Extern::Bundled(exporter)) =
            (outline.attributes.find("macro_use"), &target)
        {
            let listed =
                (0..attribute.arguments.len()).filter_map(|at| attribute.arguments.ident(at));
            prelude
                .macros
                .push((exporter, listed.map(name_of).collect()));
        }
        let def: DefId = self.define(context, outline, name, Kind::ExternCrate(item, target));
        self.bind_own_name(def, &[Namespace::Type]);
        Ok(())
    }

    /// The crates that cargo gives to a crate.
    pub(super) fn prelude_of(&self, krate: CrateId) -> Prelude {
        let plan = self.sources.plan;
        let mut prelude = Prelude::default();
        for name in ["std", "core"] {
            prelude
                .crates
                .insert(name.into(), Extern::Outside(name.into()));
        }
        for dependency in &plan[krate].dependencies {
            let target = match self.offered.contains(&dependency.krate) {
                true => Extern::Outside(plan[dependency.krate].name.as_str().into()),
                false => Extern::Bundled(dependency.krate),
            };
            prelude
                .crates
                .insert(dependency.name.as_str().into(), target);
        }
        prelude
    }
}
