//! Which of a program's crates the judge offers, in a version and with features that will do.

use std::collections::{BTreeMap, BTreeSet};

use cpw_bundler_data::JudgeProfile;
use cpw_bundler_transform::CrateId;
use semver::{Comparator, Version};

use crate::build::Conditions;
use crate::plan::{Crate, Plan};

pub fn conditions(judge: &JudgeProfile, plan: &Plan) -> Conditions {
    let theirs = features_on_judge(judge, plan);
    let suffices = |&krate: &CrateId| {
        plan[krate]
            .features
            .iter()
            .all(|feature| theirs[&krate].contains(feature))
    };
    Conditions {
        flags: judge.flags.clone().unwrap_or(vec!["-O".to_owned()]),
        environment: judge.environment.clone(),
        offered: theirs.keys().copied().filter(suffices).collect(),
    }
}

/// The judge's version of a package, if it is compatible with ours.
fn version_of<'j>(judge: &'j JudgeProfile, krate: &Crate) -> Option<&'j Comparator> {
    let theirs = judge.crates.get(&*krate.package.name)?.0.as_ref()?;
    (krate.is_from_registry() && is_compatible(theirs, &krate.package.version)).then_some(theirs)
}

/// The judge builds its crates together, so they also switch on features in each other.
fn features_on_judge(judge: &JudgeProfile, plan: &Plan) -> BTreeMap<CrateId, BTreeSet<String>> {
    let (mut features, mut waiting) = (BTreeMap::new(), Vec::new());
    for krate in plan
        .ids()
        .filter(|&id| version_of(judge, &plan[id]).is_some())
    {
        features.insert(krate, BTreeSet::new());
        let declared = judge
            .features
            .get(&*plan[krate].package.name)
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
pub fn older_version(judge: &JudgeProfile, plan: &Plan, krate: CrateId) -> Option<String> {
    let (name, ours) = (&plan[krate].package.name, &plan[krate].package.version);
    let theirs = version_of(judge, &plan[krate])?;
    let theirs = Version::new(theirs.major, theirs.minor?, theirs.patch?);
    let may_need_ours = |user: &Crate| {
        let mut edges = user.dependencies.iter().filter(|edge| edge.krate == krate);
        version_of(judge, user).is_none()
            && edges.any(|edge| user.is_local() || !edge.requirement.matches(&theirs))
    };
    (theirs < *ours && plan.crates.iter().any(may_need_ours)).then(|| {
        format!(
            "it was checked with {name} {ours}, and the judge has {theirs}; \
                 `cargo update {name}@{ours} --precise {theirs}` makes them the same"
        )
    })
}

/// By cargo's rule: the same up to the first number that is not zero.
fn is_compatible(theirs: &Comparator, ours: &Version) -> bool {
    match (ours.major, ours.minor) {
        (0, 0) => (theirs.major, theirs.minor, theirs.patch) == (0, Some(0), Some(ours.patch)),
        (0, minor) => (theirs.major, theirs.minor) == (0, Some(minor)),
        (major, _) => theirs.major == major,
    }
}
