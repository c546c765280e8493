//! Prints tokens that may come from many places, spaced as their authors wrote them where it shows.

use std::iter::Peekable;
use std::ops::Range;

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use syn::Expr;

use super::leaves::{Class, Gap, Leaf, leaves};
use super::spacing::{unbroken, would_join};
use crate::configure::is_sum_of_bounds;
use crate::edit::line_breaks;
use crate::tokens::{Peek, is_keyword, trees};
use crate::tree::{SourceId, Sources};

/// For a library. Only the inputs of macros are laid out, since the rest is formatted later.
pub fn text(tokens: TokenStream, sources: &Sources) -> String {
    let mut printer = Printer::new(sources, None);
    printer.add_all(tokens, Part::Code);
    printer.text
}

/// For the solution: tokens that replace `bytes` of a source. Those that came from there stay on
/// their lines, with the comments between them, and no line is added.
pub fn in_place(
    tokens: TokenStream,
    sources: &Sources,
    source: SourceId,
    bytes: Range<usize>,
) -> String {
    let text = &sources[source].text[bytes.clone()];
    let original = Original {
        source,
        start: bytes.start,
        text,
        leaves: leaves(text).unwrap_or_default().into_iter().peekable(),
        done: 0,
    };
    let mut printer = Printer::new(sources, Some(original));
    printer.add_all(tokens, Part::Input);
    printer.catch_up(bytes.end);
    printer.text
}

/// Whether an expression needs no brackets, wherever it stands.
pub fn is_atomic(expression: &Expr) -> bool {
    use Expr::{Array, Call, Field, Index, Lit, Macro, MethodCall, Paren, Path, Repeat, Tuple};
    matches!(
        expression,
        Array(_)
            | Call(_)
            | Field(_)
            | Index(_)
            | Lit(_)
            | Macro(_)
            | MethodCall(_)
            | Paren(_)
            | Path(_)
            | Repeat(_)
            | Tuple(_)
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Code,
    Input,
    /// The input of `stringify!`, where each space shows.
    Quoted,
}

/// The text that is being replaced.
struct Original<'t> {
    source: SourceId,
    start: usize,
    text: &'t str,
    leaves: Peekable<std::vec::IntoIter<Leaf<'t>>>,
    done: usize,
}

/// Where a token is spelled.
struct Spelling {
    source: SourceId,
    bytes: Range<usize>,
    /// Whether the source has this very token there.
    is_exact: bool,
    is_marked: bool,
}

struct Printed {
    leaf: Leaf<'static>,
    spelling: Option<Spelling>,
    is_joint: bool,
}

struct Printer<'p> {
    sources: &'p Sources,
    original: Option<Original<'p>>,
    text: String,
    last: Option<Printed>,
}

impl<'p> Printer<'p> {
    fn new(sources: &'p Sources, original: Option<Original<'p>>) -> Self {
        let (text, last) = (String::new(), None);
        Self {
            sources,
            original,
            text,
            last,
        }
    }

    fn add_all(&mut self, stream: TokenStream, outer: Part) {
        let (tokens, mut part, mut call_end) = (trees(stream), outer, 0);
        for (at, token) in tokens.iter().enumerate() {
            if outer == Part::Code {
                let definition = tokens.macro_definition(at).map(|(_, last)| last);
                let last = definition.or(tokens.call_arguments(at).map(|_| at + 2));
                let last = last.or(tokens.attribute(at).map(|(_, last)| last));
                call_end = last.map_or(call_end, |last| last + 1);
                part = if at < call_end { Part::Input } else { outer };
            }
            let (class, is_joint) = match token {
                TokenTree::Group(group) => {
                    self.add_group(&tokens, at, group, part);
                    continue;
                }
                TokenTree::Ident(_) => (Class::Word, false),
                TokenTree::Literal(_) => (Class::Literal, false),
                TokenTree::Punct(mark) => (Class::Punct, mark.spacing() == Spacing::Joint),
            };
            self.add(token.to_string(), class, token.span(), is_joint, part);
        }
    }

