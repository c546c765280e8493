//! What the bundler and the server say to each other. Both are compiled from this file: the
//! bundler with proc-macro2 as `api`, the server with `proc_macro`, in its crate's edition.

extern crate std;

use self::std::io::{BufRead, Read, Write};
use self::std::prelude::v1::*;
use self::std::{format, vec};
use super::api::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

/// The line before each message, which tells it from what a macro prints.
const START: &str = "\u{1}cpw\n";

/// Starts a reply that holds a panic's message instead of tokens.
pub const PANIC: char = '!';

const DELIMITERS: [(&str, Delimiter); 4] = [
    ("(", Delimiter::Parenthesis),
    ("[", Delimiter::Bracket),
    ("{", Delimiter::Brace),
    ("<", Delimiter::None),
];

/// The two halves of a span, which a macro may take from different tokens: its place and its
/// hygiene context. Number 0 is the call site's, and context 1 is the mixed site's.
pub type Halves = (usize, usize);

/// Each token is `KIND PLACE CONTEXT LENGTH TEXT`, and a stream ends with a full stop.
pub fn encode(stream: TokenStream, text: &mut String, halves: &mut dyn FnMut(Span) -> Halves) {
    for token in stream {
        let (kind, spelling) = match &token {
            TokenTree::Ident(ident) => ("name", ident.to_string()),
            TokenTree::Literal(literal) => ("literal", literal.to_string()),
            TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => {
                ("joint", mark.to_string())
            }
            TokenTree::Punct(mark) => ("alone", mark.to_string()),
            TokenTree::Group(group) => {
                let known = DELIMITERS.iter().find(|pair| pair.1 == group.delimiter());
                (known.map_or("", |pair| pair.0), String::new())
            }
        };
        let (place, context) = halves(token.span());
        *text += &format!("{kind} {place} {context} {} {spelling}", spelling.len());
        if let TokenTree::Group(group) = token {
            encode(group.stream(), text, halves);
        }
    }
    text.push('.');
}

pub fn decode(text: &mut &str, span: &mut dyn FnMut(Halves) -> Span) -> Option<TokenStream> {
    let mut tokens = Vec::new();
    while !text.starts_with('.') {
        let mut fields = text.splitn(5, ' ');
        let kind = fields.next()?;
        let mut number = || fields.next()?.parse().ok();
        let (at, length) = (span((number()?, number()?)), number()?);
        let (spelling, rest) = fields.next()?.split_at_checked(length)?;
        *text = rest;
        let mut token: TokenTree = match kind {
            "name" if spelling.starts_with("r#") => Ident::new_raw(&spelling[2..], at).into(),
            "name" => Ident::new(spelling, at).into(),
            "literal" => spelling.parse::<Literal>().ok()?.into(),
            "joint" => Punct::new(spelling.parse().ok()?, Spacing::Joint).into(),
            "alone" => Punct::new(spelling.parse().ok()?, Spacing::Alone).into(),
            _ => {
                let delimiter = DELIMITERS.iter().find(|pair| pair.0 == kind)?.1;
                Group::new(delimiter, decode(text, span)?).into()
            }
        };
        token.set_span(at);
        tokens.push(token);
    }
    *text = &text[1..];
    Some(tokens.into_iter().collect())
}

/// If the other side has gone, `receive` tells.
pub fn send(output: &mut dyn Write, message: &str) {
    let framed = format!("\n{START}{}\n{message}", message.len());
    let _ = output.write_all(framed.as_bytes()).and(output.flush());
}

/// `None` once the other side has gone.
pub fn receive(input: &mut dyn BufRead) -> Option<String> {
    // A long line comes in pieces, so that a macro that prints for ever fills no memory.
    let mut line = || {
        let mut line = Vec::new();
        let length = Read::take(&mut *input, 4096).read_until(b'\n', &mut line);
        (length.ok()? > 0).then(|| String::from_utf8_lossy(&line).into_owned())
    };
    while line()? != START {}
    let mut message = vec![0; line()?.trim().parse().ok()?];
    input.read_exact(&mut message).ok()?;
    String::from_utf8(message).ok()
}
