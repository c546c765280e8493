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
    let mut list = List {
        text,
        end: None,
        leaves: Vec::new(),
    };
    list.add_all(stream);
    list.leaves
}

struct List<'t> {
    text: &'t str,
    end: Option<usize>,
    leaves: Vec<Leaf<'t>>,
}

impl List<'_> {
    fn add_all(&mut self, stream: TokenStream) {
        let tokens = trees(stream);
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let bytes = token.span().byte_range();
            if let Some((brackets, last)) =
                tokens.attribute(at).filter(|_| is_doc_comment(&tokens, at))
            {
                let bang = if last > at + 1 { "!" } else { "" };
                let comment = brackets
                    .stream()
                    .into_iter()
                    .last()
                    .map(|literal| literal.to_string());
                self.add(bytes, Class::Doc).text =
                    format!("#{bang}[doc={}]", comment.unwrap_or_default()).into();
                at = last + 1;
                continue;
            }
            match token {
                TokenTree::Group(group) => {
                    self.add(bytes.start..bytes.start + 1, Class::Open);
                    self.add_all(group.stream());
                    self.add(bytes.end - 1..bytes.end, Class::Close)
                }
                TokenTree::Ident(_) => self.add(bytes, Class::Word),
                TokenTree::Literal(_) => self.add(bytes, Class::Literal),
                TokenTree::Punct(_) => self.add(bytes, Class::Punct),
            };
            at += 1;
        }
    }
}

impl<'t> List<'t> {
    fn add(&mut self, bytes: Range<usize>, class: Class) -> &mut Leaf<'t> {
        let gap = match &self.text[self.end.unwrap_or(bytes.start)..bytes.start] {
            "" => Gap::None,
            between if between.contains('\n') => Gap::Line,
            _ => Gap::Space,
        };
        self.end = Some(bytes.end);
        let index = self.leaves.len();
        self.leaves.push(Leaf {
            text: self.text[bytes.clone()].into(),
            bytes,
            class,
            gap,
        });
        &mut self.leaves[index]
    }
}
