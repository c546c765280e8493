//! Reads YAML in which a key that is not understood is an error.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, bail};
use serde::de::{DeserializeOwned, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::codecs;
use crate::terminal::safe;
use crate::workspace::nearest;

/// An empty text sets nothing.
pub fn parse<T: Default + DeserializeOwned>(text: &str) -> Result<T> {
    Ok(codecs::from_yaml::<Option<T>>(text)?.unwrap_or_default())
}

/// The keys of a map that its struct has no field for.
#[derive(Clone, Default, Deserialize)]
pub struct OtherKeys(BTreeMap<String, IgnoredAny>);

impl OtherKeys {
    /// `known` lists the keys that are read and those that change no verdict, with spaces between.
    pub fn check(&self, known: &str) -> Result<()> {
        self.0
            .keys()
            .try_for_each(|key| expect_one_of("key", key, known))
    }
}

/// `kind` says what `word` is.
pub fn expect_one_of(kind: &str, word: &str, known: &str) -> Result<()> {
    if known.split_whitespace().any(|name| name == word) {
        return Ok(());
    }
    let way_out = match nearest(word, known.split_whitespace()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "remove it if it changes no verdict".to_owned(),
    };
    bail!("unknown {kind} `{}`\n{way_out}", safe(word))
}

/// A text that is split at its spaces, or a list whose items keep their spelling, such as `0.10`.
#[derive(Clone, Default)]
pub struct Words(pub Vec<String>);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordsVisitor).map(Self)
    }
}

struct WordsVisitor;

impl<'de> Visitor<'de> for WordsVisitor {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("words, or a list of them")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(text.split_whitespace().map(str::to_owned).collect())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(vec![format!("{number:?}")])
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect()
    }
}
