//! The solution stays its own text, on its own lines, with edits where it must change.
//!
//! A macro call that is not portable is replaced by its expansion, and each token that came from the
//! call stays on its line. A `mod name;` moves below the solution, or onto that one line when the
//! order of macros depends on it.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{AttrStyle, Item};

use super::Relocator;
use super::tokens::Part;
use crate::edit::{Edit, Patch};
use crate::ids::SOLUTION;
use crate::print::{self, on_one_line};
use crate::tokens::{Peek, split_commas, trees};
use crate::tree::{DefId, Extern, Kind, ScopeId, SourceId};

const ROOT_FILE: SourceId = SourceId(0);

/// rustc's, for a crate that sets none.
const RECURSION_LIMIT: usize = 128;

impl Relocator<'_> {
    pub(super) fn solution(&self) -> String {
        let tree = self.tree;
        let all = tree
            .root_module(SOLUTION)
            .map_or(Vec::new(), |root| tree.descendants(root));
        // Indexed by source.
        let mut edits = vec![Vec::new(); tree.sources.all.len()];
        let mut declarations = BTreeMap::<_, Vec<DefId>>::new();
        for &def in all.iter().filter(|&&def| tree[def].call.is_none()) {
            if let Kind::Module { file, .. } = tree[def].kind
                && let Some((_, span)) = file
            {
                if let Some((source, bytes)) = tree.sources.extent(span) {
                    let place = (source, bytes.start, bytes.end);
                    declarations.entry(place).or_default().push(def);
                }
            } else if let Some((source, edit)) = self.edit_of(def) {
                edits[source.0].push(edit);
            }
        }
        edits[ROOT_FILE.0].extend(self.crate_attributes(&all));
        // A file is read after the one that declares it, so this fills the innermost first.
        let mut below = Vec::new();
        for ((source, start, end), modules) in declarations.into_iter().rev() {
            let in_braces = |&def: &DefId| self.module_in_braces(def, &edits);
            let text = Vec::from_iter(modules.iter().map(in_braces)).join("\n");
            let text = match source {
                ROOT_FILE if self.can_move_below(modules[0]) => {
                    below.insert(0, text);
                    String::new()
                }
                ROOT_FILE => on_one_line(&text),
                _ => text,
            };
            edits[source.0].push(Edit::replace(start..end, text));
        }
        below.extend(tree[SOLUTION].root.and_then(|root| self.added_to(root)));
        below.insert(0, self.edited(ROOT_FILE, &edits));
        Vec::from_iter(below.iter().map(|part| part.trim_end())).join("\n\n") + "\n"
    }

    fn on_one_line(&self, tokens: TokenStream) -> String {
        print::in_place(tokens, &self.tree.sources, ROOT_FILE, 0..0)
    }

    fn added_to(&self, module: ScopeId) -> Option<String> {
        Some(self.on_one_line(self.additions.get(&module)?.clone()))
    }

    fn edit_of(&self, def: DefId) -> Option<(SourceId, Edit)> {
        let (tree, node) = (self.tree, &self.tree[def]);
        let is_needless = |&leaf: &DefId| tree.is_needless_import(leaf);
        let span = match (&node.kind, node.syntax.item()) {
            (Kind::Call(call), _) if !call.is_portable => call.written.span(),
            (Kind::Use, Some(item))
                if node.children.is_empty() || node.children.iter().any(is_needless) =>
            {
                item.span()
            }
            (Kind::ExternCrate(Extern::Bundled(SOLUTION)), _) => return None,
            (Kind::ExternCrate(target), Some(Item::ExternCrate(item))) => match target {
                Extern::Outside(real) if item.ident == **real || &**real == "std" => return None,
                _ => item.span(),
            },
            (Kind::Module { inside, .. }, Some(Item::Mod(item))) => {
                let (source, brace) = tree.sources.extent(item.content.as_ref()?.0.span.close())?;
                let imports = self.added_to(*inside)? + " ";
                return Some((source, Edit::insert(brace.start, imports)));
            }
            _ => return None,
        };
        let (source, bytes) = tree.sources.extent(span)?;
        let text = print::in_place(self.definition(def), &tree.sources, source, bytes.clone());
        Some((source, Edit::replace(bytes, text)))
    }

    fn edited(&self, source: SourceId, edits: &[Vec<Edit>]) -> String {
        let (file, mut edits) = (&self.tree.sources[source], edits[source.0].clone());
        for (bytes, tokens) in &file.changes {
            let text = self.on_one_line(self.adapted(tokens.clone(), SOLUTION, Part::Input));
            let gap = if bytes.is_empty() { " " } else { "" };
            edits.push(Edit::replace(bytes.clone(), format!("{gap}{text}{gap}")));
        }
        Patch::new(edits).apply(&file.text, 0..file.text.len())
    }

    /// `mod name;` with its file's text in it.
    fn module_in_braces(&self, def: DefId, edits: &[Vec<Edit>]) -> String {
        let (
            Kind::Module {
                inside,
                file: Some((Some(source), _)),
            },
            Some(Item::Mod(item)),
        ) = (&self.tree[def].kind, self.tree[def].syntax.item())
        else {
            return self.on_one_line(self.definition(def));
        };
        let mut head = item.clone();
        head.attrs.retain(|attribute| {
            matches!(attribute.style, AttrStyle::Outer) && !attribute.path().is_ident("doc")
        });
        let head = self.on_one_line(head.into_token_stream());
        let added = self
            .added_to(*inside)
            .map_or(String::new(), |added| format!("\n{added}"));
        let head = head.trim_end_matches(['{', ' ', '}']);
        let text = self.edited(*source, edits);
        format!("{head} {{\n{}{added}\n}}", text.trim_end())
    }

    /// Whether a module sees and gives the same macros at the end of the file.
    fn can_move_below(&self, module: DefId) -> bool {
        let (tree, node) = (self.tree, &self.tree[module]);
        let names = self.solutions_macros.iter();
        let mut macros = names.flat_map(|name| tree.macros_named(node.scope, name));
        tree[node.scope].parent.is_none()
            && macros.all(|other| tree[other.def].position < node.position)
    }

    /// The solution's `#![deny]` and `#![forbid]`.
    fn strict_attributes(&self) -> impl Iterator<Item = &syn::MetaList> {
        let root = self.tree.root_module(SOLUTION);
        let attributes = match root.and_then(|root| self.tree[root].syntax.item()) {
            Some(Item::Mod(root)) => &root.attrs[..],
            _ => &[],
        };
        let lists = attributes.iter().flat_map(|each| each.meta.require_list());
        lists.filter(|list| list.path.is_ident("deny") || list.path.is_ident("forbid"))
    }

    /// Lints that the solution denies for the whole crate, which now has the libraries in it.
    pub(super) fn denied_lints(&self) -> Vec<String> {
        let plain = |list: &syn::MetaList| {
            let lints = trees(list.tokens.clone());
            let lints = split_commas(&lints).filter(|lint| lint.len() == 1);
            Vec::from_iter(lints.filter_map(|lint| Some(lint.ident(0)?.to_string())))
        };
        self.strict_attributes().flat_map(plain).collect()
    }

    /// `all` are the solution's definitions.
    fn crate_attributes(&self, all: &[DefId]) -> Vec<Edit> {
        let tree = self.tree;
        let mut calls = all
            .iter()
            .filter(|&&def| matches!(tree[def].kind, Kind::Call(_)));
        let has_calls = calls.clone().next().is_some();
        let mut edits = Vec::new();
        // rustc spares what other crates' macros write, which these no longer are.
        if calls.any(|&def| !tree.is_portable(def) && self.may_be_linted(def)) {
            edits.push(Edit::insert(0, "#![allow(unused, nonstandard_style)] "));
        }
        if has_calls || !self.modules.is_empty() {
            let level = if has_calls { "warn" } else { "deny" };
            let lowered =
                |list: &syn::MetaList| Edit::replace(list.path.span().byte_range(), level);
            edits.extend(self.strict_attributes().map(lowered));
        }
        let limits = self
            .modules
            .keys()
            .filter_map(|&krate| tree[krate].recursion_limit);
        if let Some(limit) = limits.max().filter(|&limit| limit > RECURSION_LIMIT)
            && tree[SOLUTION].recursion_limit.is_none()
        {
            let attribute = format!("#![recursion_limit = \"{limit}\"] ");
            edits.push(Edit::insert(0, attribute));
        }
        edits
    }

    /// Whether an expanded call leaves anything to warn of, as a plain `env!` or `cfg!` does not.
    fn may_be_linted(&self, call: DefId) -> bool {
        let node = &self.tree[call];
        let fired_rules = matches!(&node.kind, Kind::Call(call) if !call.needs.is_empty());
        fired_rules || !node.children.is_empty()
    }
}
