//! Matches a macro's input against one rule.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use syn::buffer::Cursor;
use syn::parse::discouraged::{AnyDelimiter, Speculative};
use syn::parse::{ParseBuffer, ParseStream};

use crate::tokens::{Name, OPERATORS, Peek, is_doc_comment, is_listed, name_of, trees};
use crate::tree::Sources;
use cpw_bundler_data::Edition;

pub enum Pattern {
    /// One token as rustc counts them.
    Token(Vec<TokenTree>),
    Group(Delimiter, Vec<Pattern>),
    Fragment {
        name: Name,
        kind: &'static str,
    },
    Repeat {
        body: Vec<Pattern>,
        separator: Vec<Pattern>,
        operator: char,
    },
}

const KINDS: &str =
    "block expr expr_2021 ident item lifetime literal meta pat pat_param path stmt tt ty vis";

pub enum Bound {
    /// With the kind of fragment that they stay to the macros that they are passed on to, if any.
    One(Vec<TokenTree>, Option<&'static str>),
    Many(Vec<Bound>),
}

impl Bound {
    /// Whether an `expr` fragment of an older edition would not have taken it.
    pub fn needs_2024(&self) -> bool {
        match self {
            Self::One(tokens, kind) => *kind == Some("expr") && is_expression_from_2024(tokens),
            Self::Many(each) => each.iter().any(Self::needs_2024),
        }
    }
}

fn is_expression_from_2024(tokens: &[TokenTree]) -> bool {
    tokens.is_word(0, "_") || tokens.is_word(0, "const")
}

pub type Bindings = Vec<(Name, Bound)>;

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
                separator: compile(separator.iter().cloned().collect()),
                operator,
            });
        } else if let (true, Some(name), Some(kind)) =
            (is_dollar, tokens.ident(at + 1), tokens.ident(at + 3))
        {
            let kind = KINDS.split(' ').find(|known| kind == known);
            let (name, kind) = (name_of(name), kind.unwrap_or_default());
            patterns.push(Pattern::Fragment { name, kind });
            at += 4;
        } else if let Some((_, last)) = tokens.attribute(at).filter(|_| is_doc_comment(&tokens, at))
        {
            at = last + 1;
        } else if let Some(group) = tokens.any_group(at) {
            patterns.push(Pattern::Group(group.delimiter(), compile(group.stream())));
            at += 1;
        } else {
            let end = tokens.len().min(at + token_length(&tokens[at..]));
            patterns.push(Pattern::Token(tokens[at..end].to_vec()));
            at = end;
        }
    }
    patterns
}

/// The parts of a `$( … ) separator operator` that starts here.
pub fn repetition(tokens: &[TokenTree], at: usize) -> Option<(&Group, &[TokenTree], char)> {
    let body = tokens.group(at + 1, Delimiter::Parenthesis);
    let body = body.filter(|_| tokens.is_punct(at, '$'))?;
    let operator_at = |at| "*+?".chars().find(|&symbol| tokens.is_punct(at, symbol));
    let separator_length = match operator_length(tokens, at + 2) {
        Some(length) => length,
        None if operator_at(at + 2).is_some() => 0,
        None => 1,
    };
    let end = at + 2 + separator_length;
    Some((body, tokens.get(at + 2..end)?, operator_at(end)?))
}

pub struct Matcher<'m> {
    /// Of the macro's crate.
    pub edition: Edition,
    pub sources: &'m Sources,
}

