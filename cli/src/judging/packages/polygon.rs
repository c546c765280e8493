//! Polygon's packages, as Codeforces' setters export them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cpw_judge::{Cancelled, CaseFolder, MIB};
use roxmltree::{Document, Node};

use super::package::Package;
use crate::workspace::Settings;
use crate::{files, terminal};

pub fn read(root: &Path, folder: &Path, _: Cancelled) -> Result<Option<Package>> {
    let text = files::read_text(&root.join("problem.xml"))?;
    let document = Document::parse(&text)?;
    let Some(judging) = below(document.root(), &["problem", "judging"]) else {
        return Ok(None);
    };
    ensure!(
        judging
            .attribute("run-count")
            .is_none_or(|count| count == "1"),
        "it runs a solution twice in Polygon's way, which cpw does not know"
    );
    let testsets = || {
        judging
            .children()
            .filter(|node| node.has_tag_name("testset"))
    };
    let main = testsets().find(|set| set.attribute("name") == Some("tests"));
    let testset = main.or(testsets().next()).context("it has no <testset>")?;
    let number = |tag| {
        let text = below(testset, &[tag]).map(|node| node.text().unwrap_or_default().trim());
        let number = text.map(str::parse::<u64>).transpose();
        number.with_context(|| format!("<{tag}> must be a whole number"))
    };
    let program = |role| {
        let asset = below(document.root(), &["problem", "assets", role])?;
        Some(root.join(below(asset, &["source"])?.attribute("path")?))
    };
    let file = |key| {
        let name = judging
            .attribute(key)
            .filter(|name| !matches!(*name, "" | "stdin" | "stdout"));
        name.map(str::to_owned)
    };

    let CaseFolder {
        mut cases,
        mut orphans,
    } = CaseFolder::read(folder)?;
    let own = root.join(testset.attribute("name").unwrap_or("tests"));
    cases.retain(|case| case.input.starts_with(&own));
    orphans.retain(|answer| answer.starts_with(&own));
    let tests = below(testset, &["tests"])
        .into_iter()
        .flat_map(|tests| tests.children());
    let tests: Vec<_> = tests.filter(|node| node.has_tag_name("test")).collect();
    let mut subtasks = HashMap::new();
    for case in &cases {
        let place = case
            .input
            .file_name()
            .and_then(|name| name.to_str()?.parse::<usize>().ok());
        let test = place.and_then(|place| tests.get(place.checked_sub(1)?));
        if let Some(group) = test.and_then(|test| test.attribute("group")) {
            subtasks.insert(case.name.clone(), format!("group-{group}"));
        }
    }
    let (count, whole) = (
        tests.len(),
        cases.iter().filter(|case| case.answer.is_some()).count(),
    );
    if whole < count {
        terminal::warning(format!(
            "only {whole} of the package's {count} tests are here with their answers\n\
             Polygon's full package has them all; in a standard one, `doall.sh` makes them"
        ));
    }
    Ok(Some(Package {
        settings: Settings {
            time_limit: number("time-limit")?.map(|millis| millis as f64 / 1000.0),
            memory_limit: number("memory-limit")?.map(|bytes| bytes.div_ceil(MIB)),
            checker: program("checker"),
            interactor: program("interactor"),
            input_file: file("input-file"),
            output_file: file("output-file"),
            ..Settings::default()
        },
        cases,
        orphans,
        subtasks,
        headers: vec![std::path::absolute(root.join("files"))?],
        ..Package::default()
    }))
}

fn below<'a, 'x>(node: Node<'a, 'x>, tags: &[&str]) -> Option<Node<'a, 'x>> {
    (tags.iter()).try_fold(node, |node, tag| {
        node.children().find(|child| child.has_tag_name(*tag))
    })
}
