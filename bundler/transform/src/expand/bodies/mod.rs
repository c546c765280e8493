//! Expands the calls in a definition's own code.

mod blocks;

use std::mem::{replace, take};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Type, parse_quote};

use super::arguments::Arguments;
use super::calls::{Slot, name_span};
use super::{Context, Expander, Pending};
use crate::configure::{Predicate, is_sum_of_bounds};
use crate::ids::SOLUTION;
use crate::tokens::{self, call_at, flattened, takes_no_code, trees};
use crate::tree::{DefId, Path, Remark, Syntax, Target, placeholder, placeholder_of};
use cpw_bundler_data::{Error, Result};

pub fn expand(expander: &mut Expander, def: DefId, context: &Context) -> Result<()> {
    let mut syntax = take(&mut expander.tree[def].syntax);
    let context = Context {
        owner: None,
        is_in_body: true,
        ..context.clone()
    };
    expander.pending = Pending {
        has_settled: true,
        ..Pending::default()
    };
    let mut body = Body {
        expander,
        context,
        error: None,
    };
    syntax.visit(&mut body);
    body.expander.tree[def].syntax = syntax;
    body.error.map_or(Ok(()), Err)
}

struct Body<'b, 'e> {
    expander: &'b mut Expander<'e>,
    context: Context,
    error: Option<Error>,
}

