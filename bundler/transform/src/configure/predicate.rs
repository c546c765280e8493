//! cfg predicates, simplified by what is known.

use std::fmt;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

use super::Config;
use crate::tokens::{Peek, flattened, split_commas, stream, string_value};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Predicate {
    #[default]
    True,
    False,
    /// What is left for the judge's compiler, as source text.
    Open(String),
}

impl Predicate {
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::combine("all", Self::True, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::combine("any", Self::False, parts)
    }

    fn combine(operator: &str, neutral: Self, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut open = Vec::new();
        for part in parts.into_iter().flat_map(|part| part.operands(operator)) {
            match part {
                Self::Open(text) if open.contains(&opposite(&text)) => return neutral.not(),
                Self::Open(text) if !open.contains(&text) => open.push(text),
                Self::Open(_) => {}
                decided if decided != neutral => return decided,
                _ => {}
            }
        }
        match open.len() {
            0 => neutral,
            1 => Self::Open(open.remove(0)),
            _ => Self::Open(format!("{operator}({})", open.join(", "))),
        }
    }

    /// `a` and `b` for `all(a, b)`, so that the opposite of either is found.
    fn operands(self, operator: &str) -> Vec<Self> {
        let Self::Open(text) = &self else {
            return vec![self];
        };
        let Some(list) = (text.strip_prefix(operator))
            .and_then(|rest| rest.strip_prefix('(')?.strip_suffix(')'))
        else {
            return vec![self];
        };
        let (mut depth, mut is_quoted) = (0, false);
        let parts = list.split(|c| {
            is_quoted ^= c == '"';
            depth += i32::from(!is_quoted && c == '(') - i32::from(!is_quoted && c == ')');
            c == ',' && depth == 0 && !is_quoted
        });
        Vec::from_iter(parts.map(|part| Self::Open(part.trim().to_owned())))
    }

    /// Whether it may hold, given that a target has one processor and one system.
    pub fn is_possible(&self) -> bool {
        let (text, tokens) = (self.to_string(), flattened(self.to_token_stream()));
        let mut config = Config::bare();
        ["target_arch", "target_os"].into_iter().all(|key| {
            let mut values = text.split('"').skip(1).step_by(2).chain(["any other"]);
            values.any(|value| {
                config.supposed = Some((key, value.to_owned()));
                config.predicate(&tokens) != Self::False
            })
        })
    }

    /// When each choice is the first whose condition holds. Those that never are, are left out.
    pub fn first_of<T>(choices: impl IntoIterator<Item = (Self, T)>) -> Vec<(Self, T)> {
        let mut none_before = Vec::new();
        let chosen = choices.into_iter().map(|(condition, choice)| {
            let when = Self::all(none_before.iter().chain([&condition]).cloned());
            none_before.push(condition.not());
            (when, choice)
        });
        chosen.filter(|(when, _)| *when != Self::False).collect()
    }

    /// What to put before an item so that it exists only then.
    pub fn attribute(&self) -> Option<syn::Attribute> {
        (*self != Self::True).then(|| syn::parse_quote!(#[cfg(#self)]))
    }

    pub fn not(self) -> Self {
        match self {
            Self::True => Self::False,
            Self::False => Self::True,
            Self::Open(text) => Self::Open(opposite(&text)),
        }
    }
}

fn opposite(text: &str) -> String {
    let inner = (text.strip_prefix("not(")).and_then(|rest| rest.strip_suffix(')'));
    inner.map_or_else(|| format!("not({text})"), str::to_owned)
}

impl ToTokens for Predicate {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.to_string().parse::<TokenStream>());
    }
}

/// `cfg(true)` needs Rust 1.88, which is newer than some judges have.
impl fmt::Display for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::True => "all()",
            Self::False => "any()",
            Self::Open(text) => text,
        })
    }
}

impl Config {
    pub fn predicate(&self, tokens: &[TokenTree]) -> Predicate {
        let tokens = split_commas(tokens).next().unwrap_or_default();
        let as_written = || Predicate::Open(stream(tokens).to_string());
        let Some(key) = tokens.ident(0).map(ToString::to_string) else {
            return as_written();
        };
        if let Some(group) = tokens.group(1, Delimiter::Parenthesis) {
            let inner = flattened(group.stream());
            let parts = split_commas(&inner).map(|part| self.predicate(part));
            return match &*key {
                "all" => Predicate::all(parts),
                "any" => Predicate::any(parts),
                "not" => Predicate::all(parts).not(),
                _ => as_written(),
            };
        }
        let value = tokens.get(2).and_then(string_value);
        if tokens.len() != if value.is_some() { 3 } else { 1 } {
            return as_written();
        }
        match self.decide(&key, value) {
            Some(true) => Predicate::True,
            Some(false) => Predicate::False,
            None => as_written(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_has_one_processor() {
        let predicate = |text: &str| Config::bare().predicate(&flattened(text.parse().unwrap()));
        let on = |arch| {
            format!(
                r#"all(any(target_arch = "x86", target_arch = "x86_64"), target_arch = "{arch}")"#
            )
        };
        assert!(predicate(&on("x86")).is_possible() && !predicate(&on("aarch64")).is_possible());
        assert!(!predicate("all(all(a, not(b)), b)").is_possible());
    }

    #[test]
    fn features_are_decided_and_targets_are_left() {
        let config = Config {
            set: [("feature".into(), Some("on".into()))]
                .into_iter()
                .collect(),
            ..Config::default()
        };
        for (predicate, expected) in [
            (r#"feature = "on""#, "all()"),
            (r#"not(any(test, feature = "on"))"#, "any()"),
            (r#"all(feature = "on", unix, not(doc),)"#, "unix"),
            (
                r#"any(feature = "off", windows, not(unix))"#,
                "any(windows, not(unix))",
            ),
            ("all(unix, not(not(not(unix))))", "any()"),
        ] {
            let tokens = flattened(predicate.parse().unwrap());
            assert_eq!(config.predicate(&tokens).to_string(), expected);
        }
    }
}
