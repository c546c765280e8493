//! Turns crates into modules of one crate, without changing what any name means.
//!
//! Here the library is `geo`, and it depends on `num`.
//!
//! | Before | After | Why |
//! |---|---|---|
//! | `crate::Point`, `$crate::Point` | `crate::geo::Point` | |
//! | `num::gcd` | `crate::num::gcd` | in a call that stays as written, its module gains `use crate::num;` instead |
//! | `extern crate num as n;` | `use crate::num as n;` | |
//! | `pub(crate) fn top` | `pub(in crate::geo) fn top` | the solution's `stack.top()` must go on calling the `Deref` target's |
//! | `#[macro_export] macro_rules! point` | `macro_rules! __geo_point`, imported as `point` | an exported macro lands in the file's root, where `use geo::point;` would collide with it |
//! | `println!(…)`, if the solution defines `println!` | `::std::println!(…)` | a `macro_rules!` covers all the text below it |
//! | `#![deny(unsafe_code)]` in the solution | `#[allow(unsafe_code, warnings)]` on each library | `warnings` alone does not lift a denial |

mod definitions;
mod names;
mod solution;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use rustc_hash::FxHashSet;

use crate::configure::Predicate;
use crate::emit::Layout;
use crate::ids::{CrateId, SOLUTION};
use crate::print;
use crate::tokens::{Name, ident};
use crate::tree::{External, Kept, ScopeId, Tree};

/// The libraries are not tidied yet.
pub fn relocate(tree: &Tree, kept: &Kept) -> Layout {
    let mut relocator = Relocator {
        tree,
        kept,
        modules: names::of_modules(tree, kept),
        solutions_macros: tree.solutions_macros(),
        additions: BTreeMap::new(),
    };
    relocator.additions = relocator.added_imports();
    let denied = relocator.denied_lints();
    let library = |krate: CrateId| {
        let lints = denied.iter().chain(&tree[krate].allowed_lints);
        let lints = BTreeSet::from_iter(lints.map(String::as_str).chain(["warnings"]));
        let lints = Vec::from_iter(lints).join(", ");
        let tokens = relocator.definition(tree.root_module(krate)?);
        let module = print::text(tokens, &tree.sources);
        Some((krate, format!("#[allow({lints})]\n{module}")))
    };
    Layout {
        solution: relocator.solution(),
        libraries: relocator
            .modules
            .keys()
            .copied()
            .filter_map(library)
            .collect(),
        credits: String::new(),
    }
}

struct Relocator<'r> {
    tree: &'r Tree,
    kept: &'r Kept,
    /// The name of each library that has a module in the bundle.
    modules: BTreeMap<CrateId, Name>,
    solutions_macros: FxHashSet<Name>,
    /// The imports that modules gain.
    additions: BTreeMap<ScopeId, TokenStream>,
}

impl Relocator<'_> {
    /// Exported macros get their names back in their crates' roots, and calls that stay as written
    /// get the externals that they name.
    fn added_imports(&self) -> BTreeMap<ScopeId, TokenStream> {
        let (tree, span) = (self.tree, Span::call_site());
        // Under cfgs, several macros have one name and one path.
        let key = |def| (tree.crate_of(def), &tree[def].name);
        let mut exports = BTreeMap::new();
        for def in tree.ids().filter(|&def| self.kept.has(def)) {
            if tree.is_exported_macro(def) && tree.crate_of(def) != SOLUTION {
                let (_, presence) = exports.entry(key(def)).or_insert((def, Predicate::False));
                *presence = Predicate::any([presence.clone(), tree.full_presence(def)]);
            }
        }
        let mut imports = BTreeMap::new();
        let mut import = |module, name: &Name, external: &External, start: TokenStream| {
            let export = match *external {
                External::ExportedMacro(def) => exports.get(&key(def)),
                External::Crate(_) => None,
            };
            let presence = export.and_then(|(_, presence)| presence.attribute());
            let (alias, path) = (ident(name, span), self.path_to(external, span));
            let last = path.clone().into_iter().last();
            let rename = last
                .is_none_or(|last| alias != last.to_string())
                .then(|| quote!(as #alias));
            let key = (module, name.clone(), path.to_string());
            imports.insert(key, quote!(#presence #start use #path #rename;));
        };
        for (module, name, external) in &self.kept.imports {
            let allow = (tree[*module].krate == SOLUTION).then(|| quote!(#[allow(unused_imports)]));
            import(*module, name, external, quote!(#allow));
        }
        for (&(krate, name), &(def, _)) in &exports {
            let root = tree[krate].root.expect("a macro's crate is loaded");
            import(root, name, &External::ExportedMacro(def), quote!(pub));
        }
        let mut additions = BTreeMap::<_, TokenStream>::new();
        for ((module, ..), import) in imports {
            additions.entry(module).or_default().extend(import);
        }
        additions
    }
}
