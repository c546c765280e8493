//! What each crate and each exported macro is called in the bundle.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;

use super::Relocator;
use crate::ids::{CrateId, SOLUTION};
use crate::tokens::{Name, ident};
use crate::tree::{DefId, Extern, External, Kept, Namespace, Tree};

pub fn of_modules(tree: &Tree, kept: &Kept) -> BTreeMap<CrateId, Name> {
    let (mut modules, solution) = (BTreeMap::new(), &tree[SOLUTION]);
    for krate in tree.libraries(kept) {
        let mut name = tree[krate]
            .alias
            .clone()
            .unwrap_or(tree[krate].name.clone());
        let is_taken = |name: &Name| {
            let has_it = |root| !tree.meanings_in(root, name, Namespace::Type).is_empty();
            // A foreign glob may bring in a module of any name.
            let may_have_it = |root| !name.ends_with("_crate") && tree.has_foreign_glob(root);
            modules.values().any(|taken| taken == name)
                || solution.prelude.contains_key(name)
                || solution
                    .root
                    .is_some_and(|root| has_it(root) || may_have_it(root))
        };
        while tree.free_alias(krate).is_none() && is_taken(&name) {
            name = format!("{name}_crate").into();
        }
        modules.insert(krate, name);
    }
    modules
}

impl Relocator<'_> {
    pub(super) fn module_name(&self, krate: CrateId, span: Span) -> Option<Ident> {
        Some(ident(self.modules.get(&krate)?, span))
    }

    /// What `crate` becomes in a crate's code.
    pub(super) fn root(&self, krate: CrateId, span: Span) -> TokenStream {
        let module = self.module_name(krate, span).into_iter();
        quote_spanned!(span=> crate #(::#module)*)
    }

    /// `#[macro_export]` puts a macro in the bundle's root, where it must collide with nothing.
    pub(super) fn macro_name(&self, def: DefId, span: Span) -> Ident {
        let (name, module) = (
            &self.tree[def].name,
            self.modules.get(&self.tree.crate_of(def)),
        );
        match module.filter(|_| self.tree.is_exported_macro(def)) {
            Some(module) => ident(&format!("__{module}_{name}"), span),
            None => ident(name, span),
        }
    }

    pub(super) fn path_to(&self, external: &External, span: Span) -> TokenStream {
        match external {
            External::Crate(Extern::Bundled(krate)) => self.root(*krate, span),
            External::Crate(Extern::Outside(name)) => {
                let name = ident(name, span);
                quote_spanned!(span=> ::#name)
            }
            External::ExportedMacro(def) => {
                let name = self.macro_name(*def, span);
                quote_spanned!(span=> crate::#name)
            }
        }
    }
}
