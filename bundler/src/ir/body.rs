//! Writes a definition without what is no behaviour, so that equal code gives equal text.
//!
//! Left out are names, linkage, hints, debug information, and what differs in every bundle:
//! `TypeId`s' values, and what a panic tells of the source: its place, a condition, a type's name.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::program::{Module, Program, Symbol, bytes_of, name_at};

/// Who can name a symbol is a matter of where crates end.
const LINKAGE: [&str; 8] = [
    "available_externally",
    "comdat",
    "dso_local",
    "hidden",
    "internal",
    "linkonce_odr",
    "private",
    "weak_odr",
];

/// The words after which `%name` is a type, and not a variable.
const BEFORE_TYPE: [&str; 6] = ["getelementptr", "inbounds", "nuw", "x", "alloca", "load"];

#[derive(Default)]
pub struct Body<'i> {
    /// With `@` for each symbol, and variables and blocks numbered in order of appearance.
    pub text: String,
    pub symbols: Vec<Symbol<'i>>,
    pub type_ids: Vec<&'i str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'i> {
    Symbol(&'i str),
    /// A variable, a block or a type.
    Local(&'i str),
    Attributes(&'i str),
    Other(&'i str),
}

/// The tokens of a line, up to its comment or its metadata.
pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start());
    while let Some(first) = rest.chars().next().filter(|c| !";!".contains(*c)) {
        let has_sigil = "@%#".contains(first);
        let name = name_at(&rest[usize::from(has_sigil)..]);
        let (whole, after) =
            rest.split_at((name.len() + usize::from(has_sigil)).max(first.len_utf8()));
        tokens.push(match first {
            '@' => Token::Symbol(name),
            '%' => Token::Local(name),
            '#' => Token::Attributes(whole),
            _ if after.starts_with(':') => Token::Local(name),
            _ => Token::Other(whole),
        });
        rest = after.trim_start();
    }
    tokens.pop_if(|last| *last == Token::Other(","));
    tokens
}

impl<'i> Body<'i> {
    pub fn of(program: &Program<'i>, symbol: Symbol<'i>) -> Self {
        let (mut body, definition) = (Self::default(), program.definition(symbol));
        let Some(index) = symbol.module else {
            return body;
        };
        if is_location(program, index, definition) {
            body.text += "location";
            return body;
        }
        let (module, mut numbers) = (&program.modules[index], FxHashMap::default());
        for (number, line) in definition.lines().enumerate() {
            let mut tokens = tokens(line);
            if line.starts_with('@') {
                body.excuse_in_constant(&mut tokens);
            } else if line.contains("panicking") {
                excuse_quoted_condition(program, index, &mut tokens);
            }
            if line.contains("type_name") && names_type_for_panic(definition, number) {
                tokens.retain(|token| !matches!(token, Token::Symbol(_)));
            }
            for (at, &token) in tokens.iter().enumerate() {
                let follows = |word| at > 0 && tokens[at - 1] == Token::Other(word);
                match token {
                    Token::Symbol(name) => {
                        body.text += "@";
                        body.symbols.push(program.resolve(name, index));
                    }
                    Token::Local(name)
                        if module.types.contains_key(name)
                            && BEFORE_TYPE.into_iter().any(follows) =>
                    {
                        write_type(&mut body.text, module, name);
                    }
                    Token::Local(name) => {
                        let next = numbers.len();
                        _ = write!(body.text, "%{}", numbers.entry(name).or_insert(next));
                    }
                    Token::Attributes(number) if line.starts_with("define") => {
                        let mut all = module.attributes.get(number).unwrap_or(&"").split(' ');
                        body.text
                            .extend(all.find(|one| one.contains("target-features")));
                    }
                    Token::Other(word) if !LINKAGE.contains(&word) => body.text += word,
                    Token::Attributes(_) | Token::Other(_) => continue,
                }
                body.text += " ";
            }
        }
        // The first is the definition's own name.
        body.symbols.remove(0);
        body
    }

    fn excuse_in_constant(&mut self, tokens: &mut Vec<Token<'i>>) {
        // Equal constants are merged within a module, and get the strictest of their alignments.
        if tokens.contains(&Token::Other("unnamed_addr"))
            && let [.., Token::Other("align"), _] = tokens[..]
        {
            tokens.pop();
        }
        // A `TypeId` is a hash, stored as pointers that no real address could be.
        for at in 3..tokens.len() {
            if let [Token::Other("inttoptr"), _, _, Token::Other(number)] = tokens[at - 3..=at]
                && number
                    .parse::<i64>()
                    .is_ok_and(|value| value.unsigned_abs() >> 32 > 0)
            {
                self.type_ids.push(number);
                tokens[at] = Token::Other("hash");
            }
        }
    }
}

fn write_type(text: &mut String, module: &Module, name: &str) {
    for token in tokens(module.types.get(name).unwrap_or(&"")) {
        match token {
            Token::Local(inner) => write_type(text, module, inner),
            Token::Other(word) => text.extend([word, " "]),
            Token::Symbol(_) | Token::Attributes(_) => {}
        }
    }
}

/// The bytes that a constant ends with.
fn last_string(definition: &str) -> Vec<u8> {
    let start = definition.split_once("] c\"").unwrap_or_default().1;
    bytes_of(start.split('"').next().unwrap_or_default())
}

/// A `Location` is a file's name, which alone among strings has a NUL past its end, and two numbers.
fn is_location<'i>(program: &Program<'i>, module: usize, definition: &'i str) -> bool {
    let shape = "constant <{ ptr, [16 x i8] }> <{ ptr @";
    let Some((_, file)) = definition
        .split_once(shape)
        .filter(|_| definition.starts_with('@'))
    else {
        return false;
    };
    let file = last_string(program.definition(program.resolve(name_at(file), module)));
    let Some((0, name)) = file.split_last() else {
        return false;
    };
    last_string(definition).starts_with(&(name.len() as u64).to_le_bytes())
}

/// Takes the text and its length out of `panic("assertion failed: …")`.
fn excuse_quoted_condition<'i>(program: &Program<'i>, module: usize, tokens: &mut Vec<Token<'i>>) {
    let mut symbols = tokens
        .iter()
        .enumerate()
        .filter_map(|(at, token)| match token {
            Token::Symbol(name) => Some((at, program.resolve(name, module))),
            _ => None,
        });
    if let (Some((_, callee)), Some((at, text))) = (symbols.next(), symbols.next())
        && callee.path() == "core::panicking::panic"
        && last_string(program.definition(text)).starts_with(b"assertion failed: ")
    {
        tokens.drain(at..tokens.len().min(at + ["@text", ",", "i64", "length"].len()));
    }
}

