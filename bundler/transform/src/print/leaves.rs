//! Source text as a flat list of tokens, each with what separated it from the one before.

use std::borrow::Cow;
use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

use crate::tokens::{Peek, is_doc_comment, trees};

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    None,
    Space,
    Line,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Word,
    Literal,
    Punct,
    Open,
    Close,
    /// A doc comment, as the attribute that it stands for.
    Doc,
}

pub struct Leaf<'t> {
    pub text: Cow<'t, str>,
    pub class: Class,
    pub gap: Gap,
    pub bytes: Range<usize>,
}

/// Comments are left out. `None` if the text does not lex.
pub fn leaves(text: &str) -> Option<Vec<Leaf<'_>>> {
    Some(leaves_of(text.parse().ok()?, text))
}

/// The tokens' spans must point into `text`.
pub fn leaves_of(stream: TokenStream, text: &str) -> Vec<Leaf<'_>> {
    let mut leaves = Vec::new();
    add_all(&mut leaves, stream, text);
    leaves
}

fn add_all<'t>(leaves: &mut Vec<Leaf<'t>>, stream: TokenStream, text: &'t str) {
    let (tokens, mut at) = (trees(stream), 0);
    while let Some(token) = tokens.get(at) {
        let bytes = token.span().byte_range();
        match token {
            _ if let Some((brackets, last)) = tokens.attribute(at)
                && is_doc_comment(&tokens, at) =>
            {
                let bang = if last > at + 1 { "!" } else { "" };
                let comment = &trees(brackets.stream())[2];
                add(leaves, text, bytes, Class::Doc).text =
                    format!("#{bang}[doc={comment}]").into();
                at = last;
            }
            TokenTree::Group(group) => {
                add(leaves, text, bytes.start..bytes.start + 1, Class::Open);
                add_all(leaves, group.stream(), text);
                add(leaves, text, bytes.end - 1..bytes.end, Class::Close);
            }
            TokenTree::Ident(_) => _ = add(leaves, text, bytes, Class::Word),
            TokenTree::Literal(_) => _ = add(leaves, text, bytes, Class::Literal),
            TokenTree::Punct(_) => _ = add(leaves, text, bytes, Class::Punct),
        }
        at += 1;
    }
}

fn add<'l, 't>(
    leaves: &'l mut Vec<Leaf<'t>>,
    text: &'t str,
    bytes: Range<usize>,
    class: Class,
) -> &'l mut Leaf<'t> {
    let gap = match &text[leaves.last().map_or(bytes.start, |last| last.bytes.end)..bytes.start] {
        "" => Gap::None,
        between if between.contains('\n') => Gap::Line,
        _ => Gap::Space,
    };
    leaves.push_mut(Leaf {
        text: text[bytes.clone()].into(),
        bytes,
        class,
        gap,
    })
}
