//! From the settings of a scoring problem's groups to the rules by which points add up.

use anyhow::{Context, Result, bail};

use super::data::{Entry, Folder};
use super::problem::Problem;
use crate::judging::packages::package::Package;
use crate::judging::packages::points::{CountsIf, Group, Member, Total, Worth};

/// The most that `data/secret` earns, from 2023 on, unless it says otherwise.
const USUAL_MAX_SCORE: f64 = 100.0;

pub fn add(package: &mut Package, data: &Folder, problem: &Problem) -> Result<()> {
    // Packages of the 2023 drafts still have the legacy keys.
    let has_legacy_keys = |folder: &Folder| {
        let config = &folder.config;
        config.grader_flags.is_some() || config.accept_score.is_some() || config.range.is_some()
    };
    package.scoring = if data
        .folders()
        .any(|folder| folder.config.grading.as_deref() == Some("custom"))
    {
        None
    } else if problem.is_legacy() || data.folders().any(has_legacy_keys) {
        Some(legacy_group(data, problem))
    } else {
        let groups = data
            .subfolders()
            .map(|folder| group(folder, package).map(Member::Group));
        let members: Vec<_> = groups.collect::<Result<_>>()?;
        Some(Group {
            name: data.name.clone(),
            most: match members.last() {
                Some(Member::Group(secret)) => secret.most,
                _ => None,
            },
            members,
            total: Total::Last,
            ..Group::default()
        })
    };
    Ok(())
}

/// As the default grader reads its flags.
fn legacy_group(folder: &Folder, problem: &Problem) -> Group {
    let (config, grading) = (&folder.config, &problem.grading);
    let member = |entry: &Entry| match entry {
        Entry::Folder(inner) => Member::Group(legacy_group(inner, problem)),
        Entry::Test(test) => Member::Case(Worth {
            if_rejected: grading.reject_score.or(config.reject_score).unwrap_or(0.0),
            ..Worth::new(
                &test.case.name,
                grading.accept_score.or(config.accept_score).unwrap_or(1.0),
            )
        }),
    };
    let highest = config
        .range
        .as_ref()
        .and_then(|range| range.0.get(1)?.parse().ok());
    let is_maximised = grading.objective.as_deref() != Some("min");
    let on_reject = grading.on_reject.as_deref().or(config.on_reject.as_deref());
    let mut group = Group {
        name: folder.name.clone(),
        members: folder.entries.iter().map(member).collect(),
        most: highest.filter(|most: &f64| most.is_finite() && is_maximised),
        counts_if: CountsIf::AllPass,
        stops_at_failure: !matches!(on_reject, Some("continue" | "grade" | "worst_error")),
        ..Group::default()
    };
    let flags = config.grader_flags.clone().unwrap_or_default().0;
    for flag in &flags {
        match flag.as_str() {
            "sum" => group.total = Total::Sum,
            "avg" => group.total = Total::Average,
            "min" => group.total = Total::Min,
            "max" => group.total = Total::Max,
            "always_accept" => group.counts_if = CountsIf::Always,
            "worst_error" | "first_error" | "no_errors" => group.counts_if = CountsIf::AllPass,
            _ => {}
        }
    }
    let has = |wanted| flags.iter().any(|flag| flag == wanted);
    if has("accept_if_any_accepted") && !matches!(group.counts_if, CountsIf::Always) {
        group.counts_if = CountsIf::AnyPasses;
    }
    if has("ignore_sample") && folder.name == "data" {
        group.total = Total::Last;
    }
    group
}

/// `data/sample`, `data/secret` or one of its groups, in the format of 2025.
fn group(folder: &Folder, package: &mut Package) -> Result<Group> {
    let (config, name) = (&folder.config, &folder.name);
    let is_secret = name == "data/secret";
    let most = match config.max_score.as_deref() {
        _ if name == "data/sample" => Some(0.0),
        None => is_secret.then_some(USUAL_MAX_SCORE),
        Some("unbounded") => None,
        Some(text) => {
            let number = text.parse().ok().filter(|most: &f64| most.is_finite());
            Some(
                number
                    .with_context(|| format!("{name}: `max_score` is a number or `unbounded`"))?,
            )
        }
    };
    let total = match config.score_aggregation.as_deref() {
        None if is_secret => Total::Sum,
        None | Some("pass-fail") => Total::AllOrNothing,
        Some("sum") => Total::Sum,
        Some("min") => Total::Min,
        Some(_) => bail!("{name}: `score_aggregation` is `pass-fail`, `sum` or `min`"),
    };
    let mut members = Vec::new();
    if is_secret && folder.subfolders().any(|inner| inner.is_configured) {
        for inner in folder.subfolders() {
            members.push(Member::Group(group(inner, package)?));
        }
    } else {
        let shares = if total == Total::Sum {
            folder.tests().count()
        } else {
            1
        };
        let each = most.map(|most| most / shares as f64);
        for test in folder.tests() {
            if let Some(rules) = package.case_rules.get_mut(&test.case.name) {
                rules.full_points = each.filter(|_| total != Total::AllOrNothing);
            }
            members.push(Member::Case(Worth::new(
                &test.case.name,
                each.unwrap_or(0.0),
            )));
        }
    }
    let requires = config.require_pass.clone().unwrap_or_default().0;
    Ok(Group {
        name: name.clone(),
        members,
        total,
        most,
        requires: requires
            .iter()
            .map(|group| format!("data/{group}"))
            .collect(),
        ..Group::default()
    })
}
