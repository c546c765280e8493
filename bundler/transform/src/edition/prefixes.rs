//! Before edition 2021 a word may touch a `#` or a quote, as in `quote!(#name#arguments)`.
//! The lexer knows only the later rule.

use proc_macro2::{LexError, TokenStream};

use super::Difference;
use crate::tokens::is_in_name;

/// Lexes text of any edition, by putting a space after each such word. `differences` move along.
pub fn lex(text: &mut String, differences: &mut [Difference]) -> Result<TokenStream, LexError> {
    loop {
        let error = match text.parse::<TokenStream>() {
            Ok(tokens) => return Ok(tokens),
            Err(error) => error,
        };
        let end = end_of_prefix(text, error.span().byte_range().start).ok_or(error)?;
        text.insert(end, ' ');
        for difference in differences.iter_mut().filter(|later| later.offset >= end) {
            difference.offset += 1;
        }
    }
}

fn end_of_prefix(text: &str, start: usize) -> Option<usize> {
    let token = text.get(start..)?;
    let word = token.strip_prefix('\'').unwrap_or(token);
    let rest = word.trim_start_matches(is_in_name);
    let is_prefix = rest.len() < word.len() && rest.starts_with(['#', '"', '\'']);
    is_prefix.then(|| text.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_may_touch_a_hash_or_a_quote() {
        let mut text = String::from(r##"/* é */ #a#b(x"y#" r#"a#"# b'c') &'a#t z'z'"##);
        assert!(lex(&mut text, &mut []).is_ok());
        assert_eq!(text, r##"/* é */ #a #b(x "y#" r#"a#"# b'c') &'a #t z 'z'"##);
    }

    #[test]
    fn other_mistakes_stay_errors() {
        for text in ["a#(", "b\"open", "x'", "'ab'", "r#\"open", "\\"] {
            assert!(lex(&mut text.into(), &mut []).is_err(), "{text}");
        }
    }
}
