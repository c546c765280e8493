//! Questions about token trees, for code that is not parsed: macro bodies and arguments.

use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};

/// An identifier's text, without `r#`.
pub type Name = Rc<str>;

pub fn name_of(ident: &Ident) -> Name {
    let text = ident.to_string();
    text.strip_prefix("r#").unwrap_or(&text).into()
}

pub fn last_name(path: &syn::Path) -> Name {
    path.segments
        .last()
        .map_or("_".into(), |last| name_of(&last.ident))
}

pub fn trees(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

/// Looks at a position, which may be past the end.
pub trait Peek {
    fn ident(&self, at: usize) -> Option<&Ident>;
    fn any_group(&self, at: usize) -> Option<&Group>;
    fn is_punct(&self, at: usize, symbol: char) -> bool;
    /// Whether an operator of several characters, such as `::`, starts here.
    fn is_operator(&self, at: usize, operator: &str) -> bool;
    /// The bytes from the token at `first` to the one at `last`.
    fn bytes(&self, first: usize, last: usize) -> Range<usize>;

    fn is_word(&self, at: usize, word: &str) -> bool {
        self.ident(at).is_some_and(|ident| ident == word)
    }

    /// Empty if no identifier stands here.
    fn name(&self, at: usize) -> Name {
        self.ident(at).map(name_of).unwrap_or_default()
    }

    /// Empty if no brackets stand here.
    fn inside(&self, at: usize) -> TokenStream {
        self.any_group(at).map(Group::stream).unwrap_or_default()
    }

    fn group(&self, at: usize, delimiter: Delimiter) -> Option<&Group> {
        self.any_group(at).filter(|g| g.delimiter() == delimiter)
    }

    /// Whether the token before this one is `symbol`.
    fn follows(&self, at: usize, symbol: char) -> bool {
        self.is_punct(at.wrapping_sub(1), symbol)
    }

    /// The brackets of an attribute that starts here, and their position.
    fn attribute(&self, at: usize) -> Option<(&Group, usize)> {
        if !self.is_punct(at, '#') {
            return None;
        }
        let last = at + 1 + usize::from(self.is_punct(at + 1, '!'));
        Some((self.group(last, Delimiter::Bracket)?, last))
    }

    /// The arguments of a macro call whose name is here.
    fn call_arguments(&self, at: usize) -> Option<&Group> {
        let is_call = self.is_punct(at + 1, '!') && !is_keyword(&self.ident(at)?.to_string());
        self.any_group(at + 2).filter(|_| is_call)
    }

    /// The position after the path that starts here, such as `::a::b`.
    fn path_end(&self, at: usize) -> Option<usize> {
        let is_name = |at: usize| {
            self.ident(at)
                .is_some_and(|word| !is_keyword(&word.to_string()))
        };
        let first = match self.is_operator(at, "::") {
            true if is_name(at.wrapping_sub(1)) => return None,
            true => at + 2,
            false if self.is_operator(at.wrapping_sub(2), "::") => return None,
            false => at,
        };
        let mut end = is_name(first).then_some(first + 1)?;
        while self.is_operator(end, "::") && self.ident(end + 2).is_some() {
            end += 3;
        }
        Some(end)
    }

    /// The body of a `macro_rules!` that starts here, and its position.
    fn macro_definition(&self, at: usize) -> Option<(&Group, usize)> {
        if !(self.is_punct(at + 1, '!') && self.is_word(at, "macro_rules")) {
            return None;
        }
        let last = at + 3 + usize::from(self.is_punct(at + 2, '$'));
        Some((self.any_group(last)?, last))
    }
}

impl Peek for [TokenTree] {
    fn ident(&self, at: usize) -> Option<&Ident> {
        match self.get(at)? {
            TokenTree::Ident(ident) => Some(ident),
            _ => None,
        }
    }

    fn any_group(&self, at: usize) -> Option<&Group> {
        match self.get(at)? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    fn is_punct(&self, at: usize, symbol: char) -> bool {
        matches!(self.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
    }

    fn is_operator(&self, at: usize, operator: &str) -> bool {
        operator.chars().enumerate().all(|(index, symbol)| {
            let is_last = index + 1 == operator.len();
            matches!(self.get(at.saturating_add(index)), Some(TokenTree::Punct(punct))
                if punct.as_char() == symbol && (is_last || punct.spacing() == Spacing::Joint))
        })
    }

    fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        self[first].span().byte_range().start..self[last].span().byte_range().end
    }
}

/// Operators that rustc reads as one token, longest first.
pub const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "::", "->", "=>", "<-", "==", "!=", "<=", ">=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..",
];

/// Keywords that cannot start a path.
pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: [&str; 32] = [
        "as", "break", "const", "continue", "dyn", "else", "enum", "extern", "false", "fn", "for",
        "if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return",
        "static", "struct", "trait", "true", "type", "unsafe", "use", "where", "while",
    ];
    KEYWORDS.contains(&word)
}

