//! Writes a definition without names, linkage, hints and debug information, so that equal code
//! gives equal text.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::line::{Line, Token};
use crate::program::{Module, Program, Symbol};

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
    /// Those that it refers to, in order.
    pub symbols: Vec<Symbol<'i>>,
}

impl<'i> Body<'i> {
    /// `lines` are a form of the definition of `symbol`.
    pub fn of(program: &Program<'i>, symbol: Symbol, lines: &[Line<'i>]) -> Self {
        let (mut body, mut numbers) = (Self::default(), FxHashMap::default());
        let module = &program.modules[symbol.module.unwrap_or_default()];
        for Line(tokens) in lines {
            for (at, &token) in tokens.iter().enumerate() {
                let follows = |word| at > 0 && tokens[at - 1] == Token::Word(word);
                match token {
                    Token::Symbol(name) => {
                        body.text += "@";
                        body.symbols.push(program.resolve_from(symbol, name));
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
                    Token::Attributes(number) if tokens[0] == Token::Word("define") => {
                        let mut all = module.attributes.get(number).unwrap_or(&"").split(' ');
                        let features = all.find(|one| one.contains("target-features"));
                        body.text.extend(features);
                    }
                    Token::Word(word) if !LINKAGE.contains(&word) => body.text += word,
                    Token::Attributes(_) | Token::Word(_) => continue,
                }
                body.text += " ";
            }
        }
        // The first is the definition's own name.
        body.symbols.remove(0);
        body
    }
}

fn write_type(text: &mut String, module: &Module, name: &str) {
    for token in Line::of(module.types.get(name).unwrap_or(&"")).0 {
        match token {
            Token::Local(inner) => write_type(text, module, inner),
            Token::Word(word) => text.extend([word, " "]),
            Token::Symbol(_) | Token::Attributes(_) => {}
        }
    }
}
