//! Renames the variables and labels that would collide, and keeps what a macro's closure captures.
//!
//! A closure has the edition of the macro that writes it, which decides when its captures are dropped.
//!
//! ```text
//! macro_rules! first { ($p:ident) => { || drop($p.0) } } // in a 2018 crate
//! first!(pair)                                           // before, in a 2021 crate
//! || { let _ = &pair; drop(pair.0) }                     // after
//! ```

use std::collections::BTreeMap;
use std::mem::take;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut;
use syn::{Expr, Token, parse_quote};

use super::Reader;
use crate::expand::hygiene::{Local, Locals};
use crate::tokens::{self, Name, name_of};
use crate::tree::{DefId, Namespace, Path, ScopeId};
use cpw_bundler_data::Edition;

impl Reader<'_, '_> {
    /// Settles on the locals that the second reading renames. Returns whether there are any.
    pub(super) fn choose_renames(&mut self) -> bool {
        // Text cannot name a variable that a macro declares out of its sight.
        for (declaring, using) in take(&mut self.locals.shared) {
            if !using.is_some_and(|call| self.expander.tree.is_portable(call))
                && declaring != self.expander.tree[self.def].call
            {
                self.expander.forbid_text(declaring);
            }
        }
        let (tree, is_in_solution) = (&self.expander.tree, self.is_in_solution());
        let is_variable = |local: &Local| {
            let path = Path::single(local.name.clone());
            let (found, _) = tree.resolve(local.scope, &path, Namespace::Value);
            let may_be_foreign = &*local.name == "None"
                || local.name.starts_with(char::is_uppercase)
                    && tree
                        .lexical_scopes(local.scope)
                        .any(|scope| tree.has_foreign_glob(scope));
            !may_be_foreign && !tree.may_be_constant(&found)
        };
        let mut clashes = take(&mut self.locals.clashes);
        clashes.retain(|(local, _)| is_variable(local));
        // Among calls that stay as written rustc still sees the marks, so nothing need be renamed.
        // But once one variable is, any call that names it is expanded too.
        let stays = |call: Option<DefId>| call.is_some_and(|def| tree.is_portable(def));
        let is_unseen = |(local, call): &(Local, Option<DefId>)| {
            stays(*call) && (local.mark.is_none() || stays(local.call))
        };
        let is_inside =
            |(local, call): &(Local, Option<DefId>)| local.mark.is_some() && local.call == *call;
        if is_in_solution
            && clashes
                .iter()
                .all(|clash| is_unseen(clash) || is_inside(clash))
        {
            // A call that makes this whole definition may still be expanded for another definition's
            // sake, so its variables are renamed all the same.
            clashes.retain(|clash| {
                !is_unseen(clash) || is_inside(clash) && clash.1 == tree[self.def].call
            });
        }
        let renamed = clashes.into_iter().map(|(local, _)| local.number).collect();
        self.locals = Locals::default();
        self.locals.renamed = renamed;
        !self.locals.renamed.is_empty()
    }

    pub(super) fn declare_local(&mut self, name: Name, ident: &mut Ident) {
        let local = self.locals.declare(Local {
            name,
            mark: self.expander.tree.sources.mark(ident.span()),
            number: self.locals.count,
            scope: self.scope,
            call: self.call,
            is_sure: !self.is_conditional,
        });
        self.rename(&local, ident);
    }

    pub(super) fn find_local(&mut self, name: &Name, span: Span) -> Option<Local> {
        let sources = &self.expander.tree.sources;
        let mark = self.locals.has(name).then(|| sources.mark(span))?;
        self.locals.find(name, mark, self.call, sources)
    }

    /// Returns whether the name can only mean a local.
    pub(super) fn use_local(&mut self, name: Name, ident: &mut Ident) -> bool {
        let Some(local) = self.find_local(&name, ident.span()) else {
            return false;
        };
        self.rename(&local, ident);
        self.is_unhidden(&local)
    }

    /// A cfg may take a local away, and an inner block's item may hide it.
    pub(super) fn is_unhidden(&self, local: &Local) -> bool {
        let tree = &self.expander.tree;
        let may_hide = |block: ScopeId| {
            !tree[block].globs.is_empty() || tree.bound(block, &local.name).next().is_some()
        };
        let blocks = tree.lexical_scopes(self.scope);
        local.is_sure && !(blocks.take_while(|&block| block != local.scope)).any(may_hide)
    }

    fn rename(&mut self, local: &Local, ident: &mut Ident) {
        if let Some(name) = self.locals.new_name(local) {
            *ident = Ident::new(&name, ident.span());
            self.note_rename(local, ident.span(), ident.to_token_stream());
        }
    }

    /// A call can stay as written only if the variable is its own, or it makes the whole definition.
    pub(super) fn note_rename(&mut self, local: &Local, span: Span, text: TokenStream) {
        let is_whole = !self.is_in_solution() && self.call == self.expander.tree[self.def].call;
        if !is_whole && (local.mark.is_none() || local.call != self.call) {
            self.expander.change(self.call, span, text);
            self.expander
                .forbid_text(local.call.filter(|_| self.is_in_solution()));
        }
    }

    /// `Point { x }` becomes `Point { x: x_h1 }`.
    pub(super) fn spell_out_field(
        &mut self,
        member: &syn::Member,
        colon: &mut Option<Token![:]>,
        value: &impl ToTokens,
    ) {
        if let syn::Member::Named(field) = member
            && colon.is_none()
            && !self.locals.renamed.is_empty()
            && tokens::words(value.to_token_stream()).last() != Some(&name_of(field))
        {
            *colon = Some(Default::default());
            let span = value.span();
            self.insert(span, span.byte_range().start, quote!(#field:));
        }
    }

    pub(super) fn note_taken_apart(&mut self, value: &Expr) {
        if let Expr::Path(variable) = value
            && let Some(ident) = variable.path.get_ident()
            && let Some(local) = self.find_local(&name_of(ident), ident.span())
        {
            self.taken_apart.push((local, ident.clone()));
        }
    }

    /// Before edition 2021 a closure captures whole variables. rustc's lints translate a crate's own
    /// closures, but not those that its macros write in a newer crate.
    pub(super) fn read_closure(&mut self, closure: &mut syn::ExprClosure) {
        let (known, first_inside) = (self.taken_apart.len(), self.locals.count);
        self.scoped(|reader| {
            reader.locals.start_pattern();
            visit_mut::visit_expr_closure_mut(reader, closure);
        });
        // By number, so that each is named once, as it is first spelled.
        let parts = self.taken_apart[known..].iter().rev();
        let mut captured = BTreeMap::from_iter(parts.map(|(local, name)| (local.number, name)));
        captured.retain(|&number, _| number < first_inside);
        let tree = &self.expander.tree;
        let is_older = || {
            let (spelling, mark) = tree.sources.unmarked(closure.inputs_begin.span);
            let home = mark.and(tree.sources.crate_of(spelling));
            home.is_some_and(|krate| tree[krate].edition < Edition::E2021)
                && tree[tree[self.scope].krate].edition >= Edition::E2021
        };
        if !captured.is_empty() && self.locals.renamed.is_empty() && is_older() {
            let (names, body) = (captured.values(), &closure.body);
            closure.body = parse_quote!({ #(let _ = &#names;)* #body });
            self.expander.forbid_text(self.call);
        }
    }
}
