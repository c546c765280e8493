//! Drops doc comments and switched-off items from tokens before they are parsed. That halves the
//! parser's work, and spares it tests written in an older edition's syntax.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};

use super::{Attributes, Config, Predicate};
use crate::tokens::{Peek, flattened, with_stream};

/// How far a match arm's `=>` is looked for.
const MAX_PATTERN_TOKENS: usize = 200;

/// The tokens that are left. The bytes of each dropped item are added to `dropped`.
pub fn prune(stream: TokenStream, config: &Config, dropped: &mut Vec<Range<usize>>) -> TokenStream {
    pruned(&stream, config, dropped).unwrap_or(stream)
}

/// `None` when nothing changes, as in most groups.
fn pruned(
    stream: &TokenStream,
    config: &Config,
    dropped: &mut Vec<Range<usize>>,
) -> Option<TokenStream> {
    let tokens = with_attributes_in_view(stream.clone());
    let mut kept = Vec::with_capacity(tokens.len());
    let mut changed = false;
    let mut at = 0;
    while at < tokens.len() {
        if tokens.attribute(at).is_some() {
            let (first, kept_before) = (at, kept.len());
            let is_inner = tokens.is_punct(at + 1, '!');
            let mut attributes = Attributes::default();
            while let Some((brackets, last)) = tokens.attribute(at)
                && tokens.is_punct(at + 1, '!') == is_inner
            {
                let first_word = brackets.stream().into_iter().next();
                if first_word.as_slice().is_word(0, "doc") {
                    changed = true;
                } else {
                    config.open(
                        &flattened(brackets.stream()),
                        Predicate::True,
                        &mut attributes.0,
                    );
                    kept.extend_from_slice(&tokens[at..=last]);
                }
                at = last + 1;
            }
            if attributes.presence() != Predicate::False {
                continue;
            }
            let last = if is_inner {
                Some(tokens.len() - 1)
            } else {
                arm_end(&tokens, at).or_else(|| item_end(&tokens, at))
            };
            if let Some(last) = last {
                if is_inner {
                    dropped.extend((at <= last).then(|| tokens.bytes(at, last)));
                } else {
                    dropped.push(tokens.bytes(first, last));
                    kept.truncate(kept_before);
                }
                (at, changed) = (last + 1, true);
            }
            continue;
        }
        let inner = tokens
            .any_group(at)
            .filter(|_| !is_macro_input(&tokens, at));
        match inner.and_then(|group| Some((group, pruned(&group.stream(), config, dropped)?))) {
            Some((group, stream)) => {
                kept.push(with_stream(group, stream));
                changed = true;
            }
            None => kept.push(tokens[at].clone()),
        }
        at += 1;
    }
    changed.then(|| kept.into_iter().collect())
}

/// Opens each fragment that starts with an attribute, which joins those before the fragment.
fn with_attributes_in_view(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        let inner = match &token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                with_attributes_in_view(group.stream())
            }
            _ => Vec::new(),
        };
        match inner.attribute(0) {
            Some(_) => tokens.extend(inner),
            None => tokens.push(token),
        }
    }
    tokens
}

/// A macro may give attributes in its input any meaning.
fn is_macro_input(tokens: &[TokenTree], at: usize) -> bool {
    at >= 2 && tokens.call_arguments(at - 2).is_some()
        || at >= 3 && tokens.macro_definition(at - 3).is_some()
}

/// The `;` of a statement with nothing in it that could end something else first.
fn plain_statement_end(tokens: &[TokenTree], at: usize) -> Option<usize> {
    let is_end = |&at: &usize| {
        tokens.is_punct(at, ';')
            || tokens.is_punct(at, ',')
            || tokens.group(at, Delimiter::Brace).is_some()
    };
    (at..tokens.len())
        .find(is_end)
        .filter(|&at| tokens.is_punct(at, ';'))
}

/// The last token of the item or statement that starts here, if its tokens alone tell.
fn item_end(tokens: &[TokenTree], mut at: usize) -> Option<usize> {
    if tokens.is_word(at, "pub") {
        at += 1 + usize::from(tokens.group(at + 1, Delimiter::Parenthesis).is_some());
    }
    if tokens.group(at, Delimiter::Brace).is_some() {
        let is_statement = tokens.attribute(at + 1).is_some()
            || !matches!(tokens.get(at + 1), Some(TokenTree::Punct(_)));
        return is_statement.then_some(at);
    }
    let ends_with_block = match &*tokens.ident(at)?.to_string() {
        "const" if tokens.ident(at + 1).is_some() => !tokens.is_punct(at + 2, ':'),
        "use" | "static" | "type" | "let" => false,
        "unsafe" if tokens.ident(at + 1).is_some() => !tokens.is_word(at + 1, "static"),
        "mod" | "fn" | "impl" | "trait" | "struct" | "enum" | "extern" | "macro_rules" => true,
        "if" | "for" | "while" | "loop" | "match" => {
            return parsed_end::<syn::Stmt>(tokens, at)
                .filter(|&last| !tokens.is_punct(last + 1, ','));
        }
        _ => return plain_statement_end(tokens, at),
    };
    (at..tokens.len()).find(|&at| {
        let is_const_argument = || {
            let is_argument_edge =
                |at, bracket| tokens.is_punct(at, bracket) || tokens.is_punct(at, ',');
            is_argument_edge(at + 1, '>') && is_argument_edge(at - 1, '<')
        };
        let is_block = tokens.group(at, Delimiter::Brace).is_some() && !is_const_argument();
        tokens.is_punct(at, ';') || ends_with_block && is_block
    })
}

fn arm_end(tokens: &[TokenTree], at: usize) -> Option<usize> {
    let is_stop = |&at: &usize| {
        tokens.is_punct(at, ';') || tokens.is_punct(at, ',') || tokens.is_operator(at, "=>")
    };
    let stop = (at..tokens.len()).take(MAX_PATTERN_TOKENS).find(is_stop)?;
    tokens
        .is_punct(stop, '=')
        .then(|| parsed_end::<syn::Arm>(tokens, at))?
}

/// The last token of the `T` that starts here.
fn parsed_end<T: Parse>(tokens: &[TokenTree], at: usize) -> Option<usize> {
    let rest = |input: ParseStream| {
        input
            .parse::<T>()
            .and_then(|_| input.parse::<TokenStream>())
    };
    let rest = rest.parse2(tokens[at..].iter().cloned().collect()).ok()?;
    Some(tokens.len() - 1 - rest.into_iter().count())
}
