//! rustc lints a macro's body only where its own crate expands it. An exported macro may have no
//! such call, so its tokens are searched for the constructs that editions changed.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use cpw_bundler_data::Edition;

use super::{Change, Difference};
use crate::edit::Edit;
use crate::tokens::{self, Peek, string_value, trees};

/// The body of each `#[macro_export] macro_rules!`.
pub fn exported_macros(text: &str) -> Vec<TokenStream> {
    let (mut bodies, mut is_exported) = (Vec::new(), false);
    if !text.contains("macro_export") {
        return bodies;
    }
    tokens::walk(text.parse().unwrap_or_default(), &mut |tokens, at| {
        is_exported |= tokens.is_word(at, "macro_export");
        if let Some((body, _)) = tokens.macro_definition(at) {
            bodies.extend(std::mem::take(&mut is_exported).then(|| body.stream()));
        }
    });
    bodies
}

pub fn differences_in_exported_macro(
    body: TokenStream,
    written: Edition,
    bundle: Edition,
) -> (Vec<Edit>, Vec<Difference>) {
    let crosses = |edition| (written < edition) != (bundle < edition);
    let (mut edits, mut differences) = (Vec::new(), Vec::new());
    tokens::walk(body, &mut |tokens, at| {
        let mut differs = |edition, is_here: bool, what: &str| {
            if is_here && crosses(edition) {
                let (offset, what) = (tokens[at].span().byte_range().start, what.to_owned());
                let change = Change { edition, what };
                differences.push(Difference { offset, change });
            }
        };
        let message = lone_panic_message(tokens, at).filter(|_| crosses(Edition::E2021));
        differs(
            Edition::E2021,
            tokens.follows(at, '.') && tokens.is_word(at, "into_iter"),
            "`.into_iter()` on an array yields references before 2021",
        );
        differs(
            Edition::E2021,
            tokens.is_word(at, "move") && is_closure_of_field(tokens, at + 1),
            "a closure captures single fields from 2021, and so drops the rest elsewhere",
        );
        differs(
            Edition::E2021,
            message.is_some() && bundle < written,
            "a lone panic message is no format string before 2021",
        );
        differs(
            Edition::E2024,
            has_temporary_in_tail(tokens, at),
            "a block's last expression drops its temporaries before the block's variables from 2024",
        );
        differs(
            Edition::E2024,
            is_if_let_with_temporaries(tokens, at),
            "`if let` drops its temporaries before `else` from 2024",
        );
        if written < bundle {
            edits.extend(newer_spelling(tokens, at, crosses));
            edits.extend(message.map(|(bytes, text)| as_format_string(bytes, &text)));
        }
    });
    (edits, differences)
}

/// The bytes and the value of a message that has braces and no arguments.
fn lone_panic_message(tokens: &[TokenTree], at: usize) -> Option<(Range<usize>, String)> {
    let before_message = match &*tokens.ident(at)?.to_string() {
        "panic" | "unreachable" => 0,
        "assert" | "debug_assert" => 1,
        _ => return None,
    };
    let arguments = trees(tokens.call_arguments(at)?.stream());
    let [[message]] = Vec::from_iter(tokens::split_commas(&arguments).skip(before_message))[..]
    else {
        return None;
    };
    let text = string_value(message).filter(|text| text.contains(['{', '}']))?;
    Some((message.span().byte_range(), text))
}

/// Replaces `bytes` by a format string that prints `message`.
pub fn as_format_string(bytes: Range<usize>, message: &str) -> Edit {
    let escaped = message.replace('{', "{{").replace('}', "}}");
    Edit::replace(bytes, format!("{escaped:?}"))
}

/// `if let … = … { } else`, where the matched value has a call or comes from the caller.
fn is_if_let_with_temporaries(tokens: &[TokenTree], at: usize) -> bool {
    if !(tokens.is_word(at, "if") && tokens.is_word(at + 1, "let")) {
        return false;
    }
    let find = |from, test: &dyn Fn(usize) -> bool| (from..tokens.len()).find(|&at| test(at));
    let Some(value) = find(at, &|at| tokens.is_punct(at, '=')) else {
        return false;
    };
    find(value, &|at| tokens.group(at, Delimiter::Brace).is_some()).is_some_and(|block| {
        let may_make_one = |at| tokens.any_group(at).is_some() || tokens.is_punct(at, '$');
        tokens.is_word(block + 1, "else") && (value..block).any(may_make_one)
    })
}