impl Matcher<'_> {
    /// Matches all that is left of `input`.
    pub fn match_all(&self, patterns: &[Pattern], input: ParseStream) -> Option<Bindings> {
        let mut bindings = Bindings::new();
        self.sequence(patterns, input, &mut bindings, true)?;
        Some(bindings)
    }

    fn sequence(
        &self,
        patterns: &[Pattern],
        input: ParseStream,
        bindings: &mut Bindings,
        to_end: bool,
    ) -> Option<()> {
        for (index, pattern) in patterns.iter().enumerate() {
            match pattern {
                Pattern::Token(expected) => {
                    let found =
                        single_token(input).filter(|token| token.len() == expected.len())?;
                    found.iter().zip(expected).all(is_same).then_some(())?;
                }
                Pattern::Group(delimiter, body) => {
                    let (found, _, content) = input.parse_any_delimiter().ok()?;
                    (found == *delimiter).then_some(())?;
                    self.sequence(body, &content.fork(), bindings, true)?;
                    content.parse::<TokenStream>().ok()?;
                }
                Pattern::Fragment { name, kind } => {
                    bindings.push((name.clone(), self.fragment(kind, input)?));
                }
                // A macro that munches its input spends nearly all its time on `$($rest:tt)*`.
                Pattern::Repeat {
                    body,
                    separator,
                    operator: '*',
                } if to_end
                    && index + 1 == patterns.len()
                    && separator.is_empty()
                    && let [Pattern::Fragment { name, kind: "tt" }] = &body[..] =>
                {
                    let each = std::iter::from_fn(|| single_token(input));
                    let each = each.map(|token| Bound::One(token, None)).collect();
                    bindings.push((name.clone(), Bound::Many(each)));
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
                        let (rest, known) = (ends.pop()?, bindings.len());
                        let later = &patterns[index + 1..];
                        if self.sequence(later, &rest, bindings, to_end).is_some() {
                            input.advance_to(&rest);
                            bind_rounds(body, &mut rounds, bindings);
                            return Some(());
                        }
                        bindings.truncate(known);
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
            let (attempt, mut round) = (start.fork(), Bindings::new());
            let separator = if rounds.is_empty() { &[] } else { separator };
            let mut take = |patterns| self.sequence(patterns, &attempt, &mut round, false);
            if take(separator).is_none()
                || take(body).is_none()
                || attempt.cursor() == start.cursor()
            {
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

    fn fragment(&self, kind: &'static str, input: ParseStream) -> Option<Bound> {
        let start = input.cursor();
        let first = start.token_tree().map(|(token, _)| token);
        let first = first.as_slice();
        let plain = |tokens| Some(Bound::One(tokens, None));
        let family = kind.split('_').next()?;
        let forwarded = first.group(0, Delimiter::None).filter(|_| kind != "tt");
        match forwarded.and_then(|group| self.sources.fragment(group.span())) {
            Some(held) if held == family && !is_listed(held, "expr ty pat") => {
                return plain(single_token(input)?);
            }
            Some(_) if kind == "vis" => return Some(Bound::One(Vec::new(), Some(kind))),
            Some(held) if !may_start_with(family, held) => return None,
            _ => {}
        }
        match kind {
            "tt" => return plain(single_token(input)?),
            "ident" if first.ident(0).is_some_and(|ident| ident != "_") => {
                return plain(single_token(input)?);
            }
            "lifetime" if first.is_punct(0, '\'') => return plain(single_token(input)?),
            "expr" | "expr_2021" => {
                let is_new = is_expression_from_2024(first);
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
        let is_whole = tokens.len() == 1 && forwarded.is_some();
        Some(Bound::One(tokens, Some(family).filter(|_| !is_whole)))
    }
}

/// Whether a fragment of one kind can start with a forwarded fragment of another.
fn may_start_with(kind: &str, forwarded: &str) -> bool {
    let allowed = match kind {
        "expr" => "expr literal path block",
        "ty" => "ty path",
        "literal" => "expr",
        "block" => "stmt expr",
        "path" | "meta" | "pat" => "path meta pat ty expr literal",
        _ => return true,
    };
    is_listed(forwarded, allowed)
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
                let each = rounds.iter_mut().filter_map(|round| {
                    let at = round.iter().position(|(known, _)| known == name)?;
                    Some(round.swap_remove(at).1)
                });
                bindings.push((name.clone(), Bound::Many(each.collect())));
            }
        }
    }
}

/// How many trees make the first token as rustc counts them: `::` and `'a` are one each.
fn token_length(tokens: &[TokenTree]) -> usize {
    if !matches!(tokens.first(), Some(TokenTree::Punct(mark)) if mark.spacing() == Spacing::Joint) {
        return 1;
    }
    operator_length(tokens, 0).unwrap_or(1 + usize::from(tokens.is_punct(0, '\'')))
}

fn operator_length(tokens: &[TokenTree], at: usize) -> Option<usize> {
    let is_here = |operator: &&str| tokens.is_operator(at, operator);
    OPERATORS.into_iter().find(is_here).map(str::len)
}

fn single_token(input: ParseStream) -> Option<Vec<TokenTree>> {
    let ahead = std::iter::successors(input.cursor().token_tree(), |(_, rest)| rest.token_tree());
    let length = match input.cursor().token_tree()? {
        (TokenTree::Punct(_), _) => token_length(&Vec::from_iter(ahead.take(3).map(|pair| pair.0))),
        _ => 1,
    };
    (0..length).map(|_| input.parse().ok()).collect()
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

fn is_same(pair: (&TokenTree, &TokenTree)) -> bool {
    match pair {
        (TokenTree::Ident(a), TokenTree::Ident(b)) => a == b,
        (TokenTree::Punct(a), TokenTree::Punct(b)) => a.as_char() == b.as_char(),
        (TokenTree::Literal(a), TokenTree::Literal(b)) => a.to_string() == b.to_string(),
        _ => false,
    }
}