/// Whether a word is among those that spaces divide `list` into.
pub fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether an attribute that starts here was a doc comment, whose `#` spans the whole comment.
pub fn is_doc_comment(tokens: &[TokenTree], at: usize) -> bool {
    tokens.attribute(at).is_some_and(|(brackets, _)| {
        tokens[at].span().byte_range().len() > 1 && matches!(&trees(brackets.stream())[..], [TokenTree::Ident(word), _, TokenTree::Literal(_)] if word == "doc")
    })
}

/// Calls `visit` with every position of `stream`, at every depth.
pub fn walk(stream: TokenStream, visit: &mut impl FnMut(&[TokenTree], usize)) {
    let tokens = trees(stream);
    for at in 0..tokens.len() {
        visit(&tokens, at);
        if let Some(group) = tokens.any_group(at) {
            walk(group.stream(), visit);
        }
    }
}

pub fn any(stream: TokenStream, test: impl Fn(&[TokenTree], usize) -> bool) -> bool {
    let mut found = false;
    walk(stream, &mut |tokens, at| found = found || test(tokens, at));
    found
}

/// Every identifier that is not a metavariable.
pub fn words(stream: TokenStream) -> Vec<Name> {
    let mut words = Vec::new();
    walk(stream, &mut |tokens, at| {
        let word = tokens.ident(at).filter(|_| !tokens.follows(at, '$'));
        words.extend(word.map(name_of));
    });
    words
}

pub fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// The words of any text, be it code or not.
pub fn words_in(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|symbol| !is_in_name(symbol))
        .filter(|part| !part.is_empty())
}

/// Copies a stream. At each position `replace` may write something else instead, and return the
/// position to go on from.
pub fn rewrite(
    stream: TokenStream,
    replace: &mut impl FnMut(&[TokenTree], usize, &mut TokenStream) -> Option<usize>,
) -> TokenStream {
    let (tokens, mut output, mut at) = (trees(stream), TokenStream::new(), 0);
    while at < tokens.len() {
        at = replace(&tokens, at, &mut output).unwrap_or_else(|| {
            output.extend([match &tokens[at] {
                TokenTree::Group(group) => with_stream(group, rewrite(group.stream(), replace)),
                token => token.clone(),
            }]);
            at + 1
        });
    }
    output
}

/// The macro call whose path starts here, and the position after it.
pub fn call_at(tokens: &[TokenTree], at: usize) -> Option<(syn::Macro, usize)> {
    let end = tokens.path_end(at)? + 2;
    tokens.call_arguments(end - 3)?;
    Some((syn::parse2(stream(&tokens[at..end])).ok()?, end))
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// The parts between commas; a trailing comma adds none.
pub fn split_commas(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    let is_comma = |token: &TokenTree| std::slice::from_ref(token).is_punct(0, ',');
    tokens.split(is_comma).filter(|part| !part.is_empty())
}

/// The tokens with the invisible groups that hold a macro's fragments opened.
pub fn flattened(stream: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            flattened(group.stream())
        }
        token => vec![token],
    };
    stream.into_iter().flat_map(open).collect()
}

pub fn string_value(token: &TokenTree) -> Option<String> {
    let literal = syn::parse2::<syn::LitStr>(token.clone().into());
    literal.ok().map(|string| string.value())
}

pub fn with_stream(group: &Group, stream: TokenStream) -> TokenTree {
    self::group(group.delimiter(), stream, group.span())
}

pub fn group(delimiter: Delimiter, stream: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, stream);
    group.set_span(span);
    group.into()
}

/// A name as it must be written.
pub fn ident(name: &str, span: Span) -> Ident {
    let is_reserved = name == "gen" || syn::parse_str::<Ident>(name).is_err();
    match is_reserved && !is_listed(name, "_ crate self Self super") {
        true => Ident::new_raw(name, span),
        false => Ident::new(name, span),
    }
}

/// The position of the format string among the arguments of one of std's macros.
pub fn format_string_index(name: &str) -> Option<usize> {
    const BY_INDEX: [&str; 3] = [
        "eprint eprintln format format_args panic print println todo unimplemented unreachable",
        "assert debug_assert write writeln",
        "assert_eq assert_ne debug_assert_eq debug_assert_ne",
    ];
    BY_INDEX.iter().position(|list| is_listed(name, list))
}

/// Whether it is one of std's macros whose arguments are expressions.
pub fn takes_expressions(name: &str) -> bool {
    format_string_index(name).is_some() || is_listed(name, "addr_of addr_of_mut concat dbg vec")
}

/// Whether it is one of std's macros whose input is no code.
pub fn takes_no_code(name: &str) -> bool {
    is_listed(
        name,
        "cfg column compile_error env file is_x86_feature_detected line module_path option_env stringify",
    )
}

/// Whether every module has this macro without an import.
pub fn is_prelude_macro(name: &str) -> bool {
    takes_expressions(name) && !name.starts_with("addr_of")
        || takes_no_code(name)
        || is_listed(
            name,
            "cfg_select include include_bytes include_str matches thread_local try",
        )
}
