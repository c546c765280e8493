//! An expansion as text, for the few calls that the bundle cannot keep as written.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::tokens::{self, Peek, is_keyword, name_of, trees};

pub fn print(stream: TokenStream) -> String {
    let mut text = String::new();
    print_into(stream, &mut text);
    text
}

fn print_into(stream: TokenStream, text: &mut String) {
    let tokens = trees(stream);
    for (at, token) in tokens.iter().enumerate() {
        if at > 0 && needs_space(&tokens, at) {
            text.push(' ');
        }
        let TokenTree::Group(group) = token else {
            *text += &token.to_string();
            continue;
        };
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{ ", " }"),
            Delimiter::None if has_operator(group.stream()) => ("(", ")"),
            Delimiter::None => ("", ""),
        };
        *text += open;
        print_into(group.stream(), text);
        *text += close;
    }
}

fn needs_space(tokens: &[TokenTree], at: usize) -> bool {
    let is_bracketed = tokens.any_group(at).is_some_and(|group| {
        matches!(
            group.delimiter(),
            Delimiter::Parenthesis | Delimiter::Bracket
        )
    });
    let is_word = tokens.ident(at).is_some();
    match &tokens[at - 1] {
        TokenTree::Punct(before) if before.spacing() == Spacing::Joint => false,
        TokenTree::Punct(before) if "#!$&.".contains(before.as_char()) => !is_bracketed && !is_word,
        TokenTree::Punct(_) if tokens.is_operator(at.wrapping_sub(2), "::") => !is_word,
        TokenTree::Ident(before) if !is_keyword(&before.to_string()) => {
            !is_bracketed && !",;:.!".chars().any(|symbol| tokens.is_punct(at, symbol))
        }
        _ => !tokens.is_punct(at, ',') && !tokens.is_punct(at, ';'),
    }
}

/// Whether a fragment is an expression that binds less tightly than what may surround it.
fn has_operator(fragment: TokenStream) -> bool {
    use syn::Expr;
    if syn::parse2::<syn::Meta>(fragment.clone()).is_ok()
        || syn::parse2::<syn::Type>(fragment.clone()).is_ok()
    {
        return false;
    }
    matches!(
        syn::parse2(fragment),
        Ok(Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Closure(_)
            | Expr::Range(_)
            | Expr::Reference(_)
            | Expr::Unary(_))
    )
}

/// Whether the rule may declare a variable that the input also names. rustc keeps the two apart;
/// printed as text, one would capture the other.
pub fn could_capture(transcriber: TokenStream, input: TokenStream) -> bool {
    let named = tokens::words(input);
    tokens::any(transcriber, |tokens, at| {
        let before = at.wrapping_sub(1);
        let is_declared = ["let", "mut", "ref", "for"]
            .iter()
            .any(|word| tokens.is_word(before, word))
            || tokens.follows(at, '|')
            || tokens.is_punct(at + 1, ':') && !tokens.is_operator(at + 1, "::");
        let variable = tokens
            .ident(at)
            .filter(|_| is_declared && !tokens.follows(at, '$'));
        variable.map(name_of).is_some_and(|name| {
            name.starts_with(char::is_lowercase) && !is_keyword(&name) && named.contains(&name)
        })
    })
}
