//! Every name in a text, with what stands before it. Macros' input is read like any other code.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub struct Word {
    pub at: usize,
    pub text: String,
    pub after: After,
    pub is_in_cfg: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum After {
    Nothing,
    /// `name::`, by that word's index.
    Path(usize),
    /// The `.` of a method call, or `<Type>::`.
    Receiver,
    /// The `.` of a field.
    Field,
    /// `fn` or `const`.
    Keyword,
}

pub fn lex(text: &str) -> TokenStream {
    let is_shebang = text.starts_with("#!/");
    let text = text.replacen("#!", "//", usize::from(is_shebang));
    text.parse().unwrap_or_default()
}

pub fn words(tokens: TokenStream) -> Vec<Word> {
    let mut words = Vec::new();
    collect(tokens, After::Nothing, false, &mut words);
    words
}

/// `start` stands before each entry of a list, as in `a::{b, c}`.
fn collect(tokens: TokenStream, start: After, is_in_cfg: bool, words: &mut Vec<Word>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let back = |steps: usize| tokens.get(index.wrapping_sub(steps));
        let mark = |token: Option<&TokenTree>| match token {
            Some(TokenTree::Punct(mark)) => mark.as_char(),
            _ => ' ',
        };
        let next = tokens.get(index + 1);
        let is_called = mark(next) == ':' || matches!(next, Some(TokenTree::Group(_)));
        let after = match (mark(back(2)), mark(back(1)), back(3)) {
            (':', ':', Some(TokenTree::Ident(_))) => After::Path(words.len() - 1),
            (':', ':', _) => After::Receiver,
            (before, '.', _) if before != '.' && is_called => After::Receiver,
            (before, '.' | '\'', _) if before != '.' => After::Field,
            _ if matches!(back(1), Some(TokenTree::Ident(word)) if word == "fn" || word == "const") => {
                After::Keyword
            }
            (_, before, _) if before == ',' || index == 0 => start,
            _ => After::Nothing,
        };
        let mut add = |text: &str, after| {
            words.push(Word {
                at: token.span().byte_range().start,
                text: text.trim_start_matches("r#").to_owned(),
                after,
                is_in_cfg,
            });
        };
        match token {
            TokenTree::Ident(name) => add(&name.to_string(), after),
            // A format string names what it captures.
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let captures = text
                    .split('{')
                    .skip(1)
                    .filter_map(|rest| names_in(rest).next());
                captures.for_each(|name| add(name, After::Nothing));
            }
            TokenTree::Group(group) => {
                let head = back(if mark(back(1)) == '!' { 2 } else { 1 });
                let is_cfg = matches!(head, Some(TokenTree::Ident(name)) if name == "cfg" || name == "cfg_attr");
                let is_list = group.delimiter() == Delimiter::Brace && mark(back(1)) == ':';
                let start = if is_list { after } else { After::Nothing };
                collect(group.stream(), start, is_in_cfg || is_cfg, words);
            }
            TokenTree::Punct(_) => {}
        }
    }
}

pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    parts.filter(|part| !part.is_empty())
}
