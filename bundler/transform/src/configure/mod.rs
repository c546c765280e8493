//! Decides the cfgs that cargo sets, and leaves to the judge's compiler those that it sets.
//!
//! Features and build scripts' cfgs are decided. Target cfgs, `debug_assertions` and `ONLINE_JUDGE`
//! stay open. Of a published crate, only the code for judges' systems and for this one is carried.

mod predicate;
mod prune;

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use rustc_hash::FxHashSet;

pub use predicate::Predicate;
pub use prune::{Pruner, is_sum_of_bounds};

use crate::tokens::{self, Peek, flattened, split_commas, string_value};

/// What one crate is compiled with.
#[derive(Debug, Default)]
pub struct Config {
    set: FxHashSet<(String, Option<String>)>,
    /// True if every cfg that is not set is false, so that none is left to the judge.
    is_complete: bool,
    /// The user's own code may test for anything that a judge sets; a published crate does not.
    pub is_local: bool,
    /// This machine's target triple.
    pub host: String,
    pub variables: BTreeMap<String, String>,
    /// The folders of this machine that a variable's value may name.
    pub local_folders: Vec<String>,
    /// The cfgs and variables that a build script may set after looking at this machine's target.
    probed: FxHashSet<String>,
    /// The value of a key that is otherwise the judge's to decide.
    supposed: Option<(&'static str, String)>,
}

/// What judges run on. A published crate's code for any other system is dropped.
const JUDGES_TARGETS: [(&str, &[&str]); 4] = [
    ("target_arch", &["x86", "x86_64", "aarch64"]),
    ("target_env", &["", "gnu", "msvc", "musl"]),
    ("target_family", &["unix", "windows"]),
    ("target_os", &["linux", "macos", "windows"]),
];

/// What a build script reads to learn which machine it builds for.
const TARGET_PROBES: &str = "CARGO_CFG_TARGET CARGO_CFG_UNIX CARGO_CFG_WINDOWS \"TARGET\" \"HOST\" \
    target_ cfg!(unix cfg!(windows";

/// The words of a cfg that are rustc's own, and that no build script sets.
const RUSTCS: &str = "all any not cfg cfg_attr feature test unix windows";

/// Reads `name` or `name="value"`.
fn key_and_value(cfg: &str) -> (String, Option<String>) {
    match cfg.split_once('=') {
        Some((key, value)) => (
            key.trim().into(),
            Some(value.trim().trim_matches('"').into()),
        ),
        None => (cfg.into(), None),
    }
}

impl Config {
    /// `script` is the text of the crate's build script, and `cfgs` are those that it sets.
    pub fn new(features: &[String], script: &str, cfgs: &[String]) -> Self {
        let feature = |name: &String| ("feature".to_owned(), Some(name.clone()));
        let cfgs = cfgs.iter().map(|cfg| key_and_value(cfg));
        let mut probed = FxHashSet::default();
        if TARGET_PROBES.split(' ').any(|probe| script.contains(probe)) {
            probed.extend(tokens::words_in(script).map(str::to_owned));
            probed.retain(|word| !word.starts_with("target_") && !tokens::is_listed(word, RUSTCS));
            probed.extend(cfgs.clone().map(|(key, _)| key));
        }
        Self {
            probed,
            set: features.iter().map(feature).chain(cfgs).collect(),
            ..Self::default()
        }
    }

    /// One system, on which exactly these cfgs hold.
    pub fn of_system<'c>(cfgs: impl IntoIterator<Item = &'c str>) -> Self {
        Self {
            set: cfgs.into_iter().map(key_and_value).collect(),
            is_complete: true,
            ..Self::bare()
        }
    }

    /// What bare rustc knows: no features, and nothing from a build script.
    pub fn bare() -> Self {
        Self {
            is_local: true,
            ..Self::default()
        }
    }

    /// The same crate without its features and its build script's cfgs, as a judge compiles it.
    pub fn unset(&self) -> Self {
        Self {
            is_local: self.is_local,
            host: self.host.clone(),
            ..Self::default()
        }
    }

    pub fn is_probed(&self, name: &str) -> bool {
        self.probed.contains(name)
    }

    pub fn reads_probe(&self, predicate: TokenStream) -> bool {
        !self.probed.is_empty()
            && (tokens::words(predicate).iter()).any(|word| self.is_probed(word))
    }

