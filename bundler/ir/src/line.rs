//! One instruction, label or header, as tokens.

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'i> {
    Symbol(&'i str),
    /// A variable, a block or a type.
    Local(&'i str),
    Attributes(&'i str),
    Word(&'i str),
}

use Token::{Local, Symbol, Word};

#[derive(Clone)]
pub struct Line<'i>(pub Vec<Token<'i>>);

/// The lines of a definition, without comments and metadata. An instruction that LLVM prints on
/// several lines is one.
pub fn lines(definition: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::<Line>::new();
    for text in definition.lines() {
        let line = Line::of(text);
        match lines.last_mut() {
            Some(last) if text.starts_with("   ") || text.starts_with("  ]") => {
                last.0.extend(line.0)
            }
            _ => lines.extend((!line.0.is_empty()).then_some(line)),
        }
    }
    lines
}

/// The name or the word that `text` starts with, in its quotes if it has them.
pub fn name_at(text: &str) -> &str {
    let end = match text.strip_prefix('"') {
        Some(inner) => inner.find('"').map(|end| end + 2),
        None => text.find(|c: char| !(c.is_ascii_alphanumeric() || "_.$-+".contains(c))),
    };
    &text[..end.unwrap_or(text.len())]
}

pub fn locals<'i>(tokens: &[Token<'i>]) -> impl DoubleEndedIterator<Item = &'i str> {
    tokens.iter().filter_map(|token| match *token {
        Local(name) => Some(name),
        _ => None,
    })
}

impl<'i> Line<'i> {
    pub fn of(text: &'i str) -> Self {
        let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
        while let Some(first) = rest.chars().next().filter(|c| !";!".contains(*c)) {
            let sigil = usize::from("@%#".contains(first));
            let name = name_at(&rest[sigil..]);
            let (whole, after) = rest.split_at((name.len() + sigil).max(first.len_utf8()));
            tokens.push(match first {
                '@' => Symbol(name),
                '%' => Local(name),
                '#' => Token::Attributes(whole),
                _ if after.starts_with(':') => Local(name),
                _ => Word(whole),
            });
            rest = after.trim_start();
        }
        tokens.pop_if(|last| *last == Word(","));
        Self(tokens)
    }

    pub fn result(&self) -> Option<&'i str> {
        match self.0[..] {
            [Local(name), Word("="), ..] => Some(name),
            _ => None,
        }
    }

    /// All that follows the result's name.
    pub fn operation(&self) -> &[Token<'i>] {
        &self.0[self.result().map_or(0, |_| 2)..]
    }

    pub fn is(&self, opcodes: &[&str]) -> bool {
        matches!(self.operation(), [Word(opcode), ..] if opcodes.contains(opcode))
    }

    /// The function that it calls by name, and the arguments. Of a header, its name and parameters.
    pub fn call(&self) -> Option<(&'i str, Vec<&[Token<'i>]>)> {
        let start = (self.0.windows(2)).position(|pair| matches!(pair, [Symbol(_), Word("(")]))?;
        let Symbol(name) = self.0[start] else {
            return None;
        };
        let (mut arguments, mut depth, mut from) = (Vec::new(), 0, start + 2);
        for (at, token) in self.0.iter().enumerate().skip(from) {
            match token {
                Word(")" | ",") if depth == 0 => {
                    arguments.push(&self.0[std::mem::replace(&mut from, at + 1)..at]);
                    if *token == Word(")") {
                        break;
                    }
                }
                Word("(" | "[" | "{" | "<") => depth += 1,
                Word(")" | "]" | "}" | ">") => depth -= 1,
                _ => {}
            }
        }
        Some((name, arguments))
    }

    /// The position of the address that it writes to, if it is a plain store or copy.
    pub fn destination(&self) -> Option<usize> {
        let is_local = |token: &Token| matches!(token, Local(_));
        match self.0[..] {
            [Word("store"), Word("volatile" | "atomic"), ..] => None,
            [Word("store"), .., Local(_), Word(","), Word("align"), _] => Some(self.0.len() - 4),
            [Word("call"), _, Symbol(name), ..] if name.starts_with("llvm.mem") => {
                let comma = self.0.iter().position(|token| *token == Word(","))?;
                is_local(&self.0[comma - 1]).then_some(comma - 1)
            }
            _ => None,
        }
    }
}

/// For each pointer into one of a function's stack slots, that slot.
pub fn slots<'i>(lines: &[Line<'i>]) -> FxHashMap<&'i str, &'i str> {
    let mut slots = FxHashMap::default();
    for line in lines {
        let slot = match line.operation() {
            [Word("alloca"), ..] => line.result(),
            [Word("getelementptr"), rest @ ..] => {
                locals(rest).find_map(|base| slots.get(base).copied())
            }
            _ => None,
        };
        slots.extend(line.result().zip(slot));
    }
    slots
}
