//! Paths: what they need, and the externals that they start with.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Token, UseTree, parse_quote};

use super::Reader;
use crate::expand::imports::leaves;
use crate::tree::{Access, DefId, External, Kind, Namespace, Need, Path, Remark};

impl Reader<'_, '_> {
    pub(super) fn read_path(
        &mut self,
        qself: Option<&mut syn::QSelf>,
        syntax: &mut syn::Path,
        namespace: Namespace,
    ) {
        let trait_end = qself.map(|qself| {
            self.visit_type_mut(&mut qself.ty);
            qself.position
        });
        (syntax.segments.iter_mut())
            .for_each(|segment| self.visit_path_arguments_mut(&mut segment.arguments));
        let path = Path::of(syntax);
        let Some(first) = path.segments.first().cloned() else {
            return;
        };
        let last = path.last().clone();
        let (count, is_value) = (path.segments.len(), namespace == Namespace::Value);
        if is_value && trait_end.is_some_and(|end| end == 0 || count > end + 1) {
            self.member(last.clone(), Access::Any);
        }
        let is_plain = !path.is_global && trait_end.is_none();
        let head = &mut syntax.segments[0].ident;
        if trait_end == Some(0)
            || is_plain && is_value && count == 1 && self.use_local(first.clone(), head)
        {
            return;
        }
        let is_generic = is_plain && self.generics.contains(&first) && (count > 1 || !is_value);
        if is_value && count > 1 && (is_generic || &*first == "Self") {
            self.needs.push(match (count, is_generic) {
                (2, true) => Need::Member(self.scope, last.clone(), Access::ThroughTrait),
                (2, false) => Need::OwnMember(self.scope, last.clone()),
                _ => Need::Member(self.scope, last.clone(), Access::Any),
            });
        }
        // A block's item hides a generic parameter.
        if &*first == "Self" || is_generic && self.scope == self.expander.tree[self.def].scope {
            return;
        }
        if self.is_in_solution() && last.starts_with("type_name") {
            self.note_type_name(&last, head.span());
        }
        match self.expander.crate_named(self.scope, &path) {
            Ok(Some(external)) => {
                _ = self.respell(&path, &external, &mut syntax.leading_colon, head)
            }
            Ok(None) => {}
            Err(error) => _ = self.error.get_or_insert(error),
        }
        self.need_path(path, namespace);
    }

    fn note_type_name(&mut self, name: &str, span: Span) {
        let tree = &mut self.expander.tree;
        if matches!(name, "type_name" | "type_name_of_val") && tree.sources.mark(span).is_none() {
            let place = tree.sources.place_of(span);
            tree[self.def].remarks.push(Remark::TypeName(place));
        }
    }

    /// Makes a path that starts with an external find it in the bundle. Returns whether it changed.
    fn respell(
        &mut self,
        path: &Path,
        external: &External,
        colon: &mut Option<Token![::]>,
        head: &mut Ident,
    ) -> bool {
        let expander = &mut *self.expander;
        if expander.tree.finds_as_written(self.scope, path, external) {
            return false;
        }
        *head = external.stand_in(head.span());
        let colon = colon.take();
        if self.call.is_some() {
            expander.import_for_text(self.call, self.scope, path, external);
        } else {
            colon
                .iter()
                .for_each(|colon| expander.change(None, colon.span(), TokenStream::new()));
            expander.change(None, head.span(), head.to_token_stream());
        }
        true
    }

    pub(super) fn read_use(&mut self, item: &mut syn::ItemUse) {
        let tree = &self.expander.tree;
        let imports = tree[self.def].children.clone();
        if imports.iter().any(|&leaf| tree.is_needless_import(leaf)) {
            self.expander.forbid_text(self.call);
        }
        self.read_use_tree(&mut item.tree, &mut item.leading_colon, &mut &imports[..]);
    }

    /// Takes a tree's leaves off `imports`.
    fn read_use_tree(
        &mut self,
        tree: &mut UseTree,
        colon: &mut Option<Token![::]>,
        imports: &mut &[DefId],
    ) {
        if let UseTree::Group(group) = tree {
            return (group.items.iter_mut())
                .for_each(|item| self.read_use_tree(item, colon, imports));
        }
        let taken = imports.split_off(..leaves(tree, Path::default()).len());
        let Some((path, external)) = taken.and_then(|taken| self.external_of(*taken.first()?))
        else {
            return;
        };
        let head = match tree {
            UseTree::Path(syn::UsePath { ident, .. })
            | UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => ident,
            _ => return,
        };
        let name = head.clone();
        if !self.respell(&path, &external, colon, head) {
            return;
        }
        // The head no longer gives the import its name.
        let unnamed = match tree {
            UseTree::Path(path) => match &mut *path.tree {
                UseTree::Group(group) => (group.items.iter_mut())
                    .find(|item| matches!(item, UseTree::Name(leaf) if leaf.ident == "self")),
                _ => None,
            },
            UseTree::Name(_) => Some(tree),
            _ => None,
        };
        if let Some(leaf) = unnamed {
            self.insert(leaf.span(), leaf.span().byte_range().end, quote!(as #name));
            *leaf = parse_quote!(#leaf as #name);
        }
    }

    fn external_of(&self, def: DefId) -> Option<(Path, External)> {
        let tree = &self.expander.tree;
        let Kind::Import(import) = &tree[def].kind else {
            return None;
        };
        Some((import.path.clone(), tree.route_of(def, import).external?))
    }
}
