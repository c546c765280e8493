//! Prints tokens again with other white space. No gap is ever added where there was none.

use proc_macro2::Literal;

use super::leaves::{Class, Gap, Leaf, leaves};
use crate::tokens::{OPERATORS, is_listed};

/// Past this width, the next space that is needed anyway becomes a line break.
const MINIFIED_WIDTH: usize = 200;

/// Without comments or line breaks.
pub fn on_one_line(text: &str) -> String {
    let Some(leaves) = leaves(text) else {
        return text.to_owned();
    };
    let mut line = String::new();
    for leaf in leaves {
        line += if leaf.gap == Gap::None { "" } else { " " };
        line += &unbroken(&leaf.text);
    }
    line
}

/// A string literal with its line breaks escaped.
pub fn unbroken(token: &str) -> String {
    let broken = Some(token).filter(|text| text.contains('\n'));
    match broken.and_then(|text| syn::parse_str(text).ok()) {
        Some(syn::Lit::Str(string)) => Literal::string(&string.value()).to_string(),
        Some(syn::Lit::ByteStr(bytes)) => Literal::byte_string(&bytes.value()).to_string(),
        Some(syn::Lit::CStr(string)) => Literal::c_string(&string.value()).to_string(),
        _ => token.to_owned(),
    }
}

/// With the line breaks that it had, and a tab for each bracket that is open across lines.
pub fn indented(leaves: &[Leaf], base: usize) -> String {
    let (mut text, mut indent, mut open) = (String::new(), base, Vec::new());
    for leaf in leaves {
        let opened_at = open.pop_if(|_| leaf.class == Class::Close);
        match leaf.gap {
            Gap::None => {}
            Gap::Space => text.push(' '),
            Gap::Line => {
                let inside = open.last().map_or(base, |outer| outer + 1);
                indent =
                    opened_at.unwrap_or(inside + usize::from(leaf.text == "." || leaf.text == "+"));
                text.push('\n');
                text.extend(std::iter::repeat_n('\t', indent));
            }
        }
        if leaf.class == Class::Open {
            open.push(indent);
        }
        text += &leaf.text;
    }
    text
}

/// With only the spaces that keep tokens apart, and those that a macro would quote.
pub fn minified(text: &str) -> String {
    let Some(leaves) = leaves(text) else {
        return text.to_owned();
    };
    let (mut squeezed, mut line_start) = (String::new(), 0);
    let mut quoted_depth = 0;
    for (at, leaf) in leaves.iter().enumerate() {
        if leaf.gap != Gap::None && (quoted_depth > 0 || would_join(&leaves[at - 1], leaf)) {
            let is_full = squeezed.len() - line_start > MINIFIED_WIDTH;
            squeezed.push(if is_full { '\n' } else { ' ' });
            line_start = if is_full { squeezed.len() } else { line_start };
        }
        let is_quoted_input = || {
            at >= 2
                && leaves[at - 1].text == "!"
                && is_listed(&leaves[at - 2].text, "stringify dbg")
        };
        match leaf.class {
            Class::Open if quoted_depth > 0 || is_quoted_input() => quoted_depth += 1,
            Class::Close if quoted_depth > 0 => quoted_depth -= 1,
            _ => {}
        }
        squeezed += &leaf.text;
    }
    squeezed + "\n"
}

/// Whether two tokens read as something else when they touch.
pub fn would_join(left: &Leaf, right: &Leaf) -> bool {
    use Class::{Doc, Literal, Punct, Word};
    match (left.class, right.class) {
        (Word | Literal, Word | Literal | Doc) => true,
        // `b'…'`, `r#…`, and prefixes that newer editions reserve.
        (Word | Literal, Punct) if right.text == "'" || right.text == "#" => true,
        // `1 .0`, `1. ..`
        (Literal, Punct) => {
            right.text == "." && left.text.starts_with(|c: char| c.is_ascii_digit())
        }
        (Punct, Literal | Doc) => left.text == "#",
        (Punct, Punct) => {
            let pair = format!("{}{}", &left.text[left.text.len() - 1..], right.text);
            let mut joined = OPERATORS.iter().chain(&["//", "/*", "##", ".="]);
            joined.any(|operator| operator.contains(&pair))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_needed_spaces_stay() {
        for (text, expected) in [
            ("let x = - 1 ; // note", "let x=-1;"),
            ("* a / * b", "*a/ *b"),
            ("a & & b < - c", "a& &b< -c"),
            ("t.0 .0 + 1. .. 2", "t.0 .0+1. ..2"),
            ("& 'a mut b 'x' r # \"s\"", "&'a mut b 'x' r # \"s\""),
            ("x : :: y", "x: ::y"),
            (
                "f ( stringify ! ( a + ( b , c ) ) , 1 )",
                "f(stringify!( a + ( b , c ) ),1)",
            ),
        ] {
            assert_eq!(minified(text).trim_end(), expected);
        }
    }

    #[test]
    fn one_line_keeps_the_value_of_strings() {
        assert_eq!(
            on_one_line("f( // why\n r\"a\nb\", \"c\\\n  d\")"),
            r#"f( "a\nb", "cd")"#
        );
    }
}
