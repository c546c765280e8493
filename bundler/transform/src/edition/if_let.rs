//! Before edition 2024, the temporaries of `if let P = E { A } else { B }` live through `B`; from
//! 2024 they are dropped first. rustc's lint misses `RefCell` and `Mutex` guards, so each such
//! expression is rewritten, on its own lines, into one that means the same in both.

use std::collections::BTreeMap;
use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::edit::{Edit, Patch};
use crate::tokens::{self, Peek};
use cpw_bundler_data::Edition;

/// Keywords that own the next block of an expression.
const BLOCK_OWNERS: [&str; 9] = [
    "async", "const", "else", "for", "if", "loop", "match", "unsafe", "while",
];

/// The bytes of one such expression.
pub struct IfLet {
    /// From `if` to `=`.
    head: Range<usize>,
    pattern: Range<usize>,
    then: Range<usize>,
    /// What follows `else`.
    otherwise: Range<usize>,
    follows_else: bool,
    /// Whether it may `break` or `continue`, which a labelled block forbids.
    may_jump: bool,
}

impl IfLet {
    pub fn has_in_condition(&self, offset: usize) -> bool {
        (self.head.start..self.then.start).contains(&offset)
    }
}

/// Those whose `E` may make a temporary, outer ones first.
pub fn find(text: &str) -> Vec<IfLet> {
    let mut found = Vec::new();
    let stream = text.parse::<TokenStream>().unwrap_or_default();
    tokens::walk(stream, &mut |tokens, at| found.extend(parse(tokens, at)));
    found
}

fn parse(tokens: &[TokenTree], at: usize) -> Option<IfLet> {
    if !(tokens.is_word(at, "if") && tokens.is_word(at + 1, "let")) {
        return None;
    }
    let (equals, then) = (equals_sign(tokens, at)?, block_after(tokens, at)?);
    let (pattern, value) = (&tokens[at + 2..equals], &tokens[equals + 1..then]);
    // Variables and their fields are places. Any other word may be a unit struct.
    let is_place = |at| match &value[at] {
        TokenTree::Ident(word) => !word.to_string().starts_with(char::is_uppercase),
        TokenTree::Punct(punct) => "&*.".contains(punct.as_char()),
        TokenTree::Literal(_) => true,
        TokenTree::Group(_) => false,
    };
    let is_chain = (0..value.len()).any(|at| value.is_word(at, "let"));
    let is_matcher = (0..pattern.len()).any(|at| {
        pattern.is_punct(at, '$')
            && pattern.is_punct(at + 2, ':')
            && pattern.ident(at + 3).is_some()
    });
    let is_plain = (0..value.len()).all(is_place);
    if !tokens.is_word(then + 1, "else") || pattern.is_empty() || is_plain || is_chain || is_matcher
    {
        return None;
    }
    let mut last = then;
    while tokens.is_word(last + 1, "else") {
        last = match tokens.is_word(last + 2, "if") {
            true => block_after(tokens, last + 2)?,
            false => tokens.group(last + 2, Delimiter::Brace).map(|_| last + 2)?,
        };
    }
    let may_jump = tokens::any(tokens[at..=last].iter().cloned().collect(), |tokens, at| {
        tokens.is_word(at, "break") || tokens.is_word(at, "continue") || tokens.is_punct(at, '$')
    });
    Some(IfLet {
        head: tokens.bytes(at, equals),
        pattern: tokens.bytes(at + 2, equals - 1),
        then: tokens.bytes(then, then),
        otherwise: tokens.bytes(then + 2, last),
        follows_else: tokens.is_word(at.wrapping_sub(1), "else"),
        may_jump,
    })
}

/// The first `=` that is no part of `..=`.
fn equals_sign(tokens: &[TokenTree], from: usize) -> Option<usize> {
    let is_range = |at: usize| matches!(&tokens[at - 1], TokenTree::Punct(dot) if dot.as_char() == '.' && dot.spacing() == Spacing::Joint);
    (from + 1..tokens.len()).find(|&at| tokens.is_punct(at, '=') && !is_range(at))
}

/// The block of the `if` at `start`.
fn block_after(tokens: &[TokenTree], start: usize) -> Option<usize> {
    let (mut at, mut owned) = (start + 1, 0);
    while at < tokens.len() && !tokens.is_punct(at, ';') {
        if tokens.is_word(at, "let") {
            at = equals_sign(tokens, at)? + 1;
            // A block may stand first.
            at += usize::from(tokens.group(at, Delimiter::Brace).is_some());
            continue;
        } else if BLOCK_OWNERS.iter().any(|word| tokens.is_word(at, word)) {
            owned += 1;
        } else if tokens.group(at, Delimiter::Brace).is_some() && !tokens.follows(at, '!') {
            if owned == 0 {
                return Some(at);
            }
            owned -= 1;
        }
        at += 1;
    }
    None
}

/// Rewrites expressions that were written for edition `own`. `others` are the text's other edits.
pub fn translate(text: &str, found: &[IfLet], written: Edition, others: &[Edit]) -> Vec<Edit> {
    let (mut edits, others) = (Vec::new(), Patch::new(others.to_vec()));
    // Nested ones can end at one byte.
    let mut endings = BTreeMap::<usize, String>::new();
    for one in found {
        let (open, close) = if one.follows_else {
            ("{ ", " }")
        } else {
            ("", "")
        };
        let mut pattern = others.apply(text, one.pattern.clone());
        if pattern.contains('\n') {
            let tokens = pattern.parse::<TokenStream>();
            pattern = tokens.unwrap_or_default().to_string();
        }
        // `head E { P => before A between B end`
        let (head, before, between, end) = match (written < Edition::E2024, one.may_jump) {
            (true, _) => ("match", "", " _ => ", " }"),
            (false, false) => (
                "'then: { match",
                "break 'then (",
                "), _ => {} }; break 'then (",
                "); }",
            ),
            (false, true) => (
                "match { let __then = match",
                "::core::option::Option::Some(",
                "), _ => ::core::option::Option::None }; __then } \
                 { ::core::option::Option::Some(__then) => __then, _ => ",
                " }",
            ),
        };
        let (before_then, between) = (format!("{{ {pattern} => {before}"), between.to_owned());
        edits.push(Edit::replace(one.head.clone(), format!("{open}{head}")));
        edits.push(Edit::insert(one.then.start, before_then));
        let gap = one.then.end..one.otherwise.start;
        // Comments around `else` stay.
        edits.push(match text[gap.clone()].trim() {
            "else" => Edit::replace(gap, between),
            _ => Edit::replace(gap.clone(), between + &without_else(&text[gap])),
        });
        let ending = endings.entry(one.otherwise.end).or_default();
        ending.insert_str(0, &format!("{end}{close}"));
    }
    edits.extend(endings.into_iter().map(|(at, text)| Edit::insert(at, text)));
    edits
}

fn without_else(gap: &str) -> String {
    let mut tokens = gap.parse::<TokenStream>().into_iter().flatten();
    let word = tokens.next().map_or(0..0, |word| word.span().byte_range());
    [&gap[..word.start], &gap[word.end..]].concat()
}
