//! Finds the `param!`s in Rust source, and gives them other values.

use std::collections::BTreeMap;
use std::ops;

use anyhow::{Result, anyhow, bail, ensure};
use cpw_tune::Range;
use proc_macro2::{TokenStream, TokenTree};
use serde_json::Value;

use crate::workspace::nearest;

/// `cplib::param!` reads a parameter from the variable with this before its name.
pub const VARIABLE_PREFIX: &str = "CPW_PARAM_";

/// Each parameter's value, as a program gets it.
pub type Values = BTreeMap<String, String>;

/// One `param!`. A name may have several, if they agree.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub default: f64,
    pub range: Range,
    /// Where the default stands in the text.
    place: ops::Range<usize>,
    /// Such as `_usize`, after the default's digits.
    suffix: String,
}

struct Literal {
    value: f64,
    is_integer: bool,
    place: ops::Range<usize>,
    suffix: String,
}

/// In the order of the text. A macro of that name with other arguments is not ours.
pub fn declared_in(text: &str) -> Result<Vec<Parameter>> {
    let tokens = Some(text).filter(|text| text.contains("param"));
    let mut pending = Vec::from_iter(tokens.and_then(|text| text.parse::<TokenStream>().ok()));
    let mut found = Vec::new();
    while let Some(stream) = pending.pop() {
        let tokens = Vec::from_iter(stream);
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else {
                continue;
            };
            if let [.., TokenTree::Ident(name), TokenTree::Punct(bang)] = &tokens[..index]
                && name == "param"
                && bang.as_char() == '!'
                && let Some(parameter) = parse(&Vec::from_iter(group.stream()))
            {
                let line = name.span().start().line;
                found.push(parameter.map_err(|why| anyhow!("the `param!` on line {line}: {why}"))?);
            }
            pending.push(group.stream());
        }
    }
    found.sort_by_key(|parameter| parameter.place.start);
    for (index, new) in found.iter().enumerate() {
        let differs = |old: &Parameter| {
            old.name == new.name && (old.default, old.range) != (new.default, new.range)
        };
        ensure!(
            !found[..index].iter().any(differs),
            "two `param!`s declare {} differently\ngive them one default and range, or two names",
            new.name
        );
    }
    Ok(found)
}

/// `None` unless it has the form `NAME = …, LOW..=HIGH`.
fn parse(tokens: &[TokenTree]) -> Option<Result<Parameter, String>> {
    let is = |token: &TokenTree, mark| matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark);
    let mut parts = tokens.split(|token| is(token, ','));
    let [TokenTree::Ident(name), equals, default @ ..] = parts.next()? else {
        return None;
    };
    let ends = parts.next().filter(|_| is(equals, '='))?;
    let dots = ends.iter().position(|token| is(token, '.'))?;
    let (low, high) = (literal(&ends[..dots])?, literal(ends.get(dots + 3..)?)?);
    let is_log = parts.next().is_some_and(|scale| !scale.is_empty());
    let parameter = || {
        let default = literal(default).ok_or("its default must be a plain number")?;
        let range = Range::new(low.value, high.value, default.is_integer, is_log)?;
        if !range.contains(default.value) {
            return Err(format!("its default is outside {range}"));
        }
        Ok(Parameter {
            name: name.to_string(),
            default: default.value,
            range,
            place: default.place,
            suffix: default.suffix,
        })
    };
    Some(parameter())
}

fn literal(tokens: &[TokenTree]) -> Option<Literal> {
    let (sign, number) = match tokens {
        [TokenTree::Literal(number)] => (1.0, number),
        [TokenTree::Punct(minus), TokenTree::Literal(number)] if minus.as_char() == '-' => {
            (-1.0, number)
        }
        _ => return None,
    };
    let text = number.to_string();
    let radix = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find(|(prefix, _)| text.starts_with(prefix));
    let starts_suffix = |c| matches!(c, 'i' | 'u') || (c == 'f' && radix.is_none());
    let digits = text.split(starts_suffix).next()?.trim_end_matches('_');
    let (suffix, digits) = (text[digits.len()..].to_owned(), digits.replace('_', ""));
    let value = match radix {
        Some((_, radix)) => u128::from_str_radix(&digits[2..], radix).ok()? as f64,
        None => digits.parse().ok()?,
    };
    Some(Literal {
        value: sign * value,
        is_integer: !suffix.contains('f')
            && (radix.is_some() || digits.bytes().all(|b| b.is_ascii_digit())),
        place: tokens[0].span().byte_range().start..number.span().byte_range().end,
        suffix,
    })
}

