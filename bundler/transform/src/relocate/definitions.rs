//! The tokens of each kept definition, with what is kept of its children in it.

use std::mem::take;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Item, UseTree};

use super::Relocator;
use super::tokens::Part;
use crate::ids::SOLUTION;
use crate::print::is_atomic;
use crate::tokens::{Peek, ident, trees, with_stream};
use crate::tree::{DefId, Extern, External, Kind, ScopeId, Syntax};

impl Relocator<'_> {
    pub(super) fn definition(&self, def: DefId) -> TokenStream {
        let (node, krate) = (&self.tree[def], self.tree.crate_of(def));
        let adapted = |tokens| self.adapted(tokens, krate, Part::Code);
        match (&node.kind, node.syntax.item()) {
            _ if !self.kept.has(def) => TokenStream::new(),
            (Kind::Call(call), _) if self.kept.written.contains(&def) => {
                adapted(call.written.clone())
            }
            (Kind::Call(_), _) => match &node.syntax {
                Syntax::None => self.children(def, node.scope),
                Syntax::Expression(made) if !is_atomic(made) => adapted(quote!((#made))),
                made => adapted(made.to_token_stream()),
            },
            (Kind::Module { inside, .. }, Some(Item::Mod(item))) => {
                let mut item = item.clone();
                if node.parent.is_none() {
                    item.ident = self
                        .module_name(krate, Span::call_site())
                        .unwrap_or(item.ident);
                    item.attrs
                        .retain(|attribute| !attribute.path().is_ident("macro_use"));
                }
                let (added, items) = (self.additions.get(inside), self.children(def, *inside));
                filled(adapted(item.into_token_stream()), quote!(#added #items))
            }
            (Kind::Impl | Kind::Trait | Kind::ForeignBlock, Some(item)) => filled(
                adapted(item.to_token_stream()),
                self.children(def, node.scope),
            ),
            (Kind::Macro { .. }, Some(Item::Macro(item))) => {
                let mut item = item.clone();
                item.ident = item.ident.map(|name| self.macro_name(def, name.span()));
                let mut rules = TokenStream::new();
                for &rule in node.children.iter().filter(|&&rule| self.kept.has(rule)) {
                    if let Kind::Rule(text) = &self.tree[rule].kind {
                        rules.extend(self.adapted(quote!(#text;), krate, Part::Rule));
                    }
                }
                if rules.is_empty() {
                    rules = quote!(() => {});
                }
                filled(adapted(item.into_token_stream()), rules)
            }
            (Kind::Use, Some(Item::Use(item))) => {
                let mut item = item.clone();
                let stays = self.prune(&mut item.tree, &mut node.children.iter());
                adapted(stays.then_some(item).into_token_stream())
            }
            (Kind::ExternCrate(target), Some(Item::ExternCrate(item))) => {
                adapted(self.extern_crate(def, target, item.clone()))
            }
            _ => adapted(node.syntax.to_token_stream()),
        }
    }

    /// Those that stand in `scope` itself. The items of blocks stand where their placeholders do.
    fn children(&self, def: DefId, scope: ScopeId) -> TokenStream {
        let mut children = self.tree[def].children.clone();
        children.retain(|&child| self.tree[child].scope == scope && self.kept.has(child));
        children.sort_by_key(|&child| &self.tree[child].position);
        TokenStream::from_iter(children.into_iter().map(|child| self.definition(child)))
    }

    /// Returns whether any of its leaves stays.
    fn prune(&self, tree: &mut UseTree, leaves: &mut std::slice::Iter<DefId>) -> bool {
        match tree {
            UseTree::Path(path) => self.prune(&mut path.tree, leaves),
            UseTree::Group(group) => {
                let kept = |mut item| self.prune(&mut item, leaves).then_some(item);
                group.items = take(&mut group.items)
                    .into_iter()
                    .filter_map(kept)
                    .collect();
                !group.items.is_empty()
            }
            _ => leaves
                .next()
                .is_some_and(|&def| self.kept.has(def) && !self.tree.is_needless_import(def)),
        }
    }

    fn extern_crate(
        &self,
        def: DefId,
        target: &Extern,
        mut item: syn::ItemExternCrate,
    ) -> TokenStream {
        let (span, is_in_solution) = (item.ident.span(), self.tree.crate_of(def) == SOLUTION);
        let name = ident(&self.tree[def].name, span);
        if !is_in_solution || matches!(target, Extern::Bundled(_)) {
            item.attrs
                .retain(|attribute| !quote!(#attribute).to_string().contains("macro_use"));
        }
        let (attributes, visibility) = (&item.attrs, &item.vis);
        match target {
            Extern::Outside(real) => {
                item.ident = ident(real, span);
                item.rename = (item.ident != name).then(|| (Default::default(), name));
                item.into_token_stream()
            }
            _ if self.tree.is_needless_import(def) => TokenStream::new(),
            Extern::Bundled(_) => {
                let path = External::Crate(target.clone()).stand_in(span);
                let allow = is_in_solution.then(|| quote!(#[allow(unused_imports)]));
                quote!(#(#attributes)* #allow #visibility use #path as #name;)
            }
        }
    }
}

/// An item with more tokens in its last brackets.
fn filled(item: TokenStream, more: TokenStream) -> TokenStream {
    let mut tokens = trees(item);
    if let Some(at) = (0..tokens.len()).rfind(|&at| tokens.any_group(at).is_some())
        && let Some(group) = tokens.any_group(at)
    {
        tokens[at] = with_stream(group, [group.stream(), more].into_iter().collect());
    }
    tokens.into_iter().collect()
}
