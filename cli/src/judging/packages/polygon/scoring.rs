//! The points of a test set's tests and groups.

use anyhow::{Context, Result};

use super::test_set::TestSet;
use super::xml::named;
use crate::judging::packages::package::Package;
use crate::judging::packages::points::{Group, Member, Total, Worth};

/// The name under which a group of `set` is shown.
pub fn subtask(set: &TestSet, main: &TestSet, group: &str) -> String {
    match set.name == main.name {
        true => format!("group-{group}"),
        false => format!("{}/group-{group}", set.name),
    }
}

/// `is_percent` says that a checker's points are a share of the test's.
pub fn add(package: &mut Package, set: &TestSet, is_percent: bool) -> Result<()> {
    let mut whole = Group::default();
    let mut groups: Vec<(&str, Group)> = Vec::new();
    for test in &set.tests {
        let worth = points(test.attribute("points"))?;
        if let Some(rules) = package.case_rules.get_mut(&test.case.name) {
            rules.full_points = if is_percent {
                Some(100.0)
            } else {
                worth.filter(|&full| full > 0.0)
            };
        }
        let group = match test.group() {
            None => &mut whole,
            Some(name) => {
                let place = groups.iter().position(|(known, _)| *known == name);
                let place = place.unwrap_or_else(|| {
                    groups.push((name, Group::default()));
                    groups.len() - 1
                });
                &mut groups[place].1
            }
        };
        let worth = worth.unwrap_or(0.0);
        *group.most.get_or_insert(0.0) += worth;
        group.members.push(Member::Case(Worth {
            per_point: if is_percent { worth / 100.0 } else { 1.0 },
            ..Worth::new(&test.case.name, worth)
        }));
    }
    let names = Vec::from_iter(groups.iter().map(|(name, _)| *name));
    for (name, mut group) in groups {
        group.name = subtask(set, set, name);
        if let Some(node) =
            named(set.node, "group").find(|node| node.attribute("name") == Some(name))
        {
            if node.attribute("points-policy") == Some("complete-group") {
                group.total = Total::AllOrNothing;
                group.most = points(node.attribute("points"))?.or(group.most);
            }
            let required =
                named(node, "dependency").filter_map(|dependency| dependency.attribute("group"));
            let required = required.filter(|name| names.contains(name));
            group.requires = required.map(|name| subtask(set, set, name)).collect();
        }
        *whole.most.get_or_insert(0.0) += group.most.unwrap_or(0.0);
        whole.members.push(Member::Group(group));
    }
    package.scoring = whole.most.is_some_and(|most| most > 0.0).then_some(whole);
    Ok(())
}

fn points(text: Option<&str>) -> Result<Option<f64>> {
    let parse = |text: &str| {
        let number = text.parse().ok().filter(|points: &f64| points.is_finite());
        number.with_context(|| format!("`points=\"{text}\"` is no number"))
    };
    text.map(parse).transpose()
}
