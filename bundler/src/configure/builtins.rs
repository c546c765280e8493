//! Works out the strings that std's macros take: a literal, or `concat!` and `env!` of such.

use proc_macro2::{TokenStream, TokenTree};

use super::Config;
use crate::error::{Error, Place};
use crate::tokens::{Peek, flattened, split_commas};

#[derive(Debug, PartialEq)]
pub enum BuiltinError {
    /// It rests on a macro's argument, or on a macro that only rustc can expand.
    NotConstant,
    UnsetVariable(String),
}

impl BuiltinError {
    pub fn at(self, place: &Place) -> Error {
        match self {
            Self::NotConstant => place.clone().error(
                "the text that this macro is given is only known once other macros are expanded",
                "give it a string literal, or `concat!` and `env!` of such",
            ),
            Self::UnsetVariable(name) => place.clone().error(
                format!("`env!` reads `{name}`, which neither cargo nor a build script sets"),
                "the judge will not have it: write the value itself, or use `option_env!`",
            ),
        }
    }
}

/// The value of the first of a macro's arguments.
pub fn evaluate_string(arguments: TokenStream, config: &Config) -> Result<String, BuiltinError> {
    let arguments = flattened(arguments);
    evaluate(split_commas(&arguments).next().unwrap_or_default(), config)
}

fn evaluate(tokens: &[TokenTree], config: &Config) -> Result<String, BuiltinError> {
    if let [TokenTree::Literal(literal)] = tokens {
        return match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(string) => Ok(string.value()),
            syn::Lit::Char(character) => Ok(character.value().into()),
            syn::Lit::Int(integer) => Ok(integer.base10_digits().into()),
            _ => Err(BuiltinError::NotConstant),
        };
    }
    let name = tokens.len().saturating_sub(3);
    let arguments = tokens
        .call_arguments(name)
        .ok_or(BuiltinError::NotConstant)?;
    let inner = flattened(arguments.stream());
    if tokens.is_word(name, "concat") {
        split_commas(&inner)
            .map(|part| evaluate(part, config))
            .collect()
    } else if tokens.is_word(name, "env") {
        let key = evaluate_string(arguments.stream(), config)?;
        let value = config.variables.get(&key).cloned();
        value.ok_or(BuiltinError::UnsetVariable(key))
    } else if let (true, [TokenTree::Ident(word)]) = (tokens.is_word(name, "stringify"), &inner[..])
    {
        Ok(word.to_string())
    } else {
        Err(BuiltinError::NotConstant)
    }
}