/// For what a newer edition refuses.
fn newer_spelling(
    tokens: &[TokenTree],
    at: usize,
    crosses: impl Fn(Edition) -> bool,
) -> Option<Edit> {
    let is_literal = |at: usize| matches!(tokens.get(at), Some(TokenTree::Literal(_)));
    let start = tokens[at].span().byte_range().start;
    if crosses(Edition::E2021) {
        if tokens.is_operator(at, "...") && (is_literal(at.wrapping_sub(1)) || is_literal(at + 3)) {
            return Some(Edit::replace(tokens.bytes(at, at + 2), "..="));
        }
        if tokens.is_word(at, "panic")
            && let [TokenTree::Punct(dollar), TokenTree::Ident(_)] =
                &trees(tokens.call_arguments(at)?.stream())[..]
        {
            return Some(Edit::insert(dollar.span().byte_range().start, "\"{}\", "));
        }
    }
    let block = at + 1 + usize::from(is_literal(at + 1));
    let is_block = tokens.group(block, Delimiter::Brace).is_some();
    let is_bare_extern =
        tokens.is_word(at, "extern") && is_block && !tokens.is_word(at.wrapping_sub(1), "unsafe");
    (crosses(Edition::E2024) && is_bare_extern).then(|| Edit::insert(start, "unsafe "))
}

/// `|…| … value.field …`
fn is_closure_of_field(tokens: &[TokenTree], at: usize) -> bool {
    let is_field = |tokens: &[TokenTree], at: usize| {
        let is_call = tokens.group(at + 2, Delimiter::Parenthesis).is_some();
        tokens.is_punct(at, '.')
            && tokens.ident(at.wrapping_sub(1)).is_some()
            && !(is_call || tokens.is_punct(at + 1, '.') || tokens.is_punct(at + 2, ':'))
    };
    let rest = (at..tokens.len()).take_while(|&at| !tokens.is_punct(at, ';'));
    tokens.is_punct(at, '|') && tokens::any(rest.map(|at| tokens[at].clone()).collect(), is_field)
}

/// `{ let …; make(…).method() }`
fn has_temporary_in_tail(tokens: &[TokenTree], at: usize) -> bool {
    let block = tokens
        .group(at, Delimiter::Brace)
        .map_or(Vec::new(), |block| trees(block.stream()));
    let Some(last_end) = (0..block.len()).rfind(|&at| block.is_punct(at, ';')) else {
        return false;
    };
    let is_used_in_place = |at: usize| {
        block.ident(at).is_some()
            && !block.follows(at, '.')
            && block.any_group(at + 1).is_some()
            && block.is_punct(at + 2, '.')
    };
    (0..last_end).any(|at| block.is_word(at, "let"))
        && (last_end..block.len()).any(is_used_in_place)
}

/// From 2021 `$p:pat` takes all of `1 | 2`, so a call may fire another rule. No lint sees that.
pub fn single_patterns(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut in_matcher = |tokens: &[TokenTree], at: usize| {
        if tokens.is_punct(at, '$') && tokens.is_punct(at + 2, ':') && tokens.is_word(at + 3, "pat")
        {
            edits.push(Edit::replace(tokens.bytes(at + 3, at + 3), "pat_param"));
        }
    };
    tokens::walk(text.parse().unwrap_or_default(), &mut |tokens, at| {
        if tokens.is_operator(at + 1, "=>") {
            tokens::walk(tokens.inside(at), &mut in_matcher);
        }
    });
    edits
}

/// Whether an exported macro has a closure that names a field. The lints do not see its calls.
pub fn exports_closure(text: &str) -> bool {
    let mut bodies = exported_macros(text).into_iter();
    bodies.any(|body| tokens::any(body, is_closure_of_field))
}
