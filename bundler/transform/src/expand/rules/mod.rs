//! `macro_rules!`: finds the rule that matches a call, and writes its right-hand side.
//!
//! A fragment is one token until it is printed, and gets brackets where text needs them.
//!
//! ```text
//! macro_rules! size { ($n:expr, $t:ty) => { $n * size_of::<&$t>() } }
//! size!(1 + 1, dyn Send + Sync)             // before
//! (1 + 1) * size_of::<&(dyn Send + Sync)>() // after
//! ```

mod matcher;
mod transcribe;

use std::cell::OnceCell;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};

pub use matcher::{Bound, Matcher};
pub use transcribe::Transcriber;

use crate::tokens::{self, Peek, trees, with_stream};

pub struct Rule {
    /// Without its `;`.
    pub written: TokenStream,
    pub transcriber: Group,
    matcher: Group,
    pattern: OnceCell<Vec<matcher::Pattern>>,
    names_callers_crate: OnceCell<bool>,
}

impl Rule {
    /// Whether it has a `crate` without a `$`.
    pub fn names_callers_crate(&self) -> bool {
        *self.names_callers_crate.get_or_init(|| {
            tokens::any(self.written.clone(), |tokens, at| {
                tokens.is_word(at, "crate") && !tokens.follows(at, '$')
            })
        })
    }
}

/// `local_inner_macros` puts `$crate::` before each plain call.
pub fn parse(body: TokenStream, local_inner_macros: bool) -> Vec<Rule> {
    let tokens = trees(body);
    let rule = |at: usize| {
        let mut written = tokens.get(at..at + 4)?.to_vec();
        if local_inner_macros {
            let transcriber = written.any_group(3)?;
            written[3] = with_stream(transcriber, qualify_calls(transcriber.stream()));
        }
        Some(Rule {
            matcher: written.any_group(0)?.clone(),
            transcriber: written.any_group(3)?.clone(),
            written: tokens::stream(&written),
            pattern: OnceCell::new(),
            names_callers_crate: OnceCell::new(),
        })
    };
    let arrows = (1..tokens.len()).filter(|&at| tokens.is_operator(at, "=>"));
    arrows.filter_map(|arrow| rule(arrow - 1)).collect()
}

fn qualify_calls(transcriber: TokenStream) -> TokenStream {
    tokens::rewrite(transcriber, &mut |tokens: &[TokenTree], at, output| {
        let is_in_path = tokens.follows(at, '$') || tokens.is_operator(at.wrapping_sub(2), "::");
        // `$name:ident !(…)` in a matcher is no call.
        let is_fragment = tokens.follows(at, ':') && tokens.is_punct(at.wrapping_sub(3), '$');
        if tokens.call_arguments(at).is_some() && !is_in_path && !is_fragment {
            output.extend(quote!($crate::));
        }
        None
    })
}

impl Matcher<'_> {
    /// The index of the first rule that matches, and what it binds.
    pub fn first_match(
        &self,
        rules: &[Rule],
        input: TokenStream,
    ) -> Option<(usize, matcher::Bindings)> {
        let mut found = None;
        let try_rules = |input: ParseStream| {
            found = rules.iter().enumerate().find_map(|(index, rule)| {
                let compile = || matcher::compile(rule.matcher.stream());
                let bindings = self.match_all(rule.pattern.get_or_init(compile), &input.fork())?;
                Some((index, bindings))
            });
            input.parse::<TokenStream>()
        };
        // A failed attempt can leave syn with a complaint; the match alone counts.
        let _ = try_rules.parse2(input);
        found
    }
}