    fn add_group(&mut self, tokens: &[TokenTree], at: usize, group: &Group, part: Part) {
        let is_quoted = tokens.follows(at, '!') && tokens.is_word(at.wrapping_sub(2), "stringify");
        let inside = if is_quoted { Part::Quoted } else { part };
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ('(', ')'),
            Delimiter::Bracket => ('[', ']'),
            Delimiter::Brace => ('{', '}'),
            Delimiter::None if part != Part::Quoted && self.needs_brackets(tokens, at, group) => {
                ('(', ')')
            }
            Delimiter::None => return self.add_all(group.stream(), part),
        };
        self.add(open.into(), Class::Open, group.span_open(), false, part);
        self.add_all(group.stream(), inside);
        let span = group.span_close();
        self.add(close.into(), Class::Close, span, false, inside);
    }

    /// A fragment is one token to rustc, and must stay whole as text.
    fn needs_brackets(&self, tokens: &[TokenTree], at: usize, fragment: &Group) -> bool {
        let is_edge =
            |at: usize| at >= tokens.len() || tokens.is_punct(at, ',') || tokens.is_punct(at, ';');
        if is_edge(at.wrapping_sub(1)) && is_edge(at + 1) {
            return false;
        }
        match self.sources.fragment(fragment.span()).unwrap_or("expr") {
            "expr" | "literal" => {
                syn::parse2(fragment.stream()).is_ok_and(|value| !is_atomic(&value))
            }
            "ty" => is_sum_of_bounds(&trees(fragment.stream())),
            _ => false,
        }
    }

    fn add(&mut self, mut text: String, class: Class, span: Span, is_joint: bool, part: Part) {
        let spelling = self.spelling(&text, span, part);
        let is_glued = self
            .last
            .as_ref()
            .is_some_and(|last| last.is_joint && (class == Class::Punct || last.leaf.text == "'"));
        if let Some(original) = &self.original {
            let there = spelling.as_ref().filter(|spelled| {
                spelled.is_exact
                    && !spelled.is_marked
                    && spelled.source == original.source
                    && spelled.bytes.end <= original.start + original.text.len()
            });
            if is_glued || !there.is_some_and(|spelled| self.catch_up(spelled.bytes.start)) {
                text = unbroken(&text);
            }
        }
        let leaf = Leaf {
            text: text.into(),
            class,
            gap: Gap::None,
            bytes: 0..0,
        };
        let mut next = Printed {
            leaf,
            spelling,
            is_joint,
        };
        if let Some(last) = &self.last
            && !is_glued
            && !self.text.ends_with([' ', '\t', '\n'])
        {
            self.text += self.gap(last, &next, part);
        }
        self.text += &next.leaf.text;
        if is_glued && self.text.ends_with("::") {
            next.leaf.text = "::".into();
        }
        self.last = Some(next);
    }

    fn spelling(&self, text: &str, span: Span, part: Part) -> Option<Spelling> {
        let (span, mark) = (part != Part::Code).then(|| self.sources.unmarked(span))?;
        let (source, bytes) = self.sources.extent(span)?;
        Some(Spelling {
            is_exact: self.sources[source].text.get(bytes.clone()) == Some(text),
            is_marked: mark.is_some(),
            source,
            bytes,
        })
    }

    /// Copies the original's comments and line breaks up to an offset. Returns whether that was ahead.
    fn catch_up(&mut self, offset: usize) -> bool {
        let Some(original) = &mut self.original else {
            return false;
        };
        let mut is_ahead = false;
        while let Some(leaf) =
            (original.leaves).next_if(|leaf| original.start + leaf.bytes.start <= offset)
        {
            let gap = &original.text[original.done..leaf.bytes.start];
            if gap.contains(['\n', '/']) {
                self.text += if gap.starts_with('/') { " " } else { "" };
                self.text += gap;
            }
            is_ahead = original.start + leaf.bytes.start == offset;
            if !is_ahead {
                self.text += &"\n".repeat(line_breaks(&original.text[leaf.bytes.clone()]));
            }
            original.done = leaf.bytes.end;
        }
        is_ahead
    }

    fn gap(&self, last: &Printed, next: &Printed, part: Part) -> &'static str {
        let pair = last.spelling.as_ref().zip(next.spelling.as_ref());
        let pair = pair.filter(|(left, right)| left.source == right.source);
        let text_of = |spelled: &Spelling| &*self.sources[spelled.source].text;
        let between =
            pair.and_then(|(left, right)| text_of(left).get(left.bytes.end..right.bytes.start));
        let both = |test: fn(&Spelling) -> bool| {
            pair.is_some_and(|(left, right)| test(left) && test(right))
        };
        let touched = between == Some("") && both(|spelled| spelled.is_exact);
        let starts_line = |spelled: &Spelling| {
            let before = &text_of(spelled)[..spelled.bytes.start];
            before.trim_end_matches([' ', '\t']).ends_with('\n')
        };
        // A brace that its source writes with no space on its inner side.
        let is_tight = |brace: &Printed, inner_side: fn(&Range<usize>) -> usize| {
            brace.spelling.as_ref().is_some_and(|spelled| {
                spelled.is_exact
                    && !text_of(spelled).as_bytes()[inner_side(&spelled.bytes)]
                        .is_ascii_whitespace()
            })
        };
        let is_at_bracket = last.leaf.class == Class::Open && last.leaf.text != "{"
            || next.leaf.class == Class::Close && next.leaf.text != "}";
        match part {
            // rustc puts a space after each token that a macro writes.
            Part::Quoted if is_at_bracket || touched && both(|spelled| !spelled.is_marked) => "",
            Part::Quoted => " ",
            _ if touched => "",
            _ if self.original.is_none()
                && between != Some("")
                && !self.repeats(last, next)
                && next.spelling.as_ref().is_some_and(starts_line) =>
            {
                "\n"
            }
            _ if between == Some("")
                && next.is_joint
                && last.leaf.class == Class::Literal
                && !last.leaf.text.ends_with('.') =>
            {
                ""
            }
            _ if would_join(&last.leaf, &next.leaf) => " ",
            _ if last.leaf.text == "{" && is_tight(last, |bytes| bytes.end) => "",
            _ if next.leaf.text == "}" && is_tight(next, |bytes| bytes.start - 1) => "",
            _ if between.is_some_and(|gap| !gap.is_empty() && gap.trim_start().is_empty()) => " ",
            _ if is_at_bracket || between == Some("") || clings(&last.leaf, &next.leaf) => "",
            _ => " ",
        }
    }

    /// Whether both stand for one token of the source, as the parts of `crate::name` may.
    fn repeats(&self, last: &Printed, next: &Printed) -> bool {
        matches!((&last.spelling, &next.spelling), (Some(left), Some(right)) if left.bytes == right.bytes)
    }
}

/// Whether rustfmt would put no space between two tokens.
fn clings(left: &Leaf, right: &Leaf) -> bool {
    let is_name = left.class == Class::Word && !is_keyword(&left.text);
    let ends_operand = is_name || left.class == Class::Close;
    match (&*left.text, &*right.text) {
        (_, "," | ";" | "." | "?") | ("#" | "$" | ".", _) => true,
        (_, ":" | "!") => is_name,
        (left, "(" | "[") => ends_operand || left == "!" || left == "::",
        (left, _) => left == "::",
    }
}
