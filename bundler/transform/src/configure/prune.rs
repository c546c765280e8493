//! Makes tokens fit to parse: decides their cfgs, drops doc comments and all that is switched off,
//! and opens the fragments that a macro put among them. Macros' inputs are left as they are.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};

use super::{Attribute, Attributes, Config, Predicate};
use crate::tokens::{self, Peek, flattened, with_stream};

/// How far a match arm's `=>` is looked for.
const MAX_PATTERN_TOKENS: usize = 200;

pub struct Pruner<'p> {
    pub config: &'p Config,
    /// Only a procedural macro can read them.
    pub keeps_docs: bool,
    /// The kind of fragment that an invisible group holds.
    pub fragment: &'p dyn Fn(Span) -> Option<&'static str>,
    /// The attributes that bare rustc would decide otherwise, each with what to write instead.
    pub changed: Vec<(Span, TokenStream)>,
    /// The first token under each cfg that rests on a build script's look at this machine.
    pub probed: Vec<Span>,
}

impl Pruner<'_> {
    pub fn prune(&mut self, stream: TokenStream) -> TokenStream {
        self.pruned(&stream).unwrap_or(stream)
    }

    /// `None` when nothing changes, as in most groups.
    fn pruned(&mut self, stream: &TokenStream) -> Option<TokenStream> {
        let mut tokens = Vec::new();
        let mut has_changed = self.open_fragments(stream.clone(), &mut tokens);
        let (mut kept, mut at) = (Vec::with_capacity(tokens.len()), 0);
        while at < tokens.len() {
            if tokens.attribute(at).is_some() {
                (at, has_changed) = (self.attributes(&tokens, at, &mut kept), true);
                continue;
            }
            let group = tokens.any_group(at);
            let group = group.filter(|_| !is_macro_input(&tokens, at));
            let inner =
                group.and_then(|group| Some(with_stream(group, self.pruned(&group.stream())?)));
            has_changed |= inner.is_some();
            kept.push(inner.unwrap_or_else(|| tokens[at].clone()));
            at += 1;
        }
        has_changed.then(|| kept.into_iter().collect())
    }

    /// Decides a run of attributes. Returns the position after them, or after what they switch off.
    fn attributes(
        &mut self,
        tokens: &[TokenTree],
        mut at: usize,
        kept: &mut Vec<TokenTree>,
    ) -> usize {
        let is_inner = tokens.is_punct(at + 1, '!');
        let (mut all, mut decided, mut is_probed) = (Attributes::default(), Vec::new(), false);
        while let Some((brackets, last)) = tokens.attribute(at)
            && tokens.is_punct(at + 1, '!') == is_inner
        {
            let (pound, meta) = (&tokens[at..last], flattened(brackets.stream()));
            at = last + 1;
            if meta.is_word(0, "doc") {
                let whole = &tokens[last - pound.len()..at];
                decided.extend(whole.iter().filter(|_| self.keeps_docs).cloned());
                continue;
            }
            let (opened, text) = decide(self.config, pound, brackets, &meta);
            if meta.is_word(0, "cfg") || meta.is_word(0, "cfg_attr") {
                is_probed |= self.config.reads_probe(brackets.stream());
                let (_, bare) = decide(&self.config.unset(), pound, brackets, &meta);
                if text.to_string() != bare.to_string() {
                    let whole = pound[0].span().join(brackets.span());
                    (self.changed).push((whole.unwrap_or(brackets.span()), text.clone()));
                }
            }
            all.0.extend(opened);
            decided.extend(text);
        }
        if all.presence() != Predicate::False {
            let first = tokens.get(at).filter(|_| is_probed);
            self.probed.extend(first.map(TokenTree::span));
        } else if is_inner {
            at = tokens.len();
        } else if let Some(last) = (arm_end(tokens, at).or_else(|| item_end(tokens, at)))
            .or_else(|| element_end(tokens, at))
        {
            return last + 1;
        }
        kept.extend(decided);
        at
    }

    /// syn keeps an invisible group whole around an expression or a type, and nowhere else.
    /// Returns whether any was opened.
    fn open_fragments(&self, stream: TokenStream, output: &mut Vec<TokenTree>) -> bool {
        let (mut stream, mut has_opened) = (stream.into_iter().peekable(), false);
        while let Some(token) = stream.next() {
            let group = match token {
                TokenTree::Group(group) if group.delimiter() == Delimiter::None => group,
                token => {
                    output.push(token);
                    continue;
                }
            };
            has_opened = true;
            let mut inner = Vec::new();
            self.open_fragments(group.stream(), &mut inner);
            let has = |symbol| (0..inner.len()).any(|at| inner.is_punct(at, symbol));
            let bracketed =
                |delimiter| tokens::group(delimiter, tokens::stream(&inner), group.span());
            let next = stream.peek().map_or(&[][..], std::slice::from_ref);
            let goes_on = next.is_punct(0, ':') || next.any_group(0).is_some();
            match (self.fragment)(group.span()).unwrap_or("expr") {
                "pat" if has('|') || has('.') && output.follows(output.len(), '&') => {
                    output.push(bracketed(Delimiter::Parenthesis));
                }
                "ty" if has('+') && is_sum_of_bounds(&inner) => {
                    output.push(bracketed(Delimiter::Parenthesis));
                }
                // A type may start an expression, as in `$t::new()`.
                kind if (kind == "path" && has('<') || kind == "ty" && goes_on)
                    && let Some(path) = with_turbofish(&inner) =>
                {
                    output.extend(path);
                }
                "ty" => output.push(bracketed(Delimiter::None)),
                "expr" | "literal" if inner.len() > 1 => output.push(bracketed(Delimiter::None)),
                "stmt"
                    if !next.is_punct(0, ';') && (inner.is_word(0, "let") || !next.is_empty()) =>
                {
                    output.extend(quote!(#(#inner)*;));
                }
                _ => output.extend(inner),
            }
        }
        has_opened
    }
}

/// The attributes that one stands for, and their text.
fn decide(
    config: &Config,
    pound: &[TokenTree],
    brackets: &Group,
    meta: &[TokenTree],
) -> (Vec<Attribute>, TokenStream) {
    let (mut opened, mut text) = (Vec::new(), TokenStream::new());
    config.open(meta, Predicate::True, &mut opened);
    let left = opened.iter().filter(|attribute| !attribute.is("doc"));
    for meta in left.filter_map(Attribute::decided) {
        text.extend(pound.iter().cloned().chain([with_stream(brackets, meta)]));
    }
    (opened, text)
}

/// `Vec::<u8>` is a path in an expression too.
fn with_turbofish(tokens: &[TokenTree]) -> Option<TokenStream> {
    let mut path = syn::parse2::<syn::Path>(tokens::stream(tokens)).ok()?;
    for segment in &mut path.segments {
        if let syn::PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
            arguments.colon2_token.get_or_insert_default();
        }
    }
    Some(path.into_token_stream())
}

