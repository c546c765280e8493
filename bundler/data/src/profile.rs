//! What an online judge takes, as data that a settings file can hold.

use std::collections::BTreeMap;

use semver::Comparator;
use serde::{Deserialize, Serialize};

use crate::Edition;

/// The default offers no crates, has no limit, and takes the package's own edition.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JudgeProfile {
    pub rust: Option<Comparator>,
    /// The edition for a solution whose own the judge lacks.
    pub edition: Option<Edition>,
    /// The editions that it also has a compiler for.
    pub other_editions: Vec<Edition>,
    /// The keys whose real values are unknown, so that this profile holds cautious ones.
    pub guessed: Vec<Guess>,
    pub max_bytes: Option<usize>,
    pub max_characters: Option<usize>,
    /// A browser's form sends each newline as CRLF, and the judge counts both characters.
    pub newline_counts_twice: bool,
    /// What it gives rustc, besides the edition.
    pub flags: Option<Vec<String>>,
    pub environment: BTreeMap<String, String>,
    /// The version of each crate that it offers.
    pub crates: BTreeMap<String, Offer>,
    /// The features that an offered crate has besides its default ones.
    pub features: BTreeMap<String, Vec<String>>,
    /// The stack that it gives a program, where that is not the memory limit.
    pub stack_mib: Option<u64>,
    /// Whether a program may start threads, if that is known.
    pub threads: Option<bool>,
    /// Memory counts against the limit once it is reserved, even if it is never touched.
    pub counts_reserved_memory: bool,
    /// The hosts of its problems' URLs.
    pub hosts: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Guess {
    Rust,
    Edition,
}

/// A version, or `none` to take back what another file says.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Offer(pub Option<Comparator>);

impl TryFrom<String> for Offer {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse() {
            Ok(version) => Ok(Self(Some(version))),
            Err(_) if text == "none" => Ok(Self(None)),
            Err(_) => Err("expected a version, such as \"0.14.0\", or \"none\"".to_owned()),
        }
    }
}

impl From<Offer> for String {
    fn from(offer: Offer) -> Self {
        (offer.0).map_or("none".to_owned(), |version| version.to_string())
    }
}

impl JudgeProfile {
    /// Whether the user must pick the bundle's edition in the judge's form.
    pub fn has_other_editions(&self) -> bool {
        !self.other_editions.is_empty()
    }

    /// The editions in which a solution can be sent, best first. Its own edition is best, since
    /// the solution then needs no translation.
    pub fn editions_for(&self, solution: Edition) -> Vec<Edition> {
        let mut editions = vec![self.edition.unwrap_or(solution)];
        for &other in &self.other_editions {
            editions.extend((!editions.contains(&other)).then_some(other));
        }
        editions.sort_by_key(|&edition| edition != solution);
        editions
    }

    /// Says how large a text is in the judge's unit, if it is over the limit.
    pub fn excess(&self, text: &str) -> Option<String> {
        let bare_newlines = text.matches('\n').count() - text.matches("\r\n").count();
        let (added, how) = match self.newline_counts_twice {
            true => (bare_newlines, " with each newline sent as two"),
            false => (0, ""),
        };
        let limits = [
            (self.max_bytes, text.len() + added, "bytes"),
            (
                self.max_characters,
                text.chars().count() + added,
                "characters",
            ),
        ];
        limits.into_iter().find_map(|(limit, size, unit)| {
            let limit = limit.filter(|&limit| size > limit)?;
            Some(format!(
                "{size} {unit}{how}, over the judge's limit of {limit}"
            ))
        })
    }

    /// The judge's Rust version, such as `1.75`.
    pub fn rust_version(&self) -> Option<String> {
        Some(self.rust.as_ref()?.to_string().replace('^', ""))
    }

    /// The judge's Rust version, if it is older than `needed`.
    pub fn rust_older_than(&self, needed: &str) -> Option<String> {
        let key = |version: &Comparator| (version.major, version.minor);
        let is_older = key(self.rust.as_ref()?) < key(&needed.parse().ok()?);
        self.rust_version().filter(|_| is_older)
    }
}