fn rewritten(
    text: &str,
    new_default: impl Fn(&Parameter, &str) -> Result<String>,
) -> Result<String> {
    let mut result = text.to_owned();
    for parameter in declared_in(text)?.iter().rev() {
        let place = parameter.place.clone();
        result.replace_range(place.clone(), &new_default(parameter, &text[place])?);
    }
    Ok(result)
}

/// `text` with these values as its defaults. Nothing else in it changes.
pub fn with_defaults(text: &str, values: &Values) -> Result<String> {
    rewritten(text, |parameter, old| {
        let value = values
            .get(&parameter.name)
            .map(|value| parameter.value_of(value));
        Ok(
            match value
                .transpose()?
                .filter(|&value| value != parameter.default)
            {
                Some(value) => parameter.range.literal(value) + &parameter.suffix,
                None => old.to_owned(),
            },
        )
    })
}

/// `text` with each parameter read from its variable, once, as in a local build of cplib.
pub fn reading_variables(text: &str) -> Result<String> {
    rewritten(text, |Parameter { name, .. }, old| {
        Ok(format!(
            "{{ static GIVEN: ::std::sync::OnceLock<::std::option::Option<f64>> = ::std::sync::OnceLock::new(); \
             match *GIVEN.get_or_init(|| ::std::env::var(\"{VARIABLE_PREFIX}{name}\").ok()?.parse().ok()) \
             {{ ::std::option::Option::None => {old}, ::std::option::Option::Some(value) => value as _ }} }}"
        ))
    })
}

impl Parameter {
    pub fn value_of(&self, text: &str) -> Result<f64> {
        let (name, range) = (&self.name, self.range);
        match text.replace('_', "").parse() {
            Ok(value) if range.contains(value) => Ok(value),
            _ => bail!(
                "{name} cannot be `{text}`: its `param!` declares {} in {range}\n\
                 give such a value, or change the range there",
                if range.is_integer() {
                    "an integer"
                } else {
                    "a number"
                }
            ),
        }
    }
}

pub fn find<'p>(declared: &'p [Parameter], name: &str) -> Result<&'p Parameter> {
    if let Some(parameter) = declared.iter().find(|parameter| parameter.name == name) {
        return Ok(parameter);
    }
    match nearest(
        name,
        declared.iter().map(|parameter| parameter.name.as_str()),
    ) {
        Some(meant) => bail!("the solution has no parameter {name}\ndid you mean `{meant}`?"),
        None => bail!(
            "the solution has no parameter {name}\n`cplib::param!({name} = 3, 1..=100)` declares one"
        ),
    }
}

/// For JSON, where a value that is a number is written as one.
pub fn to_json(values: &Values) -> BTreeMap<String, Value> {
    let json = |text: &str| text.parse().map_or_else(|_| text.into(), Value::Number);
    values
        .iter()
        .map(|(name, text)| (name.clone(), json(text)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_defaults_of_real_parameters_are_rewritten() {
        let source = |a, b, c| {
            format!(
                "\u{feff}// é param!(A = 1, 0..=9)\r\nfn main() {{ let s = \"字 param!(A = 1, 0..=9)\";\r\n\
                 f([cplib::param!(A = {a}, -5..=0x7f), param! {{ B={b},1e-9 ..= 2., log, }}]);\r\n\
                 param!(other: 3); param!(C = {c}, 1..=1_000); param!(A = {a}, -5..=127) }}"
            )
        };
        let values = [("A", "7"), ("B", "0.00000002"), ("C", "1_000")];
        let values = values.map(|(name, value)| (name.to_owned(), value.to_owned()));
        assert_eq!(
            with_defaults(&source("- 3", "1f32", "0b11_usize"), &values.into()).unwrap(),
            source("7", "2e-8f32", "1000_usize")
        );
    }

    #[test]
    fn a_declaration_that_cannot_be_tuned_is_an_error() {
        for (source, expected) in [
            ("\nparam!(A = 1 << 2, 1..=9)", "line 2: its default must be"),
            ("param!(A = 0, 1..=9)", "outside 1..=9"),
            ("param!(A = 1, 0..=9, log)", "above 0"),
            (
                "param!(A = 1, 0..=9) + param!(A = 2, 0..=9)",
                "declare A differently",
            ),
        ] {
            let error = declared_in(source).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
