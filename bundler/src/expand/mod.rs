//! `macro_rules!`. A call in an item's place is expanded to learn what it defines; the bundle
//! keeps the call as written wherever it can.

pub mod cfg_select;
mod matcher;
mod print;
mod transcribe;

use std::cell::OnceCell;
use std::ops::Range;

use proc_macro2::{Group, Ident, Span, TokenStream};
use syn::parse::{ParseStream, Parser};

pub use print::{could_capture, print};

use crate::Edition;
use crate::plan::CrateId;
use crate::tokens::{Name, Peek, trees};

pub struct Rule {
    pub matcher: Group,
    pub transcriber: Group,
    /// With its `;`.
    pub bytes: Range<usize>,
    pattern: OnceCell<Vec<matcher::Pattern>>,
}

pub fn rules(body: TokenStream) -> Vec<Rule> {
    let tokens = trees(body);
    let rule = |at: usize| {
        let last = at + 3 + usize::from(tokens.is_punct(at + 4, ';'));
        Some(Rule {
            matcher: tokens.any_group(at)?.clone(),
            transcriber: tokens.any_group(at + 3)?.clone(),
            bytes: tokens.bytes(at, last),
            pattern: OnceCell::new(),
        })
    };
    let arrows = (1..tokens.len()).filter(|&at| tokens.is_operator(at, "=>"));
    arrows.filter_map(|arrow| rule(arrow - 1)).collect()
}

impl Rule {
    fn pattern(&self) -> &[matcher::Pattern] {
        self.pattern
            .get_or_init(|| matcher::compile(self.matcher.stream()))
    }

    /// Identifiers that every input which this rule matches must contain.
    pub fn required_words(&self) -> Vec<Name> {
        let mut words = Vec::new();
        matcher::required_words(self.pattern(), &mut words);
        words
    }
}

/// The first rule that matches, and what it produces. `home` is the crate that `$crate` means.
pub fn expand<'r>(
    rules: &[&'r Rule],
    input: &TokenStream,
    home: CrateId,
    edition: Edition,
) -> Option<(&'r Rule, TokenStream)> {
    let mut found = None;
    let try_rules = |input: ParseStream| {
        found = rules.iter().find_map(|&rule| {
            Some((
                rule,
                matcher::match_all(rule.pattern(), &input.fork(), edition)?,
            ))
        });
        input.parse::<TokenStream>()
    };
    // A failed attempt can leave syn with a complaint; the match alone counts.
    let _ = try_rules.parse2(input.clone());
    let (rule, bindings) = found?;
    let root = Ident::new(&format!("{ROOT_PREFIX}{}", home.0), Span::call_site());
    Some((
        rule,
        transcribe::transcribe(rule.transcriber.stream(), &bindings, &root)?,
    ))
}

/// `$crate` becomes this, followed by the crate's number.
const ROOT_PREFIX: &str = "__cpw_crate_";

/// The crate that an expanded `$crate` stands for.
pub fn expanded_root(name: &str) -> Option<CrateId> {
    name.strip_prefix(ROOT_PREFIX)?.parse().ok().map(CrateId)
}

pub fn root_name(krate: CrateId) -> Name {
    format!("{ROOT_PREFIX}{}", krate.0).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(body: &str, input: &str) -> Option<String> {
        let rules = rules(body.parse().unwrap());
        let rules: Vec<_> = rules.iter().collect();
        let (_, tokens) = expand(&rules, &input.parse().unwrap(), CrateId(1), Edition::E2021)?;
        Some(print(tokens).split_whitespace().collect())
    }

    #[test]
    fn rules_match_as_the_reference_says() {
        for (body, input, expected) in [
            ("($($a:ident),* $(,)?) => {$($a)-*}", "x, y,", "x-y"),
            (
                "($($a:ident: $($b:ty),*);*) => {$($($a $b;)*)*}",
                "p: u8, V<A, B>; q:",
                "pu8;pV<A,B>;",
            ),
            ("($a:tt $b:tt $c:tt) => {$c $b $a}", "'a => ::", "::=>'a"),
            ("($e:expr) => {$e * 2}", "1 + 1", "(1+1)*2"),
            ("($v:vis struct) => {$v fn}", "struct", "fn"),
            ("($i:ident) => {one}; (_) => {two}", "_", "two"),
            ("($l:literal) => {one}; ($e:expr) => {two}", "-1", "one"),
            (
                "($(#[$m:meta])* $i:ident) => {$(#[$m])*}",
                "#[a(b)] #[c] x",
                "#[a(b)]#[c]",
            ),
            (
                "(a $(b)? c) => {one}; ($($t:tt)*) => {two}",
                "a b b c",
                "two",
            ),
            ("($(a)* a b) => {one}", "a a b", "one"),
        ] {
            assert_eq!(expanded(body, input).as_deref(), Some(expected), "{body}");
        }
        assert_eq!(expanded("($($a:ident)+) => {}", ""), None);
    }
}
