//! The inputs of std's macros, which stay calls, as syntax.

use proc_macro2::{Delimiter, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{Arm, Expr, Item, Token};

use crate::tokens::{self, Peek, is_in_name, takes_expressions, trees};

pub enum Arguments {
    /// `[a, b]` or `[a; n]`
    Array(Expr),
    Matches(Expr, Token![,], Box<Arm>),
    Statics(Vec<Item>),
}

impl Arguments {
    pub fn are_known(name: &str) -> bool {
        takes_expressions(name) || name == "matches" || name == "thread_local"
    }

    pub fn parse(name: &str, input: TokenStream) -> Option<Self> {
        let without_last = |symbol: char, tokens: TokenStream| {
            let all = trees(tokens);
            tokens::stream(&all[..all.len() - usize::from(all.follows(all.len(), symbol))])
        };
        let matches = |input: ParseStream| {
            let (value, comma) = (input.parse()?, input.parse()?);
            let pattern = without_last(',', input.parse()?);
            let arm = syn::parse2(quote!(#pattern => {}))?;
            Ok(Self::Matches(value, comma, arm))
        };
        match name {
            "matches" => matches.parse2(input).ok(),
            "thread_local" => {
                let statics = without_last(';', input);
                let file: syn::File = syn::parse2(quote!(#statics;)).ok()?;
                Some(Self::Statics(file.items))
            }
            _ if takes_expressions(name) => {
                let array = tokens::group(Delimiter::Bracket, input, Span::call_site());
                syn::parse2(array.into()).ok().map(Self::Array)
            }
            _ => None,
        }
    }

    pub fn visit(&mut self, visitor: &mut impl VisitMut) {
        match self {
            Self::Array(all) => visitor.visit_expr_mut(all),
            Self::Matches(value, _, arm) => {
                visitor.visit_expr_mut(value);
                visitor.visit_arm_mut(arm);
            }
            Self::Statics(all) => all.iter_mut().for_each(|item| visitor.visit_item_mut(item)),
        }
    }

    pub fn into_tokens(self) -> TokenStream {
        match self {
            Self::Array(all) => trees(all.into_token_stream()).inside(0),
            Self::Matches(value, comma, arm) => {
                let pattern = arm.pat;
                quote!(#value #comma #pattern)
            }
            Self::Statics(all) => quote!(#(#all)*),
        }
    }
}

/// The names that a format string takes from around it, each with its offset.
pub fn captures(literal: &str) -> Vec<(usize, &str)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(open) = literal[at..].find('{').map(|offset| at + offset) {
        if literal[open..].starts_with("{{") {
            at = open + 2;
            continue;
        }
        at = open + literal[open..].find('}').unwrap_or(literal.len() - open);
        let mut start = open + 1;
        for word in literal[start..at].split_inclusive(|c: char| !is_in_name(c)) {
            // A width may follow a `0`.
            let name = word.trim_start_matches(char::is_numeric);
            let offset = start + word.len() - name.len();
            let name = name.trim_end_matches(|c: char| !is_in_name(c));
            if !name.is_empty() && (offset == open + 1 || word.ends_with('$')) {
                found.push((offset, name));
            }
            start += word.len();
        }
    }
    found
}

#[test]
fn a_format_string_captures_values_widths_and_precisions() {
    let found = captures(r#""{{no}} {a} {0} {b:?} {:>0w$.p$} {:x} {é}""#);
    assert_eq!(
        found,
        [(9, "a"), (17, "b"), (26, "w"), (29, "p"), (39, "é")]
    );
}