/// Whether a line calls `type_name`, and then nothing can happen but formatting and a panic.
fn names_type_for_panic(definition: &str, number: usize) -> bool {
    let callee = |line: &[Token]| {
        line.iter().find_map(|token| match *token {
            Token::Symbol(name) => Some(Symbol { name, module: None }.path()),
            _ => None,
        })
    };
    let lines = Vec::from_iter(definition.lines().map(tokens));
    if !callee(&lines[number]).is_some_and(|path| path.starts_with("core::any::type_name")) {
        return false;
    }
    let next = |&at: &usize| match lines.get(at)?[..] {
        [Token::Other("br" | "to"), Token::Other("label"), label, ..] => {
            (lines.iter()).position(|line| *line == [label, Token::Other(":")])
        }
        [
            Token::Other("br" | "switch" | "ret" | "unreachable" | "resume"),
            ..,
        ] => None,
        _ => Some(at + 1),
    };
    let way = std::iter::successors(Some(number), next).take(lines.len());
    let calls = way.skip(1).filter_map(|at| {
        let line = lines.get(at)?;
        let is_call =
            line.contains(&Token::Other("call")) || line.contains(&Token::Other("invoke"));
        is_call.then(|| callee(line).unwrap_or_default())
    });
    let formats = [
        "llvm.",
        "<core::fmt::rt::",
        "<core::fmt::Arguments>",
        "core::any::type_name",
    ];
    let mut others = calls.filter(|path| !formats.iter().any(|start| path.starts_with(start)));
    others
        .next()
        .is_some_and(|path| path.starts_with("core::panicking::"))
}