impl Body<'_, '_> {
    /// Runs `step` unless an earlier one has failed.
    fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let result = self.error.is_none().then(|| step(self))?;
        result.map_err(|error| self.error = Some(error)).ok()
    }

    fn within(&mut self, context: Context, visit: impl FnOnce(&mut Self)) {
        let guard = Predicate::True;
        let outer = replace(&mut self.context, Context { guard, ..context });
        visit(self);
        self.context = outer;
    }

    /// What to put in the place of a call that is an expression, a type or a pattern.
    fn expand(&mut self, call: &syn::Macro, slot: Slot) -> Option<Syntax> {
        if placeholder_of(call).is_some() {
            return None;
        }
        let expansion =
            self.attempt(|body| body.expander.expand_call(&body.context, call, call, slot))??;
        let mut choices = Vec::new();
        for (context, mut made) in expansion.made {
            let (guard, mut syntax) = (context.guard.attribute(), made.pop()?);
            self.within(context, |body| syntax.visit(body));
            choices.push((guard, syntax));
        }
        let syntax = match (&choices[..], slot) {
            ([(None, _)], _) => bracketed(choices.pop()?.1),
            (_, Slot::Expression) => {
                let blocks = choices.iter().map(|(guard, made)| quote!(#guard { #made }));
                Syntax::Expression(parse_quote!({ #(#blocks)* }))
            }
            // A type or a pattern can bear no cfg. The call as written can still name them all.
            _ => {
                let tree = &mut self.expander.tree;
                if !expansion.call.is_some_and(|def| tree.is_portable(def)) {
                    let failure = tree.sources.place_of(name_span(&call.path)).error(
                        "this macro makes a type or a pattern, and the judge's cfgs decide which",
                        "put the cfgs on a type alias or on a constant instead",
                    );
                    tree[self.context.parent]
                        .remarks
                        .push(Remark::Failure(failure));
                }
                let all = choices.iter().map(|(_, made)| made);
                slot.parse(quote!((#(#all),*))).ok()?.pop()?
            }
        };
        let Some(def) = expansion.call else {
            return Some(syntax);
        };
        self.expander.tree[def].syntax = syntax;
        slot.parse(placeholder(def, Delimiter::Parenthesis))
            .ok()?
            .pop()
    }

    /// Expands the bundled macros that are called in the input of an unknown one.
    fn visit_unknown(&mut self, input: TokenStream) -> TokenStream {
        tokens::rewrite(input, &mut |tokens: &[TokenTree], at, output| {
            let (mut call, end) = call_at(tokens, at)?;
            let made = self.expand(&call, Slot::Expression);
            match made.or_else(|| self.expand(&call, Slot::Type)) {
                Some(made) => output.append(Group::new(Delimiter::None, made.into_token_stream())),
                None => {
                    self.visit_macro_mut(&mut call);
                    call.to_tokens(output);
                }
            }
            Some(end)
        })
    }
}

/// syn adds the brackets that an expression needs as it prints, but not those of a type or a pattern.
fn bracketed(made: Syntax) -> Syntax {
    match made {
        Syntax::Type(ty) if is_sum_of_bounds(&trees(ty.to_token_stream())) => {
            Syntax::Type(parse_quote!((#ty)))
        }
        Syntax::Pattern(pattern) if matches!(*pattern, Pat::Or(_) | Pat::Range(_)) => {
            Syntax::Pattern(parse_quote!((#pattern)))
        }
        made => made,
    }
}

/// An expression in the place of one that bore attributes.
fn with_attributes(attrs: Vec<syn::Attribute>, value: Expr) -> Expr {
    match attrs.is_empty() {
        true => value,
        false => Expr::Paren(syn::ExprParen {
            attrs,
            paren_token: Default::default(),
            expr: value.into(),
        }),
    }
}

impl VisitMut for Body<'_, '_> {
    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}

    fn visit_expr_mut(&mut self, value: &mut Expr) {
        match value {
            Expr::Group(group) => {
                let inner = replace(&mut *group.expr, Expr::PLACEHOLDER);
                *value = with_attributes(take(&mut group.attrs), inner);
                self.visit_expr_mut(value);
            }
            Expr::Macro(call) => match self.expand(&call.mac, Slot::Expression) {
                Some(Syntax::Expression(made)) => {
                    *value = with_attributes(take(&mut call.attrs), *made)
                }
                _ => self.visit_macro_mut(&mut call.mac),
            },
            _ => visit_mut::visit_expr_mut(self, value),
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Group(group) => {
                *ty = replace(&mut *group.elem, Type::Verbatim(TokenStream::new()));
                self.visit_type_mut(ty);
            }
            Type::Macro(call) => match self.expand(&call.mac, Slot::Type) {
                Some(Syntax::Type(made)) => *ty = *made,
                _ => self.visit_macro_mut(&mut call.mac),
            },
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        match pattern {
            Pat::Macro(call)
                if let Some(Syntax::Pattern(made)) = self.expand(&call.mac, Slot::Pattern) =>
            {
                *pattern = *made
            }
            _ => visit_mut::visit_pat_mut(self, pattern),
        }
    }

    /// `Array<m!()>` parses as a type, yet it may be a constant.
    fn visit_generic_argument_mut(&mut self, argument: &mut syn::GenericArgument) {
        if let syn::GenericArgument::Type(Type::Macro(call)) = argument {
            let made = self.expand(&call.mac, Slot::Type);
            match made.or_else(|| self.expand(&call.mac, Slot::Expression)) {
                Some(Syntax::Type(made)) => *argument = syn::GenericArgument::Type(*made),
                Some(made) => *argument = parse_quote!({ #made }),
                None => self.visit_macro_mut(&mut call.mac),
            }
        } else {
            visit_mut::visit_generic_argument_mut(self, argument);
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.expand_block(block);
    }

    /// A call that stays one.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let (context, path) = (self.context.clone(), Path::of(&call.path));
        let found = self.attempt(|body| body.expander.find_macro(&context, &path));
        let Some((found, route)) = found.filter(|_| placeholder_of(call).is_none()) else {
            return;
        };
        let name = match found.first() {
            Some(Target::Def(_)) => {
                return self
                    .expander
                    .keep_unanswered(&context, &path, &found, route);
            }
            Some(Target::Foreign(name)) => name,
            None => path.last(),
        };
        if Arguments::are_known(name)
            && let input = self.expander.configured(&context, call.tokens.clone())
            && let Some(mut arguments) = Arguments::parse(name, input)
        {
            arguments.visit(self);
            call.tokens = arguments.into_tokens();
        } else if !takes_no_code(name) {
            call.tokens = self.visit_unknown(take(&mut call.tokens));
        } else if &**name == "stringify"
            && self.expander.krate(&context) != SOLUTION
            && flattened(call.tokens.clone()).len() > 1
        {
            // A library's calls are respaced, and their paths rewritten.
            self.expander.forbid_text(context.call);
        }
    }
}
