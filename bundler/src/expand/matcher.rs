//! Matches a macro's input against one rule.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use rustc_hash::FxHashMap;
use syn::buffer::Cursor;
use syn::parse::discouraged::{AnyDelimiter, Speculative};
use syn::parse::{ParseBuffer, ParseStream};

use crate::Edition;
use crate::tokens::{Name, OPERATORS, Peek, is_doc_comment, name_of, trees};

pub enum Pattern {
    Token(TokenTree),
    Group(Delimiter, Vec<Pattern>),
    Fragment {
        name: Name,
        kind: String,
    },
    Repeat {
        body: Vec<Pattern>,
        separator: Vec<Pattern>,
        operator: char,
    },
}

#[derive(Clone)]
pub enum Bound {
    One(Vec<TokenTree>),
    Many(Vec<Bound>),
}

pub type Bindings = FxHashMap<Name, Bound>;

pub fn compile(matcher: TokenStream) -> Vec<Pattern> {
    let tokens = trees(matcher);
    let mut patterns = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let is_dollar = tokens.is_punct(at, '$');
        if let Some((body, separator, operator)) = repetition(&tokens, at) {
            at += 3 + separator.len();
            patterns.push(Pattern::Repeat {
                body: compile(body.stream()),
                separator: separator.iter().cloned().map(Pattern::Token).collect(),
                operator,
            });
        } else if let (true, Some(name), Some(kind)) =
            (is_dollar, tokens.ident(at + 1), tokens.ident(at + 3))
        {
            let (name, kind) = (name_of(name), kind.to_string());
            patterns.push(Pattern::Fragment { name, kind });
            at += 4;
        } else if let Some((_, last)) = tokens.attribute(at).filter(|_| is_doc_comment(&tokens[at]))
        {
            at = last + 1;
        } else {
            patterns.push(match &tokens[at] {
                TokenTree::Group(group) => {
                    Pattern::Group(group.delimiter(), compile(group.stream()))
                }
                token => Pattern::Token(token.clone()),
            });
            at += 1;
        }
    }
    patterns
}

/// The parts of a `$( … ) separator operator` that starts here.
pub fn repetition(tokens: &[TokenTree], at: usize) -> Option<(&Group, &[TokenTree], char)> {
    let body = tokens
        .group(at + 1, Delimiter::Parenthesis)
        .filter(|_| tokens.is_punct(at, '$'))?;
    let operator_at = |at| {
        ['*', '+', '?']
            .into_iter()
            .find(|&symbol| tokens.is_punct(at, symbol))
    };
    let glued = OPERATORS
        .iter()
        .find(|operator| tokens.is_operator(at + 2, operator));
    let separator_length = match glued {
        Some(operator) => operator.len(),
        None if operator_at(at + 2).is_some() => 0,
        None => 1,
    };
    let end = at + 2 + separator_length;
    Some((body, tokens.get(at + 2..end)?, operator_at(end)?))
}

pub fn required_words(patterns: &[Pattern], words: &mut Vec<Name>) {
    for pattern in patterns {
        match pattern {
            Pattern::Token(TokenTree::Ident(word)) => words.push(name_of(word)),
            Pattern::Group(_, body)
            | Pattern::Repeat {
                body,
                operator: '+',
                ..
            } => required_words(body, words),
            _ => {}
        }
    }
}

/// Matches all that is left of `input`.
pub fn match_all(patterns: &[Pattern], input: ParseStream, edition: Edition) -> Option<Bindings> {
    let mut bindings = Bindings::default();
    Matcher { edition }.sequence(patterns, input, &mut bindings, true)?;
    Some(bindings)
}

struct Matcher {
    edition: Edition,
}

impl Matcher {
    fn sequence(
        &self,
        patterns: &[Pattern],
        input: ParseStream,
        bindings: &mut Bindings,
        to_end: bool,
    ) -> Option<()> {
        for (index, pattern) in patterns.iter().enumerate() {
            match pattern {
                Pattern::Token(expected) => is_same(&next_tree(input)?, expected).then_some(())?,
                Pattern::Group(delimiter, body) => {
                    let (found, _, content) = input.parse_any_delimiter().ok()?;
                    (found == *delimiter).then_some(())?;
                    self.sequence(body, &content.fork(), bindings, true)?;
                    content.parse::<TokenStream>().ok()?;
                }
                Pattern::Fragment { name, kind } => {
                    bindings.insert(name.clone(), Bound::One(self.fragment(kind, input)?));
                }
                Pattern::Repeat {
                    body,
                    separator,
                    operator,
                } => {
                    // rustc follows every way at once, and accepts only inputs that leave it one.
                    // So take as many rounds as match, and give some back if the rest then fails.
                    let (mut rounds, mut ends) = self.rounds(body, separator, *operator, input);
                    while rounds.len() >= usize::from(*operator == '+') {
                        let rest = ends.pop()?;
                        if self
                            .sequence(&patterns[index + 1..], &rest, bindings, to_end)
                            .is_some()
                        {
                            input.advance_to(&rest);
                            bind_rounds(body, &mut rounds, bindings);
                            return Some(());
                        }
                        rounds.pop()?;
                    }
                    return None;
                }
            }
        }
        (!to_end || input.is_empty()).then_some(())
    }

