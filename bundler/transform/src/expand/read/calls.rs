//! The calls and attributes that are left: of std's macros, and of those that the judge offers.

use std::mem::take;

use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;
use syn::visit_mut::VisitMut;

use super::Reader;
use crate::expand::arguments::{Arguments, captures};
use crate::expand::attributes::is_built_in;
use crate::expand::calls::name_span;
use crate::ids::SOLUTION;
use crate::tokens::{self, Name, Peek, format_string_index, name_of, takes_no_code, with_stream};
use crate::tree::{Access, DefId, Kind, Namespace, Need, Path, Remark, Syntax, Target};

impl Reader<'_, '_> {
    pub(super) fn read_placeholder(&mut self, def: DefId) {
        match self.expander.tree[def].kind {
            Kind::Macro { .. } => self.locals.define_macro(def),
            Kind::Call(_) if !matches!(self.expander.tree[def].syntax, Syntax::None) => {
                self.needs.push(Need::Def(def));
                let mut made = take(&mut self.expander.tree[def].syntax);
                let outer = self.call.replace(def);
                made.visit(self);
                (self.expander.tree[def].syntax, self.call) = (made, outer);
            }
            _ => {}
        }
    }

    pub(super) fn read_call(&mut self, call: &mut syn::Macro) {
        let path = Path::of(&call.path);
        let (found, _) = (self.expander.tree).resolve(self.scope, &path, Namespace::Macro);
        let name = match found.first().map(|first| &first.target) {
            Some(Target::Foreign(name)) => name,
            _ => path.last(),
        };
        let (tree, span) = (&mut self.expander.tree, name_span(&call.path));
        // A `dbg!` under a cfg, or in a macro's rule, is there on purpose.
        if &**name == "dbg" && !self.is_conditional && tree.sources.crate_of(span) == Some(SOLUTION)
        {
            let place = tree.sources.place_of(span);
            tree[self.def].remarks.push(Remark::DebugPrint(place));
        }
        self.read_path(None, &mut call.path, Namespace::Macro);
        if takes_no_code(name) {
            return;
        }
        if name.starts_with("write") || !Arguments::are_known(name) {
            self.member("write_fmt".into(), Access::Method(Some(1)));
        }
        let Some(mut arguments) = Arguments::parse(name, call.tokens.clone()) else {
            call.tokens = self.read_tokens(take(&mut call.tokens));
            return;
        };
        match (&mut arguments, format_string_index(name)) {
            (Arguments::Array(Expr::Array(all)), Some(index)) => self.read_formatted(all, index),
            (arguments, _) => arguments.visit(self),
        }
        call.tokens = arguments.into_tokens();
    }

    fn read_formatted(&mut self, arguments: &mut syn::ExprArray, format_index: usize) {
        let mut given = Vec::new();
        for (index, argument) in arguments.elems.iter_mut().enumerate() {
            match argument {
                Expr::Assign(named) if index > format_index => {
                    given.extend(tokens::words(named.left.to_token_stream()));
                    self.visit_expr_mut(&mut named.right);
                }
                _ => self.visit_expr_mut(argument),
            }
        }
        if let Some(Expr::Lit(format)) = arguments.elems.iter_mut().nth(format_index)
            && let syn::Lit::Str(string) = &format.lit
            && let Some(renamed) = self.read_format_string(&string.token(), &given)
        {
            format.lit = syn::Lit::new(renamed);
        }
    }

    /// Returns the string anew if it names a variable that is renamed.
    fn read_format_string(&mut self, literal: &Literal, given: &[Name]) -> Option<Literal> {
        let (text, span) = (literal.to_string(), literal.span());
        let (mut changed, mut renamed) = (text.clone(), Vec::new());
        for (offset, name) in captures(&text).into_iter().rev() {
            let name = Name::from(name);
            if given.contains(&name) {
                continue;
            }
            let local = self.find_local(&name, span);
            if let Some(new) = local.as_ref().and_then(|local| self.locals.new_name(local)) {
                changed.replace_range(offset..offset + name.len(), &new);
                renamed.extend(local.clone());
            }
            if !local.is_some_and(|local| self.is_unhidden(&local)) {
                self.need_path(Path::single(name), Namespace::Value);
            }
        }
        let mut changed: Literal = (!renamed.is_empty()).then(|| changed.parse().ok())??;
        changed.set_span(span);
        renamed
            .iter()
            .for_each(|local| self.note_rename(local, span, changed.to_token_stream()));
        Some(changed)
    }

    pub(super) fn read_attribute(&mut self, attribute: &mut syn::Attribute) {
        if !is_built_in(&name_of(&attribute.path().segments[0].ident)) {
            let meta = self.read_tokens(attribute.meta.to_token_stream());
            attribute.meta = syn::parse2(meta).unwrap_or_else(|_| attribute.meta.clone());
        }
    }

    /// Reads tokens that only some unknown macro can parse: each word may name anything.
    pub(super) fn read_tokens(&mut self, stream: TokenStream) -> TokenStream {
        tokens::rewrite(stream, &mut |tokens: &[TokenTree], at, output| {
            match &tokens[at] {
                TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                    let mut value: Expr = syn::parse2(group.stream()).ok()?;
                    self.visit_expr_mut(&mut value);
                    output.extend([with_stream(group, value.into_token_stream())]);
                    return Some(at + 1);
                }
                TokenTree::Literal(literal) => {
                    let renamed = self.read_format_string(literal, &[])?;
                    renamed.to_tokens(output);
                    return Some(at + 1);
                }
                TokenTree::Ident(name)
                    if tokens.follows(at, '.') && !tokens.is_operator(at.wrapping_sub(2), "..") =>
                {
                    self.member(name_of(name), Access::Method(None));
                    return None;
                }
                TokenTree::Ident(_) if tokens.follows(at, '\'') => return None,
                _ => {}
            }
            let end = tokens.path_end(at)?;
            if tokens.call_arguments(end - 1).is_some() {
                let (mut call, end) = tokens::call_at(tokens, at)?;
                self.visit_macro_mut(&mut call);
                call.to_tokens(output);
                return Some(end);
            }
            let mut syntax: syn::Path = syn::parse2(tokens::stream(&tokens[at..end])).ok()?;
            let path = Path::of(&syntax);
            if path.is_global {
                // It may go on from a type, as in `Vec::<u8>::new`.
                self.member(path.last().clone(), Access::Any);
            }
            if tokens.is_word(at.wrapping_sub(1), "dyn") {
                self.needs.push(Need::Object(self.scope, path.clone()));
            }
            self.read_path(None, &mut syntax, Namespace::Value);
            self.need_path(path.clone(), Namespace::Type);
            self.need_path(path, Namespace::Macro);
            syntax.to_tokens(output);
            Some(end)
        })
    }
}
