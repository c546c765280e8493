//! What a judge takes, as data that a settings file can hold.

use std::collections::{BTreeMap, BTreeSet};

use semver::{Comparator, Version};
use serde::Deserialize;

use crate::Edition;
use crate::plan::{Crate, CrateId, Plan};

/// The default offers no crates, has no limit, and takes the package's own edition.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Judge {
    pub(crate) rust: Option<Comparator>,
    pub(crate) edition: Option<Edition>,
    pub(crate) max_bytes: Option<usize>,
    pub(crate) max_characters: Option<usize>,
    /// What it gives rustc, besides the edition.
    pub(crate) flags: Option<Vec<String>>,
    pub(crate) environment: BTreeMap<String, String>,
    /// The version of each crate that it offers.
    pub(crate) crates: BTreeMap<String, Offer>,
    /// The features that an offered crate has besides its default ones.
    pub(crate) features: BTreeMap<String, Vec<String>>,
    /// The hosts of its problems' URLs.
    pub hosts: Vec<String>,
}

/// A version, or `none` to take back what another file says.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Offer(Option<Comparator>);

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

impl Judge {
    pub(crate) fn offered(&self, plan: &Plan) -> BTreeSet<CrateId> {
        plan.ids()
            .skip(1)
            .filter(|&krate| self.offers(&plan[krate]))
            .collect()
    }

    fn offers(&self, krate: &Crate) -> bool {
        let package = &krate.package;
        let extra = self
            .features
            .get(&package.name)
            .map_or(&[][..], Vec::as_slice);
        let has_features = krate
            .features
            .iter()
            .all(|own| package.default_features.contains(own) || extra.contains(own));
        let is_compatible = self
            .crates
            .get(&package.name)
            .and_then(|offer| offer.0.as_ref())
            .is_some_and(|theirs| is_compatible(theirs, &package.version));
        package.is_from_registry() && has_features && is_compatible
    }

    /// The size of a text in the judge's unit, and the limit, if it is over.
    pub(crate) fn excess(&self, text: &str) -> Option<String> {
        let limits = [
            (self.max_bytes, text.len(), "bytes"),
            (self.max_characters, text.chars().count(), "characters"),
        ];
        limits.into_iter().find_map(|(limit, size, unit)| {
            let limit = limit.filter(|&limit| size > limit)?;
            Some(format!("{size} {unit}, over the judge's limit of {limit}"))
        })
    }

    /// The judge's Rust version, if it is older than `needed`.
    pub(crate) fn rust_older_than(&self, needed: &str) -> Option<String> {
        let key = |version: &Comparator| (version.major, version.minor);
        let own = self.rust.as_ref()?;
        (key(own) < key(&needed.parse().ok()?)).then(|| own.to_string().replace('^', ""))
    }
}

/// By cargo's rule: the same up to the first number that is not zero.
fn is_compatible(theirs: &Comparator, ours: &Version) -> bool {
    match (ours.major, ours.minor) {
        (0, 0) => (theirs.major, theirs.minor, theirs.patch) == (0, Some(0), Some(ours.patch)),
        (0, minor) => (theirs.major, theirs.minor) == (0, Some(minor)),
        (major, _) => theirs.major == major,
    }
}