/// `dyn A + B`, which needs brackets after `&`.
pub fn is_sum_of_bounds(tokens: &[TokenTree]) -> bool {
    matches!(syn::parse2(tokens::stream(tokens)), Ok(syn::Type::TraitObject(object)) if object.bounds.len() > 1)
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
    let end = (at..tokens.len()).find(is_end)?;
    tokens.is_punct(end, ';').then_some(end)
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
    let is_call_in_braces =
        |end| tokens.is_punct(end, '!') && tokens.group(end + 1, Delimiter::Brace).is_some();
    let ends_with_block = match &*tokens.ident(at)?.to_string() {
        "const" if tokens.ident(at + 1).is_some() => !tokens.is_punct(at + 2, ':'),
        "use" | "static" | "type" | "let" => false,
        "unsafe" if tokens.ident(at + 1).is_some() => !tokens.is_word(at + 1, "static"),
        "mod" | "fn" | "impl" | "trait" | "struct" | "enum" | "extern" | "macro_rules" => true,
        "if" | "for" | "while" | "loop" | "match" => {
            return parsed_end(tokens, at, syn::Stmt::parse)
                .filter(|&last| !tokens.is_punct(last + 1, ','));
        }
        _ if tokens.path_end(at).is_some_and(is_call_in_braces) => true,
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
        .then(|| parsed_end(tokens, at, syn::Arm::parse))?
}

/// The comma after a field, a variant or an argument, or the last token if it ends its list.
fn element_end(tokens: &[TokenTree], at: usize) -> Option<usize> {
    let ends = [
        parsed_end(tokens, at, syn::Field::parse_named),
        parsed_end(tokens, at, syn::Field::parse_unnamed),
        parsed_end(tokens, at, syn::FieldValue::parse),
        parsed_end(tokens, at, syn::Variant::parse),
        parsed_end(tokens, at, syn::Expr::parse),
    ];
    let is_whole = |last: &usize| tokens.is_punct(last + 1, ',') || last + 1 == tokens.len();
    let last = ends.into_iter().flatten().filter(is_whole).max()?;
    Some((last + 1).min(tokens.len() - 1))
}

/// The last token of what `parse` takes from here.
fn parsed_end<T>(
    tokens: &[TokenTree],
    at: usize,
    parse: fn(ParseStream) -> syn::Result<T>,
) -> Option<usize> {
    let rest = |input: ParseStream| parse(input).and_then(|_| input.parse::<TokenStream>());
    let rest = rest.parse2(tokens::stream(&tokens[at..])).ok()?;
    Some(tokens.len() - 1 - rest.into_iter().count())
}