    /// What each round binds, and the position after none, one, two and more rounds.
    fn rounds<'i>(
        &self,
        body: &[Pattern],
        separator: &[Pattern],
        operator: char,
        input: &ParseBuffer<'i>,
    ) -> (Vec<Bindings>, Vec<ParseBuffer<'i>>) {
        let (mut rounds, mut ends) = (Vec::new(), vec![input.fork()]);
        while let Some(start) = ends.last().filter(|start| !start.is_empty()) {
            let (attempt, mut round) = (start.fork(), Bindings::default());
            let separator = if rounds.is_empty() { &[] } else { separator };
            let mut matches = |patterns| {
                self.sequence(patterns, &attempt, &mut round, false)
                    .is_some()
            };
            if !(matches(separator) && matches(body)) || attempt.cursor() == start.cursor() {
                break;
            }
            rounds.push(round);
            ends.push(attempt);
            if operator == '?' {
                break;
            }
        }
        (rounds, ends)
    }

    fn fragment(&self, kind: &str, input: ParseStream) -> Option<Vec<TokenTree>> {
        let start = input.cursor();
        let first = start.token_tree().map(|(token, _)| token);
        let first = first.as_slice();
        match kind {
            "tt" => return single_token(input),
            "ident" if first.ident(0).is_some_and(|ident| ident != "_") => {
                return single_token(input);
            }
            "lifetime" if first.is_punct(0, '\'') => return single_token(input),
            "expr" | "expr_2021" => {
                let is_new = first.is_word(0, "_") || first.is_word(0, "const");
                let takes_new = kind == "expr" && self.edition >= Edition::E2024;
                (!first.is_word(0, "let") && (takes_new || !is_new)).then_some(())?;
                input.parse::<syn::Expr>().map(drop)
            }
            "ty" => input.parse::<syn::Type>().map(drop),
            "path" => input.parse::<syn::TypePath>().map(drop),
            "pat" if self.edition >= Edition::E2021 => {
                syn::Pat::parse_multi_with_leading_vert(input).map(drop)
            }
            "pat" | "pat_param" => syn::Pat::parse_single(input).map(drop),
            "item" => input.parse::<syn::Item>().map(drop),
            "block" => input.parse::<syn::Block>().map(drop),
            "meta" => input.parse::<syn::Meta>().map(drop),
            "vis" => input.parse::<syn::Visibility>().map(drop),
            "literal" => input.parse::<syn::Lit>().map(drop),
            "stmt" => statement(input),
            _ => return None,
        }
        .ok()?;
        let tokens = between(start, input.cursor())?;
        if tokens.len() == 1 && tokens.group(0, Delimiter::None).is_some() {
            return Some(tokens);
        }
        // A parsed fragment stays one opaque token to the macros that it is passed on to.
        Some(vec![
            Group::new(Delimiter::None, tokens.into_iter().collect()).into(),
        ])
    }
}

/// A statement without its `;`.
fn statement(input: ParseStream) -> syn::Result<()> {
    if !input.peek(syn::Token![let]) {
        return match input.fork().parse::<syn::Expr>() {
            Ok(_) => input.parse::<syn::Expr>().map(drop),
            Err(_) => input.parse::<syn::Item>().map(drop),
        };
    }
    while !input.is_empty() && !input.peek(syn::Token![;]) {
        input.parse::<TokenTree>()?;
    }
    Ok(())
}

fn bind_rounds(body: &[Pattern], rounds: &mut [Bindings], bindings: &mut Bindings) {
    for pattern in body {
        match pattern {
            Pattern::Token(_) => {}
            Pattern::Group(_, body) | Pattern::Repeat { body, .. } => {
                bind_rounds(body, rounds, bindings)
            }
            Pattern::Fragment { name, .. } => {
                let each = rounds.iter_mut().filter_map(|round| round.remove(name));
                bindings.insert(name.clone(), Bound::Many(each.collect()));
            }
        }
    }
}

fn next_tree(input: ParseStream) -> Option<TokenTree> {
    input.parse().ok()
}

/// One token as rustc counts them: `::` and `'a` are one each.
fn single_token(input: ParseStream) -> Option<Vec<TokenTree>> {
    let ahead = std::iter::successors(input.cursor().token_tree(), |(_, rest)| rest.token_tree());
    let is_punct = matches!(input.cursor().token_tree()?, (TokenTree::Punct(_), _));
    let ahead: Vec<_> = ahead
        .take(if is_punct { 3 } else { 1 })
        .map(|(token, _)| token)
        .collect();
    let length = match OPERATORS
        .iter()
        .find(|operator| ahead.is_operator(0, operator))
    {
        Some(operator) => operator.len(),
        None => 1 + usize::from(ahead.is_punct(0, '\'')),
    };
    (0..length).map(|_| next_tree(input)).collect()
}

fn between(mut start: Cursor, end: Cursor) -> Option<Vec<TokenTree>> {
    let mut tokens = Vec::new();
    while start < end {
        let (token, rest) = start.token_tree()?;
        tokens.push(token);
        start = rest;
    }
    (start == end).then_some(tokens)
}

fn is_same(found: &TokenTree, expected: &TokenTree) -> bool {
    match (found, expected) {
        (TokenTree::Ident(a), TokenTree::Ident(b)) => a == b,
        (TokenTree::Punct(a), TokenTree::Punct(b)) => a.as_char() == b.as_char(),
        (TokenTree::Literal(a), TokenTree::Literal(b)) => a.to_string() == b.to_string(),
        _ => false,
    }
}
