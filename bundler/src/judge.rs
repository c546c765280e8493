//! What a judge takes, as data that a settings file can hold.

use std::collections::{BTreeMap, BTreeSet};

use semver::{Comparator, Version};
use serde::Deserialize;

use crate::Edition;
use crate::plan::{Conditions, Crate, CrateId, Package, Plan};

/// The default offers no crates, has no limit, and takes the package's own edition.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Judge {
    pub(crate) rust: Option<Comparator>,
    pub(crate) edition: Option<Edition>,
    /// Those that it also has a compiler for.
    pub(crate) other_editions: Vec<Edition>,
    pub(crate) max_bytes: Option<usize>,
    pub(crate) max_characters: Option<usize>,
    /// What it gives rustc, besides the edition.
    pub(crate) flags: Option<Vec<String>>,
    pub(crate) environment: BTreeMap<String, String>,
    /// The version of each crate that it offers.
    pub(crate) crates: BTreeMap<String, Offer>,
    /// The features that an offered crate has besides its default ones.
    pub(crate) features: BTreeMap<String, Vec<String>>,
    /// The stack that it gives a program, where that is not the memory limit.
    pub stack_mib: Option<u64>,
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
    /// Whether the user must pick the bundle's edition in the judge's form.
    pub fn has_other_editions(&self) -> bool {
        !self.other_editions.is_empty()
    }

    pub(crate) fn conditions(&self, plan: &Plan) -> Conditions {
        let theirs = self.features_on_judge(plan);
        let suffices = |&krate: &CrateId| {
            plan[krate]
                .features
                .iter()
                .all(|own| theirs[&krate].contains(own))
        };
        Conditions {
            flags: self.flags.clone().unwrap_or(vec!["-O".to_owned()]),
            environment: self.environment.clone(),
            offered: theirs.keys().copied().filter(suffices).collect(),
        }
    }

    /// `usual` first.
    pub(crate) fn editions(&self, usual: Edition) -> impl Iterator<Item = Edition> {
        let others = self.other_editions.iter().filter(move |&&own| own != usual);
        [usual].into_iter().chain(others.copied())
    }

    /// The judge's version of a package, if it is compatible with ours.
    fn version_of(&self, package: &Package) -> Option<&Comparator> {
        let theirs = self.crates.get(&package.name)?.0.as_ref()?;
        (package.is_from_registry() && is_compatible(theirs, &package.version)).then_some(theirs)
    }

    /// The judge builds its crates together, so they also switch on features in each other.
    fn features_on_judge(&self, plan: &Plan) -> BTreeMap<CrateId, BTreeSet<String>> {
        let (mut features, mut waiting) = (BTreeMap::new(), Vec::new());
        for krate in plan
            .ids()
            .filter(|&id| self.version_of(&plan[id].package).is_some())
        {
            features.insert(krate, BTreeSet::new());
            let declared = self
                .features
                .get(&plan[krate].package.name)
                .into_iter()
                .flatten();
            waiting.extend(declared.map(|name| (krate, Some(&**name))));
            waiting.extend([(krate, None), (krate, Some("default"))]);
        }
        // `None` stands for the crate itself, whatever its features.
        while let Some((krate, feature)) = waiting.pop() {
            let Some(known) = features.get_mut(&krate) else {
                continue;
            };
            if let Some(feature) = feature {
                if !known.insert(feature.to_owned()) {
                    continue;
                }
                let implied = plan[krate]
                    .package
                    .features
                    .get(feature)
                    .into_iter()
                    .flatten();
                waiting.extend(implied.map(|text| (krate, text.split('/').next())));
            }
            for edge in &plan[krate].dependencies {
                let switched = edge
                    .features
                    .iter()
                    .filter(|(by, _)| by.as_deref() == feature);
                waiting.extend(switched.map(|(_, name)| (edge.krate, Some(&**name))));
            }
        }
        features
    }

    /// The check builds our version of an offered crate, which may have what the judge's lacks.
    /// A published crate is taken at its word on which versions it can use.
    pub(crate) fn older_version(&self, plan: &Plan, krate: CrateId) -> Option<String> {
        let package = &plan[krate].package;
        let (name, ours, theirs) = (&package.name, &package.version, self.version_of(package)?);
        let theirs = Version::new(theirs.major, theirs.minor?, theirs.patch?);
        let may_need_ours = |user: &Crate| {
            let mut edges = user.dependencies.iter().filter(|edge| edge.krate == krate);
            self.version_of(&user.package).is_none()
                && edges.any(|edge| user.package.is_local() || !edge.requirement.matches(&theirs))
        };
        (theirs < *ours && plan.crates.iter().any(may_need_ours)).then(|| {
            format!(
                "it was checked with {name} {ours}, and the judge has {theirs}; \
                 `cargo update {name}@{ours} --precise {theirs}` makes them the same"
            )
        })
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
