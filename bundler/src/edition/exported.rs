//! rustc lints a macro's body only where its own crate expands it. An exported macro may have no
//! such call, so its tokens are searched for the constructs that editions changed.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Difference, Edition};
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
            let what = what.to_owned();
            differences.push(Difference { offset, what });
        };
        if crosses(Edition::E2021) {
            if tokens.follows(at, '.') && tokens.is_word(at, "into_iter") {
                differs("`.into_iter()` on an array yields references before 2021");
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
