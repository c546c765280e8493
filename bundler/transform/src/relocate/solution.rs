//! The solution stays its own text, on its own lines, with edits where it must change.
//!
//! A macro call that is not portable is replaced by its expansion, and each token that came from the
//! call stays on its line. A `mod name;` moves below the solution, or onto that one line when the
//! order of macros depends on it.

use std::collections::BTreeMap;
use std::ops::Range;

use proc_macro2::{Span, TokenStream};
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
        let (tree, mut edits) = (self.tree, BTreeMap::<SourceId, Vec<Edit>>::new());
        let mut declarations = BTreeMap::<_, Vec<DefId>>::new();
        let all = tree
            .root_module(SOLUTION)
            .map_or(Vec::new(), |root| tree.descendants(root));
        for &def in all.iter().filter(|&&def| tree[def].call.is_none()) {
            if let Kind::Module {
                file: Some((_, span)),
                ..
            } = tree[def].kind
            {
                declarations
                    .entry(
                        self.extent(span)
                            .map(|(source, bytes)| (source, bytes.start, bytes.end)),
                    )
                    .or_default()
                    .push(def);
            } else if let Some((source, edit)) = self.edit_of(def) {
                edits.entry(source).or_default().push(edit);
            }
        }
        edits
            .entry(ROOT_FILE)
            .or_default()
            .extend(self.crate_attributes(&all));
        // A file is read after the one that declares it, so this fills the innermost first.
        let mut below = Vec::new();
        for (place, modules) in declarations.into_iter().rev() {
            let Some((source, start, end)) = place else {
                continue;
            };
            let texts = Vec::from_iter(
                modules
                    .iter()
                    .map(|&def| self.module_in_braces(def, &mut edits)),
            );
            let text = match source {
                ROOT_FILE if self.can_move_below(modules[0]) => {
                    below.insert(0, texts.join("\n"));
                    String::new()
                }
                ROOT_FILE => on_one_line(&texts.join("\n")),
                _ => texts.join("\n"),
            };
            edits
                .entry(source)
                .or_default()
                .push(Edit::replace(start..end, text));
        }
        below.extend(tree[SOLUTION].root.and_then(|root| self.added_to(root)));
        below.insert(0, self.edited(ROOT_FILE, &mut edits));
        Vec::from_iter(below.iter().map(|part| part.trim_end())).join("\n\n") + "\n"
    }

    fn extent(&self, span: Span) -> Option<(SourceId, Range<usize>)> {
        Some((self.tree.sources.source_of(span)?, span.byte_range()))
    }

    fn on_one_line(&self, tokens: TokenStream) -> String {
        print::in_place(tokens, &self.tree.sources, ROOT_FILE, 0..0)
    }

    fn added_to(&self, module: ScopeId) -> Option<String> {
        Some(self.on_one_line(self.additions.get(&module)?.clone()))
    }

    fn edit_of(&self, def: DefId) -> Option<(SourceId, Edit)> {
        let (tree, node) = (self.tree, &self.tree[def]);
        let span = match (&node.kind, node.syntax.item()) {
            (Kind::Call(call), _) if !call.is_portable => call.written.span(),
            (Kind::Use, Some(item))
                if node.children.is_empty()
                    || node
                        .children
                        .iter()
                        .any(|&leaf| tree.is_needless_import(leaf)) =>
            {
                item.span()
            }
            (Kind::ExternCrate(Extern::Bundled(SOLUTION)), _) => return None,
            (Kind::ExternCrate(target), Some(Item::ExternCrate(item))) => match target {
                Extern::Outside(real) if item.ident == **real || &**real == "std" => return None,
                _ => item.span(),
            },
            (Kind::Module { inside, .. }, Some(Item::Mod(item))) => {
                let (source, brace) = self.extent(item.content.as_ref()?.0.span.close())?;
                return Some((
                    source,
                    Edit::insert(brace.start, self.added_to(*inside)? + " "),
                ));
            }
            _ => return None,
        };
        let (source, bytes) = self.extent(span)?;
        let text = print::in_place(self.definition(def), &tree.sources, source, bytes.clone());
        Some((source, Edit::replace(bytes, text)))
    }

    fn edited(&self, source: SourceId, edits: &mut BTreeMap<SourceId, Vec<Edit>>) -> String {
        let (file, mut edits) = (
            &self.tree.sources[source],
            edits.remove(&source).unwrap_or_default(),
        );
        edits.extend(file.changes.iter().map(|(bytes, tokens)| {
            let text = self.on_one_line(self.adapted(tokens.clone(), SOLUTION, Part::Input));
            Edit::replace(
                bytes.clone(),
                if bytes.is_empty() {
                    format!(" {text} ")
                } else {
                    text
                },
            )
        }));
        Patch::new(edits).apply(&file.text, 0..file.text.len())
    }

    /// `mod name;` with its file's text in it.
    fn module_in_braces(&self, def: DefId, edits: &mut BTreeMap<SourceId, Vec<Edit>>) -> String {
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
            .map_or(String::new(), |imports| format!("\n{imports}"));
        let head = head.trim_end_matches(['{', ' ', '}']);
        format!(
            "{head} {{\n{}{added}\n}}",
            self.edited(*source, edits).trim_end()
        )
    }

    /// Whether a module sees and gives the same macros at the end of the file.
    fn can_move_below(&self, module: DefId) -> bool {
        let (tree, node) = (self.tree, &self.tree[module]);
        let lists = self
            .solutions_macros
            .iter()
            .filter_map(|name| tree.macros_in_text.get(&(node.scope, name.clone())));
        tree[node.scope].parent.is_none()
            && lists
                .flatten()
                .all(|other| tree[other.def].position < node.position)
    }

    /// The solution's `#![deny]` and `#![forbid]`.
    fn strict_attributes(&self) -> impl Iterator<Item = &syn::MetaList> {
        let root = self
            .tree
            .root_module(SOLUTION)
            .and_then(|root| self.tree[root].syntax.item());
        let attributes = match root {
            Some(Item::Mod(root)) => &root.attrs[..],
            _ => &[],
        };
        let lists = attributes
            .iter()
            .filter_map(|attribute| attribute.meta.require_list().ok());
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
        let (tree, libraries) = (self.tree, self.tree.libraries(self.kept));
        let mut calls = all
            .iter()
            .filter(|&&def| matches!(tree[def].kind, Kind::Call(_)));
        let has_calls = calls.clone().next().is_some();
        let mut edits = Vec::new();
        // rustc spares what other crates' macros write, which these no longer are.
        if calls.any(|&def| !tree.is_portable(def) && self.may_be_linted(def)) {
            edits.push(Edit::insert(0, "#![allow(unused, nonstandard_style)] "));
        }
        for strict in self
            .strict_attributes()
            .filter(|_| has_calls || !libraries.is_empty())
        {
            edits.push(Edit::replace(
                strict.path.span().byte_range(),
                if has_calls { "warn" } else { "deny" },
            ));
        }
        let highest = libraries
            .iter()
            .filter_map(|&krate| tree[krate].recursion_limit)
            .max();
        if let Some(limit) = highest
            .filter(|&limit| limit > RECURSION_LIMIT && tree[SOLUTION].recursion_limit.is_none())
        {
            edits.push(Edit::insert(
                0,
                format!("#![recursion_limit = \"{limit}\"] "),
            ));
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
