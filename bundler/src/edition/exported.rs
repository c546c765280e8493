//! rustc lints a macro's body only where its own crate expands it. An exported macro may have no
//! such call, so its tokens are searched for the constructs that editions changed.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Change, Difference, Edition};
use crate::edit::Edit;
use crate::tokens::{self, Peek, string_value, trees};

pub fn differences_in_exported_macro(
    body: TokenStream,
    own: Edition,
    bundle: Edition,
) -> (Vec<Edit>, Vec<Difference>) {
    let crosses = |edition| (own < edition) != (bundle < edition);
    let (mut edits, mut differences) = (Vec::new(), Vec::new());
    tokens::walk(body, &mut |tokens, at| {
        let mut differs = |what: &str| {
            let offset = tokens[at].span().byte_range().start;
            let edition = if what.contains("2024") {
                Edition::E2024
            } else {
                Edition::E2021
            };
            let change = Change {
                edition,
                what: what.to_owned(),
            };
            differences.push(Difference { offset, change });
        };
        if own < bundle {
            edits.extend(newer_spelling(tokens, at, crosses));
        }
        if crosses(Edition::E2021) {
            if tokens.follows(at, '.') && tokens.is_word(at, "into_iter") {
                differs("`.into_iter()` on an array yields references before 2021");
            }
            if is_move_closure_of_field(tokens, at) {
                differs(
                    "a closure captures single fields from 2021, and so drops the rest elsewhere",
                );
            }
            if let Some(message) = lone_panic_message(tokens, at) {
                match own < bundle {
                    true => edits.push(as_format_string(
                        message.span().byte_range(),
                        &string_value(&message).unwrap_or_default(),
                    )),
                    false => differs("a lone panic message is no format string before 2021"),
                }
            }
        }
        if crosses(Edition::E2024) && has_temporary_in_tail(tokens, at) {
            differs(
                "a block's last expression drops its temporaries before the block's variables from 2024",
            );
        }
        if crosses(Edition::E2024) && is_if_let_with_temporaries(tokens, at) {
            differs("`if let` drops its temporaries before `else` from 2024");
        }
    });
    (edits, differences)
}

fn lone_panic_message(tokens: &[TokenTree], at: usize) -> Option<TokenTree> {
    let before_message = match &*tokens.ident(at)?.to_string() {
        "panic" | "unreachable" => 0,
        "assert" | "debug_assert" => 1,
        _ => return None,
    };
    let arguments = trees(tokens.call_arguments(at)?.stream());
    match tokens::split_commas(&arguments)
        .collect::<Vec<_>>()
        .get(before_message..)?
    {
        [[message]] if string_value(message)?.contains(['{', '}']) => Some(message.clone()),
        _ => None,
    }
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
        let arguments = tokens
            .call_arguments(at)
            .filter(|_| tokens.is_word(at, "panic"));
        if let Some([TokenTree::Punct(dollar), TokenTree::Ident(_)]) =
            arguments.map(|own| trees(own.stream())).as_deref()
        {
            return Some(Edit::insert(dollar.span().byte_range().start, "\"{}\", "));
        }
    }
    let is_block = tokens
        .group(at + 1 + usize::from(is_literal(at + 1)), Delimiter::Brace)
        .is_some();
    let is_bare_extern =
        tokens.is_word(at, "extern") && is_block && !tokens.is_word(at.wrapping_sub(1), "unsafe");
    (crosses(Edition::E2024) && is_bare_extern).then(|| Edit::insert(start, "unsafe "))
}

/// `move |…| … value.field …`
fn is_move_closure_of_field(tokens: &[TokenTree], at: usize) -> bool {
    let is_field = |tokens: &[TokenTree], at: usize| {
        let is_named = tokens.ident(at + 1).is_some()
            || matches!(tokens.get(at + 1), Some(TokenTree::Literal(_)));
        let is_call =
            tokens.group(at + 2, Delimiter::Parenthesis).is_some() || tokens.is_punct(at + 2, ':');
        tokens.is_punct(at, '.')
            && tokens.ident(at.wrapping_sub(1)).is_some()
            && is_named
            && !is_call
    };
    tokens.is_word(at, "move") && tokens.is_punct(at + 1, '|') && {
        let closure = (at..tokens.len()).take_while(|&at| !tokens.is_punct(at, ';'));
        tokens::any(closure.map(|at| tokens[at].clone()).collect(), is_field)
    }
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
