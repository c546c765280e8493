//! Rust source as a tree of tokens: enough to follow its reading, even if it does not compile.

use std::iter::Peekable;
use std::str::Chars;

/// Brackets below this depth are left out, which bounds the recursion of whoever walks the tree.
const MAX_DEPTH: usize = 64;

#[derive(Debug, PartialEq)]
pub enum Tree {
    /// A name, a keyword or a number.
    Word(String),
    /// What stands between the quotes of a string or a character.
    Quoted(String),
    Mark(char),
    /// By its opening bracket.
    Group(char, Vec<Tree>),
}

impl Tree {
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Word(text) if text == word)
    }
}

pub fn parse(source: &str) -> Vec<Tree> {
    let mut rest = source.chars().peekable();
    let (mut trees, mut outer) = (Vec::new(), Vec::new());
    while let Some(c) = rest.next() {
        match c {
            '/' if rest.next_if_eq(&'/').is_some() => _ = rest.find(|&c| c == '\n'),
            '/' if rest.next_if_eq(&'*').is_some() => skip_comment(&mut rest),
            '"' => trees.push(Tree::Quoted(quoted(&mut rest, '"'))),
            // Else it begins a lifetime or a label.
            '\'' if rest.peek() == Some(&'\\') || rest.clone().nth(1) == Some('\'') => {
                trees.push(Tree::Quoted(quoted(&mut rest, '\'')));
            }
            '(' | '[' | '{' => outer.push((c, std::mem::take(&mut trees))),
            ')' | ']' | '}' => {
                if let Some((bracket, before)) = outer.pop() {
                    let inner = std::mem::replace(&mut trees, before);
                    trees.extend((outer.len() < MAX_DEPTH).then_some(Tree::Group(bracket, inner)));
                }
            }
            _ if is_in_word(&c) => {
                let mut word = String::from(c);
                word.extend(std::iter::from_fn(|| rest.next_if(is_in_word)));
                let is_raw = rest.clone().find(|&c| c != '#') == Some('"');
                match word.as_str() {
                    "r" | "br" if is_raw => trees.push(Tree::Quoted(raw(&mut rest))),
                    "b" if matches!(rest.peek(), Some('"' | '\'')) => {}
                    _ => trees.push(Tree::Word(word)),
                }
            }
            _ if c.is_whitespace() => {}
            _ => trees.push(Tree::Mark(c)),
        }
    }
    trees
}

fn is_in_word(c: &char) -> bool {
    c.is_alphanumeric() || *c == '_'
}

fn skip_comment(rest: &mut Peekable<Chars>) {
    let mut depth = 1;
    while depth > 0
        && let Some(c) = rest.next()
    {
        match c {
            '/' if rest.next_if_eq(&'*').is_some() => depth += 1,
            '*' if rest.next_if_eq(&'/').is_some() => depth -= 1,
            _ => {}
        }
    }
}

fn quoted(rest: &mut Peekable<Chars>, quote: char) -> String {
    let mut text = String::new();
    while let Some(c) = rest.next().filter(|&c| c != quote) {
        text.extend(if c == '\\' { rest.next() } else { Some(c) });
    }
    text
}

fn raw(rest: &mut Peekable<Chars>) -> String {
    let end = format!("\"{}", "#".repeat(rest.take_while(|&c| c == '#').count()));
    let mut text = String::new();
    while !text.ends_with(&end)
        && let Some(c) = rest.next()
    {
        text.push(c);
    }
    text.strip_suffix(&end).unwrap_or_default().to_owned()
}
