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

use std::collections::BTreeMap;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use rustc_hash::FxHashSet;

use crate::configure::Predicate;
use crate::ids::{CrateId, SOLUTION};
use crate::print;
use crate::tokens::{Name, ident};
use crate::tree::{External, Kept, ScopeId, Tree};
use names::Names;

/// The bundle's text, before the libraries are laid out.
pub struct Relocated {
    pub solution: String,
    /// Each is one `mod`.
    pub libraries: Vec<(CrateId, String)>,
}

pub fn relocate(tree: &Tree, kept: &Kept) -> Relocated {
    let mut relocator = Relocator {
        tree,
        kept,
        names: Names::new(tree, kept),
        solutions_macros: tree.solutions_macros(),
        additions: BTreeMap::new(),
    };
    relocator.additions = relocator.added_imports();
    let denied = relocator.denied_lints();
    let library = |krate: CrateId| {
        let mut lints = Vec::from_iter(
            denied
                .iter()
                .chain(&tree[krate].allowed_lints)
                .map(String::as_str),
        );
        lints.push("warnings");
        lints.sort();
        lints.dedup();
        let module = print::text(
            relocator.definition(tree.root_module(krate)?),
            &tree.sources,
        );
        Some((krate, format!("#[allow({})]\n{module}", lints.join(", "))))
    };
    Relocated {
        solution: relocator.solution(),
        libraries: tree
            .libraries(kept)
            .into_iter()
            .filter_map(library)
            .collect(),
    }
}

struct Relocator<'r> {
    tree: &'r Tree,
    kept: &'r Kept,
    names: Names,
    solutions_macros: FxHashSet<Name>,
    /// The imports that modules gain.
    additions: BTreeMap<ScopeId, TokenStream>,
}

impl Relocator<'_> {
    /// Exported macros get their names back in their crates' roots, and calls that stay as written
    /// get the externals that they name.
    fn added_imports(&self) -> BTreeMap<ScopeId, TokenStream> {
        let tree = self.tree;
        let mut exports = BTreeMap::new();
        for def in tree
            .ids()
            .filter(|&def| tree.is_exported_macro(def) && self.kept.has(def))
        {
            if let Some(root) = tree[tree.crate_of(def)]
                .root
                .filter(|_| tree.crate_of(def) != SOLUTION)
            {
                let (_, presence) = exports
                    .entry((root, &tree[def].name))
                    .or_insert((def, Predicate::False));
                *presence = Predicate::any([presence.clone(), tree.full_presence(def)]);
            }
        }
        let mut imports = BTreeMap::new();
        for (module, name, external) in &self.kept.imports {
            let presence = match *external {
                External::ExportedMacro(def) => tree[tree.crate_of(def)]
                    .root
                    .and_then(|root| exports.get(&(root, &tree[def].name))),
                External::Crate(_) => None,
            };
            let presence = presence.and_then(|(_, presence)| presence.attribute());
            let allow = (tree[*module].krate == SOLUTION).then(|| quote!(#[allow(unused_imports)]));
            // Under cfgs, several macros have one name and one path.
            let path = self.names.path(tree, external, Span::call_site());
            imports.insert(
                (*module, name, path.to_string()),
                (quote!(#presence #allow use), path),
            );
        }
        for (&(root, name), (def, presence)) in &exports {
            let (presence, path) = (
                presence.attribute(),
                self.names
                    .path(tree, &External::ExportedMacro(*def), Span::call_site()),
            );
            imports.insert(
                (root, name, path.to_string()),
                (quote!(#presence pub use), path),
            );
        }
        let mut additions = BTreeMap::<_, TokenStream>::new();
        for ((module, name, _), (start, path)) in imports {
            let name = ident(name, Span::call_site());
            let is_so_named = path
                .clone()
                .into_iter()
                .last()
                .is_some_and(|last| name == last.to_string());
            let rename = (!is_so_named).then(|| quote!(as #name));
            additions
                .entry(module)
                .or_default()
                .extend(quote!(#start #path #rename;));
        }
        additions
    }
}