    /// `None` leaves it to the judge.
    fn decide(&self, key: &str, value: Option<String>) -> Option<bool> {
        if let Some((_, supposed)) = self.supposed.as_ref().filter(|pair| pair.0 == key) {
            return Some(value.as_ref() == Some(supposed));
        }
        if matches!(&value, Some(value) if self.is_out_of_reach(key, value)) {
            return Some(false);
        }
        if self.set.contains(&(key.to_owned(), value)) {
            return Some(true);
        }
        match key {
            "true" => Some(true),
            "false" | "feature" | "test" | "doc" | "doctest" | "docsrs" | "miri" | "clippy"
            | "rustfmt" | "proc_macro" => Some(false),
            _ if self.is_complete => Some(false),
            "unix" | "windows" | "debug_assertions" | "panic" | "ONLINE_JUDGE" | "atcoder" => None,
            _ if key.starts_with("target_") || self.is_local => None,
            _ => Some(false),
        }
    }

    /// Whether a published crate asks for a system that is neither a judge's nor this one.
    fn is_out_of_reach(&self, key: &str, value: &str) -> bool {
        let lacks = |(known, values): &(&str, &[&str])| *known == key && !values.contains(&value);
        !self.is_local && !self.host.contains(value) && JUDGES_TARGETS.iter().any(lacks)
    }

    /// The attributes that apply, with each `cfg_attr` opened.
    pub fn attributes(&self, attributes: &[syn::Attribute]) -> Attributes {
        let mut found = Attributes::default();
        for attribute in attributes {
            let tokens = flattened(attribute.meta.to_token_stream());
            self.open(&tokens, Predicate::True, &mut found.0);
        }
        found
    }

    pub fn open(&self, tokens: &[TokenTree], condition: Predicate, found: &mut Vec<Attribute>) {
        let arguments = tokens.group(1, Delimiter::Parenthesis);
        let arguments = arguments.map_or(Vec::new(), |group| flattened(group.stream()));
        if tokens.is_word(0, "cfg_attr") {
            let mut parts = split_commas(&arguments);
            let applies = self.predicate(parts.next().unwrap_or_default());
            let condition = Predicate::all([condition, applies]);
            if condition != Predicate::False {
                parts.for_each(|part| self.open(part, condition.clone(), found));
            }
        } else {
            let presence = match tokens.is_word(0, "cfg") {
                true => Predicate::any([condition.clone().not(), self.predicate(&arguments)]),
                false => Predicate::True,
            };
            found.push(Attribute {
                condition,
                presence,
                tokens: tokens.to_vec(),
                arguments,
            });
        }
    }
}

#[derive(Clone, Debug)]
pub struct Attribute {
    /// When it applies.
    pub condition: Predicate,
    /// When its item exists, as far as this attribute has a say.
    pub presence: Predicate,
    pub tokens: Vec<TokenTree>,
    /// What its parentheses hold.
    pub arguments: Vec<TokenTree>,
}

impl Attribute {
    pub fn is(&self, name: &str) -> bool {
        self.tokens.is_word(0, name) && !self.tokens.is_punct(1, ':')
            || self.tokens.is_word(0, "unsafe") && self.arguments.is_word(0, name)
    }

    /// What its brackets hold once all that is known is decided; `None` if nothing is left.
    pub fn decided(&self) -> Option<TokenStream> {
        let (tokens, condition, presence) = (&self.tokens, &self.condition, &self.presence);
        match (self.is("cfg"), condition) {
            (true, _) => (*presence != Predicate::True).then(|| quote!(cfg(#presence))),
            (false, Predicate::True) => Some(quote!(#(#tokens)*)),
            (false, _) => Some(quote!(cfg_attr(#condition, #(#tokens)*))),
        }
    }

    /// The text in `name = "text"`.
    pub fn value(&self) -> Option<String> {
        string_value(self.tokens.get(2)?)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Attributes(pub Vec<Attribute>);

impl Attributes {
    pub fn find(&self, name: &str) -> Option<&Attribute> {
        self.0.iter().find(|attribute| attribute.is(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// When the item that bears them exists.
    pub fn presence(&self) -> Predicate {
        if self.has("test") || self.has("bench") {
            return Predicate::False;
        }
        Predicate::all(self.0.iter().map(|attribute| attribute.presence.clone()))
    }
}
